"""Lists of a language's words that rules ask about, such as the nouns for people."""

from dataclasses import dataclass

from ..document.arrays import StringSet

# A StringSet cannot be empty, so this one holds a string that is no word.
_NONE = StringSet("\0")


@dataclass(frozen=True)
class Cues:
    """Sets of lemmas. With an empty one, the rule that reads it never applies."""

    natural_gender: bool = False
    """Whether masculine and feminine pronouns stand only for people, and neuter ones never do."""
    people: StringSet = _NONE
    collectives: StringSet = _NONE
    """Singular nouns that a plural pronoun may stand for."""
    times: StringSet = _NONE
    indicating_verbs: StringSet = _NONE
    """Verbs whose object is likely to be the topic."""
    existential_verbs: StringSet = _NONE
    existential_subjects: StringSet = _NONE
    """Spellings of a word that makes any verb existential: "there"."""
    genitives: StringSet = _NONE
    """Spellings of "of"."""
    belongings: StringSet = _NONE
    """What only a person or a group has: a salary, a mother."""
    quantity_types: StringSet = _NONE
    """The entity types of dates and amounts."""
