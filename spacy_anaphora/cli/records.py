"""What the readers of JSON and of tables both give, and how a key is found in it."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..errors import AnaphoraError

FENCE = "```"
"""It stands above and below what was copied from a chat or a README."""

Lines = Iterator[tuple[int, str]]


class Row(NamedTuple):
    """One record's keys and values. `item` is its number in an array that begins on `line`."""

    values: dict[str, Any]
    line: int
    item: int | None = None


Found = Row | AnaphoraError
"""An error is handed on, not raised, since the records after it can still be read."""


def find_key(keys: Iterable[str], wanted: str) -> str | None:
    """`wanted` itself; else the first key that differs only in case or the spaces around it."""
    keys, plain = list(keys), wanted.strip().casefold()
    if wanted in keys:
        return wanted
    return next((key for key in keys if key.strip().casefold() == plain), None)
