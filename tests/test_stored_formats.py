"""What an earlier release stored must open, whole. The files are never made again."""

import json

import spacy
from spacy.tokens import DocBin

from spacy_anaphora import Conversation, resolve_text, to_dict
from spacy_anaphora.document.cleaned import cleaned_view_of


def test_a_doc_of_format_1(root, english, clusters):
    (doc,) = DocBin().from_disk(root / "tests/fixtures/doc-v1.spacy").get_docs(english.vocab)
    expected = json.loads((root / "tests/fixtures/doc-v1.json").read_text(encoding="utf8"))
    assert {key: to_dict(doc)[key] for key in expected} == expected
    assert all(link.candidates for link in doc._.anaphora_links if link.probability < 1)
    # Its hints, too: nothing else would join these.
    assert clusters(english(doc))[0][:2] == ["the station", "The building"]


def test_released_partition_weights_bring_their_pool(root, english, summary):
    saved, text = root / "tests/fixtures/pipeline-v1/partition_ranker", "Ann Lee sang. Ann left."
    configs = {"pool": {"@misc": "spacy_anaphora.decoding_pool.v1"}}, {}
    old, bare = (spacy.blank("en").add_pipe("partition_ranker", config=x) for x in configs)
    shipped = bare.to_bytes()
    before = summary(bare(english(text)))
    answers = [summary(each.from_disk(saved)(english(text))) for each in (old, bare)]
    assert answers[0] == answers[1] != before
    assert summary(bare.from_bytes(shipped)(english(text))) == before


def test_a_pipeline_of_format_1(root, parse, clusters):
    folder = root / "tests/fixtures/pipeline-v1"
    nlp = spacy.blank("en").from_config(spacy.util.load_config(folder / "config.cfg"))
    for name, stage in nlp.pipeline:
        stage.from_disk(folder / name)
        assert stage.to_bytes() == (folder / name / "model.msgpack").read_bytes()
    doc = nlp(parse("Clara met Daniel at the station. She gave him her ticket."))
    assert clusters(doc) == [["Clara", "She", "her"], ["Daniel", "him"]]


def test_a_cleaned_view_of_format_1(root, english):
    (doc,) = DocBin().from_disk(root / "tests/fixtures/cleaned-v1.spacy").get_docs(english.vocab)
    assert cleaned_view_of(doc).doc.text == "Clara met Daniel. She showed him XQA."
    expected = "**Clara** met [Daniel](/d). Clara showed Daniel `it`."
    assert resolve_text(doc, threshold=0.0).text == expected


def test_a_conversation_of_format_1(root, english):
    saved = (root / "tests/fixtures/conversation-v1.json").read_text(encoding="utf8")
    conversation = Conversation.from_json(english, saved)
    assert conversation.to_json()["memory"] == json.loads(saved)["memory"]
    assert conversation.add("When did she die?", "User").text == "When did Marie Curie die?"
