"""Texts of any length: parsed in pieces, then joined and resolved as one."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.attrs import IDS
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import AnaphoraError
from .anaphor_detector import AnaphorDetector
from .host import BaseParser
from .stage import Stage

PIECE_CHARS = 20_000

_ATTRIBUTES = [IDS[name] for name in "NORM LEMMA TAG POS MORPH SENT_START ENT_IOB ENT_TYPE".split()]
_SENTENCE_END = r"[.!?…][\"'”’»)\]]*"
# The best places to cut come first. Each ends a run of white space, so no token is cut.
_CUTS = [
    re.compile(pattern)
    for pattern in (r"\n[^\S\n]*\n\s*", rf"{_SENTENCE_END}\r?\n\s*", rf"{_SENTENCE_END}\s+", r"\s+")
]


def resolve_book(nlp: Language, text: str | Doc, *, piece_chars: int = PIECE_CHARS) -> Doc:
    """Like `nlp(text)`, but the components before ours see `piece_chars` characters at a time.

    So neither `nlp.max_length` nor the parser's memory limits the text. The result is a new Doc;
    a given one lends it its tokens, span groups and user data.
    """
    if not isinstance(text, str | Doc):
        raise AnaphoraError(f"resolve_book takes a str or a Doc, not {type(text).__name__}.")
    if not isinstance(piece_chars, int) or piece_chars < 1:
        raise AnaphoraError(f"piece_chars is {piece_chars!r}; it must be a whole number above 0.")
    base = BaseParser(nlp, until=Stage)
    ours = [component for _, component in nlp.pipeline[len(base.components) :]]
    if not ours:
        raise AnaphoraError(
            "This pipeline has no anaphora components. Add them: spacy_anaphora.add_pipes(nlp)."
        )
    size = min(piece_chars, nlp.max_length)
    if len(text if isinstance(text, str) else text.text) <= size:
        return nlp(text if isinstance(text, str) else text.copy())

    def parse(text: str) -> Doc:
        book = _parse_and_join(base, map(nlp.make_doc, cut_pieces(text, size)))
        if book.text != text:
            raise AnaphoraError("The tokenizer changes the text, so the offsets would be wrong.")
        return book

    book = parse(text) if isinstance(text, str) else _parse_copy(base, text, size)
    for component in ours:
        if isinstance(component, AnaphorDetector):
            # A cleaned view of the book must be parsed in pieces too.
            component = component.with_parser(parse)
        book = component(book)
    return book


def _parse_copy(base: BaseParser, doc: Doc, size: int) -> Doc:
    cuts = np.cumsum([0, *map(len, cut_pieces(doc.text, size))]).astype(np.uint64)
    edges = np.unique(np.searchsorted(doc.to_array("IDX"), cuts)).tolist()
    # Without these, each `as_doc` would read the whole Doc again.
    columns: dict[str, Any] = {"array_head": _ATTRIBUTES, "array": doc.to_array(_ATTRIBUTES)}
    pieces = (doc[start:stop].as_doc(**columns) for start, stop in pairwise(edges))
    book = _parse_and_join(base, pieces)
    book.spans.update({key: group.copy(doc=book) for key, group in doc.spans.items()})
    book.user_data.update(doc.user_data)
    return book


def _parse_and_join(base: BaseParser, pieces: Iterable[Doc]) -> Doc:
    return Doc.from_docs([_slim(base.annotate(each)) for each in pieces], ensure_whitespace=False)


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


def _slim(doc: Doc) -> Doc:
    """Drop what is large and cannot be joined: the tensor, and a transformer's output."""
    doc.tensor = np.zeros(0, dtype=np.float32)
    doc.user_data = {
        key: value
        for key, value in doc.user_data.items()
        # spaCy's key for an extension of a token or a span: ("._.", name, start, end).
        if isinstance(key, tuple) and len(key) >= 4 and key[0] == "._." and key[2] is not None
    }
    return doc
