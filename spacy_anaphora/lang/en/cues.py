"""English word lists and entity types that rules and features ask about."""

from ...document.arrays import StringMap, StringSet
from ..cues import Cues
from ..semantics import Meaning, Semantics
from . import words

_PEOPLE = (
    "person people child kid baby infant teenager youth adult parent sibling cousin spouse partner "
    "friend neighbour neighbor stranger guest host visitor companion colleague enemy lover "
    "individual human citizen resident native immigrant refugee member leader chief head boss "
    "owner founder manager director executive officer official employee employer worker assistant "
    "clerk servant agent candidate politician president minister secretary senator governor mayor "
    "chairman chancellor ambassador representative spokesperson ruler monarch judge lawyer "
    "attorney prosecutor defendant plaintiff witness victim suspect prisoner criminal thief killer "
    "detective inspector sheriff guard soldier captain commander general colonel sailor pilot "
    "driver passenger traveller traveler tourist customer client buyer seller merchant banker "
    "accountant cashier farmer hunter fisherman cook chef baker butcher tailor carpenter builder "
    "mechanic plumber engineer architect designer developer programmer user doctor physician "
    "surgeon dentist nurse patient therapist teacher tutor professor lecturer student pupil "
    "graduate scholar researcher scientist physicist chemist biologist mathematician economist "
    "historian philosopher psychologist linguist expert analyst adviser advisor consultant "
    "author writer poet novelist editor journalist reporter critic reader speaker narrator "
    "interviewer artist painter sculptor photographer composer musician singer dancer actor "
    "producer performer player athlete coach referee champion winner opponent hero fool priest "
    "bishop preacher pastor prophet saint god participant volunteer supervisor librarian"
)

CUES = Cues(
    natural_gender=True,
    people=StringSet(_PEOPLE),
    collectives=StringSet(
        "team government committee council board company firm group family couple crowd army "
        "police staff crew band club jury party parliament audience public class community"
    ),
    times=StringSet(
        "time moment second minute hour day night morning afternoon evening week month year "
        "decade century today yesterday tomorrow tonight"
    ),
    indicating_verbs=StringSet(
        "analyse analyze assess check consider cover deal define describe develop discuss examine "
        "explore identify illustrate investigate outline present report review show study "
        "summarise summarize survey synthesise synthesize"
    ),
    existential_verbs=StringSet("exist"),
    existential_subjects=StringSet("there"),
    genitives=StringSet("of"),
    belongings=StringSet(
        "salary wage job career opinion belief wish hope dream mother father son daughter wife "
        "husband brother sister family friend colleague childhood"
    ),
    quantity_types=StringSet("DATE TIME MONEY PERCENT QUANTITY CARDINAL ORDINAL"),
)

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
)
