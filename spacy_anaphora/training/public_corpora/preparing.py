"""Make the train, dev and test sets of a language from the public corpora."""

import hashlib
import re
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from ...corpora.formats import write_corpus
from ...corpora.report import Report
from ...errors import AnaphoraError
from ...files import write_atomically
from . import ASSETS, constructions, english, portuguese, spanish

Item = TypeVar("Item")

ARCHIVES = ASSETS / "upstream"
LANGUAGES = {"en": english, "pt": portuguese, "es": spanish}


def prepare_sets(
    lang: str,
    output: Path,
    *,
    local: Path | None,
    non_commercial: bool,
    documents: int = 0,
    is_verified: bool = True,
    report: Report,
) -> Iterator[tuple[str, int]]:
    """Write each set as a .spacy file, and yield its name and its number of documents.

    `documents`, unless it is 0, is the most to keep in each set.
    """
    if lang not in LANGUAGES:
        raise AnaphoraError(f"There are corpora for {', '.join(LANGUAGES)}, not for {lang!r}.")
    if not (ASSETS / "constructions").is_dir():
        raise AnaphoraError(f"There is no {ASSETS}/constructions. Run this beside project.yml.")
    language = LANGUAGES[lang]
    with tempfile.TemporaryDirectory() as scratch:
        sets = language.list_files(local or unpack(language.MEMBERS, Path(scratch)))
        if is_verified:
            verify(sets, language.SHA256)
        for name, files in sets.items():
            if name.startswith("train/") and not non_commercial:
                files = [file for file in files if not language.is_non_commercial(file)]
            records = sample(language.read(name, files, report), documents)
            write_corpus(records, output / f"{name}.spacy", lang=lang, report=report)
            yield name, len(records)
    made = sample(constructions.read(lang), documents)
    write_corpus(made, output / "train/constructions.spacy", lang=lang, report=report)
    yield "train/constructions", len(made)


def sample(records: list[Item], most: int) -> list[Item]:
    """Spread evenly, since the files are sorted by genre."""
    return records[:: max(len(records) // most, 1)][:most] if most else records


def copy_genre(genre: str, output: Path, *, local: Path | None) -> Iterator[tuple[Path, int]]:
    """Copy OntoGUM's train and dev texts of one genre, and yield each folder with its count."""
    with tempfile.TemporaryDirectory() as scratch:
        sets = english.list_files(local or unpack(english.MEMBERS, Path(scratch)))
        for part in ("train", "dev"):
            files = [file for file in sets[f"{part}/ontogum"] if f"_{genre}_" in file.name]
            if not files:
                raise AnaphoraError(f"GUM has no {part} texts of the genre {genre!r}.")
            for file in files:
                write_atomically(output / part / file.name, file.read_bytes())
            yield output / part, len(files)


def unpack(members: dict[str, tuple[str, str]], root: Path) -> Path:
    for name, (folder, pattern) in members.items():
        if not zipfile.is_zipfile(ARCHIVES / name):
            raise AnaphoraError(
                f"{ARCHIVES / name} is missing or broken. Delete it if it is there and run "
                "`spacy project assets --extra`, or name a local copy: "
                "run COMMAND . --vars.corpora FOLDER."
            )
        with zipfile.ZipFile(ARCHIVES / name) as archive:
            for member in archive.namelist():
                if (match := re.search(pattern, member)) and ".." not in match[1]:
                    file = root / folder / match[1]
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.write_bytes(archive.read(member))
    return root


def verify(sets: dict[str, list[Path]], expected: str) -> None:
    """`spacy project assets` exits with 0 after a failed download, so the content is checked."""
    digest = hashlib.sha256()
    for name in sorted(sets):
        for file in sets[name]:
            digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    if digest.hexdigest() != expected:
        raise AnaphoraError(
            f"The corpora (SHA-256 {digest.hexdigest()}) are not those of the commits that "
            "project.yml pins. Delete them and fetch them again, or accept them with "
            "--vars.verify false. For other data, use the `custom` workflow."
        )
