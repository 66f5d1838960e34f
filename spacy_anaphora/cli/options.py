"""The options that several commands take, so that each is worded once."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..corpora.formats import FORMATS
from ..lang import CODES


def flag(name: str, help: str) -> Any:
    """An option that takes no value, and has no --no-NAME twin."""
    return typer.Option(name, help=help)


CorpusArgument = Annotated[Path, typer.Argument(metavar="IN", help="A file, or a folder of them.")]
GoldArgument = Annotated[list[Path], typer.Argument(help="Gold files or folders, in any format.")]
CodeOption = Annotated[str, typer.Option(help="The texts' language code, such as en or pt.")]
DetectedOption = Annotated[str | None, typer.Option(help="Detected if not given.")]
FormatOption = Annotated[
    str | None,
    typer.Option("--from", help=f"Instead of detecting it: {', '.join(sorted(FORMATS))}."),
]
CoverageOption = Annotated[
    str | None,
    typer.Option(
        help="What was annotated: all; phrases (all noun phrases, but only some pronouns); "
        "entities (only some, each with all its mentions); mentions (only those listed); "
        "or auto, for what the files say."
    ),
]
StrictOption = Annotated[bool, flag("--strict", "Fail on annotation that cannot be represented.")]
JsonOption = Annotated[bool, flag("--json", "Print JSON, with counts and fractions.")]
PunctuationOption = Annotated[
    int, typer.Option(min=1, help="Refuse a text with more punctuation marks in a row.")
]
RatioOption = Annotated[
    int,
    typer.Option(min=1, help="Refuse a gzip or .spacy file that unpacks to more times its size."),
]
ModelOption = Annotated[
    str | None,
    typer.Option(help="The name or folder of a spaCy pipeline, with or without our components."),
]
LangOption = Annotated[
    str | None,
    typer.Option(help=f"Without --model, take an installed pipeline: {', '.join(CODES)}."),
]
PresetOption = Annotated[
    str | None, typer.Option(help="What to add to a pipeline without our components.")
]
