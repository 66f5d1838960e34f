"""The word lists that the shared rules read. Each language's `words` module has them all."""

import re
from typing import Protocol

from ...document.arrays import StringMap, StringSet


class Vocabulary(Protocol):
    """Spellings in lower case, unless they are said to be lemmas."""

    GENDER: StringMap
    NUMBER: StringMap
    PERSON: StringMap
    """Of the first and second persons only."""
    SERIES: StringMap
    """Up to 11. The first three are "I", "we" and "you"."""
    FORM: StringMap
    """Up to 55."""
    WORD_CLASS: StringMap
    PRONOUN_KIND: StringMap
    DETERMINER: StringMap
    NEUTER: StringSet
    """Demonstratives that stand for a clause: "isso", "eso"."""
    NEUTER_ARTICLE: StringSet
    """The first word of "o que" and "lo que"."""
    ACCUSATIVE: StringSet
    OBJECT_FORM: StringSet
    """The accusatives, also as they are spelt after a verb."""
    NEUTER_OBJECT: StringSet
    """The accusative that may stand for a clause."""
    DATIVE: StringSet
    CONTRACTED: StringSet
    TO: StringSet
    OF: StringSet
    RELATIVE: StringSet
    AGREEING_RELATIVE: StringSet
    """Those that show their gender by an article: "a qual", "la cual"."""
    NOMINALISABLE: StringSet
    CLEAVING: StringSet
    """The forms of "to be" that open a cleft sentence."""
    TITLE: StringSet
    HUMAN: StringSet
    """Lemmas, as are the next four."""
    THING: StringSet
    COPULA: StringSet
    SPEECH_VERB: StringSet
    IMPERSONAL_WITH_SE: StringSet
    TAKES_CLAUSE: re.Pattern[str]
    """Matches the start of a verb of knowing, saying or doing."""
    IMPERSONAL_ROOTS: tuple[str, ...]
    """IMPERSONAL_WITH_SE without their endings, to know them when a clitic is attached."""


def inflected(stems: str, endings: str = "o a os as") -> str:
    """Every stem with every ending."""
    return " ".join(stem + ending for stem in stems.split() for ending in endings.split())
