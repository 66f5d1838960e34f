"""The path of links between two mentions of one cluster, found in logarithmic time.

A cluster's identity links form a tree. Besides its parent, each mention knows a farther ancestor,
chosen as in a skew-binary list, so a chain of a thousand pronouns is climbed in a few steps.
"""

from math import log
from typing import NamedTuple

from ..document.annotation import Relation, Resolution

_LEAST = 0.001


class Path(NamedTuple):
    """What the probabilities of some links come to. A path of no links is certain."""

    weakest: float = 1.0
    doubt: float = 0.0
    """Minus the logarithm of their product."""
    links: int = 0

    @classmethod
    def of_link(cls, probability: float) -> "Path":
        return cls(probability, -log(max(probability, _LEAST)), 1)

    def then(self, other: "Path") -> "Path":
        weakest = min(self.weakest, other.weakest)
        return Path(weakest, self.doubt + other.doubt, self.links + other.links)


class _Node(NamedTuple):
    depth: int
    parent: int
    to_parent: Path
    ancestor: int
    to_ancestor: Path


class Paths:
    """Mentions are rows. Parts of a cluster that no link joins count as surely one."""

    def __init__(self, links: Resolution) -> None:
        self._cluster: list[int] = links.cluster.tolist()
        self._neighbours: dict[int, list[tuple[int, float]]] = {}
        self._nodes: dict[int, _Node] = {}
        kept = links.relation == Relation.IDENTITY
        columns = (links.anaphor[kept], links.antecedent[kept], links.probability[kept])
        for one, other, probability in zip(*(each.tolist() for each in columns), strict=True):
            self._neighbours.setdefault(one, []).append((other, probability))
            self._neighbours.setdefault(other, []).append((one, probability))

    def between(self, one: int, other: int) -> Path:
        """Both must be in the same cluster."""
        path, nodes = Path(), self._nodes
        self._reach(one)
        self._reach(other)
        while one != other:
            if nodes[one].depth < nodes[other].depth:
                one, other = other, one
            low, high = nodes[one], nodes[other]
            if low.depth > high.depth:
                may_jump = nodes[low.ancestor].depth >= high.depth
            else:
                may_jump = low.ancestor != high.ancestor
            one = low.ancestor if may_jump else low.parent
            path = path.then(low.to_ancestor if may_jump else low.to_parent)
        return path

    def _reach(self, row: int) -> None:
        """Put the row into its cluster's tree, with all that is linked to it."""
        if row in self._nodes:
            return
        root = self._cluster[row]
        if row == root:
            self._nodes[row] = _Node(0, row, Path(), row, Path())
        else:
            self._reach(root)
            if row in self._nodes:
                return
            self._hang(row, root, Path())
        reached = [row]
        for parent in reached:
            for child, probability in self._neighbours.get(parent, ()):
                if child not in self._nodes and self._cluster[child] == root:
                    self._hang(child, parent, Path.of_link(probability))
                    reached.append(child)

    def _hang(self, row: int, parent: int, link: Path) -> None:
        above = self._nodes[parent]
        higher = self._nodes[above.ancestor]
        ancestor, path = parent, link
        if above.depth - higher.depth == higher.depth - self._nodes[higher.ancestor].depth:
            ancestor, path = higher.ancestor, link.then(above.to_ancestor).then(higher.to_ancestor)
        self._nodes[row] = _Node(above.depth + 1, parent, link, ancestor, path)
