import unicodedata

import pytest
import spacy

from spacy_anaphora import AnaphoraError
from spacy_anaphora.document import storage
from spacy_anaphora.systems.arm2.candidates import Arm2Window
from spacy_anaphora.systems.arm2.registered import RULE_STAGES


def rule_stages(lang, **finder):
    nlp = spacy.blank(lang)
    nlp.add_pipe("anaphor_detector", config=RULE_STAGES["anaphor_detector"])
    nlp.add_pipe("candidate_finder", config=RULE_STAGES["candidate_finder"] | finder)
    return nlp


def candidates_of(doc):
    """Each anaphor's text, with the head words of its candidates; a coordination in full."""
    mentions, pairs = doc._.anaphora_mentions, storage.read_candidates(doc)
    names = [m.text if m.members else m.head.text for m in mentions]
    return {
        m.text: [names[n] for n in pairs.candidate[pairs.anaphor == row]]
        for row, m in enumerate(mentions)
        if m.is_anaphor
    }


@pytest.fixture(scope="module")
def parse_pt(portuguese):
    return lambda text: portuguese(text, disable=portuguese.pipe_names[-4:])


@pytest.fixture(scope="module")
def pt(parse_pt):
    return lambda text, **finder: candidates_of(rule_stages("pt", **finder)(parse_pt(text)))


@pytest.mark.parametrize(
    ("text", "anaphors"),
    [
        ("A ponte de ferro é mais antiga do que a de pedra.", ["a"]),
        ("Visitei a aldeia onde nasci.", ["onde"]),
        ("A Inês chegou e o Rui viu-a com o seu cão.", ["a", "seu"]),
        ("O Rui queixou-se do frio.", ["se"]),
        ("Os alunos chegaram, mas alguns saíram cedo.", ["alguns"]),
        ("Comprei cinco maçãs e comi duas.", ["duas"]),
        ("Eu dei-te o nosso livro.", []),
        ("O Rui diz que o culpado é ele.", []),
        ("Estes e outros casos são raros.", []),
        ("Vendem-se casas na aldeia.", []),
        ("Ninguém falou disso, e toda a gente fez o mesmo.", []),
    ],
)
def test_portuguese_anaphors_and_exclusions(pt, text, anaphors):
    assert list(pt(text)) == anaphors


def test_the_window_is_the_sentence_so_far_and_two_more(pt):
    text = "A porta abriu. A janela fechou. A mesa caiu. A cadeira partiu quando ela viu a rua."
    assert pt(text)["ela"] == ["cadeira", "mesa", "janela"]
    window = {"@misc": "spacy_anaphora.arm2_window.v1", "sentences": 0}
    assert pt(text, window=window)["ela"] == ["cadeira"]


def test_a_relative_stays_in_its_sentence_and_may_take_the_nearest_pronoun(pt):
    assert pt("A porta abriu. O Rui comprou aquilo que viste.")["que"] == ["aquilo", "Rui"]
    assert pt("A porta abriu. Ele comprou o livro que viste.")["que"] == ["livro"]


def test_a_coordination_is_plural_and_feminine_only_if_all_of_it_is(pt):
    found = pt("A Ana e o Rui chegaram cedo. Eles viram que elas dormiam.")
    assert found == {"Eles": ["A Ana e o Rui"], "elas": []}
    assert pt("A Ana e os seus amigos chegaram.")["seus"] == ["Ana"]


@pytest.mark.parametrize(
    ("settings", "kept"),
    [
        ({}, ["menina"]),
        ({"gender": False}, ["gato", "menina"]),
        ({"number": False}, ["flores", "menina"]),
        ({"gender": False, "number": False}, ["gato", "flores", "menina"]),
    ],
)
def test_the_filters_can_be_switched(pt, settings, kept):
    text = "A menina mostrou as flores ao gato. Ela abriu a sua mala."
    found = pt(text, filter={"@misc": "spacy_anaphora.arm2_filter.v1"} | settings)
    assert found["Ela"] == kept
    assert found["sua"] == ["gato", "flores", "menina"]


def test_the_verb_does_not_lend_its_number_to_que(pt):
    assert pt("Vi o dono dos cães que ladram.")["que"] == ["cães", "dono"]


def test_english(parse):
    nlp = rule_stages("en")
    text = "Mr. Lee sold his cars in Paris. It is clear that I like the red one. Nobody saw them."
    assert candidates_of(nlp(parse(text))) == {
        "his": ["Lee"],
        "the red one": ["Paris", "cars", "Lee"],
        "them": ["cars"],
    }


def test_docs_of_a_batch_do_not_see_each_other(parse_pt):
    texts = ["A menina abriu a porta.", "", "Ela viu o gato que dormia."]
    docs = rule_stages("pt").pipe(map(parse_pt, texts))
    assert [*map(candidates_of, docs)] == [{}, {}, {"Ela": [], "que": ["gato"]}]


def test_decomposed_accents_are_excluded_too(pt):
    assert pt(unicodedata.normalize("NFD", "O Rui não viu ninguém na sua casa.")) == {
        "sua": ["Rui"]
    }


def test_an_endless_sentence_has_a_bounded_list(parse):
    doc = parse("He saw " + "the dog of " * 100 + "the man who left.")
    for token in doc:
        token.head = doc[1]
    doc[-3].head, doc[-2].head = doc[-2], doc[-4]
    assert len(candidates_of(rule_stages("en")(doc))["who"]) == 64


def test_a_negative_window_is_refused():
    with pytest.raises(AnaphoraError, match="0 or more"):
        Arm2Window(-1)
