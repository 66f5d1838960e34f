"""Characters: "the tailor" or "Hans", who keep coming back as the subjects of a text."""

import numpy as np

from ..document.annotation import Bools, Kind
from ..document.arrays import among
from ..lang.base import Determiner, Number
from .table import MentionTable

_OFTEN = 3


def find_characters(table: MentionTable) -> Bools:
    """For each mention, whether it is a name or a description of one, by its head word."""
    grammar = table.grammar
    is_known = table.is_name | (grammar.determiner == Determiner.DEFINITE)
    is_one = among(grammar.kind, Kind.NAME, Kind.NOMINAL) & (grammar.number != Number.PLURAL)
    _, word = np.unique(table.group_by(grammar.lemma), return_inverse=True)
    return is_one & (np.bincount(word, is_one & is_known & table.is_subject)[word] >= _OFTEN)
