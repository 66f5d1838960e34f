import csv
import gzip
import json
import os
from itertools import count, islice
from pathlib import Path

import pytest
from spacy.tokens import DocBin
from typer.testing import CliRunner

from spacy_anaphora import AnaphoraError, to_dict
from spacy_anaphora.cli import app, running
from spacy_anaphora.cli.inputs import Text
from spacy_anaphora.cli.loading import Choice
from spacy_anaphora.cli.terminal import show_clusters
from spacy_anaphora.corpora.docs import record_to_doc
from spacy_anaphora.corpora.formats import read_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.document.record import Record
from spacy_anaphora.document.storage import read_meta

TEXT = "Mary opened a café. She was “happy”."
RESOLVED = "Mary opened a café. Mary was “happy”."


def line(**values):
    return json.dumps({"text": TEXT} | values, ensure_ascii=False) + "\n"


def save(name, content):
    Path(name).parent.mkdir(exist_ok=True, parents=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def records(output):
    return [json.loads(each) for each in output.splitlines()]


@pytest.fixture
def resolve(loaded, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, input=None: CliRunner().invoke(
        app, ["resolve", *arguments], input=input, catch_exceptions=False
    )


def test_clusters_from_standard_input(resolve):
    shown = "# stdin\n[Mary]1 opened a café. [She]1 was “happy”.\n\n1. Mary: She\n"
    assert resolve(input=TEXT.encode()).stdout == shown
    assert "\x1b[36mShe\x1b[0m" in resolve("--color", input=TEXT.encode()).stdout


def test_nested_mentions_and_control_characters_on_a_terminal(english):
    record = Record(
        "", "Her son\x1b[2J saw her. He left.", (((0, 3), (16, 19)), ((0, 7), (21, 23)))
    )
    shown = show_clusters(record_to_doc(record, english), "a\x07", colour=False)
    assert shown.startswith("# a\\x07\n[[Her]2 son]1\\x1b[2J saw [her]2. [He]1 left.\n")


@pytest.mark.parametrize("encoding", ["utf8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings(encoding, resolve):
    text = resolve(save("a.txt", f"{TEXT}\r\n".encode(encoding)), "--to", "text")
    assert text.stdout_bytes == f"{RESOLVED}\r\n".encode()
    assert ("cp1252" in text.stderr) == (encoding == "cp1252")
    piped = resolve("--to", "jsonl", input=(line() * 2).replace("\n", "\r\n").encode(encoding))
    assert [each["resolved"] for each in records(piped.stdout)] == [RESOLVED] * 2


def test_ids_order_and_other_keys_are_kept(resolve, english):
    save("in/b.txt", TEXT)
    save("in/a/c.jsonl.gz", gzip.compress((line(id=7, year=1990) + "\n" + line()).encode()))
    save("in/photo.png", b"\x89PNG")
    result = resolve("in", "-o", "out.jsonl")
    first, *others = records(Path("out.jsonl").read_text("utf8"))
    assert first == {"id": 7, **to_dict(english(TEXT)), "meta": {"year": 1990}}
    assert [each["id"] for each in others] == ["a/c_2", "b"]
    assert result.exit_code == 0 and "photo.png" in result.stderr


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (json.dumps([{"text": TEXT}] * 2), ()),
        (json.dumps({"text": TEXT}, indent=2) * 2, ()),
        (line(body=TEXT, text=None) * 2, ("--text-key", "body")),
        (f"{TEXT}\n{TEXT}", ("--from", "lines")),
    ],
)
def test_other_layouts(content, options, resolve):
    assert resolve("--to", "text", *options, input=content).stdout == f"{RESOLVED}\n\n{RESOLVED}"


def test_bad_records_are_reported_by_line_and_the_rest_resolved(resolve):
    bad = ['{"text": "cut\n', line(text=5), '{"body": ""}\n', "3\n", '{"text": "\\ud83d"}\n']
    save("a.jsonl", "".join([line(id="first"), *bad, line()]))
    result = resolve("a.jsonl", save("b.txt", b"\x7fELF\x02\x00"), "--to", "jsonl")
    assert [each["id"] for each in records(result.stdout)] == ["first", "a_7"]
    places = [each.split(": ")[1] for each in result.stderr.splitlines()[:-1]]
    assert places == [*(f"a.jsonl, line {n}" for n in range(2, 7)), "b.txt, line 1"]
    assert result.exit_code == 1


def test_a_text_that_the_pipeline_fails_on_fails_alone(resolve, english, monkeypatch):
    make_doc = english.make_doc
    monkeypatch.setattr(english, "make_doc", lambda t: 1 / 0 if t == "boom" else make_doc(t))
    result = resolve("--to", "jsonl", input=line(id=1) + line(text="boom") + line(id=3))
    assert [each["id"] for each in records(result.stdout)] == [1, 3]
    assert "line 2: ZeroDivisionError" in result.stderr and result.exit_code == 1


def test_a_text_that_the_format_cannot_hold_fails_alone(resolve):
    result = resolve("--to", "corefud", input=line(text="It is \0.") + line(id="good"))
    assert "newdoc id = good" in result.stdout and "line 1" in result.stderr


def test_a_run_without_any_result_keeps_the_old_output(resolve):
    with pytest.raises(AnaphoraError, match="nothing was written"):
        resolve(save("a.jsonl", line(text=None)), "-o", save("out.jsonl", "old"))
    assert Path("out.jsonl").read_text() == "old"
    assert sorted(file.name for file in Path().iterdir()) == ["a.jsonl", "out.jsonl"]


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl"])
def test_an_empty_file_is_pointed_out(name, resolve):
    result = resolve(save(name, "\n"))
    assert f"warning: {name}: it holds no" in result.stderr and result.exit_code == 0


def test_another_language_is_pointed_out(resolve):
    result = resolve(input="A Ana disse que ela não vem com o irmão.".encode())
    assert "does not read as 'en'" in result.stderr and result.exit_code == 0


@pytest.mark.parametrize("ending", ["jsonl", "spacy", "conllu", "conll", "ann", "aa"])
def test_corpus_formats_read_back(ending, resolve):
    resolve(save("tale.txt", TEXT), "-o", f"out/tale.{ending}")
    file = Path(f"out/tale.{ending}")
    (record,) = read_corpus(file, lang="en", report=Report(strict=True))
    assert (record.id, record.text) == ("tale", TEXT)
    assert ((0, 4), (20, 23)) in record.clusters
    assert resolve(str(file), "--to", "text").stdout == RESOLVED


def test_jsonl_reads_back_with_its_relative_links(resolve):
    resolve("-o", "out.jsonl", input="Mary met a man who sings.")
    report = Report()
    (record,) = read_corpus(Path("out.jsonl"), lang="en", report=report)
    assert [link.anaphor for link in record.references] == [(15, 18)]
    assert not report.summary()


def test_saved_docs_keep_their_parse_and_probabilities(resolve, english, summary):
    resolve("-o", "out.spacy", input=line() * 2)
    saved = DocBin().from_disk("out.spacy").get_docs(english.vocab)
    assert [summary(doc) for doc in saved] == [summary(english(TEXT))] * 2


def test_saved_docs_keep_their_entities_and_ids(resolve, english):
    resolve("-o", "out.spacy", input=line(id="one"))
    (doc,) = DocBin().from_disk("out.spacy").get_docs(english.vocab)
    assert (doc._.anaphora_clusters[0].type, doc._.anaphora_quotes[0].text) == ("person", "“happy”")
    assert read_meta(doc)["id"] == "one"


def test_a_table_of_entities(resolve):
    given = line(id="=1+1", text="Then Helen Marsh opened a shop. Marsh sells maps.") + line(
        text="Hi"
    )
    header = ["id", "name", "type", "aliases", "count", "first_offset"]
    row = ["'=1+1", "Helen Marsh", "person", '["Marsh"]', "2", "5"]
    printed = resolve("--to", "entities", input=given).stdout
    assert list(csv.reader(printed.splitlines())) == [header, row]
    for name in ("out.JSON", "out.tsv"):
        resolve("--to", "entities", "-o", name, input=given)
    assert list(csv.reader(Path("out.tsv").read_text().splitlines(), delimiter="\t"))[1] == row
    values = ["=1+1", "Helen Marsh", "person", ["Marsh"], 2, 5]
    assert json.loads(Path("out.JSON").read_text()) == [dict(zip(header, values, strict=True))]
    assert resolve("--to", "entities", input="Hi").stdout.split() == [",".join(header)]
    assert json.loads(resolve("--to", "entities-json", input="Hi").stdout) == []


def test_a_page_shows_ids_as_text(resolve):
    page = resolve("--to", "html", input=line(id="<b>one")).stdout
    assert "&lt;b&gt;one" in page and "<b>one" not in page and "café" in page


def test_a_folder_gets_a_file_for_each_text(resolve):
    resolve("--to", "text", "-o", "out", input=line(id="../a") * 2)
    written = {file.name: file.read_text("utf8") for file in Path("out").iterdir()}
    assert written == {"_a.txt": RESOLVED, "_a-2.txt": RESOLVED}


def test_a_text_beyond_the_limit_is_resolved_as_a_book(resolve, english, monkeypatch):
    monkeypatch.setattr(english, "max_length", 22)
    assert resolve("--to", "text", input=TEXT).stdout == RESOLVED


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "no such file"),
        (["in/a.txt", "-o", "in/a.txt"], "overlaps the input"),
        (["in/a.txt", "-o", "in", "--to", "text"], "overlaps the input"),
        (["in", "-o", "in/all.jsonl"], "overlaps the input"),
        (["in", "-o", "a.xyz"], "names no output"),
        (["in", "--to", "brat"], "Give --output"),
        (["in", "--from", "docx"], "The formats are"),
        (["in", "--dask", "local"], "Give --output"),
        (["in", "in", "--dask", "local", "-o", "out"], "2 inputs would be written"),
    ],
)
def test_wrong_arguments_are_explained(arguments, message, resolve):
    save("in/a.txt", TEXT)
    with pytest.raises(AnaphoraError, match=message):
        resolve(*arguments)


def test_a_table_keeps_its_columns_and_gains_no_formula(resolve):
    save("a.csv", f"=Note;Text\n@x;{TEXT}\n-3;=She left.\n")
    resolve("a.csv", "-o", "out.csv")
    assert list(csv.reader(Path("out.csv").read_text("utf8").splitlines())) == [
        ["id", "'=Note", "Text", "anaphora_resolved", "anaphora_clusters"],
        ["a_1", "'@x", TEXT, RESOLVED, '[["Mary", "She"]]'],
        ["a_2", "-3", "'=She left.", "'=She left.", "[]"],
    ]


@pytest.mark.parametrize(
    ("name", "head", "row"),
    [
        ("conll", "#begin document (a/b); part 0", "a/b 0 {n} {word} X {mark}"),
        ("conllu", "# newdoc id = a/b", "{n}\t{word}\t_\tX\t_\t_\t0\troot\t_\t_"),
    ],
)
def test_a_column_file_keeps_its_names_and_words(name, head, row, resolve):
    words = "Mary Smith-Jones left and she was happy".split()
    rows = [row.format(n=n, word=word, mark="-") for n, word in enumerate(words, 1)]
    save(f"in.{name}", "\n".join([head, *rows, "", "#end document" * (name == "conll")]))
    resolve(f"in.{name}", "-o", f"out.{name}")
    lines = Path(f"out.{name}").read_text().splitlines()
    kept = [each.split()[:-1] for each in lines if each and not each.startswith("#")]
    assert head in lines and kept == [each.split()[:-1] for each in rows]
    (record,) = read_corpus(Path(f"out.{name}"), lang="en", report=Report())
    assert ((0, 16), (26, 29)) in record.clusters


def test_a_named_pipe_is_written_into(resolve):
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        resolve("--to", "text", "-o", "pipe", input=TEXT)
        assert pipe.read().decode() == RESOLVED


@pytest.mark.parametrize(("link", "target"), [("out/a.txt", "in/a.txt"), ("in/a.txt", "out/a.txt")])
def test_no_link_leads_the_output_onto_the_input(link, target, resolve):
    save(target, TEXT)
    Path(link).parent.mkdir()
    Path(link).symlink_to(f"../{target}")
    with pytest.raises(AnaphoraError, match="overlaps the input"):
        resolve("in", "--to", "text", "-o", "out")
    assert Path(target).read_text("utf8") == TEXT


def test_a_refusal_loads_no_pipeline(resolve, monkeypatch):
    monkeypatch.setattr(Choice, "load", None)
    with pytest.raises(AnaphoraError, match="nothing was written"):
        resolve(input="=" * 8000)


def test_an_endless_input_streams(loaded):
    endless = (Text(n, TEXT, "x", n) for n in count(1))
    results = running.outcomes(running.Job(Choice(), "text", 2), endless)
    assert [result.id for result in islice(results, 3)] == ["1", "2", "3"]
    assert next(endless).id == 5


def test_several_processes_give_the_same_output(resolve, sample):
    texts = "".join(line(id=record.id, text=record.text) for record in sample)
    options = save("a.jsonl", texts), "--to", "jsonl", "--batch-size", "2", "--preset", "fast"
    alone = resolve(*options).stdout
    assert len(records(alone)) == len(sample)
    assert resolve(*options, "--n-process", "2").stdout == alone


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_terminal_shows_paragraphs_with_any_line_ending(newline, resolve):
    assert (
        "fell.\n\nSnow" in resolve(input=f"The rain fell.{newline * 2}Snow came.".encode()).stdout
    )


def test_chunks_and_the_options_of_rewriting(resolve):
    file = save("a.jsonl", line(id=7, topic="food") + line(text=""))
    first, second = records(resolve(file, "--to", "chunks", "--chunk-size", "20").stdout)
    assert (first["id"], first["text"], first["edits"]) == ("7#0", "Mary opened a café.", [])
    assert 0.7 <= second["edits"][0].pop("probability") <= 1
    assert second == {
        **{"id": "7#1", "document": 7, "start": 20, "end": len(TEXT), "meta": {"topic": "food"}},
        **{"text": "Mary was “happy”.", "original": "She was “happy”."},
        "entities": [{"name": "Mary", "type": "person"}],
        "edits": [{"start": 20, "end": 23, "text": "Mary"}],
    }
    assert [each["text"] for each in records(resolve(file, "--to", "chunks").stdout)] == [TEXT]
    noted = records(resolve(file, "--to", "jsonl", "--style", "annotate").stdout)[0]
    assert noted["resolved"] == TEXT.replace("She", "She [Mary]")
    assert resolve(save("a.txt", TEXT), "--to", "text", "--threshold", "1").stdout == TEXT
