from itertools import pairwise

import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_anaphora import add_pipes
from spacy_anaphora.systems.encoder import pieces
from spacy_anaphora.systems.encoder.pieces import Pieces


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.integers(0, 700), max_size=4), st.integers(64, 320), st.integers(0, 48))
def test_windows_cover_each_text_once(lengths, size, overlap):
    bounds = np.cumsum([0, *lengths])
    windows = Pieces(np.zeros(bounds[-1]), bounds, np.zeros((0, 3))).list_windows(size, overlap)
    assert [n for _, _, first, last in windows for n in range(first, last)] == [*range(bounds[-1])]
    for start, stop, first, last in windows:
        assert start <= first < last <= stop <= start + size
        assert any(begin <= start and stop <= end for begin, end in pairwise(bounds))


@pytest.mark.parametrize("lang", ["en", "pt"])
def test_a_text_gets_the_same_pieces_in_parts(lang, parse, monkeypatch):
    nlp = add_pipes(spacy.blank(lang))
    ranker = nlp.get_pipe("antecedent_ranker")
    ranker.ensure_weights()
    tokenizer = ranker.model.attrs["encoder"]._open()[1]
    text = "Clara  met Inês at the station.\n\nShe gave her \x07 a ticket, and it wasn't cheap."
    english = add_pipes(spacy.blank("en"), "rap")
    finder = english.get_pipe("candidate_finder")
    table = finder.read_problem(finder.read([english(parse(text))]))[0]
    whole = pieces.split_pieces(table, tokenizer)
    monkeypatch.setattr(pieces, "_PART_CHARS", 1)
    assert len(list(pieces._parts(text))) > 5
    parted = pieces.split_pieces(table, tokenizer)
    assert parted.ids.tolist() == whole.ids.tolist()
    assert parted.of_mentions.tolist() == whole.of_mentions.tolist()
