import json

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_anaphora import AnaphoraError, add_pipes
from spacy_anaphora.cli.training_data import collocations
from spacy_anaphora.systems.classic.collocations import Collocations, count_collocations
from spacy_anaphora.systems.classic.hobbs import HOBBS
from spacy_anaphora.systems.classic.indicators import MARS
from spacy_anaphora.systems.classic.possessives import PossessiveRules
from spacy_anaphora.systems.classic.salience import RAP

OWNERS = MARS.preferring(PossessiveRules())
TEXT = "The bottle held the water. We drank it."


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("coordinated_owner", "O editor convidou [a autora] e os {seus} leitores."),
        ("parallel_phrase", "O governo pediu a defesa [do rio] e das {suas} margens."),
        ("centre", "O vizinho chegou. Na feira, [o agricultor] mostrou ao cliente o {seu} cavalo."),
    ],
)
def test_each_possessive_preference_picks_the_owner(case, rule, text):
    example = case(text, "pt")
    indifferent = OWNERS.reweighted(
        dict.fromkeys(MARS.weights, 0) | {"subject": 2 * (rule != "centre")}
    )
    assert example.picks_marked(indifferent)
    assert not example.picks_marked(indifferent.reweighted({rule: 0}))


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("owned_complement", "O homem anunciou [a venda] da {sua} casa."),
        ("middle_of_chain", "A revisão [do plano] da cidade mostrou os {seus} limites."),
        ("cannot_own", "O pescador disse que [o rio] levou o {seu} salário."),
    ],
)
def test_each_possessive_filter_rules_out_its_case(case, rule, text):
    example = case(text, "pt")
    assert example.verdict(OWNERS)[0] - example.verdict(MARS)[0] == {rule}


def test_a_possessive_with_no_owner_in_its_sentence_falls_back(case):
    assert case("[O barco] chegou. As {suas} velas brilhavam.", "pt").picks_marked(OWNERS)


@pytest.fixture
def counts(tmp_path):
    def write(language="en", **nouns):
        content = {"format": 1, "language": language, "counts": {"object": {"drink": nouns}}}
        (tmp_path / "counts.json").write_text(json.dumps(content))
        return tmp_path / "counts.json"

    return write


def rap_with(**options):
    nlp = add_pipes(spacy.blank("en"), "rap")
    config = {"model": {"@architectures": "spacy_anaphora.RAP.v1", **options}}
    nlp.replace_pipe("antecedent_ranker", "antecedent_ranker", config=config)
    return nlp


def reading(path):
    return rap_with(collocations={"@misc": "spacy_anaphora.collocations.v1", "path": str(path)})


def test_counting_puts_passives_and_predicates_in_their_plain_form(case):
    text = "[Dogs] drink cold water. The water was spilled by dogs. The water is cold. {It} froze."
    assert json.loads(count_collocations([case(text).table], "en"))["counts"] == {
        "subject": {"drink": {"dog": 1}, "spill": {"dog": 1}},
        "object": {"drink": {"water": 1}, "spill": {"water": 1}},
        "adjective": {"cold": {"water": 2}},
    }


@pytest.mark.parametrize("resolver", [HOBBS, RAP, MARS], ids=["hobbs", "rap", "mars"])
def test_the_highest_count_wins_if_it_reaches_the_threshold(case, counts, resolver):
    example = case("We filled the bottle with [the water]. The guests came and drank {it}.")
    assert example.picks_marked(resolver.preferring(Collocations(counts(water=9, bottle=6), 5)))
    assert not example.picks_marked(resolver.preferring(Collocations(counts(water=4), 5)))


def test_a_small_weight_makes_counts_a_tie_breaker(case, counts):
    example = case("We filled the bottle with [the water]. The guests came and drank {it}.")
    resolver = RAP.preferring(Collocations(counts(water=9), 5))
    assert not example.picks_marked(resolver.reweighted({"collocation": 10}))


def test_a_saved_pipeline_needs_no_file_of_counts(parsed, counts, clusters, tmp_path):
    file = counts(bottle=9)
    reading(file).to_disk(tmp_path / "saved")
    file.unlink()
    assert clusters(rap_with()(parsed(TEXT))) == [["the water", "it"]]
    assert clusters(spacy.load(tmp_path / "saved")(parsed(TEXT))) == [["The bottle", "it"]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no collocations at"),
        (b"\xff{", "not JSON"),
        (b"[]", "no format version"),
        (b'{"format": 2}', "newer than this release"),
        (b'{"format": 1, "language": "en", "counts": {"object": {"drink": 3}}}', "damaged"),
        (b'{"format": 1, "language": "pt", "counts": {}}', "language 'pt', not of 'en'"),
    ],
)
def test_bad_counts_are_refused(parsed, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "counts.json").write_bytes(content)
    with pytest.raises(AnaphoraError, match=cause):
        reading(tmp_path / "counts.json")(parsed(TEXT))


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.recursive(st.none() | st.integers(-1, 9), lambda x: st.dictionaries(st.just("a"), x)))
def test_any_counts_load_as_they_are_or_are_refused(nested):
    content = {"format": 1, "language": "en", "counts": nested}
    collocations = Collocations(None, 5)
    try:
        collocations.load(json.dumps(content).encode())
    except AnaphoraError:
        assert nested not in ({}, {"a": {}}, {"a": {"a": {}}}, {"a": {"a": {"a": 1}}})
    else:
        assert collocations.content == content
        assert nested.get("a", {}).get("a", {}).get("a", 0) in range(10)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"weights": {"subjekt": 1}}, "no weight 'subjekt'. Its weights: recency"),
        ({"collocations": "counts.json"}, "takes a registered function"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(AnaphoraError, match=cause):
        rap_with(**options)


def test_the_command_counts_a_folder_of_texts(tmp_path):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/a.txt").write_text("The dogs drink water.\n\nThe cats drink water.")
    (tmp_path / "texts/b.txt").write_text("We drink the water.", encoding="utf16")
    output = tmp_path / "counts.json"
    collocations("en_core_web_sm", output, [tmp_path / "texts"])
    assert Collocations(output, 5).content["counts"]["object"] == {"drink": {"water": 3}}
