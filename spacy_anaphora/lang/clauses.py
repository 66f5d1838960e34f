"""Sentence structure that is found in the same way whatever a language's labels are."""

import numpy as np

from ..document.annotation import Bools, Ints
from ..document.arrays import climb
from ..document.tokens import Tokens
from .base import Extents


def understood_subjects(tokens: Tokens, is_subject: Bools, attachment: Ints) -> Ints:
    """For each token, the subject of the nearest word at or above it that has one; else -1.

    So Ann is the subject of both verbs in "Ann tried to leave". A relative pronoun gives way to
    the word that `attachment` names for it.
    """
    overt = tokens.first_child(is_subject)
    subject = overt[climb(np.where(overt >= 0, tokens.row, tokens.head))]
    return np.where((subject >= 0) & (attachment[subject] >= 0), attachment[subject], subject)


def holds_conjunct(tokens: Tokens, is_conjunct: Bools, extents: Extents) -> Bools:
    """Which mentions are coordinations: "Ann and Bo" holds a conjunct of its top word."""
    conjunct = tokens.first_child(is_conjunct)[extents.root]
    return (conjunct > extents.root) & (conjunct < extents.stop)
