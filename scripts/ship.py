"""Make the weights of a trained pipeline the ones that spacy_anaphora ships."""

from pathlib import Path

import spacy

from spacy_anaphora.cli import run
from spacy_anaphora.files import write_atomically
from spacy_anaphora.pipeline.stage import LearnedStage
from spacy_anaphora.weights import shipped_path


def ship(pipeline: Path) -> None:
    for _, component in spacy.load(pipeline).pipeline:
        if isinstance(component, LearnedStage) and component.weights_name:
            file = shipped_path(component.weights_name, component.rules.code)
            write_atomically(file, component.to_bytes())
            print(f"Wrote {file}")


if __name__ == "__main__":
    run(ship)
