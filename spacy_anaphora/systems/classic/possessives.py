"""The rules of Paraboni and Lima (1998) for a possessive whose owner is in its own sentence.

Three rules filter and three prefer. The weights put the preferences in order, and above any
resolver's own factors, which still decide when the sentence has no candidate.
"""

from collections.abc import Mapping

import numpy as np
from spacy.symbols import CCONJ

from ...document.annotation import Kind
from ...lang.base import Role
from .facts import Facts
from .resolver import Verdict


class PossessiveRules:
    @property
    def weights(self) -> Mapping[str, float]:
        return {"coordinated_owner": 4000, "parallel_phrase": 2000, "centre": 1000}

    def __call__(self, facts: Facts, verdict: Verdict, weights: Mapping[str, float]) -> None:
        table, tokens, grammar, cues = facts.table, facts.tokens, facts.grammar, facts.cues
        a, c, governor, preposition = verdict.a, verdict.c, grammar.governor, grammar.preposition
        is_single = grammar.kind != Kind.COORDINATION
        phrase_at = np.full(len(tokens) + 1, -1)
        phrase_at[table.root[is_single]] = table.row[is_single]
        owned = phrase_at[governor[a]]
        is_asked = (grammar.kind[a] == Kind.POSSESSIVE) & (owned >= 0)
        applies = is_asked & (table.sentence[a] == table.sentence[c]) & (c < a)

        # By word order, since a conjunct's preposition in the table is the first conjunct's.
        before, has_before = tokens.neighbour(table.first, -1)
        follows_of = has_before & cues.genitives(tokens.lower[before])
        has_of = follows_of | cues.genitives(tokens.lower[table.first])
        opener = (table.first - follows_of)[owned]
        is_link = has_of & (preposition >= 0) & (facts.role == Role.NOUN_COMPLEMENT)
        is_group = table.is_name | table.is_pronoun | cues.collectives(grammar.lemma)

        # "a venda da sua casa"
        verdict.vetoes["owned_complement"] = (
            applies & has_of[owned] & (governor[owned] == table.root[c])
        )
        # "a revisão [do plano] da cidade"
        is_middle = is_link & facts.tokens_at(governor[is_link])[table.root]
        verdict.vetoes["middle_of_chain"] = applies & is_middle[c]
        # A river has no salary.
        verdict.vetoes["cannot_own"] = (
            is_asked & cues.belongings(grammar.lemma[owned]) & ~(facts.is_person | is_group)[c]
        )

        conjunction = (opener - 1).clip(min=0)
        is_joined = applies & (tokens.pos[conjunction] == CCONJ) & (table.stop[c] == conjunction)
        centrality = 2 * table.is_subject[c] + (facts.role[c] == Role.OBJECT)
        is_open = applies & verdict.is_admitted
        values = {
            "coordinated_owner": is_joined & ~has_of[owned],  # a autora e os seus leitores
            "parallel_phrase": is_joined & has_of[owned] & has_of[c],  # do rio e das suas margens
            "centre": is_open & (verdict.rank(centrality, is_open) == 0),
        }
        verdict.points |= {name: float(weights[name]) * value for name, value in values.items()}
