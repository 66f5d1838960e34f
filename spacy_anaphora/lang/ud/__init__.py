"""Any language, from a pipeline's Universal Dependencies tags, features and labels alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields

from ...document.annotation import Mentions
from ...document.arrays import StringSet
from ...document.tokens import Tokens
from ...errors import AnaphoraError
from ..base import Extents, Grammar, LanguageRules
from ..cues import Cues
from . import grammar, phrases
from .parse import Parse

_LISTS = [each.name for each in fields(Cues) if each.name != "natural_gender"]


@dataclass(unsafe_hash=True)
class Universal(LanguageRules):
    code: str
    pronouns: Mapping[str, str] = field(default_factory=dict, hash=False)
    """From a spelling to features, which replace those that the pipeline gives that pronoun."""
    words: Mapping[str, Sequence[str]] = field(default_factory=dict, hash=False)
    """The word lists of `Cues`, by name."""
    natural_gender: bool = False

    def __post_init__(self) -> None:
        for name, entries in self.words.items():
            if name not in _LISTS:
                raise AnaphoraError(f"There is no word list {name!r}. The lists: {_LISTS}.")
            if isinstance(entries, str) or any(len(entry.split()) != 1 for entry in entries):
                raise AnaphoraError(f"The word list {name!r} must be a list of single words.")
        for spelling, features in self.pronouns.items():
            if not all(all(feature.partition("=")) for feature in features.split("|")):
                raise AnaphoraError(
                    f"The features of {spelling!r} are {features!r}. Write them as in CoNLL-U: "
                    "Gender=Fem|Person=3|PronType=Prs."
                )
        lists = {name: StringSet(" ".join(each)) for name, each in self.words.items() if each}
        self.cues = Cues(self.natural_gender, **lists)

    def find_mentions(self, tokens: Tokens) -> Mentions:
        return phrases.find_mentions(tokens.derive(self._parse))

    def describe(self, tokens: Tokens, mentions: Mentions, extents: Extents) -> Grammar:
        return grammar.describe(tokens.derive(self._parse), mentions, extents)

    def _parse(self, tokens: Tokens) -> Parse:
        return Parse(tokens, self.pronouns)
