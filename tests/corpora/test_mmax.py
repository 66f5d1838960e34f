import pytest

from spacy_anaphora.corpora.formats import read_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.document.annotation import Relation
from spacy_anaphora.errors import AnaphoraError


def words(text):
    lines = [f'<word id="word_{i}">{word}</word>' for i, word in enumerate(text.split(), 1)]
    return "\n".join(['<!DOCTYPE words SYSTEM "words.dtd">', "<words>", *lines, "</words>"])


def markables(*rows):
    lines = [f'<markable id="markable_{i}" {row}/>' for i, row in enumerate(rows, 1)]
    return "\n".join(['<markables xmlns="levels/coref">', *lines, "</markables>"])


def read(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content.encode("latin-1"))
    report = Report()
    (record,) = read_corpus(folder, lang="pt", report=report)
    return record, report


def texts(record):
    return [[record.text[start:end] for start, end in cluster] for cluster in record.clusters]


OLD = {
    "a.txt.anno": '"words C:\\work\\a.words.xml"\n"text ./a.text.xml"\n"markables a.marks.xml"',
    "a.words.xml": words("Gosto de a Praça_Nova (em Évora) . Quero ver- a ."),
    "a.text.xml": '<text><sentence span="word_1..word_7"/>'
    '<sentence span="word_8..word_11"/></text>',
    "a.marks.xml": markables(
        'span="word_3..word_4" member="set_1"',
        'span="word_6" pointer="markable_1"',
        'span="word_10" member="set_1" pointer="markable_1"',
    ),
}


def test_old_mmax_moves_to_the_original_text(tmp_path):
    text = 'Gosto da "Praça Nova" (em Évora).\n"Quero vê-la."'
    record, report = read(tmp_path, OLD | {"a.txt": text})
    assert (record.id, record.text) == ("a", text)
    assert texts(record) == [['a "Praça Nova"', "la"], ["Évora"]]
    assert [text[start:end] for start, end in record.sentences] == text.split("\n")
    assert [(p.kind, p.line) for p in report.problems] == [("link of another type", 3)]


@pytest.mark.parametrize("original", [{}, {"a.txt": "Um texto muito diferente."}])
def test_old_mmax_without_its_original(tmp_path, original):
    record, report = read(tmp_path, OLD | original)
    assert record.text.startswith("Gosto da Praça Nova (em Évora). Quero")
    assert texts(record) == [["a Praça Nova", "a"], ["Évora"]]
    assert ("original text not used" in report.summary()) == bool(original)


def test_old_mmax_with_a_file_missing(tmp_path):
    with pytest.raises(AnaphoraError, match=r"line 3: a\.marks\.xml has to be beside"):
        read(tmp_path, {name: content for name, content in OLD.items() if "marks" not in name})


def project(*rows, level="coref", folder="Base\\"):
    return {
        "a.mmax": "<mmax_project><words>a_words.xml</words></mmax_project>",
        "common_paths.xml": f"<common_paths><basedata_path>{folder}</basedata_path><annotations>"
        f'<level name="pos">$_pos.xml</level><level name="{level}">$_chains.xml</level>'
        '<level name="sentence">$_sentences.xml</level></annotations></common_paths>',
        "Base/a_words.xml": words("Ana viu o Rui . Antes de o ver , chamou-o . Eles riram ."),
        "a_pos.xml": markables('span="word_2" tag="V"'),
        "a_sentences.xml": markables('span="word_6..word_15"', 'span="word_1..word_5"'),
        "a_chains.xml": markables(*rows),
    }


def test_mmax2(tmp_path):
    files = project(
        'span="word_3,word_4" coref_class="set_1"',
        'span="word_11" coref_class="set_1" mention="pronoun" type_of_pronoun="personal"',
        'span="word_1" coref_class="empty"',
        'span="word_11" coref_class="set_1" mention="pronoun" type_of_pronoun="none"',
        'span="word_1,word_3..word_4" coref_class="set_2"',
        'span="word_13" coref_class="set_2" split="split reference"',
    )
    record, report = read(tmp_path, files)
    assert record.text == "Ana viu o Rui. Antes de o ver, chamou-o. Eles riram."
    assert texts(record) == [["Ana"], ["o Rui", "o"], ["Eles"]]
    ((verb, antecedent),) = [(zero.verb, zero.antecedent) for zero in record.zeros]
    assert (record.text[slice(*verb)], record.text[slice(*antecedent)]) == ("chamou-o", "o Rui")
    assert record.sentences == ((0, 14), (15, 52))
    assert [(r.anaphor, r.antecedents, r.relation) for r in record.references] == [
        ((41, 45), ((0, 3), (8, 13)), Relation.SPLIT)
    ]
    assert [(p.kind, p.line) for p in report.problems] == [("discontinuous mention", 6)]


@pytest.mark.parametrize(
    ("rows", "level"),
    [
        (['span="word_4" group="set_0"', 'span="word_8" group="set_0"'], "phrases"),
        (['span="word_4"', 'span="word_8" antecedent="coref:markable_1"'], "coref"),
    ],
)
def test_other_schemes(tmp_path, rows, level):
    assert texts(read(tmp_path, project(*rows, level=level))[0]) == [["Rui", "o"]]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (project('span="word_1..word_99"'), r"a_chains\.xml, line 2: the span names 'word_99'"),
        (project('span="word_4..word_1"'), "line 2: .* ends before it starts"),
        (project('span="word_1" a="set_1" b="set_2"'), "line 2: a and b all hold sets"),
        (project('span="word_1"', level="phrases"), "no single level"),
        (project(folder="../Base"), "outside the project's folder"),
        (project(folder="Words"), "there is no file"),
    ],
)
def test_broken_projects(tmp_path, files, message):
    with pytest.raises(AnaphoraError, match=message):
        read(tmp_path, files)


def test_a_file_name_that_no_file_can_have(tmp_path):
    (tmp_path / "van.anno").write_text(f"words {'a' * 5000}.xml\n")
    with pytest.raises(AnaphoraError, match="has to be beside this file"):
        list(read_corpus(tmp_path / "van.anno", lang="pt", report=Report()))
