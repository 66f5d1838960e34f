"""First names and their genders, which the WordNet table holds beside its nouns."""

import numpy as np
import spacy

from ..document.annotation import Ints
from ..lang import get_language
from ..lang.base import Gender
from ..pipeline.antecedent_ranker import AntecedentRanker
from ..pipeline.presets import add_pipes
from ..systems.neural.lexicon import SCALE, Lexicon


def first_names(lang: str) -> tuple[Ints, Ints]:
    """The words that the lexicon of the preset `fast` takes for a man's or a woman's."""
    if not get_language(lang).cues.natural_gender:
        return np.zeros(0, dtype=np.uint32), np.zeros(0, dtype=np.uint8)
    ranker = add_pipes(spacy.blank(lang), "fast").get_pipe("antecedent_ranker")
    assert isinstance(ranker, AntecedentRanker)
    ranker.ensure_weights()
    lexicon = Lexicon(**ranker.model.attrs["lexicon"])
    person, feminine = lexicon.traits.T[:2] / SCALE
    sure = (person > 0.5) & (np.abs(feminine) > 0.7)
    gender = np.where(feminine > 0, Gender.FEMININE, Gender.MASCULINE).astype(np.uint8)
    return lexicon.trait_keys[sure], gender[sure]
