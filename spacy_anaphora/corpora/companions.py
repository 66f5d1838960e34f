"""Writing formats that have several files for each document, without harm to other files."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from ..files import is_stream, write_atomically
from .report import broken


def write_documents(
    folder: Path,
    documents: Mapping[str, Mapping[str, str | bytes]],
    *,
    main: str,
    named: Path,
    inputs: Iterable[Path],
) -> None:
    """Write the contents, which are given by stem and ending. `main` ends the annotation's file.

    A file that is there is left alone if it has the same content. Otherwise only an annotation is
    replaced: the one that the user `named`, or one whose text is the text being written.
    """
    if is_stream(named):
        raise broken(
            named, None, "a stream is one file, and this format has several. Name a folder."
        )
    if folder.exists() and not folder.is_dir():
        cause = "this is a file, and each document needs its own. Name a folder."
        raise broken(folder, None, cause)
    protected = {file.resolve() for file in inputs}
    due: dict[Path, bytes] = {}
    for stem, contents in documents.items():
        own = {
            folder / (stem + ending): content.encode() if isinstance(content, str) else content
            for ending, content in contents.items()
        }
        own = {f: data for f, data in own.items() if not (f.is_file() and f.read_bytes() == data)}
        annotation = folder / (stem + main)
        for file in sorted(filter(_is_taken, own), key=annotation.__eq__):
            if file.resolve() in protected or file.is_dir():
                raise broken(file, None, "this is an input or a folder. Name another output.")
            if file != named and (file != annotation or len(own) > 1):
                cause = "the output needs a file of this name, and this one holds something else."
                raise broken(file, None, f"{cause} Name another output, or move this file.")
        due |= own
    _write_together(folder, due)


def _is_taken(file: Path) -> bool:
    return file.exists() or file.is_symlink()


def _write_together(folder: Path, contents: Mapping[Path, bytes]) -> None:
    """Files appear only once all are on the disk, so that a full disk leaves none."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder, prefix=".") as drafts:
        for file, content in contents.items():
            write_atomically(Path(drafts, file.name), content)
        for file, content in contents.items():
            if _is_taken(file):  # in order to keep its mode, or to write through a link
                Path(drafts, file.name).unlink()
                write_atomically(file, content)
            else:
                Path(drafts, file.name).replace(file)


def file_stem(id: str, taken: dict[str, int]) -> str:
    """A name that any file system takes, and that is not yet in `taken`, where it is added."""
    stem = base = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", id)[-60:].strip(". ") or "text"
    while stem.casefold() in taken:
        taken[base.casefold()] += 1
        stem = f"{base}-{taken[base.casefold()]}"
    taken[stem.casefold()] = 1
    return stem
