"""Copy the train and dev texts of one genre of OntoGUM into a folder, for the `custom` workflow."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer
from convert_corpora import unpack
from corpora import english

from spacy_anaphora import AnaphoraError
from spacy_anaphora.cli import run
from spacy_anaphora.files import write_atomically


def gum_genre(
    genre: str,
    output: Path,
    local: Annotated[Path | None, typer.Option(help="A folder of unpacked corpora.")] = None,
) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        sets = english.list_files(local or unpack(english.MEMBERS, Path(scratch)))
        for part in ("train", "dev"):
            files = [file for file in sets[f"{part}/ontogum"] if f"_{genre}_" in file.name]
            if not files:
                raise AnaphoraError(f"GUM has no {part} texts of the genre {genre!r}.")
            for file in files:
                write_atomically(output / part / file.name, file.read_bytes())
            print(f"{output / part}: {len(files)} texts")


if __name__ == "__main__":
    run(gum_genre)
