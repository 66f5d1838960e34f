"""The benchmarks' charts."""

import io
from collections.abc import Mapping

from matplotlib.figure import Figure

_MARKERS = "os^vD<>PX*hp"
Series = list[tuple[int, float, float]]
"""(words, seconds, megabytes) for each length."""


def draw(series: Mapping[str, Series]) -> bytes:
    """Time and memory against the length of one text."""
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    seconds, memory = figure.subplots(1, 2)
    for (name, points), marker in zip(series.items(), _MARKERS, strict=False):
        words, times, megabytes = zip(*points, strict=True)
        (line,) = seconds.loglog(words, times, marker=marker, label=name)
        if any(megabytes):
            memory.semilogx(words, megabytes, marker=marker, color=line.get_color())
    seconds.set(xlabel="words in the text", ylabel="processor seconds")
    memory.set(xlabel="words in the text", ylabel="added peak memory, MB")
    figure.legend(loc="outside right center", frameon=False)
    return _as_png(figure)


def draw_accuracy(panels: Mapping[str, Mapping[str, tuple[float, float]]]) -> bytes:
    """For each language, each preset's time and pronoun F1."""
    figure = Figure(figsize=(10, 4), layout="constrained")
    names = list(dict.fromkeys(name for points in panels.values() for name in points))
    marks = {}
    for place, (title, points) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(1, len(panels), place, title=title, xscale="log")
        axes.set(xlabel="added time, as a ratio to the base pipeline", ylabel="pronoun F1")
        axes.xaxis.set_major_formatter("{x:g}")
        axes.grid(alpha=0.3)
        for name, point in points.items():
            n = names.index(name)
            marker = _MARKERS[n % len(_MARKERS)]
            (marks[name],) = axes.plot(*point, marker, color=f"C{n}", markersize=8)
    figure.legend(marks.values(), marks, loc="outside right center", frameon=False)
    return _as_png(figure)


def _as_png(figure: Figure) -> bytes:
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=90)
    return picture.getvalue()
