"""The scores that the components report to spaCy. docs/evaluation.md defines each key."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example

from ...document import storage
from ...document.annotation import Bools, Kind, Relation, Resolution
from ...document.tokens import Tokens
from ...errors import AnaphoraError
from ...lang import get_rules
from ...lang.base import Gender
from ...mentions.table import MentionTable
from ...scoring.metrics import Counts
from .comparison import METRICS, Comparison

Scores = dict[str, float | None]

_PRONOUN_KINDS = (Kind.PERSONAL, Kind.POSSESSIVE, Kind.REFLEXIVE)


def score_anaphors(examples: Iterable[Example], **settings: Any) -> Scores:
    total = Counts()
    for _, comparison in compare(examples):
        table, is_gold = comparison.table, comparison.gold.mentions.is_anaphor
        found = np.append(table.mentions.is_anaphor, False)[comparison.by_head]
        is_exhaustive = comparison.reference.coverage[0] == "all"
        proposed = table.mentions.is_anaphor if is_exhaustive else found
        total += _counts(found & is_gold, proposed, is_gold)
    return _report("anaphor", total)


def score_candidates(examples: Iterable[Example], **settings: Any) -> Scores:
    total = Counts()
    for doc, comparison in compare(examples):
        pairs = storage.read_candidates(doc)
        if pairs is not None:
            reachable, wanted = comparison.reach(pairs)
            total += _counts(reachable & wanted, wanted, wanted)
    return {"anaphora_candidate_r": total.r if total.r_den else None}


def score_clusters(examples: Iterable[Example], **settings: Any) -> Scores:
    totals: dict[str, Counts] = defaultdict(Counts)
    for doc, comparison in compare(examples):
        resolution = _resolution(doc, comparison)
        cluster = resolution.cluster
        if comparison.reference.coverage[0] == "mentions":
            totals["judged"] += comparison.count_judgements(cluster, 0)
            continue
        for suffix in ("", "_exact"):
            for name, counts in comparison.count_clusters(cluster, 0, exact=bool(suffix)).items():
                totals[name + suffix] += counts
        asked, right, answered = comparison.judge_pronouns(cluster)
        totals["pronoun"] += _counts(right, answered, asked)
        for kind in _PRONOUN_KINDS:
            own = comparison.gold.grammar.kind == kind
            totals[kind.name.lower()] += _counts(right & own, asked & own, asked & own)
        is_relative = resolution.relation == Relation.RELATIVE
        said = set(
            zip(resolution.anaphor[is_relative], resolution.antecedent[is_relative], strict=True)
        )
        wanted = comparison.relative_links()
        hits = sum(link in said for link in wanted)
        totals["relative"] += Counts(hits, len(wanted), hits, len(wanted))

    scores: Scores = {}
    for name in (*METRICS, "pronoun", "judged"):
        scores |= _report(name, totals[name])
    for name in (*(kind.name.lower() for kind in _PRONOUN_KINDS), "relative"):
        scores[f"anaphora_{name}_r"] = totals[name].r if totals[name].r_den else None
    for suffix in ("", "_exact"):
        parts = {name: totals[name + suffix] for name in METRICS}
        scores[f"anaphora_conll{suffix}_f"] = _conll(parts) if parts["muc"].r_den else None
    return scores


def score_genders(examples: Iterable[Example]) -> dict[str, Scores]:
    """GAP's measure, or elsewhere the recall of pronouns, for each gender of pronoun."""
    genders = (Gender.MASCULINE, Gender.FEMININE)
    judged, pronouns = dict.fromkeys(genders, Counts()), dict.fromkeys(genders, Counts())
    for doc, comparison in compare(examples):
        cluster = _resolution(doc, comparison).cluster
        for gender in genders:
            if comparison.reference.coverage[0] == "mentions":
                judged[gender] += comparison.count_judgements(cluster, 0, gender)
            else:
                asked, right, _ = comparison.judge_pronouns(cluster)
                asked &= comparison.gold.grammar.gender == gender
                pronouns[gender] += _counts(right & asked, asked, asked)
    return {
        gender.name.lower(): _report("judged", judged[gender])
        | {"anaphora_pronoun_r": _report("pronoun", pronouns[gender])["anaphora_pronoun_r"]}
        for gender in genders
    }


def compare(examples: Iterable[Example]) -> Iterator[tuple[Doc, Comparison]]:
    """Examples without gold clusters are not scored, as in spaCy's own scorers."""
    for example in examples:
        doc = example.predicted
        if storage.has_resolution(example.reference):
            mentions = storage.read_mentions(doc)
            if mentions is None:
                raise _not_run("anaphor_detector")
            table = MentionTable(Tokens([doc]), mentions, get_rules(doc.lang_))
            yield doc, Comparison(table, [example.reference])


def _resolution(doc: Doc, comparison: Comparison) -> Resolution:
    resolution = storage.read_resolution(doc, comparison.table.mentions)
    if resolution is None:
        raise _not_run("antecedent_ranker")
    return resolution


def _conll(counts: Mapping[str, Counts]) -> float:
    return sum(each.f for each in counts.values()) / len(counts)


def _counts(right: Bools, proposed: Bools, wanted: Bools) -> Counts:
    return Counts(int(right.sum()), int(proposed.sum()), int(right.sum()), int(wanted.sum()))


def _report(name: str, counts: Counts) -> Scores:
    """None where the gold data has nothing to say."""
    return {
        f"anaphora_{name}_{part}": getattr(counts, part) if counts.r_den else None for part in "prf"
    }


def _not_run(stage: str) -> AnaphoraError:
    return AnaphoraError(f"The predicted Doc has not been through {stage}, so it cannot be scored.")
