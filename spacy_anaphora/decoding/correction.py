"""A logistic regression on top of given log odds, which merging and calibration both use.

Its weights start at 0, so with little data the odds stay nearly as they were.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..document.annotation import Bools, Floats

Weights = dict[str, float]


@dataclass(frozen=True)
class Items:
    log_odds: Floats
    features: Mapping[str, Floats | Bools]


def correct(items: Items, weights: Weights) -> Floats:
    """The probability of each item. A feature without a weight counts for 0."""
    terms = (weights.get(name, 0.0) * values for name, values in items.features.items())
    return _logistic(sum(terms, items.log_odds))


def fit_correction(cases: Sequence[tuple[Items, Bools, Bools]], penalty: float) -> Weights:
    """Each case is some items, which of them are right, and which are judged at all."""
    from scipy.optimize import minimize

    names = list(cases[0][0].features)
    rows: Floats = np.concatenate(
        [
            np.stack([is_right, items.log_odds, *items.features.values()], axis=1)[is_judged]
            for items, is_right, is_judged in cases
        ]
    )
    wanted, start, design = rows[:, 0], rows[:, 1], rows[:, 2:]

    def objective(weights: Floats) -> tuple[float, Floats]:
        scores = start + design @ weights
        loss = (np.logaddexp(0, scores) - wanted * scores).sum() + penalty * weights @ weights / 2
        return loss, design.T @ (_logistic(scores) - wanted) + penalty * weights

    fitted = minimize(objective, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, fitted.tolist(), strict=True))


def _logistic(scores: Floats) -> Floats:
    """SciPy's expit would put its import into the time of a pipeline's first text."""
    return (1 + np.tanh(scores / 2)) / 2
