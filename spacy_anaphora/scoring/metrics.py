"""Coreference metrics over partitions of any hashable mentions.

The key is the gold annotation, and the response is the one that is judged.
MUC is from Vilain et al. (1995), B3 from Bagga & Baldwin (1998), CEAF from Luo (2005), BLANC from
Recasens & Hovy (2011) and Luo et al. (2014), and LEA from Moosavi & Strube (2016). A mention on one
side only is neither added to the other nor removed (Pradhan et al. 2014). 0/0 counts as 0.

Every metric reads only the cluster sizes and the non-empty intersections, of which there are at
most as many as mentions. For a corpus, add the documents' counts before reading `p`, `r` or `f`.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass

from ..errors import AnaphoraError
from .assignment import best_pairs

Partition = Sequence[Collection[Hashable]]
Sizes = list[int]
"""The number of mentions in each cluster of one side."""
Shared = Counter[tuple[int, int]]
"""The number of mentions that a cluster of the key and one of the response have in common."""


@dataclass(frozen=True)
class Counts:
    """The numerators and denominators of precision and recall."""

    p_num: float = 0.0
    p_den: float = 0.0
    r_num: float = 0.0
    r_den: float = 0.0

    @classmethod
    def of(cls, right: float, proposed: float, wanted: float) -> "Counts":
        """For a measure that counts the same right answers on both sides."""
        return cls(right, proposed, right, wanted)

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.p_num + other.p_num,
            self.p_den + other.p_den,
            self.r_num + other.r_num,
            self.r_den + other.r_den,
        )

    @property
    def p(self) -> float:
        return self.p_num / self.p_den if self.p_den else 0.0

    @property
    def r(self) -> float:
        return self.r_num / self.r_den if self.r_den else 0.0

    @property
    def f(self) -> float:
        p, r = self.p, self.r
        return 2 * p * r / (p + r) if p + r else 0.0


@dataclass(frozen=True)
class BlancCounts:
    """Pairs of mentions in the same cluster, and in different clusters.

    Each figure is the mean over the two kinds of pair. The CoNLL scorer leaves out of the mean
    a kind that the key lacks. The CorefUD scorer (`corefud`) does so only if both sides lack it.
    """

    same: Counts = Counts()
    different: Counts = Counts()
    corefud: bool = False

    def __add__(self, other: "BlancCounts") -> "BlancCounts":
        corefud = self.corefud or other.corefud
        return BlancCounts(self.same + other.same, self.different + other.different, corefud)

    def _mean(self, same: float, different: float) -> float:
        kinds = sum(
            bool(kind.r_den or (self.corefud and kind.p_den))
            for kind in (self.same, self.different)
        )
        return (same + different) / kinds if kinds else 0.0

    @property
    def p(self) -> float:
        return self._mean(self.same.p, self.different.p)

    @property
    def r(self) -> float:
        return self._mean(self.same.r, self.different.r)

    @property
    def f(self) -> float:
        return self._mean(self.same.f, self.different.f)


def muc(keys: Sizes, responses: Sizes, shared: Shared) -> Counts:
    """The links needed to join each cluster, and how many of them the other side has."""
    found = sum(shared.values()) - len(shared)
    return Counts.of(found, sum(responses) - len(responses), sum(keys) - len(keys))


def b3(keys: Sizes, responses: Sizes, shared: Shared) -> Counts:
    """For each mention, the share of its cluster that is with it on the other side too."""
    precision = sum(n * n / responses[r] for (_, r), n in shared.items())
    recall = sum(n * n / keys[k] for (k, _), n in shared.items())
    return Counts(precision, sum(responses), recall, sum(keys))


def ceaf_m(keys: Sizes, responses: Sizes, shared: Shared) -> Counts:
    """The mentions shared under the best one-to-one pairing of clusters."""
    found = sum(shared[pair] for pair in best_pairs(shared))
    return Counts.of(found, sum(responses), sum(keys))


def ceaf_e(keys: Sizes, responses: Sizes, shared: Shared) -> Counts:
    """The Dice similarity of clusters under their best one-to-one pairing."""
    similarity = {(k, r): 2 * n / (keys[k] + responses[r]) for (k, r), n in shared.items()}
    found = sum(similarity[pair] for pair in best_pairs(similarity))
    return Counts.of(found, len(responses), len(keys))


def lea(keys: Sizes, responses: Sizes, shared: Shared) -> Counts:
    """The share of each cluster's links that were found, weighted by the cluster's size."""
    precision = recall = 0.0
    for (k, r), n in shared.items():
        if n > 1:
            precision += n * (n - 1) / (responses[r] - 1)
            recall += n * (n - 1) / (keys[k] - 1)
        elif keys[k] == responses[r] == 1:
            # A singleton's one link is to itself, and only another singleton has it.
            precision += 1
            recall += 1
    return Counts(precision, sum(responses), recall, sum(keys))


def blanc(keys: Sizes, responses: Sizes, shared: Shared) -> BlancCounts:
    """The pairs of mentions that both sides join, and that both sides keep apart."""
    by_key: Counter[int] = Counter()
    by_response: Counter[int] = Counter()
    for (k, r), n in shared.items():
        by_key[k] += n
        by_response[r] += n
    joined = _pairs(shared.values())
    joined_by_either = _pairs(by_key.values()) + _pairs(by_response.values()) - joined
    apart = _pairs([sum(shared.values())]) - joined_by_either
    key_links, response_links = _pairs(keys), _pairs(responses)
    return BlancCounts(
        Counts.of(joined, response_links, key_links),
        Counts.of(
            apart, _pairs([sum(responses)]) - response_links, _pairs([sum(keys)]) - key_links
        ),
    )


def mention_detection(keys: Sizes, responses: Sizes, shared: Shared) -> Counts:
    """The mentions that both sides have, whatever their clusters."""
    return Counts.of(sum(shared.values()), sum(responses), sum(keys))


def _pairs(sizes: Iterable[int]) -> int:
    return sum(n * (n - 1) // 2 for n in sizes)


def overlap(key: Partition, response: Partition) -> tuple[Sizes, Sizes, Shared]:
    """The three arguments of every metric."""
    keys, in_key = _index(key, "key")
    responses, in_response = _index(response, "response")
    shared = Counter((k, in_response[m]) for m, k in in_key.items() if m in in_response)
    return keys, responses, shared


def _index(partition: Partition, side: str) -> tuple[list[int], dict[Hashable, int]]:
    clusters = [cluster for cluster in partition if len(cluster)]
    sizes = [len(cluster) for cluster in clusters]
    cluster_of = {mention: i for i, cluster in enumerate(clusters) for mention in cluster}
    if len(cluster_of) < sum(sizes):
        [(mention, _)] = Counter(m for cluster in clusters for m in cluster).most_common(1)
        raise AnaphoraError(
            f"The {side} lists the mention {mention!r} more than once. "
            "A mention can be scored in one cluster only."
        )
    return sizes, cluster_of
