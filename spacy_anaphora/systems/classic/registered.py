"""The functions of the classic resolvers that a config can name, and their presets."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.util import registry

if TYPE_CHECKING:
    from ...decoding.pool import System
    from ...lang.base import RulesSource
    from ...mentions.candidates import PairSource
    from ..base import AntecedentModel
    from .resolver import Resolver

Weights = dict[str, float] | None
Configs = dict[str, dict[str, Any]]


@registry.misc("spacy_anaphora.sentence_window.v1")
def make_sentence_window(sentences: int = 2, ahead: int = 0, limit: int = 80) -> "PairSource":
    from ...mentions.sentence_window import SentenceWindow

    return SentenceWindow(sentences, ahead, limit)


@registry.misc("spacy_anaphora.join_approved.v1")
def make_join_approved() -> "System":
    from .model import join_approved

    return join_approved


@registry.misc("spacy_anaphora.shallow_rules.v1")
def make_shallow_rules() -> "RulesSource":
    from ...lang.shallow.rules import get_shallow_rules

    return get_shallow_rules


@registry.misc("spacy_anaphora.collocations.v1")
def make_collocations(path: str, threshold: int = 5) -> Any:
    from .collocations import Collocations

    return Collocations(Path(path), threshold)


@registry.architectures("spacy_anaphora.Hobbs.v1")
def make_hobbs(
    weights: Weights = None,
    possessives: bool = False,
    collocations: Any = None,
    cataphora: bool = False,
) -> "AntecedentModel":
    from .hobbs import HOBBS, Search

    return _build(replace(HOBBS, weigh=Search(cataphora)), weights, possessives, collocations)


@registry.architectures("spacy_anaphora.RAP.v1")
def make_rap(
    weights: Weights = None, possessives: bool = False, collocations: Any = None
) -> "AntecedentModel":
    from .salience import RAP

    return _build(RAP, weights, possessives, collocations)


@registry.architectures("spacy_anaphora.KennedyBoguraev.v1")
def make_kennedy_boguraev(
    weights: Weights = None, possessives: bool = False, collocations: Any = None
) -> "AntecedentModel":
    from .salience import KENNEDY_BOGURAEV

    return _build(KENNEDY_BOGURAEV, weights, possessives, collocations)


@registry.architectures("spacy_anaphora.MARS.v1")
def make_mars(
    weights: Weights = None, possessives: bool = False, collocations: Any = None
) -> "AntecedentModel":
    from .indicators import MARS

    return _build(MARS, weights, possessives, collocations)


@registry.architectures("spacy_anaphora.RAPM.v1")
def make_rapm(
    weights: Weights = None,
    possessives: bool = False,
    collocations: Any = None,
    all_pronouns: bool = False,
) -> "AntecedentModel":
    from .indicators import RAPM, Scope

    resolver = replace(RAPM, asks=Scope(possessives, all_pronouns))
    return _build(resolver, weights, possessives, collocations)


@registry.architectures("spacy_anaphora.CardieWagstaff.v1")
def make_cardie_wagstaff(weights: Weights = None) -> "AntecedentModel":
    from .clustering import CARDIE_WAGSTAFF

    return _build(CARDIE_WAGSTAFF, weights)


def _build(
    resolver: "Resolver", weights: Weights, possessives: bool = False, collocations: Any = None
) -> "AntecedentModel":
    from ...errors import AnaphoraError
    from .collocations import Collocations
    from .model import build_model
    from .possessives import PossessiveRules

    if possessives:
        resolver = resolver.preferring(PossessiveRules())
    if isinstance(collocations, Collocations):
        resolver = resolver.preferring(collocations)
    elif collocations is not None:
        raise AnaphoraError(
            f"`collocations` is {collocations!r}. It takes a registered function: "
            '{"@misc": "spacy_anaphora.collocations.v1", "path": FILE}.'
        )
    return build_model(resolver.reweighted(weights or {}))


# A model applies its own filters, so that it can say which one ruled a candidate out.
_NO_FILTER = {"@misc": "spacy_anaphora.grammar_filter.v1", "agreement": False, "binding": False}
_PRONOUNS = {
    "@misc": "spacy_anaphora.rule_mentions.v1",
    "anaphor_kinds": ["personal", "possessive", "reflexive"],
}


def _ranker(model: str) -> dict[str, Any]:
    return {
        "model": {"@architectures": f"spacy_anaphora.{model}.v1"},
        "decoding": {"@misc": "spacy_anaphora.join_approved.v1"},
    }


def _pronoun_resolver(model: str, **window: int) -> Configs:
    return {
        "anaphor_detector": {"mentions": _PRONOUNS},
        "candidate_finder": {
            "mentions": _PRONOUNS,
            "window": {"@misc": "spacy_anaphora.sentence_window.v1", **window},
            "filter": _NO_FILTER,
        },
        "antecedent_ranker": _ranker(model),
    }


def _with_rules(configs: Configs, rules: dict[str, str]) -> Configs:
    return {factory: config | {"rules": rules} for factory, config in configs.items()}


PRESETS = {
    "hobbs": _pronoun_resolver("Hobbs", sentences=10, ahead=8),
    "rap": _pronoun_resolver("RAP", sentences=4, ahead=8),
    "kennedy_boguraev": _with_rules(
        _pronoun_resolver("KennedyBoguraev", sentences=4, ahead=8),
        {"@misc": "spacy_anaphora.shallow_rules.v1"},
    ),
    "mars": _pronoun_resolver("MARS", sentences=3),
    "rapm": _pronoun_resolver("RAPM", sentences=3),
    "cardie_wagstaff": {
        "anaphor_detector": {},
        "candidate_finder": {
            "window": {"@misc": "spacy_anaphora.window.v1", "ahead": 0},
            "filter": _NO_FILTER,
        },
        "antecedent_ranker": _ranker("CardieWagstaff"),
    },
}
