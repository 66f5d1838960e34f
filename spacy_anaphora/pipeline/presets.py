"""Presets: named systems, each no more than the configs of its components."""

from typing import Any

from spacy.language import Language

from ..errors import AnaphoraError

_PRESETS: dict[str, dict[str, dict[str, Any]]] = {
    "default": {
        "anaphor_detector": {},
        "candidate_finder": {},
        "antecedent_ranker": {},
        "partition_ranker": {},
    },
}


def add_pipes(nlp: Language, preset: str = "default") -> Language:
    """Add the components of a named system to the end of `nlp`, and return `nlp`."""
    if preset not in _PRESETS:
        raise AnaphoraError(f"There is no preset {preset!r}. The presets: {', '.join(_PRESETS)}.")
    present = [name for name in _PRESETS[preset] if name in nlp.component_names]
    if present:
        raise AnaphoraError(
            f"The pipeline already has {', '.join(present)}. Use nlp.remove_pipe first."
        )
    for factory, config in _PRESETS[preset].items():
        nlp.add_pipe(factory, config=config)
    return nlp
