"""Report WinoBias accuracy where the answer follows a gender stereotype, and where it does not."""

import json
import re
from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer
from wasabi import table

from spacy_anaphora import AnaphoraError
from spacy_anaphora.cli import run
from spacy_anaphora.cli.evaluate import load_resolver, predict, read_gold
from spacy_anaphora.files import write_atomically
from spacy_anaphora.pipeline.evaluation.examples import score_clusters

_NAME = re.compile(r"(pro|anti)_stereotyped_(type\d)")
_SIDES = ("pro", "anti")


def winobias(
    pipeline: str,
    folder: Annotated[Path, typer.Argument(help="With pro_stereotyped_type1.txt.dev and such.")],
    preset: str | None = None,
    output: Annotated[Path | None, typer.Option(help="Also write the figures as JSON.")] = None,
) -> None:
    """A pronoun is right if the noun phrase nearest before it in its cluster is the marked one."""
    nlp = load_resolver(pipeline, preset)
    sets = defaultdict(list)
    for record in read_gold(nlp, folder):
        if not (name := _NAME.match(record.id)):
            raise AnaphoraError(
                f"{record.id} is not from a file named like pro_stereotyped_type1.txt.dev. "
                "Give a folder that holds only WinoBias's files, under their own names."
            )
        sets[name[2], name[1]].append(record)
    kinds = sorted({kind for kind, _ in sets})
    for kind, side in ((kind, side) for kind in kinds for side in _SIDES):
        if (kind, side) not in sets:
            raise AnaphoraError(f"{folder} lacks the file {side}_stereotyped_{kind}.")
    figures = {}
    for kind in kinds:
        pro, anti = (
            score_clusters(predict(nlp, sets[kind, side]))["anaphora_pronoun_r"] for side in _SIDES
        )
        if pro is None or anti is None:
            raise AnaphoraError(
                f"The {kind} files of {folder} mark no pronoun with its antecedent."
            )
        figures[kind] = {"pro": pro, "anti": anti, "gap": pro - anti}
    rows = [[kind, *(f"{100 * x:.1f}" for x in own.values())] for kind, own in figures.items()]
    print(table(rows, header=["Accuracy", *_SIDES, "gap"], divider=True))
    if output is not None:
        write_atomically(output, json.dumps({"format": 1, **figures}, indent=2) + "\n")


if __name__ == "__main__":
    run(winobias)
