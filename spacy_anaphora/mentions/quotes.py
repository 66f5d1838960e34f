"""Quotations and who speaks them, from punctuation and verbs of saying."""

from dataclasses import dataclass

import numpy as np
from spacy.symbols import PUNCT

from ..document.annotation import Bools, Ints
from ..document.arrays import StringSet, last_where, next_where, run_starts
from ..document.tokens import Tokens

_OPENING = StringSet("“ « „ `` ‘")
_CLOSING = StringSet("” » ''")
_STRAIGHT = StringSet('"')
_SINGLE = StringSet("' ’")
# How many tokens may lie between a quotation and the speaker named after it.
_REACH = 5


@dataclass(frozen=True)
class Quotes:
    """One entry per mention."""

    quote: Ints
    """The number of the quotation around the mention, counted from 1; else 0."""
    speaker: Ints
    """The row of the mention that speaks that quotation, or -1."""


def find_quotes(tokens: Tokens, head: Ints, is_speaker: Bools) -> Quotes:
    opens, closes = _marks(tokens)
    # A quotation that is never closed ends with its paragraph.
    ends = opens | closes | run_starts(tokens.paragraph)
    quote = np.where(opens[last_where(ends)], np.cumsum(opens), 0)[head]
    speakers = np.flatnonzero(is_speaker & (quote == 0))
    if not len(speakers):
        return Quotes(quote, np.full(len(head), -1))
    speakers = speakers[np.argsort(head[speakers], kind="stable")]
    first, stop = last_where(ends)[head], next_where(ends)[head]
    at = np.searchsorted(head[speakers], head)
    before, after = speakers[np.maximum(at - 1, 0)], speakers[np.minimum(at, len(speakers) - 1)]
    paragraph = tokens.paragraph[head]
    follows = (head[after] > stop) & (head[after] - stop <= _REACH)
    follows &= paragraph[after] == paragraph
    precedes = (head[before] < first) & (paragraph[before] == paragraph)
    precedes &= tokens.sentence[first] - tokens.sentence[head[before]] <= 1
    return Quotes(quote, np.select([quote == 0, follows, precedes], [-1, after, before], -1))


def _marks(tokens: Tokens) -> tuple[Bools, Bools]:
    """A straight mark opens when it has space before it and none after."""
    space_before = np.append(True, tokens.start[1:] > tokens.end[:-1])[: len(tokens)]
    space_after = np.append(space_before[1:], True)[: len(tokens)]
    after_mark = np.roll(tokens.pos == PUNCT, 1)
    before_word = np.roll(tokens.pos != PUNCT, -1)
    leads = ~space_after & (space_before | (after_mark & before_word))
    straight = _STRAIGHT(tokens.lower)
    # An apostrophe after a word ("the boys' room") closes nothing.
    single = _SINGLE(tokens.lower) & (tokens.pos == PUNCT)
    opens = _OPENING(tokens.lower) | ((straight | single) & leads)
    return opens, _CLOSING(tokens.lower) | ((straight | (single & after_mark)) & ~leads)
