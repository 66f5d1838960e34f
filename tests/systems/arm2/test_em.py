import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import logsumexp
from sklearn.naive_bayes import CategoricalNB, GaussianNB

from spacy_anaphora.systems.arm2.em import Instances, fit_mixture


def sample(seed, count=600):
    random = np.random.default_rng(seed)
    cluster = random.random(count) < 0.3
    coin = random.random(count) < np.where(cluster, 0.9, 0.2)
    nominal = np.column_stack([coin, random.integers(3, size=count)])
    numeric = random.normal(np.where(cluster, 5, 0), np.where(cluster, 1, 1.5))[:, None]
    return Instances(nominal, (2, 3), numeric), np.column_stack([~cluster, cluster]).astype(float)


def test_without_rounds_it_is_naive_bayes():
    instances, labels = sample(0)
    mixture, _ = fit_mixture(instances, labels, rounds=0)
    nominal = CategoricalNB().fit(instances.nominal, labels[:, 1])
    numeric = GaussianNB().fit(instances.numeric, labels[:, 1])
    expected = nominal.predict_joint_log_proba(instances.nominal) - nominal.class_log_prior_
    expected += numeric.predict_joint_log_proba(instances.numeric)
    assert mixture.log_joint(instances) == pytest.approx(expected, rel=1e-6)


def test_em_finds_the_clusters_from_a_poor_start():
    instances, labels = sample(1, 4000)
    mixture, responsibility = fit_mixture(instances, 0.4 + 0.2 * labels)
    assert np.exp(mixture.log_prior) == pytest.approx([0.7, 0.3], abs=0.03)
    assert mixture.mean[0] == pytest.approx([0, 5], abs=0.15)
    assert np.exp(mixture.log_probability[1]) == pytest.approx([0.2, 0.9], abs=0.04)
    assert (responsibility.argmax(axis=1) == labels[:, 1]).mean() > 0.97


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.integers(0, 10_000))
def test_an_unobserved_feature_is_summed_out(seed):
    instances, labels = sample(seed, 50)
    mixture, _ = fit_mixture(instances, labels, rounds=2)
    first, numeric = instances.nominal[:, :1], instances.numeric
    completed = [
        mixture.log_joint(Instances(np.column_stack([first, np.full(50, value)]), (2, 3), numeric))
        for value in range(3)
    ]
    partial = mixture.log_joint(Instances(first, (2,), numeric))
    assert partial == pytest.approx(logsumexp(completed, axis=0))


def test_a_constant_feature_does_not_collapse_a_cluster():
    instances = Instances(np.zeros((4, 1), dtype=int), (2,), np.ones((4, 1)))
    mixture, _ = fit_mixture(instances, np.eye(2)[[0, 0, 0, 1]])
    assert mixture.deviation.tolist() == [[0.25, 0.25]]
