"""Speech and its speakers: quotations, dialogue set off by dashes, and "Name:" transcripts."""

from dataclasses import dataclass, replace

import numpy as np
from spacy.symbols import PROPN, PUNCT, X

from ..document.annotation import Bools, Ints, Kind, Mentions
from ..document.arrays import StringSet, among, count_in_run, last_where, next_where, run_starts
from ..document.tokens import Tokens

_OPENING = StringSet("“ « „ `` ‘")
_CLOSING = StringSet("” » ''")
_STRAIGHT = StringSet('"')
_SINGLE = StringSet("' ’")
_DASH = StringSet("— – ― -- -")
_COLON = StringSet(":")
# How many tokens may lie between a quotation and the speaker named after it.
_REACH = 5
_LONGEST_LABEL = 4


@dataclass(frozen=True)
class Quotes:
    """One entry per mention."""

    quote: Ints
    """The number of the quotation around the mention, counted from 1; else 0."""
    speaker: Ints
    """The row of the mention that speaks that quotation, or -1."""
    is_label: Bools
    """Whether the mention names the speaker of a turn in a transcript."""
    of_token: Ints
    """`quote`, for each token."""


def find_quotes(tokens: Tokens, head: Ints, is_speaker: Bools) -> Quotes:
    opens, closes = find_marks(tokens)
    line_first = last_where(run_starts(tokens.line))
    dash_opens, dash_closes = _dashes(tokens, line_first)
    colons = find_turns(tokens, line_first)
    opens, closes = opens | dash_opens | colons, closes | dash_closes
    is_label = np.append(line_first, -1)[next_where(colons)[head]] == line_first[head]
    # A quotation that is never closed ends with its paragraph.
    ends = opens | closes | run_starts(tokens.paragraph)
    ends[line_first[colons | dash_opens]] = True
    of_token = np.where(opens[last_where(ends)], np.cumsum(opens), 0)
    quote = of_token[head]
    speakers = np.flatnonzero((is_speaker | is_label) & (quote == 0))
    if not len(speakers):
        return Quotes(quote, np.full(len(head), -1), is_label, of_token)
    speakers = speakers[np.argsort(head[speakers], kind="stable")]
    first, stop = last_where(ends)[head], next_where(ends)[head]
    at = np.searchsorted(head[speakers], head)
    before, after = speakers[np.maximum(at - 1, 0)], speakers[np.minimum(at, len(speakers) - 1)]
    paragraph = tokens.paragraph[head]
    follows = (head[after] > stop) & (head[after] - stop <= _REACH)
    follows &= (paragraph[after] == paragraph) & ~colons[first]
    precedes = (head[before] < first) & ((paragraph[before] == paragraph) | colons[first])
    precedes &= tokens.sentence[first] - tokens.sentence[head[before]] <= 1
    speaker = np.select([quote == 0, follows, precedes], [-1, after, before], -1)
    return Quotes(quote, speaker, is_label, of_token)


def find_marks(tokens: Tokens) -> tuple[Bools, Bools]:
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


def _dashes(tokens: Tokens, line_first: Ints) -> tuple[Bools, Bools]:
    """In a line that starts with a dash, each dash passes between speech and narration."""
    is_apart = np.append(True, tokens.start[1:] > tokens.end[:-1])[: len(tokens)]
    is_dash = _DASH(tokens.lower) & is_apart
    is_dash &= is_dash[line_first]
    opens = count_in_run(tokens.line, is_dash) % 2 == 0
    return is_dash & opens, is_dash & ~opens


def part_at_labels(tokens: Tokens, mentions: Mentions) -> Mentions:
    """A parser may take "Ann: Hello" for one phrase. Only the side with its head is kept."""
    if not _COLON(tokens.lower).any():
        return mentions
    colons = np.flatnonzero(find_turns(tokens, last_where(run_starts(tokens.line))))
    if not len(colons):
        return mentions
    colon = colons[np.searchsorted(tokens.start[colons], mentions.start).clip(max=len(colons) - 1)]
    crosses = (mentions.start < tokens.start[colon]) & (tokens.end[colon] <= mentions.end)
    is_label = crosses & (mentions.head_end <= tokens.start[colon])
    is_speech = crosses & (mentions.head_start >= tokens.end[colon])
    parted = replace(
        mentions,
        start=np.where(is_speech, tokens.start[colon + 1], mentions.start),
        end=np.where(is_label, tokens.end[colon - 1], mentions.end),
    )
    return parted.take(np.flatnonzero(~crosses | (mentions.kind != Kind.COORDINATION))).in_order()


def find_turns(tokens: Tokens, line_first: Ints) -> Bools:
    """The colons after a name that opens a line, in a Doc that has two or more."""
    colons = _COLON(tokens.lower) & (count_in_run(tokens.line, _COLON(tokens.lower)) == 0)
    colons &= (tokens.row > line_first) & (tokens.row - line_first <= _LONGEST_LABEL)
    colons &= np.roll(among(tokens.pos, PROPN, X), 1) | (tokens.row - line_first == 1)
    colons &= np.roll(tokens.line, -1) == tokens.line
    return colons & (np.bincount(tokens.doc[colons], minlength=len(tokens.docs)) > 1)[tokens.doc]
