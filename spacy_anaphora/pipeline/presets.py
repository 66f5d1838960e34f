"""Presets: named systems, each no more than the configs of its components."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from spacy.language import Language

from .. import systems
from ..errors import AnaphoraError

_PRESETS: dict[str, dict[str, dict[str, Any]]] = {}
for _family in iter_modules(systems.__path__):
    if _family.ispkg:
        _PRESETS |= import_module(f"{systems.__name__}.{_family.name}.registered").PRESETS


def add_pipes(nlp: Language, preset: str = "default") -> Language:
    """Add the components of a named system to the end of `nlp`, and return `nlp`."""
    from .stage import LearnedStage

    if preset not in _PRESETS:
        raise AnaphoraError(f"There is no preset {preset!r}. The presets: {', '.join(_PRESETS)}.")
    present = [name for name in _PRESETS[preset] if name in nlp.component_names]
    if present:
        raise AnaphoraError(
            f"The pipeline already has {', '.join(present)}. Use nlp.remove_pipe first."
        )
    try:
        for factory, config in _PRESETS[preset].items():
            stage = nlp.add_pipe(factory, config=config)
            if isinstance(stage, LearnedStage) and not stage.has_weights:
                stage.shipped_file()
    except AnaphoraError:
        for factory in set(_PRESETS[preset]) & set(nlp.component_names):
            nlp.remove_pipe(factory)
        raise
    return nlp
