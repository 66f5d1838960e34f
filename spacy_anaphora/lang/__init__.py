"""Languages. Each is a subpackage that defines `RULES`, imported when it is first needed."""

from importlib import import_module

from ..errors import AnaphoraError
from .base import LanguageRules

_CODES = ("en", "pt")


def get_rules(code: str) -> LanguageRules:
    if code not in _CODES:
        raise AnaphoraError(
            f"spacy_anaphora has no rules or weights for the language {code!r}. "
            f"Add its components to a pipeline for one of: {', '.join(_CODES)}."
        )
    return import_module(f".{code}", __name__).RULES
