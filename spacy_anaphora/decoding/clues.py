"""Clues: mentions that speak for or against an entity as an anaphor's, whatever the ranker says.

A clue may propose its mention's entity even if that was not among the candidates.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from ..document.annotation import Bools, Ints, Kind
from ..document.arrays import among, last_where, next_where
from ..lang.base import Determiner, Number, Role
from ..mentions.cast import Cast
from ..mentions.characters import find_characters
from ..mentions.names import Type
from ..mentions.speech import Speech
from ..mentions.table import MentionTable
from .entity_features import CLUE
from .partition import Ranking

Clues = Sequence[tuple[int, int, bool]]
"""(a mention, the bit of the clue, whether it proposes that mention's entity)"""
_Found = Iterator[tuple[int, int, str, bool]]

_SENTENCES_BACK = 3


def find_clues(ranking: Ranking, cast: Cast, speech: Speech) -> dict[int, Clues]:
    """For the row of each mention that has any."""
    table = ranking.table
    types = cast.names.type.copy()
    types[list(cast.form)] = [form.type for form in cast.form.values()]
    clues: dict[int, list[tuple[int, int, bool]]] = defaultdict(list)
    for found in (
        _binding(table),
        _namesakes(cast),
        _characters(table),
        _title_holders(table, cast),
        _descriptions(table, types),
        _in_speech(table, speech, types),
    ):
        for row, other, name, proposes in found:
            clues[row].append((other, CLUE[name], proposes))
    return dict(clues)


def _pairs(asks: Bools, other: Ints, name: str, proposes: bool) -> _Found:
    rows = np.flatnonzero(asks & (other >= 0))
    for row, mention in zip(rows.tolist(), other[rows].tolist(), strict=True):
        yield row, mention, name, proposes


def _binding(table: MentionTable) -> _Found:
    """The filter has dropped these very pairs, but the entity has other mentions."""
    grammar = table.grammar
    rooted = np.full(len(table.tokens) + 1, -1)
    rooted[table.root[::-1]] = table.row[::-1]
    is_object = among(grammar.role, Role.OBJECT, Role.INDIRECT_OBJECT, Role.AGENT)
    is_object &= (grammar.kind != Kind.REFLEXIVE) & (grammar.governor == grammar.clause)
    yield from _pairs(
        is_object & (grammar.person == 3), rooted[grammar.subject], "coargument", False
    )
    is_owner = among(grammar.role, Role.POSSESSOR, Role.NOUN_COMPLEMENT)
    yield from _pairs(is_owner, rooted[grammar.governor], "owner", False)


def _namesakes(cast: Cast) -> _Found:
    """A name that fits several people: each of them, and the one who was named last."""
    latest = {}
    for row, form in cast.form.items():
        if form.bearer:
            latest[form.bearer] = row
        elif earlier := [latest[each] for each in form.fits if each in latest]:
            yield from ((row, other, "fits_name", True) for other in earlier)
            yield row, max(earlier), "latest_namesake", True


def _characters(table: MentionTable) -> _Found:
    """In a tale, "the tailor" is the tailor of before, however long ago that was."""
    is_character = table.derive(find_characters)
    asks = is_character & (table.grammar.determiner == Determiner.DEFINITE)
    latest: dict[int, int] = {}
    rows = np.flatnonzero(is_character)
    for row, word in zip(
        rows.tolist(), table.group_by(table.grammar.lemma)[rows].tolist(), strict=True
    ):
        if asks[row] and word in latest:
            yield row, latest[word], "same_character", True
        latest[word] = row


def _title_holders(table: MentionTable, cast: Cast) -> _Found:
    """After "General Lee" or "Dr. Lee", "the general" and "the doctor"."""
    spelled, grammar = dict(table.rules.naming.spelled_out), table.grammar
    titles = {
        row: spelled.get(form.name.whole[0], form.name.whole[0])
        for row, form in cast.form.items()
        if form.type == Type.PERSON and form.name.whole[0] != form.name.words[0]
    }
    if not titles:
        return
    asks = (grammar.determiner == Determiner.DEFINITE) & (table.stop - table.first <= 3)
    latest = {}
    for row in sorted({*titles, *np.flatnonzero(asks).tolist()}):
        doc = table.doc[row]
        if row in titles:
            latest[doc, titles[row]] = row
        elif (key := (doc, table.tokens.spelling(table.head[row]))) in latest:
            yield row, latest[key], "title_holder", True


def _descriptions(table: MentionTable, types: Ints) -> _Found:
    """A bare "the airline" looks back to a name of its type."""
    grammar = table.grammar
    is_bare = among(grammar.determiner, Determiner.DEFINITE, Determiner.NEAR)
    is_bare &= (grammar.kind == Kind.NOMINAL) & (grammar.number != Number.PLURAL)
    is_bare &= grammar.modifiers == 0
    for kind in (Type.ORGANISATION, Type.PLACE):
        if (asks := is_bare & (types == kind)).any():
            latest = _latest_name(table, types, kind)
            yield from _pairs(asks, latest, "latest_of_type", True)
            asks &= table.rules.naming.hashes("firms")(grammar.lemma)
            yield from _pairs(asks, latest, "latest_firm", True)


def _latest_name(table: MentionTable, types: Ints, kind: Type) -> Ints:
    """For each mention, a recent name of that type, and a subject if there is one; or -1."""
    named = table.is_name & (types == kind)
    if kind == Type.ORGANISATION:
        # The recogniser often takes an unknown firm for something else.
        named |= table.is_name & (types == Type.OTHER) & table.is_subject
    subject, other = (_recent(table, each) for each in (named & table.is_subject, named))
    return np.where(subject >= 0, subject, other)


def _recent(table: MentionTable, marked: Bools) -> Ints:
    last = last_where(marked)
    is_near = table.sentence - table.sentence[last] <= _SENTENCES_BACK
    return np.where(is_near & (table.doc == table.doc[last]), last, -1)


def _in_speech(table: MentionTable, speech: Speech, types: Ints) -> _Found:
    grammar = table.grammar
    is_quoted, tag = np.zeros(len(table), dtype=bool), np.full(len(table), -1)
    for each in speech.utterances:
        is_quoted[each.rows], tag[each.rows] = True, each.tag
    is_plural = grammar.number == Number.PLURAL
    if (is_we := (grammar.person == 1) & is_plural & (tag >= 0)).any():
        yield from _pairs(is_we, _spoken_for(table, types)[tag], "speaks_for", True)
    yield from _pairs(grammar.person == 3, tag, "quoted_speaker", False)
    narrates = (grammar.person == 1) & ~is_plural & ~is_quoted
    earlier = np.append(-1, last_where(narrates))[:-1]
    yield from _pairs(narrates & (table.doc == table.doc[earlier]), earlier, "narrator", True)


def _spoken_for(table: MentionTable, types: Ints) -> Ints:
    """For each mention, as a tag: "the firm", "Ann Lee, the head of Acme", "a spokesman"; or -1."""
    is_firm = types == Type.ORGANISATION
    following = next_where(is_firm & table.is_name)
    is_within = np.append(table.stop, len(table.tokens) + 1)[following] <= table.stop
    is_spokesperson = table.rules.naming.hashes("spokespeople")(table.grammar.lemma)
    latest = _latest_name(table, types, Type.ORGANISATION)
    return np.select([is_firm, is_within, is_spokesperson], [table.row, following, latest], -1)
