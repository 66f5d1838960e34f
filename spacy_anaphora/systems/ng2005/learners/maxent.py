"""Maximum entropy (Berger et al. 1996), which for two classes is logistic regression.

Each value of a nominal attribute has a weight, and each range of a numeric one. The commonest
value of an attribute is the reference, with the weight 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import expit

from ....document.annotation import Floats
from ....errors import AnaphoraError
from .cases import Attribute, Cases, State, Values, laplace

_EDGES = (1, 2, 3, 5, 10, 20)
_RANGES = ("0", "1", "2", "3-4", "5-9", "10-19", "20+")


@dataclass(frozen=True)
class MaxEnt:
    variance: float = 1.0
    """Of the Gaussian prior on the weights."""

    def __post_init__(self) -> None:
        if self.variance <= 0:
            raise AnaphoraError(f"The `variance` is {self.variance}; it must be more than 0.")

    def fit(self, cases: Cases) -> State:
        from sklearn.linear_model import LogisticRegression

        width = max(len(_RANGES), *(len(each.labels) for each in cases.attributes))
        weights = np.zeros((len(cases.attributes), width))
        totals = cases.totals(cases.row)
        bias = np.log(laplace(totals) / laplace(totals[::-1]))
        if totals.all():
            ranges = np.searchsorted(_EDGES, cases.value, side="right")
            slot = np.where(cases.is_numeric[cases.owner], ranges, cases.value)
            cells = np.flatnonzero(slot != slot[cases.starts + cases.usual][cases.owner])
            slots = cases.owner[cells] * width + slot[cells]
            merge = csr_matrix((np.ones(len(cells)), (cells, slots)), (len(slot), weights.size))
            model = LogisticRegression(C=self.variance, solver="newton-cholesky", tol=1e-6)
            model.fit(cases.unusual @ merge, cases.is_positive, sample_weight=cases.weight)
            weights, bias = model.coef_.reshape(weights.shape), model.intercept_[0]
        is_numeric = cases.is_numeric.tolist()
        return {"weights": weights.astype(np.float32), "bias": float(bias), "numeric": is_numeric}

    def predict(self, state: State, values: Values) -> Floats:
        ranges = np.searchsorted(_EDGES, np.arange(256), side="right")
        total = np.full(values.shape[1], state["bias"], dtype=np.float32)
        for weights, is_numeric, own in zip(
            state["weights"], state["numeric"], values, strict=True
        ):
            total += (weights[ranges] if is_numeric else weights).take(own)
        return expit(total)

    def describe(self, state: State, attributes: Sequence[Attribute]) -> str:
        terms = [
            (weight, f"{attribute.name} = {label}")
            for attribute, weights in zip(attributes, state["weights"], strict=True)
            for label, weight in zip(attribute.labels or _RANGES, weights, strict=False)
            if weight
        ]
        terms = [*sorted(terms, reverse=True), (state["bias"], "always")]
        return "\n".join(f"{weight:+.2f} {name}" for weight, name in terms)
