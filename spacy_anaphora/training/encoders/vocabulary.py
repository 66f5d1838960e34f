"""Cuts the vocabulary of a multilingual encoder, which is most of its size, to a few languages."""

import json
import unicodedata

import numpy as np
from tokenizers import Tokenizer
from torch import nn

from ...document.annotation import Ints
from ...errors import AnaphoraError
from ...systems.encoder.teacher.encoder import Encoder

_SPECIAL = 4
"""The marks of a window, padding and the unknown piece come first, and keep their numbers."""


def cut_vocabulary(encoder: Encoder, seen: Ints, size: int) -> None:
    """Keep `size` pieces. A word that loses its piece is spelt with shorter ones."""
    settings = json.loads(encoder.tokenizer.to_str())
    if settings["model"]["type"] != "Unigram":
        raise AnaphoraError("Only the vocabulary of a SentencePiece tokenizer can be cut.")
    pieces = settings["model"]["vocab"]
    kept = choose_pieces(pieces, seen, size)
    settings["model"]["vocab"] = [pieces[n] for n in kept]
    settings["added_tokens"] = [x for x in settings["added_tokens"] if x["id"] < _SPECIAL]
    encoder.tokenizer = Tokenizer.from_str(json.dumps(settings))
    table = encoder.net.get_input_embeddings().weight
    encoder.net.set_input_embeddings(nn.Embedding.from_pretrained(table[kept]))


def choose_pieces(pieces: list[tuple[str, float]], seen: Ints, size: int) -> list[int]:
    """Those `seen`, the letters and signs of Latin script, then the likeliest of the same letters.

    `pieces` has the spelling and the log probability of each.
    """
    counts = np.bincount(seen, minlength=len(pieces))
    letters = {letter for n in np.flatnonzero(counts > 9) for letter in pieces[n][0]}

    def priority(n: int) -> tuple[bool, int, bool, float]:
        text, likelihood = pieces[n]
        is_sign = len(text) == 1 and unicodedata.name(text, "").startswith(("LATIN", "DIGIT"))
        is_sign |= len(text) == 1 and unicodedata.category(text)[0] == "P"
        return n < _SPECIAL or is_sign, counts[n], letters.issuperset(text), likelihood

    return sorted(sorted(range(len(pieces)), key=priority, reverse=True)[:size])
