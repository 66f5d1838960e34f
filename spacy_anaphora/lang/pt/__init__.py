"""Portuguese, European and Brazilian, for pipelines with the labels of `pt_core_news`."""

from typing import ClassVar

import numpy as np

from ...document.annotation import Bools, Ints, Kind
from ...document.arrays import StringSet
from ...document.tokens import Tokens
from ..base import LanguageRules
from ..recognition import Recogniser
from . import grammar, labels, phrases, words
from .contracted import CONTRACTIONS
from .cues import CUES, SEMANTICS

_FIRST_WORD_CLASS = 24
_OBJECT = StringSet("o a os as lo la los las no na nas")


class Portuguese(LanguageRules):
    code = "pt"
    pipelines = ("pt_core_news_md", "pt_core_news_lg", "pt_core_news_sm")
    needs: ClassVar = {"DEP": "parser", "POS": "morphologizer", "MORPH": "morphologizer"}
    cues, semantics, contractions = CUES, SEMANTICS, CONTRACTIONS
    compound_edges = frozenset(
        "pré- pró- pós- vice- recém- bem- guarda- -se -lhe -lhes -o -a -os -as -feira".split()
    )
    find_mentions = staticmethod(phrases.find_mentions)
    describe = staticmethod(grammar.describe)
    recogniser = Recogniser(
        own="o os e é do da dos das no na nas ao à em um uma com não ele ela eles elas dele dela "
        "seu sua seus suas lhe foi são mas ou mais pelo pela eu você isso",
        shared="de que se para por",
    )

    def tag_classes(self, tokens: Tokens) -> Ints:
        """The tags are only parts of speech, so frequent words get classes of their own."""
        listed = labels.WORD_CLASS(tokens.lower)
        return np.where(listed > 0, _FIRST_WORD_CLASS + listed, super().tag_classes(tokens))

    def read_forms(self, word: Ints) -> tuple[Ints, Bools]:
        forms = [words.RELATIVE(word), _OBJECT(word)]
        kind = np.select(forms, [Kind.RELATIVE, Kind.PERSONAL], words.PRONOUN_KIND(word))
        return kind, words.PERSON(word) == 0

    def rewriter(self) -> type:
        from .rewriter import Rewriter

        return Rewriter


RULES = Portuguese()
