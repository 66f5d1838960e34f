"""The stages' ceilings as an SVG bar chart: each stage can only lose what the one before kept."""

from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from .cases import OTHER_KINDS
from .stages import STAGES

_COLOURS = dict(zip(STAGES, ("#c6dbef", "#6baed6", "#08519c"), strict=True))
_LEFT, _SCALE, _WIDTH, _LINE, _COLUMN = 170, 400, 740, 24, 50


def draw_stages(reports: Mapping[str, Mapping[str, Mapping[str, Any]]]) -> str:
    """A panel for each titled stage report, with a bar for each kind that has gold anaphors."""
    style = {"font-family": "sans-serif", "font-size": "13"}
    svg = Element("svg", style, xmlns="http://www.w3.org/2000/svg", role="img")
    _add(svg, "title", "Recall after each stage, in percent of the gold anaphors")
    _add(svg, "rect", width="100%", height="100%", fill="white")
    for n, (stage, colour) in enumerate(_COLOURS.items()):
        _add(svg, "rect", x=_LEFT + 135 * n, y=10, width=14, height=14, fill=colour)
        _add(svg, "text", stage, x=_LEFT + 135 * n + 20, y=22)
    _add(svg, "text", "Recall (%) after", x=10, y=22)
    top = 34
    for title, report in reports.items():
        rows = {
            kind: row for kind, row in report.items() if row["gold"] and kind not in OTHER_KINDS
        }
        _draw_panel(svg, top, title, rows)
        top += (len(rows) + 2) * _LINE + 10
    svg.attrib |= {"width": str(_WIDTH), "height": str(top), "viewBox": f"0 0 {_WIDTH} {top}"}
    indent(svg)
    return tostring(svg, encoding="unicode") + "\n"


def _draw_panel(svg: Element, top: int, title: str, rows: Mapping[str, Mapping[str, Any]]) -> None:
    printable = "".join(letter if letter.isprintable() else " " for letter in title)
    _add(svg, "text", printable, x=10, y=top + 16, font_weight="bold")
    bottom = top + (len(rows) + 1) * _LINE
    for percent in range(0, 101, 25):
        x = _LEFT + _SCALE * percent // 100
        _add(svg, "line", x1=x, x2=x, y1=top + _LINE, y2=bottom, stroke="#cccccc")
        _add(svg, "text", str(percent), x=x, y=bottom + 16, text_anchor="middle", fill="#555555")
    for n, (kind, row) in enumerate(rows.items(), 1):
        y = top + n * _LINE
        _add(svg, "text", f"{kind} ({row['gold']})", x=_LEFT - 8, y=y + 16, text_anchor="end")
        for column, stage in enumerate((stage for stage in STAGES if stage in row), 1):
            recall = row[stage]["r"]
            width = f"{_SCALE * recall:.1f}"
            _add(svg, "rect", x=_LEFT, y=y + 3, width=width, height=18, fill=_COLOURS[stage])
            x = _LEFT + _SCALE + _COLUMN * column
            _add(svg, "text", f"{100 * recall:.1f}", x=x, y=y + 16, text_anchor="end")


def _add(svg: Element, tag: str, text: str | None = None, **attributes: object) -> None:
    named = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
    SubElement(svg, tag, named).text = text
