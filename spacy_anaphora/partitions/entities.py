"""Each pronoun's options as entities, and what the text has said of each so far.

The mention ranker sees one pair at a time. Once a first partition exists, an option can be judged
by its whole cluster: how lately and how often it was named, and by which pronouns.
Noun phrases are left out: judging them in this way gained nothing.
"""

from functools import cached_property

import numpy as np

from ..document.annotation import Floats, Ints, Kind
from ..document.arrays import among, count_in_run, last_where, run_starts
from ..features.columns import Column, binned, capped, cross, flags
from ..lang.base import Gender, Number
from .decoding import Partition, Ranking, clashes

# A cluster is described by this many of its latest mentions: 2 to the power of the doublings.
_DOUBLINGS = 5
_SENTENCES = (1, 2, 3, 5, 9, 20)
CLASSES = 6


class EntityOptions:
    """One option for each pronoun and each cluster of the partition that holds a likely candidate.

    `pairs` are those likely pairs, and `option` gives the option of each.
    """

    def __init__(self, ranking: Ranking, partition: Partition) -> None:
        self.ranking, self.partition = ranking, partition
        table, cluster = ranking.table, partition.cluster
        self.asks = ranking.may_join & table.is_pronoun
        self.pairs = ranking.likely[self.asks[ranking.anaphor[ranking.likely]]]
        keys = ranking.anaphor[self.pairs] * len(table) + cluster[ranking.candidate[self.pairs]]
        keys, best, self.option = np.unique(keys, return_index=True, return_inverse=True)
        self.anaphor, self.entity = np.divmod(keys, max(len(table), 1))
        self.best_pair = self.pairs[best]
        self.mass = np.bincount(self.option, ranking.probability[self.pairs], len(keys))
        self.log_odds: Floats = np.log(self.mass / np.maximum(ranking.none[self.anaphor], 1e-4))

        # With the mentions sorted by cluster, an option's past runs from `first` to `last`.
        self.order = np.argsort(cluster, kind="stable")
        places = cluster[self.order] * len(table) + self.order
        self.first = np.searchsorted(places, self.entity * len(table))
        self.last = np.searchsorted(places, self.entity * len(table) + self.anaphor) - 1
        self.has_past = self.last >= self.first
        self.latest = np.where(
            self.has_past, self.order[self.last], ranking.candidate[self.best_pair]
        )

    def classes(self) -> Ints:
        """A number below `CLASSES` for each option's anaphor, which all features depend on."""
        grammar = self.ranking.table.grammar
        tests = [
            grammar.person == 1,
            grammar.person == 2,
            ~among(grammar.kind, Kind.PERSONAL, Kind.POSSESSIVE, Kind.REFLEXIVE),
            grammar.number == Number.PLURAL,
            among(grammar.gender, Gender.MASCULINE, Gender.FEMININE),
        ]
        return np.select(tests, range(CLASSES - 1), CLASSES - 1)[self.anaphor]

    @cached_property
    def columns(self) -> dict[str, Column]:
        return self._salience() | self._agreement() | self._grammar() | self._votes()

    def _salience(self) -> dict[str, Column]:
        ranking, a, latest = self.ranking, self.anaphor, self.latest
        table = ranking.table
        sentence = table.sentence
        phrase = last_where(~table.is_pronoun[self.order])[self.last]
        is_named = self.has_past & (phrase >= self.first)
        earlier = self.order[np.maximum(self.last - 3, self.first).clip(max=len(table) - 1)]
        by_recency = np.lexsort((-latest, a))
        recency = np.empty(len(a), dtype=np.int64)
        recency[by_recency] = count_in_run(a[by_recency], np.ones(len(a), dtype=bool))
        size = self.last - self.first + 1
        chosen = self.partition.chosen
        followers = np.bincount(ranking.candidate[chosen], minlength=len(table))
        doubt = np.zeros(len(table))
        doubt[ranking.anaphor[chosen]] = ranking.none[ranking.anaphor[chosen]]
        return {
            "size": binned(size, (1, 2, 3, 5, 9, 20)),
            "latest": binned(sentence[a] - sentence[latest], _SENTENCES),
            "named": binned(
                np.where(is_named, sentence[a] - sentence[self.order[phrase]], -1), (0, *_SENTENCES)
            ),
            "density": binned(
                np.where(size > 3, sentence[a] - sentence[earlier], -1), (0, *_SENTENCES[1:])
            ),
            "recency": capped(recency, 4),
            "latest_form": flags(table.is_pronoun[latest], table.is_subject[latest]),
            "latest_doubt": binned(doubt[latest], (0.001, 0.1, 0.3)),
            "spread": binned(ranking.probability[self.best_pair] / self.mass, (0.4, 0.7, 0.99)),
            "followers": capped(followers[a], 3),
        }

    def _agreement(self) -> dict[str, Column]:
        grammar, columns = self.ranking.table.grammar, {}
        for name, values in (("series", grammar.series), ("number", grammar.number)):
            own = (1 << values.astype(np.int64)) * (values > 0)
            ours, theirs = own[self.anaphor], self._gather(own)
            columns[name] = flags(ours & theirs != 0, ours & ~theirs != 0, theirs & ~ours != 0)
        return columns

    def _grammar(self) -> dict[str, Column]:
        ranking, a, latest = self.ranking, self.anaphor, self.latest
        table, grammar = ranking.table, ranking.table.grammar
        chosen = self.partition.chosen
        # What later pronouns say of the anaphor must also hold of the entity.
        ahead = ranking.marks.copy()
        np.bitwise_or.at(ahead, ranking.candidate[chosen], ranking.marks[ranking.anaphor[chosen]])
        marks = self._gather(ranking.marks)
        governor, quote = grammar.governor, table.quotes.quote
        return {
            "marks": flags(clashes(ahead[a] | marks), ahead[a] & marks != 0),
            "people": flags(
                self._gather(grammar.is_person),
                self._gather(grammar.is_thing),
                grammar.is_person[a],
            ),
            "forms": flags(self._gather(table.is_name), self._gather(grammar.kind == Kind.NOMINAL)),
            "bound": flags(
                (governor[a] == governor[latest]) & (governor[a] >= 0),
                table.stop[a] <= table.stop[latest],
                grammar.kind[a] == Kind.REFLEXIVE,
            ),
            "speech": cross(
                flags(quote[a] > 0, quote[latest] > 0), flags(self._gather(grammar.person < 3))
            ),
        }

    def _votes(self) -> dict[str, Column]:
        """Whether RAP and Hobbs's search choose the option. They err in other ways than we do."""
        from ..rankers.classic.hobbs import HOBBS
        from ..rankers.classic.salience import RAP

        ranking, votes = self.ranking, []
        for resolver in (RAP, HOBBS):
            is_chosen = resolver(ranking.table, ranking.pairs) > 0
            entity = np.full(len(ranking.table), -1)
            entity[ranking.anaphor[is_chosen]] = self.partition.cluster[
                ranking.candidate[is_chosen]
            ]
            votes.append(entity[self.anaphor] == self.entity)
        return {"votes": flags(*votes)}

    def _gather(self, sets: np.ndarray) -> np.ndarray:
        """For each option, the union over its latest mentions before the anaphor."""
        union, run = sets[self.order], np.cumsum(run_starts(self.partition.cluster[self.order]))
        for step in (2**n for n in range(_DOUBLINGS)):
            union[step:] |= union[:-step] * (run[step:] == run[:-step])
        return np.where(self.has_past, union[self.last], sets[self.latest])
