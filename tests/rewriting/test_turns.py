""" "My" and "your" inside a replacement follow the speakers."""

import re

import pytest

from spacy_anaphora import resolve_text, set_hints


def last_line(gold, nlp, marked):
    doc = gold(nlp, marked)
    turns = [(line.span(2), line[1]) for line in re.finditer(r"(\w+): (.*)", doc.text)]
    return resolve_text(set_hints(doc, speakers=turns)).text.splitlines()[-1]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Bo: Is {she|s} well?", "Bo: Is Ann's sister well?"),
        ("Bo: Yes?\n{Ann|a}: {She|s} is well.", "Ann: My sister is well."),
        ("Bo: Oh. Why? I see. Go on.\n{Ann|a}: {She|s} is well.", "Ann: Ann's sister is well."),
    ],
)
def test_my_is_kept_only_nearby_and_by_its_speaker(english, gold, reply, expected):
    assert last_line(gold, english, "{Ann|a}: {{My|a} sister|s} is a vet.\n" + reply) == expected


def test_your_names_the_hearer(english, gold):
    marked = "Ann: How is {{your|b} brother|s}?\n{Bo|b}: {He|s} is well."
    assert last_line(gold, english, marked) == "Bo: Bo's brother is well."


def test_a_phrase_whose_owner_has_no_name_stays_with_its_speaker(english, gold):
    marked = "Ann: {Our dog|d} is ill.\nBo: Does {it|d} eat?"
    assert last_line(gold, english, marked) == "Bo: Does it eat?"


def test_portuguese(portuguese, gold):
    marked = "{Ana|a}: {A {minha|a} irmã|s} chegou ontem.\nRui: {Ela|s} está bem?"
    assert last_line(gold, portuguese, marked) == "Rui: A irmã de Ana está bem?"
