from itertools import pairwise

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_anaphora.systems.encoder.pieces import Pieces


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.integers(0, 700), max_size=4), st.integers(64, 320), st.integers(0, 48))
def test_windows_cover_each_text_once(lengths, size, overlap):
    bounds = np.cumsum([0, *lengths])
    windows = Pieces(np.zeros(bounds[-1]), bounds, np.zeros((0, 3))).list_windows(size, overlap)
    assert [n for _, _, first, last in windows for n in range(first, last)] == [*range(bounds[-1])]
    for start, stop, first, last in windows:
        assert start <= first < last <= stop <= start + size
        assert any(begin <= start and stop <= end for begin, end in pairwise(bounds))
