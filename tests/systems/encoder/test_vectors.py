import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_anaphora.document.annotation import Candidates
from spacy_anaphora.systems.encoder.vectors import LiveVectors, Reading


def serve(of_mentions, anaphor, candidate, window):
    """Checks what each anaphor's pairs get, and gives the number of slots that it took."""
    count = of_mentions.max() + 1
    matrix = np.arange(2 * count, dtype=np.float32).reshape(-1, 2)
    parts = (slice(n, min(n + window, count)) for n in range(0, count, window))
    reading = Reading(matrix.shape, of_mentions, ((own, matrix[own]) for own in parts))
    live = LiveVectors(reading, Candidates(anaphor, candidate))
    for each in np.unique(anaphor):
        mentions = np.union1d(each, candidate[anaphor == each])
        expected = matrix[of_mentions[mentions]].reshape(len(mentions), -1)
        assert live.take(mentions, each).tolist() == expected.tolist()
    return live._used


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(0, 10_000), st.integers(1, 9))
def test_every_pair_gets_its_own_vectors(seed, window):
    random = np.random.default_rng(seed)
    of_mentions = np.arange(30)[:, None] + random.integers(0, 6, (30, 3))
    anaphor = np.sort(random.integers(0, 30, 50))
    candidate = (anaphor - random.integers(-2, 12, 50)).clip(0, 29)
    assert serve(of_mentions, anaphor, candidate, window) <= of_mentions.max() + 1


def test_a_long_text_takes_few_slots():
    anaphor = np.arange(1, 500).repeat(2)
    candidate = np.tile([0, 1], 499) * (anaphor - 1)
    assert serve(np.arange(500)[:, None].repeat(3, axis=1), anaphor, candidate, 5) < 10
