"""Ranks groupings locally, after Ng (2005), who proposes whole partitions and learns to rank them.

Here a proposal covers only the entities that compete for one mention: each is a grouping in which
the mention joins one of them, or none. The best is kept, and the next mention meets the entities
as they then stand. The names of one bearer are joined beforehand, over the whole text.
"""

from dataclasses import dataclass
from itertools import pairwise
from math import exp, log, log1p
from typing import NamedTuple

import numpy as np

from ..document.arrays import among
from ..lang.base import Role
from ..mentions.cast import Cast, Match
from ..mentions.names import Type
from ..mentions.speech import Speech
from ..mentions.table import MentionTable
from .clues import Clues, find_clues
from .entities import GENDERS, PHRASE, PRONOUNS, Entities, Sort, sort_mentions
from .entity_features import CLUE, Key, Scorer, get_scorer
from .evidence import FAINT, Evidence, Pair
from .partition import Links, Partition, Ranking
from .voices import Voices

FLOOR = 0.01
"""Added to a probability before its log is taken, so that a clue can speak for any entity."""
# Before calibration: a repeated name, and the second "I" of a speech by nobody known.
_SURE = 0.95
_WEAK = 0.6
_FREQUENT_NAME = 3
_SAME_HEAD, _OTHER_HEAD = CLUE["same_head"], CLUE["other_head"]
_SAME_PRONOUN, _THROUGH_PRONOUN = CLUE["same_pronoun"], CLUE["through_pronoun"]
_WEAK_LINK = CLUE["weak_link"]


class Option(NamedTuple):
    """A grouping in which the one who asks joins the entity of the mention `target`."""

    target: int
    key: Key
    values: tuple[float, float, float]
    """Those of the features that `SLOPES` names."""
    score: float


@dataclass(frozen=True)
class Decision:
    """One local ranking, kept for training and for `rank`."""

    row: int
    """The mention that asked, or -1 for a speaker who says no "I"."""
    sort: int
    options: list[Option]
    passage: int
    """For a speaker or a hearer, the number of the quotation."""


def _twin_clitics(table: MentionTable) -> dict[int, int]:
    """Each of two third-person clitics in one word ("dárselo", "deu-lho"), with the other.

    They never corefer. The second shows gender and number, so the two swap their turns.
    """
    is_clitic = table.is_pronoun & ~table.is_zero & (table.grammar.person == 3)
    is_first = is_clitic[:-1] & is_clitic[1:] & (table.head[:-1] == table.head[1:])
    is_first[:-1] &= ~is_first[1:]  # of three, the last two
    firsts = np.flatnonzero(is_first).tolist()
    return {row: row + 1 for row in firsts} | {row + 1: row for row in firsts}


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
        self._evidence = Evidence(ranking, self.voices.waits_until)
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
        outermost = np.zeros(len(table.tokens), dtype=np.int64)
        outermost[table.head[::-1]] = table.row[::-1]
        is_free = ~among(table.grammar.role, Role.APPOSITION, Role.PREDICATE, Role.MODIFIER)
        is_free &= outermost[table.head] == table.row
        for bearer in self.cast.bearers:
            if bearer.forms[0].type != Type.OTHER:
                rows = sorted(row for row in bearer.rows if is_free[row])
                for earlier, row in pairwise(rows):
                    self.entities.link(row, earlier, _SURE)

    def _run(self, clues: dict[int, Clues]) -> None:
        entities, voices, evidence = self.entities, self.voices, self._evidence
        sorts, is_waiting = sort_mentions(self.ranking).tolist(), (voices.waits_until >= 0).tolist()
        due, twins = voices.schedule(), _twin_clitics(self.ranking.table)
        for place in range(entities.count):
            row = twins.get(place, place)
            if entities.may_link[row] and not is_waiting[row]:
                pairs, own = evidence.pairs_of(row), clues.get(row, ())
                if row in voices.tagged:
                    own = [*own, *voices.tag_clues(row)]
                if pairs or own:
                    barred = place if row != place else voices.barred.get(row, -1)
                    options = self._propose(row, sorts[row], pairs, own, barred)
                    target, chance = self._choose(row, sorts[row], options, evidence.none[row])
                    if target >= 0:
                        entities.link(row, target, chance)
            for utterance in due.get(place, ()):
                self._passage = utterance.number
                voices.decide(utterance, self._choose_voice)

    def _choose_voice(self, rows: list[int], sort: Sort, clues: Clues, barred: int) -> int:
        """Decide all the "I"s, or all the "you"s, of one utterance together."""
        evidence, first = self._evidence, rows[0] if rows else -1
        pairs = [pair for row in rows for pair in evidence.pairs_of(row)]
        none = sum(evidence.none[row] for row in rows)
        total = max(none + sum(chance for _, chance, _ in pairs), FAINT)
        pairs = [(candidate, chance / total, echo) for candidate, chance, echo in pairs]
        options = self._propose(first, sort, pairs, clues, barred)
        target, chance = self._choose(first, sort, options, none / total)
        for row in rows:
            self.entities.link(row, *((target, chance) if target >= 0 else (first, _SURE)))
        return target

    def _propose(
        self, row: int, sort: int, pairs: list[Pair], clues: Clues, barred: int
    ) -> dict[int, list]:
        """For each entity that competes: [a mention, its probability, its echo, its clues]."""
        find = self.entities.find
        options: dict[int, list] = {}
        for candidate, chance, echo in pairs:
            if option := options.get(entity := find(candidate)):
                option[1] += chance
                option[2] += echo
            else:
                options[entity] = [candidate, chance, echo, 0]
        for mention, bit, proposes in clues:
            if option := options.get(entity := find(mention)):
                if proposes and sort >= Sort.SPEAKER and not option[3]:
                    option[0] = mention
                option[3] |= bit
            elif proposes:
                options[entity] = [mention, 0.0, 0.0, bit]
        for excluded in (row, barred):
            if excluded >= 0:
                options.pop(find(excluded), None)
        return options

    def _choose(
        self, row: int, sort: int, options: dict[int, list], none: float
    ) -> tuple[int, float]:
        """A mention of the best entity and its probability, or -1 to leave `row` apart."""
        # A corpus of clusters teaches nothing about a speaker who says no "I".
        entities, scorer = self.entities, self.scorer if row >= 0 else get_scorer(())
        traits, heads, forms = entities.traits, entities.heads, entities.forms
        own = entities.find(row) if row >= 0 else -1
        own_traits, own_heads = (traits[own], heads[row]) if row >= 0 else (0, 0)
        by_odds, by_echo, by_size = scorer.slopes[sort]
        apart = log(none + FLOOR)
        best, highest, total = -1, self.caution, 1.0
        listed = []
        for entity, (target, chance, echo, bits) in options.items():
            other = traits[entity]
            if (own_traits | other) & GENDERS == GENDERS:
                continue
            if own in forms and entity in forms:
                if not (bit := self._compare_names(own, entity, target)):
                    continue
                bits |= bit
            if own_heads and heads[entity]:
                bits |= _SAME_HEAD if own_heads & heads[entity] else _OTHER_HEAD
            if not self._own_traits[target] & PHRASE:
                is_same = own_traits & self._own_traits[target] & PRONOUNS
                bits |= _SAME_PRONOUN if is_same else _THROUGH_PRONOUN
                bits |= _WEAK_LINK * (entities.weakest[target] < _WEAK)
            key = sort, own_traits, other, bits
            values = log(chance + FLOOR) - apart, log1p(echo), log(entities.size[entity])
            score = by_odds * values[0] + by_echo * values[1] + by_size * values[2]
            score += scorer.of_key(key)
            total += exp(score)
            if self.decisions is not None:
                listed.append(Option(target, key, values, score))
            if score > highest:
                best, highest = target, score
        if listed and self.decisions is not None:
            self.decisions.append(Decision(row, sort, listed, self._passage))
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
