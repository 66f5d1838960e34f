"""CoNLL-2012 and SemEval-2010, as their makers and as editors leave them."""

import codecs

import pytest

from spacy_anaphora.corpora.formats import detect_format, read_corpus, write_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.corpora.surface.spacing import detokenise
from spacy_anaphora.document.record import Record
from spacy_anaphora.errors import AnaphoraError

CONLL = """\
#begin document (tale); part 000
tale 0 0 Zoë NNP * - - - - (PERSON) (1|(2)
tale 0 1 's POS * - - - - * -
tale 0 2 goat NN * - - - - * 1)
tale 0 3 bolted VBD * - - - - * -
tale 0 4 . . * - - - - * -

tale 0 0 She PRP * - - - - * (2)
tale 0 1 chased VBD * - - - - * -
tale 0 2 it PRP * - - - - * (1)

#end document
""".replace(" ", "\t").replace("#begin\tdocument\t(tale);\tpart\t", "#begin document (tale); part ")
CONLL = CONLL.replace("#end\t", "#end ")


@pytest.fixture
def read(tmp_path):
    def read(content, *, lang="en", name="sample.conll", strict=False):
        path, report = tmp_path / name, Report(strict=strict)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_corpus(path, lang=lang, report=report)), report

    return read


def words(record):
    return [[record.text[start:end] for start, end in cluster] for cluster in record.clusters]


def table(rows, title="d"):
    lines = [row.strip().replace(" ", "\t") for row in rows.split(";")]
    return "\n".join([f"#begin document {title}", *lines, "#end document"])


SAVED_AS = {
    "as it is": CONLL,
    "byte-order mark": codecs.BOM_UTF8 + CONLL.encode(),
    "CRLF": CONLL.replace("\n", "\r\n"),
    "CR": CONLL.replace("\n", "\r"),
    "UTF-16": CONLL.encode("utf-16"),
    "UTF-16 without a mark": CONLL.encode("utf-16-be"),
    "UTF-32": CONLL.encode("utf-32"),
    "cp1252": CONLL.encode("cp1252"),
    "spaces": CONLL.replace("\t", "   "),
    "spaces on one line": CONLL.replace("2\tgoat\tNN\t", "2 goat NN "),
    "spaces but for the last column": CONLL.replace("\t", " ").replace(" -\n", "\t-\n"),
    "no last newline": CONLL.rstrip(),
    "trailing tabs": CONLL.replace("\n", "\t\t\n"),
    "double spacing": CONLL.replace("\n", "\n\n"),
    "no blank lines": CONLL.replace("\n\n", "\n"),
    "empty last column": CONLL.replace("\t-\n", "\t\n"),
    "no end": CONLL.replace("#end document\n", ""),
}


@pytest.mark.parametrize("variant", SAVED_AS)
def test_every_way_of_saving_reads_alike(variant, read):
    (record,), _ = read(SAVED_AS[variant], name="no ending", strict=True)
    assert (record.id, record.text) == ("tale", "Zoë's goat bolted. She chased it")
    assert words(record) == [["Zoë's goat", "it"], ["Zoë", "She"]]
    assert record.sentences == ((0, 18), (19, 32))


def test_documents_of_one_file_may_differ_in_encoding(read):
    records, report = read(CONLL.encode("cp1252") + codecs.BOM_UTF8 + CONLL.encode())
    assert [record.text[:3] for record in records] == ["Zoë", "Zoë"]
    assert [(note.kind, note.line) for note in report.notes] == [("file not in UTF-8", 2)]


def test_parts_are_told_apart_and_written_back(read, tmp_path):
    records, _ = read(CONLL + CONLL.replace("part 000", "part 001"))
    assert [record.id for record in records] == ["tale", "tale_part1"]
    write_corpus(records, tmp_path / "out.conll", lang="en", report=Report(strict=True))
    assert "#begin document (tale); part 001\n" in (tmp_path / "out.conll").read_text("utf8")


def test_three_columns_with_typed_labels_and_no_name(read):
    rows = "0 Mira (person-3-Mira_Voss);1  _;2 lost _;3 her (object-4(person-3);4 kite object-4)"
    (record,), report = read(table(rows, title=""))
    assert (record.id, record.sentences) == ("sample", ())
    assert words(record) == [["Mira", "her"], ["her kite"]]
    assert [(note.kind, note.line) for note in report.notes] == [("row without a word", 3)]


def test_a_file_without_markers_is_one_document(read):
    (record,), _ = read("Mira\t(1)\nhurt\t-\nherself\t(1)\n")
    assert words(record) == [["Mira", "herself"]]


@pytest.mark.parametrize(
    ("old", "new", "kind", "line"),
    [
        ("*\t(1)", "*\t(1)|(7)", "duplicate mention", 10),
        ("#begin", "exported on Monday\n#begin", "stray line", 1),
        ("tale\t0\t1\tchased", "check this\ntale\t0\t1\tchased", "stray line", 9),
    ],
)
def test_losses_are_reported_and_strict_refuses_them(old, new, kind, line, read):
    content = CONLL.replace(old, new)
    (record,), report = read(content)
    assert [(problem.kind, problem.line) for problem in report.problems] == [(kind, line)]
    assert ["Zoë", "She"] in words(record)
    with pytest.raises(AnaphoraError, match=rf"sample\.conll, line {line}: {kind}"):
        read(content, strict=True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CONLL.replace("\tNN\t*\t-\t-\t-\t-\t*\t1)", ""), "line 4: expected 12 columns, found 4"),
        (CONLL.replace("*\t(2)", "*\t(ARG0*)"), "line 8: the last column"),
        (CONLL.replace("goat", ""), "line 4: there are chains, but no word"),
        (CONLL.replace("goat", "go\0at"), "line 4: a NUL byte"),
        (CONLL.encode("utf-16")[:-1], "line 12: not valid UTF-16"),
        (CONLL.replace("0\t2\tgoat", "goat\tgoat\tn"), "line 4: expected the word's number"),
        (CONLL.replace("*\t1)", "*\t-"), r"line 2: unmatched bracket: \(1 is never closed"),
        (CONLL.replace("(1|(2)", "(2)"), r"line 4: unmatched bracket: 1\) was never opened"),
        (CONLL + "tale 0 0 It (1)", "line 13: .* seems to mark a mention"),
        ("Only\nwords\n", "line 1: expected columns"),
    ],
)
def test_broken_files_name_line_and_cause(content, message, read):
    with pytest.raises(AnaphoraError, match=message):
        read(content)


def test_the_writer_cuts_tokens_and_joins_sentences_for_mentions(tmp_path):
    text = "Viu-o. Dr. Paz riu."
    record = Record("d", text, (((4, 5), (7, 14)),), sentences=((0, 6), (7, 10), (11, 19)))
    write_corpus([record], tmp_path / "d.conll", lang="pt", report=Report(strict=True))
    rows = [line.split("\t") for line in (tmp_path / "d.conll").read_text().split("\n")]
    assert [" ".join([row[2], row[3], row[11]]) for row in rows if len(row) == 12] == [
        *("0 Viu- -", "1 o (0)", "2 . -"),
        *("0 Dr. (0", "1 Paz 0)", "2 riu -", "3 . -"),
    ]


def test_the_writer_takes_predicted_mentions_with_white_space_at_an_edge(tmp_path):
    record, report = Record("d", "\nAl fell.", (((0, 4),), ((0, 1),))), Report()
    write_corpus([record], tmp_path / "d.conll", lang="en", report=report)
    (back,) = read_corpus(tmp_path / "d.conll", lang="en", report=report)
    assert (words(back), report.counts) == ([["Al"]], {"empty mention": 1})


SEMEVAL = (
    "1 Em _ prp _ _;2 a _ art _ (1;3 Serra_Azul _ prop _ _;4 , _ , _ 1);5 fala _ v _ _;"
    "6 -se _ pron _ _;7 de _ prp _ _;8 ela _ pron _ (1);9 a _ prp _ _;10 a _ art _ (2;"
    "11 noite _ n _ 2)"
)


@pytest.mark.parametrize("rows", [SEMEVAL, "S0 " + SEMEVAL.replace(";", ";S0 ")])
def test_semeval_restores_written_portuguese(rows, read, tmp_path):
    (record,), report = read(table(rows, "/data/serra.txt"), lang="pt", strict=True)
    assert detect_format(tmp_path / "sample.conll").name == "semeval"
    assert (record.id, record.text) == ("serra", "Na Serra Azul, fala-se dela à noite")
    assert words(record) == [["a Serra Azul", "ela"], ["à noite"]]
    assert [note.line for note in report.notes] == [3]


def test_semeval_reports_dropped_subjects(read):
    (record,), report = read(table("1 _ _ p _ (1);2 Vive _ v _ _;3 de _ s _ _;4 a _ d _ (2)"))
    assert record.text == "Vive de a"
    assert report.counts == {"zero mention": 1}


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ("I do n't , and Bo 's dog ca n’t .", "I don't, and Bo's dog can’t."),
        ('He said , " Go . " | " Why ? " she asked .', 'He said, "Go." "Why?" she asked.'),
        ('" One . | " Two . " | Three .', '"One. "Two." Three.'),
        ("“ A ‘ b ’ ! | ” C", "“A ‘b’!” C"),
        ("the girls ' room , ' so ' big", "the girls' room, 'so' big"),
        ("`` Yes '' -LRB- 1\\/2 -RRB- [ sic ]", '"Yes" (1/2) [sic]'),
        ("a well - known $ 5 , or 10 % -- no", "a well-known $5, or 10%--no"),
        ("We can not go", "We cannot go"),
    ],
)
def test_detokenising(tokens, text):
    sentences = [sentence.split() for sentence in tokens.split(" | ")]
    result, ranges, sentence_ranges = detokenise(sentences)
    assert result == text
    assert (len(ranges), len(sentence_ranges)) == (sum(map(len, sentences)), len(sentences))
    assert "".join(text[start:end] for start, end in ranges) == text.replace(" ", "")


def test_a_duplicate_stays_in_the_chain_that_opens_first(read):
    (record,), report = read(CONLL.replace("(1|(2)", "(1|(7|(2)").replace("\t1)", "\t7)|1)"))
    assert ["Zoë's goat", "it"] in words(record)
    assert report.counts == {"duplicate mention": 1}
