"""The four factories. spaCy imports this in every program, so it loads no data."""

from spacy.language import Language
from spacy.tokens import Doc

from ..document.extensions import register_extensions
from ..document.view import linked_view
from . import parts, presets  # noqa: F401 - they register the functions that the configs name
from .anaphor_detector import AnaphorDetector
from .antecedent_ranker import AntecedentRanker
from .candidate_finder import CandidateFinder
from .partition_ranker import PartitionRanker


def get_resolved(doc: Doc) -> str | None:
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


make_anaphor_detector = Language.factory(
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
)(AnaphorDetector)

make_candidate_finder = Language.factory(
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
)(CandidateFinder)

make_antecedent_ranker = Language.factory(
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
)(AntecedentRanker)

make_partition_ranker = Language.factory(
    "partition_ranker",
    requires=["doc._.anaphora_links"],
    assigns=_RESULTS,
    default_config={
        "pool": {"@misc": "spacy_anaphora.local_pool.v1"},
        "rules": None,
        "scorer": _CLUSTER_SCORER,
    },
    default_score_weights=_CLUSTER_WEIGHTS,
)(PartitionRanker)
