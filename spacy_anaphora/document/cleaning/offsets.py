"""A cleaned text, and where each of its characters came from."""

import re
import zlib
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count, product
from string import ascii_uppercase
from typing import Any, NamedTuple

import numpy as np

from ..annotation import Ints

Range = tuple[int, int]

STAND_IN = re.compile(r"\bXQ[A-Z]+", re.IGNORECASE)


class Substitution(NamedTuple):
    """The characters from `start` to `end`, of which there is at least one, read as `text`."""

    start: int
    end: int
    text: str = ""
    is_protected: bool = False
    """Whether they are markup or code, which no edit may touch."""
    core: Range | None = None
    """The part that `text` stands for, if not all: inline code without its backticks."""


class StandIns:
    """A made-up name for each distinct piece of inline code: XQA, XQB...

    A parser reads such a name as a singular thing, which is how prose treats code. It would read
    `requests` as a plural, `click` as a verb and `it` as a pronoun.
    """

    def __init__(self, text: str, code: Mapping[str, str]) -> None:
        self._free = (name for name in self._names(text) if name not in code)
        self._given = {words: name for name, words in code.items()}

    def name(self, code: str) -> str:
        if code not in self._given:
            self._given[code] = next(self._free)
        return self._given[code]

    @property
    def code(self) -> dict[str, str]:
        return {name: code for code, name in self._given.items()}

    @staticmethod
    def _names(text: str) -> Iterator[str]:
        taken = set(STAND_IN.findall(text.upper()))
        for size in count(1):
            names = ("XQ" + "".join(each) for each in product(ascii_uppercase, repeat=size))
            yield from (name for name in names if name not in taken)


@dataclass(frozen=True, eq=False)
class Cleaning:
    text: str
    sources: Ints | None = None
    """Two rows: where each character starts and ends in the original. None if it has not moved."""
    protected: tuple[Range, ...] = ()
    """The markup and code of the original, in order and without overlaps."""
    syntax: str = ""
    """ "markdown" or "html", if the original has any: what words put into it are escaped for."""
    code: Mapping[str, str] = field(default_factory=dict)
    """The inline code that each made-up name stands for."""
    is_shouted: bool = False

    def after(self, substitutions: Iterable[Substitution], *, syntax: str = "") -> "Cleaning":
        """With substitutions made in `text`. Of two that overlap, the first and longest wins."""
        ordered = sorted(substitutions, key=lambda each: (each.start, -each.end))
        if not ordered:
            return self
        old = self._sources
        pieces, sources, protected, at = [], [], list(self.protected), 0
        for start, end, text, is_protected, core in ordered:
            if is_protected:
                protected.append((int(old[0, start]), int(old[1, end - 1])))
            if start >= at:
                first, stop = core or (start, end)
                source = np.array([[old[0, first]], [old[1, stop - 1]]])
                pieces += [self.text[at:start], text]
                sources += [old[:, at:start], source.repeat(len(text), axis=1)]
            at = max(at, end)
        return replace(
            self,
            text="".join([*pieces, self.text[at:]]),
            sources=np.concatenate([*sources, old[:, at:]], axis=1),
            protected=united(protected),
            syntax=self.syntax or syntax,
        )

    def finished(self, text: str, *, code: Mapping[str, str], is_shouted: bool) -> "Cleaning":
        """With a `text` of the same length, and what the steps found out."""
        return replace(self, text=text, code=code, is_shouted=is_shouted)

    def ranges_to_original(self, start: Ints, end: Ints) -> tuple[Ints, Ints]:
        """From ranges of one character or more. Markup at their edges is left out."""
        if self.sources is None:
            return start, end
        return self.sources[0, start], self.sources[1, end - 1]

    def ranges_to_clean(self, start: Ints, end: Ints) -> tuple[Ints, Ints]:
        """What is left of ranges of the original. That may be nothing."""
        if self.sources is None:
            return start, end
        first = np.searchsorted(self.sources[1], start, side="right")
        return first, np.maximum(first, np.searchsorted(self.sources[0], end))

    def to_plain_data(self) -> dict[str, Any]:
        steps = np.diff(self._sources, prepend=0).astype("<i4")
        return {
            "text": self.text,
            "sources": zlib.compress(steps.tobytes(), 1),
            "protected": np.array(self.protected, dtype="<i4").tobytes(),
            "syntax": self.syntax,
            "code": dict(self.code),
            "is_shouted": self.is_shouted,
        }

    @classmethod
    def from_plain_data(cls, data: Mapping[str, Any]) -> "Cleaning":
        steps = np.frombuffer(zlib.decompress(data["sources"]), dtype="<i4").reshape(2, -1)
        edges = np.frombuffer(data["protected"], dtype="<i4").tolist()
        protected = tuple(zip(edges[::2], edges[1::2], strict=True))
        sources = np.cumsum(steps, axis=1, dtype=np.int64)
        return cls(
            data["text"], sources, protected, data["syntax"], data["code"], data["is_shouted"]
        )

    @cached_property
    def _sources(self) -> Ints:
        if self.sources is None:
            return np.arange(len(self.text)) + np.array([[0], [1]])
        return self.sources


def united(ranges: Iterable[Range]) -> tuple[Range, ...]:
    """In order, with those that overlap made one. Those that only touch stay apart."""
    found: list[Range] = []
    for start, end in sorted(ranges):
        if found and start < found[-1][1]:
            found[-1] = found[-1][0], max(end, found[-1][1])
        else:
            found.append((start, end))
    return tuple(found)


def overlapping(ranges: tuple[Range, ...], start: int, end: int) -> Range | None:
    """The first of some united ranges that shares a character with this one, or surrounds it."""
    at = bisect_right(ranges, start, key=lambda each: each[1])
    return ranges[at] if at < len(ranges) and ranges[at][0] < end else None
