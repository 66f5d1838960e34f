"""The command line: `python -m spacy_anaphora`, or `spacy-anaphora`."""

import sys

import typer

from ..errors import AnaphoraError

app = typer.Typer(
    help="Anaphora and coreference resolution for spaCy.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def main() -> None:
    try:
        app(prog_name="spacy-anaphora")
    except (AnaphoraError, OSError) as error:
        sys.exit(f"error: {error}")
