"""The default pool: decodings of the ranker's scores, before and after entities have their say."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from .decoding import Decoding, Ranking
from .features import describe_partitions
from .pool import Judged, Pool, Proposals
from .rescoring import Weights, fit_rescoring, rescore

_FOLDS = 3
_PENALTY = 60.0


class EntityPool(Pool):
    """The first of `systems` gives the partition from which the probabilities are revised."""

    def __init__(self) -> None:
        first = Decoding()
        super().__init__(
            {"pairs": first, "pairs_bold": replace(first, caution=first.caution * 0.7)}
        )
        self.revised = {
            "entities": first,
            "entities_bold": replace(first, pronoun_caution=first.pronoun_caution / 2),
        }

    def propose(self, ranking: Ranking, state: Weights) -> Proposals:
        partitions = {name: system(ranking) for name, system in self.systems.items()}
        revised = rescore(ranking, next(iter(partitions.values())), state)
        for name, system in self.revised.items():
            partitions[name] = replace(system(revised), probability=revised.probability)
        return Proposals(partitions, describe_partitions(revised, partitions))

    def fit(self, texts: Sequence[Judged]) -> tuple[dict[str, Any], dict[int, Proposals]]:
        first = next(iter(self.systems.values()))
        cases = [(ranking, first(ranking), gold) for ranking, gold in texts]
        # A text may come once for each parser, and its copies belong in one fold.
        distinct: dict[str, int] = {}
        wordings = (ranking.table.tokens.docs[0].text for ranking, _ in texts)
        folds = [distinct.setdefault(text, len(distinct)) % _FOLDS for text in wordings]
        proposals: dict[int, Proposals] = {}
        for held_out in set(folds):
            others = [case for case, fold in zip(cases, folds, strict=True) if fold != held_out]
            weights = fit_rescoring(others or cases, _PENALTY)
            own = (n for n, fold in enumerate(folds) if fold == held_out)
            proposals |= {n: self.propose(texts[n][0], weights) for n in own}
        return fit_rescoring(cases, _PENALTY), proposals
