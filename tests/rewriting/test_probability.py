from math import exp, prod

import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin, Span

from spacy_anaphora import AnaphoraError, add_pipes, resolve_text
from spacy_anaphora.cli.finishing import calibrate_edits
from spacy_anaphora.corpora.docs import record_to_doc
from spacy_anaphora.document.annotation import Resolution
from spacy_anaphora.pipeline import partition_ranker
from spacy_anaphora.rewriting.paths import Paths
from spacy_anaphora.training import edits

STORY = "{Nora|a} owns {a boat|b}. {She|a} painted {it|b}. {Her|a} dog sleeps."


def said(doc, **options):
    return [(e.text, round(e.probability, 2)) for e in resolve_text(doc, **options).edits]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(st.integers(1, 3), st.floats(0.01, 1)), min_size=1, max_size=60), st.data()
)
def test_a_path_has_the_links_that_a_plain_walk_finds(steps, data):
    up = {row: (max(row - back, 0), p) for row, (back, p) in enumerate(steps, 1)}
    antecedent, probability = map(np.array, zip(*up.values(), strict=True))
    zeros = np.zeros(len(up) + 1, dtype=int)
    paths = Paths(Resolution(zeros, np.array(list(up)), antecedent, zeros[1:], probability))
    one, other = (data.draw(st.integers(0, len(up))) for _ in range(2))
    path, walked = paths.between(one, other), []
    while one != other:
        one, (other, link) = min(one, other), up[max(one, other)]
        walked.append(link)
    assert (path.links, path.weakest) == (len(walked), min(walked, default=1))
    assert exp(-path.doubt) == pytest.approx(prod(walked))


def test_a_sure_link_to_an_unsure_pronoun_is_unsure(english, unsure):
    doc = unsure(english, STORY, [0.4, 0.9, 1.0])
    assert said(doc, threshold=0.0) == [("Nora", 0.4), ("the boat", 0.9), ("Nora's", 0.4)]
    assert said(doc, threshold=0.4) == said(doc, threshold=0.0)
    assert said(doc) == [("the boat", 0.9)]
    assert doc._.anaphora_resolved == resolve_text(doc).text


def test_a_pronoun_within_the_words_counts_too(english, unsure):
    doc = unsure(english, "{Omar|a} met {{his|a} niece|b}. {She|b} waved.", [0.5, 0.8])
    assert said(doc, threshold=0.0) == [("Omar's", 0.5), ("Omar's niece", 0.4)]


@pytest.mark.parametrize(("link", "words"), [(0.8, ("Nora", 0.8)), (0.4, ("The pilot", 0.9))])
def test_a_name_is_taken_only_if_it_is_nearly_as_sure(english, unsure, link, words):
    doc = unsure(english, "{Nora|a} came. {The pilot|a} sat down. {She|a} smiled.", [link, 0.9])
    assert said(doc) == [words]


@pytest.mark.parametrize(("link", "words"), [(0.9, "Ann Lee"), (0.5, "Lee")])
def test_so_is_the_fuller_form_of_a_name(english, unsure, link, words):
    doc = unsure(english, "{Ann Lee|a} came. {Lee|a} sat down. {She|a} smiled.", [link, 0.9])
    assert said(doc) == [(words, 0.9)]


def test_a_nearer_name_that_is_doubtful_is_passed_over(english, unsure):
    doc = unsure(english, "{Nora|a} met {Clara|a}. {She|a} smiled.", [0.3, 0.9], antecedent=[0, 0])
    assert said(doc) == [("Nora", 0.9)]


def test_the_calibration_travels_with_the_doc_and_adds_no_doubt(english, unsure):
    doc = unsure(english, STORY, [0.5, 1.0, 1.0], calibration={"bias": 1.0, "=her": -2.0})
    expected = [("Nora", 0.73), ("the boat", 1.0), ("Nora's", 0.27)]
    stored = next(DocBin(docs=[doc]).get_docs(doc.vocab))
    for each in (doc, stored, Doc(doc.vocab).from_json(doc.to_json()), Doc.from_docs([doc])):
        assert said(each, threshold=0.0) == expected
    doc.spans["anaphora_calibration"] = [Span(doc, 0, 1, label="[1]")]
    with pytest.raises(AnaphoraError, match="anaphora_calibration"):
        resolve_text(doc.copy())


def test_fitting_learns_how_often_replacements_are_right(english, gold, unsure):
    marked = "{Nora|a} met {Clara|b}. {She|%s} smiled."
    doc = unsure(english, marked % "a", [0.9])
    right, wrong = ([*edits.judge(doc, gold(english, marked % each))] for each in "ab")
    assert [each.is_right for each in right + wrong] == [True, False]
    weights = edits.fit(right * 300 + wrong * 700)
    doc = unsure(english, marked % "a", [0.9], calibration=weights)
    assert said(doc, threshold=0.0) == [("Nora", pytest.approx(0.3, abs=0.02))]
    with pytest.raises(AnaphoraError, match="at least 20"):
        edits.fit(right)


def test_a_pipeline_saves_its_calibration_and_gives_it_to_its_docs(english, parse):
    ranker = spacy.blank("en").add_pipe("partition_ranker")
    ranker.from_bytes(english.get_pipe("partition_ranker").to_bytes())
    ranker.edit_weights = {"bias": -9.0}
    loaded = spacy.blank("en").add_pipe("partition_ranker").from_bytes(ranker.to_bytes())
    doc = loaded(english("Clara is here. She is tired.", disable=["partition_ranker"]))
    assert said(doc) == [] and said(doc, threshold=0.0)[0][0] == "Clara"
    assert "anaphora_calibration" not in english.get_pipe("antecedent_ranker")(doc).spans


def test_calibrating_a_preset_ships_weights_for_its_model_alone(sample, tmp_path, monkeypatch):
    monkeypatch.setattr(partition_ranker, "shipped_path", lambda name, _: tmp_path / name)
    blank, corpus = spacy.blank("en"), tmp_path / "gold.spacy"
    DocBin(docs=[record_to_doc(record, blank) for record in sample]).to_disk(corpus)
    calibrate_edits("en_core_web_sm", [corpus], "fast", ship=True)
    shipped = add_pipes(blank, "fast").get_pipe("partition_ranker")
    saved = spacy.blank("en").add_pipe("partition_ranker").from_bytes(shipped.to_bytes())
    assert "bias" in saved.edit_weights and saved.edit_weights == shipped.edit_weights

    rules = add_pipes(spacy.blank("en"), "hobbs")
    rules.add_pipe("partition_ranker").ensure_weights()
    assert rules.get_pipe("partition_ranker").edit_weights == {}
    with pytest.raises(AnaphoraError, match="give --ship"):
        calibrate_edits("en_core_web_sm", [corpus])
