"""Training labels: which candidates of each anaphor are right, according to the gold annotation.

Many corpora annotate only part of a text, so a pair can also be neither right nor wrong.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc

from ..document.annotation import Bools, Candidates, Ints, Relation
from .alignment import Reference, align, read_references
from .table import MentionTable
from .zero_detection import NOT_DROPPED, gold_zeros, match_verbs
from .zeros import TableWithZeros


@dataclass(frozen=True)
class Gold:
    """One entry per row of a mention table."""

    entity: Ints
    """A number that coreferent rows share; -1 for a row that matches no gold mention."""
    is_labelled: Bools
    """Whether the annotators considered the row, if only to leave it out of every cluster."""
    is_closed: Bools
    """Whether they listed every noun phrase of the entities that they chose."""
    lists_pronouns: Bools
    """Whether they listed every pronoun of those entities too."""
    relation: Ints
    """The Relation of the row's gold link; identity if it has none."""
    antecedent: Ints
    """Where that is not identity, the antecedent's row; else -1."""


@dataclass(frozen=True)
class Labels:
    """The pairs that the gold data judges. An anaphor with no right pair has no antecedent."""

    pairs: Candidates
    is_right: Bools
    is_judged: Bools


def read_gold(table: MentionTable, references: Sequence[Doc]) -> Gold:
    reference = read_references(table.tokens, references)
    if isinstance(table, TableWithZeros):
        return _with_zeros(table, reference, references)
    return _of_mentions(table, reference)


def _with_zeros(table: TableWithZeros, reference: Reference, references: Sequence[Doc]) -> Gold:
    """A verb that has no dropped subject is labelled too, as one with no antecedent."""
    gold = [gold_zeros(each) for each in references]
    firsts = np.searchsorted(reference.mentions.start, table.tokens.origin)
    entities: list[int] = []
    for zeros, first in zip(gold, firsts.tolist(), strict=False):
        base = len(entities)
        for zero in zeros.all:
            if len(zero.antecedents) == 1:
                entities.append(reference.cluster[first + zero.antecedents[0]])
            elif 0 <= zero.earlier < len(entities) - base:
                entities.append(entities[base + zero.earlier])
            else:
                entities.append(len(reference.cluster) + len(entities))
    is_judged = [z.is_judged and len(z.antecedents) < 2 for zeros in gold for z in zeros.all]
    found = match_verbs(table.tokens, table.head[table.of_zero], gold)
    overt, nowhere = _of_mentions(table.overt, reference), np.full(len(found), -1)
    # The two last entries are for the verbs that match no gold zero.
    is_labelled = np.array([*is_judged, False, False])[found] | (found == NOT_DROPPED)
    entity = np.where(is_labelled, np.array([*entities, -1, -1])[found], -1)
    return Gold(
        entity=table.spread(overt.entity, entity),
        is_labelled=table.spread(overt.is_labelled, is_labelled),
        is_closed=table.spread(overt.is_closed, is_labelled),
        lists_pronouns=table.spread(overt.lists_pronouns, is_labelled),
        relation=table.spread(overt.relation, np.full(len(found), Relation.IDENTITY)),
        antecedent=table.spread(np.append(table.of_overt, -1)[overt.antecedent], nowhere),
    )


def _of_mentions(table: MentionTable, reference: Reference) -> Gold:
    rows = align(table, reference.mentions)
    # The spare last entry takes what matches no row.
    entity, antecedent = np.full((2, len(table) + 1), -1)
    relation = np.full(len(table) + 1, Relation.IDENTITY)
    entity[rows] = reference.cluster
    anaphors, antecedents, relations = reference.links
    antecedent[rows[anaphors]] = align(table, reference.mentions, one_to_one=False)[antecedents]
    relation[rows[anaphors]] = relations
    covers = reference.coverage[table.doc]
    is_covered = (covers == "all") | ((covers == "phrases") & ~table.is_pronoun)
    # Corpora of clusters leave out relative pronouns and the like, whatever else they cover.
    is_covered &= table.grammar.relation == Relation.IDENTITY
    return Gold(
        entity=entity[:-1],
        is_labelled=is_covered | (entity[:-1] >= 0),
        is_closed=covers != "mentions",
        lists_pronouns=np.isin(covers, ["all", "entities"]),
        relation=relation[:-1],
        antecedent=antecedent[:-1],
    )


def label_pairs(table: MentionTable, pairs: Candidates, gold: Gold) -> Labels:
    a, c = pairs.anaphor, pairs.candidate
    entity = _with_namesakes(table, gold)
    joins = table.grammar.relation == Relation.IDENTITY
    is_right = (entity[a] == entity[c]) & (entity[a] >= 0)
    is_right |= (gold.antecedent[a] == c) & ~joins[a]
    has_earlier = np.bincount(a, is_right & (c < a), len(table)) > 0
    # Pointing forward is right only for a pronoun that has nothing to point back to.
    is_judged = ~(is_right & (c > a) & has_earlier[a])
    # An unlabelled pronoun may corefer with anything, unless every mention of the entity is listed.
    is_judged &= ~joins[a] | ~table.is_pronoun[c] | (gold.is_labelled | gold.lists_pronouns)[c]

    # Where only some mentions were judged, having no listed antecedent proves nothing.
    is_answered = np.bincount(a, is_right, len(table)) > 0
    is_asked = gold.is_labelled & (gold.is_closed | (table.is_pronoun & is_answered))
    is_asked &= (gold.relation == Relation.IDENTITY) | (is_answered & ~joins)
    kept = is_asked[a]
    return Labels(Candidates(a[kept], c[kept]), (is_right & is_judged)[kept], is_judged[kept])


def _with_namesakes(table: MentionTable, gold: Gold) -> Ints:
    """In partly annotated Docs, a name takes the entity of a judged name that it repeats."""
    entity = gold.entity.copy()
    is_open_name = table.is_name & ~gold.is_closed
    for judged in np.flatnonzero(is_open_name & (entity >= 0)):
        rows = np.arange(*table.bounds[table.doc[judged] :][:2])
        given, last = table.given_name[rows], table.head_word[rows]
        own_given, own_last = table.given_name[judged], table.head_word[judged]
        is_short = (given == last) | (own_given == own_last)
        repeats = np.where(
            is_short,
            (given == own_given) | (last == own_last),
            (given == own_given) & (last == own_last),
        )
        entity[rows[repeats & is_open_name[rows] & (entity[rows] < 0)]] = entity[judged]
    return entity
