"""The command line: `python -m spacy_anaphora`, or `spacy-anaphora`."""

import sys

import typer

from ..errors import AnaphoraError
from .agree import agree
from .convert import convert
from .score import score

app = typer.Typer(
    help="Anaphora and coreference resolution for spaCy.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(convert)
app.command()(score)
app.command()(agree)


def main() -> None:
    try:
        app(prog_name="spacy-anaphora")
    except (AnaphoraError, OSError) as error:
        sys.exit(f"error: {error}")
