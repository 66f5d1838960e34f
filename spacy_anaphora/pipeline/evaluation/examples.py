"""The scores that the components report to spaCy. docs/reference/evaluation.md defines each key.

`rules` are those of the component that is scored. Without them, the language's own are taken.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example

from ...document import storage
from ...document.annotation import Relation, Resolution
from ...document.tokens import Tokens
from ...document.zero_storage import has_zeros, read_zeros
from ...errors import AnaphoraError
from ...lang import get_rules
from ...lang.base import Gender, LanguageRules
from ...mentions.table import MentionTable
from ...mentions.zero_detection import gold_zeros
from ...scoring.metrics import Counts
from ...scoring.scores import Scores
from .comparison import PRONOUN_KINDS, Comparison, count_marked

Figures = dict[str, float | None]
Rules = LanguageRules | None


def score_anaphors(examples: Iterable[Example], *, rules: Rules = None, **_: Any) -> Figures:
    """How well the mentions that point back were told from those that do not."""
    total = Counts()
    for _doc, comparison in compare(examples, rules):
        table, is_gold = comparison.table, comparison.gold.mentions.is_anaphor
        found = np.append(table.mentions.is_anaphor, False)[comparison.by_head]
        is_exhaustive = comparison.reference.coverage[0] == "all"
        proposed = table.mentions.is_anaphor if is_exhaustive else found
        total += count_marked(found & is_gold, proposed, is_gold)
    return _report("anaphor", total)


def score_candidates(examples: Iterable[Example], *, rules: Rules = None, **_: Any) -> Figures:
    """The share of the gold anaphors that have a right antecedent among their candidates."""
    total = Counts()
    for doc, comparison in compare(examples, rules):
        pairs = storage.read_candidates(doc)
        if pairs is not None:
            reachable, wanted = comparison.reach(pairs)
            total += count_marked(reachable & wanted, wanted, wanted)
    return _report("candidate", total, parts="r")


def score_clusters(examples: Iterable[Example], *, rules: Rules = None, **_: Any) -> Figures:
    """The coreference metrics, and how many pronouns were given the right noun phrase."""
    by_head = exact = Scores()
    totals: dict[str, Counts] = defaultdict(Counts)
    for doc, comparison in compare(examples, rules):
        resolution = _resolution(doc, comparison)
        cluster = resolution.cluster
        if has_zeros(reference := comparison.references[0]):
            ours = read_zeros(doc, comparison.table.mentions)
            totals["zero"] += comparison.count_zeros(cluster, ours, gold_zeros(reference))
        if comparison.reference.coverage[0] == "mentions":
            totals["judged"] += comparison.count_judgements(cluster)
            continue
        by_head += comparison.score(cluster)
        exact += comparison.score(cluster, exact=True)
        asked, right, answered = comparison.judge_pronouns(cluster)
        totals["pronoun"] += count_marked(right, answered, asked)
        for kind in PRONOUN_KINDS:
            own = comparison.gold.grammar.kind == kind
            totals[kind.name.lower()] += count_marked(right & own, asked & own, asked & own)
        is_relative = resolution.relation == Relation.RELATIVE
        said = set(
            zip(resolution.anaphor[is_relative], resolution.antecedent[is_relative], strict=True)
        )
        wanted = comparison.relative_links()
        hits = sum(link in said for link in wanted)
        totals["relative"] += Counts.of(hits, len(wanted), len(wanted))

    figures = _report("muc", by_head.muc) | _report("b3", by_head.b3)
    figures |= _report("ceafe", by_head.ceaf_e)
    figures |= _report("pronoun", totals["pronoun"]) | _report("judged", totals["judged"])
    figures |= _report("zero", totals["zero"])
    for name in (*(kind.name.lower() for kind in PRONOUN_KINDS), "relative"):
        figures |= _report(name, totals[name], parts="r")
    for name, scores in (("conll", by_head), ("conll_exact", exact)):
        figures[f"anaphora_{name}_f"] = scores.conll if scores.muc.r_den else None
    return figures


def score_genders(examples: Iterable[Example], rules: Rules = None) -> dict[str, Figures]:
    """GAP's measure, or elsewhere the recall of pronouns, for each gender of pronoun."""
    genders = (Gender.MASCULINE, Gender.FEMININE)
    judged, pronouns = dict.fromkeys(genders, Counts()), dict.fromkeys(genders, Counts())
    for doc, comparison in compare(examples, rules):
        cluster = _resolution(doc, comparison).cluster
        for gender in genders:
            if comparison.reference.coverage[0] == "mentions":
                judged[gender] += comparison.count_judgements(cluster, gender)
            else:
                asked, right, _ = comparison.judge_pronouns(cluster)
                asked &= comparison.gold.grammar.gender == gender
                pronouns[gender] += count_marked(right & asked, asked, asked)
    return {
        gender.name.lower(): _report("judged", judged[gender])
        | _report("pronoun", pronouns[gender], parts="r")
        for gender in genders
    }


def compare(examples: Iterable[Example], rules: Rules = None) -> Iterator[tuple[Doc, Comparison]]:
    """Examples without gold clusters are not scored, as in spaCy's own scorers."""
    for example in examples:
        doc = example.predicted
        if storage.has_resolution(example.reference):
            mentions = storage.read_mentions(doc)
            if mentions is None:
                raise _not_run("anaphor_detector")
            table = MentionTable(Tokens([doc]), mentions, rules or get_rules(doc.lang_))
            yield doc, Comparison(table, [example.reference])


def _resolution(doc: Doc, comparison: Comparison) -> Resolution:
    resolution = storage.read_resolution(doc, comparison.table.mentions)
    if resolution is None:
        raise _not_run("antecedent_ranker")
    return resolution


def _report(name: str, counts: Counts, parts: str = "prf") -> Figures:
    """Precision, recall and F, or None where the gold data has nothing to say."""
    return {
        f"anaphora_{name}_{part}": getattr(counts, part) if counts.r_den else None for part in parts
    }


def _not_run(stage: str) -> AnaphoraError:
    return AnaphoraError(f"The predicted Doc has not been through {stage}, so it cannot be scored.")
