"""The features of mentions and pairs as rows of two embedding tables.

Weights record the layout that they were trained with and read only its columns, so a release may
add a column, but never changes what an existing one means.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...document.annotation import Bools, Candidates, Ints
from ...errors import AnaphoraError
from ...mentions.columns import Column, encode
from .mention_features import OF_ONE_LANGUAGE, MentionFacts, mention_columns
from .pair_features import PairFeatures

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
    parts = {"mention": mention_columns(facts), "pair": PairFeatures(facts)(pairs)}
    return {part: {name: size for name, (_, size) in own.items()} for part, own in parts.items()}


def rows_of_one_language(layout: Layout) -> Ints:
    sizes = layout["mention"]
    marked: Bools = np.repeat([name in OF_ONE_LANGUAGE for name in sizes], list(sizes.values()))
    return np.flatnonzero(marked)


def encode_chunks(
    facts: MentionFacts, pairs: Candidates, layout: Layout, size: int
) -> Iterator[Chunk]:
    """About `size` pairs at a time. No anaphor's list is cut: some features compare candidates."""
    mention_rows = encode(select_columns(mention_columns(facts), layout["mention"]))
    pair_features = PairFeatures(facts)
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
