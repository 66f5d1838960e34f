"""Lists the mentions that each anaphor might point to: the recent ones, and far ones that match it.

The list has a fixed greatest length, so the work grows only in step with the text.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np

from ..document.annotation import Bools, Candidates, Ints, Kind
from ..document.arrays import among, expand_ranges, run_starts
from ..errors import check_not_negative
from .table import MentionTable

Pairs = tuple[Ints, Ints]
PairSource = Callable[[MentionTable], Candidates]

_RELATIVE_REACH = 10


@dataclass(frozen=True)
class Window:
    """An anaphor gets at most `recent + 10 * far + ahead` candidates."""

    recent: int = 24
    """How many of the preceding mentions, whatever they are."""
    far: int = 4
    """How many more from each index: same head, wording, name, initials or pronoun; people."""
    ahead: int = 3
    """How many later noun phrases of its sentence a third-person pronoun may point forward to."""

    def __post_init__(self) -> None:
        check_not_negative("window", **vars(self))

    def __call__(self, table: MentionTable) -> Candidates:
        return self.pairs_of(table, table.mentions.is_anaphor)

    def pairs_of(self, table: MentionTable, is_anaphor: Bools) -> Candidates:
        is_relative = table.grammar.kind == Kind.RELATIVE
        asks = is_anaphor & ~is_relative
        few = [self._later(table, asks), _modified_phrases(table, is_anaphor & is_relative)]
        return in_order(table, chain(self._earlier(table, asks, ~is_relative), few))

    def _earlier(self, table: MentionTable, asks: Bools, listed: Bools) -> Iterator[Pairs]:
        grammar, far = table.grammar, self.far
        same = np.ones(len(table), dtype=np.uint64)
        yield _latest(table, [same * listed], same * asks, self.recent)

        is_phrase = ~table.is_pronoun
        phrase_asks = asks & is_phrase
        head = grammar.lemma * is_phrase
        described = table.tokens.lemma[table.root] * is_phrase
        yield _latest(table, [head, described], head * asks, far)
        yield _latest(table, [table.wording * is_phrase], table.wording * phrase_asks, far)
        names = [table.head_word * table.is_name, table.given_name, table.initials]
        for key in names:
            yield _latest(table, [*names, table.last_name], key * asks, far)

        series = grammar.series.astype(np.uint64)
        yield _latest(table, [series], series * asks, far)
        is_personal = asks & among(grammar.kind, Kind.PERSONAL, Kind.POSSESSIVE)
        yield _latest(table, [same * (grammar.is_person & is_phrase)], same * is_personal, 2 * far)
        yield _latest(table, [same * (table.is_subject & is_phrase)], same * is_personal, 2 * far)

    def _later(self, table: MentionTable, asks: Bools) -> Pairs:
        """As in "When [she] arrived, Ann sat down"."""
        grammar = table.grammar
        points = among(grammar.kind, Kind.PERSONAL, Kind.POSSESSIVE) & (grammar.person == 3)
        anaphors = np.flatnonzero(asks & points)
        phrases = np.flatnonzero(~table.is_pronoun & (table.is_subject | table.is_name))
        first = np.searchsorted(phrases, anaphors)
        owner, at = expand_ranges(first, np.minimum(first + self.ahead, len(phrases)))
        anaphor, candidate = anaphors[owner], phrases[at]
        kept = table.sentence[anaphor] == table.sentence[candidate]
        return anaphor[kept], candidate[kept]


def in_order(table: MentionTable, parts: Iterable[Pairs]) -> Candidates:
    """Each pair once. An anaphor's candidates run from the last in the text to the first."""
    # A book has ten million pairs, so this makes few copies of them.
    last = len(table) - 1
    keys = np.concatenate([anaphor * len(table) + last - candidate for anaphor, candidate in parts])
    keys.sort()
    keys = keys[run_starts(keys)]
    anaphor, backwards = np.divmod(keys, max(len(table), 1))
    return Candidates(anaphor, np.subtract(last, backwards, out=backwards))


def _latest(table: MentionTable, filed: list[Ints], sought: Ints, count: int) -> Pairs:
    """Pair each row with the last `count` earlier rows of its Doc that are filed under its key.

    A row is filed under its entry in each column of `filed`. The key 0 means none.
    """
    keys = np.concatenate([sought, *filed])
    used = np.flatnonzero(keys)
    rows = used % max(len(table), 1)
    places = np.unique(keys[used], return_inverse=True)[1] * len(table) + rows
    is_query = used < len(table)
    index = np.unique(places[~is_query])
    anaphors, queries = rows[is_query], places[is_query]
    stop = np.searchsorted(index, queries)
    floor = np.searchsorted(index, queries - anaphors + table.bounds[table.doc[anaphors]])
    owner, at = expand_ranges(np.maximum(stop - count, floor), stop)
    return anaphors[owner], index[at] % max(len(table), 1)


def _modified_phrases(table: MentionTable, is_relative: Bools) -> Pairs:
    """A relative pronoun's candidates: the nearest heads to its left, in its sentence."""
    rows = np.flatnonzero(table.grammar.kind != Kind.RELATIVE)
    rows = rows[np.argsort(table.head[rows], kind="stable")]
    anaphors = np.flatnonzero(is_relative)
    stop = np.searchsorted(table.head[rows], table.head[anaphors])
    owner, at = expand_ranges(np.maximum(stop - _RELATIVE_REACH, 0), stop)
    anaphor, candidate = anaphors[owner], rows[at]
    kept = table.sentence[anaphor] == table.sentence[candidate]
    return anaphor[kept], candidate[kept]
