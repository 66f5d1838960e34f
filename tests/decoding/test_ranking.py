import unicodedata

import numpy as np
import pytest
import spacy

from spacy_anaphora import AnaphoraError, add_pipes
from spacy_anaphora.decoding.partition import Decoding
from spacy_anaphora.decoding.pool import Pool
from spacy_anaphora.decoding.ranking_svm import fit_weights, pick_best, score_items
from spacy_anaphora.document import storage
from spacy_anaphora.pipeline.evaluation.examples import compare, score_clusters
from spacy_anaphora.pipeline.evaluation.partitions import score_partitions
from spacy_anaphora.scoring.scores import Scores

TEXT = "Zoë met Daniel at the station. She gave him her ticket."


@pytest.mark.parametrize("by_rank", [False, True])
def test_the_svm_recovers_an_order(by_rank):
    random = np.random.default_rng(0)
    features = {name: random.normal(size=(30, 6)) for name in ("good", "bad", "noise")}
    quality = 2 * features["good"] - features["bad"]
    weights = fit_weights(features, quality, cost=None, by_rank=by_rank)
    assert weights["good"] / weights["bad"] == pytest.approx(-2, rel=0.15)
    assert np.mean(pick_best(score_items(features, weights)) == quality.argmax(axis=1)) > 0.9


def test_the_published_svm_sees_only_ranks_and_meets_its_margin():
    features = {"x": np.array([[0.0, 2.0, 4.0]])}
    for quality in ([0.1, 0.2, 0.3], [0.1, 0.11, 0.9]):
        weights = fit_weights(features, np.array([quality]), cost=100, by_rank=True)
        assert weights["x"] == pytest.approx(0.5)


def test_rounding_noise_does_not_break_a_tie():
    assert pick_best(np.array([[0.0, 0.3, 0.1 + 0.2], [0.0, 0.3, 0.31]])).tolist() == [1, 2]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_every_partition_can_be_seen(english, summary, form):
    doc = english(unicodedata.normalize(form, TEXT))
    before, ranker = summary(doc), english.get_pipe("partition_ranker")
    ranked = ranker.rank(doc)
    assert len({each.system for each in ranked}) == len(ranked) > 1
    assert (np.diff([each.score for each in ranked]) < 1e-8).all()
    assert ranked[0].clusters == doc._.anaphora_clusters != ()
    assert summary(doc) == before


def test_ranking_needs_the_earlier_stages(english, parse):
    with pytest.raises(AnaphoraError, match="needs the output of anaphor_detector"):
        english.get_pipe("partition_ranker").rank(parse(TEXT))


def test_the_metric_decides_what_is_learned(examples):
    nlp = add_pipes(spacy.blank("en"), "fast")
    ranker, learned = nlp.get_pipe("partition_ranker"), set()
    ranker.pool = Pool({str(bar): Decoding(bar, bar) for bar in (0.01, 0.1, 1, 10, 100)})
    for metric in ("muc", "b3", "conll", "lea"):
        ranker.initialize(lambda: examples, nlp=nlp, metric=metric)
        learned.add(tuple(ranker.weights.values()))
    assert len(learned) == 4
    with pytest.raises(AnaphoraError, match="no metric 'blanc'"):
        ranker.initialize(lambda: examples, nlp=nlp, metric="blanc")
    with pytest.raises(AnaphoraError, match="`cost` is 0"):
        ranker.initialize(lambda: examples, nlp=nlp, cost=0)


def test_partitions_score_as_in_evaluation(english, examples):
    for example in examples[:3]:
        example.predicted = english(example.predicted)
    total = Scores()
    for doc, comparison in compare(examples[:3]):
        cluster = storage.read_resolution(doc, comparison.table.mentions).cluster
        total += score_partitions(comparison, [comparison.table.row, cluster])[1]
    assert 0 < total.conll == score_clusters(examples[:3])["anaphora_conll_f"]
