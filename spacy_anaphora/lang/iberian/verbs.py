"""Finite verbs: their person and number, and whether grammar leaves room for a dropped subject."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from spacy.symbols import ADJ, ADP, ADV, AUX, CCONJ, DET, PRON, PUNCT, SCONJ

from ...document.annotation import Bools, Ints, Kind
from ...document.arrays import StringSet, among, last_where, next_where, run_starts, sum_ranges
from ..base import Grammar, Number, Role
from . import labels
from .labels import Arc
from .parse import Parse

_HELPER = StringSet("aux aux:pass cop")
_PASSIVE = StringSet("aux:pass")
# Dropped subjects take the numbers that the word lists leave free. They index trained weights.
_FIRST_FORM, _THIRD_PERSON_SERIES = 56, 11


@dataclass(frozen=True)
class VerbForms:
    """Patterns match a whole word in lower case, less any clitics."""

    endings: tuple[tuple[str, int, Number], ...]
    """(pattern, person, number) of forms that are surer than the tagger. The first fit counts."""
    first_or_third: str
    """Singular forms of both persons, beside the subjunctive."""
    past: str
    """Past tenses, which taggers take for names or nouns at the start of a sentence."""
    likely_past: str
    """Those and more, for a sentence that would otherwise have no verb."""
    not_infinitive: str
    impersonal: str
    """Forms that have no subject when they are the main verb: "there is", "it rains"."""
    impersonal_pairs: tuple[tuple[StringSet, StringSet], ...]
    """Forms that have none together with a word soon after: "é preciso", "hace frío"."""
    treats: str
    """The forms of "trata-se de" and "se trata de"."""
    clitics: StringSet
    """The unstressed pronouns and the negation, which stand between a subject and its verb."""


class Predicates:
    """One entry per token, about it as a finite verb."""

    def __init__(self, parse: Parse, forms: VerbForms) -> None:
        self.parse, self.forms = parse, forms
        tokens = self.tokens = parse.tokens
        self.opens_sentence = run_starts(tokens.sentence)
        self.is_clitic = forms.clitics(tokens.lower) & ~among(tokens.pos, ADP, SCONJ)
        self.clause = np.where(_HELPER(tokens.dep), tokens.head, tokens.row)
        """The word that the verb's subject would depend on."""
        is_tagged = parse.feature("VerbForm=Fin") & parse.is_verb & ~parse.is_host
        is_tagged |= parse.of_hosts(parse.host_number) > 0
        self.is_finite = is_tagged | self._mistagged(is_tagged)

        def ending(word: str) -> int:
            fits = (n for n, each in enumerate(forms.endings) if re.fullmatch(each[0], word))
            return next(fits, -1) + 1

        sure = np.array([(0, 0), *(each[1:] for each in forms.endings)])[self._of_verbs(ending)]
        is_whole = ~parse.is_host  # A host's tags may be those of its clitic.
        tagged = np.select([parse.feature(f"Person={n}") & is_whole for n in (1, 2)], [1, 2], 3)
        self.person = np.where(sure[:, 0] > 0, sure[:, 0], tagged)
        self.number = np.where(sure[:, 1] > 0, sure[:, 1], np.maximum(parse.number * is_whole, 1))

    @cached_property
    def before(self) -> Ints:
        """The nearest earlier word of the sentence that is no clitic or adverb; else -1."""
        tokens = self.tokens
        found = np.roll(last_where(~self.is_clitic & (tokens.pos != ADV)), 1)
        is_near = (found >= 0) & (found < tokens.row) & (tokens.sentence[found] == tokens.sentence)
        return np.where(is_near, found, -1)

    @cached_property
    def previous(self) -> Ints:
        """The finite verb before it in the sentence; else -1."""
        tokens = self.tokens
        found = np.roll(last_where(self.is_finite), 1)
        is_near = (found >= 0) & (found < tokens.row) & (tokens.sentence[found] == tokens.sentence)
        return np.where(is_near, found, -1)

    @cached_property
    def has_se(self) -> Bools:
        parse, tokens = self.parse, self.tokens
        is_se = parse.is_word("se") & self.is_clitic
        found = parse.beside(is_se, -1) | (
            parse.beside(is_se, -2) & parse.beside(self.is_clitic, -1)
        )
        found[parse.clitics.host[parse.clitics.word == tokens.strings["se"]]] = True
        return found

    @cached_property
    def may_be_first_person(self) -> Bools:
        is_shared = self._matches(self.forms.first_or_third) | self.parse.feature("Mood=Sub")
        return is_shared & (self.number == Number.SINGULAR)

    @cached_property
    def is_ruled_out(self) -> Bools:
        return self._is_impersonal() | self._is_imperative() | self._shares_subject()

    @cached_property
    def gender(self) -> Ints:
        """What an adjective or a passive participle shows of the subject: "estava cansada"."""
        parse, tokens = self.parse, self.tokens
        agrees = (tokens.pos == ADJ) & parse.has(Arc.COP)
        agrees |= parse.feature("VerbForm=Part") & (
            parse.has(Arc.COP) | tokens.has_child(_PASSIVE(tokens.dep) | self._is_to_be)
        )
        shows = tokens.by_spelling(lambda word: word.removesuffix("s")[-1:] in ("o", "a")) > 0
        return (parse.gender * (agrees & shows))[self.clause]

    @cached_property
    def _is_to_be(self) -> Bools:
        return StringSet("ser estar")(self.tokens.lemma) & (self.tokens.pos == AUX)

    def _of_verbs(self, function: Callable[[str], int]) -> Ints:
        """`function` of each finite verb's spelling, less its clitics; else 0."""
        values, known = np.zeros(len(self.tokens), dtype=np.int64), {}
        for row in np.flatnonzero(self.is_finite).tolist():
            if (word := self.tokens.spelling(row)) not in known:
                host = self.parse.split_clitics(word) if self.parse.is_host[row] else None
                known[word] = function(word if host is None else host.stem + host.ending)
            values[row] = known[word]
        return values

    def _matches(self, pattern: str) -> Bools:
        return self._of_verbs(lambda word: re.fullmatch(pattern, word) is not None) > 0

    def _mistagged(self, is_tagged: Bools) -> Bools:
        """ "Trazia um livro": a first word tagged as a name, or a rare tense as an infinitive."""
        tokens = self.tokens
        has_verb = np.bincount(tokens.sentence, is_tagged)[tokens.sentence] > 0
        found = self.opens_sentence & ~self.parse.is_host
        found &= tokens.beside(among(tokens.pos, DET, ADP, ADV, PRON, ADJ), 1)
        for row in np.flatnonzero(found).tolist():
            pattern = self.forms.past if has_verb[row] else self.forms.likely_past
            found[row] = re.fullmatch(pattern, tokens.spelling(row)) is not None
        for row in np.flatnonzero(
            self.parse.feature("VerbForm=Inf") & ~self.parse.is_host
        ).tolist():
            found[row] |= re.fullmatch(self.forms.not_infinitive, tokens.spelling(row)) is not None
        return found

    def _is_impersonal(self) -> Bools:
        parse, tokens, forms = self.parse, self.tokens, self.forms
        # In "havia saído", the verb is an auxiliary.
        is_perfect = parse.feature("VerbForm=Part")
        found = self._matches(forms.impersonal) & ~tokens.beside(is_perfect, 1)
        found |= self._matches(forms.treats) & self.has_se
        for verbs, words in forms.impersonal_pairs:
            is_listed = words(tokens.lower)
            is_soon = tokens.beside(is_listed, 1) | tokens.beside(is_listed, 2)
            found |= verbs(tokens.lower) & is_soon
        return found

    def _is_imperative(self) -> Bools:
        """A polite or negative command is a subjunctive that opens its sentence."""
        parse, tokens = self.parse, self.tokens
        is_first = (self.before < 0) | ((tokens.pos == PUNCT)[self.before] & (self.previous < 0))
        is_wish = parse.feature("Mood=Sub") & parse.feature("Tense=Pres") & is_first
        is_wish &= tokens.is_root[self.clause] & ~tokens.beside(tokens.pos == ADV, -1) | (
            (self.before < 0) & tokens.beside(self.is_clitic, -1)
        )
        return parse.feature("Mood=Imp") | is_wish

    def _shares_subject(self) -> Bools:
        """ "Chegou e sentou-se": a conjunct straight after the verb whose subject it shares."""
        parse, tokens, previous = self.parse, self.tokens, self.previous
        is_alike = (previous >= 0) & (self.person == self.person[previous])
        is_alike &= self.number == self.number[previous]
        above, other = tokens.head[self.clause], self.clause[previous]
        is_conjunct = parse.arc[self.clause] == Arc.CONJ
        is_joined = is_conjunct & (
            (above == other) | (is_conjunct[previous] & (above == tokens.head[other]))
        )
        # Parsers often miss the first conjunct, but nothing else stands before a main verb's "and".
        is_next = (tokens.pos == CCONJ)[self.before] & (self.before >= 0)
        is_joined |= is_next & tokens.is_root[other]
        stop = next_where(self.is_finite)
        has_stop = sum_ranges(StringSet("; :")(tokens.lower), np.maximum(previous, 0), stop) > 0
        return is_alike & is_joined & ~has_stop & ~self._is_impersonal()[previous]


def as_subjects(found: Predicates, grammar: Grammar, verb: Ints) -> Grammar:
    """`grammar`, which describes these verbs as if they were words, made that of their subjects."""
    tokens, clause = found.tokens, found.clause[verb]
    person, number = found.person[verb], found.number[verb]
    none = np.zeros(len(verb), dtype=np.int64)
    is_passive = tokens.has_child(_PASSIVE(tokens.dep))[clause]
    return replace(
        grammar,
        kind=none + Kind.PERSONAL,
        # The predicate is the one word that tells what sort of thing its subject is.
        word=tokens.lower[clause],
        lemma=tokens.lemma[clause],
        role=np.where(is_passive, Role.PASSIVE_SUBJECT, Role.SUBJECT),
        governor=clause,
        preposition=none - 1,
        clause=clause,
        clause_type=labels.CLAUSE_TYPE(tokens.dep[clause]),
        person=person,
        number=number,
        gender=found.gender[verb] * (person == 3),
        pronoun=_FIRST_FORM + 2 * person + number - 3,
        series=np.select([person == 1, person == 2], [number, 3], _THIRD_PERSON_SERIES + number),
        modifiers=none,
        is_person=person < 3,
        is_thing=none > 0,
        is_speaker=found.parse.words.SPEECH_VERB(tokens.lemma[clause]),
        doubt=none,
    )
