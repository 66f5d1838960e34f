"""The resolvers that need no training. docs/classic.md describes them."""

from typing import Any

from spacy.util import registry

from ...partitions.pool import System
from ...rankers.base import AntecedentModel
from ..candidate_finder import PairSource

Weights = dict[str, float] | None


@registry.misc("spacy_anaphora.sentence_window.v1")
def make_sentence_window(sentences: int = 2, ahead: int = 0, limit: int = 80) -> PairSource:
    from ...mentions.sentence_window import SentenceWindow

    return SentenceWindow(sentences, ahead, limit)


@registry.misc("spacy_anaphora.join_approved.v1")
def make_join_approved() -> System:
    from ...rankers.classic.model import join_approved

    return join_approved


@registry.architectures("spacy_anaphora.Hobbs.v1")
def make_hobbs(cataphora: bool = False) -> AntecedentModel:
    from dataclasses import replace

    from ...rankers.classic.hobbs import HOBBS, Search
    from ...rankers.classic.model import build_model

    return build_model(replace(HOBBS, weigh=Search(cataphora)))


@registry.architectures("spacy_anaphora.RAP.v1")
def make_rap(weights: Weights = None) -> AntecedentModel:
    from ...rankers.classic.model import build_model
    from ...rankers.classic.salience import RAP

    return build_model(RAP.reweighted(weights or {}))


def _pronoun_resolver(model: str, kinds: str, **window: int) -> dict[str, dict[str, Any]]:
    """The model applies its own filters, so that it can say which one ruled a candidate out."""
    mentions = {"@misc": "spacy_anaphora.rule_mentions.v1", "anaphor_kinds": kinds.split()}
    return {
        "anaphor_detector": {"mentions": mentions},
        "candidate_finder": {
            "mentions": mentions,
            "window": {"@misc": "spacy_anaphora.sentence_window.v1", **window},
            "filter": {
                "@misc": "spacy_anaphora.grammar_filter.v1",
                "agreement": False,
                "binding": False,
            },
        },
        "antecedent_ranker": {
            "model": {"@architectures": f"spacy_anaphora.{model}.v1"},
            "decoding": {"@misc": "spacy_anaphora.join_approved.v1"},
        },
    }


PRESETS = {
    "hobbs": _pronoun_resolver("Hobbs", "personal possessive", sentences=10, ahead=8),
    "rap": _pronoun_resolver("RAP", "personal possessive reflexive", sentences=4, ahead=8),
}
