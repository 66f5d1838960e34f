"""Portuguese, European and Brazilian, for pipelines with the labels of `pt_core_news`."""

from ..iberian import IberianRules
from ..recognition import Recogniser
from .contracted import CONTRACTIONS
from .cues import CUES, SEMANTICS
from .naming import NAMING
from .parse import Parse
from .verbs import VERB_FORMS


class Portuguese(IberianRules):
    code = "pt"
    pipelines = ("pt_core_news_md", "pt_core_news_lg", "pt_core_news_sm")
    cues, semantics, contractions = CUES, SEMANTICS, CONTRACTIONS
    compound_edges = frozenset(
        "pré- pró- pós- vice- recém- bem- guarda- -se -lhe -lhes -o -a -os -as -feira".split()
    )
    parse, verb_forms, naming = Parse, VERB_FORMS, NAMING
    recogniser = Recogniser(
        own="o os e é do da dos das no na nas ao à em um uma com não ele ela eles elas dele dela "
        "seu sua seus suas lhe foi são mas ou mais pelo pela eu você isso",
        shared="de que se para por",
    )

    def rewriter(self) -> type:
        from .rewriter import Rewriter

        return Rewriter


RULES = Portuguese()
