"""spaCy's own tools for looking at a pipeline tell the truth about ours."""

from importlib import import_module

import pytest
import spacy
from spacy.cli.debug_config import debug_config
from spacy.cli.debug_data import debug_data

from spacy_anaphora import add_pipes
from spacy_anaphora.corpora.formats import write_corpus
from spacy_anaphora.corpora.report import Report


@pytest.fixture
def corpus(sample, tmp_path):
    write_corpus(sample[:2], tmp_path / "corpus.spacy", lang="en", report=Report())
    return tmp_path / "corpus.spacy"


def test_debug_config_accepts_every_config(root, corpus, tmp_path, capsys):
    add_pipes(spacy.blank("en"), "fast").to_disk(tmp_path / "fit")
    configs = [file for file in root.glob("configs/*.cfg") if "[nlp]" in file.read_text("utf8")]
    configs = [file for file in configs if file.stem != "transformer"]  # that needs PyTorch
    for file in configs:
        overrides = {"paths.train": str(corpus), "paths.dev": str(corpus)}
        if file.stem == "partitions":
            overrides["paths.antecedents"] = str(tmp_path / "fit")
        debug_config(file, overrides=overrides)
    assert capsys.readouterr().out.count("Config is valid") == len(configs) > 0


def test_debug_data_reads_the_corpus(root, corpus, tmp_path, capsys):
    paths = {"paths.train": str(corpus), "paths.dev": str(corpus), "paths.cache": str(tmp_path)}
    with pytest.raises(SystemExit):  # two texts are too few, it says
        debug_data(root / "configs/custom.cfg", config_overrides=paths, silent=False)
    said = capsys.readouterr().out
    assert "2 training docs" in said and "2 training examples also in evaluation data" in said


def test_analyze_pipes_reports_only_what_is_missing(english, portuguese):
    for nlp in (english, portuguese):
        assert not any(nlp.analyze_pipes()["problems"].values())
    with english.select_pipes(disable=["parser", "candidate_finder"]):
        problems = english.analyze_pipes()["problems"]
    assert "token.dep" in problems["anaphor_detector"]
    assert problems["antecedent_ranker"] == ["doc._.anaphora_candidates"]


def test_the_candidates_that_the_finder_declares_can_be_read(english):
    text = "Mary left. She ran."
    assert english(text, disable=english.pipe_names[-3:])._.anaphora_candidates is None
    ((anaphor, found),) = english(text, disable=english.pipe_names[-2:])._.anaphora_candidates
    assert (anaphor.text, [each.text for each in found]) == ("She", ["Mary"])


def test_spacy_evaluate_prints_our_scores(english, corpus, monkeypatch, capsys):
    monkeypatch.setattr(spacy.util, "load_model", lambda name: english)
    evaluate = import_module("spacy.cli.evaluate").evaluate
    scores = evaluate("ours", corpus, silent=False, spans_key="anaphora")
    (row,) = (line for line in capsys.readouterr().out.splitlines() if line.startswith("muc"))
    assert row.split()[-1] == f"{100 * scores['anaphora_muc_f']:.2f}"
