"""The Portuguese words for an entity. rewriter.py puts them in an anaphor's place."""

import re

from ...document.annotation import Kind
from ...document.words import Place, Word
from ..base import Gender, Number
from ..iberian.rewriter import IberianRewriter
from ..rewriting import Lookup, Wording, is_in_title, is_letter, is_subject_of_own_clause
from . import inflection
from .clitics import split_clitics
from .cores import (
    OTHER_POSSESSIVES,
    POSSESSIVES,
    Core,
    find_cores,
    is_function_word,
    is_mistaken_verb,
)
from .forms import ACCUSATIVE, DATIVES, core_features, features_of, is_lone_article, pronoun_of
from .inflection import ARTICLES, DEMONSTRATIVES, PERSONAL, split

_ROUGHLY = frozenset("apenas só somente quase aproximadamente".split())
_QUANTIFIERS = re.compile(
    "cada|qua(l|is)(quer)?|nenhuma?|tod[oa]|que|cuj[oa]s?|tal|mais|menos|(muit|pouc|tant)[oa]"
)
_VAGUE = re.compile("algu(m|ma|ns|mas)|(muit|vári|cert|divers)[oa]s|(tod|amb)[oa]s")
_SHORT_TITLES = frozenset("sr. sr.ª sra. dr. dr.ª dra.".split())
_TITLES = {"sr": "o", "senhor": "o", "sra": "a", "sr.ª": "a", "srª": "a", "senhora": "a"}


class Wordings(IberianRewriter):
    conjunction = "e"

    def kind_of(self, place: Place) -> Kind:
        word, form = place.last, pronoun_of(place)
        if form in POSSESSIVES:
            return Kind.POSSESSIVE
        if word is place.first and word.lower in OTHER_POSSESSIVES:
            return Kind.UNKNOWN
        if is_lone_article(place):
            return Kind.ARTICLE
        if form in DATIVES or split(form)[1] in PERSONAL or ACCUSATIVE.fullmatch(form):
            return Kind.PERSONAL
        if split(form)[1] in DEMONSTRATIVES:
            return Kind.DEMONSTRATIVE
        found = [] if split_clitics(word.lower) and word is place.first else find_cores(place)
        if len(found) != 1:
            return Kind.COORDINATION if found else Kind.UNKNOWN
        if is_function_word(found[0].head):
            return Kind.UNKNOWN
        is_name = self._is_name(found[0].head) or found[0].head.after.entity_type == "PER"
        return Kind.NAME if is_name else Kind.NOMINAL

    def form_of(self, pronoun: Place) -> str:
        return pronoun_of(pronoun)

    def wording(self, source: Place, anaphor: Place, lookup: Lookup) -> Wording | None:
        found = find_cores(source)
        # A noun without article or tags has the gender and number of its pronoun.
        shown = features_of(anaphor) if len(found) == 1 else (Gender.UNKNOWN, Number.UNKNOWN)
        said = [self._say(core, shown, lookup) for core in found]
        parts = [each for each in said if each]
        if not parts or len(parts) < len(said):
            return None
        if len(parts) == 1:
            is_predicate = anaphor.last.head is found[0].head and found[0].head.child("cop")
            is_bound = is_predicate or is_subject_of_own_clause(anaphor.last, found[0].head)
            return None if is_bound else parts[0]
        texts = tuple(each.parts[0] for each in parts)
        return Wording(texts, Number.PLURAL, has_pronoun=any(each.has_pronoun for each in parts))

    def agrees(self, wording: Wording, anaphor: Place) -> bool:
        """Verbs, adjectives and participles agree with the pronoun, and are not changed."""
        pairs = zip(features_of(anaphor), (wording.gender, wording.number), strict=True)
        return all(not one or not other or one == other for one, other in pairs)

    def _after(self, preposition: str, wording: Wording) -> str:
        """A preposition that fuses is repeated: "da Helena e do Bruno"."""
        return self.joined([inflection.after_preposition(preposition, p) for p in wording.parts])

    def _say(self, core: Core, shown: tuple[Gender, Number], lookup: Lookup) -> Wording | None:
        words, head, determiner = list(core.words), core.head, core.determiner
        if split(head.lower)[1] in PERSONAL and (found := lookup(head)):  # "ela e o Rui"
            return Wording((self.joined(found.parts),), has_pronoun=found.has_pronoun)
        is_name = self._is_name(head)
        if not (is_name or head.pos in ("NOUN", "PROPN", "") or (head.pos == "ADJ" and determiner)):
            return None
        if is_function_word(head) or _QUANTIFIERS.fullmatch(words[0].lower):
            return None
        if len(words) == 1 and (is_letter(head) or head.lower in _SHORT_TITLES):
            return None
        if is_mistaken_verb(head):
            return None
        if _VAGUE.fullmatch(words[0].lower) and words[0] is not head:  # alguns alunos
            determiner = words[1].lower if words[1].lower in DEMONSTRATIVES else determiner
            words = words[2:] if words[1].lower in (*ARTICLES, *DEMONSTRATIVES) else words[1:]
            if not words:
                return None
        if words[0].lower in _ROUGHLY and words[1:]:  # apenas três dedos
            words = words[1:]
        if is_name and words[0].lower.startswith("própri") and words[0] is not head:
            words = words[1:]
        gender, number = core_features(core)
        if not determiner and words[0].lower.rstrip(".") in _TITLES:  # it was said to their face
            determiner = _TITLES[words[0].lower.rstrip(".")]
            gender, number = ARTICLES[determiner]
        elif is_name and not determiner:
            gender = Gender.UNKNOWN
        elif determiner not in ARTICLES and determiner not in DEMONSTRATIVES:
            gender, number = gender or shown[0], number or shown[1]
            determiner = inflection.article_for(gender, number)
            if not determiner:
                return None

        said = {}
        has_pronoun, tail = False, ""
        for word in words:
            preposition, form = split(word.lower)
            is_own = self._is_name(word) and not is_function_word(word)
            said[word] = self.unmarked(word, is_name=is_own)
            if form in PERSONAL or form in POSSESSIVES or word.lower in OTHER_POSSESSIVES:
                found = lookup(word)
                has_pronoun |= found is None or found.has_pronoun
                if found and form in PERSONAL:
                    said[word] = self._after(preposition, found)
                elif found and word.i < head.i and not is_name and not self._is_name(words[-1]):
                    said[word], tail = "", self._after("de", found)
                else:
                    has_pronoun = True
        text = " ".join(f"{determiner} {self.spell(words, said.__getitem__)} {tail}".split())
        return Wording((text,), number, gender, has_pronoun)

    def _is_name(self, word: Word) -> bool:
        if word.pos == "PROPN" or not word.is_capitalised:
            return word.pos == "PROPN" and (word.is_capitalised or word.entity_type == "PER")
        if word.text.isupper() and word.pos:
            return word.entity_type == "PER"
        is_new = (not word.pos or bool(word.entity_type)) and not self.is_common(word)
        return is_in_title(word) or is_new
