import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_anaphora import AnaphoraError, add_pipes
from spacy_anaphora.corpora.docs import record_to_doc
from spacy_anaphora.document.record import Record

RULES = ["anaphor_detector", "candidate_finder"]


def train(examples, steps):
    fix_random_seed(0)
    nlp = add_pipes(spacy.blank("en"), "fast")
    nlp.get_pipe("antecedent_ranker").initialize(lambda: examples, nlp=nlp)
    optimizer = Adam(0.01)
    losses = [nlp.update(examples, sgd=optimizer, annotates=RULES) for _ in range(steps)]
    return nlp, [loss["antecedent_ranker"] for loss in losses]


def test_overfit_save_and_reload(examples, tmp_path):
    nlp, losses = train(examples[:3], 50)
    assert losses[-1] < losses[0] / 20
    scores = nlp.evaluate(examples[:3])
    assert scores["anaphora_conll_f"] > 0.9 and scores["anaphora_pronoun_f"] > 0.9
    nlp.to_disk(tmp_path)
    reloaded = spacy.load(tmp_path).evaluate(examples[:3])
    assert reloaded | {"speed": 0} == scores | {"speed": 0}


def test_training_is_seeded(examples):
    one, other = (train(examples[:2], 3)[0].get_pipe("antecedent_ranker") for _ in range(2))
    assert one.to_bytes() == other.to_bytes()


def test_fine_tuning_starts_from_the_shipped_weights(english, examples):
    nlp = add_pipes(spacy.blank("en"), "fast")
    ranker = nlp.get_pipe("antecedent_ranker")
    ranker.initialize(lambda: examples, nlp=nlp, fine_tune=True)
    assert ranker.to_bytes() == english.get_pipe("antecedent_ranker").to_bytes()
    nlp.update(examples, sgd=Adam(0.001), annotates=RULES)
    assert ranker.to_bytes() != english.get_pipe("antecedent_ranker").to_bytes()


def test_the_partition_ranker_fits_on_unparsed_examples(examples):
    nlp = add_pipes(spacy.load("en_core_web_sm"), "fast")
    ranker = nlp.get_pipe("partition_ranker")
    shipped = ranker.to_bytes()
    raw = [Example(nlp.make_doc(example.text), example.reference) for example in examples]
    with nlp.select_pipes(enable="partition_ranker"):
        ranker.initialize(lambda: raw, nlp=nlp)
    assert ranker.to_bytes() != shipped
    assert nlp.evaluate(raw)["anaphora_conll_f"] > 0.6


def test_the_partition_ranker_follows_its_weights(parse, sample):
    nlp = add_pipes(spacy.blank("en"), "fast")
    config = {"pool": {"@misc": "spacy_anaphora.decoding_pool.v1"}}
    ranker = nlp.replace_pipe("partition_ranker", "partition_ranker", config=config)
    ranker.ensure_weights()
    links = []
    for sign in (1.0, -1.0):
        ranker.weights = {"linked_pronouns": sign, "linked_phrases": sign}
        links.append(sum(len(d._.anaphora_links) for d in nlp.pipe(parse(r.text) for r in sample)))
    assert links[0] > links[1]


def test_updating_without_earlier_stages_is_explained(examples):
    with pytest.raises(AnaphoraError, match="annotating_components"):
        add_pipes(spacy.blank("en"), "fast").update(examples, sgd=Adam(0.001))


def test_a_corpus_without_clusters_is_explained(parse):
    bare = [Example(parse("Ann said she won."), parse("Ann said she won."))] * 2
    with pytest.raises(AnaphoraError, match="has no gold clusters"):
        add_pipes(spacy.blank("en"), "fast").update(bare, sgd=Adam(0.001), annotates=RULES)


def test_scores_by_hand_with_other_gold_tokens(english):
    text = "Peter told Susan that she had won. He smiled."
    # This gold has Peter = she = He, where we say Peter = He and Susan = she.
    record = Record("", text, (((0, 5), (22, 25), (35, 37)),), tokens=((0, 16), (17, 45)))
    example = Example(english.make_doc(text), record_to_doc(record, english))
    assert len(example.reference) == 2
    scores = english.evaluate([example])
    assert (scores["anaphora_muc_p"], scores["anaphora_muc_r"]) == (0.5, 0.5)
    assert scores["anaphora_b3_r"] == pytest.approx(5 / 9)
    assert (scores["anaphora_pronoun_p"], scores["anaphora_pronoun_r"]) == (0.5, 0.5)
    assert (scores["anaphora_anaphor_p"], scores["anaphora_anaphor_r"]) == (0.5, 1.0)
    assert scores["anaphora_candidate_r"] == 1.0
    assert scores["anaphora_judged_f"] is None


def test_examples_without_gold_are_not_scored(english):
    example = Example(english.make_doc("Ann left."), Doc(english.vocab, ["Ann", "left", "."]))
    assert english.evaluate([example])["anaphora_conll_f"] is None
