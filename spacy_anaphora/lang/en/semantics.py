"""English entity types as semantic classes."""

from ...document.arrays import StringMap, StringSet
from ..semantics import Meaning, Semantics
from . import words

SEMANTICS = Semantics(
    entity_meaning=StringMap.of_groups(
        {
            Meaning.PERSON: "PERSON",
            Meaning.ORGANIZATION: "ORG",
            Meaning.LOCATION: "GPE LOC FAC",
            Meaning.DATE: "DATE",
            Meaning.TIME: "TIME",
            Meaning.MONEY: "MONEY",
            Meaning.PERCENT: "PERCENT",
            Meaning.OBJECT: "PRODUCT WORK_OF_ART",
            Meaning.ABSTRACT: "EVENT LAW LANGUAGE",
        }
    ),
    is_title=words.TITLE,
    is_company_suffix=StringSet("co co. corp corp. inc inc. ltd ltd. llc plc"),
    has_natural_gender=True,
)
