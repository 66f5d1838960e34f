"""The commands that make what training reads: sets of texts, and tables of words.

Each imports its logic when it runs, so that the other commands do not wait for it.
"""

from pathlib import Path
from typing import Annotated

import spacy
import typer
from tqdm import tqdm

from ..corpora.report import Report, broken
from ..corpora.text_files import read_text
from ..errors import AnaphoraError
from ..files import write_atomically
from .limits import MAX_PUNCTUATION, punctuation_fault
from .options import PunctuationOption
from .reading import protect_inputs

_LOCAL = "A folder of unpacked corpora, instead of the archives in assets/upstream."


def prepare(
    lang: str,
    output: Path,
    local: Annotated[str, typer.Option(help=_LOCAL)] = "none",
    non_commercial: Annotated[str, typer.Option(help="true to train on such texts.")] = "false",
    documents: Annotated[
        int, typer.Option(min=0, help="For a trial: the most in each set. 0 takes all.")
    ] = 0,
    verify: Annotated[str, typer.Option(help="false to accept changed corpora.")] = "true",
) -> None:
    """Make the train, dev and test sets of a language from the public corpora."""
    from ..training.public_corpora.preparing import prepare_sets

    # project.yml can pass only values, so "none" and "false" stand for options left out.
    report = Report()
    for name, n in prepare_sets(
        lang,
        output,
        local=None if local == "none" else Path(local),
        non_commercial=_truth("non_commercial", non_commercial),
        documents=documents,
        is_verified=_truth("verify", verify),
        report=report,
    ):
        typer.echo(f"{name}: {n} documents")
    typer.echo(report.summary(limit=2))


def _truth(name: str, value: str) -> bool:
    if value.lower() not in ("true", "false"):
        raise AnaphoraError(f"{name} is {value!r}; it must be true or false.")
    return value.lower() == "true"


def gum_genre(
    genre: str, output: Path, local: Annotated[Path | None, typer.Option(help=_LOCAL)] = None
) -> None:
    """Copy the train and dev texts of one genre of OntoGUM into a folder."""
    from ..training.public_corpora.preparing import copy_genre

    for folder, count in copy_genre(genre, output, local=local):
        typer.echo(f"{folder}: {count} texts")


def distil(
    base: str,
    train: Annotated[Path, typer.Argument(help="The labelled corpus, copied to the output.")],
    output: Path,
    texts: Annotated[list[Path], typer.Argument(help=".spacy files; their labels are ignored.")],
    cache: Annotated[Path, typer.Option(help="A folder for the parses.")] = Path("corpus/parses"),
) -> None:
    """Label texts with the transformer preset. Files that OUTPUT has labelled already are kept."""
    from ..training.distilling import label_texts

    protect_inputs([train], output)
    label_texts(base, train, output, texts, cache=cache)


def wordnet(
    lang: str,
    database: Annotated[Path, typer.Argument(help="The folder of WordNet's data.noun.")],
    output: Path,
    lemmas: Annotated[
        Path | None,
        typer.Option(help="For another language: an Open Multilingual Wordnet tab file."),
    ] = None,
) -> None:
    """Derive the table of nouns that the preset ng2005 reads from WordNet 3.0."""
    from ..systems.ng2005.wordnet_source import derive_table
    from ..training.first_names import first_names

    protect_inputs([*database.glob("*.noun"), *filter(None, [lemmas])], output)
    table = derive_table(lang, database, lemmas, first_names(lang))
    write_atomically(output, table.to_bytes(lang))
    typer.echo(f"Wrote {len(table.words):,} nouns and {len(table.meaning):,} synsets to {output}")


def collocations(
    base: str,
    output: Path,
    texts: Annotated[list[Path], typer.Argument(help="Files, or folders of .txt files.")],
    max_punctuation: PunctuationOption = MAX_PUNCTUATION,
) -> None:
    """Count which nouns go with which verbs and adjectives, for the classic resolvers."""
    from ..systems.classic.counting import count_texts

    files = [file for path in texts for file in _text_files(path)]
    protect_inputs(files, output)
    nlp, report = spacy.load(base), Report()
    if not {"lemmatizer", "trainable_lemmatizer"} & set(nlp.pipe_names):
        typer.echo(f"{base} has no lemmatizer, so each form of a word is counted by itself.")

    def read(file: Path) -> str:
        text = read_text(file, report=report)
        if fault := punctuation_fault(text, max_punctuation):
            raise broken(file, None, fault)
        return text

    contents = map(read, tqdm(files, unit="file", disable=None))
    write_atomically(output, count_texts(nlp, contents))
    typer.echo(report.summary() or f"Counted {len(files)} files into {output}.")


def _text_files(path: Path) -> list[Path]:
    files = sorted(path.rglob("*.txt")) if path.is_dir() else [path]
    if not files or not path.exists():
        raise AnaphoraError(f"There is no text at {path}. Give a file, or a folder of .txt files.")
    return files
