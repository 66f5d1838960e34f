"""The one place where bytes become text. charset-normalizer says which encoding they are in."""

import io
import math
import re
from collections.abc import Iterator
from pathlib import Path

from charset_normalizer import from_bytes

from .report import Report, broken

# In order of preference. The first two are taken only after a byte-order mark.
_ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252", "latin_1", "utf_16_le", "utf_16_be"]
_ONE_BYTE = ["utf_8", "cp1252", "latin_1"]
"""The encodings in which a newline is one byte, so that each line can be decoded alone."""
_BOM = "\ufeff"
_NEWLINE = re.compile(r"\r+\n|\r")
_SURROGATE_BYTE = re.compile(rb"[\xd8-\xdf]")
_SAVE_AS_TEXT = "Save it as plain text (.txt), or a spreadsheet as CSV."
_DOCUMENTS = {
    b"PK\x03\x04": f"a Word, Excel or OpenDocument file, or a zip archive. {_SAVE_AS_TEXT}",
    b"\xd0\xcf\x11\xe0": f"an old Word or Excel file. {_SAVE_AS_TEXT}",
    b"{\\rtf": "an RTF document. Save it as plain text (.txt).",
    b"%PDF-": "a PDF. Extract its text first, with pdftotext for example.",
    b"PAR1\x15": "a Parquet table. Export it as JSONL or CSV.",
}


def read_text(path: Path, *, report: Report, keep_newlines: bool = False) -> str:
    """The file's text. Stand-off formats keep the newlines, since their offsets count them."""
    text = decode(path.read_bytes(), path, report=report)
    return text if keep_newlines else _NEWLINE.sub("\n", text)


def read_lines(path: Path, *, report: Report) -> list[tuple[int, str]]:
    """Every line with its number, from 1, and without its ending."""
    # Not splitlines(): U+2028 and form feeds occur inside tokens. Joined files repeat the mark.
    lines = read_text(path, report=report).removesuffix("\x1a").split("\n")
    return [(number, line.lstrip(_BOM)) for number, line in enumerate(lines, 1)]


def stream_lines(
    stream: io.BufferedReader, path: Path, *, report: Report
) -> Iterator[tuple[int, str]]:
    """Like `read_lines`, a line at a time. Damaged UTF-16 shows as half a surrogate pair."""
    _refuse_documents(stream.peek(8), path)
    for number, line in enumerate(_decoded_lines(stream, path, report, errors="surrogatepass"), 1):
        yield number, line.lstrip(_BOM).removesuffix("\x1a").rstrip("\r\n")


def decode_head(data: bytes) -> str:
    """The start of any file, decoded as far as possible: enough to recognise its format."""
    text = data.decode(_wide_encoding(data) or "utf8", "replace")
    return _NEWLINE.sub("\n", text.lstrip(_BOM))


def decode(data: bytes, path: Path, *, report: Report) -> str:
    """The text of a whole file, with its newlines as they are. `path` names it in messages."""
    _refuse_documents(data, path)
    wide = _wide_encoding(data)
    before, nul, _ = data.decode(wide or "latin_1", "replace").partition("\0")
    if nul:
        cause = "a NUL byte; this is a binary or damaged file, not text."
        raise broken(path, before.count("\n") + 1, cause)
    if not wide and _encoding(data, _ONE_BYTE) == "utf_8":
        return data.decode("utf-8-sig")
    lines = _decoded_lines(io.BufferedReader(io.BytesIO(data)), path, report, errors="strict")
    return "".join(lines).removeprefix(_BOM)


def _refuse_documents(start: bytes, path: Path) -> None:
    for signature, what in _DOCUMENTS.items():
        if start.startswith(signature):
            raise broken(path, None, f"this is no text file, but {what}")


def _decoded_lines(
    stream: io.BufferedReader, path: Path, report: Report, *, errors: str
) -> Iterator[str]:
    """Line by line, since a corpus made by joining files (Corref-PT) changes encoding midway."""
    wide = _wide_encoding(stream.peek(512))
    # Latin-1 hands over the bytes as they are.
    lines = io.TextIOWrapper(stream, wide or "latin_1", errors=errors, newline="")
    number, is_noted = 0, False
    try:
        for number, line in enumerate(lines, 1):
            if not (wide or line.isascii()):
                data = line.encode("latin_1").removeprefix(_BOM.encode())
                encoding = _encoding(data, _ONE_BYTE)
                line = data.decode(encoding)
                if encoding != "utf_8" and not is_noted:
                    report.note("file not in UTF-8", path, number, f"read as {encoding}")
                    is_noted = True
            yield line
    except UnicodeDecodeError as error:
        cause = f"not valid {error.encoding.upper()} ({error.reason}). Save the file as UTF-8."
        raise broken(path, number + 1, cause) from error
    finally:
        if not stream.closed:
            lines.detach()


def _wide_encoding(start: bytes) -> str | None:
    """UTF-16 or UTF-32, if a file that starts like this is in one of them."""
    # The sample must not end in half a character.
    sample = _SURROGATE_BYTE.sub(b"?", start[: min(len(start), 512) // 2 * 2])
    encoding = _encoding(sample, _ENCODINGS)
    return None if encoding in _ONE_BYTE else encoding


def _encoding(data: bytes, candidates: list[str]) -> str:
    matches = from_bytes(
        data, cp_isolation=candidates, threshold=math.inf, preemptive_behaviour=False
    )
    # UTF-16 without a mark is full of zeros, and there the library's ranking decides. Elsewhere it
    # must not: it takes valid UTF-8 with odd symbols for cp1252, and some binary files for UTF-16.
    fitting = [matches[0]] if 4 * data.count(0) > len(data) else matches
    return min((name for m in fitting for name in m.could_be_from_charset), key=candidates.index)
