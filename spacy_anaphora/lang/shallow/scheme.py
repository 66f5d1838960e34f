"""How a language's tags become word classes, and the shallow parse's arcs become its labels.

A word class is one letter, so that phrases can be found with regular expressions:

N noun, M number, A adjective, D determiner, O possessive determiner, G genitive mark,
P pronoun, K object pronoun before its verb, W relative pronoun, E preposition, R adverb,
V finite verb, X auxiliary, I infinitive, L participle, T infinitive mark,
C coordinating conjunction, S subordinating one, H hyphen in a word, "," other punctuation.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from spacy import symbols

from ...document.tokens import Tokens
from ..morphology import Morphology

Classes = NDArray[np.str_]

_BY_POS = {
    **dict.fromkeys(["NOUN", "PROPN"], "N"),
    **{"NUM": "M", "ADJ": "A", "DET": "D", "PRON": "P", "ADP": "E", "ADV": "R", "PART": "R"},
    **{"VERB": "V", "AUX": "X", "CCONJ": "C", "SCONJ": "S", "PUNCT": ","},
}


def classify(tokens: Tokens) -> Classes:
    """From Universal Dependencies tags and features."""
    features = tokens.derive(Morphology)
    cases = [tokens.pos == getattr(symbols, pos) for pos in _BY_POS]
    classes = np.select(cases, list(_BY_POS.values()), "_")
    is_object = features.has("Case", "Acc", "Dat") & ~features.has("Case", "Nom")
    is_before_verb = np.roll(np.isin(classes, ["V", "X"]) | is_object, -1)
    is_after_preposition = np.roll(classes == "E", 1)
    classes[(classes == "P") & is_object & is_before_verb & ~is_after_preposition] = "K"
    classes[np.isin(classes, ["P", "D"]) & features.has("Poss", "Yes")] = "O"
    classes[(classes == "P") & features.has("PronType", "Rel")] = "W"
    classes[(classes == "V") & features.has("VerbForm", "Inf")] = "I"
    classes[(classes == "V") & features.has("VerbForm", "Part", "Ger")] = "L"
    return classes


@dataclass(frozen=True)
class Scheme:
    needs: Mapping[str, str] = field(hash=False)
    example: str
    classify: Callable[[Tokens], Classes]
    labels: Mapping[str, str] = field(hash=False)
    """For the arcs that do not keep their name."""
    noun_last: bool
    """Whether the last noun of a run is its head; else the first is, and adjectives may follow."""
    preposition_heads: bool

    def label(self, arc: str) -> str:
        return self.labels.get(arc, arc)


UNIVERSAL = Scheme(
    needs={"POS": "morphologizer"},
    example="es_core_news_md",
    classify=classify,
    labels={"poss": "det", "relcl": "acl:relcl", "attr": "xcomp", "acomp": "xcomp"},
    noun_last=False,
    preposition_heads=False,
)
