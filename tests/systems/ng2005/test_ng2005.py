import pickle
import subprocess
import sys
from copy import deepcopy

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

from spacy_anaphora import AnaphoraError, add_pipes
from spacy_anaphora.corpora.docs import record_to_doc
from spacy_anaphora.document import storage
from spacy_anaphora.document.record import Record
from spacy_anaphora.systems.ng2005 import mention_pairs
from spacy_anaphora.systems.ng2005.registered import PRESETS

TEXT = "Mary Smith bought a car. She likes the car. Smith said that she drives a lot."
SOON = "soon/soon/c45/closest_first"
CLUSTER_RANKER = {"@architectures": "spacy_anaphora.ClusterRanker.v1"}


def misc(name, **settings):
    return {"@misc": f"spacy_anaphora.{name}.v1", **settings}


def build(lang="en", *, window=None, model=None, **pool):
    configs = deepcopy(PRESETS["ng2005"])
    configs["candidate_finder"]["window"] |= window or {}
    configs["partition_ranker"]["pool"] |= pool
    if model:
        own = configs["antecedent_ranker"]["model"]
        configs["antecedent_ranker"]["model"] = model if "@architectures" in model else own | model
    nlp = spacy.blank(lang)
    for name, config in configs.items():
        nlp.add_pipe(name, config=config)
    return nlp


@pytest.fixture(scope="module")
def ng():
    return add_pipes(spacy.blank("en"), "ng2005")


@spacy.registry.misc("test_ng2005.mention_distance")
def make_mention_distance(scale=1):
    return lambda pairs: {"MENTIONS": (np.minimum(pairs.later - pairs.earlier, 9) * scale, ())}


def test_the_shipped_pool_ranks_54_partitions(ng, parse, clusters):
    doc = ng(parse(TEXT))
    assert {"Mary Smith", "Smith"} <= set(clusters(doc)[0])
    ranked = ng.get_pipe("partition_ranker").rank(doc)
    assert len({each.system for each in ranked}) == 54
    assert len({each.clusters for each in ranked}) > 1
    assert ranked[0].clusters == doc._.anaphora_clusters
    for link in doc._.anaphora_links:
        assert link.antecedents[0] in link.anaphor.span._.anaphora_cluster.mentions
        assert 0.5 <= link.probability <= 1


def test_the_baseline_links_a_pronoun_to_a_name(ng, parse, clusters):
    doc = ng(parse("Mary Smith said that she won."), disable=["partition_ranker"])
    assert clusters(doc) == [["Mary Smith", "she"]]


def test_any_system_runs_alone(ng, parse, sample):
    text = sample[0].text
    ranked = ng.get_pipe("partition_ranker").rank(doc := ng(parse(text)))
    for each in {each.clusters: each for each in ranked}.values():
        build(only=[each.system]).get_pipe("partition_ranker")(doc)
        assert doc._.anaphora_clusters == each.clusters


def test_batches_chunks_and_odd_texts_change_nothing(ng, parse, sample, summary, monkeypatch):
    texts = [record.text for record in sample[:4]] + ["", " ", "Hello!", "She left."]
    alone = [summary(ng(parse(text))) for text in texts]
    monkeypatch.setattr(mention_pairs, "_CHUNK", 50)
    assert [summary(doc) for doc in ng.pipe(map(parse, texts))] == alone


def test_a_long_text_gets_bounded_candidates(parse):
    nlp = build(window={"limit": 30, "recent": 5, "far": 1})
    short, long = nlp.pipe([parse(TEXT), Doc.from_docs([parse(TEXT)] * 20)])
    count = len(short._.anaphora_mentions)
    assert len(storage.read_candidates(short).anaphor) == count * (count - 1) // 2
    assert np.bincount(storage.read_candidates(long).anaphor).max() <= 10
    assert sum(m.text == "Mary Smith" for m in long._.anaphora_clusters[0].mentions) == 20


def test_trees_and_rules_are_printed(ng, english):
    describe = ng.get_pipe("partition_ranker").describe
    assert "|  " in describe(SOON) and "STR_MATCH = Y" in describe(SOON)
    assert describe("soon/ng_cardie/ripper/best_first").splitlines()[-1].startswith("otherwise")
    assert "ALIAS = Y" in describe("soon/soon/maxent/best_first")
    with pytest.raises(AnaphoraError, match="no system 'soon'"):
        describe("soon")
    with pytest.raises(AnaphoraError, match="no trees or rules"):
        english.get_pipe("partition_ranker").describe("default")


def test_the_shipped_cluster_ranker(parse, clusters):
    nlp = build(model=CLUSTER_RANKER)
    assert {"Mary Smith", "Smith"} <= set(
        clusters(nlp(parse(TEXT), disable=["partition_ranker"]))[0]
    )


def test_it_survives_pickling_for_other_processes(ng, parse, summary):
    expected = summary(ng(parse(TEXT)))
    assert summary(pickle.loads(pickle.dumps(ng))(parse(TEXT))) == expected


def test_an_extended_pool_trains_saves_and_reloads(examples, parse, summary, tmp_path):
    nlp = build(
        instances={"ng_cardie": None, "mccarthy_lehnert": None},
        features={"near": {"@misc": "test_ng2005.mention_distance"}},
        others={"clusters": CLUSTER_RANKER, "baseline": misc("link_decoding")},
    )
    stages = [stage for _, stage in nlp.pipeline[2:]]
    for stage in stages:
        stage.initialize(lambda: examples, nlp=nlp)
    doc = nlp(parse(TEXT))
    systems = {each.system for each in stages[1].rank(doc)}
    assert len(systems) == 29 and {"soon/near/ripper/best_first", "clusters"} < systems
    assert nlp.evaluate(examples)["anaphora_conll_f"] > 0.6
    nlp.to_disk(tmp_path)
    assert summary(spacy.load(tmp_path)(parse(TEXT))) == summary(doc)


def test_the_ranker_never_learns_from_the_classifiers_texts(examples):
    nlp = build(learners={"ripper": None, "maxent": None}, features={"ng_cardie": None})
    ranker, seen, proposed = nlp.get_pipe("partition_ranker"), set(), set()
    pool, soon = ranker.pool, ranker.pool.classifiers.instances["soon"]
    propose = pool.propose
    pool.classifiers.instances["soon"] = lambda table, *rest: (
        seen.add(table.tokens.docs[0].text) or soon(table, *rest)
    )
    pool.propose = lambda ranking, state: (
        proposed.add(ranking.table.tokens.docs[0].text) or propose(ranking, state)
    )
    ranker.initialize(lambda: examples + examples[:5], nlp=nlp, by_rank=True, cost=None)
    assert len(seen) == len(proposed) == len(examples) // 2 and not seen & proposed


def test_portuguese_trains_with_a_table_of_its_own(portuguese, root, tmp_path, clusters):
    """The table comes from a tiny database in WordNet's format, and is saved with the weights."""
    tops = "male female person people social_group location clock_time time_period time_unit money"
    tops += " monetary_unit percent physical_entity"
    index = [f"{word} n 2 0 2 0 {n:08} {n:08}" for n, word in enumerate(tops.split())]
    (tmp_path / "index.noun").write_text("\n".join(index))
    data = [f"{n:08} 03 n 01 w 0 000 | a gloss" for n in range(13)]
    (tmp_path / "data.noun").write_text(
        "\n".join([*data, "00000013 05 n 01 w 0 001 @ 00000012 n 0"])
    )
    (tmp_path / "cntlist.rev").write_text("person%1:03:00:: 1 9")
    (tmp_path / "por.tab").write_text("00000013-n\tlemma\tcarro\n00000002-n\tlemma\tpessoa\n")
    table = tmp_path / "nouns"
    script = [root / "scripts/wordnet.py", "pt", tmp_path, table, "--lemmas", tmp_path / "por.tab"]
    subprocess.run([sys.executable, *script], check=True, capture_output=True)

    def parsed(text):
        return portuguese(text, disable=portuguese.pipe_names[-4:])

    examples = []
    for noun in ("carro", "livro", "barco", "prédio"):
        text = f"O {noun} chegou. A pessoa viu o {noun}."
        chain = (0, 2 + len(noun)), (len(text) - 3 - len(noun), len(text) - 1)
        examples.append(
            Example(parsed(text), record_to_doc(Record("", text, (chain,)), portuguese))
        )
    nlp = build(
        "pt", model={"wordnet": str(table), "instances": misc("mccarthy_lehnert_instances")}
    )
    nlp.remove_pipe("partition_ranker")
    nlp.get_pipe("antecedent_ranker").initialize(lambda: examples, nlp=nlp)
    nlp.to_disk(tmp_path / "model")
    table.unlink()
    doc = spacy.load(tmp_path / "model")(parsed("O navio chegou. A pessoa viu o navio."))
    assert clusters(doc) == [["O navio", "o navio"]]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"only": ["soon"]}, "no system 'soon'"),
        ({"only": []}, "no system"),
        ({"features": {"soon": None, "ng_cardie": None}}, "one or more each"),
        ({"learners": {"a/b": misc("c45")}}, 'no "/"'),
        ({"learners": {"mine": misc("c45")}}, "no classifier soon/soon/mine"),
        ({"others": {"clusters": CLUSTER_RANKER}}, "hold nothing for clusters"),
        ({"others": {"x": {"@architectures": "spacy_anaphora.MentionRanker.v1"}}}, "gradient"),
        ({"model": {"learner": misc("ripper")}}, "made with soon and Ripper"),
        ({"model": {"features": misc("ng_cardie_features")}}, "other features"),
        ({"features": {"soon": {"@misc": "test_ng2005.mention_distance", "scale": 0.5}}}, "whole"),
        ({"window": {"limit": -1}}, "`limit` is -1"),
    ],
)
def test_a_config_that_cannot_work_is_explained(parse, settings, message):
    with pytest.raises(AnaphoraError, match=message):
        build(**settings)(parse(TEXT))


def test_weights_of_another_pool_are_explained(english, parse):
    nlp = build()
    nlp.get_pipe("partition_ranker").from_bytes(english.get_pipe("partition_ranker").to_bytes())
    with pytest.raises(AnaphoraError, match="another model or pool"):
        nlp(parse(TEXT))


def test_too_little_training_data_is_explained(examples, english, parse):
    nlp = build()
    with pytest.raises(AnaphoraError, match="two different texts"):
        nlp.get_pipe("partition_ranker").initialize(lambda: examples[:1] * 2, nlp=nlp)
    unlinked = [Example(parse(TEXT), record_to_doc(Record("", TEXT, ()), english))]
    with pytest.raises(AnaphoraError, match="no coreferent pair"):
        nlp.get_pipe("antecedent_ranker").initialize(lambda: unlinked, nlp=nlp)


def test_the_training_config_is_the_preset(ng, root):
    config = spacy.util.load_config(root / "configs/ng2005.cfg")
    trained = spacy.util.load_model_from_config(config, auto_fill=True)
    assert trained.config.interpolate()["components"] == ng.config["components"]
