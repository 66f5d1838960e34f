"""What a language must provide for resolved text, and what its rules have in common.

A language's `rewriter` method gives a subclass of `CautiousRewriter`, or else that class itself.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ..document.annotation import Kind
from ..document.words import NOTHING, Place, Word, Words
from .base import Gender, Number

LONGEST = 14
"""The most words in a replacement. A longer phrase is a list, or a mistake of the parser."""
_FIRST_WORD = re.compile("[ ,'’]")
_NO_WORD = re.compile(r"[a-z][\d._][a-z\d]|[a-z]\d|^[b-df-hj-np-tv-xz]+$|[b-df-hj-mp-tv-wz]x$")


@dataclass(frozen=True)
class Wording:
    """How to refer to an entity in the middle of a sentence."""

    parts: tuple[str, ...]
    """The conjuncts, each with its determiner. Most phrases have one."""
    number: Number = Number.UNKNOWN
    gender: Gender = Gender.UNKNOWN
    has_pronoun: bool = False
    """Whether a pronoun is left in it, so that it holds only nearby and for the same speaker."""


class Change(NamedTuple):
    start: int
    end: int
    text: str


Lookup = Callable[[Word], Wording | None]
"""The wording for the pronoun that a word is, if it has one."""


class CautiousRewriter:
    """Rules that hold in any language with Universal Dependencies labels; a language extends them.

    A subject pronoun before its verb gives way to a singular name that was a subject too, so no
    case, agreement or word order can change.
    """

    conjunction = ""
    """The word that joins split antecedents; if empty, they are not replaced."""

    def __init__(self, words: Words) -> None:
        self.words = words

    def kind_of(self, place: Place) -> Kind:
        """By the form alone. UNKNOWN for what can neither be replaced nor replace anything."""
        word = place.first
        if word is place.last and word.pos == "PRON":
            features = set(word.morph.split("|"))
            is_personal = {"PronType=Prs", "Person=3", "Number=Sing"} <= features
            return Kind.PERSONAL if is_personal and "Reflex=Yes" not in features else Kind.UNKNOWN
        is_name = all(each.pos == "PROPN" for each in place.words(LONGEST))
        return Kind.NAME if is_name else Kind.UNKNOWN

    def form_of(self, pronoun: Place) -> str:
        """The pronoun in lower case, without a verb that it leans on."""
        return pronoun.last.lower

    def wording(self, source: Place, anaphor: Place, lookup: Lookup) -> Wording | None:
        """The core of the noun phrase `source`, if it can be said again for `anaphor`."""
        root = root_of(source.words(LONGEST))
        is_whole = not root.child("det", "case", "conj")
        if not (_is_subject(root) and is_whole and "Number=Plur" not in root.morph):
            return None
        return Wording((self.spell(source.words(LONGEST)),), Number.SINGULAR)

    def agrees(self, wording: Wording, anaphor: Place) -> bool:
        """Whether the rest of the anaphor's sentence can be made to agree with the wording."""
        return True

    def replace(self, anaphor: Place, kind: Kind, wording: Wording) -> Sequence[Change]:
        """The changes that put the wording in; none where the result might be ungrammatical."""
        word = anaphor.first
        is_apart = (word.gap or not word.before) and word.after.gap
        is_plain = "Case=" not in word.morph or "Nom" in word.morph
        if not (kind == Kind.PERSONAL and _is_subject(word) and is_plain and is_apart):
            return ()
        if word.children or word.head.i < word.i:
            return ()
        return [self.change(word, word, wording.parts[0])]

    def write_subject(self, verb: Word, wording: Wording) -> Sequence[Change]:
        """The insertion that gives a verb its dropped subject."""
        return ()

    def annotation_place(self, pronoun: Place, kind: Kind) -> Word:
        """The word after which a note on the pronoun goes; NOTHING if it should have none."""
        return NOTHING if is_in_title(pronoun.last) else pronoun.last

    def complete(self, anaphor: Place, source: Place) -> Sequence[Change]:
        """The changes that give a lone article the noun of `source`."""
        return ()

    def joined(self, parts: Sequence[str]) -> str:
        return f" {self.conjunction} ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))

    def spell(self, words: Sequence[Word], spelling: Callable[[Word], str] | None = None) -> str:
        """The words on one line."""
        pieces = [" " * bool(w.gap) + (spelling(w) if spelling else w.text) for w in words]
        return "".join(pieces).strip()

    def change(self, first: Word, last: Word, text: str) -> Change:
        """`text` in the place of these words, with their capitals."""
        opens = first.is_capitalised and (first.may_open or first.text[:2].istitle())
        if opens and _FIRST_WORD.split(text)[0] not in self._lower_case_names:
            text = capitalised(text)
        return Change(first.start, last.end, self.cased(text, first))

    def cased(self, text: str, beside: Word) -> str:
        return text.upper() if is_shouted(beside) else text

    def unmarked(self, word: Word, *, is_name: bool) -> str:
        """The word without a capital that it owes to its place."""
        is_lead = (
            word.text.isupper() and word.may_open and word.pos == "NOUN" and len(word.text) > 5
        )
        is_stressed = (is_shouted(word) or is_lead) and not self._inside[word.text]
        if is_stressed and not self._mostly_capitals:
            return word.text.title() if is_name else word.text.lower()
        is_name |= word.after.text == ":"  # a speaker's label, whatever its tag
        if is_name or not word.may_open or word.text[1:] != word.text[1:].lower():
            return word.text
        is_own = self._inside[word.text] > self._inside[word.text.lower()]
        return word.text if is_own else word.text.lower()

    def is_common(self, word: Word) -> bool:
        """Whether the text also has the word in lower case."""
        return self._inside[word.text.lower()] > 0

    @cached_property
    def _inside(self) -> Counter[str]:
        """How often each spelling occurs where no capital is called for."""
        return Counter(w.text for w in self.words.all if not w.may_open and not is_shouted(w))

    @cached_property
    def _lower_case_names(self) -> set[str]:
        """The likes of "npm": spelt as no word is, or without a capital even after a full stop."""
        names, last = set(), NOTHING
        for word in self.words.all:
            if word.text.islower() and word.pos in ("NOUN", "PROPN", "X"):
                opens = not word.before and (not last or last.text == ".")
                if opens or _NO_WORD.search(word.text):
                    names.add(word.text)
            last = word
        return names

    @cached_property
    def _mostly_capitals(self) -> bool:
        return self.words.text.isupper()


def capitalised(text: str) -> str:
    """With a capital, unless the first word has its own further on: "eBay"."""
    first = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first[1:] == first[1:].lower() else text


def is_shouted(word: Word) -> bool:
    """Whether the word lies in a run of capitals, and is not just an acronym."""
    if not word.text.isupper():
        return False
    near = (word.before.before, word.before, word.after, word.after.after)
    cased = [each.text for each in near if each.text.lower() != each.text.upper()]
    return bool(cased) and all(map(str.isupper, cased))


def is_in_title(word: Word) -> bool:
    """Whether the word has a capital in mid-sentence: "Let It Be", "Her Majesty", "the IT desk"."""
    return word.is_capitalised and not word.may_open and not is_shouted(word)


def is_letter(word: Word) -> bool:
    """The "b." of a list or the "V." of an abbreviation, which alone names nothing."""
    return len(word.text.rstrip(".")) == 1 and word.text[0].isascii() and word.text != word.text[0]


def root_of(words: Sequence[Word]) -> Word:
    """The top of a run of words; NOTHING if there is no parse, or it makes no phrase of them."""
    first, last = words[0].i, words[-1].i
    tops = [w for w in words if w.is_word and (w.head is w or not first <= w.head.i <= last)]
    return tops[0] if len(tops) == 1 and tops[0].dep else NOTHING


def conjuncts_of(words: Sequence[Word]) -> list[Word]:
    """The top of a run of words and its conjuncts within the run, in order; empty with no top."""
    heads = [root] if (root := root_of(words)) else []
    for head in heads:
        heads += [w for w in head.children if w.dep == "conj" and head.i < w.i <= words[-1].i]
    return sorted(heads, key=lambda word: word.i)


def cores_of(
    heads: Sequence[Word], words: Sequence[Word], core: Callable[[Word, int, int], Any]
) -> list[Any]:
    """`core(head, first, last)` for each conjunct, between the one before and the mention's end."""
    # Some corpora mark only the noun, so the rest of the phrase may lie before the mention.
    cores, first = [], words[0].i - LONGEST
    for head in heads:
        # The conjuncts of "Johnson and Johnson" are one name.
        if head.i >= first:
            cores.append(core(head, first, words[-1].i))
            first = cores[-1].words[-1].i + 1
    return cores


def _is_subject(word: Word) -> bool:
    return word.dep in ("nsubj", "nsubj:pass")


def is_subject_of_own_clause(pronoun: Word, noun: Word) -> bool:
    """The "they" of "the issues they face" cannot be the issues."""
    verb = pronoun.head
    return pronoun.dep.startswith("nsubj") and verb.dep.endswith("relcl") and verb.head is noun
