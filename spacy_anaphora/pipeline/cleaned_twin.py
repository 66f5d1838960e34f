"""Text with decomposed accents, all in capitals, or glued by no-break spaces is read as usual text.

spaCy's pipelines tokenise and parse those badly. So such a Doc gets a twin, in NFC, sentence
case and plain spaces, which the base pipeline parses and the stages annotate; the annotation is
then copied back. The user's tokens and parse stay as they are.
"""

import re
import unicodedata
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..document import storage
from ..document.annotation import Ints
from ..document.hints import read_hints, write_hints
from ..document.tokens import text_of

_CACHE = "_anaphora_twin"
_NO_BREAK = re.compile("[\u00a0\u202f]")
_OPENS_SENTENCE = re.compile(r"(?:^|[.!?\n])[^\w.!?\n]*(\w)")
# Fewer words in capitals are a name or a label.
_FEWEST_SHOUTED = 4


@dataclass(frozen=True)
class Twin:
    doc: Doc
    offsets: Ints
    """For each character of the twin, and for its end, the place in the original."""

    def copy_to(self, original: Doc) -> None:
        mentions = storage.read_mentions(self.doc)
        assert mentions is not None
        places = ("start", "end", "head_start", "head_end")
        moved = replace(mentions, **{name: self.offsets[vars(mentions)[name]] for name in places})
        pairs = storage.read_candidates(self.doc)
        storage.write_mentions(original, moved, pairs)
        if resolution := storage.read_resolution(self.doc, mentions):
            storage.write_resolution(original, moved, resolution, pairs)


def twin_of(doc: Doc) -> Twin | None:
    """It is kept on the `doc.spans` container, so it is not saved and dies with the Doc."""
    return getattr(doc.spans, _CACHE, None)


def make_twin(doc: Doc, nlp: Language, stage: object) -> None:
    """Only if the Doc needs one, and the components before `stage` can parse it."""
    setattr(doc.spans, _CACHE, None)
    text = text_of(doc)
    is_shouted = text.isupper() and len(doc) >= _FEWEST_SHOUTED
    is_glued = len(_NO_BREAK.findall(text)) > text.count(" ")
    if unicodedata.is_normalized("NFC", text) and not is_shouted and not is_glued:
        return
    text = _NO_BREAK.sub(" ", text)
    if is_shouted:
        capitals = {match.start(1) for match in _OPENS_SENTENCE.finditer(text)}
        text = "".join(c if i in capitals else c.lower()[0] for i, c in enumerate(text))
    starts = [i for i, letter in enumerate(text) if i == 0 or not unicodedata.combining(letter)]
    letters = [
        unicodedata.normalize("NFC", text[start:end])
        for start, end in zip(starts, [*starts[1:], len(text)], strict=True)
    ]
    offsets = np.append(np.repeat(starts, [len(letter) for letter in letters]), len(text))
    twin = nlp.make_doc("".join(letters))
    if hints := read_hints(doc):
        write_hints(twin, hints.moved(lambda place: int(np.searchsorted(offsets, place))))
    for _, component in takewhile(lambda named: named[1] is not stage, nlp.pipeline):
        twin = component(twin)
    if twin.has_annotation("DEP"):
        setattr(doc.spans, _CACHE, Twin(twin, offsets))
