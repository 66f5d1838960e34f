"""The configs of docs/training/own-corpus.md train for real."""

import spacy
from spacy.cli.train import train

from spacy_anaphora import add_pipes
from spacy_anaphora.corpora.formats import write_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.document.record import Record

# British spellings show whether the sourced components kept their table of norms.
TEXT = "Mary realised the colour of the harbour had changed. She left."


def trained(config, folder, *, coverage="all"):
    corpus = folder / "corpus.spacy"
    records = [Record(name, TEXT, (((0, 4), (53, 56)),), coverage=coverage) for name in "ab"]
    write_corpus(records, corpus, lang="en", report=Report())
    (folder / "config.cfg").write_text(config, encoding="utf8")
    overrides = {"paths.train": str(corpus), "paths.dev": str(corpus), "paths.cache": str(folder)}
    overrides |= {"training.max_steps": 2, "training.eval_frequency": 2}
    train(folder / "config.cfg", folder / "out", overrides=overrides)
    return spacy.load(folder / "out" / "model-best")


def weights(nlp, name):
    return nlp.get_pipe(name).to_bytes()


def test_a_config_that_sources_its_base(english, root, tmp_path, clusters):
    nlp = trained((root / "configs/sourced.cfg").read_text(encoding="utf8"), tmp_path)
    ours, theirs = ([(t.norm_, t.tag_, t.dep_, t.head.i) for t in p(TEXT)] for p in (nlp, english))
    assert ours == theirs
    assert ["Mary", "She"] in clusters(nlp(TEXT))
    shipped = add_pipes(spacy.blank("en"))
    assert weights(nlp, "antecedent_ranker") != weights(shipped, "antecedent_ranker")
    assert weights(nlp, "partition_ranker") == weights(shipped, "partition_ranker")


def test_the_workflow_has_a_score_to_choose_by_on_partial_annotation(root, tmp_path):
    config = (root / "configs/custom.cfg").read_text(encoding="utf8")
    nlp = trained(config, tmp_path, coverage="mentions")
    scores, weighted = nlp.meta["performance"], nlp.config["training"]["score_weights"]
    assert sum((scores.get(key) or 0) * (weight or 0) for key, weight in weighted.items()) > 0
