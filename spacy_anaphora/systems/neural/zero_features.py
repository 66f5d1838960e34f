"""The features of a model that ranks dropped subjects ("zeros") too.

A verb shows only person and number, so these look harder at which subject the text is about.
"""

import numpy as np

from ...document.annotation import Bools, Candidates, Ints
from ...document.arrays import among, count_earlier, count_in_run, last_where
from ...lang.base import Number, Role
from ...mentions.columns import Column, agreement, capped, cross, differ, flags
from .mention_features import MentionFacts

MARK = "zero"
"""The column by which a layout shows that it has these features."""


def zero_mention_columns(facts: MentionFacts) -> dict[str, Column]:
    table = facts.table
    grammar, is_zero = table.grammar, table.is_zero
    is_first = count_earlier(table.sentence, table.is_subject) == 0
    place = flags(is_zero, is_first, table.quotes.quote > 0, grammar.is_speaker)
    return {
        MARK: cross(flags(is_zero), (grammar.person - 1, 3), (grammar.number, 3)),
        "zero_clause": cross(flags(is_zero), (grammar.clause_type, 16)),
        "zero_place": place,
        "use": cross(
            (table.rules.special_uses(table.tokens)[table.head] * ~is_zero, 8), (grammar.kind, 16)
        ),
    }


class ZeroPairFeatures:
    def __init__(self, facts: MentionFacts) -> None:
        self.facts, self.table = facts, facts.table
        table, grammar = self.table, self.table.grammar
        self.form = np.select([table.is_zero, table.is_pronoun, table.is_name], [0, 1, 2], 3)
        self.is_main = table.is_subject & (table.tokens.depth[grammar.clause] == 0)
        self.above = table.tokens.head[grammar.clause]
        self.use = table.rules.special_uses(table.tokens)[table.head] * ~table.is_zero
        # For an object, the row of its clause's subject, if that is a pronoun or a zero.
        row_at = np.full(len(table.tokens) + 1, -1)
        pronouns = np.flatnonzero(table.is_pronoun & table.is_subject)
        row_at[table.head[pronouns]] = pronouns
        self.subject = np.where(table.is_subject, -1, row_at[grammar.subject])
        self.guesses = [self._latest(each) for each in (facts.is_person, table.is_subject)]

    def __call__(self, pairs: Candidates) -> dict[str, Column]:
        a, c = pairs.anaphor, pairs.candidate
        table, grammar, quote = self.table, self.table.grammar, self.table.quotes.quote
        own, other = (self.form[a], 4), (self.form[c], 4)
        same_person = grammar.person[a] == grammar.person[c]
        agrees = same_person & ~differ(grammar.number, a, c) & ~differ(self.facts.gender, a, c)
        is_subject = agrees & (c < a) & table.is_subject[c]
        sentences = capped(table.sentence[a] - table.sentence[c], 4)

        def rank(counted: Bools) -> Column:
            return cross(capped((count_in_run(a, counted) + 1) * counted, 5), own)

        is_object = among(grammar.role[a], Role.OBJECT, Role.INDIRECT_OBJECT)
        subject = self.subject[a]
        is_meant = [(guess[subject] == c) & (subject >= 0) for guess in self.guesses]
        return {
            "zero_forms": cross(own, other, sentences, flags(table.is_subject[c])),
            "zero_agreement": cross(
                own, other, (agreement(grammar.number, a, c), 3), flags(same_person)
            ),
            "zero_gender": cross(own, other, (agreement(self.facts.gender, a, c), 3)),
            "zero_role": cross(flags(table.is_zero[a], agrees), (grammar.role[c], 16)),
            "agreeing_rank": rank(agrees & (c < a)),
            "agreeing_subject_rank": rank(is_subject),
            "main_subject_rank": rank(is_subject & self.is_main[c]),
            "person_subject_rank": rank(is_subject & (self.facts.is_person[c] | table.is_zero[c])),
            "same_voice_rank": rank(is_subject & (quote[a] == quote[c])),
            "speaker_rank": cross(
                rank(is_subject & grammar.is_speaker[c]), flags(grammar.is_speaker[a])
            ),
            "clause_above": cross(
                flags(
                    self.above[a] == grammar.clause[c],
                    self.above[c] == grammar.clause[a],
                    table.is_subject[c],
                    table.is_zero[a],
                ),
                (grammar.clause_type[a], 16),
            ),
            "meant_by_subject": flags(*is_meant, subject == c, is_object),
            "uses": cross((self.use[a], 8), (self.use[c], 8), flags(table.is_pronoun[c])),
        }

    def _latest(self, marked: Bools) -> Ints:
        """For each row, the last marked noun phrase before it that has its number; else -1."""
        table = self.table
        is_plural = table.grammar.number == Number.PLURAL
        one, many = (last_where(marked & ~table.is_pronoun & (is_plural == n)) for n in (0, 1))
        return np.where(is_plural, many, one)
