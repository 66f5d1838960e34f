"""English, for pipelines with the labels of spaCy's `en_core_web` family."""

from typing import ClassVar

import numpy as np

from ...document.annotation import Bools, Ints, Kind
from ...document.arrays import StringSet
from ...document.tokens import Tokens
from ..base import LanguageRules
from ..recognition import Recogniser
from . import grammar, labels, phrases, words
from .cues import CUES, SEMANTICS
from .naming import NAMING
from .shallow import SCHEME

_RELATIVE = StringSet("who whom whose which where")


class English(LanguageRules):
    code = "en"
    pipelines = ("en_core_web_sm", "en_core_web_md", "en_core_web_lg", "en_core_web_trf")
    needs: ClassVar = {"DEP": "parser", **SCHEME.needs}
    cues, semantics, shallow_scheme = CUES, SEMANTICS, SCHEME
    compound_edges = frozenset(
        "self- well- half- non- anti- ill- long- short- high- low- full- cross- vice- great- good- "
        "old- so- two- three- four- five- twenty- thirty- forty- fifty- sixty- seventy- eighty- "
        "-based -known -related -like -free -old -looking -term -year -made -owned -driven -up "
        "-level -scale -class -style -wide -friendly -specific -century -born -room".split()
    )
    naming = NAMING
    find_mentions = staticmethod(phrases.find_mentions)
    describe = staticmethod(grammar.describe)
    recogniser = Recogniser(
        own="the and of to that it he she they we you him her them his its their our your my this "
        "these those with for from at by but or not n't n’t 's ’s are were be been has have had "
        "would can could which who what when there if about himself herself itself themselves",
        shared="is was in on an as",
    )

    def tag_classes(self, tokens: Tokens) -> Ints:
        return labels.TAG(tokens.tag)

    def read_forms(self, word: Ints) -> tuple[Ints, Bools]:
        kind = np.where(_RELATIVE(word), Kind.RELATIVE, words.PRONOUN_KIND(word))
        return kind, words.PERSON(word) == 0

    def rewriter(self) -> type:
        from .rewriter import Rewriter

        return Rewriter


RULES = English()
