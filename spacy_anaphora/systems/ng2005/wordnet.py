"""WordNet's nouns as a few arrays, with first names beside them. wordnet_source.py makes them."""

import zlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import srsly
from scipy.sparse import csr_matrix

from ... import weights
from ...document.annotation import Ints
from ...document.arrays import expand_ranges, run_starts
from ...errors import AnaphoraError

FILE_NAME = "ng2005_wordnet"
UNRELATED = 20
"""The distance and the sense number of two words of which neither is above the other."""

_COMPONENT = "wordnet"


@dataclass(frozen=True)
class WordNet:
    """Words are the sorted low 32 bits of spaCy's hashes, in lower case. Synsets are row numbers.

    `senses` and `parents` are lists laid end to end, cut at `sense_bounds` and `parent_bounds`.
    """

    words: Ints
    sense_bounds: Ints
    senses: Ints
    """For each word its synsets, the commonest first."""
    parent_bounds: Ints
    parents: Ints
    meaning: Ints
    """For each synset, its Meaning."""
    names: Ints
    name_gender: Ints

    def to_bytes(self, language: str) -> bytes:
        payload = zlib.compress(srsly.msgpack_dumps(vars(self)), 9)
        return weights.pack(payload, component=_COMPONENT, language=language)

    def find(self, hashes: Ints) -> Ints:
        """The row of each word, or -1."""
        return _find(self.words, hashes)

    def meaning_of(self, rows: Ints) -> Ints:
        """That of the first sense."""
        return self.meaning[self.senses[self.sense_bounds[rows.clip(0)]]] * (rows >= 0)

    def gender_of(self, hashes: Ints) -> Ints:
        return np.append(self.name_gender, 0)[_find(self.names, hashes)]

    def relate(self, rows: Ints, text: Ints) -> tuple[csr_matrix, csr_matrix]:
        """How near the words of each text are, for words given by their rows and texts' numbers.

        Both matrices are words by words, and hold `UNRELATED` less: the number of steps from one
        first sense up to the other; the lowest sense number at which one is the other or above it.
        """
        bounds, known = self.sense_bounds, np.flatnonzero(rows >= 0)
        owner, at = expand_ranges(bounds[rows[known]], bounds[rows[known] + 1])
        word, synset = known[owner], self.senses[at]
        number = at - bounds[rows[word]] + 1
        # Each sense is paired with itself and with every synset above it.
        levels = [(np.arange(len(word)), synset)]
        while len(levels[-1][0]) and len(levels) < UNRELATED:
            sense, below = levels[-1]
            owner, at = expand_ranges(self.parent_bounds[below], self.parent_bounds[below + 1])
            levels.append((sense[owner], self.parents[at]))
        lower, above = (np.concatenate(side) for side in zip(*levels, strict=True))
        steps = np.repeat(np.arange(len(levels)), [len(sense) for sense, _ in levels])

        place = text[word] * len(self.meaning)
        order = np.argsort(place + synset)
        listed, sought = (place + synset)[order], place[lower] + above
        found, at = expand_ranges(
            np.searchsorted(listed, sought), np.searchsorted(listed, sought, side="right")
        )
        lower, upper = lower[found], order[at]
        sense_number = np.maximum(number[lower], number[upper])
        distance = np.where(sense_number == 1, steps[found], UNRELATED)
        ends = word[lower], word[upper], len(rows)
        return _nearness(*ends, distance), _nearness(*ends, sense_number)


def read_table(path: Path | str | None, language: str) -> bytes:
    """A table to save with trained weights. Without a path it is empty, for the shipped one."""
    if path is None:
        return b""
    if not Path(path).is_file():
        raise AnaphoraError(
            f"There is no WordNet table at {path}. The command `wordnet` makes one."
        )
    content = Path(path).read_bytes()
    return weights.unpack(content, component=_COMPONENT, language=language, source=str(path))


@lru_cache(maxsize=4)
def get_wordnet(table: bytes, language: str) -> WordNet:
    """From what `read_table` returned."""
    return WordNet(**srsly.msgpack_loads(zlib.decompress(table or _shipped_table(language))))


def _shipped_table(language: str) -> bytes:
    file = weights.shipped_path(FILE_NAME, language)
    if not file.is_file():
        raise AnaphoraError(
            f"spacy_anaphora ships no WordNet table for the language {language!r}. Make one with "
            "`spacy-anaphora wordnet`, and give its path as `wordnet` in the config."
        )
    return read_table(file, language)


def _find(keys: Ints, hashes: Ints) -> Ints:
    sought = hashes.astype(np.uint32)
    at = np.searchsorted(keys, sought)
    return np.where((at < len(keys)) & (np.append(keys, 0)[at] == sought), at, -1)


def _nearness(one: Ints, other: Ints, size: int, amount: Ints) -> csr_matrix:
    """`UNRELATED` less the least amount of each pair, in either order."""
    keys = np.concatenate([one * size + other, other * size + one])
    amount = np.tile(np.minimum(amount, UNRELATED), 2)
    order = np.lexsort((amount, keys))
    kept = order[run_starts(keys[order])]
    return csr_matrix((UNRELATED - amount[kept], np.divmod(keys[kept], max(size, 1))), (size, size))
