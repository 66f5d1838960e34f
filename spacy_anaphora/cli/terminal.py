"""What people read on a terminal: a resolved Doc with its clusters marked, and reports."""

import re
from collections import Counter, defaultdict

import typer
from spacy.tokens import Doc

from ..corpora.report import Report

_COLOURS = ("cyan", "yellow", "green", "magenta", "blue", "red")
# A terminal would obey these, so they are shown as escapes.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_WORDINGS, _WORDING_CHARS = 8, 40


def printable(text: str) -> str:
    return _CONTROL.sub(lambda match: f"\\x{ord(match[0]):02x}", re.sub(r"\r+\n|\r", "\n", text))


def show_report(report: Report, *, limit: int | None = 5) -> None:
    """Tell, on standard error, what could not be read or written."""
    if summary := report.summary(limit=limit):
        typer.echo(printable(summary), err=True)


def show_clusters(doc: Doc, title: str, *, colour: bool) -> str:
    """The text with its mentions in numbered brackets, then a list of the clusters."""

    def painted(text: str, number: int) -> str:
        return typer.style(text, fg=_COLOURS[(number - 1) % len(_COLOURS)]) if colour else text

    clusters, text = doc._.anaphora_clusters, doc.text
    spans = sorted(
        (mention.start_char, -mention.end_char, number)
        for number, cluster in enumerate(clusters, 1)
        for mention in cluster.mentions
    )
    starts, ends = defaultdict(list), defaultdict(list)
    for start, negated_end, number in spans:
        starts[start].append(number)
        ends[-negated_end].append(number)
    parts: list[str] = []
    inside: list[int] = []
    position = 0
    for edge in sorted({*starts, *ends, len(text)}):
        words = printable(text[position:edge])
        parts.append(painted(words, inside[-1]) if inside else words)
        for number in reversed(ends[edge]):
            parts.append(painted(f"]{number}", number))
            inside.remove(number)
        parts += (painted("[", number) for number in starts[edge])
        inside += starts[edge]
        position = edge

    lines = [f"# {_short(title, 200)}", "".join(parts).strip(), ""]
    for number, cluster in enumerate(clusters, 1):
        wordings = Counter(_short(each.text) for each in cluster.mentions if each != cluster.main)
        listed = [f"{words} ({n})" if n > 1 else words for words, n in wordings.items()]
        rest = [f"and {len(listed) - _WORDINGS} more"] * (len(listed) > _WORDINGS)
        name = painted(f"{number}. {_short(cluster.main.text)}", number)
        lines.append(f"{name}: {', '.join(listed[:_WORDINGS] + rest)}")
    return "\n".join(lines if clusters else [*lines, "No clusters."]) + "\n"


def _short(text: str, limit: int = _WORDING_CHARS) -> str:
    words = printable(" ".join(text.split()))
    return words if len(words) <= limit else f"{words[: limit - 1]}…"
