import numpy as np
import pytest

from spacy_anaphora import AnaphoraError
from spacy_anaphora.mentions.supervision import read_gold
from spacy_anaphora.systems.neural.lexicon_fitting import lexicon_from_pipeline


def test_traits_spread_to_words_outside_the_corpus(english, examples):
    docs = [english(example.predicted) for example in examples]
    ranker = english.get_pipe("antecedent_ranker")
    table, _ = ranker.read_problem(ranker.read(docs))
    gold = [(table, read_gold(table, [example.reference for example in examples]).entity)]
    lexicon = lexicon_from_pipeline("en_core_web_md", gold, words=500, width=8)
    words = [english.vocab.strings[w] for w in ("grandmother", "grandson", "tunnel", "zzqx", "the")]
    person, feminine, known = lexicon.traits_of(np.array(words, dtype=np.uint64))
    assert feminine[0] > feminine[1]
    assert person[0] > 0 > person[2]
    assert known.tolist() == [True, True, True, False, True]
    assert lexicon.vectors.shape == (500, 8)
    assert not lexicon.vectors_of(np.array(words[3:4], dtype=np.uint64)).any()


def test_a_pipeline_without_vectors_is_refused():
    with pytest.raises(AnaphoraError, match="Name a pipeline with vectors"):
        lexicon_from_pipeline("blank:en", [], words=500, width=8)
