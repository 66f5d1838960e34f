import numpy as np
import pytest
import srsly
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.linear_model import LogisticRegression

from spacy_anaphora import AnaphoraError
from spacy_anaphora.systems.ng2005.learners.c45 import C45
from spacy_anaphora.systems.ng2005.learners.cases import Attribute, Cases, distinct
from spacy_anaphora.systems.ng2005.learners.maxent import MaxEnt
from spacy_anaphora.systems.ng2005.learners.ripper import Ripper, subset_bits

QUICK = settings(max_examples=25, deadline=None, derandomize=True)
BINARY = ("no", "yes")
MIXED = [Attribute("colour", ("red", "green", "blue")), Attribute("big", BINARY), Attribute("age")]


def cases_of(attributes, rows):
    """Each row holds a case's values, then its class."""
    *values, is_positive = np.array(rows, dtype=np.uint8).T
    return Cases(attributes, np.array(values), is_positive == 1)


def shown(learner, cases):
    return learner.describe(learner.fit(cases), cases.attributes)


def noisy(count=3000, noise=0.05):
    """Positive: green and big, or over 6."""
    random = np.random.default_rng(0)
    values = random.integers([3, 2, 9], size=(count, 3)).astype(np.uint8).T
    truth = ((values[0] == 1) & (values[1] == 1)) | (values[2] > 6)
    return values, truth, Cases(MIXED, values, truth ^ (random.random(count) < noise))


def test_c45_grows_the_textbook_weather_tree():
    attributes = [
        Attribute("outlook", ("sunny", "overcast", "rain")),
        Attribute("temperature"),
        Attribute("humidity"),
        Attribute("windy", BINARY),
    ]
    rows = [
        *[(0, 85, 85, 0, 0), (0, 80, 90, 1, 0), (1, 83, 86, 0, 1), (2, 70, 96, 0, 1)],
        *[(2, 68, 80, 0, 1), (2, 65, 70, 1, 0), (1, 64, 65, 1, 1), (0, 72, 95, 0, 0)],
        *[(0, 69, 70, 0, 1), (2, 75, 80, 0, 1), (0, 75, 70, 1, 1), (1, 72, 90, 1, 1)],
        *[(1, 81, 75, 0, 1), (2, 71, 91, 1, 0)],
    ]
    assert shown(C45(), cases_of(attributes, rows)).splitlines() == [
        "outlook = sunny",
        "|  humidity <= 70: 0.75 (2+ 0-)",
        "|  humidity > 70: 0.20 (0+ 3-)",
        "outlook = overcast: 0.83 (4+ 0-)",
        "outlook = rain",
        "|  windy = no: 0.80 (3+ 0-)",
        "|  windy = yes: 0.25 (0+ 2-)",
    ]


def test_c45_prefers_gain_ratio_to_gain():
    """The serial number gains most, by shattering the data."""
    attributes = [
        Attribute("serial", tuple("abcdefghij")),
        Attribute("sign", BINARY),
        Attribute("noise", BINARY),
    ]
    rows = [(n % 10, (n % 10 < 5) ^ (n == 0), n // 20, n % 10 < 5) for n in range(40)]
    assert shown(C45(), cases_of(attributes, rows)).startswith("sign = no")


def test_c45_charges_and_prunes_as_published():
    assert C45().charge(np.array([0.0, 6.0])) / 6 == pytest.approx(0.206, abs=1e-3)
    # Three pure leaves are charged 3.27 errors; one leaf with an error, less.
    rows = [(0, 1)] * 6 + [(1, 1)] * 9 + [(2, 0)]
    assert shown(C45(), cases_of(MIXED[:1], rows)) == "0.89 (15+ 1-)"


def test_c45_answers_an_empty_branch_as_its_parent():
    state = C45().fit(cases_of(MIXED[:1], [(0, 1)] * 10 + [(1, 0)] * 6))
    probability = C45().predict(state, np.array([[0, 1, 2]], dtype=np.uint8))
    assert probability == pytest.approx([11 / 12, 1 / 8, 11 / 18])


def test_ripper_finds_the_rules_behind_noise():
    rules = [line.split(":")[0] for line in shown(Ripper(), noisy()[2]).splitlines()]
    assert {frozenset(rule.split(" and ")) for rule in rules} == {
        frozenset({"age >= 7"}),
        frozenset({"colour = green", "big = yes"}),
        frozenset({"otherwise"}),
    }


def test_ripper_makes_no_rule_from_noise_alone():
    values, _, _ = noisy()
    labels = np.random.default_rng(1).random(values.shape[1]) < 0.3
    assert Ripper().fit(Cases(MIXED, values, labels))["rules"] == []


def test_description_lengths():
    assert subset_bits(8, 4) == pytest.approx(8)
    assert subset_bits(8, 0) == pytest.approx(0, abs=1e-9)
    assert subset_bits(4, 1, 0.5) == pytest.approx(4)


def test_maxent_is_logistic_regression_on_the_uncollapsed_cases():
    values, truth, _ = noisy(500)
    learner, cases = MaxEnt(variance=1e6), Cases(MIXED[:2], values[:2], truth)
    assert len(cases) <= 12
    indicators = np.stack([values[0] == 1, values[0] == 2, values[1] == 1], axis=1)
    expected = LogisticRegression(C=1e6, tol=1e-9).fit(indicators, truth).predict_proba(indicators)
    assert learner.predict(learner.fit(cases), values[:2]) == pytest.approx(
        expected[:, 1], abs=1e-4
    )


@pytest.mark.parametrize("learner", [C45(), Ripper()])
def test_trees_and_rules_see_through_noise(learner):
    values, truth, cases = noisy()
    assert ((learner.predict(learner.fit(cases), values) > 0.5) == truth).all()


@pytest.mark.parametrize("learner", [C45(), Ripper(), MaxEnt()])
@QUICK
@given(st.lists(st.tuples(*(st.integers(0, n) for n in (2, 1, 255, 1))), min_size=1, max_size=60))
def test_any_data_is_learned_in_any_order_and_survives_saving(learner, rows):
    cases = cases_of(MIXED, rows)
    state = srsly.msgpack_loads(srsly.msgpack_dumps(learner.fit(cases)))
    unseen = np.array([[2, 0], [1, 0], [255, 0]], dtype=np.uint8)
    values = np.hstack([cases.values, unseen])
    probability = learner.predict(state, values)
    assert ((probability > 0) & (probability < 1)).all()
    assert (probability == learner.predict(learner.fit(cases_of(MIXED, rows[::-1])), values)).all()
    if "counts" in state:
        leaves = state["counts"][state["attribute"] < 0] if "child" in state else state["counts"]
        assert leaves.sum() == len(rows)


@QUICK
@given(arrays(np.uint8, (20, 12), elements=st.sampled_from([0, 1, 255])))
def test_distinct_is_exact_beyond_64_bits(values):
    values[:, 0] = 255
    sample, kind = distinct(values)
    assert (values[:, sample[kind]] == values).all()
    assert len(sample) == np.unique(values, axis=1).shape[1]


def test_a_tally_counts_every_value():
    values, _, cases = noisy(200)
    expected = np.concatenate([np.bincount(column) for column in values])
    assert (cases.tally(cases.row).sum(axis=0) == expected).all()


@pytest.mark.parametrize(
    "make", [lambda: C45(0), lambda: C45(min_cases=0), lambda: Ripper(-1), lambda: MaxEnt(0)]
)
def test_bad_settings_are_refused(make):
    with pytest.raises(AnaphoraError):
        make()
