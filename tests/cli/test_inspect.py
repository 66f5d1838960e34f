import json
import re

import pytest
from typer.testing import CliRunner

from spacy_anaphora import AnaphoraError
from spacy_anaphora.cli import app
from spacy_anaphora.cli.loading import Choice

pytestmark = pytest.mark.usefixtures("loaded")

TEXT = "Mary bought a lamp that flickers. It was cheap. Rain fell. Then she lost her receipt."


def at(words):
    return re.search(rf"\b{words}\b", TEXT).span()


LAMP = {
    "id": "lamp",
    "text": TEXT,
    "clusters": [[at("Mary"), at("she"), at("her")], [at("a lamp"), at("It")], [at("Rain")]],
    "references": [{"anaphor": at("that"), "antecedents": [at("a lamp")], "relation": "relative"}],
}


@pytest.fixture
def inspect(tmp_path):
    def inspect(*corpora, options=("--json",)):
        files = [tmp_path / f"{n}.jsonl" for n in range(len(corpora))]
        for file, documents in zip(files, corpora, strict=True):
            file.write_text("\n".join(map(json.dumps, documents)))
        arguments = ["inspect", *map(str, files), *options]
        output = CliRunner().invoke(app, arguments, catch_exceptions=False).stdout
        return list(json.loads(output)["corpora"].values())[-1] if "--json" in options else output

    return inspect


def test_counts_kinds_and_distances(inspect):
    found = inspect([LAMP])
    assert found["counts"] == {
        **{"documents": 1, "words": 16, "mentions": 6, "clusters": 2, "singletons": 1},
        **{"relative_links": 1, "sense_links": 0, "split_links": 0},
    }
    assert {
        kind: (own["count"], own["found"], own["reachable"], *own["distances"].values())
        for kind, own in found["anaphors"].items()
    } == {
        "personal": (2, 2, 2, 0, 1, 0, 1, 0),
        "possessive": (1, 1, 1, 1, 0, 0, 0, 0),
        "relative": (1, 1, 1, 1, 0, 0, 0, 0),
        "all": (4, 4, 4, 2, 1, 0, 1, 0),
    }
    assert [warning[:15] for warning in found["warnings"]] == ["Only 1 document"]
    assert re.search(r"personal +2 +100% +100% +0% +50%", inspect([LAMP], options=()))


@pytest.mark.parametrize(
    ("documents", "warning"),
    [
        ([LAMP, LAMP | {"id": "copy"}], "Repeated texts: 1, such as copy = lamp"),
        ([{"text": "Rain fell.", "clusters": []}], "without any annotation"),
        ([{"text": "Der Hund ist müde und er schläft.", "clusters": []}], "do not read as 'en'"),
        ([LAMP | {"clusters": [[[0, 3], at("she")]]}], "'Mar' in lamp"),
        ([LAMP | {"clusters": [[at("Mary")]]}] * 4, "12 of 12 third-person pronouns"),
        ([LAMP | {"clusters": [[at("bought"), at("It")]]}] * 20, "Only 0 of 20 personal"),
    ],
)
def test_warnings(documents, warning, inspect):
    assert warning in "\n".join(inspect(documents)["warnings"])


def test_declared_coverage_excuses_unlisted_pronouns(inspect):
    partial = [LAMP | {"clusters": [[at("Mary")]]}] * 4
    found = inspect(partial, options=("--json", "--coverage", "entities"))
    assert found["coverage"] == {"entities": 4}
    assert "third-person" not in "\n".join(found["warnings"])


def test_a_text_in_two_corpora_is_a_leak(inspect):
    assert "0.jsonl, which inflates scores" in "\n".join(inspect([LAMP], [LAMP])["warnings"])


def test_a_text_beyond_the_limit_is_counted_and_named(inspect, english, monkeypatch):
    monkeypatch.setattr(english, "max_length", 20)
    found = inspect([LAMP])
    assert found["counts"]["mentions"] == 6
    assert "too long to train on, and not analysed: 1, such as lamp" in found["warnings"][1]


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        (Choice(model="no_such_pipeline"), "neither an installed pipeline"),
        (Choice(lang="de"), "Choose en, es, pt"),
        (Choice(model="en_core_web_sm", lang="pt"), "is a pipeline for 'en'"),
    ],
)
def test_a_wrong_choice_of_pipeline_is_explained(choice, message):
    with pytest.raises(AnaphoraError, match=message):
        choice.load()
