import pytest
import spacy

from spacy_anaphora import add_pipes
from spacy_anaphora.systems.classic.clustering import CARDIE_WAGSTAFF


@pytest.mark.parametrize(
    ("term", "points", "text"),
    [
        ("radius", 4, "[The lamp] fell. {The lamp} broke."),
        ("words", -5, "[The red lamp] fell. {The blue lamp} broke."),
        ("head_noun", -1, "[The doctor] came. {The nurse} left."),
        ("position", -2.5, "[The lamp] fell. {It} broke the vase."),
        ("pronoun", -4, "[He] came. {The doctor} left."),
        ("article", -4, "[The lamp] fell. {A lamp} broke."),
        ("substring", 1000, "[The old brass lamp] fell. {The lamp} broke."),
        ("appositive", 1000, "[The doctor], {a kind man}, left early."),
    ],
)
def test_the_terms_of_the_distance(case, term, points, text):
    assert case(text).verdict(CARDIE_WAGSTAFF)[1][term] == points


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("number", "[The lamps] fell. {The lamp} broke."),
        ("gender", "[The woman] came. {He} left."),
        ("person", "[I] came. {He} left."),
        ("animacy", "[The doctor] came. {It} rang."),
        ("semantic_class", "[The lamp shade] fell. {The lamp} broke."),
        ("proper_name", "[Peter] came. {John} left."),
        ("cluster_incompatible", "[The truck] hit the wall. {It} was old. We wept."),
    ],
)
def test_each_incompatibility(case, name, text):
    assert name in case(text).verdict(CARDIE_WAGSTAFF)[0]


def test_a_mention_may_merge_two_clusters(parsed, clusters):
    nlp = add_pipes(spacy.blank("en"), "cardie_wagstaff")
    doc = nlp(parsed("The red lamp fell. The old lamp broke. We mended the lamp."))
    assert clusters(doc) == [["The red lamp", "The old lamp", "the lamp"]]
    assert [len(link.antecedents) for link in doc._.anaphora_links] == [1]


def test_the_radius_decides_how_alike_phrases_must_be(case):
    example = case("[The red lamp] fell. {The blue lamp} broke the vase.")
    assert not example.picks_marked(CARDIE_WAGSTAFF)
    assert example.picks_marked(CARDIE_WAGSTAFF.reweighted({"radius": 8}))
