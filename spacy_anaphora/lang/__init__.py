"""Languages. Each is a subpackage that defines `RULES`, imported when it is first needed."""

from importlib import import_module

from ..errors import AnaphoraError
from .base import LanguageRules
from .cues import Cues

_CODES = ("en", "pt")


def get_rules(code: str) -> LanguageRules:
    if code not in _CODES:
        raise AnaphoraError(
            f"spacy_anaphora has no rules or weights for the language {code!r}. "
            f"Add its components to a pipeline for one of: {', '.join(_CODES)}."
        )
    return import_module(f".{code}", __name__).RULES


def get_cues(rules: LanguageRules) -> Cues:
    """The rules' own `cues` if they have any; else those of their language, or none."""
    if hasattr(rules, "cues"):
        return rules.cues
    return import_module(f".{rules.code}.cues", __name__).CUES if rules.code in _CODES else Cues()
