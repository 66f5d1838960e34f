from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_anaphora.document.annotation import Candidates
from spacy_anaphora.document.disjoint import connect
from spacy_anaphora.systems.ng2005 import clusterers, instances
from spacy_anaphora.systems.ng2005.learners.cases import Attribute
from spacy_anaphora.systems.ng2005.partition_features import PairShares


@pytest.mark.parametrize(
    ("clusterer", "cluster", "chosen"),
    [
        (clusterers.closest_first, [0, 1, 2, 2], [0]),
        (clusterers.best_first, [0, 1, 2, 1], [1]),
        (clusterers.aggressive_merge, [0, 0, 0, 0], [1]),
    ],
)
def test_clusterers(clusterer, cluster, chosen):
    ranking = SimpleNamespace(table=range(4), anaphor=np.full(3, 3), candidate=np.array([2, 1, 0]))
    found = clusterers.cluster_links(ranking, np.arange(3), np.array([0.6, 0.9, 0.9]), clusterer)
    assert (found.cluster.tolist(), found.chosen.tolist()) == (cluster, chosen)
    nothing = clusterers.cluster_links(ranking, np.arange(0), np.zeros(0), clusterer)
    assert nothing.cluster.tolist() == [0, 1, 2, 3]


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7)), max_size=8))
def test_closure_is_that_of_merging_sets(links):
    groups = [{n} for n in range(8)]
    for one, other in links:
        merged = groups[one] | groups[other]
        groups = [merged if n in merged else group for n, group in enumerate(groups)]
    anaphor, antecedent = np.array(sorted(links), dtype=int).reshape(-1, 2).T.copy()
    assert connect(8, anaphor, antecedent).tolist() == [*map(min, groups)]


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        (instances.mccarthy_lehnert, "10 21 20 32 31 30 43 42 41 40"),
        (instances.soon, "21 43 42"),
        (instances.ng_cardie, "21 43 41"),
    ],
)
def test_instances(method, expected):
    """A table, Ann, she, a chair, Ann."""
    entity = np.array([0, 1, 1, 2, 1])

    class Table(list):
        is_pronoun = np.array([False, False, True, False, False])

    anaphor, candidate = np.array([(j, i) for j in range(5) for i in reversed(range(j))]).T
    corefers = entity[anaphor] == entity[candidate]
    kept = method(Table(entity), Candidates(anaphor, candidate), corefers)
    assert [f"{j}{i}" for j, i in zip(anaphor[kept], candidate[kept], strict=True)] == (
        expected.split()
    )


def test_shares_inside_and_across_clusters():
    table = SimpleNamespace(doc=np.array([0, 0, 0, 1, 1]), tokens=SimpleNamespace(docs="ab"))
    shares, attributes = PairShares(table), [Attribute("SAME", ("I", "C")), Attribute("DIST")]
    for earlier, later, same in [([0], [1], [1]), ([1, 0, 3], [2, 2, 4], [0, 1, 0])]:
        pairs = SimpleNamespace(earlier=np.array(earlier), later=np.array(later))
        shares.add(pairs, attributes, np.array([same, later], dtype=np.uint8))
    features = shares.features([np.array([0, 0, 2, 3, 3]), np.array([0, 0, 0, 3, 4])])
    assert {name: values.tolist() for name, values in features.items()} == {
        "inside:SAME=I": [[0, 1 / 3], [1, 0]],
        "inside:SAME=C": [[1, 2 / 3], [0, 0]],
        "across:SAME=I": [[0.5, 0], [0, 1]],
        "across:SAME=C": [[0.5, 0], [0, 0]],
    }
