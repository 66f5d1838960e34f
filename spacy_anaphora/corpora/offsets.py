"""Ways of counting the characters of a text, which tools and operating systems disagree on."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate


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


def code_points(text: str) -> Counting:
    return Counting("characters", range(len(text) + 1))


def utf16_units(text: str) -> Counting:
    """As Java and JavaScript count: an emoji is two."""
    return Counting("UTF-16 units", [0, *accumulate(1 + (char > "\uffff") for char in text)])


def other_countings(text: str) -> Iterator[Counting]:
    """Countings that explain offsets which do not fit, the likelier first.

    Most arise when the text was saved again after it had been annotated.
    """
    units = [code_points(text)]
    if re.search("[\U00010000-\U0010ffff]", text):
        units.append(utf16_units(text))
    yield from units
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
