"""A linear ranking SVM (Joachims 2002) over named features."""

from collections.abc import Mapping

import numpy as np

from ..document.annotation import Floats, Ints
from ..errors import AnaphoraError

_TIE = 1e-9


def fit_weights(
    features: Mapping[str, Floats], quality: Floats, *, cost: float | None, by_rank: bool = False
) -> dict[str, float]:
    """`quality` and each feature are arrays of queries by items. Better items should score more.

    A pair of items counts by how much they differ in quality, so that near ties teach little.
    `by_rank` gives Joachims's own form instead: hinge loss, all pairs alike, features unscaled.
    Without a `cost`, it is SVM-light's: 1 over the mean squared length of a difference.
    """
    if cost is not None and cost <= 0:
        raise AnaphoraError(f"The ranker's `cost` is {cost}; it must be more than 0.")
    query, better, worse = np.nonzero(quality[:, :, None] > quality[:, None, :] + _TIE)
    if not len(query):
        raise AnaphoraError(
            "All the partitions of every training text are equally good, so partition_ranker has "
            "nothing to learn. Give it more texts that antecedent_ranker was not trained on."
        )
    vectors = np.stack(list(features.values()), axis=-1).astype(np.float64)
    differences = vectors[query, better] - vectors[query, worse]
    if by_rank:
        from .hinge import fit_hinge

        weights = fit_hinge(differences, cost or _default_cost(differences))
    else:
        scale = np.maximum(np.sqrt(np.mean(differences**2, axis=0)), 1e-9)
        differences /= scale
        gaps = quality[query, better] - quality[query, worse]
        weights = _fit_gaps(differences, gaps, cost or _default_cost(differences)) / scale
    return dict(zip(features, weights.tolist(), strict=True))


def _default_cost(differences: Floats) -> float:
    return len(differences) / max(float(np.vdot(differences, differences)), 1e-9)


def _fit_gaps(differences: Floats, gaps: Floats, cost: float) -> Floats:
    from sklearn.svm import LinearSVC

    svm = LinearSVC(C=cost, fit_intercept=False, dual=False)
    svm.fit(
        np.concatenate([differences, -differences]),
        np.repeat([1, -1], len(gaps)),
        sample_weight=np.tile(gaps / gaps.mean(), 2),
    )
    return svm.coef_[0]


def score_items(features: Mapping[str, Floats], weights: Mapping[str, float]) -> Floats:
    """A feature without a weight, such as that of a system added to the pool, counts for 0."""
    return np.sum([values * weights.get(name, 0.0) for name, values in features.items()], axis=0)


def pick_best(scores: Floats) -> Ints:
    """For each query, the first of its best items. Rounding noise does not decide a tie."""
    return (scores >= scores.max(axis=-1, keepdims=True) - _TIE).argmax(axis=-1)
