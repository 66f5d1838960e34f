"""The command line: `python -m spacy_anaphora`, or `spacy-anaphora`."""

import sys
from collections.abc import Callable

import typer

from ..errors import AnaphoraError
from .agree import agree
from .convert import convert
from .evaluate import evaluate
from .finishing import assemble, calibrate, package, ship
from .inspect import inspect
from .resolve import resolve
from .score import score
from .split import split
from .training_data import collocations, distil, gum_genre, prepare, wordnet

app = typer.Typer(
    help="Anaphora and coreference resolution for spaCy.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(resolve)
app.command()(convert)
app.command()(split)
app.command()(inspect)
app.command()(evaluate)
app.command()(score)
app.command()(agree)
for _command in (prepare, gum_genre, distil, wordnet, collocations):
    app.command(rich_help_panel="Before training")(_command)
for _step in (assemble, calibrate, package, ship):
    app.command(rich_help_panel="After training")(_step)


def main() -> None:
    _report_errors(lambda: app(prog_name="spacy-anaphora"))


def run(command: Callable[..., None]) -> None:
    """Run a function as a command of its own, as the project's scripts do."""
    script = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    script.command()(command)
    _report_errors(script)


def _report_errors(program: Callable[[], object]) -> None:
    try:
        program()
    except (AnaphoraError, OSError) as error:
        sys.exit(f"error: {error}")
