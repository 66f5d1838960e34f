"""The local ranking with its starting weights, on probabilities that are given by hand."""

from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_anaphora.decoding.local_pool import LocalPool
from spacy_anaphora.decoding.partition import Decoding, Ranking
from spacy_anaphora.document.annotation import Candidates
from spacy_anaphora.document.disjoint import connect
from spacy_anaphora.lang import get_rules
from spacy_anaphora.mentions.supervision import Gold
from spacy_anaphora.mentions.table import MentionTable


def table_of(doc):
    rules = get_rules(doc.lang_)
    tokens = rules.read([doc])
    return MentionTable(tokens, rules.find_mentions(tokens), rules)


def words_of(table):
    """A word that comes again gets a prime: "I", "I'", "I''"."""
    text, words = table.tokens.docs[0].text, []
    for start, end in zip(table.mentions.start, table.mentions.end, strict=True):
        word = text[start:end]
        while word in words:
            word += "'"
        words.append(word)
    return words


def ranking_of(table, triples):
    anaphor, candidate, probability = np.array(sorted(triples)).reshape(-1, 3).T
    return Ranking(table, Candidates(anaphor.astype(int), candidate.astype(int), probability))


@pytest.fixture
def group(parse):
    def run(text, *beliefs, system=lambda ranking: LocalPool().decide(ranking, {}, {})):
        table = table_of(parse(text))
        words, groups = words_of(table), defaultdict(list)
        triples = [(words.index(a), words.index(b), p) for a, b, p in beliefs]
        for word, first in zip(words, system(ranking_of(table, triples)).cluster, strict=True):
            groups[first].append(word)
        return [each for each in groups.values() if len(each) > 1]

    return run


def test_no_chain_of_pronouns_fuses_two_people(group):
    text = "Mrs. Lee came in. She sat down. Miss Lee sang."
    beliefs = ("She", "Mrs. Lee", 0.9), ("Miss Lee", "She", 0.9)
    assert group(text, *beliefs, system=Decoding()) == [["Mrs. Lee", "She", "Miss Lee"]]
    assert group(text, *beliefs) == [["Mrs. Lee", "She"]]


def test_a_father_and_his_sons_stay_apart(group):
    text = "John Ford sat. Peter Ford stood. Henry Ford left. Peter laughed."
    beliefs = ("Peter Ford", "John Ford", 0.9), ("Henry Ford", "Peter Ford", 0.9)
    assert group(text, *beliefs) == [["Peter Ford", "Peter"]]


@pytest.mark.parametrize("meant", ["Marie Curie", "Pierre Curie"])
def test_a_shared_surname_is_decided_where_it_stands(group, meant):
    text = "Marie Curie met Pierre Curie in Paris. Later Curie wrote a book."
    assert group(text, ("Curie", meant, 0.7)) == [[meant, "Curie"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Marie Curie married Pierre Curie. In 1906 Pierre died.", ["Pierre Curie", "Pierre"]),
        ("Apple Inc. grew fast. Analysts praised Apple.", ["Apple Inc.", "Apple'"]),
        (
            "The World Health Organization met. Doctors praised the WHO.",
            ["The World Health Organization", "the WHO"],
        ),
        ("Mr. Darcy met Miss Darcy. Then Darcy left.", ["Mr. Darcy", "Darcy"]),
        ("Benjamin Ward arrived late. Nobody saw B. Ward.", ["Benjamin Ward", "B. Ward"]),
    ],
)
def test_the_names_of_one_bearer_need_no_link(group, text, expected):
    assert group(text) == [expected]


def test_a_description_joins_the_name_of_its_type(group):
    text = "Delta Air Lines cut jobs in Chicago. The airline left the city."
    beliefs = ("The airline", "Delta Air Lines", 0.2), ("the city", "Chicago", 0.2)
    assert group(text, *beliefs, system=Decoding()) == []
    assert group(text, *beliefs) == [["Delta Air Lines", "The airline"], ["Chicago", "the city"]]


def test_a_title_joins_its_holder(group):
    text = "Dr. Archie met Mr. Lee. Later the doctor left."
    assert group(text, ("the doctor", "Mr. Lee", 0.5)) == [["Dr. Archie", "the doctor"]]


def test_a_firms_we_joins_the_firm(group):
    assert group('"We are sorry," Microsoft said.', ("We", "Microsoft", 0.2)) == [
        ["We", "Microsoft"]
    ]


def test_i_and_you_follow_the_turns(group):
    text = '"I like you," said Mary.\n\n"I know," said Robert.\n\n"Then I shall marry you."'
    assert group(text) == [["I", "Mary", "I''"], ["you", "I'", "Robert", "you'"]]


def test_a_name_that_is_called_out_is_not_the_speaker(group):
    text = 'Mary looked up. "Robert, I need you," she said.'
    beliefs = ("she", "Mary", 0.9), ("I", "Robert", 0.8)
    assert group(text, *beliefs) == [["Mary", "I", "she"], ["Robert", "you"]]


def test_a_transcript(group):
    text = "Martha: I need you.\nRobert: I know.\nMartha: I am late."
    assert group(text) == [["Martha", "I", "Martha'", "I''"], ["you", "Robert", "I'"]]


@pytest.fixture(scope="module")
def scene(parse):
    return table_of(
        parse(
            'Mrs. Lee met Miss Lee and Mr. Lee. "I told you that he saw her," she said to him.\n\n'
            '"We know it, Ann." They left, and Lee took his hat. Miss Lee wept.'
        )
    )


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(0, 10_000))
def test_whatever_the_ranker_believes(scene, seed):
    random, words = np.random.default_rng(seed), words_of(scene)
    triples = [
        (row, earlier, chance)
        for row in np.flatnonzero(scene.mentions.is_anaphor)
        for earlier, chance in enumerate(random.dirichlet([0.2] * (row + 1))[:-1])
    ]
    ranking = ranking_of(scene, triples)
    partition = LocalPool().decide(ranking, {}, {})
    cluster, links = partition.cluster, partition.links
    assert len({cluster[words.index(each)] for each in ("Mrs. Lee", "Miss Lee", "Mr. Lee")}) == 3
    assert cluster[words.index("he")] != cluster[words.index("she")]
    # The links make just these clusters, as a forest.
    assert (connect(len(scene), links.anaphor, links.antecedent) == cluster).all()
    assert len(set(links.anaphor)) == len(links.anaphor) == len(scene) - len(set(cluster))
    assert ((links.probability > 0) & (links.probability <= 1)).all()
    partitions, (scores,) = LocalPool().rank(ranking, {}, {})
    assert (next(iter(partitions.values())).cluster == cluster).all() and scores.argmax() == 0


@pytest.mark.parametrize("is_right", [True, False])
def test_it_learns_whether_to_trust_a_link(parse, is_right):
    table = table_of(parse("A dog barked. The animal slept."))
    ranking, yes = ranking_of(table, [(1, 0, 0.1 if is_right else 0.8)]), np.ones(2, dtype=bool)
    gold = Gold(np.array([0, 0 if is_right else 1]), yes, yes, yes, yes * 0, yes * -1)
    state = LocalPool().learn([(ranking, gold)] * 60)
    before, after = (LocalPool().decide(ranking, each, {}).cluster[1] == 0 for each in ({}, state))
    assert (before, after) == (not is_right, is_right)
