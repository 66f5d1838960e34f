"""The grammar of English mentions: role, agreement, determiner and name."""

import numpy as np
from spacy.symbols import PROPN

from ...document.annotation import Ints, Kind, Mentions, Relation
from ...document.arrays import among, last_where, next_where
from ...document.tokens import Tokens
from ..base import Determiner, Extents, Gender, Grammar, Modifier, Number, Role
from ..clauses import holds_conjunct, understood_subjects
from . import labels, words
from .expletives import grade_doubt
from .labels import Arc
from .parse import Parse
from .phrases import kinds_of

_MODIFIERS = {
    Modifier.ADJECTIVE: (Arc.AMOD,),
    Modifier.NOUN: (Arc.COMPOUND, Arc.NMOD),
    Modifier.PREPOSITION: (Arc.PREP,),
    Modifier.CLAUSE: (Arc.RELCL, Arc.ACL),
    Modifier.APPOSITION: (Arc.APPOS,),
}


def describe(tokens: Tokens, mentions: Mentions, extents: Extents) -> Grammar:
    parse = tokens.derive(Parse)
    head, root = extents.head, extents.root
    word = tokens.lower[head]
    kind = np.where(mentions.kind == Kind.UNKNOWN, _kinds(parse, extents), mentions.kind)
    is_joint = kind == Kind.COORDINATION
    is_pronoun = (parse.pronoun_kind[head] > 0) & ~is_joint
    is_definite_pronoun = is_pronoun & (kind != Kind.RELATIVE)
    role, governor, preposition = _roles(parse, root)
    is_subject = among(role, Role.SUBJECT, Role.PASSIVE_SUBJECT)
    clause = parse.clause[tokens.head[root]]
    name_first, title = _names(tokens, extents)

    gender = words.NOUN_GENDER(np.where(title >= 0, tokens.lower[title], tokens.lower[root]))
    gender = np.where(is_pronoun, words.PRONOUN_GENDER(word), gender * ~is_joint)
    person = words.PERSON(word) * is_definite_pronoun
    number = np.select(
        [is_joint, is_definite_pronoun, labels.PLURAL_TAG(tokens.tag[head])],
        [Number.PLURAL, words.PRONOUN_NUMBER(word), Number.PLURAL],
        labels.SINGULAR_TAG(tokens.tag[head]) * Number.SINGULAR,
    )
    # "'Go,' said Ann" is often parsed with Ann as the object.
    is_inverted = (role == Role.OBJECT) & ~parse.has(Arc.NSUBJ)[governor]
    is_overt = among(parse.arc, Arc.NSUBJ, Arc.NSUBJPASS)
    return Grammar(
        kind=kind,
        relation=np.where(kind == Kind.RELATIVE, Relation.RELATIVE, Relation.IDENTITY),
        word=word,
        lemma=tokens.lemma[head],
        role=role,
        governor=governor,
        preposition=preposition,
        clause=clause,
        subject=understood_subjects(tokens, is_overt, parse.attachment)[clause],
        clause_depth=tokens.count_above(parse.is_verb & (parse.arc != Arc.CONJ))[root],
        clause_type=labels.CLAUSE_TYPE(tokens.dep[clause]),
        person=np.where(person > 0, person, 3),
        number=number,
        gender=gender,
        pronoun=words.FORM(word) * is_pronoun,
        series=words.SERIES(word) * is_definite_pronoun,
        determiner=_determiners(parse, extents) * ~is_pronoun,
        modifiers=np.sum([parse.has(*arcs)[root] * flag for flag, arcs in _MODIFIERS.items()], 0),
        name_first=np.where(kind == Kind.NAME, name_first, -1),
        name_length=(head - name_first + 1) * (kind == Kind.NAME),
        is_titled=title >= 0,
        entity_class=labels.ENTITY_CLASS(tokens.entity_type[head]),
        is_person=labels.PERSON_ENTITY(tokens.entity_type[head])
        | words.HUMAN_PRONOUN(word)
        | (title >= 0)
        | (person > 0)
        | among(gender, Gender.MASCULINE, Gender.FEMININE),
        is_thing=(gender == Gender.NEUTER) | labels.THING_ENTITY(tokens.entity_type[head]),
        is_speaker=(is_subject | is_inverted) & words.SPEECH_VERB(tokens.lemma[governor]),
        doubt=grade_doubt(parse)[head],
        attachment=parse.attachment[head],
    )


def _kinds(parse: Parse, extents: Extents) -> Ints:
    """For mentions that came without a kind."""
    is_joint = holds_conjunct(parse.tokens, parse.arc == Arc.CONJ, extents)
    return np.where(is_joint, Kind.COORDINATION, kinds_of(parse)[extents.head])


def _roles(parse: Parse, root: Ints) -> tuple[Ints, Ints, Ints]:
    """(role, governor, preposition). A conjunct takes those of the first conjunct."""
    tokens = parse.tokens
    top = parse.first_conjunct[root]
    role = np.where(tokens.is_root[top], Role.ROOT, labels.ROLE(tokens.dep[top]))
    above = tokens.head[top]
    has_preposition = role == Role.OBLIQUE
    governor = np.where(has_preposition, tokens.head[above], above)
    role[has_preposition & parse.is_noun[governor]] = Role.NOUN_COMPLEMENT
    role[has_preposition & (parse.arc[above] == Arc.AGENT)] = Role.AGENT
    role[has_preposition & (parse.arc[above] == Arc.DATIVE)] = Role.INDIRECT_OBJECT
    return role, np.where(tokens.is_root[top], -1, governor), np.where(has_preposition, above, -1)


def _determiners(parse: Parse, extents: Extents) -> Ints:
    tokens, root = parse.tokens, extents.root
    owner = tokens.first_child(parse.arc == Arc.POSS)[root]
    owned = np.where(parse.pronoun_kind[owner] > 0, Determiner.POSSESSIVE, Determiner.GENITIVE)
    listed = words.DETERMINER(tokens.lower[extents.first])
    counted = parse.has(Arc.NUMMOD)[root] * Determiner.NUMERAL
    return np.select([owner >= 0, listed > 0], [owned, listed], counted)


def _names(tokens: Tokens, extents: Extents) -> tuple[Ints, Ints]:
    """(first word, title or -1) of the run of proper nouns that ends at each head."""
    head = extents.head
    is_title = words.TITLE(tokens.lower)
    run_first = np.maximum(last_where((tokens.pos != PROPN) & ~is_title)[head] + 1, extents.first)
    last_title = last_where(is_title)[np.maximum(head - 1, 0)]
    title = np.where((last_title >= run_first) & (last_title < head), last_title, -1)
    first = np.maximum(run_first, title + 1)
    # "Wikinews reporter Ann Lee": the entity knows better where the name starts.
    in_entity = tokens.entity_type[head] != 0
    first = np.where(in_entity, np.maximum(first, tokens.entity[0][head]), first)
    return np.minimum(next_where(~is_title)[np.minimum(first, head)], head), title
