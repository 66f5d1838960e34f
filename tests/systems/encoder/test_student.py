import gc
import multiprocessing
import pickle
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from spacy.tokens import Doc
from thinc.api import Adam, fix_random_seed

from spacy_anaphora import AnaphoraError, add_pipes, weights

TEXT = "Clara met Daniel at the station. She gave him her ticket."
TEXTS = [TEXT, "", "It rained.", "The hall was cold. " * 90 + TEXT, "the dog ate its food"]


def build(lang="en", **model):
    nlp = spacy.blank(lang)
    nlp.add_pipe("anaphor_detector")
    nlp.add_pipe("candidate_finder")
    nlp.add_pipe("antecedent_ranker", config={"model": model})
    return nlp


def model_of(nlp):
    ranker = nlp.get_pipe("antecedent_ranker")
    ranker.ensure_weights()
    return ranker.model


@pytest.fixture(scope="module")
def student():
    return build()


@pytest.fixture(scope="module")
def answers(parse):
    def describe(doc):
        links = doc._.anaphora_links
        return [
            (x.anaphor.start_char, x.antecedents[0].start_char, pytest.approx(x.probability, 1e-4))
            for x in links
        ]

    return lambda run: [describe(doc) for doc in run([parse(text) for text in TEXTS])]


@pytest.mark.parametrize(
    ("lang", "settings", "name"),
    [
        ("en", {}, "student"),
        ("en", {"mention_width": 128}, "mention_ranker"),
        ("pt", {}, "student"),
        ("es", {}, "student"),
        ("pt", {"pair_width": 64}, "mention_ranker"),
    ],
)
def test_the_default_is_the_encoder_where_there_is_one(lang, settings, name):
    assert model_of(build(lang, **settings)).name == name


def test_batches_threads_and_copies_change_no_answer(student, answers):
    alone = answers(lambda docs: map(student, docs))
    assert [len(links) > 0 for links in alone] == [True, False, False, True, True]
    assert answers(student.pipe) == alone
    with ThreadPoolExecutor(3) as pool:
        assert answers(lambda docs: pool.map(build(threads=2), docs)) == alone
    assert answers(pickle.loads(pickle.dumps(student)).pipe) == alone


def test_a_saved_pipeline_has_its_own_encoder(student, answers, tmp_path, monkeypatch):
    student.to_disk(tmp_path / "saved")
    monkeypatch.setattr(weights, "shipped_path", lambda *_: tmp_path / "nothing")
    assert answers(spacy.load(tmp_path / "saved").pipe) == answers(student.pipe)


def test_the_default_config_loads_weights_of_the_feature_network(answers):
    fast, nlp = add_pipes(spacy.blank("en"), "fast"), build()
    fast.remove_pipe("partition_ranker")
    nlp.get_pipe("antecedent_ranker").from_bytes(fast.get_pipe("antecedent_ranker").to_bytes())
    assert answers(nlp.pipe) == answers(fast.pipe)


def test_fine_tuning_changes_the_head_and_keeps_the_encoder(examples):
    fix_random_seed(0)
    nlp, optimizer = build(), Adam(0.0003)
    nlp.get_pipe("antecedent_ranker").initialize(lambda: examples, nlp=nlp, fine_tune=True)
    graph = model_of(nlp).attrs["encoder"].graph
    losses = [
        nlp.update(examples[:4], sgd=optimizer, annotates=nlp.pipe_names[:2])["antecedent_ranker"]
        for _ in range(8)
    ]
    assert losses[-1] < losses[0] / 2
    assert model_of(nlp).attrs["encoder"].graph == graph


def test_mentions_that_the_tokenizer_drops():
    own = {"mentions": {"@misc": "spacy_anaphora.span_mentions.v1", "spans_key": "mine"}}
    nlp = spacy.blank("en")
    nlp.add_pipe("anaphor_detector", config=own)
    nlp.add_pipe("candidate_finder", config=own)
    nlp.add_pipe("antecedent_ranker")
    parse = {"heads": [0, 0], "deps": ["ROOT", "dobj"], "tags": ["NN"] * 2, "pos": ["NOUN"] * 2}
    doc = Doc(nlp.vocab, ["\x01", "\x02"], **parse)
    doc.spans["mine"] = [doc[:1], doc[1:]]
    assert len(nlp(doc)._.anaphora_mentions) == 2


def test_threads_must_be_positive():
    with pytest.raises(AnaphoraError, match=r"`model\.threads` is 0"):
        build(threads=0)


def test_a_forked_process_can_drop_an_encoder_that_has_threads(parse):
    held = [build(threads=2)]
    held[0](parse(TEXT))
    encoder = weakref.ref(model_of(held[0]).attrs["encoder"])
    time.sleep(1)  # until its threads stop spinning, and wait

    def drop():
        held.clear()
        gc.collect()
        assert encoder() is None

    child = multiprocessing.get_context("fork").Process(target=drop)
    child.start()
    child.join(60)
    code = child.exitcode
    child.kill()
    assert code == 0
