"""The evaluation of Marques (2013): how many anaphors survive each stage, by kind."""

from collections.abc import Sequence
from typing import Any

from ...scoring.metrics import Counts
from .cases import OTHER_KINDS, PAPER_KINDS, PRONOUNS, Case

STAGES = ("identification", "candidates", "resolution")

_ROWS = {
    **{kind: (kind,) for kind in PAPER_KINDS},
    "pronouns": PRONOUNS,
    "total": PAPER_KINDS,
    **{kind: (kind,) for kind in OTHER_KINDS},
}
_WORDS = {"relative": ("que", "onde")}
"""The words that the paper reports apart, before the whole of their kind."""


def stage_report(cases: Sequence[Case], *, stages: int = len(STAGES)) -> dict[str, dict[str, Any]]:
    """The figures of each kind that occurs, for the first `stages` stages."""
    counted = [case for case in cases if case.is_annotated]
    rows: dict[str, list[Case]] = {}
    for name, kinds in _ROWS.items():
        own = [case for case in counted if case.kind in kinds]
        for word in _WORDS.get(name, ()):
            rows[f"{name}_{word}"] = [case for case in own if case.word == word]
        rows[name] = own
    return {name: _figures(own, stages) for name, own in rows.items() if own}


def _figures(cases: Sequence[Case], stages: int) -> dict[str, Any]:
    gold, proposed = sum(bool(c.expected) for c in cases), sum(c.is_proposed for c in cases)
    found = [case for case in cases if case.expected and case.is_proposed]
    listed = [case for case in found if case.is_listed]
    resolved = [case for case in listed if case.is_right]
    figures: dict[str, Any] = {"gold": gold, "proposed": proposed}
    for stage, kept in zip(STAGES[:stages], (found, listed, resolved), strict=False):
        counts = Counts.of(len(kept), proposed, gold)
        figures[stage] = {
            "count": len(kept),
            "r": counts.r if gold else None,
            "p": counts.p if proposed else None,
            "f": counts.f if gold else None,
        }
    if stages > 1:
        figures["mean_candidates"] = _ratio(sum(case.candidates for case in found), len(found))
    if stages > 2:
        hard = [case for case in listed if case.candidates > 1]
        figures |= {
            "efficiency": _ratio(len(resolved), len(listed)),
            "trivial": len(listed) - len(hard),
            "critical_success_rate": _ratio(sum(bool(c.is_right) for c in hard), len(hard)),
            "strict_r": _ratio(sum(case.is_nearest for case in resolved), gold),
        }
    return figures


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None
