import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from spacy.tokens import DocBin
from thinc.api import Adam, fix_random_seed

from spacy_anaphora import AnaphoraError, add_pipes, weights
from spacy_anaphora.cli.training_data import distil
from spacy_anaphora.document.storage import read_candidates
from spacy_anaphora.systems.encoder import registered as preset

SMALL = "sentence-transformers/all-MiniLM-L6-v2"
TEXT = "Clara met Daniel at the station. She gave him her ticket."
needs_extra = pytest.mark.transformer


def build(lang="en", **model):
    nlp = spacy.blank(lang)
    nlp.add_pipe("anaphor_detector")
    nlp.add_pipe("candidate_finder")
    architecture = {"@architectures": "spacy_anaphora.TransformerRanker.v1"}
    nlp.add_pipe("antecedent_ranker", config={"model": architecture | model})
    return nlp


@pytest.fixture(scope="module")
def shipped():
    return add_pipes(spacy.blank("en"), "transformer")


def test_without_the_extra_the_error_names_it(monkeypatch):
    monkeypatch.setattr(preset, "find_spec", lambda name: None)
    nlp = spacy.blank("en")
    with pytest.raises(AnaphoraError, match=r"pip install 'spacy_anaphora\[transformer\]'"):
        add_pipes(nlp, "transformer")
    assert nlp.pipe_names == []


@pytest.mark.parametrize("lang", ["en", "pt", "es"])
def test_the_shipped_files_are_small(lang):
    assert weights.shipped_path("transformer", lang).stat().st_size <= 8_000_000


@needs_extra
def test_english(shipped, parse, clusters):
    texts = [TEXT, "", "The hall was cold. " * 120 + TEXT]
    short, empty, long = map(clusters, shipped.pipe(map(parse, texts)))
    assert short == [["Clara", "She", "her"], ["Daniel", "him"]]
    assert (empty, long[-2:]) == ([], short)


@needs_extra
def test_threads_get_the_answers_of_one(shipped, parse, summary):
    texts = [TEXT * n for n in range(1, 7)]
    alone = [summary(shipped(parse(text))) for text in texts]
    with ThreadPoolExecutor(3) as pool:
        assert [summary(doc) for doc in pool.map(shipped, [*map(parse, texts)])] == alone


@needs_extra
def test_portuguese(clusters):
    nlp = add_pipes(spacy.load("pt_core_news_md"), "transformer")
    doc = nlp("A Ana escreveu um livro e a editora publicou-o.")
    assert clusters(doc) == [["um livro", "o"]]
    (zero,) = nlp("A Inês chegou. Trazia um livro.")._.anaphora_zeros
    assert str(zero.antecedents[0]) == "A Inês"


@needs_extra
def test_overfit_save_and_reload(examples, tmp_path):
    fix_random_seed(0)
    nlp, examples = build(encoder=SMALL, layers=1), examples[:2]
    nlp.get_pipe("antecedent_ranker").initialize(lambda: examples, nlp=nlp)
    optimizer = Adam(0.001)
    for _ in range(25):
        nlp.update(examples, sgd=optimizer, annotates=nlp.pipe_names[:2])
    assert nlp.evaluate(examples)["anaphora_conll_f"] > 0.9
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path).evaluate(examples)["anaphora_conll_f"] > 0.9


@needs_extra
def test_fine_tuning_changes_the_shipped_adapter(examples):
    nlp = build()
    ranker = nlp.get_pipe("antecedent_ranker")
    ranker.initialize(lambda: examples, nlp=nlp, fine_tune=True)
    before = {name: x.clone() for name, x in ranker.model.shims[0]._model.trained().items()}
    nlp.update(examples[:1], sgd=Adam(0.001), annotates=nlp.pipe_names[:2])
    after = ranker.model.shims[0]._model.trained()
    assert all((before[name] != after[name]).any() for name in before if "lora" in name)


@needs_extra
def test_merged_and_separate_adapters_give_the_same_probabilities(parse, examples):
    nlp = build()
    merged = [link.probability for link in nlp(parse(TEXT))._.anaphora_links]
    nlp.update(examples[:1], sgd=False, annotates=nlp.pipe_names[:2])
    separate = [link.probability for link in nlp(parse(TEXT))._.anaphora_links]
    assert len(merged) == 3
    assert separate == pytest.approx(merged, abs=0.002)


@needs_extra
def test_eight_bits_come_close_and_end_with_training(parse, examples):
    def probabilities(nlp):
        # Those of the links are rounded, and too near to 1 to differ.
        doc = nlp(parse("The lamp fell on the desk near the vase. It broke, and they saw it."))
        return read_candidates(doc).probability.tolist()

    exact, nlp = probabilities(build()), build(bits=8)
    rounded = probabilities(nlp)
    assert rounded == pytest.approx(exact, abs=0.05)
    assert rounded != pytest.approx(exact, abs=1e-4)
    nlp.update(examples[:1], sgd=False, annotates=nlp.pipe_names[:2])
    assert probabilities(nlp) == pytest.approx(exact, abs=1e-4)


def test_other_bits_are_refused():
    with pytest.raises(AnaphoraError, match="8 or 32"):
        build(bits=16)


@needs_extra
def test_a_missing_or_wrong_encoder_is_explained(parse, examples, tmp_path):
    with pytest.raises(AnaphoraError, match="could not be loaded"):
        build(encoder=str(tmp_path))(parse(TEXT))
    with pytest.raises(AnaphoraError, match="another encoder"):
        build(encoder=SMALL)(parse(TEXT))
    nlp = build()
    with pytest.raises(AnaphoraError, match="name an encoder"):
        nlp.get_pipe("antecedent_ranker").initialize(lambda: examples, nlp=nlp)


@needs_extra
def test_training_resumes(root, tmp_path):
    corpus = root / "tests/fixtures/corpus-v1.spacy"
    settings = [f"paths.{part}={corpus}" for part in ("train", "dev")] + [
        f"components.antecedent_ranker.model.encoder={SMALL}",
        "components.antecedent_ranker.model.layers=1",
        "training.eval_frequency=2",
    ]
    script = [sys.executable, root / "scripts/train_transformer.py", "out"]
    said = [
        subprocess.check_output([*script, steps, *settings], cwd=tmp_path, text=True)
        for steps in ("2", "6", "6")
    ]
    assert "Going on" not in said[0]
    assert "Going on from step 3 of 6" in said[1]
    assert "has had its 6 steps" in said[2]


@needs_extra
def test_distilling_labels_texts_beside_the_given_corpus(root, tmp_path):
    corpus = root / "tests/fixtures/corpus-v1.spacy"
    distil("en_core_web_sm", corpus, tmp_path, [corpus], tmp_path / "cache")
    assert (tmp_path / "given" / corpus.name).read_bytes() == corpus.read_bytes()
    given, labelled = (
        list(DocBin().from_disk(file).get_docs(spacy.blank("en").vocab))
        for file in (corpus, tmp_path / "model-labelled" / corpus.name)
    )
    assert [doc.text for doc in labelled] == [doc.text for doc in given]
    assert any(0 < link.probability < 1 for doc in labelled for link in doc._.anaphora_links)
