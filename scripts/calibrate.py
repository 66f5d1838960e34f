"""The earlier name of `python -m spacy_anaphora calibrate`."""

from spacy_anaphora.cli import run
from spacy_anaphora.cli.finishing import calibrate

if __name__ == "__main__":
    run(calibrate)
