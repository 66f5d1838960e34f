"""What the mention-pair features compare: columns and word sets with a row per mention.

The papers' mentions are base noun phrases, and ours are whole ones. So a mention has a *core*:
its words up to the head, and any adjectives, numbers or further names right after that.
"""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_matrix
from spacy.strings import get_string_id
from spacy.symbols import ADJ, NUM, PROPN

from ...document.annotation import Bools, Ints, Kind
from ...document.arrays import among, climb, expand_ranges, next_where, run_starts, sum_ranges
from ...document.tokens import Deriving
from ...lang import get_language
from ...lang.base import Determiner, Gender, Role
from ...lang.semantics import Meaning
from ...mentions.table import MentionTable
from .wordnet import WordNet

# Only so many words of a mention are compared, which keeps an endless list linear.
_LONGEST = 24
_LONGEST_RUN = 6
_BASE = 0x9E3779B97F4A7C15


class Profile(Deriving):
    def __init__(self, table: MentionTable, wordnet: WordNet) -> None:
        self.table, self.wordnet = table, wordnet
        self.language = get_language(table.rules.code)
        self.semantics = self.language.semantics
        grammar, tokens = table.grammar, table.tokens
        self.is_joint = grammar.kind == Kind.COORDINATION
        self.is_definite = grammar.determiner == Determiner.DEFINITE
        self.is_demonstrative = among(grammar.determiner, Determiner.NEAR, Determiner.FAR)
        self.is_demonstrative |= grammar.kind == Kind.DEMONSTRATIVE
        self.is_indefinite = grammar.determiner == Determiner.INDEFINITE
        self.is_embedded = among(grammar.role, Role.MODIFIER, Role.POSSESSOR)
        self.is_title = self.semantics.is_title(table.head_word) & (grammar.determiner == 0)
        self.is_quoted = table.quotes.quote > 0
        self.paragraph = tokens.paragraph[table.head]

        self.name_first = np.where(table.is_name, grammar.name_first, 0)
        self.name_stop = self.name_first + grammar.name_length
        continues = among(tokens.pos, ADJ, NUM, PROPN)
        tail = np.append(next_where(~continues), len(tokens))[table.head + 1]
        tail = np.maximum(np.minimum(tail, table.stop), self.name_stop)
        self.core_stop = np.where(self.is_joint, table.stop, tail)
        has_article = self.is_definite | self.is_demonstrative | self.is_indefinite
        bare_first = table.first + (has_article & (table.first < table.head))
        # "her brother, Tom" goes by the name.
        is_renamed = table.is_name & (table.head != table.root)
        self.core_first = np.where(is_renamed, self.name_first, bare_first)

    @cached_property
    def text(self) -> Ints:
        """A hash of the whole mention."""
        return self._spell(self.table.first, self.table.stop)

    @cached_property
    def core(self) -> Ints:
        """A hash of the core without its article or demonstrative."""
        return self._spell(self.core_first, self.core_stop)

    @cached_property
    def name(self) -> Ints:
        """A hash of a name without its title; 0 for other mentions."""
        return self._spell(self.name_first, self.name_stop) * self.table.is_name

    def _spell(self, first: Ints, stop: Ints) -> Ints:
        table = self.table
        hashes = _hash_runs(table.tokens.lower, first, stop)
        return np.where(table.is_pronoun, table.head_word, hashes)

    @cached_property
    def meaning(self) -> Ints:
        """From the entity type, or else the head's first sense; before any refinement by sex."""
        table, grammar = self.table, self.table.grammar
        typed = self.semantics.entity_meaning(table.tokens.entity_type[table.head])
        listed = self.wordnet.meaning_of(self._noun) * ~table.is_name
        return np.select(
            [grammar.is_person, table.is_pronoun, typed > 0, listed > 0],
            [Meaning.PERSON, grammar.is_thing * Meaning.OBJECT, typed, listed],
            grammar.is_thing * Meaning.OBJECT,
        )

    @cached_property
    def is_person(self) -> Bools:
        return among(self.meaning, Meaning.PERSON, Meaning.MALE, Meaning.FEMALE)

    @cached_property
    def animacy(self) -> Ints:
        """1 for people, 2 for things; 0 for organisations, which are either, and the unknown."""
        is_open = among(self.meaning, Meaning.UNKNOWN, Meaning.ORGANIZATION)
        return np.where(self.is_person, 1, 2) * ~is_open

    @cached_property
    def gender(self) -> Ints:
        table, own, meaning = self.table, self.table.grammar.gender, self.meaning
        if not self.language.cues.natural_gender:
            return own
        fullest = table.fullest_name
        named = self.wordnet.gender_of(table.given_name[fullest])
        named *= self.is_person | self.is_person[fullest] | (meaning == Meaning.UNKNOWN)
        known = {
            Gender.MASCULINE: meaning == Meaning.MALE,
            Gender.FEMININE: meaning == Meaning.FEMALE,
            Gender.NEUTER: (meaning > 0) & ~self.is_person,
        }
        return np.select(
            [own > 0, self.is_joint, own[fullest] > 0, named > 0, *known.values()],
            [own, 0, own[fullest], named, *known],
        )

    @cached_property
    def semantic_class(self) -> Ints:
        """A Meaning of Soon's tree, or 0."""
        is_male, is_female = (self.gender == g for g in (Gender.MASCULINE, Gender.FEMININE))
        return np.select(
            [self.is_person & is_male, self.is_person & is_female],
            [Meaning.MALE, Meaning.FEMALE],
            self.meaning * (self.meaning != Meaning.ABSTRACT),
        )

    @cached_property
    def closest_of_class(self) -> Ints:
        """The nearest earlier mention of the same semantic class, or -1."""
        group = self.table.group_by(self.semantic_class)
        order = np.argsort(group, kind="stable")
        closest = np.empty(len(order), dtype=np.int64)
        closest[order] = np.where(run_starts(group[order]), -1, np.roll(order, 1))
        return np.where(self.semantic_class > 0, closest, -1)

    @cached_property
    def _noun(self) -> Ints:
        """The head's row in WordNet, or -1."""
        table = self.table
        by_lemma, by_word = map(self.wordnet.find, (table.grammar.lemma, table.head_word))
        return np.where(table.is_pronoun, -1, np.where(by_lemma >= 0, by_lemma, by_word))

    @cached_property
    def hierarchy(self) -> tuple[Ints, csr_matrix, csr_matrix]:
        """Each mention's place in the two matrices of `WordNet.relate`, and those."""
        group = self.table.group_by(self._noun)
        _, sample, place = np.unique(group, return_index=True, return_inverse=True)
        return place, *self.wordnet.relate(self._noun[sample], self.table.doc[sample])

    @cached_property
    def short_forms(self) -> tuple[Ints, Ints]:
        """Hashes of the one word that a name may shrink to, and of its initials; else 0.

        That word is a person's last name, or a company's name without "Ltd.".
        """
        table, tokens = self.table, self.table.tokens
        last = np.maximum(self.name_stop - 1, 0)
        is_suffixed = self.semantics.is_company_suffix(tokens.lower[last])
        bare = self._spell(self.name_first, self.name_stop - is_suffixed)
        short = np.where(self.is_person, table.head_word, bare) * table.is_name
        initials = table.initials.copy()
        for row in np.flatnonzero(table.is_name & (table.grammar.name_length > 1 + is_suffixed)):
            if is_suffixed[row] or not initials[row]:
                words = range(self.name_first[row], self.name_stop[row] - is_suffixed[row])
                initials[row] = get_string_id("".join(tokens.spelling(n)[0] for n in words))
        return short, initials * ~self.is_person

    @cached_property
    def undotted(self) -> Ints:
        """The hash of "us" for the one-word name "U.S."; 0 for other mentions."""
        table = self.table
        hashes = np.zeros(len(table), dtype=np.uint64)
        for row in np.flatnonzero(table.is_name & (table.grammar.name_length == 1)):
            hashes[row] = get_string_id(table.tokens.spelling(table.head[row]).replace(".", ""))
        return hashes

    @cached_property
    def maximal(self) -> Ints:
        """The token at the top of the largest noun phrase around, not counting clauses."""
        table, grammar = self.table, self.table.grammar
        is_part = self.is_embedded | (grammar.role == Role.NOUN_COMPLEMENT)
        is_part &= grammar.governor >= 0
        parent = table.tokens.row.copy()
        parent[table.root[is_part]] = grammar.governor[is_part]
        members = np.flatnonzero(table.mentions.coordination >= 0)
        first_member = table.root[table.mentions.coordination[members]]
        is_later = table.root[members] != first_member
        parent[table.root[members[is_later]]] = first_member[is_later]
        return climb(parent)[table.root]

    @cached_property
    def words(self) -> csr_matrix:
        """Mentions by the content words that they hold."""
        return self._word_set(self.table.first, self.table.stop, True)

    @cached_property
    def proper_words(self) -> csr_matrix:
        return self._word_set(self.table.first, self.table.stop, self.table.tokens.pos == PROPN)

    @cached_property
    def name_words(self) -> csr_matrix:
        return self._word_set(self.name_first, self.name_stop, True)

    @cached_property
    def modifiers(self) -> csr_matrix:
        """The content words of the core, without the head."""
        return self._word_set(self.core_first, self.core_stop, True, without=self.table.head)

    def _word_set(
        self, first: Ints, stop: Ints, is_wanted: Bools | bool, without: Ints | None = None
    ) -> csr_matrix:
        table = self.table
        mention, token = expand_ranges(first, np.minimum(stop, first + _LONGEST))
        kept = ((table.content_words != 0) & is_wanted)[token] & ~table.is_pronoun[mention]
        if without is not None:
            kept &= token != without[mention]
        return self._sets(mention[kept], table.content_words[token[kept]], len(table))

    @cached_property
    def runs(self) -> tuple[csr_matrix, csr_matrix]:
        """Over the same columns: each core's run of content words, and the shorter runs in it."""
        table = self.table
        content = np.flatnonzero(table.content_words)
        stop = np.searchsorted(content, self.core_stop)
        first = np.maximum(np.searchsorted(content, self.core_first), stop - _LONGEST_RUN)
        owner, start = expand_ranges(first, stop * ~table.is_pronoun)
        run, last = expand_ranges(start, stop[owner])
        mention, start = owner[run], start[run]
        is_part = last + 1 - start < (stop - first)[mention]
        hashes = _hash_runs(table.content_words[content], start, last + 1)
        both = self._sets(mention + len(table) * is_part, hashes, 2 * len(table))
        return both[: len(table)], both[len(table) :]

    def _sets(self, rows: Ints, hashes: Ints, height: int) -> csr_matrix:
        """Each Doc has columns of its own, so that products of these matrices stay sparse."""
        doc = self.table.doc[rows % max(len(self.table), 1)].astype(np.uint64)
        kinds, column = np.unique(hashes + doc, return_inverse=True)
        marks = np.ones(len(rows), dtype=bool)
        return csr_matrix((marks, (rows, column)), (height, len(kinds) + 1)).astype(np.int16)


def _hash_runs(hashes: Ints, first: Ints, stop: Ints) -> Ints:
    """A polynomial hash of each `hashes[first:stop]`. That of one word is the word's own."""
    powers, inverses = (
        np.cumprod(np.full(len(hashes) + 1, base, dtype=np.uint64))
        for base in (_BASE, pow(_BASE, -1, 2**64))
    )
    return sum_ranges(hashes * powers[:-1], first, stop) * inverses[first]
