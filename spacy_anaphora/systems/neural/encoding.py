"""The features of mentions and pairs as rows of two embedding tables.

Weights record the layout that they were trained with and read only its columns, so a release may
add a column, but never changes what an existing one means.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...document.annotation import Bools, Candidates, Ints
from ...errors import AnaphoraError
from ...mentions.columns import Column, encode
from ...mentions.zeros import TableWithZeros
from .mention_features import OF_ONE_LANGUAGE, MentionFacts, mention_columns
from .pair_features import PairFeatures
from .zero_features import MARK, ZeroPairFeatures, zero_mention_columns

Layout = dict[str, dict[str, int]]
"""For "mention" and for "pair", the number of values of each column, in order."""


@dataclass(frozen=True)
class Chunk:
    """Some of the pairs. `anaphor` and `candidate` index `mentions`, the rows that they use."""

    pairs: slice
    mentions: Ints
    mention_rows: NDArray[np.int32]
    anaphor: Ints
    candidate: Ints
    pair_rows: NDArray[np.int32]


def lay_out(facts: MentionFacts, pairs: Candidates) -> Layout:
    columns, pair_features = _features(facts, isinstance(facts.table, TableWithZeros))
    parts = {"mention": columns, "pair": pair_features(pairs)}
    return {part: {name: size for name, (_, size) in own.items()} for part, own in parts.items()}


def ranks_zeros(layout: Layout) -> bool:
    """Whether weights with this layout were trained with dropped subjects."""
    return MARK in layout.get("mention", ())


def _features(
    facts: MentionFacts, with_zeros: bool
) -> tuple[dict[str, Column], Callable[[Candidates], dict[str, Column]]]:
    columns, plain = mention_columns(facts), PairFeatures(facts)
    if not with_zeros:
        return columns, plain
    further = ZeroPairFeatures(facts)
    return columns | zero_mention_columns(facts), lambda pairs: plain(pairs) | further(pairs)


def rows_of_one_language(layout: Layout) -> Ints:
    sizes = layout["mention"]
    marked: Bools = np.repeat([name in OF_ONE_LANGUAGE for name in sizes], list(sizes.values()))
    return np.flatnonzero(marked)


def encode_chunks(
    facts: MentionFacts, pairs: Candidates, layout: Layout, size: int
) -> Iterator[Chunk]:
    """About `size` pairs at a time. No anaphor's list is cut: some features compare candidates."""
    columns, pair_features = _features(facts, ranks_zeros(layout))
    mention_rows = encode(select_columns(columns, layout["mention"]))
    edges = np.unique(np.searchsorted(pairs.anaphor, pairs.anaphor[::size])).tolist()
    for own in map(slice, edges, [*edges[1:], len(pairs.anaphor)]):
        some = Candidates(pairs.anaphor[own], pairs.candidate[own])
        used, index = np.unique(np.stack([some.anaphor, some.candidate]), return_inverse=True)
        anaphor, candidate = index.reshape(2, -1)
        pair_rows = encode(select_columns(pair_features(some), layout["pair"]))
        yield Chunk(own, used, mention_rows[used], anaphor, candidate, pair_rows)


def select_columns(columns: Mapping[str, Column], sizes: Mapping[str, int]) -> dict[str, Column]:
    for name, size in sizes.items():
        if name not in columns or columns[name][1] != size:
            raise AnaphoraError(
                f"These weights read a feature, {name!r}, that this release does "
                "not compute. Upgrade spacy_anaphora, or train the component again."
            )
    return {name: columns[name] for name in sizes}
