"""The earlier name of `python -m spacy_anaphora assemble`."""

from spacy_anaphora.cli import run
from spacy_anaphora.cli.finishing import assemble

if __name__ == "__main__":
    run(assemble)
