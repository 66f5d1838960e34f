"""Plain cases that the shipped default must get right, whenever it is retrained."""

from functools import cache

import pytest
import spacy

from spacy_anaphora import add_pipes

pytestmark = pytest.mark.shipped


@cache
def default(lang):
    return add_pipes(spacy.blank(lang))


@pytest.mark.parametrize(
    ("text", "cluster"),
    [
        ("Clara met Daniel at the station. She gave him a ticket.", ["Clara", "She"]),
        ("Clara met Daniel at the station. She gave him a ticket.", ["Daniel", "him"]),
        ("The students bought a tent, but they never used it.", ["The students", "they"]),
        ("The students bought a tent, but they never used it.", ["a tent", "it"]),
        ("Robert hurt himself.", ["Robert", "himself"]),
        ("Helen Marsh opened a shop. Marsh sells maps.", ["Helen Marsh", "Marsh"]),
    ],
)
def test_english(parse, clusters, text, cluster):
    assert cluster in clusters(default("en")(parse(text)))


def test_portuguese(portuguese, clusters):
    doc = portuguese("A Maria comprou um livro. Ela leu-o.", disable=portuguese.pipe_names[-4:])
    assert clusters(default("pt")(doc)) == [["A Maria", "Ela"], ["um livro", "o"]]


def test_spanish(spanish, clusters):
    text = "La profesora compró un piso. Quiere vendérselo a su hermana."
    doc = default("es")(spanish(text, disable=spanish.pipe_names[-4:]))
    assert clusters(doc) == [["La profesora", "su"], ["un piso", "lo"]]
    assert [str(zero.antecedents[0]) for zero in doc._.anaphora_zeros] == ["La profesora"]


@pytest.mark.parametrize(
    ("language", "text", "thing"),
    [
        ("spanish", "El niño pidió un libro. Ana quiere dárselo.", ["un libro", "lo"]),
        ("portuguese", "O Pedro pediu um livro. A Ana deu-lho.", ["um livro", "o"]),
    ],
)
def test_two_clitics_of_one_word_stay_apart(request, clusters, language, text, thing):
    nlp = request.getfixturevalue(language)
    assert thing in clusters(default(nlp.lang)(nlp(text, disable=nlp.pipe_names[-4:])))


def test_an_o_that_stands_for_a_clause_gets_no_person(portuguese):
    assert portuguese("O Rui saiu cedo, mas a Ana não o sabia.")._.anaphora_links == ()


def test_the_portuguese_weights_from_licensed_data(portuguese, clusters):
    nlp = add_pipes(spacy.blank("pt"), "fast")
    model = {"@architectures": "spacy_anaphora.MentionRanker.v1", "licensed": True}
    ranker = nlp.replace_pipe("antecedent_ranker", "antecedent_ranker", config={"model": model})
    doc = portuguese("A Maria comprou um livro. Ela leu-o.", disable=portuguese.pipe_names[-4:])
    assert clusters(nlp(doc)) == [["A Maria", "Ela"], ["um livro", "o"]]
    assert ranker.weights_name == "licensed_ranker"
