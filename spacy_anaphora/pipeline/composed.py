"""Text with decomposed accents is analysed in its composed form.

To spaCy's pipelines, "e" followed by a combining accent is an unknown word, and they tokenise and
parse it badly. So such a Doc gets a twin in Unicode NFC, which the base pipeline parses and the
stages annotate; the annotation is then copied back. The user's tokens and parse stay as they are.
"""

import unicodedata
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..document import storage
from ..document.annotation import Ints

_CACHE = "_anaphora_twin"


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
    text = doc.text
    if unicodedata.is_normalized("NFC", text):
        return
    starts = [i for i, letter in enumerate(text) if i == 0 or not unicodedata.combining(letter)]
    letters = [
        unicodedata.normalize("NFC", text[start:end])
        for start, end in zip(starts, [*starts[1:], len(text)], strict=True)
    ]
    twin = nlp.make_doc("".join(letters))
    for _, component in takewhile(lambda named: named[1] is not stage, nlp.pipeline):
        twin = component(twin)
    if twin.has_annotation("DEP"):
        offsets = np.append(np.repeat(starts, [len(letter) for letter in letters]), len(text))
        setattr(doc.spans, _CACHE, Twin(twin, offsets))
