import pytest

from spacy_anaphora.corpora.conll.conllu import locate_words
from spacy_anaphora.corpora.formats import read_corpus, write_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.document.annotation import Relation
from spacy_anaphora.errors import AnaphoraError


def conllu(*lines):
    """A word is given as "id form head deps misc"; the last two may be left out."""
    rows = []
    for line in lines:
        if line and not line.startswith("#"):
            id, form, head, deps, misc = [*line.split(), "_", "_"][:5]
            line = "\t".join([id, form, "_", "_", "_", "_", head, "_", deps, misc])
        rows.append(line)
    return "\n".join(rows) + "\n"


STORY = conllu(
    "# newdoc id = a short story",
    "# global.Entity = GRP",
    "1 Old 2 _ Entity=(1",
    "2 Ilse 3 _ Entity=1)",
    "3 met 0",
    "4 Per 3 _ Entity=(2)",
    "5 on 7",
    "6 a 7",
    "7 boat 3",
    "8 that 9 7:ref",
    "9 leaked 7 _ SpaceAfter=No",
    "10 . 3",
    "",
    "# newpar",
    "1-2 They're _",
    "1 They 3 _ Entity=(3)|SplitAnte=1<3,2<3",
    "2 're 3",
    "3 wet 0",
    "3.1 is _",
    "",
    "1 She 2 _ Entity=(1)",
    "2 swam 0",
)


@pytest.fixture
def read(tmp_path):
    def read(content):
        path, report = tmp_path / "sample.conllu", Report()
        path.write_text(content, "utf8")
        return list(read_corpus(path, lang="en", report=report)), report

    return read


def words(record, spans):
    return [record.text[start:end] for start, end in spans]


def links(record):
    return [(r.relation, *words(record, [r.anaphor, *r.antecedents])) for r in record.references]


@pytest.mark.parametrize(
    "content",
    [
        STORY,
        STORY.replace("\t", "  "),
        STORY.replace("\n", "\n\n"),
        STORY.replace("\n\n", "\n").rstrip(),
        STORY.replace("\n", "\t \n"),
    ],
)
def test_text_clusters_heads_and_links(content, read):
    (record,), report = read(content)
    assert record.id == "a short story"
    assert record.text == "Old Ilse met Per on a boat that leaked.\n\nThey're wet She swam"
    assert [words(record, c) for c in record.clusters] == [["Old Ilse", "She"], ["Per"], ["They"]]
    assert words(record, [record.heads[0, 8]]) == ["Ilse"]
    assert words(record, record.sentences)[1:] == ["They're wet", "She swam"]
    assert links(record) == [
        (Relation.RELATIVE, "that", "boat"),
        (Relation.SPLIT, "They", "Old Ilse", "Per"),
    ]
    assert not report.problems


@pytest.mark.parametrize("ending", [".conllu", ".spacy", ".jsonl"])
def test_links_survive_and_make_no_singletons(ending, read, tmp_path):
    (record,), _ = read(STORY)
    path, report = tmp_path / f"out{ending}", Report(strict=True)
    write_corpus([record], path, lang="en", report=report)
    (back,) = read_corpus(path, lang="en", report=report)
    assert (back.clusters, back.references) == (record.clusters, record.references)
    assert back.heads == record.heads


def test_a_relative_takes_the_mention_that_holds_its_clause(read):
    (record,), _ = read(
        conllu(
            "1 cats 0 _ Entity=(e1(e2(e3)",
            "2 that 3 1:ref",
            "3 purr 1 _ Entity=e2)",
            "4 and 5",
            "5 dogs 1",
            "6 which 7 5:ref Entity=(e4)",
            "7 bark 5 _ Entity=e1)",
        )
    )
    assert links(record) == [(Relation.RELATIVE, "that", "cats that purr")]


@pytest.mark.parametrize("header", ["# newdoc", "# global.Entity = entity-GRP-identity"])
def test_older_gum_names_the_type_before_the_number_at_both_ends(header, read):
    (record,), report = read(
        conllu(
            header,
            "1 Ro 0 _ Entity=(person-1-Ro_Tam)",
            "2 and 1",
            "3 her 4 _ Entity=(person-2(person-1-Ro_Tam)",
            "4 aunt 1 _ Entity=person-2)",
            "5 themselves 1 _ Entity=(person-3)|Split=person-1<person-3,person-2<person-3",
        )
    )
    clusters = [words(record, cluster) for cluster in record.clusters]
    assert clusters == [["Ro", "her"], ["her aunt"], ["themselves"]]
    assert links(record) == [(Relation.SPLIT, "themselves", "her aunt", "her")]
    assert not report.problems


def test_a_stated_head_outranks_the_tree(read):
    (record,), _ = read(conllu("1 Aunt 0 _ Entity=(e1-person-2-", "2 Ro 1 _ Entity=e1)"))
    assert record.heads == {(0, 7): (5, 7)}


def test_what_a_range_cannot_hold_is_reported(read):
    (record,), report = read(
        conllu(
            "0.1 she _ _ Entity=(e9)",
            "1 A 2 _ Entity=(e1[1/2]--3",
            "2 few 3 _ Entity=e1[1/2])",
            "3 came 0",
            "4 guests 2 _ Entity=(e1[2/2]--3)|Bridge=e9<e1",
        )
        + "a remark"
    )
    assert [words(record, cluster) for cluster in record.clusters] == [["guests"]]
    assert {problem.kind: problem.line for problem in report.problems} == {
        "zero mention": 1,
        "discontinuous mention": 2,
        "bridging link": 5,
        "stray line": 6,
    }


def test_entity_ids_are_local_to_a_document_and_unique_when_written(read, tmp_path):
    records, _ = read(conllu(*["# newdoc", "1 It 0 _ Entity=(e1)", ""] * 2))
    assert [record.id for record in records] == ["sample", "sample_2"]
    write_corpus(records, tmp_path / "out.conllu", lang="en", report=Report())
    assert "Entity=(e2--1)" in (tmp_path / "out.conllu").read_text()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("3\tmet\t_\t", "3\tmet\t", "line 5: expected 10 columns, found 9"),
        ("4\tPer", "5\tPer", "line 6: word 5 follows word 3"),
        ("Entity=(2)", "Entity=2", "line 6: Entity=2 is not a list of brackets"),
        ("Entity=(2)", "Entity=(2", "line 6: unmatched bracket"),
        ("Entity=", "Coref=", "line 3: the chains seem to be in 'Coref'"),
        ("# newpar", "# anaphora_coverage = most", "\"coverage\" is 'most'"),
    ],
)
def test_broken_files_name_line_and_cause(old, new, message, read):
    with pytest.raises(AnaphoraError, match=message):
        read(STORY.replace(old, new))


@pytest.mark.parametrize(
    ("surface", "parts", "expected"),
    [
        ("won't", "wo n't", "wo n't"),
        ("Deu-o", "deu o", "Deu o"),
        ("pelas", "por as", "pel as"),
        ("à", "a a", "à à"),
        ("vê-lo", "ver lo", "vê lo"),
        ("dar-lhe-á", "dará lhe", "dar lhe"),
    ],
)
def test_words_of_a_multiword_token(surface, parts, expected):
    assert [surface[a:b] for a, b in locate_words(surface, parts.split())] == expected.split()
