"""What resolved text in Portuguese and Spanish has in common: writing a dropped subject in."""

from collections.abc import Sequence
from typing import ClassVar

from ...document.words import NOTHING, Word
from ..rewriting import CautiousRewriter, Change, Wording, is_in_title

_ENDS_SPEECH = frozenset('— – ― - -- , » ” " ! ?'.split())
_ENDS_TAG = frozenset(["", *"— – ― - -- , . ;".split()])


class IberianRewriter(CautiousRewriter):
    before_verb: ClassVar[frozenset[str]]
    """The clitics, negations and adverbs that stand between a subject and its verb."""

    def write_subject(self, verb: Word, wording: Wording) -> Sequence[Change]:
        """ "Não o trazia" to "A Inês não o trazia"."""
        first, text = verb, self.joined(wording.parts)
        while first.before.lower in self.before_verb and first.before.pos not in ("ADP", "SCONJ"):
            first = first.before
        if is_in_title(first) or is_in_title(verb):
            return ()
        if last := self.inverted_place(first, verb):
            return [Change(last.end, last.end, self.cased(f" {text}", verb))]
        return [self.change(first, first, f"{text} ")._replace(end=first.start)]

    def inverted_place(self, first: Word, verb: Word) -> Word:
        """The word that the subject follows, as in "— Vou — disse a Ana"; else NOTHING."""
        is_tag = first.before.text in _ENDS_SPEECH and not first.is_capitalised
        is_tag &= verb.after.text in _ENDS_TAG and self.is_speech(verb)
        return verb if is_tag else NOTHING

    def is_speech(self, verb: Word) -> bool:
        """A comma alone may part any two clauses, so then the verb must govern what was said."""
        mark = verb.before if not verb.before.is_word else verb.before.before
        is_quoted = mark.text != "," or not mark.before.is_word
        return is_quoted or 0 <= verb.child("ccomp", "parataxis").i < verb.i

    def drop(self, word: Word) -> Change:
        """Takes out a word and one space, but no line break. Its capital passes to the next."""
        after = word.after
        if word.is_capitalised and not after.is_capitalised:
            return Change(word.start, after.start + 1, after.text[0].upper())
        if after.gap.startswith(" "):
            return Change(word.start, word.end + 1, "")
        return Change(word.start - word.gap.endswith(" "), word.end, "")
