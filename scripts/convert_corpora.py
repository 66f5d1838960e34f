"""Make the train, dev and test sets of a language from the public corpora."""

import hashlib
import re
import tempfile
import zipfile
from pathlib import Path
from typing import Annotated

import typer
from corpora import constructions, english, portuguese

from spacy_anaphora import AnaphoraError
from spacy_anaphora.cli import run
from spacy_anaphora.corpora.formats import write_corpus
from spacy_anaphora.corpora.report import Report

ARCHIVES = Path("assets/upstream")
LANGUAGES = {"en": english, "pt": portuguese}


def convert_corpora(
    lang: str,
    output: Path,
    local: Annotated[str, typer.Option(help="A folder of unpacked corpora.")] = "none",
    non_commercial: Annotated[str, typer.Option(help="true to train on such texts.")] = "false",
) -> None:
    if lang not in LANGUAGES:
        raise AnaphoraError(f"There are corpora for {' and '.join(LANGUAGES)}, not for {lang!r}.")
    if non_commercial.lower() not in ("true", "false"):
        raise AnaphoraError(f"non_commercial is {non_commercial!r}; it must be true or false.")
    language, report = LANGUAGES[lang], Report()
    with tempfile.TemporaryDirectory() as scratch:
        root = unpack(language.MEMBERS, Path(scratch)) if local == "none" else Path(local)
        sets = language.list_files(root)
        verify(sets, language.SHA256)
        for name, files in sets.items():
            if name.startswith("train/") and non_commercial.lower() == "false":
                files = [file for file in files if not language.is_non_commercial(file)]
            records = language.read(name, files, report)
            write_corpus(records, output / f"{name}.spacy", lang=lang, report=report)
            print(f"{name}: {len(records)} documents")
    made = constructions.read(lang)
    write_corpus(made, output / "train/constructions.spacy", lang=lang, report=report)
    print(f"train/constructions: {len(made)} documents")
    print(report.summary(limit=2))


def unpack(members: dict[str, tuple[str, str]], root: Path) -> Path:
    """`members` gives each archive's folder, and a pattern whose group is the path within it."""
    for name, (folder, pattern) in members.items():
        if not zipfile.is_zipfile(ARCHIVES / name):
            raise AnaphoraError(
                f"{ARCHIVES / name} is missing or broken. Delete it if it is there and run "
                "`spacy project assets`, or name a local copy: run COMMAND . --vars.corpora FOLDER."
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
            "project.yml pins. Fetch them again. For other data, use the `custom` workflow."
        )


if __name__ == "__main__":
    run(convert_corpora)
