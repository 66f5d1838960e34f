"""The registered functions and the presets of the feature network."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from spacy.util import registry

if TYPE_CHECKING:
    from ..base import AntecedentModel
    from .lexicon import Lexicon


PRESETS: dict[str, dict[str, dict[str, Any]]] = {
    "fast": {
        "anaphor_detector": {},
        "candidate_finder": {},
        "antecedent_ranker": {"model": {"@architectures": "spacy_anaphora.MentionRanker.v1"}},
        "partition_ranker": {"pool": {"@misc": "spacy_anaphora.local_pool.v1", "weights": "fast"}},
    }
}


@registry.architectures("spacy_anaphora.MentionRanker.v1")
def make_mention_ranker(
    mention_width: int = 128, pair_width: int = 64, licensed: bool = False
) -> "AntecedentModel":
    """`licensed` asks for the shipped weights that learned only from data with a stated licence."""
    from .model import build_mention_ranker

    model = build_mention_ranker(mention_width, pair_width)
    if licensed:
        model.attrs["weights"] = "licensed_ranker"
    return model


@registry.misc("spacy_anaphora.lexicon_from_vectors.v1")
def make_lexicon_builder(
    pipeline: str | None, words: int = 50_000, width: int = 48
) -> "Callable[..., Lexicon] | None":
    from .lexicon_fitting import lexicon_from_pipeline

    if pipeline is None:
        return None
    return partial(lexicon_from_pipeline, pipeline, words=words, width=width)
