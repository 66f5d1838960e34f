import numpy as np
import pytest
from thinc.api import fix_random_seed

from spacy_anaphora.decoding.likelihood import marginal_loss, normalise
from spacy_anaphora.systems.neural.network import Inputs, build_network

ANAPHOR, CANDIDATE = np.array([1, 2, 2, 3, 3, 3]), np.array([0, 1, 0, 2, 1, 0])
IS_RIGHT = np.array([0, 1, 0, 1, 0, 1], dtype=bool)
IS_JUDGED = np.array([1, 1, 1, 1, 0, 1], dtype=bool)


def test_probabilities_leave_room_for_no_antecedent():
    probability, _ = normalise(np.array([1, 2, 2]), np.log([3.0, 2.0, 1.0]))
    assert probability == pytest.approx([3 / 4, 2 / 4, 1 / 4])


def test_the_loss_adds_right_answers_and_ignores_unjudged_ones():
    loss, gradient = marginal_loss(ANAPHOR, np.zeros(6), IS_RIGHT, IS_JUDGED)
    assert loss == pytest.approx(-np.log(1 / 2 * 1 / 3 * 2 / 3))
    assert gradient[4] == 0


@pytest.mark.parametrize("on_encoder", [False, True])
def test_gradients_match_finite_differences(on_encoder):
    fix_random_seed(0)
    random = np.random.default_rng(0)
    network = build_network(mention_width=6, pair_width=5, on_encoder=on_encoder)
    network.initialize(X=(7, 3, 4))
    layers = [(layer, name) for layer in network.walk() for name in layer.param_names]
    for layer, name in layers:
        layer.set_param(name, random.normal(0, 0.4, layer.get_param(name).shape).astype("f"))
    inputs = Inputs(
        random.integers(0, 7, (4, 2), dtype=np.int32),
        random.normal(size=(4, 3)).astype("f"),
        ANAPHOR,
        CANDIDATE,
        random.integers(0, 4, (6, 2), dtype=np.int32),
    )
    scores, backprop = network.begin_update(inputs)
    backprop(marginal_loss(ANAPHOR, scores, IS_RIGHT, IS_JUDGED)[1])

    for layer, name in layers:
        value = layer.get_param(name)
        direction = random.normal(size=value.shape).astype("f")
        losses = []
        for step in (1e-3, -1e-3):
            layer.set_param(name, value + np.float32(step) * direction)
            losses.append(marginal_loss(ANAPHOR, network.predict(inputs), IS_RIGHT, IS_JUDGED)[0])
        layer.set_param(name, value)
        slope = (layer.get_grad(name) * direction).sum()
        assert slope == pytest.approx((losses[0] - losses[1]) / 2e-3, rel=0.05, abs=0.005)
