from itertools import combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_anaphora.errors import AnaphoraError
from spacy_anaphora.scoring.metrics import Counts
from spacy_anaphora.scoring.scores import score_partition


def through_the_scorer(name):
    return lambda key, response: getattr(score_partition(key, response), name)


NAMES = ["muc", "b3", "ceaf_m", "ceaf_e", "blanc", "lea", "mentions"]
muc, b3, ceaf_m, ceaf_e, blanc, lea, mention_detection = METRICS = [*map(through_the_scorer, NAMES)]
quick = settings(derandomize=True, max_examples=50, deadline=None, database=None)


def group(labels):
    return [{m for m in labels if labels[m] == label} for label in sorted(set(labels.values()))]


partitions = st.dictionaries(st.integers(0, 11), st.integers(0, 4), max_size=12).map(group)


def figures(counts):
    return counts.r, counts.p, counts.f


@pytest.mark.parametrize(
    ("metric", "expected"),
    [
        (muc, (0.400, 0.400, 0.400)),
        (b3, (0.417, 0.500, 0.455)),
        (ceaf_m, (0.571, 0.500, 0.533)),
        (ceaf_e, (0.650, 0.433, 0.520)),
        (blanc, (0.444, 0.325, 0.368)),
        (lea, (0.238, 0.333, 0.278)),
        (mention_detection, (6 / 7, 6 / 8, 0.8)),
    ],
)
def test_worked_example(metric, expected):
    counts = metric(["abc", "defg"], ["ab", "cd", "fghi"])
    assert figures(counts) == pytest.approx(expected, abs=5e-4)


@pytest.mark.parametrize("metric", METRICS)
def test_an_empty_side_scores_zero(metric):
    for key, response in [([], []), (["ab"], []), ([], ["ab"]), ([""], [""])]:
        assert figures(metric(key, response)) == (0, 0, 0)


def test_a_mention_in_two_clusters_is_refused():
    with pytest.raises(AnaphoraError, match="response lists the mention 'b' more than once"):
        muc(["abc"], ["ab", "bc"])


def test_counts_add_before_they_divide():
    total = sum([Counts(1, 1, 1, 2), Counts(0, 3, 0, 8)], Counts())
    assert (total.p, total.r) == (0.25, 0.1)


def test_ceaf_gives_up_the_best_single_pair_for_a_better_whole():
    assert ceaf_m(["abcde", "fg"], ["abcfg", "de"]).r_num == 4


def test_a_book_whose_clusters_all_interlock():
    n = 3000
    key = [range(3 * i, 3 * i + 3) for i in range(n)]
    response = [range(3 * i + 1, 3 * i + 4) for i in range(n)]
    assert ceaf_e(key, response).f == pytest.approx(2 / 3)
    assert ceaf_m(key, response).f == pytest.approx(2 / 3)


@quick
@given(partitions, partitions)
def test_figures_are_fractions_and_swap_with_the_sides(key, response):
    for metric in METRICS:
        counts = metric(key, response)
        assert all(0 <= value <= 1 + 1e-12 for value in figures(counts))
        if metric is not blanc:
            assert counts.p == pytest.approx(metric(response, key).r)


@quick
@given(partitions, partitions)
def test_only_the_key_itself_scores_one(key, response):
    key = [*key, {"x", "y"}]
    response = [*response, {"x", "y"}]
    same = set(map(frozenset, key)) == set(map(frozenset, response))
    for metric in METRICS:
        assert metric(key, key[::-1]).f == pytest.approx(1)
    for metric in (b3, ceaf_m, ceaf_e, lea):
        assert (metric(key, response).f == pytest.approx(1)) == same


@quick
@given(partitions, partitions, partitions, partitions)
def test_two_documents_add_up_to_their_union(key, response, other_key, other_response):
    def apart(partition):
        return [{-1 - mention for mention in cluster} for cluster in partition]

    for metric in (muc, b3, ceaf_m, ceaf_e, lea, mention_detection):
        added = metric(key, response) + metric(other_key, other_response)
        united = metric(key + apart(other_key), response + apart(other_response))
        assert figures(added) == pytest.approx(figures(united))


@quick
@given(partitions, partitions)
def test_ceaf_equals_a_search_of_every_pairing(key, response):
    def best(similarity):
        few, many = sorted([key, response], key=len)
        return max(sum(map(similarity, few, order)) for order in permutations(many, len(few)))

    assert ceaf_m(key, response).r_num == best(lambda a, b: len(a & b))
    dice = best(lambda a, b: 2 * len(a & b) / (len(a) + len(b)))
    assert ceaf_e(key, response).r_num == pytest.approx(dice)


@quick
@given(partitions, partitions)
def test_link_metrics_equal_a_count_of_every_pair(key, response):
    def links(partition):
        return {pair for cluster in partition for pair in combinations(sorted(cluster), 2)}

    def non_links(partition):
        return links([set().union(*partition)]) - links(partition)

    def lea_links(partition):
        return links(partition) | {(m, m) for c in partition if len(c) == 1 for m in c}

    counts = blanc(key, response)
    for kind, pairs in [(counts.same, links), (counts.different, non_links)]:
        found = len(pairs(key) & pairs(response))
        assert kind == Counts(found, len(pairs(response)), found, len(pairs(key)))
    resolved = [len(lea_links([c]) & lea_links(response)) / len(lea_links([c])) for c in key]
    weighted = sum(len(cluster) * share for cluster, share in zip(key, resolved, strict=True))
    assert lea(key, response).r_num == pytest.approx(weighted)
