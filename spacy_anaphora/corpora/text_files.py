"""The one place where bytes become text: byte-order marks, UTF-16, cp1252 and line endings."""

import codecs
import io
import re
from collections.abc import Iterator
from pathlib import Path

from .report import Report, broken

_BOM = "\ufeff"
# The little-endian mark of UTF-32 begins with that of UTF-16, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# cp1252 as browsers define it: the five bytes that it leaves out keep their Latin-1 value.
_CP1252 = {n: bytes([n]).decode("cp1252", "ignore") or chr(n) for n in range(0x80, 0xA0)}
_NEWLINE = re.compile(r"\r+\n|\r")
_HEAD_BYTES = 1 << 16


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
    wide = _wide_encoding(stream.peek(512))
    # Latin-1 keeps the bytes as they are, for each line to be decoded alone.
    lines = io.TextIOWrapper(stream, wide or "latin-1", errors="surrogatepass")
    number, is_noted = 0, False
    try:
        for number, line in enumerate(lines, 1):
            if not wide:
                try:
                    line = line.encode("latin-1").decode("utf8")
                except UnicodeDecodeError:
                    line = line.removeprefix(codecs.BOM_UTF8.decode("latin-1")).translate(_CP1252)
                    if not is_noted:
                        report.note("file not in UTF-8", path, number, "read as cp1252")
                    is_noted = True
            yield number, line.lstrip(_BOM).rstrip("\n\x1a")
    except UnicodeDecodeError as error:
        cause = f"not valid {error.encoding.upper()} ({error.reason}). Save the file as UTF-8."
        raise broken(path, number + 1, cause) from error
    finally:
        if not stream.closed:
            lines.detach()


def read_head(path: Path) -> str:
    """The start of any file, decoded as far as possible: enough to recognise its format."""
    with path.open("rb") as file:
        return decode_head(file.read(_HEAD_BYTES))


def decode_head(data: bytes) -> str:
    text = data.decode(_wide_encoding(data) or "utf8", "replace")
    return _NEWLINE.sub("\n", text.lstrip(_BOM))


def decode(data: bytes, path: Path, *, report: Report) -> str:
    """UTF-16 or UTF-32 where the bytes show it; else UTF-8, and cp1252 for lines that are not."""
    encoding = _wide_encoding(data)
    if encoding:
        try:
            return data.decode(encoding).removeprefix(_BOM)
        except UnicodeDecodeError as error:
            line = data[: error.start].decode(encoding).count("\n") + 1
            cause = f"not valid {encoding.upper()} ({error.reason}). Save the file as UTF-8."
            raise broken(path, line, cause) from error
    if b"\0" in data:
        line = data.count(b"\n", 0, data.index(b"\0")) + 1
        raise broken(path, line, "a NUL byte; this is a binary or damaged file, not text.")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode("utf8")
    except UnicodeDecodeError:
        return _decode_by_line(data, path, report)


def _decode_by_line(data: bytes, path: Path, report: Report) -> str:
    """Corpora made by joining files change encoding from one document to the next."""
    lines, legacy = [], []
    for number, line in enumerate(data.splitlines(keepends=True), 1):
        try:
            lines.append(line.decode("utf8"))
        except UnicodeDecodeError:
            lines.append(line.decode("latin-1").translate(_CP1252))
            legacy.append(number)
    report.note("file not in UTF-8", path, legacy[0], f"{len(legacy)} line(s) read as cp1252")
    return "".join(lines)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero half of every ASCII character.
    even, odd = data[0:512:2], data[1:512:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) * 2 > len(high) and low.count(0) * 16 < len(low):
            return encoding
    return None
