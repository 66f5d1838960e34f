"""The examples in the manual of release 0.1.0 still run. The file is never made again."""

from pathlib import Path

import catalogue
import pytest
import srsly

PAGES = list(srsly.read_jsonl(Path(__file__).parent / "fixtures/examples-v1.jsonl"))
SPANISH_RULES = ("spacy", "misc", "anaphora_rules.es")


def as_parameter(page):
    marks = [pytest.mark.transformer] if "transformer" in page["page"] else []
    return pytest.param(page, id=page["page"], marks=marks)


@pytest.mark.parametrize("page", [*map(as_parameter, PAGES)])
def test_a_released_example_runs(page, capsys, tmp_path, monkeypatch):
    # An example registers rules for Spanish. This entry makes the test remove them.
    monkeypatch.setitem(catalogue.REGISTRY, SPANISH_RULES, None)
    del catalogue.REGISTRY[SPANISH_RULES]
    monkeypatch.chdir(tmp_path)
    exec(compile(page["code"], page["page"], "exec"), {"__name__": "example"})
    assert capsys.readouterr().out == page["printed"]
