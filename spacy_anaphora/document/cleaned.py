"""The cleaned view of a Doc: its text as a parser likes it, and the way back to the original.

spaCy's pipelines do badly on text that has decomposed accents, is all in capitals, or is glued by
no-break spaces. Such a text is cleaned and parsed again as a second Doc. The components annotate
that one, and the annotation is copied back, so the user's text, tokens and parse never change.
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from spacy.tokens import Doc

from . import storage
from .annotation import Ints
from .entity_storage import read_entities, write_entities
from .hints import read_hints, write_hints
from .tokens import text_of
from .workspace import workspace_of

_NO_BREAK = re.compile("[\u00a0\u202f]")
_OPENS_SENTENCE = re.compile(r"(?:^|[.!?\n])[^\w.!?\n]*(\w)")
# Fewer words in capitals are a name or a label.
_FEWEST_SHOUTED = 4


@dataclass(frozen=True)
class CleanedView:
    doc: Doc
    offsets: Ints
    """For each character of `doc`, and for its end, the place in the original."""

    def copy_hints_from(self, original: Doc) -> None:
        if hints := read_hints(original):
            write_hints(self.doc, hints.moved(lambda at: int(np.searchsorted(self.offsets, at))))

    def copy_to(self, original: Doc) -> None:
        """Give the original this annotation, and leave the view in its workspace."""
        mentions = storage.read_mentions(self.doc)
        assert mentions is not None
        places = ("start", "end", "head_start", "head_end")
        moved = replace(mentions, **{name: self.offsets[vars(mentions)[name]] for name in places})
        pairs = storage.read_candidates(self.doc)
        storage.write_mentions(original, moved, pairs)
        if resolution := storage.read_resolution(self.doc, mentions):
            storage.write_resolution(original, moved, resolution, pairs)
        if entities := read_entities(self.doc, mentions):
            write_entities(original, moved, entities.moved(self.offsets, self.offsets))
        workspace_of(original)[CleanedView] = self


def cleaned_view_of(doc: Doc) -> CleanedView | None:
    """The view that the Doc's annotation was made on, if it needed one."""
    return workspace_of(doc).get(CleanedView)


def make_cleaned_view(doc: Doc, parse: Callable[[str], Doc]) -> CleanedView | None:
    """None if the text is clean already, or if `parse` has no parser to run."""
    cleaned = clean_text(text_of(doc), tokens=len(doc))
    if cleaned is None:
        return None
    text, offsets = cleaned
    parsed = parse(text)
    return CleanedView(parsed, offsets) if parsed.has_annotation("DEP") else None


def clean_text(text: str, *, tokens: int) -> tuple[str, Ints] | None:
    """The text in NFC, sentence case and plain spaces, and its offsets; None if it is so now."""
    is_shouted = text.isupper() and tokens >= _FEWEST_SHOUTED
    is_glued = len(_NO_BREAK.findall(text)) > text.count(" ")
    if unicodedata.is_normalized("NFC", text) and not is_shouted and not is_glued:
        return None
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
    return "".join(letters), offsets
