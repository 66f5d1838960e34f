"""The functions of Ng (2005) that a config can name, and its preset."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from spacy.util import registry

from ...document.annotation import Kind

if TYPE_CHECKING:
    from ...decoding.pool import Pool, System
    from ...mentions.candidates import PairSource
    from ..base import AntecedentModel


@registry.misc("spacy_anaphora.all_pairs.v1")
def make_all_pairs(limit: int = 700, recent: int = 100, far: int = 8) -> "PairSource":
    from ...mentions.candidates import Window
    from .all_pairs import AllPairs

    return AllPairs(limit, Window(recent, far, ahead=0))


def _register(name: str, module: str, function: str) -> Callable[[], Callable]:
    """Register a function of this folder that has no settings. It is imported on first use."""

    def make() -> Callable:
        return getattr(import_module(f".{module}", __package__), function)

    return registry.misc(f"spacy_anaphora.{name}.v1")(make)


make_mccarthy_lehnert_instances = _register(
    "mccarthy_lehnert_instances", "instances", "mccarthy_lehnert"
)
make_soon_instances = _register("soon_instances", "instances", "soon")
make_ng_cardie_instances = _register("ng_cardie_instances", "instances", "ng_cardie")
make_soon_features = _register("soon_features", "feature_sets", "soon_features")
make_ng_cardie_features = _register("ng_cardie_features", "rule_features", "ng_cardie_features")
make_closest_first = _register("closest_first", "clusterers", "closest_first")
make_best_first = _register("best_first", "clusterers", "best_first")
make_aggressive_merge = _register("aggressive_merge", "clusterers", "aggressive_merge")


@registry.misc("spacy_anaphora.c45.v1")
def make_c45(confidence: float = 0.25, min_cases: int = 2) -> Any:
    from .learners.c45 import C45

    return C45(confidence, min_cases)


@registry.misc("spacy_anaphora.ripper.v1")
def make_ripper(optimisations: int = 2, seed: int = 0) -> Any:
    from .learners.ripper import Ripper

    return Ripper(optimisations, seed)


@registry.misc("spacy_anaphora.maxent.v1")
def make_maxent(variance: float = 1.0) -> Any:
    from .learners.maxent import MaxEnt

    return MaxEnt(variance)


@registry.architectures("spacy_anaphora.PairClassifier.v1")
def make_pair_classifier(
    instances: Callable, features: Callable, learner: Any, wordnet: str | None = None
) -> "AntecedentModel":
    from .pair_classifiers import build_pair_classifier

    return build_pair_classifier(instances, features, learner, wordnet)


@registry.architectures("spacy_anaphora.ClusterRanker.v1")
def make_cluster_ranker(
    cost: float = 0.2, slack: float = 0.6, wordnet: str | None = None
) -> "AntecedentModel":
    from .cluster_ranker import build_cluster_ranker

    return build_cluster_ranker(cost, slack, wordnet)


@registry.misc("spacy_anaphora.link_decoding.v1")
def make_link_decoding(clusterer: Callable | None = None) -> "System":
    from .clusterers import LinkDecoding

    return LinkDecoding(clusterer or make_closest_first())


@registry.misc("spacy_anaphora.ng2005_pool.v1")
def make_ng2005_pool(
    instances: dict[str, Any] | None = None,
    features: dict[str, Any] | None = None,
    learners: dict[str, Any] | None = None,
    clusterers: dict[str, Any] | None = None,
    others: dict[str, Any] | None = None,
    only: list[str] | None = None,
    wordnet: str | None = None,
) -> "Pool":
    """Each of the four elements has the paper's choices. A new name adds one; null drops one."""
    from .pair_classifiers import PairClassifiers
    from .pool import ClassifierPool

    classifiers = PairClassifiers(
        _amend(
            instances,
            soon=make_soon_instances(),
            ng_cardie=make_ng_cardie_instances(),
            mccarthy_lehnert=make_mccarthy_lehnert_instances(),
        ),
        _amend(features, soon=make_soon_features(), ng_cardie=make_ng_cardie_features()),
        _amend(learners, c45=make_c45(), ripper=make_ripper(), maxent=make_maxent()),
        wordnet,
    )
    clusterers = _amend(
        clusterers,
        closest_first=make_closest_first(),
        best_first=make_best_first(),
        aggressive_merge=make_aggressive_merge(),
    )
    return ClassifierPool(classifiers, clusterers, _amend(others), only)


def _amend(changes: dict[str, Any] | None, **published: Any) -> dict[str, Any]:
    return {name: part for name, part in (published | (changes or {})).items() if part is not None}


def _misc(name: str, **settings: Any) -> dict[str, Any]:
    return {"@misc": f"spacy_anaphora.{name}.v1", **settings}


_NOT_IDENTITY = Kind.UNKNOWN, Kind.RELATIVE, Kind.ARTICLE, Kind.NUMERAL
_ANAPHORS = [kind.name.lower() for kind in Kind if kind not in _NOT_IDENTITY]

PRESETS: dict[str, dict[str, dict[str, Any]]] = {
    "ng2005": {
        "anaphor_detector": {"mentions": _misc("rule_mentions", anaphor_kinds=_ANAPHORS)},
        "candidate_finder": {
            "window": _misc("all_pairs"),
            "filter": _misc("grammar_filter", agreement=False, binding=False),
        },
        "antecedent_ranker": {
            "model": {
                "@architectures": "spacy_anaphora.PairClassifier.v1",
                "instances": _misc("soon_instances"),
                "features": _misc("soon_features"),
                "learner": _misc("c45"),
            },
            "decoding": _misc("link_decoding", clusterer=_misc("closest_first")),
        },
        "partition_ranker": {"pool": _misc("ng2005_pool")},
    }
}
