import numpy as np
import pytest

from spacy_anaphora.partitions.decoding import Decoding, Ranking
from spacy_anaphora.partitions.entities import EntityOptions
from spacy_anaphora.partitions.rescoring import fit_rescoring, rescore
from spacy_anaphora.rankers.likelihood import normalise
from spacy_anaphora.training.supervision import label_pairs, read_gold


@pytest.fixture
def case(english, examples):
    """The sample corpus, ranked by nearness alone."""
    stage = english.get_pipe("antecedent_ranker")
    table, pairs = stage.read_problem(stage.read([english(e.predicted) for e in examples]))
    probability, _ = normalise(pairs.anaphor, -0.2 * np.abs(pairs.anaphor - pairs.candidate))
    ranking = Ranking(table, type(pairs)(pairs.anaphor, pairs.candidate, probability))
    return ranking, Decoding(20, 20)(ranking), read_gold(table, [e.reference for e in examples])


def belief_in_gold(ranking, gold):
    labels = label_pairs(ranking.table, ranking.pairs, gold)
    asked = np.isin(ranking.anaphor, labels.pairs.anaphor)
    is_pronoun = ranking.table.is_pronoun[labels.pairs.anaphor]
    return ranking.probability[asked][labels.is_right & is_pronoun].sum()


def test_it_learns_what_the_ranker_missed(case):
    ranking, partition, gold = case
    revised = rescore(ranking, partition, fit_rescoring([case], 1.0))
    assert belief_in_gold(revised, gold) > 2 * belief_in_gold(ranking, gold)
    assert revised.none.min() > -1e-6


def test_a_great_penalty_changes_no_odds(case):
    ranking, partition, _ = case
    revised = rescore(ranking, partition, fit_rescoring([case], 1e9))
    pairs = EntityOptions(ranking, partition).pairs
    before, after = (r.probability[pairs] / r.none[r.anaphor[pairs]] for r in (ranking, revised))
    assert after == pytest.approx(before, rel=1e-3)


def test_an_entity_is_described_by_its_past_only(english):
    stage = english.get_pipe("antecedent_ranker")
    doc = english("Robert sang. Then he danced, and he bowed, and he left.")
    ranking = Ranking(*stage.read_problem(stage.read([doc])))
    options = EntityOptions(ranking, Decoding()(ranking))
    assert (options.last - options.first + 1).tolist() == [1, 2, 3]
    assert options.latest.tolist() == [0, 1, 2]
