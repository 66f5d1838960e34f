import unicodedata

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, SpanGroup

from spacy_anaphora import AnaphoraError
from spacy_anaphora.pipeline.books import cut_pieces, resolve_book
from spacy_anaphora.pipeline.host import BaseParser

FILLER = "Rain fell on the hills. A cart rolled by. The road was wet.\n\n"
BOOK = (
    f"Chapter 1\n\nHelen Marsh opened a café. She liked her work.\n\n{FILLER * 30}"
    "Chapter 2\n\nHelen Marsh came home. She was tired.\n"
)


@pytest.fixture
def lengths(english, monkeypatch):
    """The length of each text that the pipeline tokenises, which refuses a long one."""
    seen, make_doc = [], english.make_doc
    monkeypatch.setattr(english, "max_length", 300)
    monkeypatch.setattr(english, "make_doc", lambda t: seen.append(len(t)) or make_doc(t))
    return seen


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(alphabet='ab ."\n\r\u0301', max_size=80), st.integers(1, 30))
def test_pieces_are_short_and_spell_the_text(text, size):
    pieces = list(cut_pieces(text, size))
    assert "".join(pieces) == text
    assert all(size // 2 <= len(piece) <= size for piece in pieces[:-1])
    assert len(pieces[-1]) <= size


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("One two three.\r\n\r\nNo. Yes and more", "One two three.\r\n\r\n"),
        ("One two three.\nNo. Yes and more", "One two three.\n"),
        ('One two "three." Four\nfive six', 'One two "three." '),
        ("One two three four  fivesixseven", "One two three four  "),
    ],
)
def test_a_cut_falls_at_the_largest_break(text, first):
    assert next(cut_pieces(text, 24)) == first


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_character_is_one_cluster_across_chapters(form, english, lengths, clusters):
    text = unicodedata.normalize(form, BOOK)
    doc = resolve_book(english, text)
    assert doc.text == text
    assert max(lengths) <= 300
    assert ["Helen Marsh", "She", "her", "Helen Marsh", "She"] in clusters(doc)
    assert unicodedata.normalize(form, "a café") in [m.text for m in doc._.anaphora_mentions]


def test_the_tokens_are_those_of_the_whole_text(english):
    doc = resolve_book(english, BOOK, piece_chars=100)
    assert [(t.text, t.norm_) for t in doc] == [(t.text, t.norm_) for t in english.make_doc(BOOK)]
    assert doc.has_annotation("DEP", require_complete=True)
    assert doc.ents[-1].start_char > len(BOOK) - 60


def test_a_doc_lends_its_tokens_and_groups(english):
    given = Doc(english.vocab, words=BOOK.split())
    given.spans["mine"] = SpanGroup(given, attrs={"by": "me"}, spans=[given[-8:-6]])
    given.user_data["title"] = "Helen"
    doc = resolve_book(english, given, piece_chars=200)
    assert [token.text for token in doc] == BOOK.split()
    assert (doc.spans["mine"][0].text, doc.spans["mine"].attrs) == ("2 Helen", {"by": "me"})
    assert doc.user_data == {"title": "Helen"}
    assert doc._.anaphora_mentions and given._.anaphora_mentions is None
    assert isinstance(english.get_pipe("anaphor_detector").parse, BaseParser)


def test_a_text_of_one_piece_is_resolved_as_usual(english, summary):
    assert summary(resolve_book(english, BOOK[:80])) == summary(english(BOOK[:80]))
    assert resolve_book(english, "")._.anaphora_clusters == ()


def test_misuse_is_explained(english):
    with pytest.raises(AnaphoraError, match="no anaphora components"):
        resolve_book(spacy.blank("en"), BOOK)
    with pytest.raises(AnaphoraError, match="not bytes"):
        resolve_book(english, b"text")
    with pytest.raises(AnaphoraError, match="piece_chars"):
        resolve_book(english, BOOK, piece_chars=0)
