"""Pairs of words that a language writes as one, and that its corpora often store apart."""

from collections.abc import Mapping

from .pt.contracted import CONTRACTIONS

Contractions = Mapping[tuple[str, str], str]


def get_contractions(code: str) -> Contractions:
    """Empty for a language that has none, or that we have no rules for."""
    return CONTRACTIONS if code == "pt" else {}
