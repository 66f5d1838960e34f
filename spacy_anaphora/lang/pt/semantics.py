"""Portuguese entity types as semantic classes."""

from ...document.arrays import StringMap, StringSet
from ..semantics import Meaning, Semantics
from . import words

SEMANTICS = Semantics(
    entity_meaning=StringMap(
        {"PER": Meaning.PERSON, "ORG": Meaning.ORGANIZATION, "LOC": Meaning.LOCATION}
    ),
    is_title=words.TITLE,
    is_company_suffix=StringSet("sa s.a. s/a lda lda. ltda ltda. cia cia."),
    has_natural_gender=False,
)
