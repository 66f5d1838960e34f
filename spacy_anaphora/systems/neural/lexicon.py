"""Lexical knowledge that travels with the weights, so that they need no vectors from the base.

Frequent words have a short vector. Nearly all words, rare names included, have two traits:
how likely they are to denote a person, and how likely that person is to be a woman.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...document.annotation import Bools, Floats, Ints

SCALE = 127


@dataclass(frozen=True)
class Lexicon:
    """Keys are sorted, and are the low 32 bits of the hash of a lower-case word.

    Values are bytes: `SCALE` stands for 1.
    """

    vector_keys: NDArray[np.uint32]
    vectors: NDArray[np.int8]
    trait_keys: NDArray[np.uint32]
    traits: NDArray[np.int8]
    genders_nouns: bool = True
    """Whether the feminine trait counts for common nouns, where it is partly a stereotype."""

    @property
    def width(self) -> int:
        return self.vectors.shape[1]

    def vectors_of(self, words: Ints) -> Floats:
        """Zeros for an unknown word."""
        return _look_up(self.vector_keys, self.vectors, words)[0]

    def traits_of(self, words: Ints) -> tuple[Floats, Floats, Bools]:
        """(person, feminine, is known). Traits run from -1 (no) to 1 (yes); 0 if unknown."""
        values, known = _look_up(self.trait_keys, self.traits, words)
        return values[:, 0], values[:, 1], known


_NO_KEYS = np.zeros(1, dtype=np.uint32)
NO_WORDS = Lexicon(_NO_KEYS, np.zeros((1, 1), np.int8), _NO_KEYS, np.zeros((1, 2), np.int8))
"""For a model that knows words by other means."""


def _look_up(keys: NDArray[np.uint32], values: NDArray[Any], words: Ints) -> tuple[Floats, Bools]:
    sought = words.astype(np.uint32)
    at = np.searchsorted(keys, sought) % len(keys)
    known = keys[at] == sought
    return values[at] * (known / SCALE).astype(np.float32)[:, None], known
