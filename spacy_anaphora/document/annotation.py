"""The annotation of one text as plain arrays: what the stages compute and storage keeps.

Offsets count characters. Everything else refers to a mention by its row.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]

Coverage = Literal["all", "phrases", "entities", "mentions"]
"""What the absence of a label means in gold data.

all: nothing was left out, so a phrase in no cluster corefers with nothing (OntoNotes).
phrases: every noun phrase was judged, but only some pronouns (Corref-PT).
entities: only some entities were annotated, each with all its mentions (LitBank).
mentions: only the listed mentions were judged, against each other (GAP).
"""


class Kind(IntEnum):
    """The form of a mention. Stored by name; the numbers index trained weights, so only append."""

    UNKNOWN = 0
    PERSONAL = 1
    POSSESSIVE = 2
    REFLEXIVE = 3
    RELATIVE = 4
    DEMONSTRATIVE = 5
    INDEFINITE = 6
    NAME = 7
    NOMINAL = 8
    COORDINATION = 9
    ARTICLE = 10
    NUMERAL = 11


PERSONAL_KINDS = (Kind.PERSONAL, Kind.POSSESSIVE, Kind.REFLEXIVE)
"""A personal pronoun in any of its forms: "she", "her" (book), "herself"."""


class Relation(IntEnum):
    """How an anaphor depends on its antecedent. Only identity joins a cluster."""

    IDENTITY = 0
    RELATIVE = 1
    SENSE = 2
    SPLIT = 3


def order_key(start: Ints, end: Ints) -> Ints:
    """One number per range that sorts in text order: by start, the longer range first."""
    return (start.astype(np.int64) << 32) - end


@dataclass(frozen=True)
class Mentions:
    """Distinct character ranges, in text order.

    `head_start` and `head_end` are -1 where the head is not known. `coordination` is the row of
    the coordination that a mention is a member of, or -1.
    """

    start: Ints
    end: Ints
    head_start: Ints
    head_end: Ints
    kind: Ints
    is_anaphor: Bools
    coordination: Ints

    def __len__(self) -> int:
        return len(self.start)

    def take(self, rows: Ints) -> "Mentions":
        """The given rows, in the given order. A member whose coordination is left out is freed."""
        renumbered = np.full(len(self) + 1, -1)
        renumbered[rows] = np.arange(len(rows))
        columns = {name: column[rows] for name, column in vars(self).items()}
        return Mentions(**columns | {"coordination": renumbered[self.coordination[rows]]})

    def in_order(self) -> "Mentions":
        """Sorted into text order. Of equal ranges, the first is kept."""
        return self.take(np.unique(order_key(self.start, self.end), return_index=True)[1])

    def extended(self, others: "Mentions") -> "Mentions":
        """Both lists as one, in text order. The `others` are members of no coordination."""
        added = vars(others) | {"coordination": np.full(len(others), -1)}
        columns = {name: np.append(own, added[name]) for name, own in vars(self).items()}
        return Mentions(**columns).in_order()

    def find(self, start: Ints, end: Ints) -> Ints:
        """The row of each range, or -1 where it is no mention."""
        if not len(self):
            return np.full(len(start), -1)
        keys, wanted = order_key(self.start, self.end), order_key(start, end)
        rows = np.searchsorted(keys, wanted).clip(max=len(self) - 1)
        return np.where(keys[rows] == wanted, rows, -1)


@dataclass(frozen=True)
class Candidates:
    """(anaphor, candidate) pairs, sorted by anaphor. `probability` is None until they are ranked.

    What an anaphor's probabilities leave of 1 is the probability that it has no antecedent.
    """

    anaphor: Ints
    candidate: Ints
    probability: Floats | None = None


@dataclass(frozen=True)
class Resolution:
    """Clusters and links.

    `cluster` gives each mention the row of its cluster's first mention. The other arrays have one
    entry per (anaphor, antecedent), sorted by anaphor; a split antecedent takes several.
    """

    cluster: Ints
    anaphor: Ints
    antecedent: Ints
    relation: Ints
    probability: Floats
    calibration: Mapping[str, float] = field(default_factory=dict)
    """The pipeline's weights for the probability of a replacement; see rewriting/evidence.py."""
