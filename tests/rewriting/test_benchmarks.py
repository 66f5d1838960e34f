import random
import runpy

import numpy as np
import pytest


@pytest.fixture(scope="module")
def retrieval(root):
    return runpy.run_path(str(root / "scripts/benchmark_retrieval.py"))


def test_bm25_prefers_rare_words_and_short_chunks_and_ties_count_against(retrieval):
    chunks = ["cat dog", "cat fox", "cat dog emu emu emu", "owl", "owl"]
    queries = {"cat fox": 1, "dog": 2, "owl": 3, "yak": 0}
    ranks = retrieval["ranks"](chunks, list(queries), np.array(list(queries.values())))
    assert ranks.tolist() == [1, 2, 2, 5]


def test_a_query_has_the_name_and_words_of_its_sentence(retrieval, english, gold):
    doc = gold(english, "{Nora Lund|a} paints boats. {The artist|a} sells maps. {She|a} left.")
    asked = [(set(q.text.split()), q.is_pointed) for q in retrieval["ask"](doc, random.Random(0))]
    assert asked[1::2] == [
        ({"nora", "lund", "paints", "boats"}, False),
        ({"nora", "lund", "sells", "maps"}, True),
    ]
