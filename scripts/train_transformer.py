"""Train the transformer preset with `spacy train`, going on from the last checkpoint if any."""

import json
from pathlib import Path
from typing import Annotated, Any

import spacy
import srsly
import typer
from spacy.cli.train import train

from spacy_anaphora import weights
from spacy_anaphora.cli import run
from spacy_anaphora.files import write_atomically

CONFIG = Path(__file__).parent.parent / "configs/transformer.cfg"
_RATE = "training.optimizer.learn_rate.initial_rate"


def train_transformer(
    output: Path,
    steps: int,
    settings: Annotated[list[str], typer.Argument(help="Config values, as section.key=value.")],
    gpu_id: int = -1,
) -> None:
    """Delete OUTPUT to start afresh. The optimizer's moments are not kept across a stop."""
    overrides = {key: _parse(value) for key, _, value in (each.partition("=") for each in settings)}
    config = spacy.util.load_config(CONFIG, overrides=overrides)
    # spaCy empties model-last when it starts, so the checkpoint is moved out of its way.
    saved, checkpoint = output / "model-last/antecedent_ranker/model.msgpack", output / "resume"
    if saved.exists():
        write_atomically(checkpoint, saved.read_bytes())
    done = _count_steps(checkpoint, config["nlp"]["lang"]) if checkpoint.exists() else 0
    if done >= steps:
        print(f"{output} has had its {steps} steps.")
        return
    if done:
        print(f"Going on from step {done} of {steps}.")
        rate = spacy.util.dot_to_object(config, _RATE) * (1 - done / steps)
        overrides |= {"paths.start_from": str(checkpoint), _RATE: rate, "system.seed": done}
    train(
        CONFIG, output, use_gpu=gpu_id, overrides=overrides | {"training.max_steps": steps - done}
    )


def _parse(value: str) -> Any:
    try:
        return json.loads(value)
    except json.JSONDecodeError:
        return value


def _count_steps(file: Path, language: str) -> int:
    about = {"component": "antecedent_ranker", "language": language, "source": str(file)}
    model = srsly.msgpack_loads(weights.unpack(file.read_bytes(), **about))
    return srsly.msgpack_loads(model["attrs"][0]["steps"])


if __name__ == "__main__":
    run(train_transformer)
