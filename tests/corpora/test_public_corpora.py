"""The public corpora convert with the counts of their sources, counted here without the readers."""

import re
from pathlib import Path

import pytest

from spacy_anaphora.corpora.formats import find_files, read_corpus
from spacy_anaphora.corpora.report import Report

CORPORA = Path(__file__).resolve().parents[3] / "shared" / "corpora"
pytestmark = pytest.mark.skipif(not CORPORA.is_dir(), reason="the public corpora are not here")


def last_column_brackets(data):
    rows = (line for line in data.splitlines() if line.strip() and not line.startswith(b"#"))
    return sum(row.split()[-1].count(b"(") for row in rows)


def entity_brackets(data):
    return sum(value.count(b"(") for value in re.findall(rb"[\t|]Entity=([^|\n]*)", data))


def begun(data):
    return data.count(b"begin document")


def newdocs(data):
    return data.count(b"# newdoc")


def lines(data):
    return len(data.strip().splitlines())


def items(data):
    return lines(data) - 1


@pytest.mark.parametrize(
    ("folder", "lang", "format", "documents", "mentions"),
    [
        ("gum/dep", "en", "corefud", newdocs, entity_brackets),
        ("gum/coref/ontogum/conllu", "en", "corefud", newdocs, entity_brackets),
        ("gum/coref/gum/conll", "en", "conll2012", begun, last_column_brackets),
        ("gum/coref/ontogum/conll", "en", "conll2012", begun, last_column_brackets),
        ("litbank/coref/conll", "en", "conll2012", begun, last_column_brackets),
        ("gicoref/GICoref", "en", "conll2012", begun, last_column_brackets),
        ("corref-pt/semeval", "pt", "semeval", begun, last_column_brackets),
        ("summ-it/semeval", "pt", "semeval", begun, last_column_brackets),
        ("gap", "en", "gap", items, lambda data: 3 * items(data)),
        ("winogender", "en", "winogender", items, lambda data: 3 * items(data)),
        ("winobias", "en", "winobias", lines, lambda data: data.count(b"[")),
    ],
)
def test_every_mention_is_kept_or_reported(folder, lang, format, documents, mentions):
    if not (CORPORA / folder).is_dir():
        pytest.skip(f"{folder} is not here")
    found, files = find_files(CORPORA / folder, report=Report())
    assert found.name == format
    # Some ten files, spread over the genres, keep the test quick.
    for file in files[:: max(len(files) // 10, 1)]:
        data, report = file.read_bytes(), Report()
        records = list(read_corpus(file, lang=lang, format=format, report=report))
        kept = sum(len(cluster) for record in records for cluster in record.clusters)
        lost = report.counts["duplicate mention"] + report.counts["zero mention"]
        assert (len(records), kept + lost) == (documents(data), mentions(data)), file


def test_gum_sentences_read_as_their_text_comments():
    files = sorted((CORPORA / "gum" / "dep").glob("GUM_news_*.conllu"))
    assert files
    for file in files:
        (record,) = read_corpus(file, lang="en", report=Report())
        expected = re.findall(r"^# text = (.*)$", file.read_text("utf8"), re.MULTILINE)
        assert [record.text[start:end] for start, end in record.sentences] == expected
