"""Count which nouns go with which verbs and adjectives in plain text, for the classic resolvers."""

import re
from collections.abc import Iterator
from pathlib import Path

import spacy
from tqdm import tqdm

from spacy_anaphora import AnaphoraError
from spacy_anaphora.cli import run
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.corpora.text_files import read_text
from spacy_anaphora.files import write_atomically
from spacy_anaphora.lang import get_rules
from spacy_anaphora.mentions.table import MentionTable
from spacy_anaphora.pipeline.batch import batches
from spacy_anaphora.systems.classic.collocations import count_collocations

# The parser's memory grows with a text. A piece ends at a blank line, else a line end or a space.
_PIECE = re.compile(r".{1,5000}(?:\n\n|\Z)|.{1,5000}\n|.{1,5000}\s|.{1,5000}", re.DOTALL)


def count(base: str, output: Path, texts: list[Path]) -> None:
    """TEXTS are files, or folders in which every .txt file is read."""
    files = [file for path in texts for file in _files(path)]
    nlp = spacy.load(base)
    if "lemmatizer" not in nlp.pipe_names and "trainable_lemmatizer" not in nlp.pipe_names:
        print(f"{base} has no lemmatizer, so each form of a word is counted by itself.")
    rules, report = get_rules(str(nlp.lang)), Report()
    contents = (read_text(file, report=report) for file in tqdm(files, unit="file", disable=None))
    pieces = (match.group() for text in contents for match in _PIECE.finditer(text))

    def tables() -> Iterator[MentionTable]:
        for docs in batches(nlp.pipe(pieces, batch_size=16), 64):
            tokens = rules.read(docs)
            yield MentionTable(tokens, rules.find_mentions(tokens), rules)

    write_atomically(output, count_collocations(tables(), rules.code))
    print(report.summary() or f"Counted {len(files)} files into {output}.")


def _files(path: Path) -> list[Path]:
    files = sorted(path.rglob("*.txt")) if path.is_dir() else [path]
    if not files or not path.exists():
        raise AnaphoraError(f"There is no text at {path}. Give a file, or a folder of .txt files.")
    return files


if __name__ == "__main__":
    run(count)
