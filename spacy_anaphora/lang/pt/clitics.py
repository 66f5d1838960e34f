"""Enclitics and mesoclitics, from the spelling: spaCy keeps "deu-o" and "dar-lhe-á" whole."""

import re
import unicodedata
from functools import lru_cache

from ..iberian.clitics import Clitic, Host

_ENDINGS = frozenset("ei ás á emos eis ão ia ias íamos íeis iam".split())
_PLAIN = re.compile(r"[ln]?[oa]s?|lhes?|se|me|te|vos")
# "deu-lho" is "deu" with "lhe" and "o".
_FUSED = re.compile(r"(m|t|lh)([oa]s?)")
_FUSED_DATIVES = {"m": "me", "t": "te", "lh": "lhe"}
_HYPHEN = re.compile("[-\u2010\u2011]")
_STEM_ENDS = {"l": tuple("aeiouáéêíôõ"), "n": ("m", "ão", "õe"), "": tuple("aeiouáéêíóôz")}


@lru_cache(maxsize=4096)
def split_clitics(token: str) -> Host | None:
    """`token` is in lower case. Every piece must fit, which rejects "guarda-chuva"."""
    raw = _HYPHEN.split(token)
    stem, *pieces = (unicodedata.normalize("NFC", piece) for piece in raw)
    ending = pieces.pop() if len(pieces) > 1 and pieces[-1] in _ENDINGS else ""
    if not pieces or len(pieces) > 3 or (len(stem) < 2 and stem != "é") or not stem.isalpha():
        return None
    clitics = []
    start = len(token) - len(raw[0]) - 1
    for n, piece in enumerate(pieces):
        end = start - len(piece)
        before, is_last = pieces[n - 1] if n else stem, n == len(pieces) - 1
        if fused := _FUSED.fullmatch(piece):
            middle = start - len(fused[1])
            clitics += [
                Clitic(start, middle, _FUSED_DATIVES[fused[1]]),
                Clitic(middle, end, fused[2]),
            ]
        elif piece in ("no", "vo") and not is_last:  # deu-no-lo
            clitics.append(Clitic(start, end, {"no": "nós", "vo": "vos"}[piece]))
        elif piece == "nos" and not before.endswith(_STEM_ENDS["n"]):
            clitics.append(Clitic(start, end, "nós"))
        elif _PLAIN.fullmatch(piece) and _may_follow(before, piece):
            clitics.append(Clitic(start, end, piece))
        else:
            return None
        start = end - 1
    return Host(stem, tuple(clitics), ending)


def _may_follow(before: str, piece: str) -> bool:
    """The accusative is "lo" where the verb lost r, s or z, "no" after a nasal, and else "o"."""
    accusative = re.fullmatch(r"([ln]?)[oa]s?", piece)
    return accusative is None or before.endswith(_STEM_ENDS[accusative[1]])
