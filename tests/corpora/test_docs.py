"""Records as Docs, and .spacy files."""

import pickle
import zlib
from dataclasses import replace

import numpy as np
import pytest
import srsly
from spacy.tokens import Doc, DocBin
from spacy.training import Corpus

from spacy_anaphora.corpora.docs import blank_pipeline, doc_to_record, record_to_doc
from spacy_anaphora.corpora.formats import read_corpus, write_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.document import storage
from spacy_anaphora.document.annotation import Kind, Relation
from spacy_anaphora.document.record import Record, Reference
from spacy_anaphora.errors import AnaphoraError

RUI, BOOK, THAT, HE, IT = (0, 3), (10, 17), (18, 21), (28, 31), (36, 37)
RECORD = Record(
    id="livro",
    text="Rui achou o livro que caiu. Ele leu-o.",
    clusters=((RUI, HE), (IT,)),
    references=(Reference(THAT, (BOOK,), Relation.RELATIVE),),
    heads={BOOK: (12, 17)},
    coverage="entities",
)


@pytest.fixture
def nlp():
    return blank_pipeline("xx")


def read(path):
    return list(read_corpus(path, lang="xx", report=Report()))


def test_what_a_gold_doc_stores(nlp):
    doc = record_to_doc(RECORD, nlp)
    mentions = storage.read_mentions(doc)
    resolution = storage.read_resolution(doc, mentions)
    assert doc.text == RECORD.text
    assert list(zip(mentions.start, mentions.end, strict=True)) == [RUI, BOOK, THAT, HE, IT]
    assert mentions.is_anaphor.tolist() == [False, False, True, True, False]
    assert mentions.head_start.tolist() == [-1, 12, -1, -1, -1]
    assert resolution.cluster.tolist() == [0, 1, 2, 0, 4]
    assert (resolution.anaphor.tolist(), resolution.antecedent.tolist()) == ([2, 3], [1, 0])
    assert resolution.relation.tolist() == [Relation.RELATIVE, Relation.IDENTITY]
    assert resolution.probability.tolist() == [1, 1]
    assert (storage.read_meta(doc)["id"], storage.read_coverage(doc)) == ("livro", "entities")


@pytest.mark.parametrize("clusters", [RECORD.clusters, ((RUI, HE), (BOOK,), (IT,))])
def test_an_antecedent_is_a_singleton_only_if_annotated_as_one(clusters, nlp):
    assert (
        doc_to_record(record_to_doc(replace(RECORD, clusters=clusters), nlp)).clusters == clusters
    )


def test_predictions_keep_noun_phrases_but_not_relative_pronouns_as_singletons(nlp):
    doc = record_to_doc(RECORD, nlp)
    mentions = storage.read_mentions(doc)
    resolution = storage.read_resolution(doc, mentions)
    mentions = replace(mentions, kind=np.full(len(mentions), Kind.NOMINAL))
    storage.write_mentions(doc, mentions)
    assert doc_to_record(doc).clusters == ((RUI,), (BOOK,), (THAT,), (HE,), (IT,))
    storage.write_resolution(doc, mentions, resolution)
    assert doc_to_record(doc).clusters == ((RUI, HE), (BOOK,), (IT,))


def test_spacy_trains_on_the_same_text_without_the_answers(nlp, tmp_path):
    write_corpus([RECORD], tmp_path / "a.spacy", lang="xx", report=Report())
    (example,) = Corpus(tmp_path / "a.spacy")(nlp)
    assert example.predicted.text == RECORD.text
    assert not example.predicted.spans
    assert doc_to_record(example.reference).clusters == RECORD.clusters


def test_clusters_of_spacy_experimental(nlp, tmp_path):
    doc = nlp("Kim hid when she heard")
    doc.spans["coref_clusters_1"] = [doc[0:1], doc[3:4]]
    DocBin(docs=[doc, nlp("Nobody here")]).to_disk(tmp_path / "a.spacy")
    assert [(r.id, r.clusters) for r in read(tmp_path / "a.spacy")] == [
        ("a_1", (((0, 3), (13, 16)),)),
        ("a_2", ()),
    ]


def test_docs_without_annotation_are_refused(nlp, tmp_path):
    with pytest.raises(AnaphoraError, match="no anaphora annotation"):
        doc_to_record(Doc(nlp.vocab, words=["Hello"]))
    DocBin(docs=[nlp("Hello")]).to_disk(tmp_path / "a.spacy")
    with pytest.raises(AnaphoraError, match="none of its Docs"):
        read(tmp_path / "a.spacy")


def test_a_pickle_is_never_loaded(tmp_path):
    witness = tmp_path / "unpickled"

    class Payload:
        def __reduce__(self):
            return witness.touch, ()

    payload = pickle.dumps(Payload())
    as_array = {b"nd": True, b"kind": b"O", b"type": "|O", b"shape": [1], b"data": payload}
    for content in (payload, zlib.compress(payload), zlib.compress(srsly.msgpack_dumps(as_array))):
        (tmp_path / "a.spacy").write_bytes(content)
        with pytest.raises(AnaphoraError, match=r"a\.spacy: not a \.spacy file"):
            read(tmp_path / "a.spacy")
    assert not witness.exists()


def test_offsets_outside_the_text_are_refused(nlp, tmp_path):
    docbin = DocBin(docs=[nlp("Rui")])
    gold = record_to_doc(RECORD, nlp)
    docbin.span_groups[0] = gold.spans.to_bytes()
    docbin.strings |= DocBin(docs=[gold]).strings
    docbin.to_disk(tmp_path / "a.spacy")
    with pytest.raises(AnaphoraError, match="no range of the text"):
        read(tmp_path / "a.spacy")


def test_a_file_cut_short(tmp_path):
    path = tmp_path / "a.spacy"
    write_corpus([RECORD], path, lang="xx", report=Report())
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(AnaphoraError, match="damaged"):
        read(path)


def test_a_span_cut_short(tmp_path):
    path = tmp_path / "a.spacy"
    write_corpus([RECORD], path, lang="xx", report=Report())
    docbin = DocBin().from_disk(path)
    group = srsly.msgpack_dumps({"name": "a", "attrs": {}, "spans": [b"short"]})
    docbin.span_groups = [srsly.msgpack_dumps({group: ["a"]})]
    docbin.to_disk(path)
    with pytest.raises(AnaphoraError, match=r"damaged.*unpack requires"):
        read(path)
