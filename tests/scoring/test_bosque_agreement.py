import runpy

import pytest

from spacy_anaphora import AnaphoraError

HEADER = "sentence start end kind use antecedents"


@pytest.fixture
def report(root, monkeypatch, capsys):
    monkeypatch.syspath_prepend(root / "scripts")
    script = runpy.run_path(str(root / "scripts/bosque_agreement.py"))["bosque_agreement"]

    def run(*files):
        script(*files)
        return capsys.readouterr().out

    return run


def test_the_readme_shows_what_the_script_prints(report, root):
    assert report() in (root / "assets/bosque/README.md").read_text(encoding="utf8")


def test_only_the_nearest_antecedent_of_a_linked_word_counts(report, tmp_path):
    passes = {
        "first": ["A-1:4:6 A-1:0:2", "A-1:0:2", "_", "_", "A-1:0:2"],
        "second": ["A-1:4:6", "A-1:4:6", "A-1:0:2", "_"],
    }
    for name, answers in passes.items():
        rows = [f"A-2\t{n}\t{n + 1}\tse\tidentity\t{each}" for n, each in enumerate(answers)]
        (tmp_path / name).write_text("\n".join(["\t".join(HEADER.split()), *rows]))
    assert "not corrected for chance): 0.333" in report(tmp_path / "first", tmp_path / "second")
    with pytest.raises(AnaphoraError, match="labels words that"):
        report(tmp_path / "second", tmp_path / "first")
