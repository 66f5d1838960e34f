"""How good each of several partitions of one Doc is, by a metric of the caller's choice."""

from collections.abc import Callable, Iterable

import numpy as np

from ...document.annotation import Ints
from ...errors import AnaphoraError
from ...scoring import metrics
from ...scoring.scores import Scores
from .comparison import Comparison

MEASURES: dict[str, Callable[[Scores], float]] = {
    "muc": lambda scores: scores.muc.f,
    "b3": lambda scores: scores.b3.f,
    "conll": lambda scores: scores.conll,
    "lea": lambda scores: scores.lea.f,
}


def get_measure(name: str) -> Callable[[Scores], float]:
    if name not in MEASURES:
        raise AnaphoraError(f"There is no metric {name!r}. The metrics: {', '.join(MEASURES)}.")
    return MEASURES[name]


def score_partitions(comparison: Comparison, partitions: Iterable[Ints]) -> list[Scores]:
    """MUC, B3, CEAF-e and LEA for a batch of one Doc, by head and without singletons.

    Where only some entities were annotated, a cluster that touches none of them is left out.
    """
    matched = comparison.by_head
    key = _groups(
        comparison.reference.cluster, np.where(matched >= 0, matched, -1 - comparison.gold.row)
    )
    is_exhaustive = comparison.reference.coverage[0] in ("all", "phrases")
    is_judged = (comparison.entity >= 0) | is_exhaustive
    scored: dict[bytes, Scores] = {}
    results = []
    for cluster in partitions:
        if cluster.tobytes() not in scored:
            rows = np.flatnonzero(np.bincount(cluster, is_judged)[cluster] > 0)
            response = _groups(cluster[rows], rows)
            scored[cluster.tobytes()] = Scores(
                muc=metrics.muc(key, response),
                b3=metrics.b3(key, response),
                ceaf_e=metrics.ceaf_e(key, response),
                lea=metrics.lea(key, response),
            )
        results.append(scored[cluster.tobytes()])
    return results


def _groups(cluster: Ints, names: Ints) -> list[list[int]]:
    groups: dict[int, list[int]] = {}
    for first, name in zip(cluster.tolist(), names.tolist(), strict=True):
        groups.setdefault(first, []).append(name)
    return [group for group in groups.values() if len(group) > 1]
