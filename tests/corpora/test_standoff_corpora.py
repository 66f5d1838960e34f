"""The public corpora, against counts taken from their files with regular expressions alone."""

import re
from functools import cache
from pathlib import Path

import pytest

from spacy_anaphora.corpora.formats import read_corpus
from spacy_anaphora.corpora.report import Report

CORPORA = Path(__file__).resolve().parents[3] / "shared" / "corpora"


@cache
def read(folder, lang="pt"):
    if not (CORPORA / folder).is_dir():
        pytest.skip(f"{folder} is not there")
    report = Report()
    return list(read_corpus(CORPORA / folder, lang=lang, report=report)), report


def found(files, pattern):
    """The matches in each file."""
    texts = (file.read_text("latin-1") for file in sorted(CORPORA.glob(files)))
    return [re.findall(pattern, text, re.MULTILINE) for text in texts]


def count(files, pattern):
    return sum(map(len, found(files, pattern)))


def mentions(records):
    return sum(len(cluster) for record in records for cluster in record.clusters)


def chains(record):
    """Letters only: spaces and quotation marks differ between the layouts of a corpus."""
    return sorted(
        [re.sub(r"\W", "", record.text[start:end]) for start, end in cluster]
        for cluster in record.clusters
    )


def test_litbank_tables():
    records, report = read("litbank/coref/tsv", "en")
    files = "litbank/coref/tsv/*.ann"
    assert mentions(records) == count(files, "^MENTION")
    assert report.counts == {"link of another type": count(files, "^(COP|APPOS)")}
    for record, names in zip(records, found(files, r"^COREF\t\S+\t(.*)"), strict=True):
        sizes = sorted(n for name in set(names) if (n := names.count(name)) > 1)
        assert sorted(len(cluster) for cluster in record.clusters if len(cluster) > 1) == sizes


def test_litbank_brat_has_the_chains_of_the_tables():
    records, report = read("litbank/coref/brat", "en")
    marked = count("litbank/coref/brat/*.ann", r"^T\d+\t(PROP|NOM|PRON)_[A-Z]{3} ")
    assert mentions(records) + report.counts["duplicate mention"] == marked
    assert list(map(chains, records)) == list(map(chains, read("litbank/coref/tsv", "en")[0]))


def test_summ_it():
    records, report = read("summ-it/mmax")
    files = "summ-it/mmax/*/*.markables.xml"
    assert mentions(records) == count(files, "<markable ")
    for record, names in zip(records, found(files, r'member="(\w+)"'), strict=True):
        sizes = sorted(n for name in set(names) if (n := names.count(name)) > 1)
        assert sorted(len(cluster) for cluster in record.clusters if len(cluster) > 1) == sizes
    assert "original text not used" not in report.summary()


def test_parcor_full():
    records, report = read("parcor-full")
    files = "parcor-full/**/*_coref_level.xml"
    assert len(records) == len(found(files, "<markables"))
    assert report.counts["discontinuous mention"] == count(files, r'span="[^"]*,')
    zeros = sum(len(record.zeros) for record in records)
    assert mentions(records) + zeros + len(report.problems) == count(files, "<markable ")
    sentences = found("parcor-full/**/*_sentence_level.xml", 'span="([^"]*)"')
    assert [len(record.sentences) for record in records] == [len(set(s)) for s in sentences]


def test_corref_pt():
    records, report = read("corref-pt/xml")
    assert mentions(records) + len(report.problems) == count("corref-pt/xml/*", "<sn ")
    assert report.counts["mention not in the text"] < 10
    assert "original text not used" not in report.summary()
    assert not any(re.search("Ã[£§©]", record.text) for record in records)


def test_glozz_samples_hold_no_coreference():
    records, report = read("glozz-samples", "en")
    files = "glozz-samples/*.aa"
    assert [r.text for r in records] == [f.read_text() for f in sorted(CORPORA.glob("glozz*/*.ac"))]
    annotations = count(files, "<(unit|relation|schema) ") - count(files, ">paragraph<")
    assert (mentions(records), len(report.problems)) == (0, annotations)
    assert {note.kind for note in report.notes} <= {"skipped file"}
