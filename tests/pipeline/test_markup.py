"""A text with markup gets the answers of the plain one, in its own characters."""

import pytest
from spacy.tokens import Doc, DocBin

from spacy_anaphora import resolve_text, set_hints
from spacy_anaphora.document.cleaned import cleaned_view_of

pytestmark = pytest.mark.shipped

PLAIN = "Clara Jones met Daniel at the station. She gave him her ticket."
MARKED = "**Clara Jones** met [Daniel](https://a.example/it) at the station. *She* gave him a pen."
RESOLVED = MARKED.replace("She", "Clara Jones").replace("him", "Daniel")


def answers(doc):
    return [(each.text, each.probability) for each in resolve_text(doc).edits]


@pytest.mark.parametrize(
    "text",
    [
        "**Clara** _Jones_ met [Daniel](/d) at the station. She gave *him* her ticket.",
        "<p><b>Clara</b> Jones met <a id='d'>Daniel</a> at\nthe station. She gave him her ticket.",
        "Cla\u00adra Jones met Dan\u200biel at the station. \u200bShe gave him\u200b her ticket.",
        "Clara Jo-\nnes met Daniel at the sta-\ntion. She gave him her ticket.",
    ],
)
def test_the_answers_are_those_of_the_plain_text(english, text):
    doc = english(text)
    assert answers(doc) == answers(english(PLAIN)) and len(answers(doc)) == 3
    assert [text[e.start : e.end] for e in resolve_text(doc).edits] == ["She", "him", "her"]
    assert [each.name for each in doc._.anaphora_clusters] == ["Clara Jones", "Daniel"]


def test_code_is_an_antecedent_and_is_never_edited(english):
    text = "Call `parse_args`. It is fast.\n\n```\nit = she(it)\n```\n\nSee https://a.example/it."
    assert resolve_text(english(text), threshold=0.0).text == text.replace("It", "parse_args")


def test_words_are_escaped_for_a_page(english):
    doc = english("<p>AT&amp;T grew. It hired many people.</p>")
    assert doc._.anaphora_resolved == "<p>AT&amp;T grew. AT&amp;T hired many people.</p>"


def test_hints_count_in_the_original(english):
    pronoun, name = (MARKED.index(each) for each in ("She", "Daniel"))
    same = [((name, name + len("Daniel")), (pronoun, pronoun + len("She")))]
    doc = english(set_hints(english.make_doc(MARKED), same=same))
    assert answers(doc)[0] == ("Daniel", 1.0)


def test_the_view_survives_storage(english):
    doc = english(MARKED)
    (loaded,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(english.vocab)
    for each in (doc, loaded, Doc(english.vocab).from_json(doc.to_json())):
        assert each._.anaphora_resolved == RESOLVED


def test_plain_text_is_parsed_once(english, monkeypatch):
    monkeypatch.setattr(english.get_pipe("anaphor_detector"), "parse", pytest.fail)
    assert cleaned_view_of(english(f"{PLAIN}\n\n{PLAIN}")) is None
