"""A component is thin: it predicts, then writes, and does not hold its pipeline."""

import gc
import pickle
import weakref

import pytest
import spacy
from spacy.training import Example
from thinc.api import Adam

from spacy_anaphora import add_pipes
from spacy_anaphora.corpora.docs import record_to_doc
from spacy_anaphora.document.cleaned import cleaned_view_of
from spacy_anaphora.document.record import Record

TEXT = "Clara met Daniel at the station. She gave him her ticket."


@pytest.mark.parametrize("text", [TEXT, TEXT.upper()])
def test_predict_leaves_the_doc_alone(english, parse, summary, monkeypatch, text):
    monkeypatch.setattr(english.get_pipe("anaphor_detector"), "names", {"Bo": {"aliases": []}})
    doc = parse(text)
    for _, stage in english.pipeline[-4:]:
        before = doc.to_bytes()
        answer = stage.predict([doc])
        assert doc.to_bytes() == before
        stage.set_annotations([doc], answer)
        stage.set_annotations([], stage.predict([]))
    assert summary(doc) == summary(english(text))


def test_a_sourced_pipe_lets_its_source_go_and_still_cleans_text(english, parse, summary):
    source, nlp = spacy.blank("en", vocab=english.vocab), spacy.blank("en", vocab=english.vocab)
    for name in english.pipe_names[:-4]:
        source.add_pipe(name, source=english)
    for name in add_pipes(source, "fast").pipe_names[-4:]:
        nlp.add_pipe(name, source=source)
    source = weakref.ref(source)
    gc.collect()
    assert source() is None
    doc = nlp(parse(TEXT.upper()))
    assert cleaned_view_of(doc).doc.text.startswith("Clara met")
    assert summary(doc) == summary(english(TEXT.upper()))


def test_a_pickled_pipeline_is_the_host_of_its_own_components():
    nlp = pickle.loads(pickle.dumps(add_pipes(spacy.blank("en"), "rap")))
    assert [stage.host.nlp for _, stage in nlp.pipeline] == [nlp] * 3


def test_a_scorer_gets_the_rules_of_its_component():
    stage = add_pipes(spacy.blank("pt"), "arm2").get_pipe("anaphor_detector")
    stage.scorer = lambda examples, rules=None, **settings: {"rules": rules}
    assert stage.score([])["rules"] is stage.rules


def test_a_language_without_a_lexicon_can_be_trained(clusters):
    nlp, rules = spacy.blank("xx"), ["anaphor_detector", "candidate_finder"]
    for name in rules:
        nlp.add_pipe(name)
    model = {"@architectures": "spacy_anaphora.MentionRanker.v1"}
    nlp.add_pipe("antecedent_ranker", config={"model": model})
    doc = spacy.tokens.Doc(
        nlp.vocab,
        ["Ana", "vino", "Ella", "ríe"],
        pos=["PROPN", "VERB", "PRON", "VERB"],
        morphs=["", "", "PronType=Prs", ""],
        heads=[1, 1, 3, 3],
        deps=["nsubj", "ROOT", "nsubj", "ROOT"],
    )
    gold = record_to_doc(Record("", doc.text, (((0, 3), (9, 13)),)), nlp)
    examples = [Example(doc, gold)]
    nlp.initialize(lambda: examples)
    optimizer = Adam(0.01)
    for _ in range(5):
        nlp.update(examples, sgd=optimizer, annotates=rules)
    assert clusters(nlp(doc)) == [["Ana", "Ella"]]
