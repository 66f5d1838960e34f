"""Ways of counting the characters of a text, which tools and operating systems disagree on."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from ...document.record import Range

_BOM = "\ufeff"


@dataclass(frozen=True)
class Counting:
    """`offsets[i]` is what a tool that counts in this way calls position `i` of the text."""

    name: str
    offsets: Sequence[int]

    def position(self, offset: int) -> int | None:
        """The position in the text, or None if the offset is outside it or inside a character."""
        position = bisect_left(self.offsets, offset)
        found = position < len(self.offsets) and self.offsets[position] == offset
        return position if found else None


def as_stored(text: str) -> str:
    """The content of a text's own file.

    Reading drops one byte-order mark, so a text that begins with one gets a second. Annotation
    tools drop neither, and so the offsets of such a text count from 1.
    """
    return _BOM + text if text.startswith(_BOM) else text


def code_points(text: str) -> Counting:
    first = int(text.startswith(_BOM))
    return Counting("characters", range(first, first + len(text) + 1))


def utf16_units(text: str) -> Counting:
    """As Java and JavaScript count: an emoji is two."""
    sizes = (1 + (char > "\uffff") for char in text)
    return Counting("UTF-16 units", [*accumulate(sizes, initial=int(text.startswith(_BOM)))])


def other_countings(text: str) -> Iterator[Counting]:
    """Countings that explain offsets which do not fit, the likelier first.

    Most arise when the text was saved again after it had been annotated.
    """
    units = [code_points(text)]
    if re.search("[\U00010000-\U0010ffff]", text):
        units.append(utf16_units(text))
    yield from units
    if text.startswith(_BOM):
        yield from (Counting(f"{u.name}, from 0", [o - 1 for o in u.offsets]) for u in units)
    for unit in units:
        if "\r\n" in text:
            returns = accumulate(text.startswith("\r\n", i) for i in range(len(text)))
            offsets = [o - n for o, n in zip(unit.offsets, [0, *returns], strict=True)]
            yield Counting(f"{unit.name}, with CRLF as one", offsets)
        elif "\n" in text:
            feeds = accumulate(char == "\n" for char in text)
            offsets = [o + n for o, n in zip(unit.offsets, [0, *feeds], strict=True)]
            yield Counting(f"{unit.name}, with each newline as two", offsets)
        yield Counting(f"{unit.name}, after a byte-order mark", [o + 1 for o in unit.offsets])
    if not text.isascii():
        yield Counting("UTF-8 bytes", [0, *accumulate(len(char.encode()) for char in text)])
    if not unicodedata.is_normalized("NFC", text):
        ends = (not unicodedata.combining(char) for char in text[1:] + " ")
        yield Counting("characters, with a letter and its accents as one", [0, *accumulate(ends)])


def best_counting(text: str, spans: Sequence[Range], *, usual: Counting) -> tuple[Counting, float]:
    """For ranges that quote no words: the counting that puts most of their ends at word edges.

    Also the share of the ends that it puts there.
    """
    words = [match.span() for match in re.finditer(r"[\w\u0300-\u036f]+|\S", text)]
    starts, ends = {start for start, _ in words}, {end for _, end in words}

    def fit(counting: Counting) -> float:
        hits = 0
        for span in spans:
            start, end = map(counting.position, span)
            if start is None or end is None:
                return -1
            hits += (start in starts) + (end in ends)
        return hits / (2 * len(spans)) if spans else 1

    best, best_fit = usual, fit(usual)
    for other in other_countings(text) if best_fit < 1 else ():
        # Another counting has to fit almost perfectly, or chance would move sloppy ranges.
        if (share := fit(other)) > best_fit and share >= 0.9:
            best, best_fit = other, share
    return best, best_fit
