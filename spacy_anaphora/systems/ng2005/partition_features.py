"""The partition features of Ng (2005).

For each value of each nominal pair feature: the share of the pairs inside a cluster that have it,
and the share of the pairs across clusters. Few pairs inside should disagree in gender, say.
"""

from collections.abc import Sequence

import numpy as np

from ...document.annotation import Floats, Ints
from ...document.arrays import run_starts
from ...mentions.table import MentionTable
from .learners.cases import Attribute, Values
from .mention_pairs import MentionPairs


class PairShares:
    """Keeps a bit per pair and value, while the partitions are not yet known."""

    def __init__(self, table: MentionTable) -> None:
        self.table = table
        self.names: list[str] = []
        self._chunks: list[tuple[Ints, Ints, Values]] = []

    def add(self, pairs: MentionPairs, attributes: Sequence[Attribute], values: Values) -> None:
        has = {
            f"{attribute.name}={label}": np.packbits(column == value)
            for attribute, column in zip(attributes, values, strict=True)
            for value, label in enumerate(attribute.labels)
        }
        self.names = list(has)
        self._chunks.append((pairs.earlier, pairs.later, np.stack(list(has.values()))))

    def features(self, clusters: Sequence[Ints]) -> dict[str, Floats]:
        """Each as an array of Docs by partitions. The share of no pairs is 0."""
        table = self.table
        # The last column counts the pairs themselves.
        inside = np.zeros((len(table.tokens.docs), len(clusters), len(self.names) + 1))
        overall = np.zeros_like(inside[:, :1])
        cluster = np.stack(clusters, axis=1).astype(np.int32)
        for earlier, later, bits in self._chunks:
            has = np.ones((len(bits) + 1, len(later)), dtype=np.float32)
            has[:-1] = np.unpackbits(bits, axis=1, count=len(later))
            is_inside = (cluster[earlier] == cluster[later]).astype(np.float32)
            cuts = np.flatnonzero(run_starts(table.doc[later])).tolist()
            for own in map(slice, cuts, [*cuts[1:], len(later)]):
                doc = table.doc[later[own.start]]
                inside[doc] += (has[:, own] @ is_inside[own]).T
                overall[doc] += has[:, own].sum(axis=1)
        features: dict[str, Floats] = {}
        for side, counts in (("inside", inside), ("across", overall - inside)):
            shares = counts / np.maximum(counts[..., -1:], 1)
            features |= {f"{side}:{name}": shares[..., n] for n, name in enumerate(self.names)}
        return features
