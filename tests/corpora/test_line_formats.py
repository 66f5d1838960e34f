"""The formats with a document a line: JSONL, e2e-coref, fastcoref, GAP, WinoBias, Winogender."""

import json

import pytest

from spacy_anaphora.corpora.formats import read_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.errors import AnaphoraError

TEXT = "Odile paused. She yawned."
SIMPLE = {"text": TEXT, "clusters": [[[0, 5], [14, 17]]]}
SENTENCES = [["Odile", "paused", "."], ["She", "yawned", "."]]
GAP = (
    "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL\n"
    'item-1\t"Hi," Ada told Bea as she left.\tshe\t22\tAda\t6\tTRUE\tBea\t15\tFALSE\t-\n'
)


@pytest.fixture
def read(tmp_path):
    def read(content, *, format=None):
        path, report = tmp_path / "sample", Report()
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf8")
        return list(read_corpus(path, lang="en", format=format, report=report)), report

    return read


def words(record):
    return [[record.text[start:end] for start, end in cluster] for cluster in record.clusters]


@pytest.mark.parametrize(
    "content",
    [
        SIMPLE,
        [SIMPLE],
        json.dumps(SIMPLE, indent=2),
        f"\ufeff\n{json.dumps(SIMPLE)}\r\n\r\n",
        SIMPLE | {"version": 1, "references": None, "source": "mine"},
        SIMPLE | {"clusters": [[[14.0, 18], [0, 5]], []]},
        SIMPLE | {"clusters_strings": [["Odile", "She"]], "tokens": ["Odile"]},
        {"doc_key": "d", "sentences": SENTENCES, "clusters": [[[0, 0], [3, 3]]], "speakers": []},
        {"tokens": SENTENCES[0] + SENTENCES[1], "clusters": [[[0, 0], [3, 3]]]},
        {"sentences": SENTENCES, "clusters": [[[1, 1]]], "predicted_clusters": [[[0, 0], [3, 3]]]},
        {
            "sentences": [["[CLS]", "Od", "##ile", "paused", ".", "She", "yawned", ".", "[SEP]"]],
            "subtoken_map": [0, 0, 0, 1, 2, 3, 4, 5, 5],
            "sentence_map": [0, 0, 0, 0, 0, 1, 1, 1, 1],
            "clusters": [[[1, 2], [5, 5]]],
        },
    ],
)
def test_json_dialects_read_alike(content, read):
    (record,), report = read(content)
    assert (record.text, words(record)) == (TEXT, [["Odile", "She"]])
    assert not report.problems


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "format version is 2"),
        ({"text": None}, 'expected a string in "text"'),
        ({"text": "\ud83d"}, "half of a surrogate pair"),
        ({"clusters": [[0, 5]]}, r"expected \[start, end\]"),
        ({"clusters": [[[0, True]]]}, r"expected \[start, end\]"),
        ({"clusters": [[[20, 99]]]}, "the offsets 20 to 99 are no range"),
        ({"clusters": [[[-3, -1]]]}, "the offsets -3 to -1 are no range"),
        ({"clusters_strings": [["Odile", "He"]]}, "clusters_strings"),
        ({"sentences": SENTENCES}, "could count characters or tokens"),
        ({"tokens": [[0, 5], [3, 8]]}, "out of order"),
        ({"references": [{"relation": "bridge"}]}, 'needs a "relation"'),
        ({"coverage": "most"}, "\"coverage\" is 'most'"),
    ],
)
def test_a_bad_line_is_named(change, message, read):
    with pytest.raises(AnaphoraError, match=f"sample, line 3: .*{message}"):
        read(f"{json.dumps(SIMPLE)}\n\n{json.dumps(SIMPLE | change)}\n", format="jsonl")


@pytest.mark.parametrize("line", ['{"text": "a", ', "[" * 100_000, "7", '{"text": "a"}'])
def test_a_line_that_is_no_document(line, read):
    with pytest.raises(AnaphoraError, match="sample, line 2: "):
        read(f"{json.dumps(SIMPLE)}\n{line}")


def test_naming_e2e_settles_what_offsets_count(read):
    (record,), _ = read(
        {"text": TEXT, "sentences": SENTENCES, "clusters": [[[0, 1]]]}, format="e2e"
    )
    assert words(record) == [["Odile paused"]]


def test_token_offsets_include_their_end(read):
    with pytest.raises(AnaphoraError, match=r"\[5, 6\] does not lie within the 6 tokens"):
        read({"sentences": SENTENCES, "clusters": [[[5, 6]]]})


def test_offsets_that_look_shifted_are_noted(read):
    _, report = read(SIMPLE | {"text": f" {TEXT}"})
    assert [(note.kind, note.line) for note in report.notes] == [("mention that cuts a word", 1)]
    assert not read(SIMPLE)[1].notes


def test_mentions_that_cannot_be_kept_are_counted(read):
    (record,), report = read(SIMPLE | {"clusters": [[[0, 5], [5, 6]], [[0, 5]]]})
    assert words(record) == [["Odile"]]
    assert report.counts == {"empty mention": 1, "duplicate mention": 1}


@pytest.mark.parametrize(
    "content",
    [
        GAP,
        GAP.replace('"Hi," Ada told Bea as she left.', '"""Hi,"" Ada told Bea as she left."'),
        GAP.replace("\t", ",").replace('"Hi," Ada', '"""Hi,"" Ada').replace("left.", 'left."'),
        GAP.replace("\n", "\t\t\n") + "\t" * 12,
        GAP.replace("TRUE", "1").replace("FALSE", "False"),
        GAP.replace("\t-\n", "\n"),
    ],
)
def test_gap_clusters_the_pronoun_with_the_true_name(content, read):
    (record,), report = read(content)
    assert (record.id, record.coverage) == ("item-1", "mentions")
    assert record.text == '"Hi," Ada told Bea as she left.'
    assert words(record) == [["Ada", "she"], ["Bea"]]
    assert not report.problems


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\t22\t", "\t21\t", "line 2: the text does not have 'she'"),
        ("TRUE", "maybe", "line 2: a-coref is 'maybe'"),
        ("\tFALSE\t-", "", "line 2: expected 11 columns, found 9"),
        ("\tB-coref", "", "line 1: the header lacks the columns b-coref"),
    ],
)
def test_broken_gap(old, new, message, read):
    with pytest.raises(AnaphoraError, match=message):
        read(GAP.replace(old, new))


def test_winobias(read):
    (record,), _ = read("7 The pilot thanked [the porter] for [her] help.\n")
    assert record.text == "The pilot thanked the porter for her help."
    assert words(record) == [["the porter", "her"]]


def test_winogender(read):
    (record,), _ = read(
        "sentid\tsentence\npilot.someone.1.male.txt\tThe pilot woke someone as he snored.\n"
    )
    assert words(record) == [["The pilot"], ["someone", "he"]]
