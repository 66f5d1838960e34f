import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_anaphora.document.arrays import count_earlier, expand_ranges, reduce_ranges
from spacy_anaphora.document.tokens import Tokens

quick = settings(derandomize=True, max_examples=50, deadline=None)


@st.composite
def trees(draw):
    order = draw(st.permutations(range(draw(st.integers(1, 14)))))
    heads = {order[0]: order[0]}
    for n, word in enumerate(order[1:], 1):
        heads[word] = order[draw(st.integers(max(n - 2, 0), n - 1))]
    heads = [heads[word] for word in range(len(order))]
    deps = ["ROOT" if head == word else "dep" for word, head in enumerate(heads)]
    return Doc(Vocab(), words=["w"] * len(heads), heads=heads, deps=deps)


@quick
@given(trees())
def test_depths_and_subtrees_agree_with_spacy(doc):
    tokens = Tokens([doc])
    assert tokens.depth.tolist() == [len(list(token.ancestors)) for token in doc]
    below = [[t.i for t in doc if t == token or token in t.ancestors] for token in doc]
    assert list(zip(*tokens.subtree, strict=True)) == [(min(b), max(b) + 1) for b in below]


@quick
@given(st.lists(st.integers(0, 4), min_size=1, max_size=12), st.data())
def test_array_idioms_agree_with_loops(values, data):
    place = st.integers(0, len(values))
    ranges = data.draw(st.lists(st.tuples(place, place), max_size=5))
    first, stop = np.array(ranges, dtype=int).reshape(-1, 2).T
    column = np.array(values)
    assert reduce_ranges(np.maximum, column, first, stop).tolist() == [
        max(values[a:b], default=0) for a, b in ranges
    ]
    assert list(zip(*expand_ranges(first, stop), strict=True)) == [
        (n, i) for n, (a, b) in enumerate(ranges) for i in range(a, b)
    ]
    assert count_earlier(column, column >= 0).tolist() == [
        values[:i].count(value) for i, value in enumerate(values)
    ]


def test_a_blank_line_cuts_the_tree(english):
    words = ["Life", "\n\n", "Ann", "left"]
    doc = Doc(english.vocab, words, heads=[2, 0, 3, 3], deps=["compound", "dep", "nsubj", "ROOT"])
    tokens = Tokens([doc])
    assert tokens.head.tolist() == [0, 2, 2]
    assert tokens.sentence.tolist() == tokens.paragraph.tolist() == [1, 2, 2]
