"""Which Portuguese form a mention is, and the gender and number that it shows."""

import re

from ...document.words import Place
from ..base import Gender, Number
from .clitics import split_clitics
from .cores import OTHER_POSSESSIVES, POSSESSIVES, Core, find_cores, is_function_word
from .inflection import ARTICLES, DEMONSTRATIVES, INDEFINITES, PERSONAL, split

ACCUSATIVE = re.compile("[ln]?([oa]s?)")
DATIVES = {"lhe": Number.SINGULAR, "lhes": Number.PLURAL}


def pronoun_of(place: Place) -> str:
    """The pronoun that a mention is, in lower case; else empty.

    Corpora mark a clitic with or without its hyphen and verb, and "sua" with or without "a".
    """
    word = place.last
    if word is not place.first:
        is_pair = word.before is place.first and is_function_word(place.first)
        is_pronoun = word.lower in POSSESSIVES or word.lower in PERSONAL
        return word.lower if is_pair and is_pronoun else ""
    if host := split_clitics(word.text.lower()):
        inside = [each for each in host.clitics if word.end - each.start < place.end]
        return inside[-1].word if inside else ""
    return "" if word.lower in ("no", "na", "nos", "nas") else word.lower


def is_lone_article(place: Place) -> bool:
    """The "a" of "a de Lisboa", or the "os" of "os que ficaram"."""
    word, after = place.first, place.first.after
    is_modifier = after.lower in ("de", "que") or split(after.lower)[0] == "de"
    is_modifier |= after.pos == "ADJ" and word is place.last and after.head is word
    return split(word.lower)[1] in ARTICLES and is_modifier


def features_of(anaphor: Place) -> tuple[Gender, Number]:
    form = pronoun_of(anaphor)
    if form in DATIVES or form in POSSESSIVES or form in OTHER_POSSESSIVES:
        return Gender.UNKNOWN, DATIVES.get(form, Number.UNKNOWN)
    if found := ACCUSATIVE.fullmatch(form):
        return ARTICLES[found[1]]
    if split(form)[1] in PERSONAL or split(form)[1] in DEMONSTRATIVES:
        return _by_ending(form)
    phrases = find_cores(anaphor)
    return core_features(phrases[0]) if len(phrases) == 1 else (Gender.UNKNOWN, Number.PLURAL)


def core_features(core: Core) -> tuple[Gender, Number]:
    """The determiner is surer than the tagger."""
    first = core.words[0].lower
    if core.determiner or first in POSSESSIVES:
        return _by_ending(INDEFINITES.get(core.determiner, core.determiner) or first)
    morph = core.head.morph
    gender = Gender.FEMININE if "=Fem" in morph else Gender("=Masc" in morph)
    return gender, Number.PLURAL if "=Plur" in morph else Number("=Sing" in morph)


def _by_ending(word: str) -> tuple[Gender, Number]:
    gender = Gender.FEMININE if word.removesuffix("s").endswith("a") else Gender.MASCULINE
    return gender, Number.PLURAL if word.endswith("s") else Number.SINGULAR
