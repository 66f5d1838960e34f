import json

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_anaphora import AnaphoraError, to_dict, write_coref_clusters
from spacy_anaphora.corpora.docs import record_to_doc
from spacy_anaphora.corpora.formats import read_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.document.annotation import Relation
from spacy_anaphora.document.record import Record, Reference

TEXT = "Nora met Omar. She waved and he smiled. They left."
RECORD = Record(
    "",
    TEXT,
    clusters=(((0, 4), (15, 18)), ((9, 13), (29, 31))),
    references=(Reference((40, 44), ((0, 4), (9, 13)), Relation.SPLIT),),
)


@pytest.fixture
def doc():
    return record_to_doc(RECORD, spacy.blank("en"))


def test_to_dict_is_plain_json(english):
    doc = english("Clara and Tom are here. They are tired.")
    data = to_dict(doc)
    assert json.loads(json.dumps(data, allow_nan=False)) == data
    assert data["mentions"][0] == {
        "start": 0,
        "end": 13,
        "text": "Clara and Tom",
        "kind": "coordination",
        "is_anaphor": True,
        "head": [0, 5],
        "members": [[0, 5], [10, 13]],
    }


def test_to_dict_of_a_gold_doc(doc):
    data = to_dict(doc)
    assert (data["version"], data["text"]) == (1, TEXT)
    assert data["resolved"].startswith("Nora met Omar. Nora waved and Omar smiled.")
    assert data["clusters"] == [[[0, 4], [15, 18]], [[9, 13], [29, 31]]]
    assert data["main_mentions"] == [[0, 4], [9, 13]]
    assert data["links"][-1] == {
        "anaphor": [40, 44],
        "antecedents": [[0, 4], [9, 13]],
        "relation": "split",
        "probability": 1.0,
    }


def test_to_dict_reads_back_as_a_corpus(doc, tmp_path):
    path = tmp_path / "out.jsonl"
    path.write_text(json.dumps(to_dict(doc)) + "\n")
    (record,) = read_corpus(path, lang="en", report=Report())
    assert (record.text, record.clusters) == (TEXT, RECORD.clusters)


def test_numbered_groups_are_written_on_request_and_replaced(doc):
    assert not [key for key in doc.spans if key.startswith("coref")]
    doc.spans["coref_clusters_7"] = doc.spans["coref_clusters_old"] = [doc[1:2]]
    assert write_coref_clusters(write_coref_clusters(doc)) is doc
    (copy,) = DocBin(docs=[doc]).get_docs(doc.vocab)
    groups = {k: [span.text for span in group] for k, group in copy.spans.items() if "coref" in k}
    assert groups == {
        "coref_clusters_old": ["met"],
        "coref_clusters_1": ["Nora", "She"],
        "coref_clusters_2": ["Omar", "he"],
    }


def test_a_clitic_is_written_as_its_token():
    record = Record("", "O Rui saiu. Vi-o.", clusters=(((0, 5), (15, 16)),))
    doc = write_coref_clusters(record_to_doc(record, spacy.blank("pt")), prefix="chain")
    assert [span.text for span in doc.spans["chain_1"]] == ["O Rui", "Vi-o"]


@pytest.mark.parametrize("function", [to_dict, write_coref_clusters])
def test_a_doc_without_links_is_refused(function):
    with pytest.raises(AnaphoraError, match="no links or clusters"):
        function(spacy.blank("en")("She left."))
