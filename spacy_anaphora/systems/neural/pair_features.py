"""What the mention ranker knows of an anaphor together with a candidate."""

import numpy as np
from spacy.symbols import NUM, PROPN, PUNCT, VERB

from ...document.annotation import Bools, Candidates, Ints, Kind
from ...document.arrays import among, count_in_run, sum_ranges
from ...lang.base import Role
from ...mentions.columns import Column, binned, capped, cross, flags
from .mention_features import MentionFacts

_DISTANCES = (1, 2, 3, 4, 5, 7, 10, 14, 20, 32, 64, 128)
_TRAIT = (-0.6, -0.2, 0.2, 0.6)


class PairFeatures:
    """Holds the per-mention columns that pair features compare, for any number of pairs."""

    def __init__(self, facts: MentionFacts) -> None:
        self.facts, self.table = facts, facts.table
        table, tokens = self.table, facts.table.tokens
        self.before = table.word_set(table.first, table.head)
        self.after = table.word_set(table.head + 1, np.minimum(table.stop, table.head + 8))
        self.head = table.word_bits[table.head]
        core_stop = np.minimum(table.stop, table.head + 8)
        self.names, self.numerals = (
            table.word_set(table.first, core_stop, tokens.pos == pos) for pos in (PROPN, NUM)
        )
        self.text = sum_ranges(tokens.lower, table.first, table.stop)
        self.form = np.select([table.is_pronoun, table.is_name], [0, 1], 2)
        self.direction = _unit(facts.head_vector)
        grammar = table.grammar
        self.verb = tokens.lemma[grammar.governor] * (grammar.governor >= 0)
        owner = np.full(len(tokens) + 1, 0)
        is_owner = grammar.role == Role.POSSESSOR
        owner[grammar.governor[is_owner]] = grammar.series[is_owner]
        self.owner = owner[table.root]
        self.verbs_before = np.cumsum(tokens.pos == VERB)[table.head]
        self.marks_before = np.cumsum(tokens.pos == PUNCT)[table.head]
        self.relatives_before = np.cumsum(grammar.kind == Kind.RELATIVE)
        self.follows_mark = tokens.pos[table.first - 1] == PUNCT

    def __call__(self, pairs: Candidates) -> dict[str, Column]:
        """`pairs` holds whole candidate lists, since some features compare the candidates."""
        a, c = pairs.anaphor, pairs.candidate
        groups = (self._distance, self._wording, self._agreement, self._syntax, self._speech)
        return {name: column for group in groups for name, column in group(a, c).items()}

    def _distance(self, a: Ints, c: Ints) -> dict[str, Column]:
        table = self.table
        form = (self.form[a], 3)
        paragraph = table.tokens.paragraph[table.head]
        sentences = binned(table.sentence[a] - table.sentence[c], _DISTANCES[:9])
        is_relative = table.grammar.kind[a] == Kind.RELATIVE
        return {
            "sentences": cross(sentences, form),
            "mentions": cross(binned(np.abs(a - c), _DISTANCES), flags(c > a)),
            "tokens": binned(table.first[a] - table.stop[c], (0, *_DISTANCES)),
            "verbs": cross(capped(self.verbs_before[a] - self.verbs_before[c], 6), form),
            "between": cross(
                capped(self.marks_before[a] - self.marks_before[c], 3),
                flags(
                    self.relatives_before[a] - self.relatives_before[c] > is_relative,
                    np.abs(table.first[a] - table.stop[c]) <= self.follows_mark[a] + 1,
                    self.follows_mark[a],
                    is_relative,
                ),
            ),
            "paragraphs": cross(capped(paragraph[a] - paragraph[c], 4), form),
        }

    def _wording(self, a: Ints, c: Ints) -> dict[str, Column]:
        table, facts = self.table, self.facts
        phrases = (self.form[a] > 0) & (self.form[c] > 0)
        forms = (self.form[a] * 3 + self.form[c], 9)
        word, given, initials = table.head_word, table.given_name, table.initials
        same_lemma = phrases & (facts.lemma[a] == facts.lemma[c])
        same_word = word[a] == word[c]
        same_wording = phrases & (table.wording[a] == table.wording[c])
        described = table.tokens.lemma[table.root]
        words = self.before | self.after
        similarity = np.einsum("ij,ij->i", self.direction[a], self.direction[c])
        match = (same_lemma.astype(int) + same_wording, 3)
        return {
            "match": cross(flags(same_lemma, same_word, same_wording), forms),
            "text": cross(flags(self.text[a] == self.text[c]), forms),
            "match_rank": cross(capped(count_in_run(a, same_lemma), 4), match),
            "wording_rank": cross(capped(count_in_run(a, same_wording), 3), match),
            "before": cross(_compare(self.before, a, c, phrases), flags(same_lemma)),
            "after": cross(_compare(self.after, a, c, phrases), flags(same_lemma)),
            "names": cross(_compare(self.names, a, c, phrases), flags(same_lemma)),
            "numerals": cross(_compare(self.numerals, a, c, phrases), flags(same_lemma)),
            "head_inside": flags(
                phrases & (self.head[a] & words[c] != 0),
                phrases & (self.head[c] & words[a] != 0),
                phrases & (described[a] == described[c]),
            ),
            "alias": flags(
                (given[a] == given[c]) & table.is_name[a],
                phrases & ((word[a] == given[c]) | (word[c] == given[a])),
                (word[a] == initials[c]) | (word[c] == initials[a]),
                same_word & phrases,
                table.is_name[a] & (table.fullest_name[a] == table.fullest_name[c]),
            ),
            "last_name": flags(
                phrases & (word[a] == table.last_name[c]),
                phrases & (word[c] == table.last_name[a]),
                (table.last_name[a] == table.last_name[c]) & (table.last_name[a] != 0),
                same_lemma,
            ),
            "similarity": binned(similarity * phrases, (0.01, 0.2, 0.35, 0.5, 0.65, 0.8, 0.99)),
            "owner": cross(_agree(self.owner, a, c), flags(same_lemma)),
        }

    def _agreement(self, a: Ints, c: Ints) -> dict[str, Column]:
        table, facts, grammar = self.table, self.facts, self.table.grammar
        number = _agree(grammar.number, a, c)
        gender = facts.feminine[a] * facts.feminine[c]
        same_series = (grammar.series[a] == grammar.series[c]) & (grammar.series[a] > 0)
        fits = (
            (number[0] != 2) & (gender > -0.4) & (grammar.person[a] == grammar.person[c]) & (c < a)
        )
        fits &= (facts.is_person[a] == facts.is_person[c]) | (facts.person[a] == 0)
        fits &= ~table.is_pronoun[c] | (grammar.number[a] * grammar.series[a] == 0) | same_series
        rivals = np.bincount(a - a[:1], fits & (table.sentence[a] - table.sentence[c] < 2))
        people = flags(facts.is_person[a], facts.is_person[c])
        is_pronoun = table.is_pronoun[a]
        return {
            "series": cross((grammar.series[a], 16), (grammar.series[c], 16)),
            "number": cross(number, (self.form[a], 3)),
            "gender": cross(binned(gender, _TRAIT), people),
            "person": cross(binned(facts.person[a] * facts.person[c], _TRAIT), flags(is_pronoun)),
            "form": cross(_agree(facts.gender, a, c), number, (grammar.kind[a], 16)),
            "entity": _agree(grammar.entity_class, a, c),
            "fit_rank": cross(capped(count_in_run(a, fits), 6), flags(fits, is_pronoun)),
            "subject_rank": cross(
                capped(count_in_run(a, fits & table.is_subject[c]), 4), flags(fits, is_pronoun)
            ),
            "phrase_rank": cross(
                capped(count_in_run(a, fits & (self.form[c] > 0) & table.is_subject[c]), 3),
                flags(fits, is_pronoun, table.is_pronoun[c]),
            ),
            "series_rank": cross(capped(count_in_run(a, same_series), 4), flags(same_series)),
            "rivals": cross(capped(rivals.astype(int)[a - a[:1]], 5), flags(fits)),
        }

    def _syntax(self, a: Ints, c: Ints) -> dict[str, Column]:
        table, grammar = self.table, self.table.grammar
        governor, role, subject = grammar.governor, grammar.role, grammar.subject
        subtree_first, subtree_stop = table.tokens.subtree

        def commands(upper: Ints, lower: Ints) -> Bools:
            top, word = governor[upper], table.head[lower]
            return (top >= 0) & (subtree_first[top] <= word) & (word < subtree_stop[top])

        shares_governor = (governor[a] == governor[c]) & (governor[a] >= 0)
        # 0 for a noun phrase, then personal, possessive, reflexive
        kind = (grammar.kind * (grammar.kind <= Kind.REFLEXIVE))[a], 4
        is_inside = (table.first[c] <= table.first[a]) & (table.stop[a] <= table.stop[c])
        is_copular = among(role[a], Role.PREDICATE) & shares_governor
        is_joint = grammar.kind[c] == Kind.COORDINATION
        forms = (self.form[a] * 3 + self.form[c], 9)
        return {
            "command": cross(flags(commands(c, a), commands(a, c), table.is_subject[c]), kind),
            "clause": cross(
                flags(shares_governor, grammar.clause[a] == grammar.clause[c], table.is_subject[c]),
                kind,
            ),
            "subject": cross(
                flags(
                    (subject[a] == table.root[c]) | (subject[a] == table.head[c]),
                    (subject[a] == subject[c]) & (subject[a] >= 0),
                    table.is_subject[a],
                    is_joint,
                ),
                kind,
            ),
            "roles": cross(kind, (role[c], 16), flags(table.sentence[a] == table.sentence[c])),
            "nested": cross(flags(is_inside, governor[a] == table.root[c], is_copular), kind),
            "apposed": cross(
                flags(role[a] == Role.APPOSITION, governor[a] == table.root[c], is_inside), forms
            ),
            "parallel": flags(
                role[a] == role[c],
                (self.verb[a] == self.verb[c]) & (self.verb[a] != 0) & ~shares_governor,
                table.is_pronoun[a],
            ),
            "attachment": flags(
                (grammar.attachment[a] == table.root[c]) | (grammar.attachment[a] == table.head[c]),
                grammar.kind[a] == Kind.RELATIVE,
                is_joint,
            ),
        }

    def _speech(self, a: Ints, c: Ints) -> dict[str, Column]:
        table = self.table
        quote, speaker, person = table.quotes.quote, table.quotes.speaker, table.grammar.person
        persons = ((person[a] - 1) * 3 + person[c] - 1, 9)
        voice = np.where(speaker >= 0, table.head_word[speaker], 0)
        paragraph = table.tokens.paragraph[table.head]
        turns = paragraph[a] - paragraph[c]

        def hears(spoken: Ints, other: Ints) -> Bools:
            """Bo, in "Ann told Bo" and in "Ann looked at Bo and said"."""
            is_beside = table.sentence[speaker[spoken]] == table.sentence[other]
            return (
                (speaker[spoken] >= 0)
                & (speaker[spoken] != other)
                & (quote[other] == 0)
                & is_beside
            )

        is_named = (voice[a] == table.head_word[c]) | (voice[c] == table.head_word[a])
        return {
            "hearer": cross(flags(hears(a, c), hears(c, a), is_named), persons),
            "quote": cross(flags(quote[a] > 0, quote[c] > 0, quote[a] == quote[c]), persons),
            "speaker": cross(flags(speaker[a] == c, speaker[c] == a), persons),
            "voice": cross(_agree(voice, a, c), persons),
            "turn": cross(capped(turns, 4), persons),
        }


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)


def _agree(column: Ints, a: Ints, c: Ints) -> Column:
    """0 where either is unknown (0), 1 for the same, 2 for different."""
    return ((column[a] != 0) & (column[c] != 0)) * (1 + (column[a] != column[c])), 3


def _compare(sets: Ints, a: Ints, c: Ints, valid: Bools) -> Column:
    """Do two sets of words share any, and does each have some of its own?"""
    ours, theirs = sets[a] * valid, sets[c] * valid
    return flags(ours & theirs != 0, ours & ~theirs != 0, theirs & ~ours != 0)
