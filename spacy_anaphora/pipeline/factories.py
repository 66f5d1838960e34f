"""The four factories. spaCy imports this in every program, so each loads its component on use."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from ..document.extensions import register_extensions
from . import parts, presets  # noqa: F401 - they register the functions that the configs name

if TYPE_CHECKING:
    from .stage import Stage


def get_resolved(doc: Doc) -> str | None:
    from ..document.view import linked_view
    from ..rewriting.resolve import resolve_text

    return None if linked_view(doc) is None else resolve_text(doc).text


register_extensions()
Doc.set_extension("anaphora_resolved", getter=get_resolved, force=True)

_MENTIONS = {"@misc": "spacy_anaphora.rule_mentions.v1"}
_CLUSTER_SCORER = {"@scorers": "spacy_anaphora.cluster_scorer.v1"}
_CLUSTER_WEIGHTS: dict[str, float | None] = {
    "anaphora_conll_f": 0.5,
    "anaphora_pronoun_f": 0.5,
    "anaphora_muc_f": 0.0,
    "anaphora_b3_f": 0.0,
    "anaphora_ceafe_f": 0.0,
}
_RESULTS = ["doc._.anaphora_links", "doc._.anaphora_clusters", "doc._.anaphora_resolved"]


@Language.factory(
    "anaphor_detector",
    # It needs token.pos too, but attribute_ruler, which sets that in English, does not declare it.
    requires=["token.dep", "token.head"],
    assigns=["doc._.anaphora_mentions"],
    default_config={
        "mentions": _MENTIONS,
        "names": None,
        "rules": None,
        "scorer": {"@scorers": "spacy_anaphora.anaphor_scorer.v1"},
    },
    default_score_weights={"anaphora_anaphor_r": None},
)
def make_anaphor_detector(
    nlp: Language,
    name: str,
    mentions: Callable,
    names: dict[str, dict[str, Any]] | None,
    rules: Callable | None,
    scorer: Callable | None,
) -> "Stage":
    from .anaphor_detector import AnaphorDetector

    return AnaphorDetector(nlp, name, mentions, names, rules, scorer)


@Language.factory(
    "candidate_finder",
    requires=["doc._.anaphora_mentions"],
    assigns=["doc._.anaphora_mentions", "doc._.anaphora_candidates"],
    default_config={
        "mentions": _MENTIONS,
        "window": {"@misc": "spacy_anaphora.window.v1"},
        "filter": {"@misc": "spacy_anaphora.grammar_filter.v1"},
        "rules": None,
        "scorer": {"@scorers": "spacy_anaphora.candidate_scorer.v1"},
    },
    default_score_weights={"anaphora_candidate_r": None},
)
def make_candidate_finder(
    nlp: Language,
    name: str,
    mentions: Callable,
    window: Callable,
    filter: Callable,
    rules: Callable | None,
    scorer: Callable | None,
) -> "Stage":
    from .candidate_finder import CandidateFinder

    return CandidateFinder(nlp, name, mentions, window, filter, rules, scorer)


@Language.factory(
    "antecedent_ranker",
    requires=["doc._.anaphora_mentions", "doc._.anaphora_candidates"],
    assigns=_RESULTS,
    default_config={
        "model": {"@architectures": "spacy_anaphora.DefaultRanker.v1"},
        "decoding": {"@misc": "spacy_anaphora.decoding.v1"},
        "rules": None,
        "scorer": _CLUSTER_SCORER,
    },
    default_score_weights=_CLUSTER_WEIGHTS,
)
def make_antecedent_ranker(
    nlp: Language,
    name: str,
    model: Model,
    decoding: Callable,
    rules: Callable | None,
    scorer: Callable | None,
) -> "Stage":
    from .antecedent_ranker import AntecedentRanker

    return AntecedentRanker(nlp, name, model, decoding, rules, scorer)


@Language.factory(
    "partition_ranker",
    requires=["doc._.anaphora_links"],
    assigns=_RESULTS,
    default_config={
        "pool": {"@misc": "spacy_anaphora.local_pool.v1"},
        "rules": None,
        "scorer": _CLUSTER_SCORER,
    },
    default_score_weights=_CLUSTER_WEIGHTS,
)
def make_partition_ranker(
    nlp: Language, name: str, pool: Any, rules: Callable | None, scorer: Callable | None
) -> "Stage":
    from .partition_ranker import PartitionRanker

    return PartitionRanker(nlp, name, pool, rules, scorer)
