"""The pool that ranks locally, and how it learns from the third stage's held-out predictions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from ..document.annotation import Bools, Floats, Ints
from ..errors import AnaphoraError
from ..mentions.supervision import Gold
from .calibration import describe_links
from .correction import correct, fit_correction
from .entities import Sort
from .entity_features import (
    HEARER_CLUES,
    SLOPES,
    SPEAKER_CLUES,
    STARTING_WEIGHTS,
    get_scorer,
    name_features,
    of_sort,
)
from .likelihood import marginal_loss
from .local_ranking import Decision, LocalRanking
from .partition import Decoding, Partition, Ranking
from .pool import Judged, Pool

State = dict[str, Any]
"""The weights of the `features`, and those that calibrate the `links`."""

SHIPPED = {"default": "entities", "fast": "fast_entities", "transformer": "transformer_entities"}

# A link that is a little less likely than none still raises the scores of clusters.
_CAUTION = 0.6
_RIVALS = {"cautious": 3.0, "bold": 0.2}
_ROUNDS = 2
_TRUSTED = Sort.HE_SHE, Sort.IT, Sort.THEY, Sort.SPEAKER, Sort.HEARER, Sort.LISTENER
_PENALTY = 10.0


class LocalPool(Pool):
    """`weights` names the preset for whose antecedent_ranker the shipped weights were fitted."""

    def __init__(self, weights: str = "default") -> None:
        if weights not in SHIPPED:
            raise AnaphoraError(f"`pool.weights` is {weights!r}. Choose {', '.join(SHIPPED)}.")
        super().__init__({"plain": Decoding()})
        self.weights_name = SHIPPED[weights]

    def decide(self, ranking: Ranking, state: State, weights: dict[str, float]) -> Partition:
        partition = self._decode(ranking, state).partition()
        assert partition.links is not None
        items = describe_links(ranking.table, partition.links.anaphor, partition.links.probability)
        probability = correct(items, state.get("links", {}))
        return replace(partition, links=replace(partition.links, probability=probability))

    def rank(
        self, ranking: Ranking, state: State, weights: dict[str, float]
    ) -> tuple[dict[str, Partition], Floats]:
        """The winners of all local rankings, and beside them what other settings would give.

        A partition loses what its choice lacks of the best one's score, in each local ranking.
        """
        best = self._decode(ranking, state, record=True)
        partitions = {"entities": best.partition()}
        for name, caution in _RIVALS.items():
            partitions[name] = self._decode(ranking, state, caution).partition()
        partitions |= {name: system(ranking) for name, system in self.systems.items()}
        scores = np.zeros((len(ranking.table.tokens.docs), len(partitions)))
        for decision in best.decisions or ():
            if decision.row >= 0:
                own = [_score(decision, each.cluster, best.caution) for each in partitions.values()]
                scores[ranking.table.doc[decision.row]] += np.minimum(np.array(own) - own[0], 0)
        return partitions, scores

    def learn(self, texts: Sequence[Judged]) -> State:
        """Each round learns from the entities that the round before it formed."""
        state: State = {"features": {}}
        for _ in range(_ROUNDS):
            cases = []
            for ranking, gold in texts:
                decoded = self._decode(ranking, state, record=True)
                cases += _judge(decoded.decisions or [], decoded.partition().cluster, gold)
            state = {"features": STARTING_WEIGHTS | fit_features(cases)}
        return self.calibrate(texts, state)

    def trusting(self, texts: Sequence[Judged], state: State, factor: float) -> State:
        """The state with more weight on the third stage's odds for pronouns and voices.

        The likeliest weights overrule a good third stage more often than the scores reward.
        """
        features = dict(state["features"])
        for sort in _TRUSTED:
            (name,) = of_sort(sort, ["odds"])
            features[name] = round(factor * features[name], 3)
        return self.calibrate(texts, state | {"features": features})

    def calibrate(self, texts: Sequence[Judged], state: State) -> State:
        """The state with the links' probabilities fitted anew, which changes no decision."""
        cases = []
        for ranking, gold in texts:
            links = self._decode(ranking, state).partition().links
            assert links is not None
            own, theirs = gold.entity[links.anaphor], gold.entity[links.antecedent]
            is_judged = gold.is_labelled[links.anaphor] & (
                gold.is_closed[links.anaphor] | (theirs >= 0)
            )
            is_judged &= (gold.is_labelled | gold.lists_pronouns | ~ranking.table.is_pronoun)[
                links.antecedent
            ]
            items = describe_links(ranking.table, links.anaphor, links.probability)
            cases.append((items, (own >= 0) & (own == theirs), is_judged))
        return state | {"links": fit_correction(cases, _PENALTY)}

    def _decode(
        self, ranking: Ranking, state: State, caution: float = _CAUTION, *, record: bool = False
    ) -> LocalRanking:
        scorer = get_scorer(tuple(state.get("features", {}).items()))
        return LocalRanking(ranking, scorer, caution=caution, record=record)


def _score(decision: Decision, cluster: Ints, apart: float) -> float:
    """That of the option which a partition has taken."""
    known = (each for each in decision.options if each.target < len(cluster))
    taken = (each.score for each in known if cluster[each.target] == cluster[decision.row])
    return max(taken, default=apart)


def _judge(
    decisions: list[Decision], cluster: Ints, gold: Gold
) -> list[tuple[Decision, list[bool]]]:
    """An entity is right if most of its mentions are; failing any such, if the candidate is."""
    clusters, entities = cluster.tolist(), gold.entity.tolist()
    shared = Counter(zip(clusters, entities, strict=True))
    sizes = Counter(own for own, entity in zip(clusters, entities, strict=True) if entity >= 0)
    judged = []
    for decision in decisions:
        row = decision.row
        targets = [option.target for option in decision.options]
        if (
            row < 0
            or not (gold.is_labelled[row] and gold.is_closed[row])
            or max(targets) >= len(clusters)
        ):
            continue
        entity, mostly = entities[row], []
        for own in (clusters[target] for target in targets):
            itself = own == clusters[row]
            mostly.append(entity >= 0 and 2 * (shared[own, entity] - itself) > sizes[own] - itself)
        by_candidate = [entities[target] == entity >= 0 for target in targets]
        judged.append((decision, mostly if any(mostly) else by_candidate))
    return judged


def fit_features(cases: Sequence[tuple[Decision, list[bool]]]) -> dict[str, float]:
    """The weights under which the right options are likeliest, held near the starting ones."""
    from scipy.optimize import minimize
    from scipy.sparse import csr_matrix

    if not cases:
        return {}
    column: dict[str, int] = {}
    cells: list[tuple[int, int, float]] = []
    owners: list[int] = []
    named = cache(lambda key: (names := name_features(key)) + of_sort(key[0], names))
    for n, (decision, _) in enumerate(cases):
        slopes = of_sort(decision.sort, SLOPES)
        for option in decision.options:
            values = dict.fromkeys(named(option.key), 1.0)
            values.update(zip(slopes, option.values, strict=True))
            row = len(owners)
            cells += [(row, column.setdefault(name, len(column)), x) for name, x in values.items()]
            owners.append(n)
    rows, columns, entries = zip(*cells, strict=True)
    design = csr_matrix((entries, (rows, columns)))
    is_right: Bools = np.concatenate([right for _, right in cases])
    start, owner = np.array([STARTING_WEIGHTS.get(name, 0.0) for name in column]), np.array(owners)

    def objective(weights: Floats) -> tuple[float, Floats]:
        loss, gradient = marginal_loss(owner, design @ weights, is_right, np.ones_like(is_right))
        moved = weights - start
        return loss + _PENALTY * moved @ moved / 2, design.T @ gradient + _PENALTY * moved

    # Or the turns of transcripts would teach the quotations of fiction.
    fixed = SPEAKER_CLUES | HEARER_CLUES
    bounds = [(fixed.get(name), fixed.get(name)) for name in column]
    fitted = minimize(objective, start, jac=True, method="L-BFGS-B", bounds=bounds).x
    return dict(zip(column, fitted.round(3).tolist(), strict=True))
