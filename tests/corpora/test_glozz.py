import pytest

from spacy_anaphora.corpora.formats import read_corpus, write_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.document.annotation import Relation
from spacy_anaphora.document.record import Record, Reference
from spacy_anaphora.errors import AnaphoraError

TEXT = " Ada met Bo. She sat. They ate."
ADA, BO, SHE, THEY = (1, 4), (9, 11), (13, 16), (22, 26)


def annotation(tag, id, type, positioning, features=""):
    return (
        f'<{tag} id="{id}"><characterisation><type>{type}</type><featureSet>{features}'
        f"</featureSet></characterisation><positioning>{positioning}</positioning></{tag}>"
    )


def unit(id, span, type="Phrase", referent=None):
    start, end = (f'<singlePosition index="{offset}"/>' for offset in span)
    features = f'<feature name="REF">{referent}</feature>' if referent else ""
    return annotation("unit", id, type, f"<start>{start}</start><end>{end}</end>", features)


def relation(source, target, type="anaphora"):
    return annotation(
        "relation", source + target, type, f'<term id="{source}"/><term id="{target}"/>'
    )


def schema(id, type, members, tag="unit"):
    return annotation("schema", id, type, "".join(f'<embedded-{tag} id="{m}"/>' for m in members))


UNITS = [unit("a", ADA), unit("b", BO), unit("s", SHE), unit("t", THEY)]


@pytest.fixture
def read(tmp_path):
    def read(annotations, text=TEXT, hash=""):
        (tmp_path / "a.ac").write_bytes(text.encode())
        lines = ["<annotations>", f'<metadata corpusHashcode="{hash}"/>', *annotations]
        (tmp_path / "a.aa").write_text("\n".join([*lines, "</annotations>"]), encoding="utf8")
        report = Report()
        (record,) = read_corpus(tmp_path, lang="en", report=report)
        return record, report

    return read


@pytest.mark.parametrize(
    "annotations",
    [
        [*UNITS, relation("s", "a")],
        [*UNITS, schema("c", "Chaîne", "as")],
        [*UNITS, schema("c", "chain", "a"), relation("s", "c")],
        [*UNITS, relation("s", "a"), schema("c", "chain", ["sa"], "relation")],
        [
            unit(str(span), span, referent=referent)
            for span, referent in ((ADA, "Ada"), (BO, "SI"), (SHE, "Ada"), (THEY, "SI"))
        ],
    ],
)
def test_ways_of_linking(read, annotations):
    record, report = read([unit("p", (1, 31), "paragraph"), *annotations])
    assert (record.text, record.clusters) == (TEXT, ((ADA, SHE), (BO,), (THEY,)))
    assert report == Report()


@pytest.mark.parametrize(
    "links",
    [[relation("t", "a"), relation("t", "b")], [schema("g", "group", "ab"), relation("t", "g")]],
)
def test_a_plural_does_not_fuse_its_antecedents(read, links):
    record, report = read([*UNITS, *links])
    assert record.references == (Reference(THEY, (ADA, BO), Relation.SPLIT),)
    assert (len(record.clusters), report.problems) == (4, [])


@pytest.mark.parametrize("pairs", [("ta", "ts", "sa"), ("as", "at")])
def test_several_links_within_one_chain(read, pairs):
    record, _ = read([*UNITS, *(relation(*pair) for pair in pairs)])
    assert (record.clusters, record.references) == (((ADA, SHE, THEY), (BO,)), ())


def test_other_annotation_is_reported(read):
    others = [unit("x", (1, 12), "Turn"), relation("x", "a", "Result"), schema("y", "Topic", "x")]
    record, report = read([unit("a", ADA, "Mention"), *others])
    assert record.clusters == ((ADA,),)
    assert sorted((p.line, p.detail) for p in report.problems) == [
        (4, "Turn"),
        (5, "Result"),
        (6, "Topic"),
    ]


@pytest.mark.parametrize(
    ("text", "offsets"), [("😀 Ada sat", (3, 6)), ("😀 Ada sat", (2, 5)), ("a\r\nAda sat", (2, 5))]
)
def test_offsets_counted_in_several_ways(read, text, offsets):
    (((start, end),),) = read([unit("a", offsets, "Mention")], text)[0].clusters
    assert text[start:end] == "Ada"


def test_a_changed_text_is_noted(read):
    _, report = read([], hash="28-22927707")
    assert [note.kind for note in report.notes] == ["text changed since annotation"]


def test_a_changed_text_that_displaces_the_units_is_refused(read):
    with pytest.raises(AnaphoraError, match="line 2: the text has another hash"):
        read([*UNITS, relation("s", "a")], "Title" + TEXT, hash="28-22927707")


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        (unit("x", (1, 99)), "line 3: 1 to 99 is no range"),
        (unit("x", (4, 1)), "line 3: this unit ends at 1"),
        (unit("x", ("one", 4)), "line 3: the index 'one'"),
        (annotation("relation", "r", "anaphora", ""), "line 3: a relation needs two"),
        ('<unit id="x"/>', "line 3: <unit> has no <positioning>"),
    ],
    ids=range(5),
)
def test_broken_annotations(read, broken, message):
    with pytest.raises(AnaphoraError, match=message):
        read([broken])


def test_hash_paragraphs_and_utf16_offsets_are_written(tmp_path):
    records = [Record("a", "abc"), Record("b", "😀\nAda", clusters=(((2, 5),),))]
    write_corpus(records, tmp_path, lang="en", format="glozz", report=Report())
    assert f'corpusHashcode="3-{97 * 98 * 99}"' in (tmp_path / "a.aa").read_text()
    written = (tmp_path / "b.aa").read_text()
    assert written.count("<type>paragraph</type>") == 2
    assert written.count('index="3"/></start><end><singlePosition index="6"') == 2
