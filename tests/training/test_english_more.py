import gzip
import json

import pytest

from spacy_anaphora.document.record import Record
from spacy_anaphora.training.public_corpora import english_more
from spacy_anaphora.training.public_corpora.constructions import unmark
from spacy_anaphora.training.public_corpora.english_texts import read_passages
from spacy_anaphora.training.public_corpora.gender_swap import swap_genders


def words(record):
    return [[record.text[start:end] for start, end in cluster] for cluster in record.clusters]


def swap(marked, parse):
    record = Record("x", *unmark(marked))
    return swap_genders(record, parse(record.text))


def test_a_description_changes_its_gender_and_the_offsets_follow(parse):
    swapped = swap("[The nurse|1] fed [[her|1] cat|2]. [She|1] said [it|2] bit [her|1].", parse)
    assert swapped.text == "The nurse fed his cat. He said it bit him."
    assert words(swapped) == [["The nurse", "his", "He", "him"], ["his cat", "it"]]


@pytest.mark.parametrize("person", ["Mary", "The queen", "The old fisherwoman"])
def test_a_name_or_a_gendered_noun_keeps_its_pronouns(person, parse):
    assert swap(f"[{person}|1] said that [she|1] was tired.", parse) is None


def test_the_written_texts_have_no_mark_left(root, monkeypatch):
    monkeypatch.chdir(root)
    records = list(english_more.read_written())
    assert len(records) > 300
    assert not any(mark in record.text for record in records for mark in "[]|")


def test_a_meeting_gets_a_line_for_each_turn(tmp_path):
    turns = [{"speaker": "Chair (Red)", "content": "{vocalsound} Well , it 's here ."}] * 20
    file = tmp_path / "qmsum/data/Product/all/m1.json"
    file.parent.mkdir(parents=True)
    file.write_text(json.dumps({"meeting_transcripts": turns}))
    text = "\n".join(["Chair: Well, it's here."] * 20)
    assert read_passages(tmp_path, "design-meetings") == {"design-meetings/m1/0": text}


def test_qa_it_labels_only_what_has_no_noun_phrase(tmp_path):
    file = tmp_path / "qa.tsv"
    file.write_text("a\tb\tc\t2\tIs [[it]] cold ? >>>>> The tea ? [[It]] 's hot .\t1,2\n")
    (record,) = english_more.read_qa_it(file)
    assert record.text == "Is it cold?\nThe tea? It's hot."
    assert (record.clusters, record.coverage) == ((((3, 5),),), "entities")


def test_tne_leaves_out_the_text_that_gum_has(tmp_path):
    phrases = [{"id": f"np{n}", "first_char": 4 * n, "last_char": 4 * n + 3} for n in range(2)]
    entry = {"text": "Ann she", "nps": phrases, "coref": [{"members": ["np1", "np0"]}]}
    lines = "".join(json.dumps(entry | {"id": name}) + "\n" for name in ("r1", "r1821"))
    (tmp_path / "tne.gz").write_bytes(gzip.compress(lines.encode()))
    (record,) = english_more.read_tne(tmp_path / "tne.gz")
    assert (words(record), record.coverage) == ([["Ann", "she"]], "phrases")
