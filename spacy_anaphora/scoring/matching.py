"""Pairing a response's mentions with the key's, one to one, as the CorefUD scorer does.

exact: they cover the same words.
partial: the response's mention lies within the key's and includes the key's head.
head: they have the same head.

Identical mentions pair first. The rest pair so as to cover the largest shares of the key's
mentions, and then so as to use those that start first and end first. A mention whose head is not
known can only pair with an identical one, wherever the rule needs that head.

Before all that, zeros pair by their dependencies, since where an empty node stands is arbitrary.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from typing import Literal

from .assignment import best_pairs
from .metrics import Counts

Match = Literal["exact", "partial", "head"]
_Gains = Iterator[tuple[int, int, float]]

# Small enough never to outweigh a real difference between two shares of a mention.
_TIE_BREAK = 1e-7


@dataclass(frozen=True)
class Words:
    """A mention as the positions of its words. `head` is empty where it is not known.

    A head has several positions where the other side cuts that token up. `edges` holds the
    (parent, label) dependencies of a zero, a mention whose head is an empty node.
    """

    words: frozenset[int]
    head: frozenset[int] = frozenset()
    edges: frozenset[tuple[Hashable, str]] = frozenset()


def match_mentions(
    key: Sequence[Words], response: Sequence[Words], *, match: Match
) -> dict[int, int]:
    """For each matched position in `response`, the position of its mention in `key`."""
    pairs = _best(key, response, _gains_of_zeros, taken={})
    taken = set(pairs.values())
    by_words = {mention.words: k for k, mention in enumerate(key) if k not in taken}
    for r, mention in enumerate(response):
        k = None if r in pairs else by_words.get(mention.words)
        if k is not None and not (match == "head" and _heads_differ(key[k], mention)):
            pairs[r] = k
    if match == "exact":
        return pairs
    gains = _gains_by_head if match == "head" else _gains_of_parts
    return pairs | _best(key, response, gains, taken=pairs)


def mention_overlap(key: Sequence[Words], response: Sequence[Words]) -> Counts:
    """The mention overlap ratio: words shared under the best one-to-one pairing of mentions."""
    ours, theirs = [m.words for m in key], [m.words for m in response]
    shared = {(k, r): len(ours[k] & theirs[r]) for k, r in _meeting(ours, theirs)}
    found = sum(shared[pair] for pair in best_pairs(shared))
    return Counts.of(found, sum(map(len, theirs)), sum(map(len, ours)))


def _best(
    key: Sequence[Words],
    response: Sequence[Words],
    gains: Callable[[list[Words], list[Words]], _Gains],
    *,
    taken: dict[int, int],
) -> dict[int, int]:
    """The best pairing of the mentions that are still free."""
    keys = _in_order(key, without=set(taken.values()))
    responses = _in_order(response, without=set(taken))
    table = {
        (i, j): gain + _TIE_BREAK * (2 - i / len(keys) - j / len(responses))
        for i, j, gain in gains([key[k] for k in keys], [response[r] for r in responses])
    }
    return {responses[j]: keys[i] for i, j in best_pairs(table)}


def _gains_of_parts(key: list[Words], response: list[Words]) -> _Gains:
    for k, r in _meeting((m.head for m in key), (m.words for m in response)):
        if response[r].words <= key[k].words:
            yield k, r, len(response[r].words) / len(key[k].words)


def _gains_by_head(key: list[Words], response: list[Words]) -> _Gains:
    for k, r in _meeting((m.head for m in key), (m.head for m in response)):
        yield k, r, len(response[r].words & key[k].words) / len(key[k].words)


def _gains_of_zeros(key: list[Words], response: list[Words]) -> _Gains:
    """The right parent with the right label is worth ten times the parent alone."""
    ours, theirs = ([{edge[0] for edge in m.edges} for m in side] for side in (key, response))
    for k, r in _meeting(ours, theirs):
        yield k, r, 10 * _dice(key[k].edges, response[r].edges) + _dice(ours[k], theirs[r])


def _dice(first: Set[Hashable], second: Set[Hashable]) -> float:
    return 2 * len(first & second) / (len(first) + len(second))


def _heads_differ(first: Words, second: Words) -> bool:
    return bool(first.head and second.head) and first.head.isdisjoint(second.head)


def _in_order(mentions: Sequence[Words], *, without: set[int]) -> list[int]:
    rest = (i for i in range(len(mentions)) if i not in without)
    return sorted(rest, key=lambda i: (min(mentions[i].words), max(mentions[i].words)))


def _meeting(
    first: Iterable[Set[Hashable]], second: Iterable[Set[Hashable]]
) -> Iterator[tuple[int, int]]:
    """The positions of every two sets that share a member."""
    holders = defaultdict(list)
    for j, words in enumerate(second):
        for word in words:
            holders[word].append(j)
    for i, words in enumerate(first):
        for j in sorted({j for word in words for j in holders.get(word, ())}):
            yield i, j
