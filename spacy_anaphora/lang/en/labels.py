"""The tags, dependency labels and entity types of spaCy's English pipelines."""

from enum import IntEnum, auto

from ...document.arrays import StringMap, StringSet
from ..base import Role


class Arc(IntEnum):
    """The dependency labels that the rules tell apart. Any other is 0."""

    ACL = auto()
    ACOMP = auto()
    ADVCL = auto()
    ADVMOD = auto()
    AGENT = auto()
    AMOD = auto()
    APPOS = auto()
    ATTR = auto()
    AUXPASS = auto()
    CASE = auto()
    CC = auto()
    CCOMP = auto()
    COMPOUND = auto()
    CONJ = auto()
    CSUBJ = auto()
    DATIVE = auto()
    DET = auto()
    DOBJ = auto()
    EXPL = auto()
    MARK = auto()
    NMOD = auto()
    NSUBJ = auto()
    NSUBJPASS = auto()
    NUMMOD = auto()
    OPRD = auto()
    POBJ = auto()
    POSS = auto()
    PREDET = auto()
    PREP = auto()
    QUANTMOD = auto()
    RELCL = auto()
    XCOMP = auto()


ARC = StringMap({arc.name.lower(): arc for arc in Arc})
ROLE = StringMap.of_groups(
    {
        Role.SUBJECT: "nsubj",
        Role.PASSIVE_SUBJECT: "nsubjpass",
        Role.OBJECT: "dobj",
        Role.INDIRECT_OBJECT: "dative",
        Role.OBLIQUE: "pobj",
        Role.POSSESSOR: "poss",
        Role.PREDICATE: "attr oprd acomp",
        Role.APPOSITION: "appos",
        Role.MODIFIER: "compound nmod amod nummod",
        Role.ADVERBIAL: "npadvmod advmod",
    }
)

# The order of these three lists indexes trained weights: only append.
CLAUSE_TYPE = StringMap.numbering("ROOT ccomp xcomp advcl relcl acl conj pcomp parataxis".split())
TAG = StringMap.numbering(
    "NN NNS NNP NNPS PRP PRP$ CD DT JJ JJR JJS IN TO CC POS MD VB VBD VBG VBN VBP VBZ RB RP WDT "
    "WP WP$ WRB EX PDT UH HYPH , . : `` '' -LRB- -RRB- $".split()
)
ENTITY_CLASS = StringMap.numbering(
    [
        *"PERSON ORG GPE LOC FAC NORP EVENT PRODUCT LANGUAGE DATE TIME".split(),
        "WORK_OF_ART LAW",
        "CARDINAL ORDINAL",
        "MONEY PERCENT QUANTITY",
    ]
)

UNIVERSAL_LABEL = StringSet("obj obl nmod:poss acl:relcl nsubj:pass")
BRACKETS = StringMap.of_groups({1: "-LRB- ``", -1: "-RRB- ''"})
TITLED_ENTITY = StringSet("ORG WORK_OF_ART")
PERSON_ENTITY = StringSet("PERSON")
THING_ENTITY = StringSet("GPE LOC FAC EVENT LAW DATE TIME MONEY PERCENT QUANTITY")
NAMED_ENTITY = StringSet("PERSON ORG GPE LOC FAC EVENT PRODUCT LANGUAGE WORK_OF_ART LAW")
PLURAL_TAG = StringSet("NNS NNPS")
SINGULAR_TAG = StringSet("NN NNP")
WH_TAG = StringSet("WDT WP WP$ WRB")
INFINITIVE_TAG = StringSet("TO")
