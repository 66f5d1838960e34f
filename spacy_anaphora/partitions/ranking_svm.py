"""A linear ranking SVM (Joachims 2002) over named features."""

from collections.abc import Mapping

import numpy as np

from ..document.annotation import Floats
from ..errors import AnaphoraError


def fit_weights(
    features: Mapping[str, Floats], quality: Floats, *, cost: float
) -> dict[str, float]:
    """`quality` and each feature are arrays of queries by items. Better items should score more.

    A pair of items counts by how much they differ in quality, so that near ties teach little.
    """
    from sklearn.svm import LinearSVC

    query, better, worse = np.nonzero(quality[:, :, None] > quality[:, None, :])
    if not len(query):
        raise AnaphoraError(
            "All the partitions of every training text are equally good, so partition_ranker has "
            "nothing to learn. Give it more texts that antecedent_ranker was not trained on."
        )
    vectors = np.stack(list(features.values()), axis=-1)
    differences = vectors[query, better] - vectors[query, worse]
    gaps = quality[query, better] - quality[query, worse]
    scale = np.maximum(np.sqrt(np.mean(differences**2, axis=0)), 1e-9)
    svm = LinearSVC(C=cost, fit_intercept=False, dual=False)
    svm.fit(
        np.concatenate([differences, -differences]) / scale,
        np.repeat([1, -1], len(query)),
        sample_weight=np.tile(gaps / gaps.mean(), 2),
    )
    return dict(zip(features, (svm.coef_[0] / scale).tolist(), strict=True))


def score_items(features: Mapping[str, Floats], weights: Mapping[str, float]) -> Floats:
    """A feature without a weight, such as that of a system added to the pool, counts for 0."""
    return np.sum([values * weights.get(name, 0.0) for name, values in features.items()], axis=0)
