"""A mixture with independent features, fitted by EM (Dempster et al. 1977).

Nominal features are categorical, with one added to each count, and numeric ones are Gaussian.
scikit-learn's mixtures take numeric features only.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import logsumexp

from ...document.annotation import Bools, Floats, Ints

# Without a floor, a cluster collapses onto one value of an integer feature.
_LEAST_DEVIATION = 0.25
_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Instances:
    """Both arrays are instances by features. Nominal feature f has the values below `sizes[f]`."""

    nominal: Ints
    sizes: tuple[int, ...]
    numeric: Floats

    def take(self, rows: Bools) -> "Instances":
        return Instances(self.nominal[rows], self.sizes, self.numeric[rows])

    def one_hot(self) -> csr_matrix:
        count, width = self.nominal.shape
        columns = (self.nominal + np.cumsum((0, *self.sizes[:-1]))).ravel()
        entries = np.ones(len(columns)), columns, np.arange(count + 1) * width
        return csr_matrix(entries, shape=(count, sum(self.sizes)))


@dataclass(frozen=True)
class Mixture:
    """The last axis of each array is the cluster."""

    log_prior: Floats
    log_probability: Floats
    """A row for each value of each nominal feature, in order."""
    mean: Floats
    deviation: Floats

    def log_joint(self, instances: Instances) -> Floats:
        """Instances by clusters. The last nominal features may be left out, as unobserved."""
        return _log_joint(self, instances.one_hot(), instances.numeric)


def fit_mixture(
    instances: Instances, start: Floats, *, rounds: int = 100
) -> tuple[Mixture, Floats]:
    """The mixture, and the responsibilities that it was estimated from.

    `start` holds the first responsibilities, as instances by clusters. With no `rounds` they stay
    as they are, which is naive Bayes. EM stops once the mean log likelihood gains next to nothing.
    """
    one_hot, responsibility, likelihood = instances.one_hot(), start, -np.inf
    mixture = _maximise(instances, one_hot, responsibility)
    for _ in range(rounds):
        joint = _log_joint(mixture, one_hot, instances.numeric)
        total = logsumexp(joint, axis=1, keepdims=True)
        if total.mean() - likelihood < _TOLERANCE:
            break
        responsibility, likelihood = np.exp(joint - total), total.mean()
        mixture = _maximise(instances, one_hot, responsibility)
    return mixture, responsibility


def _maximise(instances: Instances, one_hot: csr_matrix, responsibility: Floats) -> Mixture:
    weight = np.maximum(responsibility.sum(axis=0), np.finfo(float).tiny)
    totals = weight + np.repeat(instances.sizes, instances.sizes)[:, None]
    mean = instances.numeric.T @ responsibility / weight
    variance = (instances.numeric**2).T @ responsibility / weight - mean**2
    return Mixture(
        log_prior=np.log(weight) - np.log(weight.sum()),
        log_probability=np.log((one_hot.T @ responsibility + 1) / totals),
        mean=mean,
        deviation=np.sqrt(np.maximum(variance, _LEAST_DEVIATION**2)),
    )


def _log_joint(mixture: Mixture, one_hot: csr_matrix, numeric: Floats) -> Floats:
    nominal = one_hot @ mixture.log_probability[: one_hot.shape[1]]
    distance = (numeric[:, :, None] - mixture.mean) / mixture.deviation
    gaussian = -(distance**2) / 2 - np.log(mixture.deviation * np.sqrt(2 * np.pi))
    return mixture.log_prior + nominal + gaussian.sum(axis=1)
