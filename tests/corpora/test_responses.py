"""Predictions written into a copy of the key, so that the official scorers can compare the two."""

import re
from dataclasses import replace

import pytest

from spacy_anaphora import AnaphoraError
from spacy_anaphora.corpora.conll.responses import keeps_source, write_response
from spacy_anaphora.corpora.formats import read_corpus
from spacy_anaphora.corpora.report import Report

CONLL = """\
#begin document (nw/a); part 0
nw/a  0  0  -LRB-  -LRB-  (TOP*  -
nw/a  0  1  Jo-Ann  NNP  *  (7)
nw/a  0  2  left  VBD  *)  -

nw/a  0  0  She  PRP  (TOP*  (7)
nw/a  0  1  ran  VBD  *)  -

#end document
"""
SEMEVAL = (
    "#begin document rua.txt\n1\tEm\t_\t_\t_\n2\ta\t_\t_\t(4\n3\tRua_Nova\t_\t_\t4)\n"
    "4\tchove\t_\t_\t_\n#end document\n"
)
CONLLU = """\
# newdoc id = note
# global.Entity = eid-etype-head-other-infstat
# sent_id = note-1
# text = Jo's van stalled
1-2 Jo's _ _ _ _ _ _ _ _
1 Jo Jo PROPN _ _ 3 nmod:poss 3:nmod:poss Entity=(x2-object-3--new(x1-person-1--new)|Gloss=Jo
2 's 's PART _ _ 1 case 1:case _
2.1 own own ADJ _ _ _ _ 3:amod _
3 van van NOUN _ _ 4 nsubj 4:nsubj Entity=x2)
4 stalled stall VERB _ _ 0 root 0:root _

# sent_id = note-2
# text = She swore
1 She she PRON _ _ 2 nsubj 2:nsubj Bridge=x2<x1|Entity=(x1-person-1--giv)
2 swore swear VERB _ _ 0 root 0:root _

"""
CONLLU = re.sub(r"(?m)^\d.*", lambda row: row[0].replace(" ", "\t"), CONLLU)


@pytest.fixture
def respond(tmp_path):
    def respond(content, format, *clusters, heads=(), copies=1, lang="en"):
        keys = [tmp_path / f"key{n}" for n in range(copies)]
        records, report = [], Report()
        for key in keys:
            key.write_text(content, "utf8")
            (gold,) = read_corpus(key, lang=lang, format=format, report=Report())
            at = {w: re.search(w, gold.text).span() for c in (*clusters, *heads) for w in c}
            predicted = tuple(tuple(at[words] for words in cluster) for cluster in clusters)
            own_heads = {at[mention]: at[head] for mention, head in heads}
            records.append(replace(gold, clusters=predicted, heads=own_heads, tokens=()))
        path = tmp_path / ("out.conllu" if format == "corefud" else "out.conll")
        path.write_text(write_response(keys, records, format=format, lang=lang, report=report))
        return path, report

    return respond


def test_only_the_last_column_changes(respond):
    path, report = respond(CONLL, "conll2012", ["Ann", "ran"], ["Jo"])
    expected = CONLL.replace("(TOP*  (7)", "(TOP*  -").replace("(7)", "(0)")
    assert path.read_text() == expected.replace("ran  VBD  *)  -", "ran  VBD  *)  (0)")
    assert report.counts == {"duplicate mention": 1}


def test_contractions_and_joined_names_keep_their_rows(respond):
    path, _ = respond(SEMEVAL, "semeval", ["a Rua"], lang="pt")
    assert path.read_text() == SEMEVAL.replace("(4", "(0").replace("4)", "0)")


def test_an_empty_last_column_is_filled(respond):
    path, _ = respond("d\t0\t0\tJo\t_\t\nd\t0\t1\tran\t_\t(3)\n", "conll2012", ["Jo"])
    assert path.read_text() == "d\t0\t0\tJo\t_\t(0)\nd\t0\t1\tran\t_\t-\n"


def test_a_tab_at_the_end_of_every_row_is_no_column(respond):
    path, _ = respond("Jo\tN\t(1)\t\nsaw\tV\t-\t\nher\tP\t(1)\t\n", "conll2012", ["Jo", "saw"])
    assert path.read_text() == "Jo\tN\t(0)\nsaw\tV\t(0)\nher\tP\t-\n"


def test_conllu_keeps_its_words_and_trees_and_stays_valid(respond, ud_errors, udapi_entities):
    long = "van stalled She"
    heads = [("Jo's van", "van"), (long, "stalled")]
    path, report = respond(CONLLU, "corefud", ["Jo", "She"], ["Jo's van"], [long], heads=heads)

    def without_coreference(text):
        return [row.split("\t")[:9] for row in text.split("\n") if "global.Entity" not in row]

    assert without_coreference(path.read_text()) == without_coreference(CONLLU)
    assert ("Gloss=Jo" in path.read_text(), "Bridge" in path.read_text()) == (True, False)
    assert ud_errors(path) == []
    found = [
        [(" ".join(word.form for word in m.words), m.head.form) for m in entity.mentions]
        for entity in udapi_entities(path)
    ]
    assert sorted(found) == [
        [("Jo", "Jo"), ("She", "She")],
        [("Jo 's own van", "van")],
        [("van stalled", "stalled")],
    ]
    assert [note.kind for note in report.notes] == ["mention cut at a sentence's end"]


@pytest.mark.parametrize(
    ("content", "format"),
    [(CONLLU.partition("\n")[2], "corefud"), ("Jo\t-\nsaid\t-\nShe\t-", "conll2012")],
)
def test_files_without_names_stay_separate_documents(content, format, respond):
    path, _ = respond(content, format, ["Jo", "She"], copies=2)
    back = read_corpus(path, lang="en", report=Report(strict=True))
    assert [(r.id, len(r.clusters)) for r in back] == [("key0", 1), ("key1", 1)]


def test_the_key_never_shows_through_where_a_prediction_is_missing(tmp_path):
    (tmp_path / "key").write_text(CONLL)
    report = Report()
    text = write_response([tmp_path / "key"], [], format="conll2012", lang="en", report=report)
    assert (text, report.counts) == (
        CONLL.replace("(7)", "-"),
        {"document without a prediction": 1},
    )


def test_only_a_file_of_the_output_s_own_kind_is_copied():
    assert keeps_source("semeval", "conll2012")
    assert not keeps_source("corefud", "conll2012")
    assert not keeps_source(None, "corefud")


def test_files_with_their_words_in_different_columns_are_not_joined(tmp_path):
    (tmp_path / "a").write_text("Jo\tN\t(0)\nsold\tV\t-\nher\tN\t(0)\nvan\tN\t-\n")
    (tmp_path / "b").write_text("1\tJo\t(0)\n2\tsold\t-\n3\ther\t(0)\n4\tvan\t-\n")
    with pytest.raises(AnaphoraError, match=r"column 2, and those of .* in column 1"):
        write_response(
            sorted(tmp_path.iterdir()), [], format="conll2012", lang="en", report=Report()
        )
