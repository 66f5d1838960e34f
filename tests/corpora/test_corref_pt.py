import pytest

from spacy_anaphora.corpora.formats import read_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.corpora.surface.original_text import locate
from spacy_anaphora.errors import AnaphoraError

SENTENCES = ["Falei de a irmã de o Zé_Luís , ontem .", "Ela riu ."]
WORDS = [(word, n) for n, sentence in enumerate(SENTENCES) for word in sentence.split()]
XML = (
    '<?xml version="1.0" encoding="ISO-8859-1"?>\n<ConteudoXML><Tokens>'
    + "".join(f'<word_{i} token="{word}" sentenca="{n}"/>' for i, (word, n) in enumerate(WORDS))
    + '</Tokens>\n<Cadeias><Cadeia_1><sn tokens="2...7" nucleo="irmã"/>'
    '<sn tokens="10...10" nucleo="outra"/></Cadeia_1></Cadeias>\n'
    '<Mencoes_Unicas><sn tokens="5...6"/>\n<sn tokens="2...6"/></Mencoes_Unicas></ConteudoXML>'
)


def read(folder, xml=XML, encoding="utf8"):
    (folder / "xml").mkdir()
    (folder / "xml" / "a.txt.xml").write_bytes(xml.encode(encoding))
    report = Report()
    (record,) = read_corpus(folder / "xml", lang="pt", report=report)
    return record, report


@pytest.mark.parametrize("encoding", ["utf8", "cp1252"])
@pytest.mark.parametrize("original", [None, "Falei da irmã do Zé Luís, ontem.\n\n“Ela riu.”"])
def test_reading(tmp_path, encoding, original):
    if original:
        (tmp_path / "txt").mkdir()
        (tmp_path / "txt" / "a.txt").write_bytes(original.encode(encoding))
    record, report = read(tmp_path, encoding=encoding)
    assert (record.id, len(record.sentences)) == ("a", 2)
    assert record.text == (original or "Falei da irmã do Zé Luís, ontem. Ela riu.")
    clusters = [[record.text[start:end] for start, end in cluster] for cluster in record.clusters]
    assert clusters == [["a irmã do Zé Luís", "Ela"], ["o Zé Luís"]]
    assert record.heads == {(7, 24): (9, 13)}
    assert [(p.kind, p.line) for p in report.problems] == [("duplicate mention", 5)]


def test_a_phrase_beyond_the_words(tmp_path):
    with pytest.raises(AnaphoraError, match=r"line 3: tokens='10\.\.\.99' is no run"):
        read(tmp_path, XML.replace("10...10", "10...99"))


@pytest.mark.parametrize(
    ("words", "text", "expected"),
    [
        ("por as ruas", "pelas ruas", ["pel", "as", "ruas"]),
        ("em o entanto", "No entanto", ["N", "o", "entanto"]),
        ("Além_do o rio", "Além do rio", ["Além do", "o", "rio"]),
        ("deu o a ela", "deu-o a ela", ["deu", "o", "a", "ela"]),
        ("vai já a as aulas", "vai já às aulas", ["vai", "já", None, "às", "aulas"]),
    ],
)
def test_words_are_found_in_the_original(words, text, expected):
    before = "Eis o que ele disse: "
    ranges = locate((before + words).split(), before + text)[5:]
    assert [span and (before + text)[span[0] : span[1]] for span in ranges] == expected


def test_a_text_longer_than_the_window():
    words = [word for n in range(400) for word in f"o item {n} de a lista longa ;".split()]
    text = " ".join(f"o item {n} da lista longa;" for n in range(400))
    found = [text[start:end] for start, end in locate(words, text)]
    assert found == ["d" if word == "de" else word for word in words]
