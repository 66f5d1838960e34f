"""The optimisation problem of a ranking SVM (Joachims 2002)."""

import numpy as np
from scipy.sparse import csr_matrix, vstack

from ..document.annotation import Floats


def fit_hinge(differences: Floats | csr_matrix, cost: float) -> Floats:
    """The w that minimises |w|²/2 + cost · Σ max(0, 1 − w·d), over the rows d."""
    from sklearn.svm import LinearSVC

    count, width = differences.shape
    # The solver wants two classes. A row of zeros adds a constant to the loss, whatever its class.
    rows = vstack([csr_matrix(differences), csr_matrix((1, width))], format="csr")
    # The tolerance is LIBLINEAR's own for this solver.
    svm = LinearSVC(
        C=cost, loss="hinge", fit_intercept=False, tol=0.1, max_iter=20_000, random_state=0
    )
    return svm.fit(rows, np.arange(count + 1) < count).coef_[0]
