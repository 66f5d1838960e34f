"""Training reads a text as the pipeline will in use, and its gold follows it there."""

import re

import pytest
import spacy
from spacy.training import Example
from thinc.api import Adam

from spacy_anaphora import AnaphoraError, add_pipes
from spacy_anaphora.corpora.docs import doc_to_record, record_to_doc
from spacy_anaphora.corpora.formats import write_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.document.cleaned import CleanedView
from spacy_anaphora.document.cleaned_gold import gold_on_view
from spacy_anaphora.document.cleaning import clean_text
from spacy_anaphora.document.record import DroppedSubject, Record
from spacy_anaphora.pipeline.examples import gold_examples
from spacy_anaphora.training.parsed_corpus import ParsedCorpus

RULES = ["anaphor_detector", "candidate_finder"]
PLAIN = "{1 Clara Jones} met {2 Daniel Smith} at the station. {1 She} gave {2 him} a ticket."
TEXTS = [
    "```\n{1 she} = 1\n```\n{1 **Clara Jones**} met [{2 Daniel Smith}](https://a.example/d) at the "
    "station. {1 She} gave *{2 him}* a ticket.",
    "<p><b>{1 Clara</b> Jones} met {2 Daniel\nSmith} at the station. "
    "{1 She} gave {2 him} a ticket.",
    "{1 Clara Jones} met {2 Da-\nniel Smith} at the sta\u00adtion. {1 She} gave {2 him} a ticket.",
]
GOLD = [["Clara Jones", "She"], ["Daniel Smith", "him"]]


def record(marked):
    text, chains = "", {}
    for before, chain, words in re.findall(r"([^{]*)(?:\{(\d) (.*?)\})?", marked, re.DOTALL):
        text += before + words
        if chain:
            chains.setdefault(chain, []).append((len(text) - len(words), len(text)))
    return Record("a", text, tuple(map(tuple, chains.values())))


def example(nlp, marked):
    return Example(nlp.make_doc(record(marked).text), record_to_doc(record(marked), nlp))


@pytest.mark.parametrize("marked", TEXTS)
def test_an_update_learns_what_it_would_from_the_plain_text(english, marked):
    def loss(text):
        nlp = spacy.blank("en", vocab=english.vocab)
        base = english.pipe_names[:-4]
        for name in base:
            nlp.add_pipe(name, source=english)
        add_pipes(nlp, "fast")
        losses = nlp.update([example(nlp, text)], sgd=Adam(), exclude=base, annotates=base + RULES)
        return losses["antecedent_ranker"]

    assert loss(marked) == pytest.approx(loss(PLAIN)) and loss(PLAIN) > 0


def test_initialising_reads_the_view_though_the_base_is_disabled(english, clusters):
    examples = [example(english, each) for each in TEXTS]
    with english.select_pipes(enable="partition_ranker"):
        moved = gold_examples(lambda: examples, english)
    assert [clusters(each.reference) for each in moved] == [GOLD] * 3
    assert {each.predicted.text for each in moved} == {record(PLAIN).text}


def test_a_parsed_corpus_gives_the_view(tmp_path, english, clusters, monkeypatch):
    base = spacy.blank("en", vocab=english.vocab)
    monkeypatch.setattr("spacy_anaphora.training.parsed_corpus.load_model", lambda name: base)
    records = [record(each) for each in (TEXTS[0], PLAIN, *TEXTS[1:])]
    write_corpus(records, tmp_path / "a.spacy", lang="en", report=Report())
    examples = list(ParsedCorpus(tmp_path / "a.spacy", ["en_core_web_sm"], None, "all")(base))
    assert [clusters(each.reference) for each in examples] == [GOLD] * 4
    assert {each.predicted.text for each in examples} == {record(PLAIN).text}


def test_gold_of_another_text_is_still_refused(english):
    mixed = Example(example(english, TEXTS[0]).predicted, example(english, TEXTS[1]).reference)
    ranker = add_pipes(spacy.blank("en"), "fast").get_pipe("antecedent_ranker")
    with pytest.raises(AnaphoraError, match="differs in text"):
        ranker.update([Example(english(mixed.predicted), mixed.reference)])


def test_dropped_subjects_follow_their_verbs():
    nlp, text = spacy.blank("pt"), "```\nRui corre\n```\n**Ana** chegou. Riu. Saiu."
    at = {word[0]: word.span() for word in re.finditer(r"\w+", text)}
    pairs = [("corre", "Rui"), ("Riu", "Ana"), ("Saiu", "Rui")]
    zeros = tuple(DroppedSubject(at[verb], at[name]) for verb, name in pairs)
    gold = Record("a", text, ((at["Rui"],), (at["Ana"],)), zeros=zeros, other_verbs=(at["chegou"],))
    cleaning = clean_text(text)
    view = CleanedView(nlp(cleaning.text), cleaning, text)
    moved = doc_to_record(gold_on_view(record_to_doc(gold, nlp), view))
    assert moved.text == "Ana chegou. Riu. Saiu." and moved.other_verbs == ((4, 10),)
    assert moved.zeros == (DroppedSubject((12, 15), (0, 3)), DroppedSubject((17, 21), None, False))
