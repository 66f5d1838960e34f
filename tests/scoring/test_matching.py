import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_anaphora.scoring.matching import Words, match_mentions, mention_overlap


def mention(first, last, head=None):
    return Words(frozenset(range(first, last + 1)), frozenset(() if head is None else [head]))


@pytest.mark.parametrize(
    ("response", "modes"),
    [
        (mention(2, 6, 4), {"exact", "partial", "head"}),
        (mention(2, 6, 3), {"exact", "partial"}),
        (mention(2, 6), {"exact", "partial", "head"}),
        (mention(3, 4, 4), {"partial", "head"}),
        (mention(3, 4, 3), {"partial"}),
        (mention(3, 4), {"partial"}),
        (mention(4, 8, 4), {"head"}),
        (mention(5, 6, 5), set()),
    ],
)
def test_which_rules_accept_a_mention(response, modes):
    for match in ("exact", "partial", "head"):
        assert bool(match_mentions([mention(2, 6, 4)], [response], match=match)) == (match in modes)


def test_the_closest_mention_wins_then_the_earliest():
    key = [mention(0, 9, 4)]
    assert match_mentions(key, [mention(4, 4), mention(4, 8)], match="partial") == {1: 0}
    assert match_mentions(key, [mention(4, 5), mention(3, 4)], match="partial") == {1: 0}


def test_a_mention_yields_so_that_both_are_matched():
    key = [mention(0, 9, 0), mention(0, 3, 1)]
    response = [mention(0, 2), mention(1, 3)]
    assert match_mentions(key, response, match="partial") == {0: 0, 1: 1}


def test_overlap_credits_each_mention_once():
    counts = mention_overlap([mention(0, 5)], [mention(0, 1), mention(2, 7)])
    assert (counts.r, counts.p) == (4 / 6, 4 / 8)


mentions = st.lists(
    st.lists(st.integers(0, 7), min_size=3, max_size=3)
    .map(sorted)
    .map(lambda at: mention(at[0], at[2], at[1])),
    max_size=8,
    unique_by=lambda m: m.words,
)


@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(mentions, mentions)
def test_matching_is_one_to_one_and_ignores_the_order_of_the_file(key, response):
    def pairs(key, response, match):
        found = match_mentions(key, response, match=match)
        assert len(set(found.values())) == len(found)
        return {(key[k], response[r]) for r, k in found.items()}

    for match in ("exact", "partial", "head"):
        assert pairs(key, response, match) == pairs(key[::-1], response[::-1], match)
        assert pairs(key, key, match) == {(m, m) for m in key}
    assert pairs(key, response, "exact") <= pairs(key, response, "partial")
