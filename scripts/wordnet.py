"""The earlier name of `python -m spacy_anaphora wordnet`."""

from spacy_anaphora.cli import run
from spacy_anaphora.cli.training_data import wordnet

if __name__ == "__main__":
    run(wordnet)
