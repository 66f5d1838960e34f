"""Takes the dropped subjects out of a resolution, and keeps what they joined.

In "A Inês chegou. Trazia o seu livro", "seu" points to the subject of "Trazia", and that to Inês.
Users get a link from "seu" to Inês, which is as probable as the two together.
"""

from dataclasses import replace

import numpy as np

from ..document.annotation import Bools, Candidates, Floats, Ints, Kind, Relation, Resolution
from ..document.arrays import among
from ..document.zero_storage import Zeros
from ..mentions.table import MentionTable
from ..mentions.zeros import TableWithZeros

Link = tuple[tuple[int, ...], int, float]
"""Antecedents, the Relation to them, and its probability."""


def take_out_zeros(
    table: TableWithZeros, ranked: Candidates, resolution: Resolution, overt: Candidates
) -> tuple[Candidates, Resolution, list[Zeros]]:
    """The `overt` pairs with their probabilities, the overt resolution, and each Doc's zeros."""
    links = _reroute(table, _links_of(resolution))
    overt_row = np.cumsum(~table.is_zero) - 1
    entries = [
        (overt_row[anaphor], overt_row[antecedent], relation, probability)
        for anaphor, (antecedents, relation, probability) in sorted(links.items())
        if not table.is_zero[anaphor]
        for antecedent in antecedents
    ]
    anaphor, antecedent, relation, probability = np.array(entries).reshape(-1, 4).T
    plain = Resolution(
        overt_clusters(table, resolution.cluster),
        anaphor.astype(np.int64),
        antecedent.astype(np.int64),
        relation.astype(np.int64),
        probability=probability,
        calibration=resolution.calibration,
    )
    believed = replace(overt, probability=_overt_probability(table, ranked, links, overt))
    return believed, plain, _describe(table, ranked, resolution, links)


def overt_clusters(table: MentionTable, cluster: Ints) -> Ints:
    """For each overt mention, the first overt one of its cluster."""
    _, first, own = np.unique(cluster[~table.is_zero], return_index=True, return_inverse=True)
    return first[own]


def overt_stand_ins(table: MentionTable, cluster: Ints, rows: Ints) -> Ints:
    """Rows among the overt mentions. For a zero, the first of its cluster; -1 stays -1."""
    overt = np.flatnonzero(~table.is_zero)
    first, own = np.full((2, len(table) + 1), -1)
    first[cluster[overt[::-1]]] = np.arange(len(overt))[::-1]
    own[:-1] = first[cluster]
    own[overt] = np.arange(len(overt))
    return own[rows]


def _links_of(resolution: Resolution) -> dict[int, Link]:
    links: dict[int, Link] = {}
    columns = resolution.anaphor, resolution.antecedent, resolution.relation, resolution.probability
    for anaphor, antecedent, relation, probability in zip(
        *(c.tolist() for c in columns), strict=True
    ):
        known = links[anaphor][0] if anaphor in links else ()
        links[anaphor] = (*known, antecedent), relation, probability
    return links


def _follow(links: dict[int, Link], passed: Bools) -> dict[int, Link]:
    """Each identity link, carried on through the mentions that are `passed` and have one too."""
    ends: dict[int, Link] = {}
    for start in links:
        path = dict.fromkeys([start])
        while (row := next(reversed(path))) not in ends:
            (target, *_), relation, _ = links[row]
            goes_on = passed[target] and target in links and target not in path
            if relation != Relation.IDENTITY or not goes_on or links[target][1] != relation:
                ends[row] = links[row]
            else:
                path[target] = None
        for row in reversed(path):
            if row not in ends:
                (target,), relation, probability = links[row]
                ends[row] = ends[target][0], relation, probability * ends[target][2]
    return ends


def _reroute(table: TableWithZeros, given: dict[int, Link]) -> dict[int, Link]:
    """The links, with no zero for an antecedent."""
    is_zero, links = table.is_zero, _follow(given, table.is_zero)
    # Where the links end in a zero, the first overt mention that leads to it takes its place.
    heirs: dict[int, int] = {}
    for row, ((target, *_), relation, _) in sorted(links.items()):
        if relation == Relation.IDENTITY and is_zero[target] and not is_zero[row]:
            heirs.setdefault(target, row)
    rerouted = {}
    for row, (targets, relation, probability) in links.items():
        ends_in_zero = relation == Relation.IDENTITY and is_zero[targets[0]]
        if ends_in_zero and targets[0] in links and (is_zero[row] or heirs[targets[0]] == row):
            targets, relation, further = links[targets[0]]  # That zero's split antecedent.
            probability *= further
        if relation == Relation.SPLIT:
            targets = tuple(links[t][0][0] if is_zero[t] and t in links else t for t in targets)
        targets = tuple(sorted({heirs.get(target, target) for target in targets}))
        is_whole = len(targets) > 1 or relation != Relation.SPLIT
        if is_whole and row not in targets and not is_zero[list(targets)].any():
            rerouted[row] = targets, relation, probability
    for zero, heir in heirs.items():
        rerouted.setdefault(zero, ((heir,), Relation.IDENTITY, links[heir][2]))
    return rerouted


def _overt_probability(
    table: TableWithZeros, ranked: Candidates, links: dict[int, Link], overt: Candidates
) -> Floats:
    """What a zero got as a candidate goes to its antecedent, if that is a candidate too."""
    assert ranked.probability is not None
    meant = table.row.copy()
    for zero in table.of_zero.tolist():
        if zero in links and links[zero][1] == Relation.IDENTITY:
            meant[zero] = links[zero][0][0]
    keys = table.of_overt[overt.anaphor] * len(table) + table.of_overt[overt.candidate]
    scored = ranked.anaphor * len(table) + meant[ranked.candidate]
    _, slot = np.unique(np.append(keys, scored), return_inverse=True)
    totals = np.bincount(slot[len(keys) :], ranked.probability, len(slot))
    return totals[slot[: len(keys)]].astype(np.float32)


def _describe(
    table: TableWithZeros, ranked: Candidates, resolution: Resolution, links: dict[int, Link]
) -> list[Zeros]:
    """A zero's antecedent is the first noun phrase along the links, if they lead to one."""
    named, rows = _follow(links, table.is_pronoun), iter(table.of_zero.tolist())
    overt_row = np.cumsum(~table.is_zero) - 1
    person, kind = _persons(table, resolution), table.grammar.kind
    # The "se" of "sentou-se" leads back to the zero, and says no more than it does.
    is_echo = among(kind, Kind.REFLEXIVE, Kind.POSSESSIVE) & (table.grammar.person == 3)
    described = []
    for zeros, pairs, first in zip(
        table.zeros, table.split_pairs(ranked), table.overt.bounds, strict=False
    ):
        own = []
        leaders: dict[int, int] = {}
        for n, (zero, row) in enumerate(zip(zeros.unlinked().all, rows, strict=False)):
            zero = replace(zero, person=person[row])
            if row in named and not is_echo[named[row][0][0]]:
                targets, _, probability = named[row]
                antecedents = tuple((overt_row[list(targets)] - first).tolist())
                zero = replace(zero, antecedents=antecedents, probability=probability)
            elif (leader := leaders.setdefault(resolution.cluster[row], n)) != n:
                zero = replace(zero, earlier=leader)
            own.append(zero)
        described.append(Zeros(own, ranked=pairs.probability))
    return described


def _persons(table: TableWithZeros, resolution: Resolution) -> list[int]:
    """The form of "tinha" is of the third person, unless it goes on from the same voice's "eu"."""
    person, quote = table.grammar.person.tolist(), table.quotes.quote
    anaphor, antecedent = resolution.anaphor, resolution.antecedent
    is_open = (table.is_zero & ~table.is_surely_third)[anaphor] & (
        quote[anaphor] == quote[antecedent]
    )
    for zero, earlier in sorted(zip(anaphor[is_open], antecedent[is_open], strict=True)):
        if (person[zero], person[earlier]) == (3, 1):
            person[zero] = 1
    return person
