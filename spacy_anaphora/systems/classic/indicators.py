"""Antecedent indicators (Mitkov 1998): MARS (Mitkov 2002) and RAPM (Chaves and Rino 2008).

Each indicator adds or takes a few points. The highest total wins, and of equals the nearest.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.symbols import ADP, CCONJ, PART, PUNCT, SCONJ, VERB

from ...document.annotation import Bools, Ints, Kind
from ...document.arrays import among, count_in_run, last_where, run_starts, sum_ranges
from ...lang.base import Determiner, Role
from ...lang.morphology import Morphology
from . import filters
from .facts import OBJECTS, Facts
from .resolver import Resolver, Verdict, central_pronouns

_DISTANCE = {"same_sentence": 2, "one_sentence_back": 1, "three_sentences_back": -1}
MARS_WEIGHTS = {
    "subject": 2,
    "direct_object": 1,
    "no_role": -1,
    "indicating_verb": 1,
    "reiteration": 1,
    "section_heading": 1,
    "collocation_match": 2,
    "immediate_reference": 2,
    "sequential_instructions": 2,
    "term": 1,
    "indefinite": -1,
    "prepositional": -1,
    **_DISTANCE,
    "pronoun": 1,
    "frequent": 1,
    "same_role": 1,
}
RAPM_WEIGHTS = {
    "first_phrase": 1,
    "reiteration": 1,
    "indefinite": -1,
    "prepositional": -1,
    **_DISTANCE,
    "same_role": 1,
    "nearest": 1,
    "name": 1,
}

_DEFINITE = (
    *(Determiner.DEFINITE, Determiner.NEAR, Determiner.FAR),
    *(Determiner.POSSESSIVE, Determiner.GENITIVE),
)
_LONGEST_HEADING = 12
_TERMS, _FREQUENT = 10, 3


def _is_noun(facts: Facts) -> Bools:
    return among(facts.grammar.kind, Kind.NAME, Kind.NOMINAL) & facts.is_referent


def _key(*columns: NDArray[Any]) -> Ints:
    """One hash for each combination of values."""
    key = np.zeros(len(columns[0]), dtype=np.uint64)
    for column in columns:
        key = (key ^ key >> np.uint64(29)) * np.uint64(0x9E3779B97F4A7C15) + column.astype(
            np.uint64
        )
    return key


def _count(key: Ints, counted: Bools) -> Ints:
    """For each row, how many `counted` rows have its key."""
    group = np.unique(key, return_inverse=True)[1]
    return np.bincount(group[counted], minlength=len(key))[group]


def _sentence_start(facts: Facts) -> Ints:
    return last_where(run_starts(facts.tokens.sentence))[facts.table.head]


def _first_phrase(facts: Facts) -> Bools:
    """An order has no subject, so its first phrase is not given information."""
    tokens, start = facts.tokens, _sentence_start(facts)
    morphology = tokens.derive(Morphology)
    is_bare = morphology.has("Mood", "Imp") | morphology.has("VerbForm", "Inf")
    is_order = (is_bare & (tokens.pos == VERB))[start]
    return (count_in_run(facts.table.sentence, facts.is_referent) == 0) & ~is_order


def _indicating_verb(facts: Facts) -> Bools:
    tokens, table = facts.tokens, facts.table
    verb = last_where(tokens.pos == VERB)[table.first]
    is_listed = facts.cues.indicating_verbs(tokens.lemma[verb]) & (verb >= _sentence_start(facts))
    return is_listed & run_starts(verb)


def _reiteration(facts: Facts) -> Ints:
    """How often its head recurs in the paragraph, up to twice."""
    is_noun = _is_noun(facts)
    return (_count(_key(facts.grammar.lemma, facts.paragraph), is_noun) - 1).clip(0, 2) * is_noun


def _indefinite(facts: Facts) -> Bools:
    """A paragraph in the style of a telegram says nothing about definiteness."""
    is_definite = among(facts.grammar.determiner, *_DEFINITE)
    is_common = among(facts.grammar.kind, Kind.NOMINAL, Kind.INDEFINITE)
    return is_common & ~is_definite & (_count(facts.paragraph, is_definite) > 0)


def _among_best(facts: Facts, merit: NDArray[Any], size: int) -> Bools:
    """Whether its head is repeated, and one of the `size` best of the text."""
    is_noun, word = _is_noun(facts), _key(facts.grammar.lemma, facts.table.doc)
    rows = np.flatnonzero(is_noun & (_count(word, is_noun) > 1))
    rows = rows[np.unique(word[rows], return_index=True)[1]]
    rows = rows[np.lexsort((rows, -merit[rows], facts.table.doc[rows]))]
    place = count_in_run(facts.table.doc[rows], np.ones(len(rows), dtype=bool))
    return np.isin(word, word[rows[place < size]]) & is_noun


def _frequent(facts: Facts) -> Bools:
    count = _count(_key(facts.grammar.lemma, facts.table.doc), _is_noun(facts))
    return _among_best(facts, count, _FREQUENT)


def _term(facts: Facts) -> Bools:
    """By TF-IDF, with the paragraphs of the text as the collection."""
    is_noun, doc = _is_noun(facts), facts.table.doc
    word = _key(facts.grammar.lemma, doc)
    here = _count(_key(word, facts.paragraph), is_noun)
    group = np.unique(word, return_inverse=True)[1]
    spread = np.bincount(group, is_noun / np.maximum(here, 1))[group].round().clip(min=1)
    paragraphs = _count(doc, run_starts(facts.paragraph))
    return _among_best(facts, _count(word, is_noun) * np.log1p(paragraphs / spread), _TERMS)


def _section_heading(facts: Facts, a: Ints, c: Ints) -> Bools:
    """A heading is a short paragraph that ends in a word."""
    tokens, table = facts.tokens, facts.table
    is_last = np.append(run_starts(tokens.paragraph)[1:], True)
    is_short = np.bincount(tokens.paragraph)[tokens.paragraph] <= _LONGEST_HEADING
    end = last_where(is_last & is_short & (tokens.pos != PUNCT))[table.head[a]]
    heading = tokens.paragraph[end] * ((end >= 0) & (tokens.doc[end] == table.doc[a]))
    headed = _key(facts.grammar.lemma, facts.paragraph)[_is_noun(facts)]
    return np.isin(_key(facts.grammar.lemma[c], heading), headed) & (facts.paragraph[c] != heading)


def _collocation_match(facts: Facts, a: Ints, c: Ints) -> Bools:
    """In "Press the key and turn the dial. Press it again", the key has been pressed before."""
    grammar = facts.grammar
    side = facts.table.root < grammar.governor
    slot = _key(facts.verb, side, facts.paragraph)
    has_verb = facts.is_argument & (facts.tokens.pos[grammar.governor] == VERB)
    rows = np.flatnonzero(has_verb & _is_noun(facts))
    seen, first = np.unique(_key(grammar.lemma[rows], slot[rows]), return_index=True)
    wanted = _key(grammar.lemma[c], slot[a])
    at = np.searchsorted(seen, wanted)
    # The spare last entries stand for "not found".
    is_seen = np.append(seen, np.uint64(0))[at] == wanted
    return is_seen & (np.append(rows[first], len(slot))[at] < a)


def _are_objects(facts: Facts, a: Ints, c: Ints) -> Bools:
    return (facts.role[a] == Role.OBJECT) & (facts.role[c] == Role.OBJECT)


def _immediate_reference(facts: Facts, a: Ints, c: Ints) -> Bools:
    """As in "Open the lid and wipe it"."""
    tokens, table, verb = facts.tokens, facts.table, facts.grammar.governor.clip(min=0)
    verbs = sum_ranges(tokens.pos == VERB, verb[c] + 1, verb[a])
    joins = sum_ranges(among(tokens.pos, CCONJ, SCONJ, ADP), table.stop[c], verb[a])
    is_next = (table.sentence[a] == table.sentence[c]) & (verbs == 0) & (joins > 0)
    return _are_objects(facts, a, c) & is_next


def _sequential_instructions(facts: Facts, a: Ints, c: Ints) -> Bools:
    """As in "To start the pump, press the button. To stop it, …"."""
    start, sentence = _sentence_start(facts), facts.table.sentence
    is_purpose = among(facts.tokens.pos[start], PART, ADP, SCONJ)
    is_purpose &= facts.grammar.governor == start + 1
    follows = sentence[a] == sentence[c] + 1
    return _are_objects(facts, a, c) & is_purpose[a] & is_purpose[c] & follows


def _back(facts: Facts, a: Ints, c: Ints) -> Ints:
    return facts.table.sentence[a] - facts.table.sentence[c]


_OF_CANDIDATE: dict[str, Callable[[Facts], Bools | Ints]] = {
    "subject": lambda facts: facts.table.is_subject,
    "direct_object": lambda facts: facts.role == Role.OBJECT,
    "no_role": lambda facts: ~among(facts.role, Role.SUBJECT, *OBJECTS),
    "first_phrase": _first_phrase,
    "indicating_verb": _indicating_verb,
    "reiteration": _reiteration,
    "term": _term,
    "indefinite": _indefinite,
    "prepositional": lambda facts: facts.grammar.preposition >= 0,
    "pronoun": lambda facts: facts.is_central,
    "frequent": _frequent,
    "name": lambda facts: facts.table.is_name,
}
_OF_PAIR: dict[str, filters.Test] = {
    "section_heading": _section_heading,
    "collocation_match": _collocation_match,
    "immediate_reference": _immediate_reference,
    "sequential_instructions": _sequential_instructions,
    "same_sentence": lambda facts, a, c: _back(facts, a, c) == 0,
    "one_sentence_back": lambda facts, a, c: _back(facts, a, c) == 1,
    "three_sentences_back": lambda facts, a, c: _back(facts, a, c) >= 3,
    "same_role": lambda facts, a, c: facts.role[a] == facts.role[c],
}


def weigh_indicators(facts: Facts, verdict: Verdict, weights: Mapping[str, float]) -> None:
    a, c = verdict.a, verdict.c
    for name, weight in weights.items():
        if name in _OF_CANDIDATE:
            verdict.points[name] = float(weight) * _OF_CANDIDATE[name](facts)[c]
        elif name in _OF_PAIR:
            verdict.points[name] = float(weight) * _OF_PAIR[name](facts, a, c)
        elif name == "nearest":
            is_nearest = verdict.rank(np.zeros(len(a)), verdict.is_admitted) == 0
            verdict.points[name] = float(weight) * is_nearest


@dataclass(frozen=True)
class Scope:
    """RAPM resolves personal pronouns. Its options widen that."""

    possessives: bool = False
    all_pronouns: bool = False

    def __call__(self, facts: Facts) -> Bools:
        kind = facts.grammar.kind
        is_wanted = (kind == Kind.PERSONAL) | ((kind == Kind.POSSESSIVE) & self.possessives)
        is_wanted |= (facts.table.is_pronoun | (kind == Kind.INDEFINITE)) & self.all_pronouns
        return is_wanted & (facts.grammar.person == 3)


MARS = Resolver(
    weights=MARS_WEIGHTS,
    filters=filters.AGREEMENT
    | {"number": filters.number_unless_collective, "unmarked_pronoun": filters.unmarked_pronoun}
    | filters.BINDING,
    weigh=weigh_indicators,
    asks=central_pronouns,
)
RAPM = Resolver(
    weights=RAPM_WEIGHTS,
    filters=filters.AGREEMENT | {"pronoun": filters.pronoun, "container": filters.container},
    weigh=weigh_indicators,
    asks=Scope(),
)
