"""The commands that train the teacher and the student. All but the first need the `teach` extra."""

import json
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from spacy.cli._util import parse_config_overrides
from thinc.api import require_gpu
from tqdm import tqdm

from ..corpora.report import Report
from ..errors import AnaphoraError
from ..files import write_atomically

if TYPE_CHECKING:
    from ..training.encoders.recipe import Recipe

Config = Annotated[Path, typer.Argument(help="A recipe, such as configs/student.cfg.")]
Changes = Annotated[list[str] | None, typer.Option("--set", help="A recipe's key=value.")]
Base = Annotated[str, typer.Option(help="The pipeline that parses the texts.")]
Gpu = Annotated[int, typer.Option(help="A GPU's number, or -1 for the CPU.")]


def prepare_more(
    output: Path,
    local: Annotated[str, typer.Option(help="A folder of unpacked corpora.")] = "none",
    base: Base = "en_core_web_sm",
    words: Annotated[int, typer.Option(help="How much unlabelled text to take.")] = 400_000,
    news: Annotated[int, typer.Option(help="How many of TNE's 3,987 texts to take.")] = 200,
    documents: Annotated[int, typer.Option(help="For a trial: the most in each set.")] = 0,
    lang: Annotated[
        str, typer.Option(help="en, or pt, which takes no base, words or news.")
    ] = "en",
) -> None:
    """Make the further sets that the teacher and the student learn from."""
    from ..training.public_corpora import english_more, portuguese_more

    folder, report = None if local == "none" else Path(local), Report()
    shared: dict[str, Any] = {"local": folder, "documents": documents, "report": report}
    sets = {
        "en": english_more.prepare_more(output, base=base, words=words, news=news, **shared),
        "pt": portuguese_more.prepare_more(output, **shared),
    }
    if lang not in sets:
        raise AnaphoraError(f"There are further sets for {' and '.join(sets)}, not for {lang!r}.")
    for name, n in sets[lang]:
        typer.echo(f"{name}: {n} documents")
    typer.echo(report.summary(limit=2))


def lessons(
    config: Config,
    corpora: Annotated[list[Path], typer.Argument(help=".spacy files.")],
    teacher: Annotated[Path | None, typer.Option(help="Weights whose opinion to add.")] = None,
    prefix: Annotated[str, typer.Option(help="Put before each file's name.")] = "",
    base: Base = "en_core_web_sm",
    cache: Annotated[Path, typer.Option(help="For parses and vectors.")] = Path("corpus/parses"),
    changes: Changes = None,
    gpu_id: Gpu = -1,
) -> None:
    """Turn corpora into the arrays that `teach` reads, in the recipe's folder of lessons."""
    recipe = _read_recipe(config, changes, gpu_id)
    from ..training.encoders.lessons import write_lessons
    from ..training.encoders.preparing import prepare_lessons
    from ..training.encoders.teacher import Teacher

    opinion = None if teacher is None else Teacher(teacher, cache)
    for corpus in corpora:
        made = prepare_lessons(recipe, corpus, base, opinion, cache)
        file = Path(recipe.lessons, prefix + corpus.stem)
        write_lessons(file, tqdm(made, str(file), unit="text", disable=None))


def teach(
    config: Config,
    output: Path,
    changes: Changes = None,
    gpu_id: Gpu = -1,
    copy_to: Annotated[Path | None, typer.Option(help="A file for the finished weights.")] = None,
) -> None:
    """Train an encoder and its head on lessons. After a stop, the same command goes on."""
    recipe = _read_recipe(config, changes, gpu_id)
    from ..training.encoders.trainer import train

    for report in train(recipe, output):
        typer.echo(json.dumps({name: round(value, 3) for name, value in report.items()}))
    if copy_to:
        write_atomically(copy_to, (output / "model.msgpack").read_bytes())
    typer.echo(f"The weights are in {copy_to or output / 'model.msgpack'}.")


def freeze(
    config: Config,
    trained: Annotated[Path, typer.Argument(help="The model.msgpack that `teach` wrote.")],
    output: Annotated[Path, typer.Argument(help="A weights file for antecedent_ranker.")],
) -> None:
    """Turn a trained student into weights that run without PyTorch."""
    recipe = _read_recipe(config, None, -1)
    from ..training.encoders import freezing, scorers

    model = freezing.freeze_by_recipe(scorers.read_scorer(trained), recipe)
    scorers.write_model(output, model, recipe.language)


def _read_recipe(config: Path, changes: list[str] | None, gpu_id: int) -> "Recipe":
    if missing := [name for name in ("torch", "peft", "onnx") if find_spec(name) is None]:
        raise AnaphoraError(
            f"This command needs {', '.join(missing)}: pip install 'spacy_anaphora[teach]'"
        )
    if gpu_id >= 0:
        require_gpu(gpu_id)
    from ..training.encoders.recipe import read_recipe

    return read_recipe(config, parse_config_overrides([f"--recipe.{x}" for x in changes or ()]))
