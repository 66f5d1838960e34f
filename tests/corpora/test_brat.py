import pytest

from spacy_anaphora.corpora.formats import read_corpus, write_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.document.annotation import Relation
from spacy_anaphora.document.record import Record, Reference
from spacy_anaphora.errors import AnaphoraError

TEXT = "Ada met Bo.\nShe liked him. They left."
ADA, BO, SHE, HIM, THEY = (0, 3), (8, 10), (12, 15), (22, 25), (27, 31)
MARKS = "T1\tPerson 0 3\tAda\nT2\tPerson 8 10\tBo\nT3\tPron 12 15\tShe\nT4\tPron 22 25\thim\n"
PAIRS = ((ADA, SHE), (BO, HIM))


@pytest.fixture
def read(tmp_path):
    def read(annotations, text=TEXT, *, encoding="utf8", strict=False):
        (tmp_path / "a story.txt").write_bytes(text.encode(encoding))
        (tmp_path / "a story.ann").write_bytes(annotations.encode(encoding))
        report = Report(strict=strict)
        (record,) = read_corpus(tmp_path, lang="en", report=report)
        return record, report

    return read


@pytest.mark.parametrize(
    "links",
    [
        "R1\tCoreference Arg1:T3 Arg2:T1\t\nR2\tcoref Arg1:T2 Arg2:T4",
        "R1\tAnáfora Anaphor:T3 Antecedent:T1\nR2\trefers_to Arg1:T4 Arg2:T2\n",
        "*\tEquiv T1 T3\n\n*\tCOREF T4 T2\n",
    ],
)
def test_ways_of_linking(read, links):
    record, report = read(MARKS + links)
    assert (record.id, record.text, record.clusters) == ("a story", TEXT, PAIRS)
    assert not report.problems


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_saved_on_windows_with_spaces_for_tabs(read, encoding):
    lines = ("*\tEquiv T1 T3\n*\tEquiv T2 T4\n" + MARKS).replace("\t", "  ").replace("\n", "\r\n")
    assert read(lines, TEXT + " É", encoding=encoding)[0].clusters == PAIRS


def test_numbered_types_name_chains(read):
    record, _ = read("T1\tChain_1 0 3\tAda\nT2\tChain_1 12 15\tShe\nT3\tChain_2 8 10\tBo")
    assert record.clusters == ((ADA, SHE), (BO,))


def test_other_types_with_numbers_do_not(read):
    assert read("T1\tCOVID-19 0 3\tAda\nT2\tCOVID-19 8 10\tBo")[0].clusters == ((ADA,), (BO,))


def test_litbank_marks_each_mention_twice(read):
    record, report = read(
        "T1\tPROP_PER 0 3\tAda\nT2\tPRON_PER 12 15\tShe\nT3\tPROP_PER 8 10\tBo\n"
        "T4\tAda-0 0 3\tAda\nT5\tAda-0 12 15\tShe\nR1\tappos Arg1:T3 Arg2:T1\n"
    )
    assert (record.clusters, record.coverage) == (((ADA, SHE), (BO,)), "entities")
    assert [(p.kind, p.line) for p in report.problems] == [("link of another type", 6)]


def test_split_antecedent(read):
    links = "R1\tSplitAntecedent Arg1:T5 Arg2:T1\nR2\tSplitAntecedent Arg2:T2 Arg1:T5"
    record, _ = read(f"{MARKS}T5\tPron 27 31\tThey\n{links}")
    assert record.references == (Reference(THEY, (ADA, BO), Relation.SPLIT),)


def test_a_discontinuous_mention_is_reported_and_still_joins_its_chain(read):
    lines = MARKS + "T5\tX 0 3;8 10\tAda Bo\nR1\tCoref Arg1:T3 Arg2:T5\nR2\tCoref Arg1:T4 Arg2:T5"
    record, report = read(lines)
    assert record.clusters == ((ADA,), (BO,), (SHE, HIM))
    assert [(p.kind, p.line) for p in report.problems] == [("discontinuous mention", 5)]
    with pytest.raises(AnaphoraError, match=r"story\.ann, line 5: discontinuous"):
        read(lines, strict=True)


def test_fragments_around_a_line_break_are_one_mention(read):
    assert read("T1\tX 8 11;12 15\tBo. She", strict=True)[0].clusters == (((8, 15),),)


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("R1\tBridging_anaphora Arg1:T3 Arg2:T1", "link of another type"),
        ("R1\tNotCoreferent Arg1:T3 Arg2:T1", "link of another type"),
        ("R1\tCoref Arg1:T3 Arg2:T9", "link to a missing mention"),
        ("T5\tPerson 0 3\tAda", "duplicate mention"),
        ("E1\tMeet:T5 Agent:T1\nT5\tMeet 4 7\tmet", "event"),
        ("checked on Monday", "stray line"),
    ],
)
def test_what_is_left_out_is_reported(read, line, kind):
    record, report = read(MARKS + line)
    assert record.clusters == ((ADA,), (BO,), (SHE,), (HIM,))
    assert [(p.kind, p.line) for p in report.problems] == [(kind, 5)]


@pytest.mark.parametrize(
    ("text", "offsets"),
    [
        ("a\r\nb\r\nShe", "4 7"),
        ("a\nb\nShe", "6 9"),
        ("😀 She", "3 6"),
        ("éé She", "5 8"),
        ("e\u0301e\u0301 She", "3 6"),
    ],
)
def test_offsets_counted_another_way(read, text, offsets):
    record, report = read(f"T1\tPron {offsets}\tShe", text)
    assert record.clusters == (((len(text) - 3, len(text)),),)
    assert [note.kind for note in report.notes] == ["offsets counted another way"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("T5\tX 4 7\tsaw", "line 5: T5 quotes 'saw', but from 4 to 7 the text has 'met'"),
        ("T5\tX 400 403\tsaw", "line 5: .* has ended"),
        ("T5\tX four 7\tmet", "line 5: expected id, type"),
        ("T1\tX 4 7\tmet", "line 5: the id T1 was already used on line 1"),
        ("R1\tCoref T1", "line 5: expected 'R1"),
    ],
)
def test_broken_lines(read, line, message):
    with pytest.raises(AnaphoraError, match=message):
        read(MARKS + line)


def test_missing_text(tmp_path):
    (tmp_path / "a.ann").write_text(MARKS)
    with pytest.raises(AnaphoraError, match=r"a\.txt, has to be beside it"):
        list(read_corpus(tmp_path / "a.ann", lang="en", report=Report()))


def test_a_document_without_annotations(read):
    assert read("")[0] == Record("a story", TEXT)


def test_litbank_tables(read):
    rows = (
        "MENTION\tT1\t0\t0\t0\t2\tAda 's aunt\tPER\tNOM\nMENTION\tT2\t1\t0\t1\t0\tShe\tPER\tPRON\n"
        "COREF\tT1\taunt-0\nCOREF\tT2\taunt-0\nCOP\tT2\tT1\n"
    )
    record, report = read(rows, "Ada 's aunt came .\nShe sat .\n")
    assert record.text == "Ada's aunt came. She sat."
    assert (record.clusters, record.sentences) == ((((0, 10), (17, 20)),), ((0, 16), (17, 25)))
    assert report.counts == {"link of another type": 1}
    with pytest.raises(AnaphoraError, match="line 2: T2 does not quote its tokens, 'He'"):
        read(rows, "Ada 's aunt came .\nHe sat .\n")


def test_what_is_written(tmp_path):
    record = Record("../x", TEXT, clusters=((ADA, (8, 15)),))
    write_corpus([record], tmp_path / "out", lang="en", format="brat", report=Report())
    (file,) = tmp_path.rglob("*.ann")
    assert file.parent == tmp_path / "out"
    assert file.read_text() == (
        "T1\tMention 0 3\tAda\nT2\tMention 8 11;12 15\tBo. She\nR1\tCoreference Arg1:T2 Arg2:T1\n"
    )
