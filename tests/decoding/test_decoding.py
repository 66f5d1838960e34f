import numpy as np
import pytest

from spacy_anaphora import AnaphoraError
from spacy_anaphora.decoding.partition import Decoding, Ranking, resolve
from spacy_anaphora.decoding.ranking_svm import fit_weights, score_items
from spacy_anaphora.document.annotation import Candidates
from spacy_anaphora.document.tokens import Tokens
from spacy_anaphora.lang import get_rules
from spacy_anaphora.mentions.table import MentionTable


@pytest.fixture
def ranking(parse):
    def make(text, *triples):
        tokens, rules = Tokens([parse(text)]), get_rules("en")
        table = MentionTable(tokens, rules.find_mentions(tokens), rules)
        return Ranking(table, Candidates(*map(np.array, zip(*triples, strict=True))))

    return make


def test_an_entity_gathers_the_probability_of_its_mentions(ranking):
    ranked = ranking(
        "Tom sang. Tom danced. Bill sat. He left.",
        (1, 0, 0.9),
        (3, 2, 0.4),
        (3, 1, 0.3),
        (3, 0, 0.25),
    )
    assert Decoding(by_entity=False)(ranked).cluster.tolist() == [0, 0, 2, 2]
    resolution = resolve(ranked, Decoding()(ranked))
    assert resolution.cluster.tolist() == [0, 0, 2, 0]
    assert resolution.antecedent.tolist() == [0, 1]
    assert resolution.probability == pytest.approx([0.9, 0.55])


def test_he_and_she_stay_apart(ranking):
    ranked = ranking(
        "Kim sang. Sam sat. He left. She stayed.", (2, 0, 0.9), (3, 1, 0.3), (3, 0, 0.6)
    )
    assert Decoding()(ranked).cluster.tolist() == [0, 1, 0, 1]
    assert Decoding(consistent=False)(ranked).cluster.tolist() == [0, 1, 0, 0]


def test_caution_sets_the_bar(ranking):
    ranked = ranking("A dog barked. The dog slept.", (1, 0, 0.6))
    assert Decoding(caution=1.4)(ranked).cluster.tolist() == [0, 0]
    assert Decoding(caution=1.6)(ranked).cluster.tolist() == [0, 1]


def test_links_form_no_cycle(ranking):
    ranked = ranking("Before he left, Tom ate.", (0, 1, 0.9), (1, 0, 0.9))
    resolution = resolve(ranked, Decoding()(ranked))
    assert (resolution.anaphor.tolist(), resolution.antecedent.tolist()) == ([0], [1])


def test_the_svm_learns_which_feature_orders_the_items():
    random = np.random.default_rng(0)
    features = {name: random.random((60, 4)) for name in ("noise", "errors")}
    weights = fit_weights(features, -features["errors"], cost=1.0)
    best = score_items(features, weights).argmax(axis=1)
    assert (best == features["errors"].argmin(axis=1)).mean() > 0.95


def test_the_svm_needs_differences():
    with pytest.raises(AnaphoraError, match="equally good"):
        fit_weights({"x": np.ones((3, 2))}, np.ones((3, 2)), cost=1.0)
