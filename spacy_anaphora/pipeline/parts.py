"""The registered functions, with public names and arguments: see docs/reference/components.md."""

from functools import partial
from typing import TYPE_CHECKING

from spacy.util import registry

if TYPE_CHECKING:
    from ..decoding.pool import Pool, System
    from ..lang.base import RulesSource
    from ..mentions.candidates import PairSource
    from ..mentions.filters import PairFilter
    from ..mentions.rules import MentionSource
    from .stage import Scorer


@registry.misc("spacy_anaphora.rule_mentions.v1")
def make_rule_mentions(
    anaphor_kinds: list[str] | None = None, skip_foreign: bool = True
) -> "MentionSource":
    from ..mentions.rules import RuleMentions

    return RuleMentions(None if anaphor_kinds is None else tuple(anaphor_kinds), skip_foreign)


@registry.misc("spacy_anaphora.span_mentions.v1")
def make_span_mentions(spans_key: str) -> "MentionSource":
    from ..mentions.rules import SpanMentions

    return SpanMentions(spans_key)


@registry.misc("spacy_anaphora.window.v1")
def make_window(recent: int = 24, far: int = 4, ahead: int = 3) -> "PairSource":
    from ..mentions.candidates import Window

    return Window(recent, far, ahead)


@registry.misc("spacy_anaphora.grammar_filter.v1")
def make_grammar_filter(agreement: bool = True, binding: bool = True) -> "PairFilter":
    from ..mentions.filters import GrammarFilter

    return GrammarFilter(agreement, binding)


@registry.misc("spacy_anaphora.decoding.v1")
def make_decoding(
    caution: float = 0.6,
    pronoun_caution: float = 0.8,
    by_entity: bool = True,
    consistent: bool = True,
    split: bool = True,
) -> "System":
    from ..decoding.partition import Decoding

    return Decoding(caution, pronoun_caution, by_entity, consistent, split)


@registry.misc("spacy_anaphora.decoding_pool.v1")
def make_decoding_pool() -> "Pool":
    from ..decoding.entity_pool import EntityPool

    return EntityPool()


@registry.misc("spacy_anaphora.local_pool.v1")
def make_local_pool(weights: str = "default") -> "Pool":
    from ..decoding.local_pool import LocalPool

    return LocalPool(weights)


@registry.misc("spacy_anaphora.ud_rules.v1")
def make_ud_rules(
    pronouns: dict[str, str] | None = None,
    words: dict[str, list[str]] | None = None,
    natural_gender: bool = False,
) -> "RulesSource":
    from ..lang.ud import Universal

    return partial(
        Universal, pronouns=pronouns or {}, words=words or {}, natural_gender=natural_gender
    )


@registry.scorers("spacy_anaphora.anaphor_scorer.v1")
def make_anaphor_scorer() -> "Scorer":
    from .evaluation import examples

    return examples.score_anaphors


@registry.scorers("spacy_anaphora.candidate_scorer.v1")
def make_candidate_scorer() -> "Scorer":
    from .evaluation import examples

    return examples.score_candidates


@registry.scorers("spacy_anaphora.cluster_scorer.v1")
def make_cluster_scorer() -> "Scorer":
    from .evaluation import examples

    return examples.score_clusters
