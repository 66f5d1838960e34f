"""English mentions, with the boundaries of the OntoNotes convention.

A mention is a whole noun phrase: determiners, modifiers, relative clauses, appositions and a
closing "'s" belong to it.
"""

from dataclasses import replace

import numpy as np
from spacy.strings import get_string_id
from spacy.symbols import ADJ, NOUN, NUM, PROPN, PUNCT, VERB

from ...document.annotation import Bools, Ints, Kind, Mentions
from ...document.arrays import among
from ...document.tokens import Tokens
from ..phrases import Phrases, to_mentions
from . import labels, words
from .expletives import find_expletives
from .labels import Arc
from .parse import Parse

_ARGUMENTS = (Arc.NSUBJ, Arc.NSUBJPASS, Arc.DOBJ, Arc.POBJ, Arc.DATIVE, Arc.ATTR, Arc.POSS)
_BEFORE_HEAD = (
    *(Arc.DET, Arc.PREDET, Arc.POSS, Arc.AMOD, Arc.COMPOUND),
    *(Arc.NMOD, Arc.NUMMOD, Arc.QUANTMOD),
)
_AFTER_HEAD = (Arc.CASE, Arc.PREP, Arc.RELCL, Arc.ACL, Arc.APPOS, Arc.NUMMOD, Arc.AMOD)


def find_mentions(tokens: Tokens) -> Mentions:
    parse = tokens.derive(Parse)
    kind = kinds_of(parse)
    is_open = among(parse.pronoun_kind, 0, Kind.INDEFINITE, Kind.DEMONSTRATIVE)
    is_part = np.where(
        tokens.row < tokens.head, among(parse.arc, *_BEFORE_HEAD), among(parse.arc, *_AFTER_HEAD)
    )
    is_root = _roots(parse)
    is_cut = _cut_words(tokens, is_root)
    phrases = Phrases(
        is_root=is_root,
        head=_heads(parse),
        kind=kind,
        # "Someone" and "nothing" can be pointed to, but point to nothing themselves.
        is_anaphor=(kind != Kind.INDEFINITE) | (words.SERIES(tokens.lower) > 0),
        first_conjunct=parse.first_conjunct,
        is_part=is_part & is_open[tokens.head],
        ends_member=among(parse.arc, Arc.CC, Arc.CONJ),
        bracket=labels.BRACKETS(tokens.tag),
        reach=_title_starts(tokens),
    )
    return _rejoined(tokens, to_mentions(tokens, phrases), is_cut).in_order()


def kinds_of(parse: Parse) -> Ints:
    """The Kind of a mention that each token heads."""
    tokens = parse.tokens
    is_name = (tokens.pos == PROPN) | labels.NAMED_ENTITY(tokens.entity_type)
    other = np.where(is_name, Kind.NAME, Kind.NOMINAL)
    return np.where(parse.pronoun_kind > 0, parse.pronoun_kind, other)


def _roots(parse: Parse) -> Bools:
    """The tokens at the top of a mention."""
    tokens, arc = parse.tokens, parse.arc
    is_modifier = among(arc, Arc.COMPOUND, Arc.NMOD, Arc.AMOD, Arc.NUMMOD, Arc.QUANTMOD)
    entity_first, entity_stop = tokens.entity
    # "the [Boeing] factory", but not "[New] York" or "[President] Lee"
    is_modifying_name = (
        (tokens.pos == PROPN)
        & (entity_stop == tokens.row + 1)
        & (entity_first[tokens.head] != entity_first)
        & ((tokens.entity_type != 0) | (tokens.pos[tokens.head] == NOUN))
        & ~words.TITLE(tokens.lower)
    )
    # "[Dhaka] University", in a text that also speaks of Dhaka
    is_name = (tokens.pos == PROPN) & ~labels.PERSON_ENTITY(tokens.entity_type)
    is_name &= ~words.TITLE(tokens.lower)
    words_of_doc = tokens.lower + tokens.doc.astype(np.uint64)
    is_modifying_name |= is_name & np.isin(words_of_doc, words_of_doc[is_name & ~is_modifier])
    is_argument = among(arc[parse.first_conjunct], *_ARGUMENTS)
    # "in [1799]", "[the rich]"
    stands_for_noun = is_argument & (among(tokens.pos, NUM, ADJ) | parse.has(Arc.DET, Arc.POSS))
    is_phrase = (parse.is_noun & (~is_modifier | is_modifying_name)) | stands_for_noun
    is_phrase &= (tokens.pos != PUNCT) & ~labels.WH_TAG(tokens.tag)
    return (is_phrase | (parse.pronoun_kind > 0)) & ~find_expletives(parse)


def _title_starts(tokens: Tokens) -> Ints:
    """The parser takes a name such as "Gone with the Wind" for a verb and its object."""
    first, stop = tokens.entity
    is_last = labels.TITLED_ENTITY(tokens.entity_type) & (stop == tokens.row + 1)
    return np.where(is_last & (tokens.pos[first] == VERB), first, tokens.row)


def _cut_words(tokens: Tokens, is_root: Bools) -> Bools:
    """The hyphens of "e-mails" and "ex-president", where the parser made a phrase of each piece."""
    is_glued = np.append(tokens.end[:-1] == tokens.start[1:], False)[: len(tokens)]
    is_hyphen = (tokens.lower == get_string_id("-")) & is_glued & tokens.beside(is_glued, -1)
    return is_hyphen & is_root & tokens.beside(is_root, -1) & tokens.beside(is_root, 1)


def _rejoined(tokens: Tokens, mentions: Mentions, is_cut: Bools) -> Mentions:
    """The last piece's mention takes in those of the hyphen and of the piece before it."""
    start, is_kept = mentions.start.copy(), np.ones(len(mentions), dtype=bool)
    order = np.argsort(mentions.head_start, kind="stable")
    heads = mentions.head_start[order]
    for hyphen in np.flatnonzero(is_cut).tolist():
        first, middle = np.searchsorted(heads, tokens.start[[hyphen - 1, hyphen + 1]])
        before = order[first:middle]
        last = order[middle : np.searchsorted(heads, tokens.end[hyphen + 1])]
        if len(before) and len(last):
            start[last] = np.minimum(start[last], start[before].min())
            is_kept[before] = False
    return replace(mentions, start=start).take(np.flatnonzero(is_kept))


def _heads(parse: Parse) -> Ints:
    """The head of the phrase under each token: the token, unless a name says more."""
    tokens = parse.tokens
    # "her brother, [Tom]"; not "her brothers, Tom and Bill"
    is_name = (tokens.pos == PROPN) & (parse.arc == Arc.APPOS) & ~parse.has(Arc.CONJ)
    name = tokens.first_child(is_name & (tokens.row > tokens.head))
    is_described = (tokens.pos == NOUN) & labels.SINGULAR_TAG(tokens.tag) & (name >= 0)
    is_described &= tokens.subtree[0][name] - tokens.row <= 2
    return np.where(is_described, name, tokens.row)
