"""The Spanish words for an entity. rewriter.py puts them in an anaphor's place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...document.annotation import Kind
from ...document.words import NOTHING, Place, Word, Words
from ..base import Gender, Number
from ..iberian.rewriter import IberianRewriter
from ..rewriting import LONGEST, Lookup, Wording, conjuncts_of, cores_of, is_letter
from . import forms
from .forms import DEFINITE, DEMONSTRATIVES, DETERMINERS, PERSONAL, POSSESSIVES, STRONG

_READ = 60
_QUANTIFIER = re.compile("cada|cualquier|ning[uú]na?|tod[oa]|qué|cuy[oa]s?|tal|(much|poc|tant)[oa]")
_VAGUE = re.compile("alg[uú]n(a|os|as)?|(much|vari|ciert|divers|tod|amb)[oa]s")
_OWN = re.compile("[mt][iu]s?|[nv]uestr[oa]s?")
_TITLE = re.compile(r"(sra?|dra?)\.|señora?|doctora?")
_BEFORE_NOUN = ("det", "amod", "nummod")


@dataclass(frozen=True)
class Core:
    """A noun with what stands before it, and what closely follows."""

    words: list[Word]
    head: Word


def find_cores(place: Place) -> list[Core]:
    """One for each conjunct. None at all if the phrase has no shape that can be repeated."""
    words = place.words(_READ)
    while words[1:] and (not words[0].is_word or words[0].pos == "ADP"):
        words = words[1:]
    heads = conjuncts_of(words)
    if any(w.dep == "cc" and w.head in heads[1:] and w.lower not in ("y", "e") for w in words):
        return []
    return cores_of(heads, words, _core)


def noun_end(noun: Word, last: int) -> Word:
    """The end of a noun with its name and adjectives: "vida privada y pública"."""
    end = noun
    for word in noun.onwards(min(last - noun.i, LONGEST)):
        is_own = noun.i <= word.head.i <= end.i and word.is_word
        is_name = word.entity == noun.entity >= 0 and noun.is_capitalised and word.is_capitalised
        is_name |= is_own and word.pos == "PROPN" and word.dep in ("flat", "appos")
        # "llena de flores" cannot be cut after "llena".
        is_adjective = is_own and word.pos == "ADJ" and word.dep in ("amod", "conj")
        is_adjective &= all(each.i < word.i or each.dep == "conj" for each in word.children)
        is_link = word.lower in ("y", "muy", "más") or word.entity == noun.entity >= 0
        if is_name or is_adjective or (is_own and word.dep == "compound"):
            end = word
        elif not (is_link or (word.lower in ("de", "del") and word.after.dep == "flat")):
            break
    return end


def complement_end(end: Word, last: int, *, bare: bool = False) -> Word:
    """Takes in "de Lima" and "del vecino"; if `bare`, only the likes of "de vista"."""
    link, noun = end.after, end.after.head
    if link.lower not in ("de", "del") or not link.i < noun.i <= min(last, link.i + 3):
        return end
    between = list(link.onwards(noun.i - link.i))
    is_plain = all(w.is_word and w.lower not in POSSESSIVES for w in between)
    is_plain &= noun.pos in ("NOUN", "PROPN") and noun.dep == "nmod" and noun.head.i <= end.i
    if not is_plain or (bare and (between[1:] or link.lower == "del")):
        return end
    return noun_end(noun, last)


def _core(head: Word, first: int, last: int) -> Core:
    name = head.child("appos")
    if name.entity_type == "PER" and name.before.text == "," and name.i <= last:
        head = name  # "la ministra de Sanidad, Ana Pastor"
    start = head
    while (word := start.before).i >= first and word.is_word:
        is_own = word.head is head and (word.dep in _BEFORE_NOUN or word.lower in DEFINITE)
        is_name = word.entity == head.entity >= 0 and word.is_capitalised
        if not (is_own or is_name or (word.dep == "advmod" and word.head is start is not head)):
            break
        start = word
    end = noun_end(head, last)
    if end.entity_type != "PER":
        end = complement_end(complement_end(end, last), last)
    return Core([start, *start.onwards(end.i - start.i)], head)


class Wordings(IberianRewriter):
    conjunction = "y"

    def __init__(self, words: Words) -> None:
        super().__init__(words)
        self.is_person: dict[str, bool | None] = {}
        """For each phrase that was worded, whether it takes the personal "a"."""

    def kind_of(self, place: Place) -> Kind:
        form = forms.pronoun_of(place)
        if forms.is_lone_article(place):
            return Kind.ARTICLE
        for kind, table in (
            (Kind.POSSESSIVE, POSSESSIVES.keys()),
            (Kind.PERSONAL, PERSONAL.keys()),
            (Kind.DEMONSTRATIVE, DEMONSTRATIVES.keys()),
        ):
            if form in table:
                return kind
        found = find_cores(place)
        if len(found) != 1:
            return Kind.COORDINATION if found else Kind.UNKNOWN
        head = found[0].head
        if head.pos == "PROPN" or (head.pos == "NOUN" and head.after.entity_type == "PER"):
            return Kind.NAME
        return Kind.NOMINAL if head.pos in ("NOUN", "ADJ") else Kind.UNKNOWN

    def form_of(self, pronoun: Place) -> str:
        return forms.pronoun_of(pronoun)

    def wording(self, source: Place, anaphor: Place, lookup: Lookup) -> Wording | None:
        said = [self._say(core, lookup) for core in find_cores(source)]
        parts = [each for each in said if each]
        if not parts or len(parts) < len(said):
            return None
        if len(parts) == 1:
            return parts[0]
        texts = tuple(each.parts[0] for each in parts)
        return Wording(texts, Number.PLURAL, has_pronoun=any(each.has_pronoun for each in parts))

    def agrees(self, wording: Wording, anaphor: Place) -> bool:
        """Verbs and adjectives agree with the pronoun, and are not changed."""
        shown = (PERSONAL | DEMONSTRATIVES).get(forms.pronoun_of(anaphor), (0, 0))
        pairs = zip(shown, (wording.gender, wording.number), strict=True)
        return all(not one or not other or one == other for one, other in pairs)

    def joined(self, parts: Sequence[str]) -> str:
        """ "Ana e Inés": "y" becomes "e" before the same sound."""
        text = super().joined(parts)
        return re.sub(r" y (?=[Hh]?[IiÍí][^aeou])", " e ", text) if parts[1:] else text

    def after(self, preposition: str, wording: Wording) -> str:
        """ "a" and "de" are repeated: "de Ana y del médico"."""
        return self.joined([forms.after_preposition(preposition, p) for p in wording.parts])

    def _say(self, core: Core, lookup: Lookup) -> Wording | None:
        words, head = core.words, core.head
        if head.lower in STRONG and (found := lookup(head)):  # "ella y Luis"
            return found if len(found.parts) == 1 else None
        is_name = head.pos == "PROPN"
        if head.pos not in ("NOUN", "PROPN", "ADJ") or is_letter(head):
            return None
        if _QUANTIFIER.fullmatch(words[0].lower) and words[0] is not head:
            return None
        words = words[words[0] is not head and bool(_VAGUE.fullmatch(words[0].lower)) :]
        first, owner = words[0], None
        is_own = first.is_capitalised and not first.may_open  # El País
        given = first if first is not head and not is_own else NOTHING
        gender, number = forms.features_of(head)
        if given.lower in DETERMINERS:
            shown, number = DETERMINERS[given.lower]
            is_hidden = forms.article_for((gender, number), head.lower) == "el"
            gender = gender if is_hidden and shown == Gender.MASCULINE else shown
        elif given.lower in POSSESSIVES:
            number, owner = POSSESSIVES[given.lower], lookup(given)
        has_pronoun = bool(_OWN.fullmatch(given.lower)) or given.lower in POSSESSIVES
        if owner and (is_name or words[-1].pos == "PROPN" or not gender):  # su hermano Juan
            owner = None
        is_bare = is_name and given.lower not in DETERMINERS and not _TITLE.fullmatch(first.lower)
        is_kept = is_bare or given.lower in DEMONSTRATIVES or (has_pronoun and not owner)
        article = ""
        if not is_kept:
            words = words[given.lower in DETERMINERS or has_pronoun :]
            if not (article := forms.article_for((gender, number), words[0].lower)):
                return None
        text = self.spell(words, lambda word: self.unmarked(word, is_name=word.pos == "PROPN"))
        text = f"{article} {text} {self.after('de', owner) if owner else ''}".strip()
        self.is_person[text] = _is_person(head, is_bare_name=is_bare)
        wording = Wording((text,), number, gender, owner.has_pronoun if owner else has_pronoun)
        return replace(wording, gender=Gender.UNKNOWN) if is_bare else wording


def _is_person(head: Word, *, is_bare_name: bool) -> bool | None:
    """The recogniser takes some people for places and firms, so it is believed only of people."""
    if "PER" in (head.entity_type, head.after.entity_type):
        return True
    return None if is_bare_name else forms.names_person(head)
