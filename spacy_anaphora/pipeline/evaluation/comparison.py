"""A predicted Doc beside its gold Doc, with the gold mentions matched to the predicted ones."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from spacy.tokens import Doc

from ...document.annotation import Bools, Candidates, Ints, Kind, Relation
from ...document.arrays import among, last_where, next_where
from ...document.zero_storage import Zeros
from ...mentions.alignment import align, read_references
from ...mentions.table import MentionTable
from ...mentions.zero_detection import NOT_DROPPED, match_verbs
from ...scoring.metrics import Counts
from ...scoring.scores import Scores, score_partition

PRONOUN_KINDS = (Kind.PERSONAL, Kind.POSSESSIVE, Kind.REFLEXIVE)


class Comparison:
    """`table` has the predicted mentions, and `gold` the gold ones over the predicted parse.

    The methods that score are for a table of one Doc. They take the prediction as `cluster`, which
    gives each predicted row the number of its cluster.
    """

    def __init__(self, table: MentionTable, references: Sequence[Doc]) -> None:
        self.table, self.references = table, references
        self.reference = read_references(table.tokens, references)
        mentions = self.reference.mentions
        self.gold = MentionTable(table.tokens, mentions, table.rules)
        self.by_head = align(table, mentions)
        """For each gold mention, a predicted row or -1."""
        self.by_range = table.mentions.find(mentions.start, mentions.end)

    @cached_property
    def entity(self) -> Ints:
        """For each predicted row, its gold cluster or -1."""
        entity = np.full(len(self.table) + 1, -1)
        entity[self.by_head] = self.reference.cluster
        return entity[:-1]

    def reach(self, pairs: Candidates) -> tuple[Bools, Bools]:
        """For each gold mention: is a right antecedent among its candidates, and has it any?"""
        entity = self.entity
        is_right = (entity[pairs.anaphor] == entity[pairs.candidate]) & (entity[pairs.anaphor] >= 0)
        reachable = np.bincount(pairs.anaphor, is_right, len(self.table) + 1) > 0
        return reachable[self.by_head], self.reference.cluster != self.gold.row

    def relative_links(self) -> list[tuple[int, int]]:
        """The gold links of relative pronouns, in predicted rows (-1 for a mention we lack)."""
        rows = align(self.table, self.reference.mentions, one_to_one=False)
        links = self.reference.links
        return list(zip(*rows[links[:2, links[2] == Relation.RELATIVE]].tolist(), strict=True))

    def score(self, cluster: Ints, *, exact: bool = False) -> Scores:
        """The coreference metrics, with mentions matched by head, or else by `exact` range.

        Singletons are left out. So is a predicted cluster that partial gold says nothing of.
        """
        matched = self.by_range if exact else self.by_head
        key = grouped(self.reference.cluster, np.where(matched >= 0, matched, -1 - self.gold.row))
        is_judged = (self.entity >= 0) | (self.reference.coverage[0] in ("all", "phrases"))
        rows = np.flatnonzero(np.bincount(cluster, is_judged)[cluster] > 0)
        sides = key, grouped(cluster[rows], rows)
        return score_partition(*([own for own in side.values() if len(own) > 1] for side in sides))

    def judge_pronouns(self, cluster: Ints) -> tuple[Bools, Bools, Bools]:
        """Which gold mentions are asked about, which of those are right, and which rows answer.

        A third-person pronoun is asked about if its gold cluster has a noun phrase. Our answer is
        the noun phrase nearest before it in its cluster, or else nearest after it.
        """
        table, gold, truth = self.table, self.gold, self.reference.cluster
        is_named = np.bincount(truth, ~gold.is_pronoun, len(gold))[truth] > 0
        asked = is_third_person(gold) & is_named
        answer = np.append(named_by(table, cluster), -1)
        right = asked & (np.append(self.entity, -1)[answer[self.by_head]] == truth)
        is_exhaustive = self.reference.coverage[table.doc] == "all"
        is_judged = np.append(is_exhaustive, False)
        is_judged[self.by_head] = is_named
        return asked, right, is_third_person(table) & (answer[:-1] >= 0) & is_judged[:-1]

    def count_zeros(self, cluster: Ints, ours: Zeros, theirs: Zeros) -> Counts:
        """A third-person dropped subject is found by its verb, and judged as a pronoun is."""
        table, truth = self.table, self.reference.cluster
        is_named = np.bincount(truth, ~self.gold.is_pronoun, len(truth))[truth] > 0
        wanted = {
            n: truth[zero.antecedents[0]]
            for n, zero in enumerate(theirs.all)
            if zero.person in (0, 3)
            and len(zero.antecedents) == 1
            and is_named[zero.antecedents[0]]
        }
        verbs = table.tokens.covering(*ours.ranges)[0]
        matches = match_verbs(table.tokens, verbs, [theirs]).tolist()
        is_exhaustive = self.reference.coverage[0] == "all"
        answer, entity = named_by(table, cluster), np.append(self.entity, -1)
        right = answered = 0
        for zero, n in zip(ours.all, matches, strict=True):
            if zero.person == 3 and zero.antecedents:
                row = zero.antecedents[0]
                right += entity[answer[row] if table.is_pronoun[row] else row] == wanted.get(n, -2)
                answered += n in wanted or n == NOT_DROPPED or (n < 0 and is_exhaustive)
        return Counts.of(int(right), int(answered), len(wanted))

    def count_judgements(self, cluster: Ints, gender: int | None = None) -> Counts:
        """GAP's own measure: for each gold pronoun and gold phrase, whether the two corefer."""
        pronouns, phrases = np.flatnonzero(self.gold.is_pronoun), ~self.gold.is_pronoun
        if gender is not None:
            pronouns = pronouns[self.gold.grammar.gender[pronouns] == gender]
        ours = np.where(self.by_head >= 0, np.append(cluster, 0)[self.by_head], -1 - self.gold.row)
        truth = self.reference.cluster
        wanted = truth[pronouns][:, None] == truth[phrases]
        said = ours[pronouns][:, None] == ours[phrases]
        return count_marked(wanted & said, said, wanted)


def count_marked(right: Bools, proposed: Bools, wanted: Bools) -> Counts:
    return Counts.of(int(right.sum()), int(proposed.sum()), int(wanted.sum()))


def grouped(keys: Ints, values: Ints) -> dict[int, list[int]]:
    """The values that stand beside each key."""
    groups = defaultdict(list)
    for key, value in zip(keys.tolist(), values.tolist(), strict=True):
        groups[key].append(value)
    return dict(groups)


def is_third_person(table: MentionTable) -> Bools:
    grammar = table.grammar
    is_personal = among(grammar.kind, *PRONOUN_KINDS)
    return is_personal & (grammar.person == 3)


def named_by(table: MentionTable, cluster: Ints) -> Ints:
    """For each row, its cluster's noun phrase nearest before it, else nearest after, else -1."""
    order = np.argsort(cluster, kind="stable")
    is_phrase = ~table.is_pronoun[order]
    padded, clusters = np.append(order, -1), np.append(cluster[order], -1)
    before, after = last_where(is_phrase), next_where(is_phrase)
    nearest = np.where(clusters[before] == clusters[:-1], before, after)
    named = np.empty(len(table), dtype=np.int64)
    named[order] = np.where(clusters[nearest] == clusters[:-1], padded[nearest], -1)
    return named
