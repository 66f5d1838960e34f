"""The pool of Ng (2005): every mention-pair classifier with every clusterer.

The classifiers learn from one half of the training texts and propose partitions for the other,
from which the ranker learns. A system is named "instances/features/learner/clusterer".
"""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import product

import numpy as np
from thinc.api import Model

from ...decoding.likelihood import normalise
from ...decoding.partition import Partition, Ranking
from ...decoding.partition_features import method_features
from ...decoding.pool import Judged, Pool, Proposals, System
from ...document.annotation import Floats, Ints
from ...errors import AnaphoraError
from ...mentions.supervision import Labels, label_pairs
from ...mentions.table import MentionTable
from ..base import AntecedentModel
from .all_pairs import can_corefer
from .clusterers import Clusterer, best_first, cluster_links
from .learners.cases import State
from .mention_pairs import in_chunks
from .pair_classifiers import Describer, PairClassifiers, Verdict, log_odds, profile_of
from .partition_features import PairShares
from .rule_features import ng_cardie_features


class ClassifierPool(Pool):
    weights_name = "ng2005_pool"

    def __init__(
        self,
        classifiers: PairClassifiers,
        clusterers: Mapping[str, Clusterer],
        others: Mapping[str, System | AntecedentModel],
        only: Sequence[str] | None = None,
    ) -> None:
        """`others` are decodings of antecedent_ranker's output, or models that learn in one go."""
        parts = classifiers.instances, classifiers.features, classifiers.learners, clusterers
        if not all(parts) or any("/" in name for part in (*parts, others) for name in part):
            raise AnaphoraError(
                "The pool needs one or more each of instances, features, learners and clusterers, "
                'and no "/" in their names.'
            )
        for name, other in others.items():
            if isinstance(other, Model) and "fit" not in other.attrs:
                raise AnaphoraError(
                    f"The pool cannot train {name}, which learns by gradient descent. Make it the "
                    "model of antecedent_ranker, and put a decoding of it in the pool."
                )
        self.names = [*map("/".join, product(*parts)), *others]
        if only is not None:
            for name in only or ["(none)"]:
                self._check(name)
            self.names = [name for name in self.names if name in only]
        self.classifiers, self.clusterers = classifiers, clusterers
        self.others = {name: other for name, other in others.items() if name in self.names}
        used = (name.rpartition("/")[0] for name in self.names if name not in others)
        self.used = list(dict.fromkeys(used))

    def _check(self, system: str) -> None:
        if system not in self.names:
            raise AnaphoraError(
                f"The pool has no system {system!r}. Its names are like {self.names[0]!r}: "
                "instances, features, learner and clusterer."
            )

    def describe(self, system: str, state: State) -> str:
        self._check(system)
        if system in self.others:
            raise AnaphoraError(f"{system} is no pair classifier, so it has no tree or rules.")
        return self.classifiers.describe(state, system.rpartition("/")[0])

    def fit(self, texts: Sequence[Judged]) -> tuple[State, dict[int, Proposals]]:
        held_out = _second_half([ranking.table.tokens.docs[0].text for ranking, _ in texts])

        def first_half() -> Iterator[tuple[MentionTable, Labels]]:
            for n, (ranking, gold) in enumerate(texts):
                if n not in held_out:
                    yield ranking.table, label_pairs(ranking.table, ranking.pairs, gold)

        state = self.classifiers.fit(first_half(), self.used)
        state["models"] = {}
        for name, other in self.others.items():
            if isinstance(other, Model):
                model = deepcopy(other)
                model.attrs["fit"](model, first_half())
                state["models"][name] = model.to_bytes()
        return state, {n: self.propose(texts[n][0], state) for n in sorted(held_out)}

    def propose(self, ranking: Ranking, state: State) -> Proposals:
        shares = PairShares(ranking.table)
        verdicts = self._judge(ranking, state, shares if len(self.names) > 1 else None)
        beliefs = {
            name: _beliefs(ranking, accepted, log_odds(probability))
            for name, (accepted, probability) in verdicts.items()
        }
        partitions = {}
        for name in self.names:
            if name in self.others:
                partitions[name] = self._run_other(name, ranking, state)
            else:
                classifier, _, clusterer = name.rpartition("/")
                found = cluster_links(ranking, *verdicts[classifier], self.clusterers[clusterer])
                partitions[name] = replace(found, probability=beliefs[classifier])
        features = shares.features([each.cluster for each in partitions.values()])
        features |= method_features(list(partitions), len(ranking.table.tokens.docs))
        return Proposals(partitions, features)

    def _judge(
        self, ranking: Ranking, state: State, shares: PairShares | None
    ) -> dict[str, Verdict]:
        usable = np.flatnonzero(can_corefer(ranking.table, ranking.pairs))
        found = {name: [(usable[:0], np.zeros(0, dtype=np.float32))] for name in self.used}
        profile = profile_of(ranking.table, state)
        for chunk, pairs in in_chunks(profile, ranking.candidate[usable], ranking.anaphor[usable]):
            describe = Describer(pairs)
            verdicts = self.classifiers.judge(state, describe, self.used)
            for name, (accepted, probability) in verdicts.items():
                found[name].append((usable[chunk][accepted], probability))
            if shares is not None:
                shares.add(pairs, *describe(ng_cardie_features))
        return {
            name: (np.concatenate([at for at, _ in own]), np.concatenate([p for _, p in own]))
            for name, own in found.items()
        }

    def _run_other(self, name: str, ranking: Ranking, state: State) -> Partition:
        other = self.others[name]
        if not isinstance(other, Model):
            return other(ranking)
        if name not in state["models"]:
            raise AnaphoraError(
                f"The weights of partition_ranker hold nothing for {name}. Train the component."
            )
        model = deepcopy(other).from_bytes(state["models"][name])
        scores = model.predict((ranking.table, ranking.pairs))
        accepted = np.flatnonzero((scores > 0) & can_corefer(ranking.table, ranking.pairs))
        found = cluster_links(ranking, accepted, scores[accepted], best_first)
        return replace(found, probability=_beliefs(ranking, accepted, scores[accepted]))


def _beliefs(ranking: Ranking, accepted: Ints, scores: Floats) -> Floats:
    """As antecedent_ranker would report them. Links keep three decimals, so 16 bits will do."""
    probability = np.zeros(len(ranking.anaphor), dtype=np.float16)
    probability[accepted] = normalise(ranking.anaphor[accepted], scores)[0]
    return probability


def _second_half(texts: Sequence[str]) -> set[int]:
    """By a hash of each text, so that order does not matter and copies of one stay together."""
    digests = [hashlib.sha256(text.encode(errors="replace")).digest() for text in texts]
    ordered = sorted(set(digests))
    if len(ordered) < 2:
        raise AnaphoraError(
            "The pool trains its classifiers on half of the texts and its ranker on the rest, so "
            "it needs two different texts or more."
        )
    return {n for n, digest in enumerate(digests) if digest >= ordered[len(ordered) // 2]}
