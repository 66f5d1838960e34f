"""From links among mentions and dropped subjects to what users read. No weights are used."""

import json
import re

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_anaphora import render, to_dict
from spacy_anaphora.corpora.docs import record_to_doc
from spacy_anaphora.decoding.partition import Decoding, Ranking, resolve
from spacy_anaphora.document.annotation import Candidates
from spacy_anaphora.document.record import DroppedSubject, Record
from spacy_anaphora.document.zero_storage import StoredZero, Zeros
from spacy_anaphora.mentions.zeros import add_zeros
from spacy_anaphora.pipeline.evaluation.examples import score_clusters

VERB = "Mood=Ind|Number=Sing|Person=3|VerbForm=Fin"
WORDS = [
    ("Inês", "PROPN", "Gender=Fem|Number=Sing", 1, "nsubj"),
    ("chegou", "VERB", VERB, 1, "ROOT"),
    ("Trazia", "VERB", VERB, 2, "ROOT"),
    ("seu", "DET", "PronType=Prs", 4, "det"),
    ("livro", "NOUN", "Gender=Masc|Number=Sing", 2, "obj"),
    ("Sorriu", "VERB", VERB, 5, "ROOT"),
]
TEXT = " ".join(word[0] for word in WORDS)
TRAZIA, SORRIU = (12, 18), (29, 35)
CHAIN = {("Trazia", "Inês"): 0.9, ("seu", "Trazia"): 0.8, ("Sorriu", "Trazia"): 0.7}


@pytest.fixture(scope="module")
def linked():
    """The Doc, with these probabilities for (anaphor, antecedent), each named by its head."""
    nlp = spacy.blank("pt")
    finder = nlp.add_pipe("candidate_finder", config={"mentions": {"skip_foreign": False}})
    detector = nlp.add_pipe("anaphor_detector", first=True)

    def run(links):
        words, pos, morphs, heads, deps = map(list, zip(*WORDS, strict=True))
        spaces = [True] * 5 + [False]
        doc = Doc(nlp.vocab, words, spaces, pos=pos, morphs=morphs, heads=heads, deps=deps)
        batch = finder.decide(finder.read([detector(doc)]))
        batch.zeros = [Zeros([StoredZero(*verb, 3, 1) for verb in (TRAZIA, SORRIU)])]
        table, pairs = add_zeros(batch.table, batch.pairs, batch.zeros)
        names = np.array(words)[table.head]
        listed = zip(names[pairs.anaphor], names[pairs.candidate], strict=True)
        probability = np.array([links.get(pair, 0) for pair in listed], dtype="f")
        ranking = Ranking(table, Candidates(pairs.anaphor, pairs.candidate, probability))
        resolution = resolve(ranking, Decoding()(ranking))
        batch.resolved(table, ranking.pairs, resolution).write(hand_on=False)
        return doc

    return run


def zeros(doc):
    return [
        (z.verb.text, z.person, z.number, [*map(str, z.antecedents)], round(z.probability, 2))
        for z in doc._.anaphora_zeros
    ]


def test_links_pass_through_a_dropped_subject(linked):
    doc = linked(CHAIN)
    assert zeros(doc) == [
        ("Trazia", 3, "singular", ["Inês"], 0.9),
        ("Sorriu", 3, "singular", ["Inês"], 0.63),
    ]
    ((link,), (cluster,)) = doc._.anaphora_links, doc._.anaphora_clusters
    assert (str(link.anaphor), str(link.antecedents[0])) == ("seu", "Inês")
    assert link.probability == pytest.approx(0.72, abs=0.01)
    assert cluster.zeros == doc._.anaphora_zeros
    assert "Trazia" not in map(str, doc._.anaphora_mentions)


def test_without_an_antecedent_it_has_none(linked):
    doc = linked({("Sorriu", "Trazia"): 0.7})
    assert [zero[3:] for zero in zeros(doc)] == [([], 0), ([], 0)]
    assert doc._.anaphora_links == ()


def test_they_survive_storage_and_joining(linked):
    doc = linked(CHAIN)
    (saved,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(doc.vocab)
    assert zeros(saved) == zeros(Doc(doc.vocab).from_json(doc.to_json())) == zeros(doc)
    joined = Doc.from_docs([doc, linked({}), doc])
    assert zeros(joined) == zeros(doc) + zeros(linked({})) + zeros(doc)
    assert joined._.anaphora_zeros[-1].antecedents[0].start_char == 2 * (len(TEXT) + 1)
    assert to_dict(doc)["zeros"][0]["antecedents"] == [[0, 4]]


def test_the_viewer_draws_them_before_their_verbs(linked):
    found = re.findall(
        r"mention zero clustered[^>]*card='([^']*)'[^>]*></span>(\w+)", render(linked(CHAIN))
    )
    assert [(json.loads(card)["to"], verb) for card, verb in found] == [
        ([0], "Trazia"),
        ([0], "Sorriu"),
    ]


@pytest.mark.parametrize(
    ("second", "others", "expected"),
    [
        ([DroppedSubject(SORRIU, (0, 4))], (), (1, 1)),
        ([DroppedSubject(SORRIU, (19, 28))], (), (0.5, 0.5)),
        ([DroppedSubject(SORRIU)], (), (1, 1)),
        ([], (SORRIU,), (0.5, 1)),
    ],
)
def test_scores(linked, second, others, expected):
    marked = DroppedSubject(TRAZIA, (0, 4)), *second
    gold = Record("", TEXT, (((0, 4),), ((19, 28),)), zeros=marked, other_verbs=others)
    scores = score_clusters([Example(linked(CHAIN), record_to_doc(gold, spacy.blank("pt")))])
    assert (scores["anaphora_zero_p"], scores["anaphora_zero_r"]) == expected
