"""Whether a Doc is fit for a language's rules: annotated as they expect, and in that language."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np
from spacy.symbols import PROPN, VERB
from spacy.tokens import Doc

from ..document.annotation import Bools, Ints
from ..document.arrays import StringSet
from ..document.tokens import Tokens
from ..errors import AnaphoraError

_COMMON_WORDS = (
    "the and of to that it he she they with was is his her "
    "de la le les el los las un une una uno il elle est et en que qui y se du des del della di che "
    "è é e o os um uma não da ele ela com para por con su lo al es "
    "der die das und ist ein eine nicht sie er ich zu mit den dem "
    "het een van ik och att det är og på się nie w z na je ve bir yang dan"
)
# The most words that a text may have for each function word: "Ann met Bo. Ann left." has none.
_TELEGRAPHIC = 40
_SUBJECT = StringSet("nsubj")
_HYPHEN = StringSet("-")


def read_annotated(docs: Sequence[Doc], needs: Mapping[str, str], example: str) -> Tokens:
    """`needs` names the component that provides each token attribute."""
    for doc, (attribute, component) in product(docs, needs.items()):
        if not doc.has_annotation(attribute) and not doc.text.isspace():
            raise AnaphoraError(
                f"This Doc has no {attribute} annotation. The anaphora components need a "
                f"{component} before them: add one, or do not disable it. A pipeline such as "
                f"{example} has all that they need."
            )
    return Tokens(docs)


class Recogniser:
    """Tells a language from others and from junk, by its function words.

    Those that it shares with other languages are evidence only where there is no other.
    """

    def __init__(self, *, own: str, shared: str) -> None:
        self._own, self._shared = StringSet(own), StringSet(shared)
        others = set(_COMMON_WORDS.split()) - set(f"{own} {shared}".split())
        self._foreign = StringSet(" ".join(sorted(others)))

    def __call__(self, tokens: Tokens) -> Bools:
        """One answer for each Doc."""

        def count(marked: Bools) -> Ints:
            return np.bincount(tokens.doc[marked], minlength=len(tokens.docs))

        is_word = tokens.by_spelling(str.isalpha) > 0
        is_latin = tokens.by_spelling(lambda word: word < "\u0250") > 0
        words, own = count(is_word), count(self._own(tokens.lower))
        is_prefix = tokens.beside(_HYPHEN(tokens.lower), 1)  # the "e" of "e-mail"
        foreign = count((self._foreign(tokens.lower) & ~is_prefix) | (is_word & ~is_latin))
        has_clause = count(_SUBJECT(tokens.dep) & (tokens.pos[tokens.head] == VERB)) > 0
        is_name = (count(tokens.pos == PROPN) == words) & (count(tokens.entity_type != 0) > 0)
        is_telegraphic = (
            (has_clause | is_name | (count(self._shared(tokens.lower)) > 0))
            & (words > 0)
            & (words <= _TELEGRAPHIC)
        )
        is_running = (2 * own >= foreign) & (own * _TELEGRAPHIC > words)
        return is_running | (is_telegraphic & (foreign == 0))
