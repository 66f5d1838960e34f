"""Atomic writing: a reader sees the old file or the new one, never half of either."""

import glob
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def open_atomically(path: Path) -> Iterator[BinaryIO]:
    """A file to write to, which appears at `path` only when it is complete. Makes the folders."""
    if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
        with path.open("wb") as file:
            yield file
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{_draft_prefix(path)}{uuid.uuid4().hex[:12]}.part")
    try:
        with draft.open("wb") as file:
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
    return list(path.parent.glob(f"{glob.escape(_draft_prefix(path))}{'?' * 12}.part"))


def _draft_prefix(path: Path) -> str:
    """Names have at most 255 bytes, so a draft of a very long one takes only its end."""
    return f".{path.name.encode(errors='replace')[-230:].decode(errors='ignore')}."
