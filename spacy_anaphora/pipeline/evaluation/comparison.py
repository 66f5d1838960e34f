"""A predicted Doc beside its gold Doc, with the gold mentions matched to the predicted ones."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from spacy.tokens import Doc

from ...document.annotation import Bools, Candidates, Ints, Kind, Relation
from ...document.arrays import among, last_where, next_where
from ...mentions.alignment import align, read_references
from ...mentions.table import MentionTable
from ...scoring import metrics
from ...scoring.metrics import Counts

METRICS = {"muc": metrics.muc, "b3": metrics.b3, "ceafe": metrics.ceaf_e}


class Comparison:
    """For a batch. `gold` is a table of the gold mentions over the predicted parse."""

    def __init__(self, table: MentionTable, references: Sequence[Doc]) -> None:
        self.table = table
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
        """For each gold mention: is one of its cluster a candidate, and does it need one?"""
        entity = self.entity
        is_right = (entity[pairs.anaphor] == entity[pairs.candidate]) & (entity[pairs.anaphor] >= 0)
        reachable = np.bincount(pairs.anaphor, is_right, len(self.table) + 1) > 0
        return reachable[self.by_head], self.reference.cluster != self.gold.row

    def relative_links(self) -> list[tuple[int, int]]:
        """The gold links of relative pronouns, in predicted rows (-1 for a mention we lack)."""
        rows = align(self.table, self.reference.mentions, one_to_one=False)
        links = self.reference.links
        return list(zip(*rows[links[:2, links[2] == Relation.RELATIVE]].tolist(), strict=True))

    def count_clusters(self, cluster: Ints, doc: int, *, exact: bool = False) -> dict[str, Counts]:
        """Singletons are left out. So is a predicted cluster that partial gold says nothing of."""
        matched = (self.by_range if exact else self.by_head).tolist()
        key: dict[int, list[int]] = {}
        for row in range(*self.gold.bounds[doc : doc + 2]):
            name = matched[row] if matched[row] >= 0 else -1 - row
            key.setdefault(int(self.reference.cluster[row]), []).append(name)
        response: dict[int, list[int]] = {}
        for row in range(*self.table.bounds[doc : doc + 2]):
            response.setdefault(int(cluster[row]), []).append(row)
        is_exhaustive = self.reference.coverage[doc] in ("all", "phrases")
        keys = [rows for rows in key.values() if len(rows) > 1]
        responses = [
            rows
            for rows in response.values()
            if len(rows) > 1 and (is_exhaustive or (self.entity[rows] >= 0).any())
        ]
        return {name: metric(keys, responses) for name, metric in METRICS.items()}

    def judge_pronouns(self, cluster: Ints) -> tuple[Bools, Bools, Bools]:
        """(asked and right, per gold mention; answered, per predicted row).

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

    def count_judgements(self, cluster: Ints, doc: int, gender: int | None = None) -> Counts:
        """Over the pairs of a listed pronoun and a listed phrase: GAP's own measure."""
        rows = np.arange(*self.gold.bounds[doc : doc + 2])
        pronouns, phrases = rows[self.gold.is_pronoun[rows]], rows[~self.gold.is_pronoun[rows]]
        if gender is not None:
            pronouns = pronouns[self.gold.grammar.gender[pronouns] == gender]
        ours = np.where(self.by_head >= 0, np.append(cluster, 0)[self.by_head], -1 - self.gold.row)
        truth = self.reference.cluster
        wanted = truth[pronouns][:, None] == truth[phrases]
        said = ours[pronouns][:, None] == ours[phrases]
        right = int((wanted & said).sum())
        return Counts(right, int(said.sum()), right, int(wanted.sum()))


def is_third_person(table: MentionTable) -> Bools:
    grammar = table.grammar
    is_personal = among(grammar.kind, Kind.PERSONAL, Kind.POSSESSIVE, Kind.REFLEXIVE)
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
