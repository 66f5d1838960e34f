"""From brackets to mentions: "(7" at one word and "7)" at a later one make a mention of chain 7."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..report import Report


class Bracket(NamedTuple):
    """A mark at the word numbered `word`. `opens` is "(" or empty, and `closes` ")" or empty."""

    chain: str
    word: int
    line: int
    opens: str
    closes: str
    head: str = ""


class Bracketed(NamedTuple):
    """A mention, from the word `first` to the word `last` of its document."""

    chain: str
    first: int
    last: int
    line: int
    head: str


def pair_brackets(brackets: Sequence[Bracket], path: Path, report: Report) -> list[Bracketed]:
    """Mentions of one chain nest, the inner closing first.

    They are listed as they open, so that a duplicate stays where the reference scorer keeps it.
    """
    pending: dict[str, list[int]] = {}
    found: dict[int, Bracketed] = {}
    for n, (chain, word, line, opens, closes, _) in enumerate(brackets):
        if opens:
            pending.setdefault(chain, []).append(n)
        if closes and pending.get(chain):
            start = brackets[opening := pending[chain].pop()]
            found[opening] = Bracketed(chain, start.word, word, start.line, start.head)
        elif closes:
            report.add("unmatched bracket", path, line, f"{chain}) was never opened")
    for chain, openings in pending.items():
        for n in openings:
            report.add("unmatched bracket", path, brackets[n].line, f"({chain} is never closed")
    return [found[opening] for opening in sorted(found)]
