import pytest

from spacy_anaphora.errors import AnaphoraError
from spacy_anaphora.scoring.bootstrap import compare, intervals
from spacy_anaphora.scoring.metrics import BlancCounts, Counts
from spacy_anaphora.scoring.scores import Scores


def documents(*found):
    return [Scores(muc=Counts(n, 10, n, 10)) for n in found]


def test_a_row_keeps_every_count():
    scores = Scores().with_row(range(36))
    assert scores.to_row() == list(range(36))
    assert isinstance(scores.blanc, BlancCounts)
    assert (scores + scores).to_row() == list(range(0, 72, 2))


def test_an_interval_is_as_wide_as_the_standard_error_says():
    low, high = intervals(documents(*[2, 8] * 50))["muc"]
    error = 0.3 / 100**0.5
    assert (low, high) == pytest.approx((0.5 - 1.96 * error, 0.5 + 1.96 * error), abs=0.01)


def test_identical_documents_leave_no_doubt():
    assert intervals(documents(6, 6, 6), samples=20)["conll"] == pytest.approx((0.2, 0.2))


def test_the_seed_decides_the_interval():
    corpus = documents(1, 4, 5, 7, 9, 10)
    first = intervals(corpus, samples=30, seed=1)
    assert first == intervals(corpus, samples=30, seed=1) != intervals(corpus, samples=30, seed=2)


def test_a_response_does_not_differ_from_itself():
    result = compare(documents(1, 5, 9), documents(1, 5, 9), samples=50)["muc"]
    assert (result.difference, result.interval, result.p_value) == (0, (0, 0), 1)


def test_a_small_steady_gain_is_significant_because_the_test_is_paired():
    found = [1, 3, 5, 7, 9] * 3
    result = compare(documents(*(n + 1 for n in found)), documents(*found), samples=200)["muc"]
    assert result.interval == pytest.approx((0.1, 0.1))
    assert result.p_value < 0.02


def test_three_documents_cannot_be_significant():
    # Two of the eight ways to swap three documents are as extreme as no swap.
    result = compare(documents(1, 2, 3), documents(9, 9, 9))["muc"]
    assert result.difference == pytest.approx(-0.7)
    assert result.p_value == pytest.approx(2 / 8, abs=0.04)


def test_what_cannot_be_resampled_is_refused():
    with pytest.raises(AnaphoraError, match="at least two"):
        intervals(documents(5))
    with pytest.raises(AnaphoraError, match="must be positive"):
        intervals(documents(5, 6), samples=0)
    with pytest.raises(AnaphoraError, match="same documents"):
        compare(documents(5, 6), documents(5, 6, 7))
