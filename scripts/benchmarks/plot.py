"""Time and memory against the length of one text."""

import io
from collections.abc import Mapping

from matplotlib.figure import Figure

Series = list[tuple[int, float, float]]
"""(words, seconds, megabytes) for each length."""


def draw(series: Mapping[str, Series]) -> bytes:
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    seconds, memory = figure.subplots(1, 2)
    for (name, points), marker in zip(series.items(), "os^vD<>PX*hp", strict=False):
        words, times, megabytes = zip(*points, strict=True)
        (line,) = seconds.loglog(words, times, marker=marker, label=name)
        if any(megabytes):
            memory.semilogx(words, megabytes, marker=marker, color=line.get_color())
    seconds.set(xlabel="words in the text", ylabel="processor seconds")
    memory.set(xlabel="words in the text", ylabel="added peak memory, MB")
    figure.legend(loc="outside right center", frameon=False)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=90)
    return picture.getvalue()
