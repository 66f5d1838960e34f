import pytest

from spacy_anaphora import resolve_chunks, resolve_text
from spacy_anaphora.document import storage
from spacy_anaphora.document.zero_storage import StoredZero, Zeros, write_zeros
from spacy_anaphora.training.edits import judge

KINDS = ("personal", "possessive", "zero")
INES, ANA = "{A Inês|a} fez {um bolo|b}. ", "{Ana Gil|a} hizo {un pan|b}. "


@pytest.fixture
def dropped(request, gold):
    """The subject of `verb` is the first mention."""

    def make(lang, marked, verb, person=3, number=1, probability=1.0):
        doc = gold(request.getfixturevalue(lang), marked)
        start = doc.text.rindex(verb)
        zero = StoredZero(start, start + len(verb), person, number, (0,), probability)
        write_zeros(doc, storage.read_mentions(doc), Zeros([zero]))
        return doc

    return make


@pytest.mark.parametrize(
    ("lang", "marked", "verb", "expected"),
    [
        ("portuguese", INES + "Trazia um livro.", "Trazia", "A Inês trazia um livro."),
        ("portuguese", INES + "Já não se ri.", "ri", "A Inês já não se ri."),
        ("portuguese", INES + "Trazia-{o|b} na mão.", "Trazia", "A Inês trazia o bolo na mão."),
        ("portuguese", INES + "Não {o|b} comeu.", "comeu", "A Inês não comeu o bolo."),
        ("portuguese", INES + "Sei que tem fome.", "tem", "Sei que a Inês tem fome."),
        ("portuguese", INES + "— Vou — disse.", "disse", "— Vou — disse a Inês."),
        ("spanish", ANA + "{Lo|b} vendió ayer.", "vendió", "Ana Gil vendió el pan ayer."),
        ("spanish", ANA + "No se ha ido.", "ha", "Ana Gil no se ha ido."),
        ("spanish", ANA + "¿Qué ha comprado?", "ha", "¿Qué ha comprado Ana Gil?"),
    ],
)
def test_the_subject_is_written_in(dropped, lang, marked, verb, expected):
    result = resolve_text(dropped(lang, marked, verb), kinds=KINDS)
    assert result.text.partition(". ")[2] == expected


@pytest.mark.parametrize("facts", [{"person": 1}, {"number": 2}, {"probability": 0.3}])
def test_it_stays_out_if_it_disagrees_or_is_doubtful(dropped, facts):
    doc = dropped("portuguese", INES + "Trazia um livro.", "Trazia", **facts)
    assert resolve_text(doc, kinds=KINDS).text == doc.text


def test_only_on_request_and_in_either_style(dropped):
    doc = dropped("portuguese", INES + "Trazia um livro.", "Trazia", probability=0.9)
    assert doc._.anaphora_resolved == doc.text
    (edit,) = resolve_text(doc, kinds=KINDS, style="annotate").edits
    assert (edit.text, edit.anaphor.kind, edit.anaphor.text) == ("[a Inês] ", "zero", "Trazia")
    assert edit.probability == pytest.approx(0.9)
    (chunk,) = resolve_chunks(doc, [(doc.text.index("Trazia"), len(doc.text))])
    assert chunk.text == "A Inês trazia um livro."


def test_a_written_subject_is_judged_by_the_gold_one(dropped, gold, portuguese):
    marked = INES + "Trazia um livro."
    doc, other = dropped("portuguese", marked, "Trazia"), gold(portuguese, marked)
    assert [each.is_right for each in judge(doc, doc)] == [True]
    assert list(judge(doc, other)) == []
    verb = doc.text.index("Trazia"), doc.text.index(" um livro")
    for zeros in (Zeros([StoredZero(*verb, 3, 1, (1,))]), Zeros(other_verbs=[verb])):
        write_zeros(other, storage.read_mentions(other), zeros)
        assert [each.is_right for each in judge(doc, other)] == [False]
