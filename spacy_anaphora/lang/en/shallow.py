"""English for the shallow parse: Penn tags in, the labels of spaCy's English parsers out."""

import numpy as np

from ...document.arrays import StringSet
from ...document.tokens import Tokens
from ..shallow.scheme import Classes, Scheme, classify
from . import words

_BY_TAG = {
    **{"O": "PRP$", "G": "POS", "H": "HYPH", "P": "PRP", "I": "VB", "L": "VBG VBN"},
    **{"V": "VBD VBP VBZ", "D": "DT PDT", "R": "RP EX"},
}
_RELATIVE_TAG = StringSet("WDT WP")
_WH_ADVERB_TAG = StringSet("WRB")
_TO = StringSet("to")


def _classify(tokens: Tokens) -> Classes:
    """Without a parser, the tags are surer than the parts of speech that are derived from them."""
    classes = classify(tokens)
    for letter, tags in _BY_TAG.items():
        classes[StringSet(tags)(tokens.tag) & (classes != "X")] = letter
    classes[_RELATIVE_TAG(tokens.tag) & words.RELATIVE(tokens.lower)] = "W"
    classes[_WH_ADVERB_TAG(tokens.tag)] = "S"
    classes[_TO(tokens.lower)] = "E"
    classes[_TO(tokens.lower) & np.roll(np.isin(classes, ["I", "X", "R"]), -1)] = "T"
    return classes


SCHEME = Scheme(
    needs={"TAG": "tagger", "POS": "tagger and an attribute_ruler"},
    example="en_core_web_sm",
    classify=_classify,
    labels={"obj": "dobj", "iobj": "dative", "flat": "compound"},
    noun_last=True,
    preposition_heads=True,
)
