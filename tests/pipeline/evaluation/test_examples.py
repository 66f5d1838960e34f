import copy
from dataclasses import replace

import numpy as np
import spacy
from spacy.tokens import Doc
from spacy.training import Example

from spacy_anaphora.corpora.docs import record_to_doc
from spacy_anaphora.document.record import Record
from spacy_anaphora.lang import get_rules
from spacy_anaphora.pipeline.evaluation.examples import score_clusters
from spacy_anaphora.scoring.corpus import score_corpus

ANN, SUE, SHE, HER = (0, 3), (8, 11), (13, 16), (22, 25)
GOLD = Record("a", "Ann met Sue. She paid her.", ((ANN, SHE), (SUE, HER)))
OURS = replace(GOLD, clusters=((ANN, SHE, HER), (SUE,)))


def example():
    nlp = spacy.blank("en")
    doc = Doc(
        nlp.vocab,
        words="Ann met Sue . She paid her .".split(),
        spaces=[True, True, False] + [True] * 3 + [False] * 2,
        heads=[1] * 4 + [5] * 4,
        deps=["nsubj", "ROOT", "dobj", "punct"] * 2,
        pos="PROPN VERB PROPN PUNCT PRON VERB PRON PUNCT".split(),
        tags="NNP VBD NNP . PRP VBD PRP .".split(),
    )
    parsed = spacy.blank("en")
    parsed.tokenizer = lambda text: doc
    return Example(record_to_doc(OURS, parsed), record_to_doc(GOLD, nlp))


def test_spacy_and_the_score_command_get_the_same_figures():
    figures = score_clusters([example()])
    total = score_corpus([GOLD], [OURS], singletons=False).total
    assert figures["anaphora_muc_f"] == total.muc.f == 0.5
    assert figures["anaphora_conll_exact_f"] == total.conll


def test_the_rules_that_are_given_say_what_a_pronoun_is():
    usual = get_rules("en")

    def describe(*arguments):
        grammar = usual.describe(*arguments)
        return replace(grammar, person=np.ones_like(grammar.person))

    without_third_person = copy.copy(usual)
    without_third_person.describe = describe
    assert score_clusters([example()])["anaphora_pronoun_r"] == 0.5
    assert score_clusters([example()], rules=without_third_person)["anaphora_pronoun_r"] is None
