"""The error report: each mistake under the stage that made it and its kind of anaphor."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...document.record import Range, Record
from .cases import OTHER_KINDS, PAPER_KINDS, Case

CAUSES = {
    "not_found": ("identification", "The anaphor was not found"),
    "no_mention": ("candidates", "The antecedent was not found as a mention"),
    "outside_window": ("candidates", "The window did not reach the antecedent"),
    "filtered": ("candidates", "A filter dropped the antecedent"),
    "wrong": ("resolution", "Another candidate was chosen"),
    "unresolved": ("resolution", "No candidate was chosen"),
    "needless": ("resolution", "A mention without an earlier antecedent was linked"),
}
Mistakes = dict[str, dict[str, list[Case]]]
"""By cause, then by kind."""

_BEFORE, _AFTER, _LONGEST = 160, 60, 80


def sort_mistakes(cases: Sequence[Case], unfiltered: Sequence[Case]) -> Mistakes:
    """`unfiltered` are the cases of the same examples from a run without filters."""
    in_window = {(case.example, case.anaphor) for case in unfiltered if case.is_listed}
    found = defaultdict(list)
    for case in sorted(cases, key=lambda case: (case.example, case.anaphor)):
        found[_cause(case, (case.example, case.anaphor) in in_window), case.kind].append(case)
    kinds = (*PAPER_KINDS, *OTHER_KINDS)
    return {
        cause: {kind: found[cause, kind] for kind in kinds if (cause, kind) in found}
        for cause in CAUSES
    }


def count_mistakes(mistakes: Mistakes) -> dict[str, dict[str, dict[str, int]]]:
    """By stage, cause and kind."""
    counts: dict[str, dict[str, dict[str, int]]] = {}
    for cause, (stage, _) in CAUSES.items():
        by_kind = {kind: len(cases) for kind, cases in mistakes[cause].items()}
        counts.setdefault(stage, {})[cause] = by_kind
    return counts


def describe_mistakes(title: str, mistakes: Mistakes, records: Sequence[Record]) -> Iterator[str]:
    """The lines of a report in plain text."""
    totals = {cause: sum(map(len, by_kind.values())) for cause, by_kind in mistakes.items()}
    yield f"# {title}: {sum(totals.values())} mistakes\n"
    for cause, (stage, meaning) in CAUSES.items():
        yield f"{totals[cause]:7}  {stage}: {meaning}"
    for cause, (stage, meaning) in CAUSES.items():
        for kind, cases in mistakes[cause].items():
            yield f"\n## {stage} / {cause} / {kind}: {len(cases)}\n{meaning}."
            for case in cases:
                yield from _describe(case, records[case.example])
    yield ""


def _cause(case: Case, is_in_window: bool) -> str | None:
    if not case.expected:
        return "needless" if case.is_right is False else None
    if not case.is_proposed:
        return "not_found"
    if case.is_right:
        return None
    if case.is_listed:
        return "wrong" if case.answer else "unresolved"
    if is_in_window:
        return "filtered"
    return "outside_window" if case.is_available else "no_mention"


def _describe(case: Case, record: Record) -> Iterator[str]:
    text, (start, end) = record.text, case.anaphor

    def quote(ranges: Sequence[Range]) -> str:
        return " + ".join(f"{_one_line(text[a:b][:_LONGEST])} (at {a})" for a, b in ranges)

    yield f"\n{_one_line(record.id)}, at {start}"
    before, after = text[max(start - _BEFORE, 0) : start], text[end : end + _AFTER]
    yield "  " + _one_line(f"{before}[[{text[start:end]}]]{after}")
    named = f", which is {quote(case.named)}" if case.named else ""
    yield f"  gold: {quote(case.expected) or 'none'}{named}"
    if case.answer:
        yield f"  ours: {quote(case.answer)}, probability {case.probability:.2f}"


def _one_line(text: str) -> str:
    """Control characters would act on a terminal, so they become spaces."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
