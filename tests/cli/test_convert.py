import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from spacy_anaphora.cli import app
from spacy_anaphora.corpora.formats import FORMATS
from spacy_anaphora.errors import AnaphoraError

TEXT = "Noor lost a glove.\n\nShe found it."
CLUSTERS = [[[0, 4], [20, 23]], [[10, 17], [30, 32]]]
WRITTEN = [format for format in FORMATS.values() if format.write or format.write_files]


def write(path, **changes):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"id": path.stem, "text": TEXT, "clusters": CLUSTERS} | changes))
    return path


def convert(*arguments):
    arguments = ["convert", "--lang", "en", *map(str, arguments)]
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def documents(path):
    return [json.loads(line) for line in path.read_text("utf8").splitlines()]


@pytest.fixture
def source(tmp_path):
    return write(tmp_path / "glove.jsonl")


@pytest.mark.parametrize("format", WRITTEN, ids=lambda format: format.name)
def test_there_and_back_by_ending(format, source, tmp_path):
    middle = tmp_path / "new folder" / f"glove{format.endings[0]}"
    assert f"as {format.name}" in convert(source, middle, "--strict").output
    convert(middle, tmp_path / "back.jsonl", "--strict")
    (back,) = documents(tmp_path / "back.jsonl")
    assert (back["id"], back["text"], back["clusters"]) == ("glove", TEXT, CLUSTERS)


@pytest.mark.parametrize("format", WRITTEN, ids=lambda format: format.name)
def test_a_folder_there_and_back_by_name(format, tmp_path):
    write(tmp_path / "in" / "a b.jsonl")
    write(tmp_path / "in" / "c.jsonl")
    (tmp_path / "in" / "README").write_text("Two short texts.")
    (tmp_path / "in" / "._c.jsonl").write_bytes(b"\0\5")
    output = convert(tmp_path / "in", tmp_path / "out", "--to", format.name).output
    assert "documents: 2, mentions: 8, clusters: 4, singletons: 0" in output
    assert "skipped file (1)" in output
    convert(tmp_path / "out", tmp_path / "back.jsonl")
    back = documents(tmp_path / "back.jsonl")
    assert [(d["id"], d["clusters"]) for d in back] == [("a b", CLUSTERS), ("c", CLUSTERS)]


def test_ids_cannot_lead_out_of_the_folder_or_overwrite_each_other(tmp_path):
    for name, id in zip("abc", ["../up", "Same", "same"], strict=True):
        write(tmp_path / "in" / f"{name}.jsonl", id=id)
    convert(tmp_path / "in", tmp_path / "out", "--to", "brat")
    written = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.ann")}
    assert written == {"out/_up.ann", "out/Same.ann", "out/same-2.ann"}


def test_standard_output_holds_only_the_corpus(source):
    assert json.loads(convert(source, "-", "--to", "jsonl").stdout)["clusters"] == CLUSTERS


def test_coverage(source, tmp_path):
    convert(source, tmp_path / "out.jsonl", "--coverage", "entities")
    assert documents(tmp_path / "out.jsonl")[0]["coverage"] == "entities"
    assert convert(source, tmp_path / "out.jsonl", "--coverage", "most").exit_code == 2


def test_losses_are_counted_and_listed(tmp_path):
    source = write(tmp_path / "twice.jsonl", clusters=[[[0, 4]] * 8])
    output = convert(source, tmp_path / "out.spacy").output
    assert "duplicate mention (7)" in output
    assert (output.count("twice.jsonl, line 1"), "and 2 more" in output) == (5, True)
    assert convert(source, tmp_path / "out.spacy", "--verbose").output.count("line 1") == 7


def test_a_folder_of_two_formats_needs_one_named(source, tmp_path):
    convert(source, tmp_path / "glove.conll")
    with pytest.raises(AnaphoraError, match=r"mixes formats: conll2012 .* jsonl"):
        convert(tmp_path, tmp_path / "out.spacy")
    assert "documents: 1" in convert(tmp_path, tmp_path / "out.spacy", "--from", "jsonl").output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("absent.jsonl out.spacy", "no such file"),
        ("notes.txt out.spacy", "format was not recognised"),
        ("empty.conllu out.spacy", "no documents"),
        ("folder out.spacy", "no file in this folder"),
        ("glove.jsonl out.docx", "its ending names no format"),
        ("glove.jsonl out --to gap", "gap can only be read"),
        ("glove.jsonl out.spacy --from tei", "no format 'tei'"),
        ("glove.jsonl out.spacy --lang klingon", "no tokenizer for the language 'klingon'"),
        ("glove.jsonl glove.jsonl", "this is the input too"),
        ("glove.jsonl folder --to spacy", "this is a folder"),
        ("glove.jsonl - --to brat", "a stream is one file"),
        ("glove.jsonl notes.txt --to brat", "this is a file"),
        ("glove.jsonl out.conll --coverage mentions --strict", "partial coverage"),
    ],
)
def test_refusals_write_nothing(arguments, message, source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("Plain prose.")
    (tmp_path / "empty.conllu").touch()
    (tmp_path / "folder").mkdir()
    before = set(tmp_path.rglob("*"))
    with pytest.raises(AnaphoraError, match=message):
        convert(*arguments.split())
    assert set(tmp_path.rglob("*")) == before


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("glove.jsonl other.ann", "other.txt: .* holds something else"),
        ("glove.jsonl other.aa", "other.ac: .* holds something else"),
        ("other.jsonl . --to brat", "other.txt: .* holds something else"),
        ("alone.jsonl . --to brat", "alone.ann: .* holds something else"),
        ("kept/glove.ann kept --to brat", "glove.ann: this is an input"),
        ("kept kept --to brat", "glove.ann: this is an input"),
        ("kept/glove.ann kept/glove.txt --to jsonl", "this is the input too"),
        ("kept kept/glove.ann --to jsonl", "this is the input too"),
    ],
)
def test_inputs_and_unnamed_files_are_spared(arguments, message, source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "other.jsonl")
    write(tmp_path / "alone.jsonl")
    convert(source, "kept/glove.ann")
    for name in ("other.txt", "other.ac", "alone.ann", "kept/glove.ann"):
        with (tmp_path / name).open("a") as file:
            file.write("#1\tAnnotatorNotes T1\tmine\n")
    before = contents(tmp_path)
    with pytest.raises(AnaphoraError, match=message):
        convert(*arguments.split())
    assert contents(tmp_path) == before


@pytest.mark.parametrize("target", ["glove.ann", "."])
def test_annotation_is_written_again_beside_its_own_text(target, source, tmp_path):
    text, annotation = tmp_path / "glove.txt", tmp_path / "glove.ann"
    text.write_bytes(TEXT.encode())
    annotation.touch(mode=0o600)
    before = text.stat()
    convert(source, tmp_path / target, "--to", "brat")
    assert annotation.read_text().startswith("T1\tMention 0 4\tNoor")
    assert (text.stat().st_ino, text.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_a_failure_is_one_line_and_leaves_the_old_output(source, tmp_path):
    source.write_text(source.read_text() + '\n{"text": "cut sh')
    target = tmp_path / "out.spacy"
    target.write_text("old")
    command = [sys.executable, "-m", "spacy_anaphora", "convert", source, target, "--lang", "en"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith(f"error: {source}, line 2: not valid JSON")
    assert (result.stderr.count("\n"), target.read_text()) == (1, "old")
