"""How good each of several partitions of one Doc is, by a metric of the caller's choice."""

from collections.abc import Callable, Iterable

from ...document.annotation import Ints
from ...errors import AnaphoraError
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
    """Systems often propose the same partition, which is then scored only once."""
    listed = list(partitions)
    distinct = {cluster.tobytes(): cluster for cluster in listed}
    scored = {key: comparison.score(cluster) for key, cluster in distinct.items()}
    return [scored[cluster.tobytes()] for cluster in listed]
