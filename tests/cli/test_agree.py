import json

import pytest
from typer.testing import CliRunner

from spacy_anaphora.cli import app

WORDS = "Lia rang Bea because she missed her".split()


@pytest.fixture
def agree(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, chains in {"a": "1-2-1-2", "b": "1-2-1-2", "c": "1-2-1--"}.items():
        cells = [chain if chain == "-" else f"({chain})" for chain in chains]
        rows = [f"d\t0\t{i}\t{word}\t{cells[i]}" for i, word in enumerate(WORDS)]
        (tmp_path / name).write_text("\n".join(["#begin document (d);", *rows, "#end document"]))

    def run(*arguments):
        return CliRunner().invoke(app, ["agree", *arguments], catch_exceptions=False).stdout

    return run


def test_disagreements_are_listed_in_context(agree):
    lines = agree("a", "b", "c").splitlines()
    assert "Adapted Fleiss (not corrected for chance): 0.667" in lines
    assert "  a and c: 0.500" in lines
    assert lines[-4:] == [
        "d, at 32: Lia rang Bea because she missed [her]",
        "  a: at 9: Lia rang [Bea] because she missed her",
        "  b: at 9: Lia rang [Bea] because she missed her",
        "  c: not annotated",
    ]


def test_json(agree):
    output = json.loads(agree("a", "c", "--json"))
    assert (output["anaphors"], output["adapted_fleiss"]) == (2, 0.5)
    assert output["kappa"] == pytest.approx(-1 / 3)
    [disagreement] = output["disagreements"]
    assert [[m["text"] for m in answer] for answer in disagreement["answers"]] == [["Bea"], []]


def test_an_undefined_kappa_is_not_shown_as_a_number(agree):
    assert "undefined" in agree("a", "b")
    assert json.loads(agree("a", "b", "--json"))["kappa"] is None
