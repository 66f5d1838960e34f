"""Anaphora and coreference resolution for spaCy.

These names, the factories, the extensions and the registered functions are the public interface.
Every submodule is internal.
"""

from .document.results import Cluster, Link, Mention
from .errors import AnaphoraError
from .pipeline import factories as _factories  # noqa: F401 - registers factories and extensions
from .pipeline.presets import add_pipes

__all__ = ["AnaphoraError", "Cluster", "Link", "Mention", "add_pipes"]
