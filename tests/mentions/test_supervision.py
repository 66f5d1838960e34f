import re

import pytest

from spacy_anaphora import AnaphoraError
from spacy_anaphora.corpora.docs import record_to_doc
from spacy_anaphora.document.record import Record
from spacy_anaphora.mentions.supervision import label_pairs, read_gold

TEXT = "Ann Lee met Sue at the zoo. Lee said that it was shut. She took her bag."


def span(words):
    return re.search(rf"\b{words}\b", TEXT).span()


@pytest.fixture
def labels(english):
    """For each anaphor that is asked about: its right candidates, and its unjudged ones."""

    def make(coverage, *clusters):
        record = Record("", TEXT, tuple(tuple(map(span, c)) for c in clusters), coverage=coverage)
        ranker = english.get_pipe("antecedent_ranker")
        table, pairs = ranker.read_problem(ranker.read([english(TEXT)]))
        found = label_pairs(table, pairs, read_gold(table, [record_to_doc(record, english)]))
        text = [TEXT[a:b] for a, b in zip(table.mentions.start, table.mentions.end, strict=True)]
        asked = {}
        for a, c, right, judged in zip(
            found.pairs.anaphor, found.pairs.candidate, found.is_right, found.is_judged, strict=True
        ):
            rights, unjudged = asked.setdefault(text[a], (set(), set()))
            rights |= {text[c]} if right else set()
            unjudged |= set() if judged else {text[c]}
        return asked

    return make


def test_complete_gold_judges_everything(labels):
    asked = labels("all", ["Ann Lee", "her"])
    assert asked["her"] == ({"Ann Lee"}, set())
    assert asked["it"] == asked["the zoo"] == (set(), set())


def test_unlisted_pronouns_are_never_negatives_among_phrases(labels):
    asked = labels("phrases", ["Ann Lee", "her"])
    assert asked["her"] == ({"Ann Lee"}, {"She"})
    assert "the zoo" in asked
    assert not {"it", "She"} & asked.keys()


def test_only_chosen_entities_are_asked_about(labels):
    asked = labels("entities", ["Ann Lee", "her"], ["Sue"])
    assert asked == {"Sue": (set(), set()), "her": ({"Ann Lee"}, set())}


def test_a_judged_name_stands_for_its_repetitions(labels):
    assert labels("mentions", ["Ann Lee", "her"], ["Sue"]) == {"her": ({"Ann Lee", "Lee"}, {"She"})}


def test_gold_boundaries_may_differ(labels):
    assert labels("all", ["zoo", "it"])["it"][0] == {"the zoo"}


def test_a_different_text_is_refused(english):
    ranker = english.get_pipe("antecedent_ranker")
    table, _ = ranker.read_problem(ranker.read([english(TEXT)]))
    with pytest.raises(AnaphoraError, match="differs in text"):
        read_gold(table, [record_to_doc(Record("", TEXT + " "), english)])
