import runpy
from dataclasses import replace

import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_anaphora.decoding.calibration import ChosenPairs
from spacy_anaphora.decoding.correction import Items, correct, fit_correction
from spacy_anaphora.decoding.likelihood import normalise
from spacy_anaphora.decoding.merging import Merges
from spacy_anaphora.decoding.partition import Decoding, Ranking, clashes, resolve
from spacy_anaphora.document.arrays import climb
from spacy_anaphora.mentions.supervision import read_gold


@pytest.fixture(scope="module")
def ranked(english):
    def rank(docs):
        stage = english.get_pipe("antecedent_ranker")
        return Ranking(*stage.read_problem(stage.read([english(doc) for doc in docs])))

    return rank


def test_it_learns_to_join_what_a_timid_decoding_left_apart(ranked, examples):
    ranking = ranked([example.predicted for example in examples])
    gold = read_gold(ranking.table, [example.reference for example in examples])
    merges = Merges(ranking, Decoding(20, 20)(ranking))
    merged = merges.apply(correct(merges.items, fit_correction([merges.judge(gold)], 1.0)), 0.5)
    added = merged.chosen[len(merges.partition.chosen) :]
    ours, theirs = gold.entity[ranking.anaphor[added]], gold.entity[ranking.candidate[added]]
    assert len(added) > 20
    assert ((ours == theirs) & (ours >= 0)).mean() > 0.8


@settings(derandomize=True, max_examples=20, deadline=None)
@given(seed=st.integers(0, 1000))
def test_any_merges_leave_one_link_a_mention_and_no_clash(ranked, seed):
    text = "When she saw him, Ann met Bo. He waved to the dog and it barked. They left with her."
    ranking, random = ranked([text, text]), np.random.default_rng(seed)
    probability, _ = normalise(ranking.anaphor, random.normal(-2, 2, len(ranking.anaphor)))
    ranking = Ranking(ranking.table, replace(ranking.pairs, probability=probability))
    merges = Merges(ranking, Decoding(3, 3)(ranking))
    merged = merges.apply(random.random(len(merges.pair)), 0.1)
    anaphor, candidate = ranking.anaphor[merged.chosen], ranking.candidate[merged.chosen]
    assert len(set(anaphor)) == len(anaphor) > len(merges.partition.chosen)
    parent = ranking.table.row.copy()
    parent[anaphor] = candidate
    root = climb(parent)
    assert np.array_equal(root[:, None] == root, merged.cluster[:, None] == merged.cluster)
    marks = np.zeros(len(root), dtype=int)
    np.bitwise_or.at(marks, merged.cluster, ranking.marks)
    assert not clashes(marks).any()


def test_revised_probabilities_reach_the_links(ranked):
    ranking = ranked(["Robert sang. Then he danced, and he bowed."])
    links = ChosenPairs(ranking, Decoding()(ranking))
    revised = resolve(ranking, links.apply(np.array([0.3, 0.6])))
    assert revised.probability == pytest.approx([0.3, 0.6])


def test_a_correction_finds_the_true_rate_among_judged_items():
    items = Items(np.full(200, 2.0), {"always": np.ones(200)})
    case = items, np.arange(200) < 25, np.arange(200) < 100
    assert correct(items, fit_correction([case], 1e-6)) == pytest.approx(0.25, abs=1e-3)
    assert correct(items, fit_correction([case], 1e9)) == pytest.approx(0.8808, abs=1e-3)


def test_calibrating_changes_probabilities_and_no_link(root, english, tmp_path):
    corpus = root / "tests/fixtures/corpus-v1.spacy"
    english.to_disk(tmp_path)
    runpy.run_path(str(root / "scripts/calibrate.py"))["calibrate"](tmp_path, corpus)
    text = "Clara met Daniel at the station. She gave him her ticket."
    before, after = (nlp(text)._.anaphora_links for nlp in (english, spacy.load(tmp_path)))
    assert len(before) == 3
    for old, new in zip(before, after, strict=True):
        assert old.antecedents[0].start_char == new.antecedents[0].start_char
        assert old.probability != new.probability
