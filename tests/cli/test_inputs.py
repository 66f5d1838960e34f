"""Files as users bring them to `resolve`. No pipeline is needed to see what is read."""

import csv
import gzip
import io
import json
import pickle
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_anaphora.cli.inputs import STDIN, Notice, Reader, Source, Text
from spacy_anaphora.corpora.json_files import dump_line
from spacy_anaphora.corpora.report import Report

ONE, TWO = "Ann left, and she ran.", 'He said "no"; it hurt.'
QUOTED = '"Ann left, and she ran."', '"He said ""no""; it hurt."'
CSV = "id,text,year\n1,{},1990\n2,{},\n".format(*QUOTED)
ROWS = [{"id": 1, "text": ONE}, {"id": 2, "text": TWO}]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Gives the texts, the errors and the warnings."""
    folder = tmp_path_factory.mktemp("inputs")

    def run(name, content, **options):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        items = list(Reader(**options).read(Source(folder / name, "a")))
        notices = [item for item in items if isinstance(item, Notice)]
        return (
            [item for item in items if isinstance(item, Text)],
            [each.message for each in notices if each.is_error],
            [each.message for each in notices if not each.is_error],
        )

    return run


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CSV),
        ("a", CSV),
        ("a.csv.gz", gzip.compress(CSV.encode(), mtime=0)),
        ("A.CSV", "\ufeff" + CSV.replace("\n", "\r\n")),
        ("a.csv", CSV.replace("id,text", " ID , Text ")),
        ("a.csv", "Our texts, 2020,,\n,,\n\n" + CSV.replace("1990\n", "1990\n,,\n\n") + ",,\n"),
        ("a.csv", f"sep=;\nid;text;year\n1;{ONE};1990\n2;{QUOTED[1]};\n"),
        ("a.csv", "id, text, year\n1, {}, 1990\n2, {}\n".format(*QUOTED)),
        ("a.csv", CSV.replace("\n", ",,\n")),
        ("a.csv", CSV.replace("1990\n", "1990\nid,text,year\n")),
        ("a.csv", f"```csv\n{CSV}```\n"),
        ("a.tsv", f"id\ttext\tyear\n1\t{ONE}\t1990\n2\t{TWO}\t\n"),
        ("a.txt", f"id\ttext\tyear\n1\t{ONE}\t1990\n2\t{TWO}\t\n".encode("utf-16")),
    ],
)
def test_a_row_is_a_text_however_the_table_was_saved(name, content, read):
    texts, errors, warnings = read(name, content)
    expected = [("1", ONE, {"year": "1990"}), ("2", TWO, {"year": ""})]
    assert [(each.id, each.text, each.meta) for each in texts] == expected
    assert errors == warnings == []


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (f"text\n{ONE}\n{QUOTED[1]}\n", [ONE, TWO]),
        ('n\ttext\n1\t"Go," he said.\n2\t"Stay\n3\tNo.\n', ['"Go," he said.', '"Stay', "No."]),
        ('n,text\n1,"One.\n\nTwo."\n', ["One.\n\nTwo."]),
        ("n,text\n1," + "word " * 40_000, ["word " * 40_000]),
    ],
    ids=["one column", "tabs without quoting", "lines in a cell", "a long cell"],
)
def test_cells_keep_their_text(content, expected, read):
    texts, errors, _ = read("a.csv", content)
    assert ([each.text for each in texts], errors) == (expected, [])


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text('ab ,;\t"\né'), min_size=1, max_size=4), st.sampled_from(",;\t|"))
def test_what_a_csv_writer_wrote_is_read(read, cells, separator):
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows([("id", "text"), *enumerate(cells)])
    assert [each.text for each in read("a.csv", table.getvalue())[0]] == cells


def test_a_bad_row_costs_no_other(read):
    texts, errors, warnings = read("a.csv", f'id,text\n1,{ONE}\n2,"Cut\n3,Fine.\n4,\n')
    assert [(each.id, each.text) for each in texts] == [("3", "Fine."), ("4", "")]
    assert "line 2: the row has 3 cells" in errors[0] and "line 3: a quote" in errors[1]
    assert "line 5: row without text" in warnings[0]


def test_the_column_is_named_by_a_flag_and_never_guessed(read):
    assert "--text-key" in read("a.csv", "n,Body\n1,Hi.\n")[1][0]
    assert "several columns" in read("a.csv", "text,text\na,b\n")[1][0]
    (text,) = read("a.csv", ",Body,x,x\n0,Hi.,a,b\n", text_key="body")[0]
    assert (text.id, text.text) == ("a_1", "Hi.")
    assert text.meta == {"column_1": "0", "x": "a", "x_4": "b"}


@pytest.mark.parametrize("prose", ["Images, text, and sound.\nAll.", "text\nMore.", '["Hi"](a.md)'])
def test_prose_is_not_taken_for_records(prose, read):
    assert [each.text for each in read("a", prose)[0]] == [prose]


def test_a_table_beside_texts_is_read_only_on_request(tmp_path):
    def found(**options):
        return [each.path.name for each in Reader(**options).find([tmp_path], Report())]

    (tmp_path / "about.csv").touch()
    assert found() == ["about.csv"]
    (tmp_path / "a.txt").touch()
    assert (found(), found(format="csv")) == (["a.txt"], ["about.csv"])


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "value",
    [
        [ONE, TWO],
        [{"Text": ONE}, {"TEXT": TWO}],
        {"texts": [ONE, TWO]},
        {"data": ROWS},
        {"response": {"items": ROWS}},
        {"train": ROWS[:1], "test": ROWS[1:]},
        {"id": [1, 2], "text": [ONE, TWO]},
        {"id": {"0": 1, "1": 2}, "text": {"0": ONE, "1": TWO}},
        {"0": {"text": ONE}, "1": {"text": TWO}},
        {"columns": ["id", "text"], "index": [0, 1], "data": [[1, ONE], [2, TWO]]},
    ],
)
def test_json_shapes(value, indent, read):
    texts, errors, warnings = read("a.json", json.dumps(value, indent=indent))
    assert ([each.text for each in texts], errors, warnings) == ([ONE, TWO], [], [])


@pytest.mark.parametrize(
    "content",
    [
        '{"id": 1,\n\n "text": "Hi."}',
        '[{"text":\n"Hi."}]',
        '[\n{"text": "Hi."}\n]',
        '```json\n// Ours\n[{\n"id": 1,\n  // the text\n"text": "Hi."}]\n```\n',
    ],
)
def test_json_may_break_its_lines_anywhere(content, read):
    texts, errors, _ = read("a.json", content)
    assert ([each.text for each in texts], errors) == (["Hi."], [])


def test_an_array_of_strings_is_detected_in_a_pipe(monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(json.dumps([ONE, TWO]).encode()))
    monkeypatch.setattr(sys, "stdin", stream)
    assert [each.text for each in Reader().read(Source(STDIN, "stdin"))] == [ONE, TWO]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json.dumps([ROWS[0], None, ROWS[1]]), "item 2: expected a JSON object or a string"),
        ('{"text": "cut",\n' + "\n".join(map(json.dumps, ROWS)), "line 1: not valid JSON"),
        ("\n".join([json.dumps(ROWS[0]), "[" * 701 + "]" * 701, json.dumps(ROWS[1])]), "nested"),
        ("\n".join(["[" * 100_000, *map(json.dumps, ROWS)]), "line 1: the JSON is nested"),
        ("\n".join(['"id": 1,', *map(json.dumps, ROWS)]), "line 1: not valid JSON"),
        (json.dumps({"a": ROWS[0], "b": {"n": 1}, "c": ROWS[1]}), "This is item 2"),
    ],
    ids=["null", "cut", "deep", "deeper", "stray key", "by id"],
)
def test_a_bad_record_costs_no_other(content, message, read):
    texts, (error,), _ = read("a.json", content)
    assert [each.text for each in texts] == [ONE, TWO] and message in error


@pytest.mark.parametrize(
    "value", [{"body": ONE, "tags": ["a b"]}, {"text": ["Ann", "left"], "tags": ["N", "V"]}]
)
def test_other_lists_are_not_taken_for_texts(value, read):
    texts, (error,), _ = read("a.json", json.dumps(value))
    assert not texts and '"text"' in error


def test_what_a_wrapper_holds_besides_is_pointed_out(read):
    texts, _, (warning,) = read("a.json", json.dumps({"body": "Hi.", "replies": ROWS}))
    assert len(texts) == 2 and warning.endswith("left out: body")


def test_a_deep_record_can_be_sent_to_a_worker_and_written(read):
    deep = "[" * 690 + "NaN" + "]" * 690
    (text,) = read("a.jsonl", f'{{"text": "Hi.", "m": {deep}}}')[0]
    sent = pickle.loads(pickle.dumps(text))
    assert dump_line(sent.meta) == f'{{"m": {deep.replace("NaN", "null")}}}\n'


@pytest.mark.parametrize(
    ("name", "content", "remedy"),
    [
        ("a.docx", b"PK\x03\x04\x14\0", "plain text"),
        ("a.csv", b"PK\x03\x04\x14\0", "CSV"),
        ("a.pdf", b"%PDF-1.4\n1 0 obj", "pdftotext"),
    ],
)
def test_a_document_is_refused_with_the_remedy(name, content, remedy, read):
    texts, (error,), _ = read(name, content)
    assert not texts and "no text file" in error and remedy in error


def test_a_gzip_bomb_is_refused_before_its_first_record(read):
    packed = gzip.compress(json.dumps({"text": "a " * 500_000}).encode() + b"\n", mtime=0) * 9
    texts, (error,), _ = read("a.jsonl.gz", packed)
    assert not texts and "--max-gzip-ratio" in error
    assert len(read("a.jsonl.gz", packed, max_gzip_ratio=2000)[0]) == 9


def test_a_cut_gzip_gives_the_records_before_the_cut(read):
    whole = gzip.compress(json.dumps(ROWS[0]).encode() + b"\n", mtime=0)
    texts, (error,), _ = read("a.jsonl.gz", whole + whole[:-20])
    assert [each.text for each in texts] == [ONE] and "ended before" in error


def test_a_long_run_of_punctuation_is_refused(read):
    assert read("a.txt", f"Hi {'=' * 1000} {'_' * 1000}")[0]
    texts, (error,), _ = read("a.txt", "Hi " + "=*_" * 400)
    assert not texts and "1,200 punctuation marks in a row at character 3" in error
    assert read("a.txt", "Hi " + "=*_" * 400, max_punctuation=1200)[0]
