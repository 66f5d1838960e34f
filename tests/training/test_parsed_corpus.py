import pytest
import spacy

from spacy_anaphora import AnaphoraError
from spacy_anaphora.corpora.formats import write_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.training import parsed_corpus
from spacy_anaphora.training.parsed_corpus import ParsedCorpus


def test_parses_are_cached_and_parts_are_disjoint(tmp_path, sample, monkeypatch):
    write_corpus(sample, tmp_path / "gold/a.spacy", lang="en", report=Report())

    def read(part):
        corpus = ParsedCorpus(tmp_path / "gold", ["en_core_web_sm"], tmp_path / "cache", part)
        return list(corpus(spacy.blank("en")))

    for example in read("all"):
        assert example.predicted.has_annotation("DEP")
        assert example.predicted._.anaphora_clusters is None
        assert example.reference._.anaphora_clusters
    monkeypatch.delattr(parsed_corpus, "load_model")
    fit, held_out = ([example.text for example in read(part)] for part in ("fit", "held_out"))
    assert fit and held_out
    assert sorted(fit + held_out) == sorted(record.text for record in sample)


def test_a_missing_corpus_is_named(tmp_path):
    with pytest.raises(AnaphoraError, match=r"no corpus at .*nowhere"):
        list(ParsedCorpus(tmp_path / "nowhere", ["en_core_web_sm"], None, "all")(spacy.blank("en")))
