"""Languages. Each is one folder, named by its code, that defines `RULES`: a `LanguageRules`.

A folder is found by its name and imported when it is first needed. Any other language gets the
rules that are registered for it, or else the generic ones of `ud`.
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from spacy.util import registry

from .base import LanguageRules

DEFAULT_LANGUAGE = "en"
CODES = tuple(
    each.name
    for each in iter_modules(__path__)
    if each.ispkg and each.name not in ("iberian", "shallow", "ud")
)
"""The languages that have a folder."""


@cache
def get_language(code: str) -> LanguageRules:
    """What this package knows of a language."""
    if code in CODES:
        return import_module(f".{code}", __name__).RULES
    return import_module(".ud", __name__).Universal(code)


def get_rules(code: str) -> LanguageRules:
    """The rules for a component: those that a user has registered, else the package's own."""
    name = f"anaphora_rules.{code}"
    return registry.get("misc", name)()(code) if registry.has("misc", name) else get_language(code)
