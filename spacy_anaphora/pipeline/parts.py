"""The registered functions, with public names and arguments: see docs/reference/components.md."""

from functools import partial

from spacy.util import registry

from ..decoding.entity_pool import EntityPool
from ..decoding.local_pool import LocalPool
from ..decoding.partition import Decoding
from ..decoding.pool import Pool, System
from ..lang.base import RulesSource
from ..mentions.candidates import PairSource, Window
from ..mentions.filters import GrammarFilter, PairFilter
from ..mentions.rules import MentionSource, RuleMentions, SpanMentions
from .evaluation import examples
from .stage import Scorer


@registry.misc("spacy_anaphora.rule_mentions.v1")
def make_rule_mentions(
    anaphor_kinds: list[str] | None = None, skip_foreign: bool = True
) -> MentionSource:
    return RuleMentions(None if anaphor_kinds is None else tuple(anaphor_kinds), skip_foreign)


@registry.misc("spacy_anaphora.span_mentions.v1")
def make_span_mentions(spans_key: str) -> MentionSource:
    return SpanMentions(spans_key)


@registry.misc("spacy_anaphora.window.v1")
def make_window(
    recent: int = Window.recent, far: int = Window.far, ahead: int = Window.ahead
) -> PairSource:
    return Window(recent, far, ahead)


@registry.misc("spacy_anaphora.grammar_filter.v1")
def make_grammar_filter(agreement: bool = True, binding: bool = True) -> PairFilter:
    return GrammarFilter(agreement, binding)


@registry.misc("spacy_anaphora.decoding.v1")
def make_decoding(
    caution: float = Decoding.caution,
    pronoun_caution: float = Decoding.pronoun_caution,
    by_entity: bool = True,
    consistent: bool = True,
    split: bool = True,
) -> System:
    return Decoding(caution, pronoun_caution, by_entity, consistent, split)


@registry.misc("spacy_anaphora.decoding_pool.v1")
def make_decoding_pool() -> Pool:
    return EntityPool()


@registry.misc("spacy_anaphora.local_pool.v1")
def make_local_pool(weights: str = "default") -> Pool:
    return LocalPool(weights)


@registry.misc("spacy_anaphora.ud_rules.v1")
def make_ud_rules(
    pronouns: dict[str, str] | None = None,
    words: dict[str, list[str]] | None = None,
    natural_gender: bool = False,
) -> RulesSource:
    from ..lang.ud import Universal

    return partial(
        Universal, pronouns=pronouns or {}, words=words or {}, natural_gender=natural_gender
    )


@registry.scorers("spacy_anaphora.anaphor_scorer.v1")
def make_anaphor_scorer() -> Scorer:
    return examples.score_anaphors


@registry.scorers("spacy_anaphora.candidate_scorer.v1")
def make_candidate_scorer() -> Scorer:
    return examples.score_candidates


@registry.scorers("spacy_anaphora.cluster_scorer.v1")
def make_cluster_scorer() -> Scorer:
    return examples.score_clusters
