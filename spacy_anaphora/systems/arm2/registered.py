"""The functions of ARM 2.0 that a config can name, and its presets."""

from typing import TYPE_CHECKING, Any

from spacy.util import registry

if TYPE_CHECKING:
    from ...decoding.pool import System
    from ...lang.base import RulesSource
    from ...mentions.candidates import PairSource
    from ...mentions.filters import PairFilter
    from ..base import AntecedentModel


@registry.misc("spacy_anaphora.arm2_rules.v1")
def make_arm2_rules() -> "RulesSource":
    from .anaphors import get_arm2_rules

    return get_arm2_rules


@registry.misc("spacy_anaphora.arm2_window.v1")
def make_arm2_window(sentences: int = 2) -> "PairSource":
    from .candidates import Arm2Window

    return Arm2Window(sentences)


@registry.misc("spacy_anaphora.arm2_filter.v1")
def make_arm2_filter(gender: bool = True, number: bool = True) -> "PairFilter":
    from .candidates import Arm2Filter

    return Arm2Filter(gender, number)


@registry.architectures("spacy_anaphora.Arm2.v1")
def make_arm2(
    rounds: int = 3, target: bool = True, relatives_apart: bool = True
) -> "AntecedentModel":
    from .model import Training, build_arm2

    return build_arm2(Training(rounds, target, relatives_apart))


@registry.misc("spacy_anaphora.best_candidate.v1")
def make_best_candidate() -> "System":
    from .decoding import join_best_candidates

    return join_best_candidates


RULES = {"@misc": "spacy_anaphora.arm2_rules.v1"}
"""Every component of a system that builds on these rules takes them as its `rules`."""
RULE_STAGES: dict[str, dict[str, Any]] = {
    "anaphor_detector": {"rules": RULES},
    "candidate_finder": {
        "rules": RULES,
        "window": {"@misc": "spacy_anaphora.arm2_window.v1"},
        "filter": {"@misc": "spacy_anaphora.arm2_filter.v1"},
    },
}
_RANKER = {
    "rules": RULES,
    "model": {"@architectures": "spacy_anaphora.Arm2.v1"},
    "decoding": {"@misc": "spacy_anaphora.best_candidate.v1"},
}
# The forerunner, ARM 1.0, is approximated by these rules with the indicators of another system.
_ARM1_RANKER = {
    "rules": RULES,
    "model": {"@architectures": "spacy_anaphora.RAPM.v1", "all_pronouns": True},
    "decoding": {"@misc": "spacy_anaphora.join_approved.v1"},
}
PRESETS = {
    "arm2": RULE_STAGES | {"antecedent_ranker": _RANKER},
    "arm1_approximation": RULE_STAGES | {"antecedent_ranker": _ARM1_RANKER},
}
