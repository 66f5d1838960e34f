"""The experiment of Ng (2005): baselines, rankers and their bounds, by MUC and by B3."""

import json
import resource
import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import spacy
import typer
from spacy.language import Language
from wasabi import table

from spacy_anaphora import AnaphoraError, add_pipes
from spacy_anaphora.cli import run
from spacy_anaphora.decoding.partition import Ranking
from spacy_anaphora.decoding.pool import Proposals
from spacy_anaphora.decoding.ranking_svm import fit_weights, pick_best, score_items
from spacy_anaphora.document.annotation import Floats, Ints
from spacy_anaphora.files import write_atomically
from spacy_anaphora.mentions.supervision import Gold, label_pairs, read_gold
from spacy_anaphora.pipeline.evaluation.comparison import Comparison
from spacy_anaphora.pipeline.evaluation.partitions import MEASURES, score_partitions
from spacy_anaphora.pipeline.stage import Stage
from spacy_anaphora.scoring.bootstrap import compare, intervals
from spacy_anaphora.scoring.scores import Scores
from spacy_anaphora.systems.base import AntecedentModel
from spacy_anaphora.systems.ng2005 import registered as parts
from spacy_anaphora.systems.ng2005.clusterers import Clusterer, cluster_links
from spacy_anaphora.systems.ng2005.profile import Profile
from spacy_anaphora.systems.ng2005.rule_features import resolve_all
from spacy_anaphora.systems.ng2005.wordnet import get_wordnet, read_table
from spacy_anaphora.training.parsed_corpus import ParsedCorpus

FULL = "Ranker, all features"
RANKERS = {
    FULL: ("inside:", "across:", "method:"),
    "Partition features only": ("inside:", "across:"),
    "Method features only": ("method:",),
}
RANDOM_RUNS = 5
Rows = dict[str, list[Scores]]
"""For each system, the scores of each test text."""


@dataclass(frozen=True)
class Text:
    ranking: Ranking
    gold: Gold
    comparison: Comparison


@dataclass(frozen=True)
class Pooled:
    """What the pool proposed for some texts. Everything is texts by systems."""

    systems: list[str]
    features: dict[str, Floats]
    scores: list[list[Scores]]

    def quality(self, metric: str) -> Floats:
        return np.array([[MEASURES[metric](each) for each in row] for row in self.scores])

    def take(self, choices: Ints) -> list[Scores]:
        return [row[choice] for row, choice in zip(self.scores, choices, strict=True)]


def experiment(
    train: Path,
    test: Path,
    output: Annotated[Path, typer.Option(help="Where to write the figures as JSON.")],
    lang: str = "en",
    base: Annotated[str, typer.Option(help="The pipeline that parses.")] = "en_core_web_sm",
    cache: Annotated[Path, typer.Option(help="A folder for the parses.")] = Path("corpus/parses"),
    wordnet: Annotated[str | None, typer.Option(help="A table from `wordnet`.")] = None,
) -> None:
    nlp = add_pipes(spacy.blank(lang), "ng2005")
    nouns = get_wordnet(read_table(wordnet, lang), lang)
    training, testing = (
        list(read_texts(nlp, ParsedCorpus(path, [base], cache, "all"))) for path in (train, test)
    )
    if len(testing) < 2:
        raise AnaphoraError(f"{test} has under two texts, too few for confidence intervals.")
    pool = parts.make_ng2005_pool(wordnet=wordnet)
    state, proposed = pool.fit([(text.ranking, text.gold) for text in training])
    held_out = gather([training[n] for n in proposed], list(proposed.values()))
    tested = gather(testing, [pool.propose(text.ranking, state) for text in testing])

    soon = parts.make_pair_classifier(
        parts.make_soon_instances(), parts.make_soon_features(), parts.make_c45(), wordnet
    )
    ng_cardie = parts.make_pair_classifier(
        parts.make_ng_cardie_instances(),
        parts.make_ng_cardie_features(),
        parts.make_ripper(),
        wordnet,
    )
    clusters, best = parts.make_cluster_ranker(wordnet=wordnet), parts.make_best_first()
    baselines = {
        "Soon baseline": run_alone(soon, parts.make_closest_first(), training, testing),
        "Ng & Cardie baseline": run_alone(ng_cardie, best, training, testing),
    }
    others = {
        "Cluster ranker": run_alone(clusters, best, training, testing),
        "Rules of RULE_RESOLVE": [
            score_partitions(text.comparison, [resolve_all(Profile(text.ranking.table, nouns))])[0]
            for text in testing
        ],
    }
    results: dict[str, Any] = {}
    for metric in ("muc", "b3"):
        results[metric] = report(metric, baselines | rank(metric, held_out, tested) | others)
    # Linux counts in kilobytes.
    gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"{time.process_time() / 60:.1f} minutes of processor time, {gigabytes:.1f} GB at most")
    write_atomically(output, json.dumps(results, indent=2) + "\n")


def read_texts(nlp: Language, corpus: ParsedCorpus) -> Iterator[Text]:
    detector, finder = (stage for _, stage in nlp.pipeline[:2])
    assert isinstance(detector, Stage) and isinstance(finder, Stage)
    for example in corpus(nlp):
        batch = finder.decide(detector.decide(detector.read([example.predicted])))
        mentions, pairs = finder.read_problem(batch)
        # The 54 systems do not read antecedent_ranker's probabilities.
        unranked = replace(pairs, probability=np.zeros(len(pairs.anaphor), dtype=np.float32))
        gold = [example.reference]
        yield Text(
            Ranking(mentions, unranked), read_gold(mentions, gold), Comparison(mentions, gold)
        )


def gather(texts: Sequence[Text], proposals: Sequence[Proposals]) -> Pooled:
    names = proposals[0].features
    return Pooled(
        list(proposals[0].partitions),
        {name: np.concatenate([each.features[name] for each in proposals]) for name in names},
        [
            score_partitions(text.comparison, [own.cluster for own in each.partitions.values()])
            for text, each in zip(texts, proposals, strict=True)
        ],
    )


def run_alone(
    model: AntecedentModel, clusterer: Clusterer, training: list[Text], testing: list[Text]
) -> list[Scores]:
    """With no ranker to train, a system learns from both halves."""
    problems = ((text.ranking.table, text.ranking.pairs, text.gold) for text in training)
    model.attrs["fit"](model, ((each[0], label_pairs(*each)) for each in problems))
    results = []
    for text in testing:
        scores = model.predict((text.ranking.table, text.ranking.pairs))
        accepted = np.flatnonzero(scores > 0)
        partition = cluster_links(text.ranking, accepted, scores[accepted], clusterer)
        results += score_partitions(text.comparison, [partition.cluster])
    return results


def rank(metric: str, held_out: Pooled, tested: Pooled) -> Rows:
    rows = {}
    for title, kinds in RANKERS.items():
        features = {name: x for name, x in held_out.features.items() if name.startswith(kinds)}
        weights = fit_weights(features, held_out.quality(metric), cost=None, by_rank=True)
        choices = pick_best(score_items(tested.features, weights))
        if kinds == ("method:",):
            title += f": {tested.systems[choices[0]]}"
        rows[title] = tested.take(choices)
    random, count = np.random.default_rng(0), len(tested.systems)
    rows["Random ranker"] = [
        sum((row[n] for n in random.integers(count, size=RANDOM_RUNS)), Scores())
        for row in tested.scores
    ]
    rows["Perfect ranker"] = tested.take(pick_best(tested.quality(metric)))
    totals = [sum(column, Scores()) for column in zip(*tested.scores, strict=True)]
    best = int(np.argmax([MEASURES[metric](total) for total in totals]))
    rows[f"Best single system: {tested.systems[best]}"] = [row[best] for row in tested.scores]
    return rows


def report(metric: str, rows: Rows) -> dict[str, Any]:
    figures, lines = {}, []
    for title, scores in rows.items():
        total, interval = getattr(sum(scores, Scores()), metric), intervals(scores)[metric]
        gain = compare(rows[FULL], scores)[metric]
        figures[title] = {"r": total.r, "p": total.p, "f": total.f, "interval": interval}
        figures[title]["ranker_gain"] = asdict(gain)
        lines.append(
            [
                title,
                f"{100 * total.r:.1f}",
                f"{100 * total.p:.1f}",
                "{:.1f} ({:.1f} to {:.1f})".format(*np.array([total.f, *interval]) * 100),
                "{:+.1f} ({:+.1f} to {:+.1f})".format(
                    *np.array([gain.difference, *gain.interval]) * 100
                ),
            ]
        )
    header = [metric.upper(), "R", "P", "F (95% interval)", "Full ranker's gain"]
    print(table(lines, header=header, divider=True, max_col=80))
    return figures


if __name__ == "__main__":
    run(experiment)
