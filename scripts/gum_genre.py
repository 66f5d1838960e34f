"""The earlier name of `python -m spacy_anaphora gum-genre`."""

from spacy_anaphora.cli import run
from spacy_anaphora.cli.training_data import gum_genre

if __name__ == "__main__":
    run(gum_genre)
