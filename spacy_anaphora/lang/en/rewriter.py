"""Resolved text in English."""

import re
from collections.abc import Sequence
from functools import cached_property

from spacy.lang.en.lex_attrs import like_num

from ...document.annotation import Kind
from ...document.words import NOTHING, Place, Word, fold
from ..base import Number
from ..rewriting import (
    CautiousRewriter,
    Change,
    Lookup,
    Wording,
    is_in_title,
    is_letter,
    is_subject_of_own_clause,
)
from . import contexts, inflection
from .contexts import HUMAN, SUBJECTS
from .cores import (
    ARTICLES,
    CLAUSE_WORDS,
    OWNERS,
    PERSONAL,
    PREPOSITIONS,
    Core,
    as_person,
    find_cores,
    without_complement,
)

_KINDS = {
    word: kind
    for kind, words in {
        Kind.PERSONAL: "he him she it they them 'em",
        Kind.POSSESSIVE: "his hers its their theirs",
        Kind.DEMONSTRATIVE: "this that these those",
    }.items()
    for word in words.split()
}
_PLURAL = frozenset("they them 'em their theirs these those".split())
_NOT_NOUNS = PERSONAL | OWNERS | CLAUSE_WORDS | ARTICLES | _KINDS.keys()
_NOT_NOUNS |= set(
    "himself herself itself themselves "
    "mine ours yours myself ourselves yourself yourselves one someone somebody something anyone "
    "anybody anything everyone everybody everything nobody nothing none all both each other "
    "others what 's n't here there".split()
)
_PLURAL_NOUNS = frozenset("people men women children police cattle feet teeth mice".split())
# What the determiner of a first mention becomes. Those that pick out nothing have no such form.
_DEFINITE = dict.fromkeys("a an one some several many certain".split(), "the")
_DEFINITE["another"] = "the other"
_QUANTIFIERS = frozenset("every each no any either neither which what whose such most few".split())
_OF_PLURAL = re.compile(r" of .*\b[a-z]+[^sui]s$")
"""Such a phrase takes a bare apostrophe: "the study of worms' fourth decade"."""
_CONTRACTIONS = frozenset("'s 'd 'll 're 've s d ll re ve".split())


class Rewriter(CautiousRewriter):
    conjunction = "and"

    def kind_of(self, place: Place) -> Kind:
        word = place.first
        if word is place.last and word.lower == "her":
            return contexts.use_of_her(word)
        if word is place.last and word.lower in _KINDS:
            return _KINDS[word.lower]
        cores = find_cores(place)
        if len(cores) != 1:
            return Kind.COORDINATION if cores else Kind.UNKNOWN
        if cores[0].head.lower in _NOT_NOUNS and not is_in_title(cores[0].head):
            return Kind.UNKNOWN
        return Kind.NAME if self._is_name(cores[0].head) else Kind.NOMINAL

    def wording(self, source: Place, anaphor: Place, lookup: Lookup) -> Wording | None:
        cores, pronoun = find_cores(source), anaphor.first
        if pronoun.lower in HUMAN:
            cores = list(map(as_person, cores))
        if pronoun is anaphor.last and self.kind_of(anaphor) == Kind.POSSESSIVE:
            # "the girl's desk", not "the girl in our class's desk"
            cores = [without_complement(core, PREPOSITIONS - {"of"}) for core in cores]
        said = [self._say(core, pronoun, lookup, is_first=not n) for n, core in enumerate(cores)]
        parts = [each for each in said if each]
        if not parts or len(parts) < len(said):
            return None
        head = cores[0].head
        # "It is a kettle" says nothing as "The kettle is the kettle".
        if head.dep == "attr" and head.head is pronoun.head:
            return None
        if is_subject_of_own_clause(pronoun, head):
            return None
        number = Number.PLURAL if len(parts) > 1 or _is_plural(cores[0]) else Number.SINGULAR
        is_unmarked = head.lemma == head.lower not in _PLURAL_NOUNS and head.lower[-1] != "s"
        if len(parts) == 1 and (self._is_name(head) or is_unmarked):
            # "the United States" may be "it", and so may "pipx", which taggers take for a plural.
            number = Number.SINGULAR if _number(anaphor) == Number.SINGULAR else number
        texts = tuple(each.parts[0] for each in parts)
        return Wording(texts, number, has_pronoun=any(each.has_pronoun for each in parts))

    def agrees(self, wording: Wording, anaphor: Place) -> bool:
        return _number(anaphor) == wording.number or anaphor.first.lower in _PLURAL

    def replace(self, anaphor: Place, kind: Kind, wording: Wording) -> Sequence[Change]:
        phrase, word = self.joined(wording.parts), anaphor.first
        if kind in (Kind.NAME, Kind.NOMINAL):
            return self._replace_phrase(anaphor, kind, phrase)
        if contexts.is_fixed(word, kind) or contexts.is_said_beside(word, phrase):
            return ()
        if kind == Kind.POSSESSIVE:
            return [self.change(word, word, self._owner(wording))]
        verbs: dict[Word, str] = {}
        if word.lower in _PLURAL and wording.number != Number.PLURAL:
            if (singular := contexts.made_singular(word)) is None:
                return ()
            verbs = singular
        if (last := _with_contraction(word)) is not word:
            verb = verbs.pop(last, None) or inflection.written_out(last)
            if verb is None or (last.after.is_word and not last.after.gap):
                return ()
            phrase = f"{phrase} {verb}"
        if last.after.text == ".":  # one full stop serves "the U.S." and the sentence
            phrase = phrase.removesuffix(".")
        changes = [self.change(verb, verb, form) for verb, form in verbs.items()]
        return [self.change(word, last, phrase), *changes]

    def annotation_place(self, pronoun: Place, kind: Kind) -> Word:
        word = pronoun.first
        return NOTHING if contexts.names_nothing(word) else _with_contraction(word)

    def _replace_phrase(self, anaphor: Place, kind: Kind, name: str) -> Sequence[Change]:
        """Only "the firm" or "Lee", standing alone as a subject, object or owner."""
        core = find_cores(anaphor)[0]
        words, head = core.words, core.head
        is_whole = words[0] is anaphor.first and words[-1] is head
        is_argument = head.dep in (*SUBJECTS, "dobj", "pobj", "dative", "poss")
        is_bare = all(each in words or each.dep in ("case", "cc", "conj") for each in head.children)
        is_definite = words[0].lower in ("the", "this", "that") or (
            kind == Kind.NAME
            and words[0].is_capitalised
            and words[0].lower not in ARTICLES | OWNERS
        )
        if not (is_whole and is_argument and is_bare and is_definite) or head.after.text == "'":
            return ()
        said, named = self.spell(words).lower().split(), name.lower().split()
        # "The minister" gains nothing by "Minister", nor does the "Friday" of "TGI Friday".
        beside = {words[0].before.lower, head.after.lower} - PREPOSITIONS - ARTICLES
        if set(named) <= set(said) or beside & set(named) or any(w.text == "," for w in words):
            return ()
        if kind == Kind.NOMINAL and named[-1] == head.lower and named[0] not in ARTICLES:
            name = name if "'" in fold(name) else f"the {name}"  # from "Supreme Court rulings"
        change = self.change(words[0], head, name)
        return [change if words[0].may_open else change._replace(text=self.cased(name, head))]

    def _say(self, core: Core, pronoun: Word, lookup: Lookup, *, is_first: bool) -> Wording | None:
        words, head = list(core.words), core.head
        is_alone = len(words) == 1 and head.lower in PERSONAL
        if is_alone and (found := lookup(head)):  # the "she" of "she and Tom"
            return Wording((self.joined(found.parts),), has_pronoun=found.has_pronoun)
        is_person = len(words) == 1 and head.is_capitalised and pronoun.lower in HUMAN
        is_name = self._is_name(head) or (is_person and not self.is_common(head))
        is_noun = head.pos in ("NOUN", "PROPN", "") or is_name
        if not is_noun or (head.lower in _NOT_NOUNS and not is_in_title(head)):
            return None
        # Without tags, a lone word may be a verb, and "Owls" need not be a name.
        is_doubtful = head.may_open and head.lower.endswith("s") and pronoun.lower in _PLURAL
        if not head.pos and len(words) == 1 and (not is_name or (is_doubtful and is_first)):
            return None
        if len(words) == 1 and (head.lower == "i" or is_letter(head) or head.text[0] in "“‘"):
            return None
        if any(word.pos == "AUX" and not word.entity_type for word in words if word is not head):
            return None  # the parser took a clause for a phrase
        if len(words) > 2 and words[0].lower == words[1].lower in ARTICLES:  # a a big house
            words = words[1:]
        # "All cats" are "cats" afterwards, and "such a cat" is "the cat".
        if words[0].lower in ("all", "such") and words[0] is not head:
            is_open = words[1].lower not in ARTICLES | OWNERS
            words = words[1:] if is_open or words[0].lower == "such" else words
        if words[0].lower == "how" or (words[0].lower in _QUANTIFIERS and not words[0].entity_type):
            return None
        words = _without_brackets(words)
        if not words:
            return None

        said: dict[Word, str] = {}
        has_pronoun = False
        for word in words:
            is_own = word.pos == "PROPN" or word.entity_type in ("NORP", "LANGUAGE")
            is_own |= word.lower == "i" or (is_name and word.pos != "ADJ") or self._is_name(word)
            is_own |= is_name and word.entity == head.entity >= 0
            said[word] = self.unmarked(word, is_name=is_own and word.lower not in _NOT_NOUNS)
            if word.lower in PERSONAL | OWNERS and not (word.entity_type and is_in_title(word)):
                found = lookup(word)
                has_pronoun |= found is None or found.has_pronoun
                is_owner = self.kind_of(Place(0, 0, word, word)) == Kind.POSSESSIVE
                if found and (is_owner or word.lower not in PERSONAL):
                    said[word] = self._owner(found)
                elif found:
                    said[word] = self.joined(found.parts)
                elif word.lower == "i":
                    said[word] = "I"
        opener = words[0]
        if opener.pos == "NOUN" and opener.before.pos == "NUM" and opener.text.istitle():
            said[opener] = opener.text.lower()  # it opens a caption
        if opener.text == "The" and not is_name and not opener.entity_type:
            said[opener] = "the"  # a heading ran into its sentence
        if opener.lower in _DEFINITE and opener is not head and not is_in_title(opener):
            said[opener] = _DEFINITE[opener.lower]
        elif is_first and not is_name and _lacks_article(core, pronoun):
            said[opener] = f"the {said[opener]}"
        return Wording((self.spell(words, said.__getitem__),), has_pronoun=has_pronoun)

    def _is_name(self, word: Word) -> bool:
        if word.pos:
            is_named = word.entity_type in ("PERSON", "ORG", "GPE") and word.is_capitalised
            return word.pos == "PROPN" or is_named
        is_own = word.is_capitalised and word.lower not in _NOT_NOUNS and not like_num(word.lower)
        return is_own and (is_in_title(word) or not self.is_common(word))

    def _owner(self, wording: Wording) -> str:
        is_plural = wording.number == Number.PLURAL and wording.parts[-1].endswith("s")
        # "Ann and James's", though "Ann and the boys'"
        is_plural &= len(wording.parts) == 1 or wording.parts[-1].split()[-1].islower()
        phrase = self.joined(wording.parts)
        is_plural |= bool(_OF_PLURAL.search(phrase))
        return inflection.owner(phrase, is_plural=is_plural, apostrophe=self._apostrophe)

    @cached_property
    def _apostrophe(self) -> str:
        text = self.words.text
        is_curly = (text.count("’"), text.count("“")) > (text.count("'"), text.count('"'))
        return "’" if is_curly else "'"


def _with_contraction(pronoun: Word) -> Word:
    """The "'s" of "she's"; else the pronoun itself."""
    after = pronoun.after
    is_joined = after.lower in _CONTRACTIONS and (after.lower[0] == "'" or not after.gap)
    return after if is_joined else pronoun


def _number(anaphor: Place) -> Number:
    if anaphor.first is anaphor.last and anaphor.first.lower in _NOT_NOUNS:
        return Number.PLURAL if anaphor.first.lower in _PLURAL else Number.SINGULAR
    cores = find_cores(anaphor)
    return Number.SINGULAR if len(cores) == 1 and not _is_plural(cores[0]) else Number.PLURAL


def _is_plural(core: Core) -> bool:
    head = core.head
    if head.tag in ("NNS", "NNPS") or head.lower in _PLURAL_NOUNS:
        return True
    # Taggers miss the plural of "the Beatles".
    is_open = not head.tag or (head.tag == "NNP" and core.words[0].lower == "the")
    is_open &= bool(head.tag) or core.words[0].lower in ARTICLES or not head.is_capitalised
    return is_open and head.lower.endswith("s") and not head.lower.endswith(("ss", "us", "is"))


def _lacks_article(core: Core, pronoun: Word) -> bool:
    """ "She bought apples" are "the apples" afterwards, but "dogs" in "dogs bark" stay so."""
    head, first = core.head, core.words[0]
    left = core.words[: core.words.index(head)]
    if any(word.lower in ARTICLES | OWNERS | {"that", "'s", "'", "both"} for word in left):
        return False
    if head.after.pos == "NUM":  # player three
        return False
    if (
        core.is_counted
        or like_num(first.lower)
        or (pronoun.lower in HUMAN and not head.is_capitalised)
    ):
        return True
    if head.tag == "NNS" and head.child("relcl").i > head.i and head.after.text != ",":
        return True  # "parents who found jobs" are not all parents
    is_past = head.head.tag == "VBD" or head.head.child("aux").tag == "VBD"
    return is_past and head.dep in ("dobj", "attr")


def _without_brackets(words: list[Word]) -> list[Word]:
    """And without hesitations. Empty if a bracket or quotation mark is left open."""
    kept, depth = [], 0
    for word in words:
        depth += word.text in ("(", "[")
        kept += [] if depth or word.lower in ("uh", "um", "er") else [word]
        depth -= word.text in (")", "]")
    marks = sum(word.text in ('"', "“", "”") for word in kept)
    return [] if depth or marks % 2 else kept
