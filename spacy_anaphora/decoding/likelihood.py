"""From scores to probabilities over each anaphor's candidates and "no antecedent"."""

import numpy as np

from ..document.annotation import Bools, Floats, Ints
from ..document.arrays import run_starts


def normalise(anaphor: Ints, scores: Floats, none: Floats | float = 0.0) -> tuple[Floats, Floats]:
    """(probability of each pair, log of each anaphor's total). `none` scores "no antecedent"."""
    starts = run_starts(anaphor)
    firsts, owner = np.flatnonzero(starts), np.cumsum(starts) - 1
    highest = np.maximum(np.maximum.reduceat(scores, firsts), none)
    weights = np.exp(scores - highest[owner])
    totals = np.add.reduceat(weights, firsts) + np.exp(none - highest)
    return weights / totals[owner], np.log(totals) + highest


def marginal_loss(
    anaphor: Ints, scores: Floats, is_right: Bools, is_judged: Bools
) -> tuple[float, Floats]:
    """The negative log probability of all right answers together, and its gradient.

    Any mention of the right entity will do as the antecedent (Durrett and Klein 2013).
    """
    has_answer = np.logical_or.reduceat(is_right, np.flatnonzero(run_starts(anaphor)))
    believed, log_all = normalise(anaphor, np.where(is_judged, scores, -np.inf))
    wanted, log_right = normalise(
        anaphor, np.where(is_right, scores, -np.inf), np.where(has_answer, -np.inf, 0.0)
    )
    return float((log_all - log_right).sum()), (believed - wanted).astype(np.float32)
