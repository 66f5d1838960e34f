"""Mentions in a Universal Dependencies parse. A phrase leaves out its own relative clause."""

import numpy as np
from spacy.symbols import NUM

from ...document.annotation import Kind, Mentions
from ...document.arrays import StringMap, among
from ..phrases import Phrases, to_mentions
from .parse import Parse

_BRACKETS = StringMap.of_groups({1: "( [ {", -1: ") ] }"})


def find_mentions(parse: Parse) -> Mentions:
    tokens, pronoun = parse.tokens, parse.pronoun_kind
    is_argument = parse.labelled("nsubj obj iobj obl")
    stands_for_noun = is_argument & ((tokens.pos == NUM) | parse.has("det"))
    is_phrase = parse.is_noun | stands_for_noun | (pronoun > 0)
    # An expletive refers to nothing, and "who" in a question to nothing yet.
    is_empty = parse.labelled("expl") | (
        parse.features.has("PronType", "Int", "Rel") & (parse.attachment < 0)
    )
    is_open = among(pronoun, 0, Kind.INDEFINITE, Kind.DEMONSTRATIVE)
    is_part = parse.labelled("det amod nummod nmod flat compound clf") & is_open[tokens.head]
    # "del autor": the preposition holds the article.
    is_part |= parse.labelled("case") & parse.features.has("PronType", "Art")
    found = Phrases(
        is_root=is_phrase & ~is_empty & ~parse.labelled("flat compound fixed goeswith clf"),
        head=tokens.row,
        kind=parse.kind,
        is_anaphor=np.not_equal(pronoun, Kind.INDEFINITE),
        first_conjunct=parse.first_conjunct,
        is_part=is_part,
        ends_member=parse.labelled("conj"),
        bracket=_BRACKETS(tokens.lower),
    )
    return to_mentions(tokens, found).in_order()
