"""HTML, read with the standard library's parser, which tells where each tag lies.

Only the elements of HTML are markup, and only in a text that closes one or has one that is never
closed. So "<Ann> hi", "<laughs>" and "a <b and c> d" stay as they are.
"""

import re
from html import unescape
from html.parser import HTMLParser
from itertools import pairwise
from typing import Any, NamedTuple

from .offsets import StandIns, Substitution

_BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li main "
    "menu nav ol option p section select summary table tbody td tfoot th thead title tr ul".split()
)
_PHRASES = frozenset(
    "a abbr area audio b base bdi bdo big br button cite col colgroup data del dfn em embed font "
    "i img input ins label link mark meta nobr object output param picture q s small source span "
    "strike strong sub sup time track u video wbr".split()
)
_HIDDEN = frozenset("iframe math noscript pre script style svg template textarea".split())
_CODE = frozenset("code kbd samp tt var".split())
_ELEMENTS = _BLOCKS | _PHRASES | _HIDDEN | _CODE

_SIGN = re.compile(
    rf"<(?:/(?:{'|'.join(sorted(_ELEMENTS))})\s*>|(?:br|hr|wbr|p|li)\s*/?>|img\s+\w+=|!--|!doctype)",
    re.IGNORECASE,
)
_OPENS_PAGE = re.compile(
    rf"\s*<(?:!doctype|\?xml|(?:{'|'.join(sorted(_BLOCKS))})[\s>])", re.IGNORECASE
)
_REFERENCE = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
_LINE_END = re.compile(r"\r?\n")


def is_page(text: str) -> bool:
    """Whether the text is laid out by its tags, so that its line ends mean nothing."""
    return bool(_OPENS_PAGE.match(text) and _SIGN.search(text))


def markup(text: str, stand_ins: StandIns, *, is_page: bool) -> list[Substitution]:
    """Takes out tags, comments, scripts and blocks of code. A block ends a paragraph."""
    if "<" not in text or not _SIGN.search(text):
        return []
    events = _Reader(text).events
    closers = _closers(events)
    found, n = [], 0
    while n < len(events):
        kind, tag, start, end = events[n]
        if n in closers:
            inside, n = events[n + 1 : closers[n]], closers[n]
            code = "".join(text[each.start : each.end] for each in inside if each.kind == "text")
            if tag in _CODE and code.strip():
                code = _REFERENCE.sub(lambda match: unescape(match[0]), code)
                name, core = stand_ins.name(code.strip()), (end, events[n].start)
                found.append(Substitution(start, events[n].end, name, True, core))
            else:
                found.append(Substitution(start, events[n].end, "\n\n" * (tag == "pre"), True))
        elif kind == "text" and is_page:
            ends = _LINE_END.finditer(text, start, end)
            found += [Substitution(*each.span(), " ") for each in ends]
        elif kind == "other" or tag in _ELEMENTS or (tag and is_page):
            gap = "\n\n" if tag in _BLOCKS else "\n" * (tag == "br")
            found.append(Substitution(start, end, gap, True))
        n += 1
    return found


def references(text: str) -> list[Substitution]:
    """Reads "&rsquo;" and its like as their characters."""
    found = [(match, unescape(match[0])) for match in _REFERENCE.finditer(text)]
    # Of an unknown name, `unescape` still reads a known beginning: "&copyright;".
    return [Substitution(*match.span(), read) for match, read in found if len(read) <= 2]


def escaped(words: str) -> str:
    return words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


class _Event(NamedTuple):
    kind: str
    """open, close, empty, text or other."""
    tag: str
    start: int
    end: int


def _closers(events: list[_Event]) -> dict[int, int]:
    """For each event that opens code or a hidden element, the one that closes it."""
    opened: dict[str, list[int]] = {tag: [] for tag in _HIDDEN | _CODE}
    closers = {}
    for n, (kind, tag, _, _) in enumerate(events):
        if kind == "open" and tag in opened:
            opened[tag].append(n)
        elif kind == "close" and opened.get(tag):
            closers[opened[tag].pop()] = n
    # A page that was cut short may end inside one.
    return closers | {n: len(events) - 1 for tag in ("pre", "script", "style") for n in opened[tag]}


class _Reader(HTMLParser):
    """Cuts a text into `events`, each of which ends where the next starts."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._lines = [0, *(match.end() for match in re.finditer("\n", text))]
        self._seen: list[tuple[str, str, int]] = []
        # No tag ends after the last ">", and the parser is slow to find that out.
        stop = text.rfind(">") + 1
        # Only places matter here, and the parser raises on a reference of thousands of digits.
        self.feed(text[:stop].replace("&", "_"))
        self.close()
        edges = [*self._seen, ("text", "", stop), ("", "", len(text))]
        self.events = [
            _Event(*one, after[2]) for one, after in pairwise(edges) if one[2] < after[2]
        ]

    def _see(self, kind: str, tag: str = "") -> None:
        line, column = self.getpos()
        self._seen.append((kind, tag, self._lines[line - 1] + column))

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._see("open", tag)

    def handle_startendtag(self, tag: str, attrs: object) -> None:
        self._see("empty", tag)

    def handle_endtag(self, tag: str) -> None:
        self._see("close", tag)

    def handle_data(self, data: str) -> None:
        self._see("text")

    def handle_comment(self, data: str) -> None:
        self._see("other")

    def handle_decl(self, decl: str) -> None:
        self._see("other")

    handle_pi = unknown_decl = handle_comment

    def parse_marked_section(self, i: int, report: Any = 1) -> int:
        """As in a browser, "<![" opens a comment. The inherited method raises on most."""
        return self.parse_bogus_comment(i, report)
