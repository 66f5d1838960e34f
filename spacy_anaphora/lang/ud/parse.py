"""What the generic rules read off a Universal Dependencies parse, for every token."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from spacy.symbols import ADJ, AUX, DET, NOUN, NUM, PRON, PROPN, VERB

from ...document.annotation import Bools, Ints, Kind
from ...document.arrays import among, climb
from ...document.tokens import Tokens
from ...errors import AnaphoraError
from ..morphology import Morphology

_RELATIONS = frozenset(
    "acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse "
    "dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis "
    "punct reparandum root vocative xcomp".split()
)


class Parse:
    def __init__(self, tokens: Tokens, pronouns: Mapping[str, str]) -> None:
        self.tokens = tokens
        keys, self._label = np.unique(tokens.dep, return_inverse=True)
        self._labels = [tokens.strings[key].lower() for key in keys.tolist()]
        unknown = {label.partition(":")[0] for label in self._labels} - _RELATIONS - {""}
        if unknown:
            raise AnaphoraError(
                f"The generic rules read Universal Dependencies labels, but this parse has "
                f"{', '.join(sorted(unknown))}. Use a parser that was trained on a UD treebank, or "
                'the preset "kennedy_boguraev", which needs no parser.'
            )
        self.features = Morphology(tokens, _overrides(tokens, pronouns))
        self.is_noun = among(tokens.pos, NOUN, PROPN)

    def labelled(self, labels: str) -> Bools:
        """Whether each token has one of these labels. A label covers its subtypes."""
        wanted = set(labels.split())
        found = [bool(wanted & {label, label.partition(":")[0]}) for label in self._labels]
        return np.array(found, dtype=bool)[self._label] & ~self.tokens.is_root

    def has(self, labels: str) -> Bools:
        return self.tokens.has_child(self.labelled(labels))

    @cached_property
    def first_conjunct(self) -> Ints:
        """The token that opens each token's coordination of noun phrases; else the token."""
        tokens = self.tokens
        is_nominal = self.is_noun | among(tokens.pos, PRON, NUM)
        is_member = self.labelled("conj") & ~self.has("cop nsubj") & is_nominal
        return climb(np.where(is_member & is_nominal[tokens.head], tokens.head, tokens.row))

    @cached_property
    def opens_clause(self) -> Bools:
        is_verb = among(self.tokens.pos, VERB, AUX) & ~self.labelled("aux cop")
        return is_verb | self.has("cop nsubj")

    @cached_property
    def attachment(self) -> Ints:
        """For a relative pronoun, the word that its clause modifies; else -1."""
        tokens, modifies = self.tokens, self.labelled("acl")
        verb = climb(np.where(modifies, tokens.row, tokens.head))
        is_relative = self.features.has("PronType", "Rel") & among(tokens.pos, PRON, DET)
        return np.where(is_relative & modifies[verb], tokens.head[verb], -1)

    @cached_property
    def pronoun_kind(self) -> Ints:
        """The Kind of each token that is a pronoun; else 0."""
        features, pos = self.features, self.tokens.pos
        stands_alone = (pos == PRON) & ~self.labelled("det")
        is_personal = features.has("PronType", "Prs") | features.has("Person", "1", "2", "3")
        is_owner = features.has("Poss", "Yes") | (is_personal & self.labelled("det nmod:poss"))
        kinds = {
            Kind.RELATIVE: self.attachment >= 0,
            Kind.POSSESSIVE: is_owner & among(pos, PRON, DET, ADJ),
            Kind.REFLEXIVE: stands_alone & features.has("Reflex", "Yes"),
            Kind.PERSONAL: stands_alone & is_personal,
            Kind.DEMONSTRATIVE: stands_alone & features.has("PronType", "Dem"),
            Kind.INDEFINITE: stands_alone,
        }
        return np.select(list(kinds.values()), list(kinds), 0)

    @cached_property
    def kind(self) -> Ints:
        """The Kind of a mention that each token heads."""
        of_noun = np.where(self.tokens.pos == PROPN, Kind.NAME, Kind.NOMINAL)
        return np.where(self.pronoun_kind > 0, self.pronoun_kind, of_noun)


def _overrides(tokens: Tokens, pronouns: Mapping[str, str]) -> Ints:
    """An article may be spelt like a pronoun, so of determiners only possessives are taken."""
    hashes = np.zeros(len(tokens), dtype=np.uint64)
    for spelling, features in pronouns.items():
        is_pronoun = (tokens.pos == PRON) | ((tokens.pos == DET) & ("Poss=Yes" in features))
        is_listed = tokens.lower == tokens.strings.add(spelling.lower())
        hashes[is_listed & is_pronoun] = tokens.strings.add(features)
    return hashes
