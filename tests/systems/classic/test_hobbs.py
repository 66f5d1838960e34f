from dataclasses import replace

import pytest

from spacy_anaphora.systems.classic.hobbs import HOBBS, Search


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("Peter slept. [John]'s mother called {him}.", id="nested in the first domain"),
        pytest.param("Peter slept. [John] said that {he} was ill.", id="higher domain"),
        pytest.param("Peter said that [John] knew that {he} was ill.", id="nearest domain"),
        pytest.param("Peter slept. [John] lost {his} keys.", id="possessive"),
        pytest.param("Peter met [a man who had lost {his} keys].", id="subject gap"),
        pytest.param("Peter met [a man whom {his} friends had betrayed].", id="the domain itself"),
        pytest.param("The bell rang. [The truck] skidded. {It} was old.", id="latest sentence"),
        pytest.param("Near the barn, [the truck] skidded. {It} was old.", id="subject first"),
        pytest.param("The owners of the barn sold [the cart]. {It} was old.", id="level by level"),
        pytest.param("We put [the vase] on the shelf. {It} was dusty.", id="left to right"),
    ],
)
def test_the_order_of_the_search(case, text):
    assert case(text).picks_marked(HOBBS)


@pytest.mark.parametrize(
    "text",
    [
        "Peter slept. [John] talked about {him}.",
        "Peter slept. [A son of {his} neighbour] called.",
        "When {he} woke, [Peter] smiled.",
    ],
)
def test_the_search_passes_over_some_phrases(case, text):
    assert "not_visited" in case(text).verdict(HOBBS)[0]


def test_cataphora_is_an_option(case):
    example = case("John slept. When {he} woke, [Peter] smiled.")
    assert example.picks_marked(replace(HOBBS, weigh=Search(cataphora=True)))


def test_reflexives_are_left_alone(case):
    assert case("Peter slept. [John] hurt {himself}.").choice(HOBBS) is None


def test_a_clitic_is_searched_from_its_verb(case):
    example = case("[A menina] disse que a professora chamou-{a}.", "pt")
    assert example.picks_marked(HOBBS)
