"""How much a corpus's scores owe to the choice of its documents.

The document is the unit that is resampled, because the decisions within one depend on each other.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..document.annotation import Floats
from ..errors import AnaphoraError
from .scores import Scores

Interval = tuple[float, float]


@dataclass(frozen=True)
class Difference:
    """One response's F minus another's, its 95% interval, and the two-sided p-value."""

    difference: float
    interval: Interval
    p_value: float


def intervals(
    documents: Sequence[Scores], *, samples: int = 1000, seed: int = 0
) -> dict[str, Interval]:
    """The 95% percentile bootstrap interval of each metric's F."""
    table = _table(documents, samples)
    random = np.random.default_rng(seed)
    f = partial(_f, documents[0])
    draws = [f(_resample(len(table), random) @ table) for _ in range(samples)]
    return dict(zip(Scores().f_values(), _central(draws), strict=True))


def compare(
    first: Sequence[Scores], second: Sequence[Scores], *, samples: int = 1000, seed: int = 0
) -> dict[str, Difference]:
    """A paired comparison of two responses, scored on the same documents in the same order.

    The interval is a paired bootstrap. The p-value is from approximate randomisation (Noreen
    1989), which swaps the two responses' documents at random and holds its level even on a few
    documents, where a bootstrap test does not.
    """
    if len(first) != len(second):
        raise AnaphoraError(
            f"A paired test needs the same documents twice, not {len(first)} and {len(second)}."
        )
    a, b = _table(first, samples), _table(second, samples)
    random = np.random.default_rng(seed)
    f, g = partial(_f, first[0]), partial(_f, second[0])
    observed = f(a.sum(axis=0)) - g(b.sum(axis=0))
    draws = []
    as_large = np.zeros(len(observed))
    for _ in range(samples):
        weights = _resample(len(a), random)
        draws.append(f(weights @ a) - g(weights @ b))
        swap = random.integers(2, size=len(a))
        shuffled = f((1 - swap) @ a + swap @ b) - g((1 - swap) @ b + swap @ a)
        # Sums in another order round differently, and a tie must still count.
        as_large += np.abs(shuffled) >= np.abs(observed) - 1e-12
    p_values = (as_large + 1) / (samples + 1)
    differences = map(Difference, observed.tolist(), _central(draws), p_values.tolist())
    return dict(zip(Scores().f_values(), differences, strict=True))


def _table(documents: Sequence[Scores], samples: int) -> Floats:
    if len(documents) < 2:
        raise AnaphoraError(
            "Intervals and tests resample whole documents, so they need at least two, "
            f"not {len(documents)}."
        )
    if samples < 1:
        raise AnaphoraError(f"The number of samples must be positive, not {samples}.")
    return np.array([scores.to_row() for scores in documents], dtype=np.float64)


def _resample(count: int, random: np.random.Generator) -> Floats:
    """How often each document is drawn."""
    return np.bincount(random.integers(count, size=count), minlength=count).astype(np.float64)


def _f(like: Scores, row: Floats) -> Floats:
    return np.array(list(like.with_row(row.tolist()).f_values().values()))


def _central(draws: Sequence[Floats]) -> list[Interval]:
    low, high = np.percentile(draws, [2.5, 97.5], axis=0).tolist()
    return list(zip(low, high, strict=True))
