"""Ranks groupings locally, after Ng (2005), who proposes whole partitions and learns to rank them.

Here a proposal covers only the entities that compete for one mention: each is a grouping in which
the mention joins one of them, or none. The best is kept, and the next mention meets the entities
as they then stand. The names of one bearer are joined beforehand, over the whole text.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from math import exp, log

import numpy as np

from ..document.arrays import among
from ..lang.base import Role
from ..mentions.cast import Cast, Match
from ..mentions.names import Type
from ..mentions.speech import Speech
from .clues import Clues, find_clues
from .entities import GENDERS, IT, PHRASE, THEY, Entities, Sort, sort_mentions
from .entity_features import CLUE, Key, Scorer
from .partition import Links, Partition, Ranking
from .voices import Voices

FLOOR = 0.01
"""Added to a probability before its log is taken, so that a clue can speak for any entity."""
# Before calibration: a repeated name, and the second "I" of a speech by nobody known.
_SURE = 0.95
_FAINT = 0.01
_FREQUENT_NAME = 3
_SAME_HEAD, _OTHER_HEAD = CLUE["same_head"], CLUE["other_head"]
_SAME_PRONOUN, _THROUGH_PRONOUN = CLUE["same_pronoun"], CLUE["through_pronoun"]


@dataclass(frozen=True)
class Decision:
    """One local ranking, kept for training and for `rank`."""

    row: int
    """The mention that asked, or -1 for a speaker who says no "I"."""
    sort: int
    none: float
    options: list[tuple[int, float, int, Key, float]]
    """(a mention of the entity, its probability, its size, its features, its score)"""
    passage: int
    """For a speaker or a hearer, the number of the quotation."""


class LocalRanking:
    """One pass over a batch. `caution` multiplies the score that leaving a mention apart has."""

    def __init__(
        self, ranking: Ranking, scorer: Scorer, *, caution: float = 1.0, record: bool = False
    ) -> None:
        table = ranking.table
        self.ranking, self.scorer, self.caution = ranking, scorer, log(caution)
        self.decisions: list[Decision] | None = [] if record else None
        self.cast, speech = Cast(table, ranking.pairs), table.derive(Speech)
        self.entities = Entities(ranking, self.cast, 2 * len(speech.utterances))
        self.voices = Voices(speech, self.entities, self.cast)
        self._own_traits = self.entities.traits.copy()
        self._is_name = table.is_name.tolist() + [False] * 2 * len(speech.utterances)
        self._passage = -1
        self._join_names()
        self._read_pairs()
        self._run(find_clues(ranking, self.cast, speech))

    def partition(self) -> Partition:
        entities, ranking = self.entities, self.ranking
        anaphor = np.array(list(entities.links), dtype=np.int64)
        antecedent, probability = np.array(list(entities.links.values())).reshape(-1, 2).T
        return Partition(
            cluster=entities.groups()[: entities.count],
            chosen=anaphor[:0],
            is_split=np.ones(len(ranking.splits.anaphor), dtype=bool),
            links=Links(anaphor, antecedent.astype(np.int64), probability),
            speakers=self.voices.speakers(),
        )

    def _join_names(self) -> None:
        """A name that only modifies, or is said of something ("I am Ann"), is left out."""
        table = self.ranking.table
        is_free = ~among(table.grammar.role, Role.APPOSITION, Role.PREDICATE, Role.MODIFIER)
        is_free[np.setdiff1d(table.row, np.unique(table.head, return_index=True)[1])] = False
        for bearer in self.cast.bearers:
            if bearer.forms[0].type != Type.OTHER:
                rows = sorted(row for row in bearer.rows if is_free[row])
                for earlier, row in pairwise(rows):
                    self.entities.link(row, earlier, _SURE)

    def _read_pairs(self) -> None:
        """An "I" or a "you" that is still to be decided is no candidate, and the others gain."""
        ranking, waits_until = self.ranking, self.voices.waits_until
        anaphor, candidate = ranking.anaphor, ranking.candidate
        is_early = waits_until[candidate] >= anaphor
        lost = np.bincount(anaphor[is_early], ranking.probability[is_early], len(ranking.table))
        scale = np.where(waits_until < 0, 1 / (1 - lost).clip(0.01), 1)
        probability = ranking.probability * scale[anaphor]
        kept = np.flatnonzero((probability > _FAINT) & ~is_early & ranking.may_join[anaphor])
        kept = kept[np.lexsort((-probability[kept], anaphor[kept]))]
        self._pairs = list(zip(candidate[kept].tolist(), probability[kept].tolist(), strict=True))
        self._bounds = np.searchsorted(anaphor[kept], np.arange(len(scale) + 1)).tolist()
        self._none = (ranking.none * scale).clip(0, 1).tolist()

    def _run(self, clues: dict[int, Clues]) -> None:
        entities, voices, bounds = self.entities, self.voices, self._bounds
        sorts, is_waiting = sort_mentions(self.ranking).tolist(), (voices.waits_until >= 0).tolist()
        due = voices.schedule()
        for row in range(entities.count):
            if entities.may_link[row] and not is_waiting[row]:
                pairs, own = self._pairs[bounds[row] : bounds[row + 1]], clues.get(row, ())
                if row in voices.tagged:
                    own = [*own, *voices.tag_clues(row)]
                if pairs or own:
                    barred = voices.barred.get(row, -1)
                    target, chance = self._choose(
                        row, sorts[row], pairs, self._none[row], own, barred
                    )
                    if target >= 0:
                        entities.link(row, target, chance)
            for utterance in due.get(row, ()):
                self._passage = utterance.number
                voices.decide(utterance, self._choose_voice)

    def _choose_voice(self, rows: list[int], sort: Sort, clues: Clues, barred: int) -> int:
        """Decide all the "I"s, or all the "you"s, of one utterance together."""
        bounds, entities = self._bounds, self.entities
        pairs = [pair for row in rows for pair in self._pairs[bounds[row] : bounds[row + 1]]]
        none = sum(self._none[row] for row in rows)
        total = max(none + sum(chance for _, chance in pairs), _FAINT)
        pairs = [(candidate, chance / total) for candidate, chance in pairs]
        target, chance = self._choose(
            rows[0] if rows else -1, sort, pairs, none / total, clues, barred
        )
        for row in rows:
            if target >= 0:
                entities.link(row, target, chance)
            else:
                entities.link(row, rows[0], _SURE)
        return target

    def _choose(
        self,
        row: int,
        sort: int,
        pairs: Iterable[tuple[int, float]],
        none: float,
        clues: Clues,
        barred: int,
    ) -> tuple[int, float]:
        """A mention of the best entity, or -1 if the best grouping leaves `row` apart."""
        entities, scorer = self.entities, self.scorer
        find, traits, heads, forms = entities.find, entities.traits, entities.heads, entities.forms
        options: dict[int, list] = {}
        for candidate, chance in pairs:
            if (entity := find(candidate)) in options:
                options[entity][1] += chance
            else:
                options[entity] = [candidate, chance, 0]
        for mention, bit, proposes in clues:
            if (entity := find(mention)) in options:
                options[entity][2] |= bit
                if proposes and sort >= Sort.SPEAKER and options[entity][2] == bit:
                    options[entity][0] = mention
            elif proposes:
                options[entity] = [mention, 0.0, bit]
        own = find(row) if row >= 0 else -1
        options.pop(own, None)
        if barred >= 0:
            options.pop(find(barred), None)
        own_traits, own_heads = (traits[own], heads[row]) if row >= 0 else (0, 0)
        odds, by_size, is_named = scorer.odds[sort], scorer.size[sort], own in forms
        apart = odds * log(none + FLOOR)
        best, highest, total = -1, apart + self.caution, exp(apart)
        listed = []
        for entity, (target, chance, bits) in options.items():
            other = traits[entity]
            if (own_traits | other) & GENDERS == GENDERS:
                continue
            if is_named and entity in forms:
                if not (bit := self._compare_names(own, entity, target)):
                    continue
                bits |= bit
            if own_heads and heads[entity]:
                bits |= _SAME_HEAD if own_heads & heads[entity] else _OTHER_HEAD
            if own_traits & self._own_traits[target] & (GENDERS | IT | THEY):
                bits |= _SAME_PRONOUN
            if Sort.NAME <= sort <= Sort.PHRASE and not self._own_traits[target] & PHRASE:
                bits |= _THROUGH_PRONOUN
            key, size = (sort, own_traits, other, bits), entities.size[entity]
            score = odds * log(chance + FLOOR) + by_size * log(size) + scorer.of_key(key)
            total += exp(score)
            listed.append((target, chance, size, key, score))
            if score > highest:
                best, highest = target, score
        if self.decisions is not None and listed:
            self.decisions.append(Decision(row, sort, none, listed, self._passage))
        return best, exp(highest) / total

    def _compare_names(self, own: int, entity: int, target: int) -> int:
        """The clue, or 0 if the two must stay apart.

        Unrelated names, such as a pen name and a real one, join only by a link from one straight
        to the other, and never if both are common in the text.
        """
        entities = self.entities
        matched = entities.match_names(own, entity)
        if matched != Match.UNRELATED:
            return CLUE["related_name"] * (matched == Match.RELATED)
        forms = entities.forms[own][0], entities.forms[entity][0]
        counts = (form.bearer.count if form.bearer else len(form.rows) for form in forms)
        is_open = self._is_name[target] and min(counts) < _FREQUENT_NAME
        return CLUE["unrelated_name"] * is_open
