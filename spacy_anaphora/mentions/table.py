"""The one table that every resolver reads: a row per mention of a batch of Docs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from spacy.symbols import ADJ, NOUN, NUM, PROPN, VERB

from ..document.annotation import Bools, Candidates, Ints, Kind, Mentions, Resolution
from ..document.arrays import among, last_where, reduce_ranges, run_starts, sum_ranges
from ..document.tokens import Deriving, Tokens
from ..errors import AnaphoraError
from ..lang.base import Extents, Grammar, LanguageRules, Role
from .hinted import inform, read_known
from .quotes import Quotes, find_quotes

PRONOUN_KINDS = (
    *(Kind.PERSONAL, Kind.POSSESSIVE, Kind.REFLEXIVE, Kind.RELATIVE),
    *(Kind.DEMONSTRATIVE, Kind.ARTICLE, Kind.NUMERAL),
)


class MentionTable(Deriving):
    """Each column has an entry for each mention, and is computed on first use.

    `first`, `stop`, `head` and `root` (the top of its parse) are rows of `tokens`. The mentions of
    Doc n are the rows from `bounds[n]` to `bounds[n + 1]`.
    """

    def __init__(self, tokens: Tokens, mentions: Mentions, rules: LanguageRules) -> None:
        self.tokens, self.mentions, self.rules = tokens, mentions, rules
        self.row = np.arange(len(mentions))
        self.is_zero = np.zeros(len(mentions), dtype=bool)
        """Whether the row is a dropped subject, which only the table of zeros.py has."""
        self.first, self.stop = tokens.covering(mentions.start, mentions.end)
        if (self.first >= self.stop).any():
            raise AnaphoraError("A mention holds only white space. Check the mentions' offsets.")
        self.doc = tokens.doc[self.first]
        self.bounds = np.searchsorted(self.doc, np.arange(len(tokens.docs) + 1))
        self.root = tokens.root_of(self.first, self.stop)
        named = tokens.root_of(*tokens.covering(mentions.head_start, mentions.head_end))
        self.head = np.where(mentions.head_start < 0, self.root, named)

    @classmethod
    def join(
        cls, tokens: Tokens, per_doc: Sequence[Mentions], rules: LanguageRules
    ) -> "MentionTable":
        """The table of the mentions that each Doc of the batch holds."""
        return cls(tokens, join_mentions(tokens, per_doc), rules)

    def __len__(self) -> int:
        return len(self.row)

    @cached_property
    def per_doc(self) -> list[Mentions]:
        """The mentions of each Doc, with its own offsets and with kinds and heads filled in."""
        whole, tokens = self.mentions, self.tokens
        unknown = whole.head_start < 0
        whole = replace(
            whole,
            kind=self.grammar.kind if (whole.kind == Kind.UNKNOWN).any() else whole.kind,
            head_start=np.where(unknown, tokens.start[self.head], whole.head_start),
            head_end=np.where(unknown, tokens.end[self.head], whole.head_end),
        )
        parts = []
        for origin, first, stop in zip(tokens.origin, self.bounds, self.bounds[1:], strict=False):
            part = Mentions(**{name: column[first:stop] for name, column in vars(whole).items()})
            parts.append(_shift(part, -origin, -first))
        return parts

    def join_pairs(self, per_doc: Sequence[Candidates]) -> Candidates:
        """The probabilities are kept only if every Doc has them."""
        shifted = list(zip(per_doc, self.bounds, strict=False))
        ranked = [pairs.probability for pairs in per_doc if pairs.probability is not None]
        return Candidates(
            np.concatenate([pairs.anaphor + first for pairs, first in shifted]),
            np.concatenate([pairs.candidate + first for pairs, first in shifted]),
            np.concatenate(ranked) if len(ranked) == len(per_doc) else None,
        )

    def split_pairs(self, pairs: Candidates) -> list[Candidates]:
        if len(self.tokens.docs) == 1:
            return [pairs]
        return [
            Candidates(
                pairs.anaphor[own] - rows.start,
                pairs.candidate[own] - rows.start,
                None if pairs.probability is None else pairs.probability[own],
            )
            for rows, own in self._by_doc(pairs.anaphor)
        ]

    def split_resolution(self, resolution: Resolution) -> list[Resolution]:
        return [
            Resolution(
                resolution.cluster[rows] - rows.start,
                resolution.anaphor[own] - rows.start,
                resolution.antecedent[own] - rows.start,
                resolution.relation[own],
                resolution.probability[own],
                resolution.calibration,
            )
            for rows, own in self._by_doc(resolution.anaphor)
        ]

    def _by_doc(self, anaphor: Ints) -> Iterator[tuple[slice, slice]]:
        """For each Doc, its rows and its stretch of a list that is sorted by anaphor."""
        rows, entries = self.bounds.tolist(), np.searchsorted(anaphor, self.bounds).tolist()
        return zip(map(slice, rows, rows[1:]), map(slice, entries, entries[1:]), strict=True)

    @cached_property
    def grammar(self) -> Grammar:
        extents = Extents(self.first, self.stop, self.head, self.root)
        grammar = self.rules.describe(self.tokens, self.mentions, extents)
        known = self.tokens.derive(read_known)
        return grammar if known is None else inform(grammar, known, self.head)

    @cached_property
    def quotes(self) -> Quotes:
        return find_quotes(self.tokens, self.head, self.grammar.is_speaker)

    @cached_property
    def sentence(self) -> Ints:
        return self.tokens.sentence[self.head]

    @cached_property
    def is_pronoun(self) -> Bools:
        return among(self.grammar.kind, *PRONOUN_KINDS)

    @cached_property
    def is_name(self) -> Bools:
        return self.grammar.kind == Kind.NAME

    @cached_property
    def is_subject(self) -> Bools:
        return among(self.grammar.role, Role.SUBJECT, Role.PASSIVE_SUBJECT)

    @cached_property
    def content_words(self) -> Ints:
        """For each token, its hash if it is a noun, adjective, number or verb; else 0."""
        return np.where(among(self.tokens.pos, NOUN, PROPN, ADJ, NUM, VERB), self.tokens.lower, 0)

    @cached_property
    def word_bits(self) -> Ints:
        """For each token, one of 64 bits if it is a content word, so that sets are integers."""
        words = self.content_words
        return (np.uint64(1) << (words % np.uint64(64))) * (words != 0)

    def word_set(self, first: Ints, stop: Ints, only: Bools | bool = True) -> Ints:
        return reduce_ranges(np.bitwise_or, self.word_bits * only, first, stop)

    @property
    def head_word(self) -> Ints:
        return self.grammar.word

    @cached_property
    def wording(self) -> Ints:
        """A hash of the content words, which ignores their order and any determiner."""
        content = sum_ranges(self.content_words, self.first, self.stop)
        return np.where((content == 0) | self.is_pronoun, self.head_word, content)

    @cached_property
    def given_name(self) -> Ints:
        """The hash of a name's first word after any title; 0 for other mentions."""
        return np.where(self.is_name, self.tokens.lower[self.grammar.name_first], 0)

    @cached_property
    def last_name(self) -> Ints:
        """The hash of the last word if it is a proper noun: Lisbon, in "the port of Lisbon"."""
        last = self.stop - 1
        return np.where(self.tokens.pos[last] == PROPN, self.tokens.lower[last], 0)

    @cached_property
    def fullest_name(self) -> Ints:
        """For "Lee", the row of the latest "Ann Lee" before it; else a mention's own row."""
        grammar = self.grammar
        is_full = (grammar.name_length > 1) | (grammar.is_titled & self.is_name)
        group = self.group_by(self.head_word)
        order = np.argsort(group, kind="stable")
        source = order[last_where(is_full[order] | run_starts(group[order]))]
        fullest = np.empty(len(self), dtype=np.int64)
        fullest[order] = np.where(is_full[source], source, order)
        return np.where(self.is_name, fullest, self.row)

    @cached_property
    def initials(self) -> Ints:
        """The hash of "who" for "the World Health Organization"; 0 where it is no long name."""
        tokens = self.tokens
        first, stop = (edge[self.head] for edge in tokens.entity)
        hashes = np.zeros(len(self), dtype=np.uint64)
        for row in np.flatnonzero(self.is_name & (stop - first > 1) & (stop - first < 9)):
            span = slice(first[row], stop[row])
            words = tokens.lower[span][tokens.pos[span] == PROPN].tolist()
            if len(words) > 1:
                hashes[row] = tokens.strings["".join(tokens.strings[word][0] for word in words)]
        return hashes

    def group_by(self, keys: Ints) -> Ints:
        """A number that rows share when they have equal keys and lie in one Doc."""
        return np.unique(keys, return_inverse=True)[1] * len(self.tokens.docs) + self.doc


def join_mentions(tokens: Tokens, per_doc: Sequence[Mentions]) -> Mentions:
    """Each Doc's mentions as one list, with the offsets of the batch."""
    firsts = np.cumsum([0, *map(len, per_doc)])
    parts = [vars(_shift(*each)) for each in zip(per_doc, tokens.origin, firsts, strict=False)]
    return Mentions(**{name: np.concatenate([part[name] for part in parts]) for name in parts[0]})


def _shift(mentions: Mentions, characters: int, rows: int) -> Mentions:
    moved = characters * (mentions.head_start >= 0)
    return replace(
        mentions,
        start=mentions.start + characters,
        end=mentions.end + characters,
        head_start=mentions.head_start + moved,
        head_end=mentions.head_end + moved,
        coordination=mentions.coordination + rows * (mentions.coordination >= 0),
    )
