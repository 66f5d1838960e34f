"""The command line: `python -m spacy_anaphora`, or `spacy-anaphora`."""

import sys
from collections.abc import Callable

import typer

from ..errors import AnaphoraError
from .agree import agree
from .convert import convert
from .evaluate import evaluate
from .finishing import assemble, calibrate, calibrate_edits, fit_partitions, package, ship
from .inspect import inspect
from .process import exit_on_signals, guarded_output
from .resolve import resolve
from .score import score
from .split import split
from .teaching import freeze, lessons, prepare_more, teach
from .terminal import printable
from .training_data import collocations, distil, gum_genre, prepare, wordnet

app = typer.Typer(
    help="Anaphora and coreference resolution for spaCy.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
_PANELS: dict[str | None, list[Callable[..., None]]] = {
    None: [resolve, convert, split, inspect, evaluate, score, agree],
    "Before training": [prepare, prepare_more, gum_genre, distil, wordnet, collocations],
    "Encoders": [lessons, teach, freeze],
    "After training": [assemble, calibrate, calibrate_edits, fit_partitions, package, ship],
}
for _panel, _commands in _PANELS.items():
    for _command in _commands:
        app.command(rich_help_panel=_panel)(_command)


def main() -> None:
    _execute(app, prog_name="spacy-anaphora")


def run(command: Callable[..., None]) -> None:
    """Run a function as a command of its own, as the project's scripts do."""
    script = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    script.command()(command)
    _execute(script)


def _execute(program: typer.Typer, prog_name: str | None = None) -> None:
    exit_on_signals()
    # Only the commands are guarded, so that typer's own help keeps its colours.
    for command in program.registered_commands:
        assert command.callback is not None
        command.callback = guarded_output()(command.callback)
    try:
        program(prog_name=prog_name)
    except (AnaphoraError, OSError) as error:
        sys.exit(f"error: {printable(str(error))}")
