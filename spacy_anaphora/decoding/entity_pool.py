"""A pool of whole partitions: a plain and a cautious decoding, each also with some clusters merged.

It learns which merges to make, and how to calibrate the probabilities of the links.
"""

from collections.abc import Sequence
from typing import Any

from .calibration import ChosenPairs
from .correction import Weights, correct, fit_correction
from .merging import Merges
from .partition import Decoding, Ranking
from .partition_features import describe_partitions
from .pool import Judged, Pool, Proposals

State = dict[str, Weights]
"""The weights that merge each decoding's clusters, by its name, and those of the `links`."""

_FOLDS = 3
_PENALTY = 3.0
_THRESHOLD = 0.44


class EntityPool(Pool):
    def __init__(self, weights_name: str = Pool.weights_name, *, merge: bool = True) -> None:
        super().__init__({"plain": Decoding(), "cautious": Decoding(pronoun_caution=1.5)})
        self.weights_name = weights_name
        self.merged = list(self.systems) if merge else []

    def propose(self, ranking: Ranking, state: State) -> Proposals:
        partitions = {name: system(ranking) for name, system in self.systems.items()}
        for name in self.merged:
            merges = Merges(ranking, partitions[name])
            probability = correct(merges.items, state[name])
            partitions[f"{name}_merged"] = merges.apply(probability, _THRESHOLD)
        for name, partition in partitions.items():
            links = ChosenPairs(ranking, partition)
            partitions[name] = links.apply(correct(links.items, state["links"]))
        return Proposals(partitions, describe_partitions(ranking, partitions))

    def fit(self, texts: Sequence[Judged]) -> tuple[dict[str, Any], dict[int, Proposals]]:
        cases = {
            name: [Merges(own, self.systems[name](own)).judge(gold) for own, gold in texts]
            for name in self.merged
        }

        def fit_on(numbers: Sequence[int]) -> State:
            own = {name: [each[n] for n in numbers] for name, each in cases.items()}
            return {"links": {}} | {name: fit_correction(own[name], _PENALTY) for name in own}

        # A text may come once for each parser, and its copies belong in one fold.
        distinct: dict[str, int] = {}
        wordings = (ranking.table.tokens.docs[0].text for ranking, _ in texts)
        folds = [distinct.setdefault(text, len(distinct)) % _FOLDS for text in wordings]
        everything = range(len(texts))
        proposals: dict[int, Proposals] = {}
        for held_out in set(folds):
            state = fit_on([n for n in everything if folds[n] != held_out] or everything)
            own = (n for n in everything if folds[n] == held_out)
            proposals |= {n: self.propose(texts[n][0], state) for n in own}
        return self.calibrate(texts, fit_on(everything)), proposals

    def calibrate(self, texts: Sequence[Judged], state: State) -> State:
        """The state with the links' probabilities fitted anew, which changes no decision."""
        cases = []
        for ranking, gold in texts:
            for partition in self.propose(ranking, state | {"links": {}}).partitions.values():
                cases.append(ChosenPairs(ranking, partition).judge(gold))
        return state | {"links": fit_correction(cases, _PENALTY)}
