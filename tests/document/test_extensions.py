import dataclasses
import gc
import pickle
import weakref

import pytest
from spacy.tokens import Doc, DocBin

from spacy_anaphora import AnaphoraError

TEXT = "Clara Reyes met Daniel at the station. She gave him her ticket, which was wet."
OTHER = "Tom and Alice bought a boat. They painted it."


def through_docbin(doc):
    data = DocBin(docs=[doc]).to_bytes()
    return next(DocBin().from_bytes(data).get_docs(type(doc.vocab)()))


TRIPS = {
    "bytes": lambda doc: Doc(type(doc.vocab)()).from_bytes(doc.to_bytes()),
    "docbin": through_docbin,
    "copy": lambda doc: doc.copy(),
    "pickle": lambda doc: pickle.loads(pickle.dumps(doc)),
    "json": lambda doc: Doc(type(doc.vocab)()).from_json(doc.to_json()),
    "from_docs": lambda doc: Doc.from_docs([doc]),
}


def test_clusters_links_and_mentions(english, clusters):
    doc = english(TEXT)
    assert clusters(doc) == [["Clara Reyes", "She", "her"], ["Daniel", "him"]]
    assert [cluster.main.text for cluster in doc._.anaphora_clusters] == ["Clara Reyes", "Daniel"]
    links = {link.anaphor.text: link for link in doc._.anaphora_links}
    assert (links["him"].relation, links["him"].antecedents[0].text) == ("identity", "Daniel")
    assert (links["which"].relation, links["which"].antecedents[0].head.text) == (
        "relative",
        "ticket",
    )
    probabilities = [probability for _, probability in links["him"].candidates]
    assert probabilities == sorted(probabilities, reverse=True)
    assert 0.5 < links["him"].probability <= sum(probabilities) + 0.001 <= 1.002
    for mention in doc._.anaphora_mentions:
        assert mention.text == mention.span.text == TEXT[mention.start_char : mention.end_char]
        assert mention.head in list(mention.span)


def test_a_coordination_has_members(english):
    doc = english(OTHER)
    both = doc._.anaphora_mentions[0]
    assert (both.kind, [member.text for member in both.members]) == (
        "coordination",
        ["Tom", "Alice"],
    )
    assert doc[7]._.anaphora_antecedents == (both,)
    assert doc[0:3]._.anaphora_cluster.main == both
    assert doc[0]._.anaphora_cluster is None


def test_tokens_and_spans(english):
    doc = english(TEXT)
    clara = doc._.anaphora_clusters[0]
    assert doc[1]._.anaphora_cluster == doc[0:2]._.anaphora_cluster == clara
    assert doc[8]._.anaphora_antecedents == (clara.main,)
    for words in (doc[2], doc[0:4], doc[3:3]):
        assert (words._.anaphora_antecedents, words._.anaphora_cluster) == ((), None)


def test_none_until_the_stage_has_run(english, parse):
    doc = parse(TEXT)
    assert doc._.anaphora_mentions is None
    english.get_pipe("anaphor_detector")(doc)
    assert all(mention.is_anaphor for mention in doc._.anaphora_mentions)
    assert doc._.anaphora_links is doc._.anaphora_clusters is doc[0]._.anaphora_antecedents is None


def test_results_are_frozen(english):
    doc = english(TEXT)
    for result, name in (
        (doc._.anaphora_mentions[0], "text"),
        (doc._.anaphora_links[0], "relation"),
        (doc._.anaphora_clusters[0], "main"),
    ):
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(result, name, None)


def test_a_mention_keeps_its_doc_alive_and_nothing_else_does(english):
    doc = english(TEXT)
    mention, alive = doc._.anaphora_mentions[0], weakref.ref(doc)
    del doc
    assert mention.span.text == "Clara Reyes"
    del mention
    gc.collect()
    assert alive() is None


@pytest.mark.parametrize("trip", TRIPS)
@pytest.mark.parametrize("text", [TEXT, OTHER, " "])
def test_annotation_survives(english, summary, trip, text):
    doc = english(text)
    assert summary(TRIPS[trip](doc)) == summary(doc)


@pytest.mark.parametrize("trip", TRIPS)
def test_a_clitic_survives(portuguese, summary, trip):
    doc = portuguese("A carta está pronta. O secretário enviá-la-á amanhã.")
    assert "la" in [mention.text for mention in doc._.anaphora_mentions]
    assert summary(TRIPS[trip](doc)) == summary(doc)


def test_joined_docs_keep_their_entities_apart(english, clusters):
    docs = [english(text) for text in (TEXT, "", OTHER, TEXT)]
    joined = Doc.from_docs(docs)
    assert clusters(joined) == [cluster for doc in docs for cluster in clusters(doc)]
    assert all(link.candidates == () for link in joined._.anaphora_links)


def test_docs_from_different_stages_are_refused(english, parse):
    early = english.get_pipe("anaphor_detector")(parse(OTHER))
    with pytest.raises(AnaphoraError, match="different stages"):
        _ = Doc.from_docs([english(TEXT), early])._.anaphora_clusters


@pytest.mark.parametrize("read_first", [False, True])
def test_merged_tokens(english, clusters, read_first):
    doc = english(TEXT)
    expected = clusters(doc.copy())
    if read_first:
        assert doc[8]._.anaphora_cluster is not None
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
        retokenizer.merge(doc[4:7])
        retokenizer.merge(doc[11:13])
    assert clusters(doc) == expected
    answers = {t.text: t._.anaphora_cluster.main.text for t in doc if t._.anaphora_cluster}
    assert answers == {
        "Clara Reyes": "Clara Reyes",
        "She": "Clara Reyes",
        "Daniel": "Daniel",
        "him": "Daniel",
    }
    assert [m.span.text for m in doc._.anaphora_mentions if m.text == "her"] == ["her ticket"]


def test_split_tokens(english, clusters):
    doc = english(TEXT)
    expected = clusters(doc.copy())
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[2], ["m", "et"], heads=[(doc[2], 1), (doc[2], 1)])
    assert clusters(doc) == expected
    assert all(mention.span.text == mention.text for mention in doc._.anaphora_mentions)
    assert doc[11].text == "him"
    assert doc[11]._.anaphora_cluster.main.text == "Daniel"
