"""RIPPER (Cohen 1995): rules for the positive class, grown, pruned, then optimised as a set.

A rule is a list of tests, and a test holds when an attribute lies between two values. What no
rule covers is negative. The description length (DL) of rules and errors decides what is kept.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log2

import numpy as np

from ....document.annotation import Bools, Floats, Ints
from ....errors import AnaphoraError
from .cases import Attribute, Cases, State, Values, laplace

Test = tuple[int, int, int]
"""(attribute, lowest, highest)"""

_HIGHEST = 255
_GROWING_SHARE = 2 / 3
_SURPLUS_BITS = 64
# Tests overlap in what they say, so a rule is charged half of its naive length.
_REDUNDANCY = 0.5


@dataclass(frozen=True)
class Ripper:
    optimisations: int = 2
    seed: int = 0

    def __post_init__(self) -> None:
        if min(self.optimisations, self.seed) < 0:
            raise AnaphoraError("RIPPER's `optimisations` and `seed` must be 0 or more.")

    def fit(self, cases: Cases) -> State:
        """`counts` are of the cases for which each rule is the first to hold, then of the rest."""
        learner = _RuleSet(cases, np.random.default_rng(self.seed))
        learner.cover()
        for _ in range(self.optimisations):
            learner.optimise()
            learner.cover()
        rules = [[list(test) for test in rule.tests] for rule in learner.rules]
        first = _first_to_hold(rules, cases.values)
        counts = np.bincount(first * 2 + cases.is_positive, cases.weight, 2 * len(rules) + 2)
        return {"rules": rules, "counts": counts.reshape(-1, 2).astype(np.int32)}

    def predict(self, state: State, values: Values) -> Floats:
        return laplace(state["counts"])[_first_to_hold(state["rules"], values)]

    def describe(self, state: State, attributes: Sequence[Attribute]) -> str:
        def say(attribute: int, lowest: int, highest: int) -> str:
            name, labels = attributes[attribute].name, attributes[attribute].labels
            if labels:
                return f"{name} = {labels[lowest]}"
            return f"{name} >= {lowest}" if highest == _HIGHEST else f"{name} <= {highest}"

        conditions = [" and ".join(say(*test) for test in rule) for rule in state["rules"]]
        return "\n".join(
            f"{condition}: {laplace(counts):.2f} ({counts[1]}+ {counts[0]}-)"
            for condition, counts in zip([*conditions, "otherwise"], state["counts"], strict=True)
        )


def _holds(values: Values, lowest: int, highest: int) -> Bools:
    return values == lowest if lowest == highest else (values >= lowest) & (values <= highest)


def _first_to_hold(rules: Sequence[Sequence[Sequence[int]]], values: Values) -> Ints:
    """Each test is made once, as a set of bits, whichever rules have it."""
    tests = {tuple(test) for rule in rules for test in rule}
    bits = {test: np.packbits(_holds(values[test[0]], *test[1:])) for test in tests}
    first = np.full(values.shape[1], len(rules))
    for n, rule in reversed(list(enumerate(rules))):
        covered = np.bitwise_and.reduce([bits[tuple(test)] for test in rule])
        first[np.unpackbits(covered, count=len(first)).view(bool)] = n
    return first


@dataclass(frozen=True)
class _Rule:
    tests: list[Test]
    rows: Ints
    """All the cases that it covers."""


class _RuleSet:
    def __init__(self, cases: Cases, random: np.random.Generator) -> None:
        self.cases, self.random = cases, random
        self.rules: list[_Rule] = []
        self.times_covered = np.zeros(len(cases), dtype=np.int32)
        self.everything = cases.totals(cases.row)
        self.covered = np.zeros(2)
        self.repeated = np.flatnonzero(cases.weight > 1)
        is_seen = cases.tally(cases.row).any(axis=0)
        self.possible_tests = int((is_seen * (1 + cases.is_numeric[cases.owner])).sum())

    def cover(self) -> None:
        """Add rules for the positives that are left, then drop any that lengthens the DL."""
        length = shortest = 0.0
        while self.covered[1] < self.everything[1] and length <= shortest + _SURPLUS_BITS:
            growing, pruning = self._split(self.times_covered == 0)
            tests = self._grow([], growing)
            if not tests:
                break
            rule = self._rule(tests[: laplace(self._prefixes(tests, pruning)).argmax() + 1])
            negatives, positives = self._gained(rule)
            if negatives >= positives:
                break
            length += self._added_length(rule)
            shortest = min(shortest, length)
            self._insert(len(self.rules), rule)
        for n in reversed(range(len(self.rules))):
            rule = self._remove(n)
            if self._added_length(rule) <= 0:
                self._insert(n, rule)

    def optimise(self) -> None:
        """Weigh each rule against a replacement, grown afresh, and a revision, grown from it."""
        is_left = np.ones(len(self.cases), dtype=bool)
        for n in range(len(self.rules)):
            variants = [self._remove(n)]
            growing, pruning = self._split(is_left)
            # The set's accuracy depends on this rule only where no other covers.
            pruning *= self.times_covered == 0
            for start in ([], variants[0].tests):
                if tests := self._grow(start, growing):
                    negatives, positives = self._prefixes(tests, pruning).T
                    variants.append(self._rule(tests[: (positives - negatives).argmax() + 1]))
            self._insert(n, min(variants, key=self._added_length))
            is_left[self.rules[n].rows] = False

    def _split(self, is_used: Bools) -> tuple[Floats, Floats]:
        """The weights of the cases to grow a rule on, and of those to prune it on."""
        weight = self.cases.weight
        drawn = self.random.random(len(weight), dtype=np.float32) < _GROWING_SHARE
        growing = drawn.astype(np.float64)
        growing[self.repeated] = self.random.binomial(
            weight[self.repeated].astype(np.int64), _GROWING_SHARE
        )
        return growing * is_used, (weight - growing) * is_used

    def _grow(self, start: list[Test], weight: Floats) -> list[Test]:
        """Add the test with the highest FOIL gain, until no negative is left or nothing gains."""
        cases, tests = self.cases, list(start)
        rows = self._narrow(np.flatnonzero(weight > 0), tests)
        is_numeric = cases.is_numeric[cases.owner]
        while (totals := cases.totals(rows, weight)).all():
            tally = cases.tally(rows, weight)
            up_to = cases.accumulate(tally)
            # For a nominal attribute "= value", twice; for a numeric one "<=", then ">=".
            options = np.where(is_numeric, [up_to, totals[:, None] - up_to + tally], tally)
            negatives, positives = (options * tally.any(axis=0)).transpose(1, 0, 2)
            precision = np.maximum(positives, 0.5) / np.maximum(positives + negatives, 1)
            gain = positives * np.log2(precision * totals.sum() / totals[1])
            if gain.max() <= 1e-9:
                break
            side, cell = divmod(int(gain.argmax()), len(cases.owner))
            value = int(cases.value[cell])
            limits = [(0, value), (value, _HIGHEST)][side] if is_numeric[cell] else (value, value)
            tests.append((int(cases.owner[cell]), *limits))
            rows = self._narrow(rows, tests[-1:])
        return tests

    def _narrow(self, rows: Ints, tests: list[Test]) -> Ints:
        for attribute, lowest, highest in tests:
            rows = rows[_holds(self.cases.values[attribute][rows], lowest, highest)]
        return rows

    def _prefixes(self, tests: list[Test], weight: Floats) -> Floats:
        """What the first test covers, what the first two do, and so on."""
        rows: Ints = np.flatnonzero(weight > 0)
        counts = []
        for test in tests:
            rows = self._narrow(rows, [test])
            counts.append(self.cases.totals(rows, weight))
        return np.array(counts)

    def _rule(self, tests: list[Test]) -> _Rule:
        return _Rule(tests, self._narrow(self.cases.row, tests))

    def _gained(self, rule: _Rule) -> Floats:
        """What the rule covers, and the set does not."""
        return self.cases.totals(rule.rows[self.times_covered[rule.rows] == 0])

    def _insert(self, place: int, rule: _Rule) -> None:
        self.covered += self._gained(rule)
        self.times_covered[rule.rows] += 1
        self.rules.insert(place, rule)

    def _remove(self, place: int) -> _Rule:
        rule = self.rules.pop(place)
        self.times_covered[rule.rows] -= 1
        self.covered -= self._gained(rule)
        return rule

    def _added_length(self, rule: _Rule) -> float:
        """How the DL would change if the rule joined the set."""
        k = len(rule.tests)
        count_bits = log2(k) + (2 * log2(log2(k)) if k > 1 else 0)
        own = _REDUNDANCY * (count_bits + subset_bits(self.possible_tests, k))
        after = self._error_bits(self.covered + self._gained(rule))
        return own + after - self._error_bits(self.covered)

    def _error_bits(self, covered: Floats) -> float:
        """Cohen's code expects false positives and false negatives to be equally many.

        So the errors on the larger side are priced at that rate, which makes it costly to trade
        one kind for more of the other.
        """
        left = self.everything - covered
        false_positives, false_negatives = covered[0], left[1]
        sides = [(covered.sum(), false_positives), (left.sum(), false_negatives)]
        smaller, (size, errors) = sorted(sides)
        expected = (false_positives + false_negatives) / 2 / size
        return subset_bits(*smaller) + subset_bits(size, errors, expected)


def subset_bits(size: float, chosen: float, rate: float | None = None) -> float:
    """The bits that name `chosen` items out of `size`, when each is expected at `rate`."""
    rate = chosen / max(size, 1) if rate is None else rate
    rate = min(max(rate, 1e-12), 1 - 1e-12)
    return -chosen * log2(rate) - (size - chosen) * log2(1 - rate)
