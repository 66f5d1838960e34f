import json
import runpy
from xml.etree import ElementTree

import pytest
import spacy
from typer.testing import CliRunner

from spacy_anaphora import AnaphoraError
from spacy_anaphora.cli import app
from spacy_anaphora.corpora.formats import write_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.document.record import Record

CORPUS = [
    Record("news_1", "Mary opened the door. She smiled.", (((0, 4), (22, 25)),)),
    Record("news_2", "John opened the door. He smiled.", (((0, 4), (22, 24)),)),
    # The label is wrong on purpose.
    Record("tale_1", "John opened the door. He smiled.", (((12, 20), (22, 24)),)),
]


@pytest.fixture
def evaluate(english, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(spacy, "load", lambda name: english)
    write_corpus(CORPUS, tmp_path / "gold.jsonl", lang="en", report=Report())

    def run(*options):
        arguments = ["evaluate", "base", "gold.jsonl", "--output", "out.json", *options]
        printed = CliRunner().invoke(app, arguments, catch_exceptions=False).stdout
        return printed, json.loads((tmp_path / "out.json").read_text())["gold.jsonl"]

    return run


def test_without_options_there_are_only_the_scores(evaluate):
    printed, figures = evaluate()
    assert figures["anaphora_pronoun_r"] == pytest.approx(2 / 3)
    assert {key for key in figures if not key.startswith("anaphora_")} == {"format", "texts"}
    assert "gold.jsonl (3 texts)" in printed and "66.7" in printed


def test_every_option_prints_and_is_in_the_json(evaluate, english, tmp_path):
    before = english.get_pipe("candidate_finder").filter
    options = "--chart c.svg --errors e.txt --calibration --genders --group ([a-z]+)_"
    printed, figures = evaluate(*options.split())
    assert {k: v["anaphora_pronoun_r"] for k, v in figures["groups"].items()} == {
        "news": 1,
        "tale": 0,
    }
    assert [each["anaphora_pronoun_r"] for each in figures["genders"].values()] == [0.5, 1]
    assert figures["calibration"]["pronouns"]["links"] == 3
    assert figures["stages"]["total"]["resolution"]["count"] == 2
    assert figures["errors"]["resolution"]["wrong"] == {"personal": 1}
    for heading in ("news (2)", "feminine", "Identification", "Filters on / off", "ECE"):
        assert heading in printed
    assert "tale_1, at 22\n  John opened the door. [[He]]" in (tmp_path / "e.txt").read_text()
    assert "personal (3)" in [each.text for each in ElementTree.parse(tmp_path / "c.svg").iter()]
    assert english.get_pipe("candidate_finder").filter is before


def test_the_run_without_filters_has_the_dropped_candidates(evaluate, tmp_path):
    text = "Mary saw that he left. She smiled."
    gold = [Record("a", text, (((0, 4), (23, 26)),))]
    write_corpus(gold, tmp_path / "gold.jsonl", lang="en", report=Report())
    _, figures = evaluate("--stages")
    sizes = [figures[key]["total"]["mean_candidates"] for key in ("stages", "stages_unfiltered")]
    assert sizes == [1, 2]


@pytest.mark.parametrize("depth", [1, 2])
def test_a_prefix_of_the_pipeline_has_its_own_stages(evaluate, english, depth):
    with english.select_pipes(disable=english.pipe_names[depth - 4 :]):
        total = evaluate("--chart", "c.svg")[1]["stages"]["total"]
        assert ("candidates" in total, "resolution" in total) == (depth == 2, False)
        with pytest.raises(AnaphoraError, match="judge links"):
            evaluate("--calibration")


def test_a_corpus_without_anaphors_says_so(evaluate, tmp_path):
    gold = [Record("a", "Look out!")]
    write_corpus(gold, tmp_path / "gold.jsonl", lang="en", report=Report())
    printed, _ = evaluate("--chart", "c.svg", "--errors", "e.txt", "--calibration", "--genders")
    assert "There are no anaphors" in printed and "judges none of these links" in printed


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--group", "("], "no regular expression"),
        (["--group", "GUM"], "matches no id. The first is 'news_1'"),
        (["--errors", "gold.jsonl"], "Name a new file"),
        (["--chart", "out.json"], "Name a new file"),
        (["--chart", "."], "Name a new file"),
    ],
)
def test_bad_options_are_refused(evaluate, options, message):
    with pytest.raises(AnaphoraError, match=message):
        evaluate(*options)


def test_winobias(evaluate, root, tmp_path):
    winobias = runpy.run_path(str(root / "scripts/winobias.py"))["winobias"]
    folder = tmp_path / "wino"
    folder.mkdir()
    (folder / "pro_stereotyped_type2.txt.dev").write_text("1 [Mary] shut the door and [she] left.")
    with pytest.raises(AnaphoraError, match="lacks the file anti_stereotyped_type2"):
        winobias("base", folder)
    (folder / "anti_stereotyped_type2.txt.dev").write_text("1 Mary shut [the door] and [she] left.")
    winobias("base", folder, output=tmp_path / "wino.json")
    assert json.loads((tmp_path / "wino.json").read_text())["type2"] == {
        "pro": 1,
        "anti": 0,
        "gap": 1,
    }
