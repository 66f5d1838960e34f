"""The Universal Dependencies labels and the entity types of spaCy's pipelines for both."""

from enum import IntEnum, auto

from ...document.arrays import StringMap, StringSet
from ..base import Role


class Arc(IntEnum):
    """The dependency labels that the rules tell apart. Any other is 0."""

    ACL = auto()
    AMOD = auto()
    APPOS = auto()
    CASE = auto()
    CC = auto()
    CLAUSE = auto()
    CONJ = auto()
    COP = auto()
    DET = auto()
    FIXED = auto()
    FLAT = auto()
    MARK = auto()
    NMOD = auto()
    NUMMOD = auto()
    OBJ = auto()
    OBL = auto()
    PASSIVE_SUBJECT = auto()
    RELCL = auto()
    SUBJECT = auto()
    XCOMP = auto()


ARC = StringMap(
    {arc.name.lower(): arc for arc in Arc}
    | dict.fromkeys(["flat:name", "flat:foreign", "compound"], Arc.FLAT)
    | dict.fromkeys(["ccomp", "csubj"], Arc.CLAUSE)
    | dict.fromkeys(["iobj", "obl:agent"], Arc.OBL)
    | {"nsubj": Arc.SUBJECT, "nsubj:pass": Arc.PASSIVE_SUBJECT, "acl:relcl": Arc.RELCL}
)
ROLE = StringMap.of_groups(
    {
        Role.SUBJECT: "nsubj",
        Role.PASSIVE_SUBJECT: "nsubj:pass",
        Role.OBJECT: "obj",
        Role.INDIRECT_OBJECT: "iobj",
        Role.OBLIQUE: "obl",
        Role.NOUN_COMPLEMENT: "nmod",
        Role.AGENT: "obl:agent",
        Role.PREDICATE: "xcomp",
        Role.APPOSITION: "appos parataxis",
        Role.MODIFIER: "amod nummod",
        Role.ADVERBIAL: "advmod",
    }
)

# The order of these two lists indexes trained weights: only append.
CLAUSE_TYPE = StringMap.numbering(
    "ROOT ccomp xcomp advcl acl:relcl acl conj csubj parataxis".split()
)
ENTITY_CLASS = StringMap.numbering(["PER", "ORG", "MISC", "LOC"])

PERSON_ENTITY = StringSet("PER")
THING_ENTITY = StringSet("LOC")
BRACKETS = StringMap.of_groups({1: "( [ « “", -1: ") ] » ”"})
