"""In each case, the factor alone picks the marked candidate, which nearness would not."""

import pytest

from spacy_anaphora.systems.classic.clustering import CARDIE_WAGSTAFF
from spacy_anaphora.systems.classic.indicators import MARS, RAPM
from spacy_anaphora.systems.classic.salience import KENNEDY_BOGURAEV, RAP

CASES = {
    "subject": "[The truck] hit the wall. {It} was old.",
    "head_noun": "We saw [the roof] of the barn. {It} was red.",
    "existential": "There is [a crack] near the window. {It} is long.",
    "possessive": "[Peter]'s dog chased John. {He} was sorry.",
    "direct_object": "We put [the vase] on the shelf. {It} was dusty.",
    "indirect_object": "We gave [the dog] a bone. {It} was happy.",
    "indirect_or_oblique": "We looked at [the roof] of the barn. {It} was red.",
    "prepositional_object": "Near [the barn] we found a cart. {It} was red.",
    "non_adverbial": "[The lamp] stood there, behind the sofa. {It} was new.",
    "non_adjunct": "[The lamp] fell because the table shook. {It} was old.",
    "same_role": "We washed [the car] behind the shed. Then we sold {it}.",
    "repeated_roles": "The bell rang and it cracked. [The truck] hit the wall and {it} stopped.",
    "cataphora": "[The lamp] was on the shelves. When {it} fell, the shade broke.",
    "no_role": "We put [the vase] on the shelf. {It} was dusty.",
    "first_phrase": "[The truck] hit the wall. {It} was old.",
    "indicating_verb": "We examined [the valve] in the shed. {It} was rusty.",
    "reiteration": "The pump is new. [The pump] feeds the tank. {It} is loud.",
    "section_heading": "The pump\n\nWe moved [the pump] into the shed. {It} is loud.",
    "collocation_match": "We pressed the key. [The key] is near the dial. We pressed {it} again.",
    "immediate_reference": "Open [the lid] with a knife and wipe {it}.",
    "sequential_instructions": "To start [the pump], press the button. To stop {it}, wait.",
    "term": "The pump is new.\n\n[The pump] feeds the tank. {It} is loud.",
    "frequent": "The pump is new.\n\n[The pump] feeds the tank. {It} is loud.",
    "indefinite": "[The truck] hit a wall. {It} was old.",
    "prepositional": "We put [the vase] on the shelf. {It} was dusty.",
    "pronoun": "The truck skidded. [It] hit the wall. {It} was old.",
    "name": "[Lisbon] has a castle. {It} is old.",
}
# These favour the nearest candidate anyway, so their points are checked instead.
POINTS = {
    "recency": ("[The lamp] fell. We wept. {It} was old.", 25),
    "same_paragraph": ("[The lamp] fell. We wept. {It} was old.", 50),
    "same_context": ("We wept because [the lamp] lost {its} shade.", 50),
    "same_sentence": ("[The lamp] fell and {it} broke.", 2),
    "one_sentence_back": ("[The lamp] fell. {It} broke.", 1),
    "three_sentences_back": ("[The lamp] fell. We wept. We slept. {It} was old.", -1),
    "nearest": ("The truck hit [the wall]. {It} was old.", 1),
}
RESOLVERS = {"rap": RAP, "kennedy_boguraev": KENNEDY_BOGURAEV, "mars": MARS, "rapm": RAPM}


@pytest.mark.parametrize(
    ("name", "factor"), [(name, x) for name, each in RESOLVERS.items() for x in each.weights]
)
def test_each_factor_decides_its_case(case, name, factor):
    resolver, shallow = RESOLVERS[name], name == "kennedy_boguraev"
    if factor in POINTS:
        text, points = POINTS[factor]
        assert case(text, shallow=shallow).verdict(resolver)[1][factor] == points
        return
    example = case(CASES[factor], shallow=shallow)
    indifferent = resolver.reweighted(dict.fromkeys(resolver.weights, 0))
    assert not example.picks_marked(indifferent)
    assert example.picks_marked(indifferent.reweighted({factor: resolver.weights[factor]}))


def test_salience_halves_and_adds_up_over_a_class(case):
    example = case("The lamp fell. [It] broke. We mended {it}.")
    earned = {"recency": 100, "subject": 80, "head_noun": 80, "non_adverbial": 50}
    assert example.verdict(RAP)[1] == {name: x / 4 + x / 2 for name, x in earned.items()}


def test_a_class_earns_a_factor_once_in_a_sentence(case):
    example = case("The lamp fell and [it] broke. We mended {it}.")
    assert example.verdict(RAP)[1]["subject"] == 40


def test_a_class_offers_only_its_latest_mention(case):
    example = case("[The lamp] fell. It broke. We mended {it}.")
    assert example.verdict(RAP)[0] == {"not_latest_of_class"}


@pytest.mark.parametrize(
    "text",
    [
        "[The doctor] came in. He sat down. {She} smiled.",
        "[Peter] met John. He thanked {him}.",
    ],
)
def test_what_rules_out_a_mention_rules_out_its_class(case, text):
    assert "class_ruled_out" in case(text).verdict(RAP)[0]


@pytest.mark.parametrize(
    ("resolver", "factor", "text"),
    [
        (RAPM, "first_phrase", "Open [the lid] now. {It} is hot."),
        (RAPM, "indefinite", "[A truck] hit a wall. {It} was old."),
        (MARS, "section_heading", "We saw the pump.\n\nWe moved [the pump]. {It} is loud."),
        (MARS, "collocation_match", "[The key] is new. We pressed {it}. We pressed the key."),
        (KENNEDY_BOGURAEV, "same_paragraph", "[The lamp] fell.\n\n{It} was old."),
    ],
)
def test_a_factor_is_withheld_where_its_condition_fails(case, resolver, factor, text):
    vetoes, points = case(text).verdict(resolver)
    assert not vetoes
    assert factor not in points


def test_portuguese_has_its_own_existential_verb(case):
    assert case("Há [uma ponte] no rio. {Ela} é velha.", "pt").verdict(RAP)[1]["existential"] == 35


def test_the_manual_shows_the_weights_that_are_used(root):
    shown, names = {}, []
    for line in (root / "docs/systems/classic.md").read_text(encoding="utf8").splitlines():
        first, *cells = [cell.strip(" `") for cell in line.strip("|").split("|")]
        if first == "Factor" or not cells:
            names = cells[:-1]
        elif not first.startswith("-"):
            shown |= {(name, first): int(x) for name, x in zip(names, cells, strict=False) if x}
    resolvers = RESOLVERS | {"cardie_wagstaff": CARDIE_WAGSTAFF}
    assert shown == {
        (name, factor): x for name, each in resolvers.items() for factor, x in each.weights.items()
    }
