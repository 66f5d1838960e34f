"""The cleaned view of a Doc: its text as a parser likes it, and the way back to the original.

spaCy's pipelines do badly on markup, wrapped lines, invisible characters and capitals. Such a text
is cleaned (see cleaning/) and parsed again as a second Doc. The components annotate that one, and
the annotation is copied back, so the user's text, tokens and parse never change. Resolved text is
planned on the view too, and only its edits are carried over.
"""

import re
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from spacy.tokens import Doc

from . import cleaned_parse, storage
from .annotation import Ints
from .cleaning import clean_text, html, markdown
from .cleaning.offsets import STAND_IN, Cleaning, Range, overlapping, united
from .entity_storage import read_entities, write_entities
from .hints import read_hints, write_hints
from .tokens import text_of
from .workspace import workspace_of
from .zero_storage import read_zeros, write_zeros

_ADDRESS = re.compile(
    r"(?<![\w.+-])(?:(?:[a-z][a-z+]+://|www\.)\S*[^\s.,;:!?)\]>\"'”’]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+)"
)
# Code that can be said in a sentence: a name, perhaps with a path, a flag's dashes or "()".
_CODE_NAME = re.compile(r"[-.@$/~]*\w[\w.:/+-]*(?:\(\))?")
_ESCAPES = {"html": html.escaped, "markdown": markdown.escaped}

_Move = Callable[[Ints, Ints], tuple[Ints, Ints]]


@dataclass(frozen=True, eq=False)
class CleanedView:
    doc: Doc
    cleaning: Cleaning
    original: str

    @property
    def text(self) -> str:
        """Each piece of inline code is a made-up name in it, which `spell` reads back."""
        return self.cleaning.text

    def to_clean(self, start: int, end: int) -> Range:
        """What is left of a range of the original. That may be nothing."""
        if self.cleaning.sources is None:
            return start, end
        first, stop = self.cleaning.ranges_to_clean(np.array(start), np.array(end))
        return int(first), int(stop)

    def to_original(self, start: int, end: int) -> Range:
        """An empty range stays beside the word that it touches; between two, the first."""
        if self.cleaning.sources is None or not self.text:
            return start, end
        if start < end:
            first, stop = self.cleaning.ranges_to_original(np.array(start), np.array(end))
            return int(first), int(stop)
        side = int(start == len(self.text) or bool(self.text[start - 1 : start].strip()))
        at = int(self.cleaning.sources[side, start - side])
        at = code[side] if (code := overlapping(self.cleaning.protected, at, at)) else at
        return at, at

    def wording(self, start: int, end: int) -> str:
        """The words in a range of the original, without markup and on one line."""
        return self.spell(" ".join(self.text[slice(*self.to_clean(start, end))].split()))

    def spell(self, words: str) -> str:
        """Words of the view with the original's capitals, and code for its made-up names."""
        code, words = self.cleaning.code, words.upper() if self.cleaning.is_shouted else words
        return STAND_IN.sub(lambda name: code.get(name[0].upper(), name[0]), words)

    def edit(self, start: int, end: int, words: str) -> tuple[int, int, str] | None:
        """An edit of the view as one of the original, in its capitals, accents and escapes.

        None if it would change code, an address or markup, or bring in any but a name from code.
        """
        first, stop = self.to_original(start, end)
        code = [self.cleaning.code.get(name.upper(), name) for name in STAND_IN.findall(words)]
        if overlapping(self.protected, first, stop) or not all(map(_CODE_NAME.fullmatch, code)):
            return None
        words = self.spell(words)
        if _ADDRESS.search(words):
            return None
        if self._is_decomposed:
            words = unicodedata.normalize("NFD", words)
        return first, stop, _ESCAPES.get(self.cleaning.syntax, str)(words)

    @cached_property
    def protected(self) -> tuple[Range, ...]:
        """The markup, code and addresses of the original, in order."""
        has_any = any(sign in self.text for sign in ("://", "www.", "@"))
        found = _ADDRESS.finditer(self.text) if has_any else ()
        return united([*self.cleaning.protected, *(self.to_original(*m.span()) for m in found)])

    def copy_hints_from(self, original: Doc) -> None:
        if hints := read_hints(original):
            write_hints(self.doc, hints.moved(lambda at: self.to_clean(at, at)[0]))

    def copy_to(self, original: Doc) -> None:
        """Give the original this annotation, and leave the view with it."""
        _copy_annotation(self.doc, original, self.cleaning.ranges_to_original)
        cleaned_parse.write(original, self._saved)
        workspace_of(original)[CleanedView] = self

    @cached_property
    def _saved(self) -> cleaned_parse.Saved:
        return cleaned_parse.pack(self.doc, self.cleaning, self.original)

    @cached_property
    def _is_decomposed(self) -> bool:
        forms = [unicodedata.is_normalized(form, self.original) for form in ("NFC", "NFD")]
        return forms == [False, True]


def make_cleaned_view(
    doc: Doc, parse: Callable[[str], Doc], compound_edges: Collection[str] = ()
) -> CleanedView | None:
    """None if the text is clean already, or if `parse` has no parser to run."""
    text = text_of(doc)
    cleaning = clean_text(text, compound_edges=compound_edges)
    if cleaning is None:
        return None
    parsed = parse(cleaning.text)
    return CleanedView(parsed, cleaning, text) if parsed.has_annotation("DEP") else None


def cleaned_view_of(doc: Doc) -> CleanedView | None:
    """The view that the Doc's annotation was made on, if it needed one and still has it."""

    def restore() -> CleanedView | None:
        view = _saved_view(doc)
        if view:
            view.copy_hints_from(doc)
            _copy_annotation(doc, view.doc, view.cleaning.ranges_to_clean)
        return view

    return workspace_of(doc).remember(CleanedView, restore)


def readable(doc: Doc) -> CleanedView:
    """A view of any Doc, to read its words through. That of a plain Doc is the Doc itself."""

    def find() -> CleanedView:
        if view := workspace.get(CleanedView) or _saved_view(doc):
            return view
        text = text_of(doc)
        cleaning = clean_text(text)
        # spaCy cuts words at decomposed accents, and `Words` can mend that only while it sees them.
        if cleaning and (
            cleaning.is_shouted or cleaning.text != unicodedata.normalize("NFC", text)
        ):
            return CleanedView(cleaned_parse.borrow(doc, cleaning), cleaning, text)
        return CleanedView(doc, Cleaning(text), text)

    workspace = workspace_of(doc)
    return workspace.remember(readable, find)


def read_as_it_is(doc: Doc) -> None:
    """For a Doc that was put together from cleaned texts, and has all its annotation."""
    text = text_of(doc)
    workspace_of(doc)[readable] = CleanedView(doc, Cleaning(text), text)


def _saved_view(doc: Doc) -> CleanedView | None:
    saved = cleaned_parse.read(doc)
    return saved and CleanedView(*saved)


def _copy_annotation(source: Doc, target: Doc, move: _Move) -> None:
    mentions = storage.read_mentions(source)
    assert mentions is not None
    start, end = move(mentions.start, mentions.end)
    head_start, head_end = move(mentions.head_start, mentions.head_end)
    moved = replace(mentions, start=start, end=end, head_start=head_start, head_end=head_end)
    pairs = storage.read_candidates(source)
    storage.write_mentions(target, moved, pairs)
    if resolution := storage.read_resolution(source, mentions):
        storage.write_resolution(target, moved, resolution, pairs)
    if (zeros := read_zeros(source, mentions)).all:
        write_zeros(target, moved, zeros.moved(*move(*zeros.ranges)))
    if entities := read_entities(source, mentions):
        write_entities(target, moved, entities.moved(move))
