"""Odd texts get an answer with a bounded number of candidates, whatever the hash seed."""

import os
import subprocess
import sys

import numpy as np
import pytest

from spacy_anaphora import resolve_text, to_dict
from spacy_anaphora.document import storage

HARD = {
    "pronouns only": "He told her that it was theirs. " * 100,
    "list of names": "We met " + " and ".join(f"Ann Lee{'abc'[n % 3] * n}" for n in range(150)),
    "one sentence": "the dog saw the cat and it ran and " * 80,
    "unclosed quotes": 'Ann said, "I know “you and ' * 100,
    "table": "| Ann | the firm | 12 | its price |\n" * 60,
    "markup": "<p>it</p> for the x in xs: {x[0] = '😀\x07'} " * 40,
    "dashes and colons": "- A: - B: the -\n: it :\n" * 60,
}
PROGRAM = """
import spacy, spacy_anaphora, sys
doc = spacy_anaphora.add_pipes(spacy.load("en_core_web_sm"), "fast")(sys.stdin.read())
print(ascii(spacy_anaphora.to_dict(doc)))
"""


@pytest.mark.parametrize("name", HARD)
def test_candidates_stay_bounded(english, name):
    doc = english(HARD[name])
    assert np.bincount(storage.read_candidates(doc).anaphor).max(initial=0) <= 24 + 10 * 4 + 3
    starts, ends = {t.idx for t in doc}, {t.idx + len(t) for t in doc}
    assert doc._.anaphora_mentions
    for mention in doc._.anaphora_mentions:
        # The tokenizer glues words to tags, and then a mention is part of a token.
        if name != "markup":
            assert mention.start_char in starts and mention.end_char in ends
            assert mention.start_char <= mention.head.idx < mention.end_char
    for edit in resolve_text(doc).edits:
        assert edit.anaphor.is_anaphor and edit.text != doc.text[edit.start : edit.end]


def test_the_hash_seed_changes_nothing(english, sample):
    text = "\n\n".join(record.text for record in sample[:4])
    env = os.environ | {"PYTHONHASHSEED": "7", "PYTHONUTF8": "1"}
    said = subprocess.check_output([sys.executable, "-c", PROGRAM], input=text.encode(), env=env)
    assert said.decode().strip() == ascii(to_dict(english(text)))
