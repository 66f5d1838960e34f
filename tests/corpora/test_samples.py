"""The fuzzer's samples are sound, and what it found in them stays mended."""

import shutil
from pathlib import Path

import pytest

from spacy_anaphora.corpora.conll.responses import write_response
from spacy_anaphora.corpora.formats import find_files, read_corpus, write_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.errors import AnaphoraError

SAMPLES = Path(__file__).parent.parent / "fixtures" / "annotated"
PAIRS = {
    "gap": [["Zoë", "She"], ["van"]],
    "winobias": [["Zoë", "she"]],
    "winogender": [["The dealer", "she"], ["the buyer"]],
}
STORIES = """brat conll2012 corefud corref-pt e2e glozz jsonl label-studio litbank-tsv mmax mmax2
semeval spacy webanno""".split()


def read(path, format=None):
    return list(read_corpus(path, lang="en", format=format, report=Report()))


def words(record):
    return [[record.text[start:end] for start, end in cluster] for cluster in record.clusters]


@pytest.fixture
def changed(tmp_path):
    def changed(name, old, new):
        format, file = name.split("/")
        folder = shutil.copytree(SAMPLES / format, tmp_path / format)
        content = (folder / file).read_text("utf8")
        assert old in content
        (folder / file).write_text(content.replace(old, new), "utf8")
        return folder

    return changed


@pytest.mark.parametrize("format", [*STORIES, *PAIRS])
def test_each_sample_is_recognised_and_read(format):
    assert find_files(SAMPLES / format, report=Report())[0].name == format
    records = read(SAMPLES / format)
    for record in records[:1] if format in PAIRS else records:
        assert words(record) == PAIRS.get(format, [["Zoë", "her", "She"], ["her van", "it"]])


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("winogender/van.tsv", "sentid\tsentence", 'Items\n\n"SentID"\t"Sentence"'),
        ("winogender/van.tsv", "\t", ";"),
        ("winogender/van.tsv", "\n", "\tRemarks\n"),
        ("label-studio/van.json", '"id": 1,', '"id": 1.0,'),
        ("winobias/van.txt", "1 ", "1\xa0"),
        pytest.param("corefud/van.conllu", "object-2", "object-" + "9" * 5000, id="long head"),
        ("jsonl/van.jsonl", '"version": 1', '"version": 1.0'),
        ("label-studio/van.json", '"type": "labels"', '"type": "taxonomy"'),
    ],
)
def test_harmless_changes(name, old, new, changed):
    assert read(changed(name, old, new)) == read(SAMPLES / name.partition("/")[0])


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("winobias/van.txt", "[it]", "[it", "line 2: unmatched bracket"),
        ("jsonl/van.jsonl", '"version": 1', '"version": "1"', "not a number"),
    ],
)
def test_refusals(name, old, new, message, changed):
    with pytest.raises(AnaphoraError, match=message):
        read(changed(name, old, new))


def test_offsets_that_have_slipped_are_noted_in_our_own_format_too(changed):
    report = Report()
    list(read_corpus(changed("jsonl/van.jsonl", "ë", "e\u0308"), lang="en", report=report))
    assert [note.kind for note in report.notes] == ["mention that cuts a word"]


def test_ancora_s_sample_has_a_clitic_a_relative_and_a_dropped_subject():
    (record,) = read_corpus(SAMPLES / "ancora", lang="es", report=Report(strict=True))
    assert words(record) == [["Zoë", "su"], ["su furgoneta que fallaba", "la"]]
    assert [record.text[slice(*link.anaphor)] for link in record.references] == ["que"]
    assert [record.text[slice(*zero.verb)] for zero in record.zeros] == ["Quiere"]


def test_an_empty_word_is_no_token(changed, tmp_path):
    records = read(changed("mmax2/van_words.xml", ">sold<", "><"))
    write_corpus(records, tmp_path / "out.jsonl", lang="en", report=Report())
    assert read(tmp_path / "out.jsonl")[0].text == "Zoë her van. She missed it."


@pytest.mark.parametrize("content", ["", "#begin documents\nZoë\t(1)\n"])
def test_a_response_has_the_documents_of_its_sources(content, tmp_path):
    files = [SAMPLES / "conll2012" / "van.conll", tmp_path / "odd.conll"]
    files[1].write_text(content, "utf8")
    records = [record for file in files for record in read(file)]
    text = write_response(files, records, format="conll2012", lang="en", report=Report())
    (tmp_path / "out.conll").write_text(text, "utf8")
    assert [(r.id, words(r)) for r in read(tmp_path / "out.conll")] == [
        (r.id, words(r)) for r in records
    ]
