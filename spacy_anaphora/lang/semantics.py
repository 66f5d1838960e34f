"""Broad classes of meaning, such as person or date, and what a language says about them."""

from dataclasses import dataclass
from enum import IntEnum

from ..document.arrays import StringMap, StringSet


class Meaning(IntEnum):
    """The numbers are stored in WordNet tables, so members are only appended."""

    UNKNOWN = 0
    PERSON = 1
    MALE = 2
    FEMALE = 3
    OBJECT = 4
    ORGANIZATION = 5
    LOCATION = 6
    DATE = 7
    TIME = 8
    MONEY = 9
    PERCENT = 10
    ABSTRACT = 11
    """A noun that WordNet has, outside the classes above."""


_ENTITY_MEANING = StringMap.of_groups(
    {Meaning.PERSON: "PER PERSON", Meaning.ORGANIZATION: "ORG", Meaning.LOCATION: "LOC GPE"}
)
_TITLES, _COMPANY_SUFFIXES = StringSet("dr. prof."), StringSet("inc. ltd. s.a.")


@dataclass(frozen=True)
class Semantics:
    """The defaults serve a language that has no lists of its own."""

    entity_meaning: StringMap = _ENTITY_MEANING
    """From a named-entity type to its Meaning."""
    is_title: StringSet = _TITLES
    is_company_suffix: StringSet = _COMPANY_SUFFIXES
