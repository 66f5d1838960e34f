"""Word pieces, which are what an encoder reads, and the windows in which it reads a long text."""

import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...document.annotation import Ints
from ...mentions.table import MentionTable

if TYPE_CHECKING:
    from tokenizers import Tokenizer

_PART_CHARS = 20_000
_BETWEEN_WORDS = re.compile(r"(?<=[A-Za-z]) (?=[A-Za-z])")


class Window(NamedTuple):
    """The encoder reads the pieces from `start` to `stop`, for the vectors of `first` to `last`."""

    start: int
    stop: int
    first: int
    last: int


@dataclass(frozen=True)
class Pieces:
    """The word pieces of some texts. Text n has those from `bounds[n]` to `bounds[n + 1]`."""

    ids: Ints
    bounds: Ints
    of_mentions: Ints
    """For each mention, the places of its first, last and head piece."""

    def list_windows(self, size: int, overlap: int) -> list[Window]:
        """A quarter of the overlap is read from the later window, which sees what follows it."""
        ahead, windows = overlap // 4, []
        for begin, end in pairwise(self.bounds.tolist()):
            done = begin
            while done < end:
                start = max(begin, done - overlap + ahead)
                stop = min(start + size, end)
                windows.append(Window(start, stop, done, done := stop - ahead * (stop < end)))
        return windows


def split_pieces(table: MentionTable, tokenizer: "Tokenizer") -> Pieces:
    tokens, mentions = table.tokens, table.mentions
    ids, ends, counts = array("q"), array("q"), [0]
    for doc, origin in zip(tokens.docs, tokens.origin.tolist(), strict=False):
        for start, part in _parts(doc.text):
            found = tokenizer.encode(part, add_special_tokens=False)
            ids.extend(found.ids)
            ends.extend(origin + start + end for _, end in found.offsets)
        # The tokenizer drops control characters, in which a parser may still find a mention.
        if len(ids) == counts[-1]:
            ids.append(0)
            ends.append(origin)
        counts.append(len(ids))
    bounds = np.array(counts)
    head = np.where(mentions.head_start < 0, tokens.start[table.head], mentions.head_start)
    characters = np.stack([mentions.start, mentions.end - 1, head], axis=1)
    places = np.searchsorted(ends, characters, side="right")
    return Pieces(np.array(ids), bounds, np.minimum(places, bounds[table.doc + 1, None] - 1))


def _parts(text: str) -> Iterator[tuple[int, str]]:
    """A tokenizer takes some 600 bytes a word. A cut before a lone space changes no piece."""
    start = 0
    while cut := _BETWEEN_WORDS.search(text, start + _PART_CHARS):
        yield start, text[start : cut.start()]
        start = cut.start()
    yield start, text[start:]
