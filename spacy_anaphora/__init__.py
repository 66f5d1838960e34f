"""Anaphora and coreference resolution for spaCy.

These names, the factories, the extensions and the registered functions are the public interface.
Every submodule is internal, except for the adapters in `integrations`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import AnaphoraError
from .pipeline import factories as _factories  # noqa: F401 - registers factories and extensions
from .pipeline.presets import add_pipes

if TYPE_CHECKING:
    from .document.hints import set_hints
    from .document.results import Cluster, Link, Mention, Quote, Zero
    from .export import to_dict, write_coref_clusters
    from .pipeline.books import resolve_book
    from .pipeline.conversation import Conversation
    from .pipeline.explanation import explain_link
    from .pipeline.partition_ranker import RankedPartition
    from .rewriting.chunks import Chunk, resolve_chunks
    from .rewriting.edits import Edit, ResolvedText
    from .rewriting.resolve import resolve_text
    from .viewer.page import render

__all__ = [
    "AnaphoraError",
    "Chunk",
    "Cluster",
    "Conversation",
    "Edit",
    "Link",
    "Mention",
    "Quote",
    "RankedPartition",
    "ResolvedText",
    "Zero",
    "add_pipes",
    "explain_link",
    "render",
    "resolve_book",
    "resolve_chunks",
    "resolve_text",
    "set_hints",
    "to_dict",
    "write_coref_clusters",
]

# Every spaCy program imports this package, so all else is loaded on use.
_LAZY = {
    **dict.fromkeys(("Cluster", "Link", "Mention", "Quote", "Zero"), ".document.results"),
    "RankedPartition": ".pipeline.partition_ranker",
    "set_hints": ".document.hints",
    "Chunk": ".rewriting.chunks",
    "Conversation": ".pipeline.conversation",
    "Edit": ".rewriting.edits",
    "ResolvedText": ".rewriting.edits",
    "explain_link": ".pipeline.explanation",
    "resolve_book": ".pipeline.books",
    "render": ".viewer.page",
    "resolve_chunks": ".rewriting.chunks",
    "resolve_text": ".rewriting.resolve",
    "to_dict": ".export",
    "write_coref_clusters": ".export",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LAZY[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
