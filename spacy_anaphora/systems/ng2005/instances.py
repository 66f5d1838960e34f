"""Three ways to choose the mention pairs that a classifier learns from.

Each gets the pairs of a table and whether they corefer, and says which to keep.
"""

from collections.abc import Callable

import numpy as np

from ...document.annotation import Bools, Candidates
from ...mentions.table import MentionTable

InstanceMethod = Callable[[MentionTable, Candidates, Bools], Bools]


def mccarthy_lehnert(table: MentionTable, pairs: Candidates, corefers: Bools) -> Bools:
    """Every pair (McCarthy and Lehnert 1995)."""
    return np.ones(len(corefers), dtype=bool)


def soon(table: MentionTable, pairs: Candidates, corefers: Bools) -> Bools:
    """The nearest antecedent, and the mentions between it and the anaphor (Soon et al. 2001)."""
    nearest = np.full(len(table), -1)
    np.maximum.at(nearest, pairs.anaphor[corefers], pairs.candidate[corefers])
    return (nearest >= 0)[pairs.anaphor] & (pairs.candidate >= nearest[pairs.anaphor])


def ng_cardie(table: MentionTable, pairs: Candidates, corefers: Bools) -> Bools:
    """The same, but only a pronoun has a pronoun as its antecedent (Ng and Cardie 2002).

    The coreferent pronouns that a noun phrase passes over are left out, not called negative.
    """
    is_passed = corefers & table.is_pronoun[pairs.candidate] & ~table.is_pronoun[pairs.anaphor]
    return soon(table, pairs, corefers & ~is_passed) & ~is_passed
