import pickle
import unicodedata

import numpy as np
import pytest
import spacy
from spacy.cli.train import train
from spacy.training import Example

from spacy_anaphora import AnaphoraError, add_pipes
from spacy_anaphora.corpora.docs import record_to_doc
from spacy_anaphora.corpora.formats import write_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.document.record import Record
from spacy_anaphora.lang.base import Gender, Number
from spacy_anaphora.systems.arm2.features import nominal_features, numeric_features
from spacy_anaphora.systems.arm2.registered import PRESETS, make_arm2


@pytest.fixture(scope="module")
def arm2():
    return add_pipes(spacy.load("pt_core_news_md"), "arm2")


def links(doc):
    return [(k.anaphor.text, k.antecedents[0].text, k.relation) for k in doc._.anaphora_links]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_the_shipped_weights(arm2, form):
    text = "A médica comprou um carro que não andava. Ela vendeu-o."
    found = links(arm2(unicodedata.normalize(form, text)))
    assert [tuple(unicodedata.normalize("NFC", each) for each in link) for link in found] == [
        ("que", "um carro", "relative"),
        ("Ela", "A médica", "identity"),
        ("o", "um carro", "identity"),
    ]


def test_every_anaphor_with_a_candidate_is_answered(arm2):
    docs = list(arm2.pipe(["", "Ela saiu.", "Vi uma rua. Choveu. Ninguém gostava dela."]))
    assert [*map(links, docs)] == [[], [], [("dela", "uma rua", "identity")]]
    assert docs[2]._.anaphora_links[0].probability == 1
    assert links(arm2("Ela saiu.")) == []


def test_an_indefinite_joins_no_cluster(arm2):
    doc = arm2("Os alunos chegaram, mas alguns saíram cedo.")
    assert (links(doc), doc._.anaphora_clusters) == ([("alguns", "Os alunos", "sense")], ())


def test_the_29_features(arm2):
    doc = arm2("Uma empresa abriu em Lisboa. Este ministro visitou-a.")
    ranker = arm2.get_pipe("antecedent_ranker")
    finder = spacy.blank("pt").add_pipe(
        "candidate_finder",
        config=PRESETS["arm2"]["candidate_finder"]
        | {"filter": {"@misc": "spacy_anaphora.arm2_filter.v1", "gender": False}},
    )
    problem = ranker.read_problem(ranker.read([finder(doc)]))
    columns = {name: values for name, (values, _) in nominal_features(*problem).items()}
    found = {k: v.astype(int).tolist() for k, v in (columns | numeric_features(*problem)).items()}
    assert len(found) == 29
    # The candidates are "Este ministro", "Lisboa" and "Uma empresa".
    assert {name: values for name, values in found.items() if any(values)} == {
        "sentences": [0, 1, 1],
        "same_sentence": [1, 0, 0],
        "genders_agree": [0, 1, 1],
        "numbers_agree": [1, 1, 1],
        "same_verb": [1, 0, 0],
        "anaphor_gender": [Gender.FEMININE] * 3,
        "anaphor_number": [Number.SINGULAR] * 3,
        "anaphor_pronoun_kind": [1, 1, 1],
        "anaphor_clitic": [1, 1, 1],
        "anaphor_object": [1, 1, 1],
        "gender": [Gender.MASCULINE, Gender.FEMININE, Gender.FEMININE],
        "number": [Number.SINGULAR] * 3,
        "location": [0, 1, 0],
        "demonstrative": [1, 0, 0],
        "human": [1, 0, 0],
        "proper_noun": [0, 1, 0],
        "indefinite": [0, 0, 1],
        "named_entity": [0, 1, 0],
        "subject": [1, 0, 1],
        "phrase": [1, 2, 1],
        "order": [1, 2, 3],
        "candidates": [3, 3, 3],
    }


def fitted(examples, **settings):
    nlp = spacy.blank("en")
    for name, config in PRESETS["arm2"].items():
        model = {"model": config["model"] | settings} if "model" in config else {}
        nlp.add_pipe(name, config=config | model)
    nlp.initialize(lambda: examples)
    return nlp


@pytest.mark.parametrize("settings", [{}, {"rounds": 0}, {"rounds": 100, "target": False}])
@pytest.mark.parametrize("answer", ["The cook", "the baker"])
def test_it_learns_what_the_corpus_shows(parse, english, answer, settings):
    text = "The cook called the baker. Then he left."
    start = text.index(answer)
    gold = record_to_doc(Record("a", text, (((start, start + len(answer)), (32, 34)),)), english)
    nlp = fitted([Example(parse(text), gold)] * 5, **settings)
    assert links(nlp(parse(text))) == [("he", answer, "identity")]


def test_spacy_train_fits_english(root, sample, parse, tmp_path):
    write_corpus(sample, tmp_path / "gold.spacy", lang="en", report=Report())
    paths = {f"paths.{name}": str(tmp_path / "gold.spacy") for name in ("train", "dev")}
    overrides = {"nlp.lang": "en", "paths.base": "en_core_web_sm", "paths.cache": str(tmp_path)}
    train(root / "configs/arm2.cfg", tmp_path / "out", overrides=paths | overrides)
    trained = spacy.load(tmp_path / "out/model-last")
    preset = add_pipes(spacy.blank("pt"), "arm2")
    assert trained.config["components"] == preset.config["components"]
    for nlp in (trained, pickle.loads(pickle.dumps(trained))):
        doc = nlp(parse("The nurse opened the windows. She smiled."))
        assert links(doc) == [("She", "The nurse", "identity")]


def test_english_without_training_says_what_to_do(parse):
    with pytest.raises(AnaphoraError, match="weights for the language 'en'"):
        add_pipes(spacy.blank("en"), "arm2")(parse("Ann left."))


def test_other_languages_are_refused():
    with pytest.raises(AnaphoraError, match="not for the language 'es'"):
        add_pipes(spacy.blank("es"), "arm2")


def test_a_corpus_without_pronouns_is_refused(parse, english):
    gold = record_to_doc(Record("a", "Ann left. Ann came.", (((0, 3), (10, 13)),)), english)
    with pytest.raises(AnaphoraError, match="right and wrong candidates"):
        fitted([Example(parse(gold.text), gold)])


def test_bad_settings_and_foreign_weights_are_refused(arm2, monkeypatch):
    with pytest.raises(AnaphoraError, match="0 or more"):
        make_arm2(rounds=-1)
    arm2("Ela saiu.")
    attrs = arm2.get_pipe("antecedent_ranker").model.attrs
    assert all(np.isfinite(each["log_probability"]).all() for each in attrs["mixtures"])
    monkeypatch.setitem(attrs, "features", {"other": 2})
    with pytest.raises(AnaphoraError, match="other features"):
        arm2("Ela saiu.")
