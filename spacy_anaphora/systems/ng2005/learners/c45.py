"""C4.5 (Quinlan 1993): gain ratio, a branch per nominal value, and pessimistic pruning.

Numeric tests pay for their choice of threshold, as in release 8 (Quinlan 1996).
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist

import numpy as np
from scipy.special import xlogy

from ....document.annotation import Floats, Ints
from ....errors import AnaphoraError
from .cases import Attribute, Cases, State, Values, laplace

_LEAF = _NOMINAL = -1
_NOISE = 1e-6


@dataclass
class _Node:
    counts: Floats
    attribute: int = _LEAF
    threshold: int = _NOMINAL
    children: list["_Node"] = field(default_factory=list)
    charge: float = 0.0
    """The errors that pruning expects of the subtree."""

    def branches(self, cases: Cases, rows: Ints) -> list[Ints]:
        values = cases.values[self.attribute, rows]
        if self.threshold != _NOMINAL:
            return [rows[values <= self.threshold], rows[values > self.threshold]]
        return [rows[values == n] for n in range(len(cases.attributes[self.attribute].labels))]


@dataclass(frozen=True)
class C45:
    confidence: float = 0.25
    """The lower, the more is pruned."""
    min_cases: int = 2
    """At least two branches of a test must have this many cases."""

    def __post_init__(self) -> None:
        if not 0 < self.confidence <= 0.5 or self.min_cases < 1:
            raise AnaphoraError(
                "C4.5 needs a `confidence` above 0 and up to 0.5, and `min_cases` of 1 or more, "
                f"not {self.confidence} and {self.min_cases}."
            )

    def fit(self, cases: Cases) -> State:
        """Nodes in breadth-first order; the children of one are consecutive, from `child`."""
        root = self._grow(cases, cases.row, cases.tally(cases.row))
        nodes = [self._prune(root, cases, cases.row)]
        child, probability = [], [laplace(nodes[0].counts)]
        for n, node in enumerate(nodes):
            child.append(len(nodes))
            nodes += node.children
            # A branch that no case took answers as its parent does.
            probability += [
                laplace(each.counts) if each.counts.any() else probability[n]
                for each in node.children
            ]
        return {
            "attribute": np.array([node.attribute for node in nodes], dtype=np.int16),
            "threshold": np.array([node.threshold for node in nodes], dtype=np.int16),
            "child": np.array(child, dtype=np.int32),
            "counts": np.array([node.counts for node in nodes], dtype=np.int32),
            "probability": np.array(probability, dtype=np.float32),
        }

    def predict(self, state: State, values: Values) -> Floats:
        attribute, threshold, child = state["attribute"], state["threshold"], state["child"]
        reached = np.zeros(values.shape[1], dtype=np.int64)
        moving = np.flatnonzero(attribute[reached] != _LEAF)
        while len(moving):
            node = reached[moving]
            value, cut = values[attribute[node], moving], threshold[node]
            reached[moving] = node = child[node] + np.where(cut == _NOMINAL, value, value > cut)
            moving = moving[attribute[node] != _LEAF]
        return state["probability"][reached]

    def describe(self, state: State, attributes: Sequence[Attribute]) -> str:
        def outcome(node: int) -> str:
            negatives, positives = state["counts"][node]
            return f"{state['probability'][node]:.2f} ({positives}+ {negatives}-)"

        def lines(node: int, indent: str) -> Iterator[str]:
            attribute, cut = attributes[state["attribute"][node]], state["threshold"][node]
            tests = [f"= {label}" for label in attribute.labels] or [f"<= {cut}", f"> {cut}"]
            for child, test in enumerate(tests, state["child"][node]):
                if state["attribute"][child] == _LEAF:
                    yield f"{indent}{attribute.name} {test}: {outcome(child)}"
                else:
                    yield f"{indent}{attribute.name} {test}"
                    yield from lines(child, indent + "|  ")

        return outcome(0) if state["attribute"][0] == _LEAF else "\n".join(lines(0, ""))

    def _grow(self, cases: Cases, rows: Ints, tally: Floats) -> _Node:
        node = _Node(tally[:, cases.owner == 0].sum(axis=1))
        test = self._best_test(cases, tally, node.counts) if node.counts.all() else None
        if test is None:
            return node
        node.attribute, node.threshold = test
        branches = node.branches(cases, rows)
        # Most tests split off a few cases, so the largest branch is counted by subtraction.
        largest = int(np.argmax([len(each) for each in branches]))
        tallies = [cases.tally(each) for n, each in enumerate(branches) if n != largest]
        tallies.insert(largest, tally - sum(tallies))
        node.children = [self._grow(cases, *each) for each in zip(branches, tallies, strict=True)]
        return node

    def _best_test(self, cases: Cases, tally: Floats, counts: Floats) -> tuple[int, int] | None:
        """(attribute, threshold). Information is in nats, summed over the cases."""
        starts, total, sizes = cases.starts, counts.sum(), tally.sum(axis=0)
        before = _information(counts)
        gain = before - np.add.reduceat(_information(tally), starts)
        spread = xlogy(total, total) - np.add.reduceat(xlogy(sizes, sizes), starts)
        is_valid = np.add.reduceat(sizes >= self.min_cases, starts) >= 2
        threshold = np.full(len(starts), _NOMINAL)

        below = cases.accumulate(tally)
        above = counts[:, None] - below
        sides = np.stack([below.sum(axis=0), above.sum(axis=0)])
        fewest = max(self.min_cases, min(25, total / 20))
        is_cut = (sizes > 0) & (sides.min(axis=0) >= fewest)
        cut_gain = before - _information(below) - _information(above)
        for attribute in np.flatnonzero(cases.is_numeric):
            cuts = np.flatnonzero(is_cut & (cases.owner == attribute))
            is_valid[attribute] = False
            if len(cuts):
                cell = cuts[cut_gain[cuts].argmax()]
                gain[attribute] = cut_gain[cell] - np.log(len(cuts))
                spread[attribute] = _information(sides[:, cell])
                threshold[attribute], is_valid[attribute] = cases.value[cell], gain[attribute] > 0

        if not (is_valid & (gain > _NOISE)).any():
            return None
        rivals = np.flatnonzero(is_valid & (gain >= gain[is_valid].mean() - _NOISE))
        best = rivals[(gain[rivals] / spread[rivals]).round(9).argmax()]
        return int(best), int(threshold[best])

    def _prune(self, node: _Node, cases: Cases, rows: Ints) -> _Node:
        """The cheapest of the subtree, a leaf, and the subtree's largest branch in its place."""
        node.counts = cases.totals(rows)
        leaf = _Node(node.counts, charge=self.charge(node.counts))
        if not node.children:
            return leaf
        branches = node.branches(cases, rows)
        node.children = [
            self._prune(child, cases, own)
            for child, own in zip(node.children, branches, strict=True)
        ]
        node.charge = sum(child.charge for child in node.children)
        largest = int(np.argmax([child.counts.sum() for child in node.children]))
        others = np.concatenate(branches[:largest] + branches[largest + 1 :])
        raised = self._charge_with(node.children[largest], cases, others)
        if leaf.charge <= min(node.charge, raised) + _NOISE:
            return leaf
        if raised <= node.charge + _NOISE:
            return self._prune(node.children[largest], cases, rows)
        return node

    def _charge_with(self, node: _Node, cases: Cases, added: Ints) -> float:
        if not len(added):
            return node.charge
        if not node.children:
            return self.charge(node.counts + cases.totals(added))
        branches = zip(node.children, node.branches(cases, added), strict=True)
        return sum(self._charge_with(child, cases, own) for child, own in branches)

    def charge(self, counts: Floats) -> float:
        """The upper confidence limit of the number of errors at a leaf."""
        errors, others = sorted(counts.tolist())
        n = errors + others
        if not errors:
            return n and n * (1 - self.confidence ** (1 / n))
        z, f = NormalDist().inv_cdf(1 - self.confidence), (errors + 0.5) / n
        margin = z * sqrt(f * (1 - f) / n + z * z / (4 * n * n))
        return n * (f + z * z / (2 * n) + margin) / (1 + z * z / n)


def _information(counts: Floats) -> Floats:
    """The entropy of the counts along the first axis, times their sum."""
    total = counts.sum(axis=0)
    return xlogy(total, total) - xlogy(counts, counts).sum(axis=0)
