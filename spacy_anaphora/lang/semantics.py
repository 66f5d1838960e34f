"""The semantic classes of Soon et al. (2001), and what a language says about them."""

from dataclasses import dataclass
from enum import IntEnum
from importlib import import_module

from ..document.arrays import StringMap, StringSet
from . import _CODES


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
    """A noun that WordNet has, outside Soon's classes."""


@dataclass(frozen=True)
class Semantics:
    entity_meaning: StringMap
    """From a named-entity type to its Meaning."""
    is_title: StringSet
    is_company_suffix: StringSet
    has_natural_gender: bool
    """Whether things are neuter, and "he" and "she" are people."""


_GENERIC = Semantics(
    entity_meaning=StringMap.of_groups(
        {Meaning.PERSON: "PER PERSON", Meaning.ORGANIZATION: "ORG", Meaning.LOCATION: "LOC GPE"}
    ),
    is_title=StringSet("dr. prof."),
    is_company_suffix=StringSet("inc. ltd. s.a."),
    has_natural_gender=False,
)


def get_semantics(code: str) -> Semantics:
    if code not in _CODES:
        return _GENERIC
    return import_module(f".{code}.semantics", __package__).SEMANTICS
