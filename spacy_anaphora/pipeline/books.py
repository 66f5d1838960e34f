"""Texts of any length: parsed in pieces, then joined and resolved as one."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import AnaphoraError
from ..mentions.rules import RuleMentions
from .anaphor_detector import AnaphorDetector
from .composed import Twin, make_twin, twin_of
from .stage import Stage

PIECE_CHARS = 20_000

_SENTENCE_END = r"[.!?…][\"'”’»)\]]*"
# The best places to cut come first. Each ends a run of white space, so no token is cut.
_CUTS = [
    re.compile(pattern)
    for pattern in (r"\n[^\S\n]*\n\s*", rf"{_SENTENCE_END}\r?\n\s*", rf"{_SENTENCE_END}\s+", r"\s+")
]


def resolve_book(nlp: Language, text: str, *, piece_chars: int = PIECE_CHARS) -> Doc:
    """Like `nlp(text)`, but the components before ours see `piece_chars` characters at a time.

    So neither `nlp.max_length` nor the parser's memory limits the text. The pieces' tensors,
    categories and Doc extensions are not kept.
    """
    if not isinstance(text, str):
        raise AnaphoraError(f"resolve_book takes the text as a str, not {type(text).__name__}.")
    if not isinstance(piece_chars, int) or piece_chars < 1:
        raise AnaphoraError(f"piece_chars is {piece_chars!r}; it must be a whole number above 0.")
    components = [component for _, component in nlp.pipeline]
    base = list(takewhile(lambda component: not isinstance(component, Stage), components))
    if len(base) == len(components):
        raise AnaphoraError(
            "This pipeline has no anaphora components. Add them: spacy_anaphora.add_pipes(nlp)."
        )
    size = min(piece_chars, nlp.max_length)
    if len(text) <= size:
        return nlp(text)

    first = components[len(base)]
    composes = isinstance(first, AnaphorDetector) and isinstance(first.find_mentions, RuleMentions)
    pieces = []
    for piece in cut_pieces(text, size):
        pieces.append(_parse(nlp, base, piece))
        if composes:
            make_twin(pieces[-1], nlp, first)
            if twin := twin_of(pieces[-1]):
                _slim(twin.doc)
    book, twin = _join(pieces), _join_twins(pieces)
    del pieces
    if book.text != text:
        raise AnaphoraError("The pipeline's tokenizer changes the text, so offsets would be wrong.")
    for component in components[len(base) :]:
        if twin and isinstance(component, Stage):
            # The detector's own `process` would make a twin again, and parse it in one piece.
            Stage.process(component, [twin.doc])
            twin.copy_to(book)
        else:
            book = component(book)
    return book


def cut_pieces(text: str, size: int) -> Iterator[str]:
    """Pieces of at most `size` characters, each cut at the best place in its second half."""
    start = 0
    while len(text) - start > size:
        stop = start + size
        for pattern in _CUTS:
            found = pattern.finditer(text, start + size // 2, stop + 1)
            if ends := [match.end() for match in found if match.end() <= stop]:
                stop = ends[-1]
                break
        yield text[start:stop]
        start = stop
    yield text[start:]


def _parse(nlp: Language, base: Sequence[Callable[[Doc], Doc]], text: str) -> Doc:
    doc = nlp.make_doc(text)
    for component in base:
        doc = component(doc)
    _slim(doc)
    return doc


def _slim(doc: Doc) -> None:
    """Drop what is large and cannot be joined: the tensor, and a transformer's output."""
    doc.tensor = np.zeros(0, dtype=np.float32)
    doc.user_data = {
        key: value
        for key, value in doc.user_data.items()
        # spaCy's key for an extension of a token or a span: ("._.", name, start, end).
        if isinstance(key, tuple) and len(key) >= 4 and key[0] == "._." and key[2] is not None
    }


def _join(pieces: list[Doc]) -> Doc:
    return Doc.from_docs(pieces, ensure_whitespace=False)


def _join_twins(pieces: list[Doc]) -> Twin | None:
    """A piece without decomposed accents is its own twin. None if all are."""
    if not any(map(twin_of, pieces)):
        return None
    twins = [twin_of(piece) or Twin(piece, np.arange(len(piece.text) + 1)) for piece in pieces]
    origins = np.cumsum([0, *(twin.offsets[-1] for twin in twins)])
    offsets = [twin.offsets[:-1] + origin for twin, origin in zip(twins, origins, strict=False)]
    return Twin(_join([twin.doc for twin in twins]), np.concatenate([*offsets, origins[-1:]]))
