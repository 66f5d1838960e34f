"""What a turn of a `Conversation` costs, early and late, against the base pipeline's time on it."""

import json
import re
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

import spacy
from benchmarks.texts import read_texts

from spacy_anaphora import Conversation, add_pipes
from spacy_anaphora.cli import run
from spacy_anaphora.cli.tables import aligned

_WORDS = range(17, 24)
_TURNS, _SAMPLE = 300, 30
_PRONOUN = re.compile(r"\b(?:he|him|his|she|her|it|its|they|them|their)\b", re.IGNORECASE)


def benchmark_conversation(base: str, corpus: Path, preset: str = "default") -> None:
    """The turns are an English corpus's sentences of about 20 words that have a pronoun."""
    parser, nlp = spacy.load(base), add_pipes(spacy.load(base), preset)
    texts = read_texts(corpus, "en")
    sentences = (each for text in texts for each in re.split(r"(?<=[.?!])\s+|\n+", text))
    found = [each for each in sentences if len(each.split()) in _WORDS and _PRONOUN.search(each)]
    turns = list(zip(islice(cycle(found), _TURNS), cycle(["User", "Assistant"])))

    conversations = {count: Conversation(nlp) for count in (_SAMPLE, _TURNS)}
    for count, conversation in conversations.items():
        for text, speaker in turns[: count - 1]:
            conversation.add(text, speaker)
    sizes = {count: len(json.dumps(each.to_json())) for count, each in conversations.items()}

    # Both go on with the same turns, in alternation, so that they meet the same machine.
    seconds = dict.fromkeys([0, *conversations], 0.0)
    for text, speaker in turns[_SAMPLE : 2 * _SAMPLE]:
        parser(text)
        seconds[0] += timed(parser, text)
        for count, conversation in conversations.items():
            seconds[count] += timed(conversation.add, text, speaker)
    rows = [["From turn", "Time, as a multiple of the base's", "Saved state"]]
    rows += [[f"{n}", f"{seconds[n] / seconds[0]:.1f}", f"{sizes[n] / 1000:.0f} kB"] for n in sizes]
    print(aligned(rows))
    print(f"The base takes {1000 * seconds[0] / _SAMPLE:.1f} ms a turn.")


def timed(call: Callable[..., object], *arguments: str) -> float:
    start = time.process_time()
    call(*arguments)
    return time.process_time() - start


if __name__ == "__main__":
    run(benchmark_conversation)
