"""What tells whether a finite verb has a dropped subject.

The parser's subject is one cue among many. It calls a subject after the verb an object ("disse a
Ana"), an object a subject ("comiam fatias"), and loses a subject that lies far back.
Weights know a cue by its name, so a cue's meaning never changes.
"""

import numpy as np
from spacy.symbols import ADP, ADV, DET, NOUN, NUM, PRON, PROPN, PUNCT

from ...document.annotation import Bools, Ints, Kind
from ...document.arrays import StringSet, among, last_where, next_where, sum_ranges
from ..base import Determiner
from . import labels
from .labels import Arc
from .verbs import Predicates

_CLAUSAL_SUBJECT, _CLAUSAL_OBJECT = StringSet("csubj"), StringSet("ccomp")
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def read_cues(found: Predicates, verb: Ints, tags: Ints) -> dict[str, Ints]:
    """Each cue alone, and again together with what the parser says of the subject."""
    cues = _arguments(found, verb) | _surroundings(found, verb, tags)
    pairs = (
        *(("lemma", "se"), ("lemma", "object"), ("lemma", "after"), ("lemma", "clauses")),
        *(("before", "after"), ("before", "attachment"), ("before", "free_noun")),
        *(("se", "object"), ("se", "next_noun"), ("speech", "next_noun"), ("speech", "before")),
        *(("relative", "object"), ("relative", "modified"), ("relative", "next_noun")),
        *(("attachment", "above"), ("attachment", "free_noun"), ("helper", "clauses")),
        *(("subject_form", "before"), ("subject_form", "lemma"), ("before", "before_2")),
    )
    cues |= {f"{one}+{other}": _mix(cues[one], cues[other]) for one, other in pairs}
    state = _mix(cues["subject"], found.person[verb] == 3)
    return cues | {f"{name}|subject": _mix(values, state) for name, values in cues.items()}


def _arguments(found: Predicates, verb: Ints) -> dict[str, Ints]:
    parse, tokens, words = found.parse, found.tokens, found.parse.words
    clause, number = found.clause[verb], found.number[verb]
    is_subject = among(parse.arc, Arc.SUBJECT, Arc.PASSIVE_SUBJECT) & ~parse.is_word("se")
    subjects = tokens.first_child(is_subject)
    subject = np.where(subjects[clause] >= 0, subjects[clause], subjects[verb])
    article = words.DETERMINER(tokens.lower)[tokens.first_child(parse.arc == Arc.DET)]
    is_plural = parse.has(Arc.CONJ) | (parse.number == 2)
    has_case = parse.has(Arc.CASE)
    shape = _mix(
        np.where(parse.pronoun_kind > 0, parse.pronoun_kind, 16 + (tokens.pos == PROPN)),
        parse.has(Arc.DET) * (1 + (article == Determiner.DEFINITE)),
        has_case,
        labels.PERSON_ENTITY(tokens.entity_type) | words.HUMAN(tokens.lemma),
    )

    def form(word: Ints) -> Ints:
        """The kind of phrase, and whether it agrees with the verb and stands before it."""
        return _mix(shape[word], is_plural[word] == (number == 2), word < verb) * (word >= 0)

    is_relative = parse.pronoun_kind == Kind.RELATIVE
    relative = tokens.first_child(is_relative)[clause]
    above = tokens.head[clause]
    is_free = among(tokens.pos, NOUN, PROPN, PRON, NUM) & ~has_case & ~found.is_clitic
    is_free &= ~among(parse.arc, Arc.FLAT, Arc.FIXED, Arc.NUMMOD, Arc.CONJ, Arc.APPOS, Arc.DET)
    earlier = last_where(is_free)[verb]
    earlier[tokens.sentence[earlier] != tokens.sentence[verb]] = -1
    later = np.minimum(next_where(is_free)[verb], len(tokens) - 1)
    is_own = sum_ranges(found.is_finite, verb + 1, later) == 0
    later[~is_own | ~is_free[later] | (tokens.sentence[later] != tokens.sentence[verb])] = -1
    is_dative = words.DATIVE(tokens.lower) | (found.is_clitic & (words.PERSON(tokens.lower) > 0))
    return {
        "subject": (subject >= 0) * (1 + (subject > verb)),
        "subject_form": form(subject),
        "subject_distance": np.searchsorted([2, 4, 8, 16], np.abs(subject - verb)) * (subject >= 0),
        "subject_word": tokens.lower[subject] * ((subject >= 0) & (tokens.pos[subject] == PRON)),
        "object": form(tokens.first_child((parse.arc == Arc.OBJ) & ~found.is_clitic)[clause]),
        "clauses": _mix(
            tokens.has_child(_CLAUSAL_SUBJECT(tokens.dep))[clause],
            tokens.has_child(_CLAUSAL_OBJECT(tokens.dep))[clause],
            parse.has(Arc.XCOMP)[clause],
        ),
        "attachment": tokens.dep[clause],
        "above": _mix(subjects[above] >= 0, tokens.pos[above], above < clause),
        "relative": _mix(tokens.dep[relative], tokens.lower[relative], has_case[relative])
        * (relative >= 0),
        "modified": form(np.where(among(parse.arc[clause], Arc.RELCL, Arc.ACL), above, -1)),
        "free_noun": _mix(form(earlier), earlier > found.previous[verb]),
        "free_noun_arc": _mix(tokens.dep[earlier], earlier > found.previous[verb]) * (earlier >= 0),
        "next_noun": _mix(form(later), later - verb < 4),
        "next_noun_arc": tokens.dep[later] * (later >= 0),
        "se": _mix(found.has_se[verb], tokens.has_child(is_dative)[clause]),
        "se_arc": _arc_of(found, parse.is_word("se"), clause),
    }


def _surroundings(found: Predicates, verb: Ints, tags: Ints) -> dict[str, Ints]:
    parse, tokens = found.parse, found.tokens
    clause, before, previous = found.clause[verb], found.before[verb], found.previous[verb]
    after, has_after = tokens.neighbour(verb, 1)
    second, has_second = tokens.neighbour(verb, 2)
    is_closed = among(tokens.pos, ADP, ADV, DET, PRON, PUNCT) | (tags > 24)
    last = np.append(next_where(found.opens_sentence)[1:], len(tokens))[verb] - 1
    return {
        "agreement": _mix(found.person[verb], found.number[verb]),
        "tags": tokens.morph[verb],
        "form": tokens.lower[verb],
        "lemma": tokens.lemma[verb],
        "predicate": tokens.lemma[clause],
        "helper": _mix(tokens.dep[verb] * (clause != verb), tokens.pos[clause]),
        "speech": parse.words.SPEECH_VERB(tokens.lemma[clause]).astype(np.int64),
        "before": np.where(before >= 0, tags[before], -1),
        "before_2": np.where(before > 0, tags[before - 1], -1),
        "before_word": tokens.lower[before] * (before >= 0),
        "adjacent_word": tokens.lower[verb - 1] * ~found.opens_sentence[verb],
        "after": np.where(has_after, tags[after], -1),
        "after_2": _mix(tags[after] * has_after, tags[second] * has_second),
        "after_word": tokens.lower[after] * (has_after & is_closed[after]),
        "verb_and_next": _mix(tokens.lemma[verb], tokens.lower[after] * has_after),
        "previous_verb": _mix(found.number[previous] == found.number[verb], found.person[previous])
        * (previous >= 0),
        "last_mark": tokens.lower[last] * (tokens.pos[last] == PUNCT),
    }


def _arc_of(found: Predicates, marked: Bools, clause: Ints) -> Ints:
    child = found.tokens.first_child(marked)[clause]
    return found.tokens.dep[child] * (child >= 0)


def _mix(*columns: Ints | Bools) -> Ints:
    """A hash of several columns together."""
    mixed = np.ones(len(columns[0]), dtype=np.uint64)
    for column in columns:
        mixed = (mixed ^ (mixed >> np.uint64(29))) * _MIXER + column.astype(np.uint64)
    return mixed
