"""Limits on input that is small to store and ruinous to read. Each has a flag that raises it."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, cast

from ..corpora.formats import visible_files
from ..corpora.report import broken
from ..files import STREAM

MAX_GZIP_RATIO = 100
MAX_PUNCTUATION = 1000

_FREE_BYTES = 8 << 20
"""This much may come out of any packed file, however small."""


def punctuation_fault(text: str, limit: int) -> str | None:
    """Why the text is refused, if it is. spaCy's tokenizer takes quadratic time on such a run."""
    mark = r"(?:[^\w\s]|_)"
    if limit >= len(text) or not (run := re.search(rf"(?<!{mark}){mark}{{{limit + 1},}}", text)):
        return None
    return (
        f"{len(run[0]):,} punctuation marks in a row at character {run.start():,} "
        f"({run[0][:5]}…), and the limit is {limit:,}. Remove them, or raise --max-punctuation."
    )


def refuse_bombs(path: Path, max_ratio: int) -> None:
    """Try out each .spacy file at or below `path`, since spaCy unpacks one whole in memory."""
    for file in visible_files(path) if path.is_dir() else filter(Path.is_file, [path]):
        unpacker, packed, unpacked = zlib.decompressobj(), 0, 0
        # Any other file fails in its first bytes, and damage is for the reader to report.
        with file.open("rb") as stream, suppress(zlib.error):
            while not unpacker.eof and (block := stream.read(1 << 12)):
                packed += len(block)
                unpacked += len(unpacker.decompress(block))
                _check_ratio(packed, unpacked, max_ratio, file)


def _check_ratio(packed: int, unpacked: int, max_ratio: int, label: Path) -> None:
    if unpacked > max(_FREE_BYTES, max_ratio * packed):
        cause = (
            f"it unpacks to over {max_ratio} times its size, which real text does not. "
            "If you trust it, raise --max-gzip-ratio."
        )
        raise broken(label, None, cause)


@contextmanager
def open_input(path: Path, label: Path, *, max_ratio: int) -> Iterator[io.BufferedReader]:
    """The bytes of a file or of standard input, unpacked if they are gzipped."""
    with ExitStack() as stack:
        stream: Any = sys.stdin.buffer if path == STREAM else stack.enter_context(path.open("rb"))
        if not hasattr(stream, "peek"):
            stream = io.BufferedReader(stream)
        if stream.peek(2).startswith(b"\x1f\x8b"):
            if stream.seekable():
                # A trial, so that the refusal comes before hours of resolving. Damage is left
                # for the real reading to report, after the records that precede it.
                start, trial = stream.tell(), _Unpacked(stream, label, max_ratio)
                with suppress(EOFError, zlib.error, gzip.BadGzipFile):
                    while trial.read(1 << 20):
                        pass
                stream.seek(start)
            stream = io.BufferedReader(_Unpacked(stream, label, max_ratio))
        yield stream


class _Counted:
    def __init__(self, stream: Any) -> None:
        self.stream, self.count = stream, 0

    def read(self, size: int) -> bytes:
        data: bytes = self.stream.read(size)
        self.count += len(data)
        return data


class _Unpacked(io.RawIOBase):
    """A gzip stream that raises when it has given too much for what it has taken."""

    def __init__(self, stream: Any, label: Path, max_ratio: int) -> None:
        self.packed = _Counted(stream)
        self.unpacked = gzip.GzipFile(fileobj=cast(Any, self.packed), mode="rb")
        self.label, self.max_ratio = label, max_ratio

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self.unpacked.readinto1(buffer)
        _check_ratio(self.packed.count, self.unpacked.tell(), self.max_ratio, self.label)
        return size
