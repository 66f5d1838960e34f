"""Where mentions come from: the rules of the language, or spans that the user supplies."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ..document.annotation import Bools, Kind, Mentions
from ..document.tokens import Tokens
from ..errors import AnaphoraError
from ..lang.base import LanguageRules
from .hinted import as_mentions
from .quotes import part_at_labels

MentionSource = Callable[[Tokens, LanguageRules], Mentions]
_ZERO = "zero"


@dataclass(frozen=True)
class RuleMentions:
    anaphor_kinds: tuple[str, ...] | None = None
    """If given, only mentions of these kinds are anaphors. A dropped subject is a "zero"."""
    skip_foreign: bool = True
    """Whether to find nothing in a Doc that does not read as the pipeline's language."""

    def __post_init__(self) -> None:
        known = [kind.name.lower() for kind in Kind if kind != Kind.UNKNOWN] + [_ZERO]
        for name in set(self.anaphor_kinds or ()) - set(known):
            raise AnaphoraError(f"{name!r} is no kind of mention. The kinds: {', '.join(known)}.")

    @property
    def has_zeros(self) -> bool:
        return self.anaphor_kinds is None or _ZERO in self.anaphor_kinds

    def reads(self, tokens: Tokens, rules: LanguageRules) -> Bools:
        """For each Doc, whether anything is looked for in it."""
        return (
            tokens.derive(rules.recognises)
            if self.skip_foreign
            else np.full(len(tokens.docs), True)
        )

    def __call__(self, tokens: Tokens, rules: LanguageRules) -> Mentions:
        found = part_at_labels(tokens, rules.find_mentions(tokens))
        if self.skip_foreign:
            doc = np.searchsorted(tokens.origin, found.start, side="right") - 1
            found = found.take(np.flatnonzero(self.reads(tokens, rules)[doc]))
        if self.anaphor_kinds is not None:
            kinds = [Kind[name.upper()] for name in self.anaphor_kinds if name != _ZERO]
            wanted = np.isin(found.kind, kinds)
            found = replace(found, is_anaphor=found.is_anaphor & wanted)
        return found


@dataclass(frozen=True)
class SpanMentions:
    """The spans in `doc.spans[spans_key]`, each of them an anaphor."""

    spans_key: str

    def __call__(self, tokens: Tokens, rules: LanguageRules) -> Mentions:
        ranges = []
        for doc, origin in zip(tokens.docs, tokens.origin.tolist(), strict=False):
            if self.spans_key not in doc.spans:
                raise AnaphoraError(
                    f"The mentions should be in doc.spans[{self.spans_key!r}], but the Doc that "
                    f"starts {doc[:8].text!r} has no such group. Set it, to [] if there are none."
                )
            ranges += [
                (s.start_char + origin, s.end_char + origin) for s in doc.spans[self.spans_key]
            ]
        return as_mentions(ranges).in_order()


def add_phrases(anaphors: Mentions, phrases: Mentions) -> Mentions:
    """Both lists as one, in which exactly the `anaphors` are marked as such."""
    phrases = replace(phrases, is_anaphor=anaphors.find(phrases.start, phrases.end) >= 0)
    return phrases.extended(anaphors)
