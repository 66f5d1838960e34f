"""Features of whole partitions, after Ng (2005): of the grouping itself, and of its method.

Each is a rate per mention, so that one weight serves texts of any length.
"""

from collections.abc import Mapping

import numpy as np

from ..document.annotation import Floats, Ints
from ..document.arrays import unite
from .partition import Partition, Ranking, clashes


def describe_partitions(ranking: Ranking, partitions: Mapping[str, Partition]) -> dict[str, Floats]:
    """Each feature as an array of Docs by partitions."""
    table = ranking.table
    docs = len(table.tokens.docs)
    sizes = np.maximum(np.diff(table.bounds), 1)
    clusters = [partition.cluster for partition in partitions.values()]
    per_mention = [_describe(ranking, cluster, clusters) for cluster in clusters]
    features: dict[str, Floats] = {
        name: np.stack([np.bincount(table.doc, own[name], docs) / sizes for own in per_mention], 1)
        for name in per_mention[0]
    }
    return features | method_features(list(partitions), docs)


def method_features(names: list[str], docs: int) -> dict[str, Floats]:
    """A feature for each system, which is 1 for its own partition: some are better than others."""
    indicators = zip(names, np.eye(len(names)), strict=True)
    return {f"method:{name}": np.tile(indicator, (docs, 1)) for name, indicator in indicators}


def _describe(ranking: Ranking, cluster: Ints, rivals: list[Ints]) -> dict[str, Floats]:
    table = ranking.table
    count = len(table)
    is_linked = cluster != table.row
    anaphor, candidate = ranking.anaphor[ranking.likely], ranking.candidate[ranking.likely]
    inside = cluster[anaphor] == cluster[candidate]
    support = np.bincount(anaphor, ranking.probability[ranking.likely] * inside, count)
    belief = (support + ranking.none * ~is_linked) * ranking.joins
    size = np.bincount(cluster, minlength=count)[cluster]
    marks = unite(cluster, ranking.marks)
    has_phrase = np.bincount(cluster, ~table.is_pronoun, count)[cluster] > 0
    same_head = _shared(cluster, table.group_by(table.head_word))
    return {
        "linked_pronouns": is_linked & table.is_pronoun,
        "linked_phrases": is_linked & ~table.is_pronoun,
        "clusters": ~is_linked & (size > 1),
        "pronoun_belief": belief * table.is_pronoun,
        "phrase_belief": belief * ~table.is_pronoun,
        "clashes": clashes(marks)[cluster],
        "nameless": (size > 1) & ~has_phrase,
        "mixed_names": table.is_name * (1 - same_head / size),
        "consensus": np.mean([_overlap(cluster, rival) for rival in rivals], axis=0),
    }


def _shared(cluster: Ints, other: Ints) -> Ints:
    """For each mention, how many mentions are with it in both groupings."""
    keys = cluster * (other.max(initial=0) + 1) + other
    _, cell, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[cell]


def _overlap(cluster: Ints, other: Ints) -> Floats:
    return 2 * _shared(cluster, other) / (np.bincount(cluster)[cluster] + np.bincount(other)[other])
