"""Languages. Each is a subpackage that defines `RULES`, imported when it is first needed.

Any other language gets the rules that are registered for it, or else the generic ones of `ud`.
"""

from functools import cache
from importlib import import_module

from spacy.util import registry

from .base import LanguageRules
from .cues import Cues

_CODES = ("en", "pt")


def get_rules(code: str) -> LanguageRules:
    name = f"anaphora_rules.{code}"
    if registry.has("misc", name):
        return registry.get("misc", name)()(code)
    return import_module(f".{code}", __name__).RULES if code in _CODES else _generic_rules(code)


def get_cues(rules: LanguageRules) -> Cues:
    """The rules' own `cues` if they have any; else those of their language, or none."""
    if hasattr(rules, "cues"):
        return rules.cues
    return import_module(f".{rules.code}.cues", __name__).CUES if rules.code in _CODES else Cues()


@cache
def _generic_rules(code: str) -> LanguageRules:
    from .ud import Universal

    return Universal(code)
