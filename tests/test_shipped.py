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
