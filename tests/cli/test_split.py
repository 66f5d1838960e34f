import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from spacy_anaphora import AnaphoraError
from spacy_anaphora.cli import app
from spacy_anaphora.corpora.formats import read_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.corpora.splitting import split_records
from spacy_anaphora.document.record import Record

RECORDS = [Record(f"d{n}", f"Ann paid {n} and she left.") for n in range(20)]


def write(path, numbers):
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = ({"id": n, "text": RECORDS[n].text, "clusters": [[[0, 3]]]} for n in numbers)
    path.write_text("\n".join(map(json.dumps, lines)))
    return path


def split(source, target, *options):
    arguments = ["split", str(source), str(target), "--lang", "en", *options]
    output = CliRunner().invoke(app, arguments, catch_exceptions=False).output
    files = target.glob("*.spacy")
    return {f.stem: list(read_corpus(f, lang="en", report=Report())) for f in files}, output


def ids(parts):
    return {part: sorted(record.id for record in own) for part, own in parts.items()}


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.permutations(RECORDS), st.integers(-5, 5), st.sampled_from([0, 0.01, 0.3]))
def test_every_document_is_in_one_part_whatever_the_order(records, seed, test):
    parts = ids(split_records(records, dev=0.2, test=test, seed=seed))
    assert sorted(id for own in parts.values() for id in own) == sorted(r.id for r in RECORDS)
    assert (len(parts["dev"]), len(parts.get("test", []))) == (4, {0: 0, 0.01: 1, 0.3: 6}[test])
    assert parts == ids(split_records(RECORDS, dev=0.2, test=test, seed=seed))


def test_the_seed_changes_the_draw():
    one, other = (split_records(RECORDS, dev=0.3, test=0, seed=seed) for seed in (0, 1))
    assert one["dev"] != other["dev"]


@pytest.mark.parametrize("seed", range(8))
def test_copies_and_parts_of_a_document_stay_together(seed):
    kin = [Record("tale", "One."), Record("tale_part1", "Two."), Record("copy", " Two. ")]
    parts = split_records([*kin, *RECORDS[:2]], dev=0.3, test=0.3, seed=seed)
    assert kin in parts.values()


@pytest.mark.parametrize(
    ("count", "dev", "message"), [(2, 0.1, "too few"), (20, 10, "fractions"), (20, -1, "fractions")]
)
def test_an_impossible_split_is_explained(count, dev, message):
    with pytest.raises(AnaphoraError, match=message):
        split_records(RECORDS[:count], dev=dev, test=0.1, seed=0)


def test_the_command_writes_annotation_and_leaves_no_stale_test(tmp_path):
    source, target = write(tmp_path / "all.jsonl", range(10)), tmp_path / "out"
    parts, _ = split(source, target, "--coverage", "entities")
    assert {part: len(own) for part, own in parts.items()} == {"train": 8, "dev": 1, "test": 1}
    assert (parts["dev"][0].clusters, parts["dev"][0].coverage) == ((((0, 3),),), "entities")
    again, output = split(source, target, "--test", "0", "--from", "auto", "--coverage", "auto")
    assert (again.keys(), ids(again)["dev"]) == ({"train", "dev"}, ids(parts)["dev"])
    assert "Removed" in output


def test_a_given_division_is_kept(tmp_path):
    write(tmp_path / "in/train/a.jsonl", [0])
    write(tmp_path / "in/Validation.jsonl", [1, 2])
    write(tmp_path / "in/more.jsonl", [3])
    parts, output = split(tmp_path / "in", tmp_path / "out")
    assert ids(parts) == {"train": ["0"], "dev": ["1", "2"]}
    assert "more.jsonl" in output


def test_the_input_is_never_overwritten(tmp_path):
    write(tmp_path / "a.jsonl", range(10))
    with pytest.raises(AnaphoraError, match="overlaps the input"):
        split(tmp_path, tmp_path)
