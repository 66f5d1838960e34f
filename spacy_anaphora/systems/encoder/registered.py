"""The registered functions of the presets `default` and `transformer`."""

from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from spacy.util import registry

from ...errors import AnaphoraError
from ..neural.registered import make_mention_ranker

if TYPE_CHECKING:
    from ...decoding.pool import Pool
    from ..base import AntecedentModel

PRESETS: dict[str, dict[str, dict[str, Any]]] = {
    "default": {
        "anaphor_detector": {},
        "candidate_finder": {},
        "antecedent_ranker": {},
        "partition_ranker": {},
    },
    "transformer": {
        "anaphor_detector": {},
        "candidate_finder": {"window": {"@misc": "spacy_anaphora.window.v1", "recent": 64}},
        "antecedent_ranker": {
            "model": {"@architectures": "spacy_anaphora.TransformerRanker.v1", "bits": 8}
        },
        "partition_ranker": {
            "pool": {"@misc": "spacy_anaphora.local_pool.v1", "weights": "transformer"}
        },
    },
}


@registry.architectures("spacy_anaphora.DefaultRanker.v1")
def make_default_ranker(
    mention_width: int | None = None, pair_width: int | None = None, threads: int = 1
) -> "AntecedentModel":
    """The small encoder where the language has one, and else the feature network.

    The widths are the feature network's, so to give either is to ask for that.
    """
    from . import student

    if threads < 1:
        raise AnaphoraError(f"`model.threads` is {threads}; it must be 1 or more.")
    widths = {"mention_width": mention_width, "pair_width": pair_width}
    given = {name: width for name, width in widths.items() if width is not None}
    model = make_mention_ranker(**given)
    if not given:
        model.attrs["preferred"] = {student.NAME: partial(student.build_student, threads)}
    return model


@registry.architectures("spacy_anaphora.TransformerRanker.v1")
def make_transformer_ranker(
    encoder: str | None = None,
    layers: int | None = None,
    frozen: int = 0,
    rank: int = 8,
    bits: int = 32,
) -> "AntecedentModel":
    if bits not in (8, 32):
        raise AnaphoraError(f"`model.bits` is {bits}; it must be 8 or 32.")
    missing = [name for name in ("torch", "transformers", "peft") if find_spec(name) is None]
    if missing:
        raise AnaphoraError(
            f"The transformer preset needs {', '.join(missing)}. "
            "Install the extra: pip install 'spacy_anaphora[transformer]'"
        )
    from .teacher.model import build_transformer_ranker

    return build_transformer_ranker(encoder, layers, frozen, rank, bits)


@registry.misc("spacy_anaphora.transformer_pool.v1")
def make_transformer_pool() -> "Pool":
    """Merging is learned from the default ranker's doubts, and does harm with this one's."""
    from ...decoding.entity_pool import EntityPool

    return EntityPool("transformer_partitions", merge=False)
