import io
import zlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_anaphora import AnaphoraError
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.corpora.text_files import decode, stream_lines

SEEDED = settings(max_examples=60, derandomize=True, deadline=None)


def read(data):
    return decode(data, Path("x"), report=Report())


@SEEDED
@given(
    st.text(st.characters(codec="utf8", exclude_characters="\0\ufeff")),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_any_text_is_read_as_it_was_saved(text, encoding):
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["Olá", "ação\n", "“Zoë” paid 5 €.\r\nShe left…", "é" * 600])
def test_encodings_that_nothing_announces(text, encoding):
    assert read(text.encode(encoding)) == text


def test_a_byte_that_cp1252_lacks_keeps_its_value():
    assert read(b"caf\xe9 \x81\n\x93") == "café \x81\n“"


@pytest.mark.parametrize("length", range(252, 258))
def test_an_emoji_at_the_end_of_the_sample_does_not_hide_utf16(length):
    text = "a " * (length // 2) + "a" * (length % 2) + "😀 b"
    assert read(text.encode("utf-16")) == read(text.encode("utf-16-le")) == text


@pytest.mark.parametrize(
    "data", [b"ab\0d", b"PK\x03\x04" + bytes(26), zlib.compress(bytes(range(256))), bytes(64)]
)
def test_binary_files_are_not_taken_for_utf16(data):
    with pytest.raises(AnaphoraError, match=r"binary or damaged|no text file"):
        read(data)


@SEEDED
@given(
    st.lists(st.text(alphabet='aé{"\u2028\x0c😀', min_size=1), min_size=1),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_lines_stream_as_they_were_written(lines, encoding, newline):
    stream = io.BufferedReader(io.BytesIO(newline.join(lines).encode(encoding)))
    assert list(stream_lines(stream, Path("x"), report=Report())) == list(enumerate(lines, 1))


def test_the_dos_end_mark_is_dropped_only_at_the_end():
    stream = io.BufferedReader(io.BytesIO(b"a\x1a\r\nb\r\n\x1a"))
    lines = stream_lines(stream, Path("x"), report=Report())
    assert [line for _, line in lines] == ["a\x1a", "b", ""]
