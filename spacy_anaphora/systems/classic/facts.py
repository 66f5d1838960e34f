"""What the classic resolvers ask of a mention, beyond the columns of the table."""

from functools import cached_property

import numpy as np
from spacy.symbols import NUM, PUNCT, SCONJ

from ...document.annotation import PERSONAL_KINDS, Bools, Ints, Relation
from ...document.arrays import among
from ...lang.base import Role
from ...mentions.table import MentionTable

OBJECTS = (Role.OBJECT, Role.INDIRECT_OBJECT)
PREPOSITIONAL = (Role.OBLIQUE, Role.NOUN_COMPLEMENT, Role.AGENT)


class Facts:
    """One entry per mention, unless it says otherwise."""

    def __init__(self, table: MentionTable) -> None:
        self.table, self.tokens, self.grammar = table, table.tokens, table.grammar
        self.cues = table.rules.cues

    def tokens_at(self, rows: Ints) -> Bools:
        """For each token, whether it is among `rows`, in which -1 means none."""
        marked = np.zeros(len(self.tokens) + 1, dtype=bool)
        marked[rows] = True
        return marked[:-1]

    def lies_under(self, marked: Bools, token: Ints) -> Bools:
        """Whether each `token` is marked, or is below one that is."""
        return (token >= 0) & ((self.tokens.count_above(marked) > 0) | marked)[token]

    @cached_property
    def is_central(self) -> Bools:
        """A personal, possessive or reflexive pronoun of the third person."""
        return among(self.grammar.kind, *PERSONAL_KINDS) & (self.grammar.person == 3)

    @cached_property
    def role(self) -> Ints:
        """With both kinds of subject as one."""
        return np.where(self.table.is_subject, Role.SUBJECT, self.grammar.role)

    @cached_property
    def is_argument(self) -> Bools:
        return among(self.role, Role.SUBJECT, *OBJECTS, Role.AGENT, Role.PREDICATE)

    @cached_property
    def verb(self) -> Ints:
        """The lemma of the governor; 0 where there is none."""
        governor = self.grammar.governor
        return self.tokens.lemma[governor] * (governor >= 0)

    @cached_property
    def paragraph(self) -> Ints:
        return self.tokens.paragraph[self.table.head]

    @cached_property
    def is_person(self) -> Bools:
        lemmas = self.grammar.lemma, self.tokens.lemma[self.table.root]
        listed = self.cues.people(lemmas[0]) | self.cues.people(lemmas[1])
        return self.grammar.is_person | (listed & ~self.table.is_pronoun)

    @cached_property
    def may_be_person(self) -> Bools:
        """Entity types are often wrong, so any name may be a person's unless it has an article."""
        is_bare_name = self.table.is_name & (self.grammar.determiner == 0)
        return self.is_person | (is_bare_name & ~self.grammar.is_thing)

    @cached_property
    def is_quantity(self) -> Bools:
        """A date, a time or an amount."""
        tokens, head = self.tokens, self.table.head
        is_typed = self.cues.quantity_types(tokens.entity_type[head]) | (tokens.pos[head] == NUM)
        return (is_typed | self.cues.times(self.grammar.lemma)) & ~self.table.is_pronoun

    @cached_property
    def is_referent(self) -> Bools:
        """Whether a pronoun can stand for it: it is no relative, modifier, date or amount."""
        is_other = among(self.role, Role.MODIFIER, Role.ADVERBIAL) & ~self.table.is_pronoun
        return (self.grammar.relation != Relation.RELATIVE) & ~is_other & ~self.is_quantity

    @cached_property
    def is_embedded(self) -> Bools:
        """Inside another noun phrase. A predicate that heads its clause is not one."""
        table, governor = self.table, self.grammar.governor
        is_phrase = self.tokens_at(table.root[self.grammar.clause != table.root])
        is_phrase &= ~self.tokens_at(governor[table.is_subject])
        return self.lies_under(is_phrase, governor)

    @cached_property
    def is_adverbial(self) -> Bools:
        """In a prepositional phrase that is set off: "In [the garden], Ann read"."""
        tokens, table, grammar = self.tokens, self.table, self.grammar
        opener = np.where(grammar.preposition >= 0, grammar.preposition, table.first)
        before, has_before = tokens.neighbour(opener, -1)
        is_set_off = ~has_before | (tokens.pos[before] == PUNCT)
        is_top = (self.role == Role.OBLIQUE) & is_set_off
        return self.lies_under(self.tokens_at(table.root[is_top]), table.root)

    @cached_property
    def is_subordinate(self) -> Bools:
        """In a clause that a subordinating conjunction opens."""
        return self.tokens.has_child(self.tokens.pos == SCONJ)[self.grammar.clause]

    @cached_property
    def is_existential(self) -> Bools:
        """The noun of "there is [a crack]"."""
        tokens, cues, governor = self.tokens, self.cues, self.grammar.governor
        has_dummy = tokens.has_child(cues.existential_subjects(tokens.lower))[governor]
        follows = self.is_argument & (self.table.root > governor)
        return follows & (cues.existential_verbs(self.verb) | (has_dummy & (governor >= 0)))
