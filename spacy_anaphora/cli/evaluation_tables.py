"""The tables that `evaluate` prints, from the figures that it writes as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from wasabi import table

from ..pipeline.evaluation.stages import STAGES

Figures = Mapping[str, Any]

_ROWS = {
    "MUC": "muc",
    "B3": "b3",
    "CEAF-e": "ceafe",
    "CoNLL": "conll",
    "CoNLL, exact spans": "conll_exact",
    "Third-person pronouns": "pronoun",
    "  personal": "personal",
    "  possessive": "possessive",
    "  reflexive": "reflexive",
    "Relative pronouns": "relative",
    "Dropped subjects": "zero",
    "Judged pairs": "judged",
    "Anaphors found": "anaphor",
    "Antecedent a candidate": "candidate",
}
_SUMMARY = {
    "CoNLL F1": "anaphora_conll_f",
    "Pronouns R": "anaphora_pronoun_r",
    "Pronouns F1": "anaphora_pronoun_f",
    "Judged pairs F1": "anaphora_judged_f",
}
_MODEL = {
    "Efficiency": "efficiency",
    "Critical success": "critical_success_rate",
    "Strict R": "strict_r",
}


def tables(title: str, figures: Figures) -> Iterator[str]:
    rows = [
        [label, *map(_percent, values)]
        for label, name in _ROWS.items()
        if (values := [figures.get(f"anaphora_{name}_{part}") for part in "prf"]) != [None] * 3
    ]
    yield _table([f"{title} ({figures['texts']} texts)", "P", "R", "F1"], rows)
    if "groups" in figures:
        named = {f"{name} ({own['texts']})": own for name, own in figures["groups"].items()}
        yield _summary("Group (texts)", named)
    if "genders" in figures:
        yield _summary("Pronoun", figures["genders"])
    if "stages" in figures:
        yield from _stages(figures["stages"], figures.get("stages_unfiltered", {}))
    for name, own in figures.get("calibration", {}).items():
        yield _calibration(name, own)


def _summary(title: str, groups: Mapping[str, Figures]) -> str:
    columns = {
        label: key
        for label, key in _SUMMARY.items()
        if any(own.get(key) is not None for own in groups.values())
    }
    rows = [
        [name, *(_percent(own.get(key)) for key in columns.values())]
        for name, own in groups.items()
    ]
    return _table([title, *columns], rows)


def _stages(report: Mapping[str, Figures], unfiltered: Mapping[str, Figures]) -> Iterator[str]:
    if not report:
        yield "\nThere are no anaphors, gold or proposed, to follow through the stages.\n"
        return
    stages = [stage for stage in STAGES if stage in next(iter(report.values()))]
    rows = [
        [kind, own["gold"], own["proposed"], *(_triple(own[stage]) for stage in stages)]
        for kind, own in report.items()
    ]
    yield _table(["R / P / F", "Gold", "Proposed", *map(str.capitalize, stages)], rows)

    found = {kind: own for kind, own in report.items() if own[STAGES[0]]["count"]}
    if found and len(stages) == len(STAGES):
        rows = [
            [kind, *(_percent(own[key]) for key in _MODEL.values()), own["trivial"]]
            for kind, own in found.items()
        ]
        yield _table(["Model", *_MODEL, "Trivial"], rows)
    if found and unfiltered:
        rows = [
            [
                kind,
                " / ".join(f"{side['mean_candidates']:.1f}" for side in sides),
                *(" / ".join(_percent(side[stage]["r"]) for side in sides) for stage in stages[1:]),
            ]
            for kind, own in found.items()
            if (sides := (own, unfiltered[kind]))
        ]
        recalls = [f"{stage.capitalize()} R" for stage in stages[1:]]
        yield _table(["Filters on / off", "Candidates each", *recalls], rows)


def _calibration(name: str, figures: Figures) -> str:
    if not figures["links"]:
        return f"\nCalibration, {name}: the corpus judges none of these links.\n"
    title = f"Calibration, {name}: {figures['links']} links, ECE {figures['ece']:.3f}"
    rows = [
        [f"probability >= {row['threshold']:.2f}", *map(_percent, values)]
        for row in figures["thresholds"]
        if (values := (row["precision"], row["coverage"]))
    ]
    return _table([title, "Precision", "Coverage"], rows)


def _triple(figures: Figures) -> str:
    return " / ".join(f"{_percent(figures[part]) or '-':>5}" for part in "rpf")


def _percent(share: float | None) -> str:
    return "" if share is None else f"{100 * share:.1f}"


def _table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    aligns: Any = ("l", *"r" * (len(header) - 1))
    return table(
        rows or [[""] * len(header)], header=header, divider=True, aligns=aligns, max_col=80
    )
