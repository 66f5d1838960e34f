import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import distribution

import pytest
import spacy
from spacy.tokens import Doc

from spacy_anaphora import AnaphoraError, add_pipes
from spacy_anaphora.systems.neural.registered import PRESETS

STAGES = ("anaphor_detector", "candidate_finder", "antecedent_ranker", "partition_ranker")
TEXT = "Clara met Daniel at the station. She gave him her ticket."
PROGRAM = f"""
import multiprocessing, sys, spacy

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    nlp = spacy.load("en_core_web_sm")
    for name in {STAGES}:
        nlp.add_pipe(name)
    for doc in nlp.pipe([{TEXT!r}, "", {TEXT!r}], n_process=2, batch_size=1):
        print([(link.anaphor.text, bool(link.candidates)) for link in doc._.anaphora_links])
    print(sorted({{"sklearn", "scipy"}} & set(sys.modules)))
"""


def blank_with(**configs):
    nlp = spacy.blank("en")
    for name in STAGES:
        nlp.add_pipe(name, config=PRESETS["fast"][name] | configs.get(name, {}))
    return nlp


@pytest.mark.shipped
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_no_import_is_needed_and_processes_agree(tmp_path, method):
    (tmp_path / "program.py").write_text(PROGRAM)
    done = subprocess.run(
        [sys.executable, "program.py", method], cwd=tmp_path, capture_output=True, text=True
    )
    links = "[('She', True), ('him', True), ('her', True)]"
    assert done.stdout.splitlines() == [links, "[]", links, "[]"], done.stderr


def test_every_registered_function_has_an_entry_point():
    points = distribution("spacy_anaphora").entry_points
    for group in ("misc", "architectures", "scorers", "readers"):
        functions = getattr(spacy.registry, group).get_all()
        ours = {name: f for name, f in functions.items() if name.startswith("spacy_anaphora.")}
        assert {point.name: point.load() for point in points.select(group=f"spacy_{group}")} == ours
    assert {point.name for point in points.select(group="spacy_factories")} == set(STAGES)


def test_batches_and_threads_change_nothing(english, sample, clusters):
    texts = [record.text for record in sample] + [""]
    alone = [clusters(english(text)) for text in texts]
    assert [clusters(doc) for doc in english.pipe(texts, batch_size=7)] == alone
    with ThreadPoolExecutor(3) as pool:
        assert list(map(clusters, pool.map(english, texts))) == alone


def test_the_base_annotation_is_left_alone(english, parse):
    assert english(TEXT).to_json()["tokens"] == parse(TEXT).to_json()["tokens"]


@pytest.mark.parametrize("first", range(4))
def test_a_second_pass_gives_the_same(english, summary, first):
    doc = english(TEXT)
    before = summary(doc)
    english.get_pipe(STAGES[first])(doc)
    assert (doc._.anaphora_clusters is None) == (first < 2)
    for name in STAGES[first + 1 :]:
        english.get_pipe(name)(doc)
    assert summary(doc) == before


def test_links_agree_with_clusters(english, sample):
    for doc in english.pipe(record.text for record in sample):
        owner = {m: cluster for cluster in doc._.anaphora_clusters for m in cluster.mentions}
        links = [link for link in doc._.anaphora_links if link.relation == "identity"]
        assert all(owner[link.anaphor] is owner[link.antecedents[0]] for link in links)
        assert len(links) == len(owner) - len(doc._.anaphora_clusters) > 0


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n\t ",
        "?!... --- ***",
        "😀 😀 🎉 😀",
        "\x00\x01\x7f",
        "1 2 3 1 2 3",
        "Это русский текст. Это русский текст, и он длинный.",
        "这是一个句子。这是一个句子。",
        "Der Hund sah die Katze. Der Hund lief, und die Katze schlief.",
        "O Pedro viu a Ana. O Pedro não falou com a Ana.",
        "xq7 zzkw3 ##@ xq7 zzkw3 ##@",
    ],
)
def test_empty_foreign_and_junk_text_gives_empty_results(english, text):
    doc = english(text)
    assert doc._.anaphora_mentions == doc._.anaphora_links == doc._.anaphora_clusters == ()


def test_english_is_foreign_to_the_portuguese_pipeline(portuguese):
    assert portuguese(TEXT)._.anaphora_mentions == ()


def test_english_without_function_words_is_english(english, clusters):
    assert clusters(english("Clara met Daniel. Clara smiled.")) == [["Clara", "Clara"]]


def test_a_missing_parser_is_named(english):
    with pytest.raises(AnaphoraError, match="need a parser before them"):
        english(TEXT, disable=["parser"])


def test_other_dependency_labels_are_refused(english):
    doc = Doc(
        english.vocab,
        ["Ann", "saw", "him"],
        tags=["NNP", "VBD", "PRP"],
        pos=["PROPN", "VERB", "PRON"],
        heads=[1, 1, 1],
        deps=["nsubj", "ROOT", "obj"],
    )
    with pytest.raises(AnaphoraError, match="Universal Dependencies"):
        english.get_pipe("anaphor_detector")(doc)


@pytest.mark.parametrize("stage", STAGES[:3])
def test_a_missing_stage_is_named(english, stage):
    with pytest.raises(AnaphoraError, match=f"needs the output of {stage}"):
        list(english.pipe([TEXT], disable=[stage]))


def test_an_unknown_language_or_preset_is_named(english):
    with pytest.raises(AnaphoraError, match="'de'"):
        add_pipes(spacy.blank("de"))
    with pytest.raises(AnaphoraError, match="no preset 'best'"):
        add_pipes(spacy.blank("en"), preset="best")
    with pytest.raises(AnaphoraError, match="already has"):
        add_pipes(english)


def test_only_some_kinds_of_anaphor(parse, clusters):
    rule = {"@misc": "spacy_anaphora.rule_mentions.v1", "anaphor_kinds": ["possessive"]}
    doc = blank_with(anaphor_detector={"mentions": rule})(parse(TEXT))
    assert [link.anaphor.text for link in doc._.anaphora_links] == ["her"]


def test_the_users_own_mentions(parse, clusters):
    own = {"mentions": {"@misc": "spacy_anaphora.span_mentions.v1", "spans_key": "mine"}}
    nlp = blank_with(anaphor_detector=own, candidate_finder=own)
    doc = parse(TEXT)
    with pytest.raises(AnaphoraError, match="no such group"):
        nlp(doc)
    doc.spans["mine"] = [doc[9:10], doc[2:3], doc[2:3], doc[5:6]]
    assert clusters(nlp(doc)) == [["Daniel", "him"]]
    assert [(m.text, m.kind) for m in doc._.anaphora_mentions][1] == ("station", "nominal")


def test_a_pretokenised_doc(english, clusters):
    doc = english(Doc(english.vocab, ["Clara Reyes", "said", "that", "she", "was", "tired", "."]))
    assert clusters(doc) == [["Clara Reyes", "she"]]


def test_a_registered_function_can_be_swapped(parse):
    @spacy.registry.misc("tests.keep_nothing.v1")
    def keep_nothing():
        return lambda table, pairs: pairs.anaphor < 0

    nlp = blank_with(candidate_finder={"filter": {"@misc": "tests.keep_nothing.v1"}})
    doc = nlp(parse(TEXT))
    assert doc._.anaphora_mentions
    assert doc._.anaphora_links == ()
