"""Safe writing: a reader sees the old file or the new one, never half of either."""

import glob
import os
import re
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from .escapes import guard_terminal

STREAM = Path("-")
"""Standard output, or standard input where a file is read."""

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_SIGNED_NUMBER = re.compile(r"\s*[+-][0-9.,]*([eE][+-]?[0-9]+)?%?\s*")


def plain_cell(text: str) -> str:
    """A CSV cell that no spreadsheet runs: an apostrophe goes before what would be a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text) else text


def names_a_file(path: Path) -> bool:
    """For a name that a file gave. `Path.is_file` raises on one that is too long."""
    return os.path.isfile(path)  # noqa: PTH113


def is_stream(path: Path) -> bool:
    """Whether this is `-`, a pipe or a device, which must be written into and not replaced."""
    if path == STREAM or path.as_posix().startswith(("/dev/stdout", "/dev/stderr", "/dev/fd/")):
        return True
    return path.exists() and not path.is_file() and not path.is_dir()


@contextmanager
def open_atomically(path: Path) -> Iterator[BinaryIO]:
    """A file to write to, which appears at `path` only when it is complete. Makes the folders.

    A file that is there keeps its mode, and a symbolic link is written through. A terminal is
    shown control characters as escapes.
    """
    if path == STREAM:
        yield guard_terminal(sys.stdout.buffer)
        sys.stdout.buffer.flush()
        return
    if is_stream(path) or path.is_dir():  # for a folder, this raises with its name
        with path.open("ab") as file:
            yield guard_terminal(file)
        return
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{_draft_prefix(path)}{uuid.uuid4().hex[:12]}.part")
    try:
        with draft.open("wb") as file:
            if path.exists():
                shutil.copymode(path, draft)  # first, so that a private text is never readable
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_atomically(path: Path, content: bytes | str) -> None:
    """Write `content` at once: text as UTF-8, with its newlines untouched."""
    with open_atomically(path) as file:
        file.write(content.encode("utf8") if isinstance(content, str) else content)


def drafts_of(path: Path) -> list[Path]:
    """The unfinished files that killed writers of `path` have left."""
    path = Path(os.path.realpath(path))
    return list(path.parent.glob(f"{glob.escape(_draft_prefix(path))}{'?' * 12}.part"))


def _draft_prefix(path: Path) -> str:
    """Names have at most 255 bytes, so a draft of a very long one takes only its end."""
    return f".{path.name.encode(errors='replace')[-230:].decode(errors='ignore')}."
