"""Clitics at the end of an infinitive, gerund or imperative: spaCy keeps "dárselo" whole."""

import re
import unicodedata
from functools import lru_cache

from ..iberian.clitics import Clitic, Host

_CLITICS = "(se)?(me|te|nos|os)?(l[oae]s?)?"
_NON_FINITE = re.compile(rf"(\w*[aeiáéí]r|\w*(?:[aá]|i[eé]|y[eé])ndo){_CLITICS}")
# A command keeps its stress, and so gains an accent: "cómpralo". Those of one syllable do not.
_COMMAND = re.compile(
    rf"(\w*[áéíóú][^\Waeiouáéíóú]*[iu]?[ae]n?|d[aáeéií]|h[aá]z|p[oó]n|t[eé]n|\w+[aei]d){_CLITICS}"
)
_UNSTRESSED = str.maketrans("áéíóú", "aeiou")


@lru_cache(maxsize=4096)
def split_clitics(token: str) -> Host | None:
    """`token` is in lower case. "Perla" fits too: only the tags tell a noun from a verb."""
    word = unicodedata.normalize("NFC", token)
    found = _NON_FINITE.fullmatch(word) or _COMMAND.fullmatch(word)
    if found is None or not any(found.groups()[1:]):
        return None
    clitics = [
        Clitic(len(word) - found.start(n), len(word) - found.end(n), found[n])
        for n in (2, 3, 4)
        if found[n]
    ]
    return Host(found[1], tuple(clitics), "")


def is_surely_verb(token: str) -> bool:
    """For when the tags say otherwise: no noun is spelt like "dárselo" or "diciéndole"."""
    return (
        re.search(r"([áéí]r(se|me|te|nos)l[oa]s?|[áé]ndo(se|l[oae]s?)|[aei]rles?)$", token)
        is not None
    )


def bare_verb(stem: str, kept: str = "") -> str:
    """The verb with only the clitics `kept`, and the accent that it then needs: "dar", "darle"."""
    if re.search("[aeo]ír$", stem):  # "oír" always has its accent
        return stem + kept
    is_last_stressed = stem.endswith("r") or len(re.findall("[aeiouáéíóú]+", stem)) == 1
    return (stem if kept and not is_last_stressed else stem.translate(_UNSTRESSED)) + kept
