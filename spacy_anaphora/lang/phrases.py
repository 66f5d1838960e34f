"""From the phrases that a language's rules find to mentions: coordinations and brackets."""

from dataclasses import dataclass

import numpy as np

from ..document.annotation import Bools, Ints, Kind, Mentions
from ..document.arrays import sum_ranges
from ..document.tokens import Tokens

# A longer phrase is a list or a parser error; it is cut at its head.
_LONGEST = 80


@dataclass(frozen=True)
class Phrases:
    """One entry per token, about the phrase that the token would be the top of."""

    is_root: Bools
    head: Ints
    kind: Ints
    is_anaphor: Bools
    first_conjunct: Ints
    is_part: Bools
    """Whether the token's subtree belongs to its parent's phrase."""
    ends_member: Bools
    """Whether the token is a conjunction or conjunct, where its parent's own phrase ends."""
    bracket: Ints
    """1 for an opening bracket or quotation mark, -1 for a closing one."""
    limit: Ints | None = None
    """A row that the token's phrase stops at, if not before."""
    reach: Ints | None = None
    """A row that it starts at, if not before."""


def to_mentions(tokens: Tokens, phrases: Phrases) -> Mentions:
    """A coordination is a mention, and so is each of its members. They come unsorted."""
    first, stop = _edges(tokens, phrases)
    is_root = phrases.is_root.copy()
    is_root[phrases.head[phrases.head != tokens.row]] = False
    roots = np.flatnonzero(is_root)
    opener = phrases.first_conjunct[roots]
    openers = np.unique(opener[opener < roots])
    joint_stop = np.zeros(len(tokens), dtype=np.int64)
    np.maximum.at(joint_stop, opener, stop[roots])
    joint_row = np.full(len(tokens), -1)
    joint_row[openers] = len(roots) + np.arange(len(openers))

    tops = np.concatenate([roots, openers])
    heads = phrases.head[tops]
    stops = np.concatenate([stop[roots], joint_stop[openers]])
    firsts, stops = _balance(tokens, phrases.bracket, first[tops], stops)
    is_joint = np.arange(len(tops)) >= len(roots)
    return Mentions(
        start=tokens.start[firsts],
        end=tokens.end[stops - 1],
        head_start=tokens.start[heads],
        head_end=tokens.end[heads],
        kind=np.where(is_joint, Kind.COORDINATION, phrases.kind[heads]),
        is_anaphor=is_joint | phrases.is_anaphor[heads],
        coordination=np.where(is_joint, -1, joint_row[phrases.first_conjunct[tops]]),
    )


def _edges(tokens: Tokens, phrases: Phrases) -> tuple[Ints, Ints]:
    subtree_first, subtree_stop = tokens.subtree
    first, stop = tokens.row.copy(), tokens.row + 1
    before = phrases.is_part & (tokens.row < tokens.head)
    np.minimum.at(first, tokens.head[before], subtree_first[before])
    conjunct = tokens.first_child(phrases.ends_member & (tokens.row > tokens.head))[tokens.head]
    after = phrases.is_part & (tokens.row > tokens.head)
    after &= (conjunct < 0) | (tokens.row < conjunct)
    np.maximum.at(stop, tokens.head[after], subtree_stop[after])
    if phrases.limit is not None:
        stop = np.minimum(stop, phrases.limit)
    if phrases.reach is not None:
        first = np.minimum(first, phrases.reach)
    return first, np.where(stop - first > _LONGEST, phrases.head + 1, stop)


def _balance(tokens: Tokens, bracket: Ints, first: Ints, stop: Ints) -> tuple[Ints, Ints]:
    """Take in a bracket or quotation mark whose partner is inside: "the Union (EU" gains ")"."""
    unclosed = sum_ranges(bracket, first, stop)
    before, has_before = tokens.neighbour(first, -1)
    after, has_after = tokens.neighbour(stop - 1, 1)
    return (
        first - (has_before & (unclosed < 0) & (bracket[before] > 0)),
        stop + (has_after & (unclosed > 0) & (bracket[after] < 0)),
    )
