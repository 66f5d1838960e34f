"""Files in version 1 of our formats. Every later release must read them, so they never change."""

from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_anaphora.corpora.formats import read_corpus
from spacy_anaphora.corpora.report import Report

FIXTURES = Path(__file__).parent.parent / "fixtures"
KITE = "a kite that had lost its tail"


def words(record, spans):
    return [record.text[start:end] for start, end in spans]


def links(record):
    return [
        (link.relation.name, *words(record, [link.anaphor, *link.antecedents]))
        for link in record.references
    ]


@pytest.mark.parametrize("name", ["corpus-v1.jsonl", "corpus-v1.spacy"])
def test_a_saved_corpus_reads_as_it_was_written(name):
    kite, lemon = read_corpus(FIXTURES / name, lang="xx", report=Report(strict=True))
    assert (kite.id, kite.coverage, lemon.id, lemon.coverage) == (
        "kite",
        "all",
        "limão",
        "mentions",
    )
    assert [words(kite, cluster) for cluster in kite.clusters] == [
        ["Ilse", "She"],
        [KITE, "its", "it", "the kite"],
        ["Tomas"],
    ]
    assert links(kite) == [("RELATIVE", "that", KITE), ("SPLIT", "They", "She", "Tomas")]
    assert [words(kite, pair) for pair in kite.heads.items()] == [[KITE, "kite"]]
    assert words(kite, kite.tokens[8:11]) == ["tail", ".", "She"]
    assert words(kite, kite.sentences[1:]) == ["She showed it to Tomas.", "They mended the kite."]
    assert [words(lemon, cluster) for cluster in lemon.clusters] == [["um limão", "o"]]
    assert links(lemon) == [("SENSE", "a", "A horta")]


def test_saved_gold_docs_answer_through_the_extensions(clusters):
    saved = DocBin().from_disk(FIXTURES / "corpus-v1.spacy")
    kite, lemon = saved.get_docs(spacy.blank("xx").vocab)
    assert clusters(kite) == [["Ilse", "She"], [KITE, "its", "it", "the kite"]]
    clitic = lemon._.anaphora_clusters[0].mentions[1]
    assert (clitic.text, clitic.span.text) == ("o", "deu-o")
