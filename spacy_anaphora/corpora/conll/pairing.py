"""From brackets to mentions: "(7" at one word and "7)" at a later one make a mention of chain 7."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..report import broken

# GUM writes type, number and name: (person-3-Ada_Lovelace). Only the number is always there.
# GICoref stars the mentions that misgender: (3*).
_DECORATED = re.compile(r"[A-Za-z_]+-(\d+)(?:-.*)?|(\d+)\*")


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


def chain_name(label: str) -> str:
    """A bracket's label without what some corpora add to the chain's number."""
    match = _DECORATED.fullmatch(label)
    return match[1] or match[2] if match else label


def pair_brackets(brackets: Sequence[Bracket], path: Path) -> list[Bracketed]:
    """Mentions of one chain nest, the inner closing first.

    They are listed as they open, so that a duplicate stays where the reference scorer keeps it.
    A bracket without a partner is an error: it is not known which of its chain's is the odd one.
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
            raise broken(path, line, f"unmatched bracket: {chain[:50]}) was never opened.")
    for chain, openings in pending.items():
        if openings:
            cause = f"unmatched bracket: ({chain[:50]} is never closed."
            raise broken(path, brackets[openings[0]].line, cause)
    return [found[opening] for opening in sorted(found)]
