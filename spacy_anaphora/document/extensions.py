"""Registers the `anaphora_*` extensions. All are getters, which are loaded on first use.

`anaphora_resolved` needs the rewriter, so pipeline/factories.py registers that one.
"""

from functools import partial
from typing import Any

from spacy.tokens import Doc, Span, Token

_OF_DOCS = "mentions", "candidates", "links", "clusters", "quotes", "zeros"
_OF_WORDS = "antecedents", "cluster"


def register_extensions() -> None:
    for owner, names in ((Doc, _OF_DOCS), (Span, _OF_WORDS), (Token, _OF_WORDS)):
        for name in names:
            owner.set_extension(f"anaphora_{name}", getter=partial(_get, name), force=True)


def _get(name: str, owner: Doc | Span | Token) -> Any:
    """At module level, because `n_process` pickles the getters under spawn."""
    from . import getters

    return getattr(getters, f"get_{name}")(owner)
