"""The commands that follow `spacy train`: assembling, calibrating, packaging and shipping."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import AnaphoraError
from ..training import edits, finishing, packaging
from .loading import Choice
from .options import PresetOption, flag
from .reading import protect_inputs

Assembled = Annotated[Path, typer.Argument(help="The output of `assemble`.")]


def assemble(
    base: str,
    antecedents: Annotated[Path, typer.Argument(help="A pipeline that `spacy train` saved.")],
    output: Path,
    partitions: Annotated[
        Path | None, typer.Option(help="A pipeline with a partition_ranker; else the shipped one.")
    ] = None,
    preset: Annotated[str, typer.Option(help="Whose shipped partition_ranker.")] = "default",
    blend_with: Annotated[
        Path | None, typer.Option(help="The pipeline that training started from, to average with.")
    ] = None,
) -> None:
    """Put trained components on a base pipeline, which gives a pipeline that reads raw text."""
    inputs = [Path(base), antecedents, *filter(None, [partitions, blend_with])]
    protect_inputs((each / "config.cfg" for each in inputs if each.exists()), output)
    finishing.assemble(
        base, antecedents, output, partitions=partitions, preset=preset, start=blend_with
    )
    typer.echo(f"Saved the pipeline to {output}")


def calibrate(
    pipeline: Assembled,
    corpus: Annotated[Path, typer.Argument(help="A .spacy file that it was not trained on.")],
) -> None:
    """Fit a pipeline's link probabilities to a corpus, in place. No link or cluster changes."""
    typer.echo(f"Calibrated {pipeline} on {finishing.calibrate(pipeline, corpus)} texts.")


def calibrate_edits(
    pipeline: Annotated[str, typer.Argument(help="The output of `assemble`, or a base pipeline.")],
    corpora: Annotated[list[Path], typer.Argument(help=".spacy files that it was not trained on.")],
    preset: PresetOption = None,
    ship: Annotated[bool, flag("--ship", "Change the package's weights instead.")] = False,
) -> None:
    """Fit the probabilities of a pipeline's replacements, in place. Do it after `calibrate`."""
    if not ship and not Path(pipeline, "partition_ranker").is_dir():
        raise AnaphoraError(
            f"{pipeline} is not the folder of a pipeline with a partition_ranker. "
            "Name one, or give --ship to calibrate a preset."
        )
    nlp = Choice(pipeline, preset=preset).load()
    ranker, count = edits.calibrate_edits(nlp, corpora)
    if ship:
        target = edits.ship_edits(ranker)
    else:
        ranker.to_disk(target := Path(pipeline, ranker.name))
    typer.echo(f"Calibrated {target} on {count} replacements.")


def fit_partitions(
    base: str,
    corpora: Annotated[
        list[Path], typer.Argument(help=".spacy files that antecedent_ranker was not trained on.")
    ],
    preset: Annotated[str, typer.Option(help="default, fast or transformer.")] = "default",
    spared: Annotated[
        Path | None,
        typer.Option(help="A recipe: of its `spared` sets, read what it kept out."),
    ] = None,
    cache: Annotated[Path, typer.Option(help="For parses.")] = Path("corpus/parses"),
    trust: Annotated[
        float, typer.Option(min=0, help="A factor on antecedent_ranker's odds for pronouns.")
    ] = 1.0,
) -> None:
    """Fit the partition_ranker that this copy of spacy_anaphora ships for a preset."""
    file, count = finishing.fit_partitions(
        base, corpora, preset=preset, spared=spared, cache=cache, trust=trust
    )
    typer.echo(f"Wrote {file}, from {count} texts.")


def package(
    pipeline: Assembled,
    output: Path,
    name: Annotated[str, typer.Option(help="The wheel's name, after its language code.")],
    version: Annotated[str, typer.Option()],
    meta: Annotated[Path | None, typer.Option(help="JSON: description, license, sources.")] = None,
) -> None:
    """Build a wheel of a pipeline and, in a checkout, one of spacy_anaphora, which it requires."""
    wheels = packaging.build_wheels(pipeline, output, name=name, version=version, meta=meta)
    typer.echo(f"Install with: pip install {' '.join(str(output / each) for each in wheels)}")


def ship(pipeline: Path) -> None:
    """Make the weights of a trained pipeline the ones that this copy of spacy_anaphora ships."""
    for file in finishing.ship(pipeline):
        typer.echo(f"Wrote {file}")
