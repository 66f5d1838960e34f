"""The transformer preset, which needs the extra of that name."""

from importlib.util import find_spec
from typing import Any

from spacy.util import registry

from ...decoding.entity_pool import EntityPool
from ...decoding.pool import Pool
from ...errors import AnaphoraError
from ..base import AntecedentModel

PRESETS: dict[str, dict[str, dict[str, Any]]] = {
    "transformer": {
        "anaphor_detector": {},
        "candidate_finder": {"window": {"@misc": "spacy_anaphora.window.v1", "recent": 64}},
        "antecedent_ranker": {"model": {"@architectures": "spacy_anaphora.TransformerRanker.v1"}},
        "partition_ranker": {"pool": {"@misc": "spacy_anaphora.transformer_pool.v1"}},
    }
}


@registry.architectures("spacy_anaphora.TransformerRanker.v1")
def make_transformer_ranker(
    encoder: str | None = None, layers: int | None = None, frozen: int = 0, rank: int = 8
) -> AntecedentModel:
    missing = [name for name in ("torch", "transformers", "peft") if find_spec(name) is None]
    if missing:
        raise AnaphoraError(
            f"The transformer preset needs {', '.join(missing)}. "
            "Install the extra: pip install 'spacy_anaphora[transformer]'"
        )
    from .teacher.model import build_transformer_ranker

    return build_transformer_ranker(encoder, layers, frozen, rank)


@registry.misc("spacy_anaphora.transformer_pool.v1")
def make_transformer_pool() -> Pool:
    """Merging is learned from the default ranker's doubts, and does harm with this one's."""
    return EntityPool("transformer_partitions", merge=False)
