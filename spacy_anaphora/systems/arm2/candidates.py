"""The candidate rules and agreement filters of ARM 2.0 (Marques 2013); see docs/systems/arm2.md."""

from dataclasses import dataclass

import numpy as np
from spacy.symbols import NUM

from ...document.annotation import Bools, Candidates, Ints, Kind, Relation
from ...document.arrays import among, expand_ranges
from ...errors import check_not_negative
from ...lang.base import Role
from ...mentions.columns import differ
from ...mentions.table import MentionTable

# Only text without sentence ends has more candidates. The limit keeps the work on it linear.
_MOST = 64


@dataclass(frozen=True)
class Arm2Window:
    """Each anaphor's candidates come nearest first."""

    sentences: int = 2
    """How many sentences before the anaphor's own. A relative pronoun gets none of them."""

    def __post_init__(self) -> None:
        check_not_negative("window", sentences=self.sentences)

    def __call__(self, table: MentionTable) -> Candidates:
        kind, place = table.grammar.kind, places(table)
        is_noun = among(kind, Kind.NAME, Kind.NOMINAL) & (table.tokens.pos[table.head] != NUM)
        is_phrase = (is_noun & (table.grammar.role != Role.MODIFIER)) | (kind == Kind.COORDINATION)
        phrases = _by_place(is_phrase, place)
        anaphors = np.flatnonzero(table.mentions.is_anaphor)
        is_relative = kind[anaphors] == Kind.RELATIVE
        earliest = table.sentence[anaphors] - self.sentences * ~is_relative
        first = np.maximum(
            np.searchsorted(table.tokens.sentence[place[phrases]], earliest),
            np.searchsorted(table.doc[phrases], table.doc[anaphors]),
        )
        stop = np.searchsorted(place[phrases], place[anaphors])
        owner, at = expand_ranges(np.maximum(first, stop - _MOST), stop)

        # C3: "[aquilo] que viste". The spare last entry stands for "nothing before it".
        is_pronoun = ~among(kind, Kind.NAME, Kind.NOMINAL, Kind.COORDINATION, Kind.RELATIVE)
        either = _by_place(is_phrase | is_pronoun, place)
        relatives = anaphors[is_relative]
        nearest = np.append(either, -1)[np.searchsorted(place[either], place[relatives]) - 1]
        added = (nearest >= 0) & is_pronoun[nearest]
        added &= table.sentence[nearest] == table.sentence[relatives]

        anaphor = np.concatenate([anaphors[owner], relatives[added]])
        candidate = np.concatenate([phrases[at], nearest[added]])
        order = np.lexsort((-candidate, -place[candidate], anaphor))
        order = order[~_encloses(table, anaphor, candidate)[order]]
        return Candidates(anaphor[order], candidate[order])


@dataclass(frozen=True)
class Arm2Filter:
    """An unknown gender or number never clashes."""

    gender: bool = True
    number: bool = True

    def __call__(self, table: MentionTable, pairs: Candidates) -> Bools:
        """Which pairs to keep."""
        grammar, a, c = table.grammar, pairs.anaphor, pairs.candidate
        # In "duas pontes: a de ferro", one bridge is picked out of two.
        picks_out = among(grammar.kind, Kind.ARTICLE, Kind.NUMERAL, Kind.INDEFINITE)
        dropped = differ(grammar.gender, a, c) & self.gender
        dropped |= differ(grammar.number, a, c) & ~picks_out[a] & self.number
        return ~dropped


def places(table: MentionTable) -> Ints:
    """The token by which each mention is left or right of another: its noun, or its last one."""
    place = np.minimum(table.head, table.root)
    members = np.flatnonzero(table.mentions.coordination >= 0)
    np.maximum.at(place, table.mentions.coordination[members], place[members])
    return place


def _encloses(table: MentionTable, anaphor: Ints, candidate: Ints) -> Bools:
    """A phrase is not to the left of its own complement: "[a maioria dos [seus] livros]"."""
    grammar = table.grammar
    is_inside = table.stop[candidate] > table.head[anaphor]
    is_complement = grammar.clause[anaphor] == grammar.clause[candidate]
    return is_inside & is_complement & (grammar.relation[anaphor] == Relation.IDENTITY)


def _by_place(marked: Bools, place: Ints) -> Ints:
    rows = np.flatnonzero(marked)
    return rows[np.argsort(place[rows], kind="stable")]
