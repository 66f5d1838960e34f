"""Which things are the same, given groups of things that are."""

from collections.abc import Hashable, Sequence
from typing import Any


def join_groups(groups: Sequence[Sequence[Hashable]]) -> Any:
    """A SciPy `DisjointSet`, where `result[a] == result[b]` if groups connect a with b."""
    # Imported late: it takes half a second, which every command would pay.
    from scipy.cluster.hierarchy import DisjointSet

    same = DisjointSet(member for group in groups for member in group)
    for group in groups:
        for member in group[1:]:
            same.merge(group[0], member)
    return same
