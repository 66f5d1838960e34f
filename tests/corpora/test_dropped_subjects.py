"""Dropped subjects in the formats that have them."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_anaphora.corpora.builder import RecordBuilder
from spacy_anaphora.corpora.conll.responses import write_response
from spacy_anaphora.corpora.formats import read_corpus, write_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.document.record import DroppedSubject, Record
from spacy_anaphora.errors import AnaphoraError

STORY = Record(
    "story",
    "Inês chegou. Trazia o bolo que fiz ontem. Juro.",
    clusters=(((0, 4),), ((20, 40),)),
    heads={(20, 40): (35, 40)},
    zeros=(
        DroppedSubject((13, 19), (0, 4), person=3, number=1),
        DroppedSubject((31, 34), person=1, number=1),
        DroppedSubject((42, 46), (31, 34), person=1),
    ),
    other_verbs=((5, 11),),
)
TREEBANK = """\
1 Ana Ana PROPN _ _ 2 nsubj 2:nsubj Entity=(e1)
2 llegó llegar VERB _ VerbForm=Fin 0 root 0:root _

0.1 _ _ PRON _ _ _ _ 2:nsubj Entity=(e1)
1 Está estar AUX _ Number=Sing|Person=3|VerbForm=Fin 2 cop 2:cop _
2 lista listo ADJ _ _ 0 root 0:root _
3 para para ADP _ _ 4 mark 4:mark _
3.1 _ _ PRON _ _ _ _ 4:nsubj Entity=(e1)
4 salir salir VERB _ VerbForm=Inf 2 advcl 2:advcl _

""".replace(" ", "\t")
ANCORA = """<article><sentence>
<sn entity="entity1" func="suj"><grup.nom><n wd="Ana_Gil"/></grup.nom></sn>
<grup.verb><v wd="compró" mood="indicative"/></grup.verb>
<sn entity="entity2"><spec><d wd="un"/></spec><grup.nom><n wd="piso"/></grup.nom></sn><f wd="."/>
</sentence><sentence><sn elliptic="yes" func="suj" entity="entity1" coreftype="ident"/>
<grup.verb><v wd="Quiere" mood="indicative" person="3" num="s"/></grup.verb>
<infinitiu><v wd="venderlo" mood="infinitive" entity="entity2" coreftype="ident"/></infinitiu>
</sentence></article>"""


def read(path, content=None, report=None):
    if content is not None:
        path.write_text(content, encoding="utf8")
    (record,) = read_corpus(path, lang="es", report=report or Report())
    return record


def again(record, path):
    write_corpus([record], path, lang="es", report=Report())
    return read(path)


def described(record):
    def words(place):
        return place and record.text[slice(*place)]

    zeros = [(words(z.verb), words(z.antecedent), z.person, z.number) for z in record.zeros]
    return zeros, [*map(words, record.other_verbs)]


@st.composite
def records(draw):
    """Each word is a mention, a verb with a dropped subject, another verb, or nothing."""
    roles = draw(st.lists(st.tuples(st.sampled_from("mzuvx"), st.integers(0, 3)), min_size=1))
    text = " ".join(role * 2 for role, _ in roles)
    builder = RecordBuilder("made", text, path="made", report=Report())
    places = [(3 * n, 3 * n + 2) for n in range(len(roles))]
    for (role, n), place in zip(roles, places, strict=True):
        if role == "m":
            builder.add_mention(n, place)
        elif role in "zu":
            zero = DroppedSubject(place, is_judged=role == "z", person=n, number=n % 3)
            builder.add_zero(zero, n if role == "z" else None)
    return builder.build(other_verbs=[x for x in places if text[x[0]] == "v"])


@pytest.mark.parametrize("ending", ["jsonl", "spacy", "conllu"])
@settings(derandomize=True, max_examples=20, deadline=None)
@given(record=records())
def test_they_come_back_as_written(ending, record, tmp_path_factory):
    back = again(record, tmp_path_factory.getbasetemp() / f"zeros.{ending}")
    assert (back.zeros, back.other_verbs) == (record.zeros, record.other_verbs)
    assert back.clusters == record.clusters


def test_empty_nodes_are_valid_and_count_towards_a_head(tmp_path, ud_errors, udapi_entities):
    path = tmp_path / "story.conllu"
    back = again(STORY, path)
    assert (back.zeros, back.heads[20, 40]) == (STORY.zeros, (35, 40))
    assert ud_errors(path) == []
    heads = [[mention.head.form for mention in each.mentions] for each in udapi_entities(path)]
    assert sorted(heads) == [["Inês", "_"], ["_", "_"], ["ontem"]]


def test_a_treebank_puts_it_on_the_finite_verb(tmp_path):
    report = Report()
    record = read(tmp_path / "a.conllu", TREEBANK, report)
    assert described(record) == ([("Está", "Ana", 3, 1)], ["llegó"])
    assert report.counts == {"zero mention": 1}


def test_a_response_fills_the_empty_nodes_of_its_key(tmp_path):
    key, report = tmp_path / "a.conllu", Report()
    record = read(key, TREEBANK)
    guess = replace(record, zeros=(DroppedSubject((4, 9)), *record.zeros))
    response = write_response([key], [guess], format="corefud", lang="es", report=report)
    assert read(tmp_path / "b.conllu", response).zeros == record.zeros
    assert "dropped subject without an empty node" in report.summary()


def test_ancora(tmp_path):
    record = read(tmp_path / "a.tbf.xml", ANCORA)
    assert record.text == "Ana Gil compró un piso. Quiere venderlo"
    chains = [[record.text[slice(*span)] for span in each] for each in record.clusters]
    assert chains == [["Ana Gil"], ["un piso", "lo"]]
    assert described(record) == ([("Quiere", "Ana Gil", 3, 1)], ["compró"])


def test_a_format_without_them_reports_the_loss(tmp_path):
    report = Report()
    write_corpus([STORY], tmp_path / "story.conll", lang="pt", report=report)
    assert report.counts["dropped subject"] == 3


@pytest.mark.parametrize(
    ("zero", "cause"),
    [
        ("[0, 4]", "an object"),
        ('{"verb": [0, 4], "person": 4}', '"person" is 1, 2 or 3'),
        ('{"verb": [0, 40]}', "no range of the text"),
    ],
)
def test_a_bad_entry_is_named(zero, cause, tmp_path):
    with pytest.raises(AnaphoraError, match=cause):
        read(tmp_path / "a.jsonl", f'{{"text": "Vino", "clusters": [], "zeros": [{zero}]}}')
