"""Portuguese forms for resolved text: contractions, plurals, and verbs without their clitics."""

import re

from ..base import Gender, Number
from .clitics import Host

ARTICLES = {
    "o": (Gender.MASCULINE, Number.SINGULAR),
    "a": (Gender.FEMININE, Number.SINGULAR),
    "os": (Gender.MASCULINE, Number.PLURAL),
    "as": (Gender.FEMININE, Number.PLURAL),
}
_NEAR = [stem + ending for stem in ("est", "ess") for ending in ("e", "a", "es", "as")]
_FAR = ["aquele", "aquela", "aqueles", "aquelas"]
DEMONSTRATIVES = frozenset(_NEAR + _FAR)
INDEFINITES = {"um": "o", "uma": "a", "uns": "os", "umas": "as"}
PERSONAL = {"ele": "o", "ela": "a", "eles": "os", "elas": "as"}

_FUSED = {
    (preposition, word): stem + word
    for preposition, stem in (("de", "d"), ("em", "n"))
    for word in (*ARTICLES, *DEMONSTRATIVES, *INDEFINITES, *PERSONAL)
}
_FUSED |= {("por", article): f"pel{article}" for article in ARTICLES}
_FUSED |= {("a", word): f"à{word[1:]}" for word in ("a", "as", *_FAR)}
_FUSED |= {("a", "o"): "ao", ("a", "os"): "aos"}
_SPLIT = {fused: pair for pair, fused in _FUSED.items()}

# Before "lo" a verb loses its final r, s or z. These are the stems that did not lose an r.
_LOST_Z = {"fê": "fez", "fá": "faz", "fi": "fiz", "di": "diz", "trá": "traz"}
_LOST_S = {"qui": "quis", "pu": "pus", "ei": "eis", "tem": "tens"}
_PREFIXES = "|re|des|satis|per|contra|ben|mal|pre"
_PUT = re.compile("(com|de|dis|ex|im|o|pro|re|su|sobre|inter|trans|ante|contra)?pô")
_UNSTRESSED = str.maketrans("áêíô", "aeio")


def split(word: str) -> tuple[str, str]:
    """("de", "o") for "do". A word that is no contraction has no preposition."""
    return _SPLIT.get(word, ("", word))


def after_preposition(preposition: str, phrase: str) -> str:
    """ "do Caio", "à Inês", "de Pedro". The capital article of "O Globo" stays apart."""
    first, space, rest = phrase.partition(" ")
    if (preposition, first) in _FUSED and first not in INDEFINITES:
        return _FUSED[preposition, first] + space + rest
    return f"{preposition} {phrase}".lstrip()


def article_for(gender: Gender, number: Number) -> str:
    """Empty unless both are known."""
    return next((word for word, features in ARTICLES.items() if features == (gender, number)), "")


def plural(noun: str) -> str | None:
    """None where the spelling does not decide it: "mão" has "mãos", and "pão" has "pães"."""
    endings = (
        *(("ção$", "ções"), ("são$", "sões"), ("ão$", None), ("([aeiouáéêó])$", r"\1s")),
        *(("m$", "ns"), ("([aeou][rz])$", r"\1es"), ("([au])l$", r"\1is")),
    )
    for ending, replacement in endings:
        if re.search(ending, noun) and "-" not in noun:
            return replacement and re.sub(ending, replacement, noun)
    return None


def bare_verb(host: Host, *, is_infinitive: bool) -> str | None:
    """The verb without its one clitic: "comprar" for "comprá-lo", "enviará" for "enviá-la-á".

    `is_infinitive` tells "pôr" from "pôs", which both give "pô-lo".
    """
    stem = host.stem
    if not re.fullmatch("l[oa]s?", host.clitics[0].word):
        return (stem.replace("pôr", "por") if host.ending else stem) + host.ending
    if host.ending:
        return f"{stem[:-1]}{stem[-1].translate(_UNSTRESSED)}r{host.ending}"
    if stem in _LOST_S:
        return _LOST_S[stem]
    if found := re.fullmatch(f"({_PREFIXES})({'|'.join(_LOST_Z)})", stem):
        return found[1] + _LOST_Z[found[2]]
    if _PUT.fullmatch(stem):
        return f"{stem}s" if not is_infinitive else "pôr" if stem == "pô" else f"{stem[:-1]}or"
    if stem.endswith(("á", "ê", "í", "i")):
        return f"{stem[:-1]}{stem[-1].translate(_UNSTRESSED)}r"
    # Writers often drop the accent of "comprá-lo", so "compra-lo" need not be "compras".
    return f"{stem}s" if stem.endswith(("mo", "ste")) else None
