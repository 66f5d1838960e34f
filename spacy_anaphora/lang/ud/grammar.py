"""The grammar of mentions, from Universal Dependencies labels and features."""

import numpy as np
from spacy.symbols import PRON, PROPN

from ...document.annotation import PERSONAL_KINDS, Ints, Kind, Mentions, Relation
from ...document.arrays import StringMap, among, climb, next_where
from ..base import Determiner, Extents, Gender, Grammar, Modifier, Number, Role
from ..clauses import holds_conjunct, understood_subjects
from .parse import Parse

# The first that fits counts, so a subtype comes before its type.
_ROLES = {
    Role.PASSIVE_SUBJECT: "nsubj:pass",
    Role.SUBJECT: "nsubj",
    Role.OBJECT: "obj",
    Role.INDIRECT_OBJECT: "iobj",
    Role.AGENT: "obl:agent",
    Role.OBLIQUE: "obl",
    Role.POSSESSOR: "nmod:poss det:poss",
    Role.NOUN_COMPLEMENT: "nmod",
    Role.PREDICATE: "xcomp",
    Role.APPOSITION: "appos",
    Role.MODIFIER: "amod nummod compound",
    Role.ADVERBIAL: "advmod",
}
_MODIFIERS = dict(zip(Modifier, ["amod", "compound flat", "nmod", "acl", "appos"], strict=False))
_CLAUSE_TYPES = "ccomp xcomp advcl acl conj csubj parataxis".split()
_GENDERS = {"Masc": Gender.MASCULINE, "Fem": Gender.FEMININE, "Neut": Gender.NEUTER}
_NUMBERS = {"Sing": Number.SINGULAR, "Plur": Number.PLURAL}
_PERSONS = {"1": 1, "2": 2, "3": 3}
_ARTICLES = {"Def": Determiner.DEFINITE, "Ind": Determiner.INDEFINITE}
_DETERMINERS = {
    "Dem": Determiner.NEAR,
    "Tot": Determiner.UNIVERSAL,
    "Neg": Determiner.NEGATIVE,
    "Ind": Determiner.PARTIAL,
}
_PERSON, _PLACE = 1, 3
_ENTITY_CLASS = StringMap.numbering(["PER PERSON PRS", "ORG", "LOC GPE", "MISC"])


def describe(parse: Parse, mentions: Mentions, extents: Extents) -> Grammar:
    tokens, head, root = parse.tokens, extents.head, extents.root
    is_joint = holds_conjunct(tokens, parse.labelled("conj"), extents)
    guessed = np.where(is_joint, Kind.COORDINATION, parse.kind[head])
    kind = np.where(mentions.kind == Kind.UNKNOWN, guessed, mentions.kind)
    is_central = among(kind, *PERSONAL_KINDS)
    is_name = kind == Kind.NAME
    person, number, gender = _agreement(parse, head, kind)
    series = np.where(person < 3, 2 * person - (number != Number.PLURAL), 5 + gender)
    series = (series + 4 * ((person == 3) & (number == Number.PLURAL))) * is_central

    role, governor, preposition = _roles(parse, root, kind)
    clause = climb(np.where(parse.opens_clause, tokens.row, tokens.head))[root]
    types = [parse.labelled(label)[clause] for label in _CLAUSE_TYPES]
    name_stop = np.minimum(next_where(tokens.pos != PROPN)[head], extents.stop)
    entity_class = _ENTITY_CLASS(tokens.entity_type[head])
    is_human = parse.features.has("Animacy", "Hum")[head]
    nothing = np.zeros(len(head), dtype=np.int64)
    return Grammar(
        kind=kind,
        relation=Relation.RELATIVE * (kind == Kind.RELATIVE),
        word=tokens.lower[head],
        lemma=tokens.lemma[head],
        role=role,
        governor=governor,
        preposition=preposition,
        clause=clause,
        subject=understood_subjects(tokens, parse.labelled("nsubj"), parse.attachment)[clause],
        clause_depth=tokens.count_above(parse.opens_clause & ~parse.labelled("conj"))[root],
        clause_type=np.select(types, list(range(1, len(types) + 1)), 0),
        person=person,
        number=number,
        gender=gender,
        pronoun=(16 * kind + series) * is_central,
        series=series,
        determiner=_determiners(parse)[root],
        modifiers=sum((parse.has(arcs)[root] * flag for flag, arcs in _MODIFIERS.items()), nothing),
        name_first=np.where(is_name, head, -1),
        name_length=np.maximum(name_stop - head, 1) * is_name,
        is_titled=nothing > 0,
        entity_class=entity_class,
        is_person=(entity_class == _PERSON) | is_human | (person < 3),
        is_thing=(entity_class == _PLACE) | parse.features.has("Animacy", "Inan")[head],
        is_speaker=nothing > 0,
        doubt=nothing,
        attachment=parse.attachment[head],
    )


def _agreement(parse: Parse, head: Ints, kind: Ints) -> tuple[Ints, Ints, Ints]:
    """(person, number, gender) of what is referred to.

    A possessive's plain gender and number are those of the thing owned. A noun that shows none
    takes its article's.
    """
    features, is_owner = parse.features, kind == Kind.POSSESSIVE
    article = parse.tokens.first_child(features.has("PronType", "Art"))[head]
    columns = []
    for name, values in (("Number", _NUMBERS), ("Gender", _GENDERS)):
        plain = np.append(features.value(name, values), 0)
        own = np.where(plain[head] > 0, plain[head], plain[article])
        columns.append(np.where(is_owner, features.value(f"{name}[psor]", values)[head], own))
    number, gender = columns
    person = features.value("Person", _PERSONS)[head]
    is_joint = kind == Kind.COORDINATION
    return (
        np.where((person > 0) & ~is_joint, person, 3),
        np.where(is_joint, Number.PLURAL, number),
        gender * ~is_joint,
    )


def _roles(parse: Parse, root: Ints, kind: Ints) -> tuple[Ints, Ints, Ints]:
    """(role, governor, preposition). A conjunct takes those of the first conjunct."""
    tokens, top = parse.tokens, parse.first_conjunct[root]
    is_dative = parse.features.value("Case", {"Dat": 1}) & (tokens.pos == PRON) & ~parse.has("case")
    is_predicate = parse.has("cop")[top]
    special = {
        Role.PREDICATE: is_predicate,
        Role.POSSESSOR: kind == Kind.POSSESSIVE,
        Role.ROOT: tokens.is_root[top],
        Role.INDIRECT_OBJECT: is_dative[top] > 0,
    }
    role = np.select([parse.labelled(arcs)[top] for arcs in _ROLES.values()], list(_ROLES), 0)
    role = np.select(list(special.values()), list(special), role)
    governor = np.select([is_predicate, tokens.is_root[top]], [top, -1], tokens.head[top])
    return role, governor, tokens.first_child(parse.labelled("case"))[top]


def _determiners(parse: Parse) -> Ints:
    """For each token. Some languages mark definiteness on the noun itself."""
    tokens, features = parse.tokens, parse.features
    article = features.value("Definite", _ARTICLES)
    marks = np.where(article > 0, article, features.value("PronType", _DETERMINERS))
    marker = tokens.first_child((marks > 0) & parse.labelled("det case"))
    is_owned = tokens.has_child(parse.pronoun_kind == Kind.POSSESSIVE)
    return np.select(
        [is_owned, parse.has("nmod:poss"), marker >= 0, parse.has("nummod")],
        [Determiner.POSSESSIVE, Determiner.GENITIVE, marks[marker], Determiner.NUMERAL],
        article * parse.is_noun,
    )
