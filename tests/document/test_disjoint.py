import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_anaphora.document.disjoint import DisjointSets, connect


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11))))
def test_joining_one_at_a_time_agrees_with_scipy(pairs):
    sets = DisjointSets(12)
    for pair in pairs:
        sets.join(*pair)
    one, other = np.array(pairs, dtype=int).reshape(-1, 2).T
    assert sets.groups().tolist() == connect(12, one, other).tolist()
