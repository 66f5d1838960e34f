"""The grammar of Portuguese and Spanish mentions: role, agreement, determiner and name."""

import numpy as np
from spacy.strings import get_string_id
from spacy.symbols import PROPN, PUNCT

from ...document.annotation import PERSONAL_KINDS, Bools, Ints, Kind, Mentions, Relation
from ...document.arrays import among, next_where
from ..base import Determiner, Extents, Gender, Grammar, Modifier, Number, Role
from ..clauses import holds_conjunct, understood_subjects
from . import labels, que
from .labels import Arc
from .parse import Parse
from .phrases import clitic_kinds, kinds_of
from .se import grade_doubt, verb_of

_MODIFIERS = {
    Modifier.ADJECTIVE: (Arc.AMOD,),
    Modifier.NOUN: (Arc.FLAT,),
    Modifier.PREPOSITION: (Arc.NMOD,),
    Modifier.CLAUSE: (Arc.RELCL, Arc.ACL),
    Modifier.APPOSITION: (Arc.APPOS,),
}
_SE = np.uint64(get_string_id("se"))


def describe(parse: Parse, mentions: Mentions, extents: Extents) -> Grammar:
    tokens, words = parse.tokens, parse.words
    head, root = extents.head, extents.root
    word, is_clitic = _words(parse, mentions, extents)
    kind = _kinds(parse, mentions, extents, word, is_clitic)
    is_joint = kind == Kind.COORDINATION
    is_phrase = among(kind, Kind.NAME, Kind.NOMINAL, Kind.COORDINATION)
    is_personal = among(kind, *PERSONAL_KINDS)
    is_se = is_personal & (word == _SE)
    role, governor, preposition = _roles(parse, root, kind, word, is_clitic)
    clause = np.where(is_se, verb_of(parse, root), parse.clause[root])
    is_subject = among(role, Role.SUBJECT, Role.PASSIVE_SUBJECT)
    gender, number = _agreement(parse, extents, kind, word)
    number = np.where(parse.is_nominalised[root], words.NUMBER(tokens.lower[root - 1]), number)
    gender = np.where(parse.is_nominalised[root], Gender.MASCULINE, gender)
    # "Se", and "que" as a subject, show no number, but their verb does.
    takes_verbs = is_se | ((kind == Kind.RELATIVE) & is_subject & (number == 0))
    number = np.where(takes_verbs, parse.verb_number[clause], number)
    person = words.PERSON(word) * is_personal

    is_name = kind == Kind.NAME
    is_titled = is_name & words.TITLE(tokens.lower[extents.root])
    name_first = np.minimum(head + words.TITLE(tokens.lower[head]), extents.stop - 1)
    run_stop = np.append(next_where(tokens.pos != PROPN)[1:], len(tokens))[name_first]
    name_stop = np.minimum(np.maximum(run_stop, tokens.entity[1][name_first]), extents.stop)
    is_person = is_name & labels.PERSON_ENTITY(tokens.entity_type[name_first])
    # As in English, a person's name goes by its last word.
    word = np.where(is_person, tokens.lower[name_stop - 1], word)
    lemma = np.where(kind == Kind.NOMINAL, tokens.lemma[head], word)

    # "— Vou — disse a Ana" is often parsed with Ana as the object.
    is_inverted = (parse.arc[root] == Arc.OBJ) & ~parse.has(Arc.SUBJECT)[governor] & is_phrase
    is_inverted &= parse.beside(tokens.pos == PUNCT, -1)[governor]
    is_overt = among(parse.arc, Arc.SUBJECT, Arc.PASSIVE_SUBJECT) & ~parse.is_word("se")
    modifiers = np.sum([parse.has(*arcs)[root] * flag for flag, arcs in _MODIFIERS.items()], 0)
    # "aquele que venceu" and "a de Lisboa" pick out something new of a known kind.
    is_sense = among(kind, Kind.ARTICLE, Kind.NUMERAL) | (
        (kind == Kind.DEMONSTRATIVE) & (modifiers & (Modifier.PREPOSITION | Modifier.CLAUSE) > 0)
    )
    return Grammar(
        kind=kind,
        relation=np.where(kind == Kind.RELATIVE, Relation.RELATIVE, is_sense * Relation.SENSE),
        word=word,
        lemma=lemma,
        role=role,
        governor=governor,
        preposition=preposition,
        clause=clause,
        subject=understood_subjects(tokens, is_overt, parse.attachment)[clause],
        clause_depth=tokens.count_above(parse.is_verb & (parse.arc != Arc.CONJ))[root],
        clause_type=labels.CLAUSE_TYPE(tokens.dep[clause]),
        person=np.where(person > 0, person, 3),
        number=np.where(is_joint, Number.PLURAL, number),
        gender=np.where(is_joint, _joint_genders(mentions, gender), gender),
        pronoun=words.FORM(word) * ~is_phrase,
        series=words.SERIES(word) * is_personal,
        determiner=_determiners(parse, extents) * is_phrase,
        modifiers=modifiers * ~is_clitic,
        name_first=np.where(is_name, name_first, -1),
        name_length=(name_stop - name_first) * is_name,
        is_titled=is_titled,
        entity_class=labels.ENTITY_CLASS(tokens.entity_type[head]) * is_phrase,
        is_person=is_person | is_titled | (person > 0) | words.HUMAN(lemma),
        is_thing=(labels.THING_ENTITY(tokens.entity_type[head]) & is_name) | words.THING(lemma),
        is_speaker=(is_subject | is_inverted) & words.SPEECH_VERB(tokens.lemma[governor]),
        doubt=np.where(is_se, grade_doubt(parse)[clause], que.grade_doubt(parse)[head]),
        attachment=np.where(kind == Kind.RELATIVE, parse.attachment[head], -1),
    )


def _words(parse: Parse, mentions: Mentions, extents: Extents) -> tuple[Ints, Bools]:
    """(word, is it an enclitic or mesoclitic). A corpus may mark one with its hyphen or verb."""
    clitics, head = parse.clitics, extents.head
    word = parse.word[head]
    is_clitic = parse.is_host[head] & (extents.stop - extents.first == 1)
    if is_clitic.any():
        last = np.searchsorted(clitics.start, mentions.end) - 1
        is_clitic &= (last >= 0) & (clitics.host[last] == head)
        word = np.where(is_clitic, clitics.word[last], word)
    return word, is_clitic


def _kinds(
    parse: Parse, mentions: Mentions, extents: Extents, word: Ints, is_clitic: Bools
) -> Ints:
    """Mentions that came without a kind are given one."""
    is_joint = holds_conjunct(parse.tokens, parse.arc == Arc.CONJ, extents)
    kinds = kinds_of(parse)
    # "a sua", "em que": a corpus may take in the word before a pronoun.
    is_pair = (extents.stop - extents.first == 2) & ~parse.is_noun[extents.first]
    own = np.where(is_pair, kinds[extents.stop - 1], kinds[extents.head])
    found = np.select([is_clitic, is_joint], [clitic_kinds(word), Kind.COORDINATION], own)
    return np.where(mentions.kind == Kind.UNKNOWN, found, mentions.kind)


def _roles(
    parse: Parse, root: Ints, kind: Ints, word: Ints, is_clitic: Bools
) -> tuple[Ints, Ints, Ints]:
    """(role, governor, preposition). A conjunct takes those of the first conjunct."""
    tokens, words = parse.tokens, parse.words
    top = parse.first_conjunct[root]
    above, role = tokens.head[top], labels.ROLE(tokens.dep[top])
    preposition = np.where(is_clitic, -1, tokens.first_child(parse.arc == Arc.CASE)[top])
    is_fused = words.CONTRACTED(word) & ~is_clitic & (kind != Kind.NAME)
    is_to = (role == Role.OBJECT) & words.TO(tokens.lower[preposition]) & (preposition >= 0)
    is_dative = words.DATIVE(word) | (is_to & (not parse.has_personal_a))
    is_predicate = parse.has(Arc.COP)[top] & ~is_clitic
    rules = [
        (kind == Kind.REFLEXIVE, Role.OTHER),
        (is_dative, Role.INDIRECT_OBJECT),
        (is_clitic | (words.ACCUSATIVE(word) & (kind == Kind.PERSONAL)), Role.OBJECT),
        (kind == Kind.POSSESSIVE, Role.POSSESSOR),
        ((kind == Kind.PERSONAL) & is_fused & parse.is_noun[above], Role.POSSESSOR),  # a casa dele
        (is_predicate, Role.PREDICATE),
        (tokens.is_root[top], Role.ROOT),
        ((role == Role.OBJECT) & ~is_to & (is_fused | (preposition >= 0)), Role.OBLIQUE),
    ]
    role = np.select([applies for applies, _ in rules], [given for _, given in rules], role)
    governor = np.where(is_clitic | is_predicate, top, np.where(tokens.is_root[top], -1, above))
    return role, governor, np.where(is_fused, root, preposition)


def _agreement(parse: Parse, extents: Extents, kind: Ints, word: Ints) -> tuple[Ints, Ints]:
    """(gender, number) of the thing referred to.

    The tagger guesses them for "que" and "se" too, and gives "sua" those of the thing owned, so
    pronouns go by their form. For a noun, the article is surer than the tagger.
    """
    tokens, words, root = parse.tokens, parse.words, extents.root
    is_phrase = among(kind, Kind.NAME, Kind.NOMINAL, Kind.INDEFINITE)
    before = tokens.lower[np.maximum(root - 1, 0)]
    form = np.where(words.AGREEING_RELATIVE(word), before, word)  # a qual
    article = parse.word[extents.first] * (extents.first < root)
    columns = []
    for by_form, tagged in ((words.GENDER, parse.gender), (words.NUMBER, parse.noun_number)):
        of_noun = np.where(by_form(article) > 0, by_form(article), tagged[root])
        columns.append(np.where(is_phrase, of_noun, by_form(form)))
    gender, number = columns
    return gender, np.where((kind == Kind.NUMERAL) & (number == 0), Number.PLURAL, number)


def _joint_genders(mentions: Mentions, gender: Ints) -> Ints:
    """A coordination is feminine only if all its members are."""
    members = mentions.coordination >= 0
    owner, count = mentions.coordination[members], len(mentions)
    others = np.bincount(owner, gender[members] != Gender.FEMININE, count)
    joint = np.where(others > 0, Gender.MASCULINE, Gender.FEMININE)
    return joint * (np.bincount(owner, minlength=count) > 0)


def _determiners(parse: Parse, extents: Extents) -> Ints:
    tokens, words, root = parse.tokens, parse.words, extents.root
    is_owned = tokens.has_child(parse.pronoun_kind == Kind.POSSESSIVE)[root]
    listed = words.DETERMINER(tokens.lower[extents.first]) * (extents.first < root)
    counted = parse.has(Arc.NUMMOD)[root] * Determiner.NUMERAL
    return np.select([is_owned, listed > 0], [Determiner.POSSESSIVE, listed], counted)
