"""Portuguese, European and Brazilian, for pipelines with the labels of `pt_core_news`."""

from collections.abc import Sequence

import numpy as np
from spacy.symbols import ADJ
from spacy.tokens import Doc

from ...document.annotation import Ints
from ...document.tokens import Tokens
from ..base import LanguageRules
from ..recognition import Recogniser, read_annotated
from . import grammar, labels, phrases

_FIRST_WORD_CLASS = 24


class Portuguese:
    code = "pt"
    find_mentions = staticmethod(phrases.find_mentions)
    describe = staticmethod(grammar.describe)
    recognises = Recogniser(
        own="o os e é do da dos das no na nas ao à em um uma com não ele ela eles elas dele dela "
        "seu sua seus suas lhe foi são mas ou mais pelo pela eu você isso",
        shared="de que se para por",
    )

    def read(self, docs: Sequence[Doc]) -> Tokens:
        needs = {"DEP": "parser", "POS": "morphologizer", "MORPH": "morphologizer"}
        return read_annotated(docs, needs, "pt_core_news_md")

    def tag_classes(self, tokens: Tokens) -> Ints:
        """The tags are only parts of speech, so frequent words get classes of their own."""
        listed = labels.WORD_CLASS(tokens.lower)
        return np.where(listed > 0, _FIRST_WORD_CLASS + listed, np.maximum(tokens.pos - ADJ + 1, 0))


RULES: LanguageRules = Portuguese()
