"""Whether links are right as often as their probabilities say."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .cases import PRONOUNS, Case

_BINS = 10
_THRESHOLDS = (0.0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)


def calibration_report(cases: Sequence[Case]) -> dict[str, dict[str, Any]]:
    """For all the links that the corpus judges, and for those of third-person pronouns."""
    links = [case for case in cases if case.is_right is not None]
    groups = {"all": links, "pronouns": [case for case in links if case.kind in PRONOUNS]}
    return {
        name: calibrate([case.probability for case in own], [bool(case.is_right) for case in own])
        for name, own in groups.items()
    }


def calibrate(probabilities: Sequence[float], outcomes: Sequence[bool]) -> dict[str, Any]:
    """`ece` is the mean gap between probability and precision, over ten bins of equal width."""
    probability, is_right = np.array(probabilities, dtype=float), np.array(outcomes, dtype=bool)
    count = len(probability)
    bins = np.searchsorted(np.arange(1, _BINS) / _BINS, probability, side="right")
    gaps = np.abs(np.bincount(bins, probability - is_right))
    thresholds = []
    for threshold in _THRESHOLDS:
        kept = is_right[probability >= threshold]
        thresholds.append(
            {
                "threshold": threshold,
                "precision": float(kept.mean()) if len(kept) else None,
                "coverage": len(kept) / count if count else None,
            }
        )
    ece = float(gaps.sum() / count) if count else None
    return {"links": count, "ece": ece, "thresholds": thresholds}
