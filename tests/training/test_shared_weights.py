"""What lets one model serve two languages, and old weights learn dropped subjects."""

from copy import deepcopy

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc

from spacy_anaphora import AnaphoraError, add_pipes, weights
from spacy_anaphora.lang import get_rules
from spacy_anaphora.mentions.candidates import Window
from spacy_anaphora.mentions.table import MentionTable
from spacy_anaphora.mentions.zeros import add_zeros
from spacy_anaphora.systems.neural.growing import blend


def test_weights_of_two_languages_serve_each_and_no_other():
    content = weights.pack(b"x", component="antecedent_ranker", language="es-pt")
    options = {"component": "antecedent_ranker", "source": "The file"}
    assert [weights.unpack(content, language=x, **options) for x in ("es", "pt")] == [b"x"] * 2
    with pytest.raises(AnaphoraError, match="for the language 'es-pt'"):
        weights.unpack(content, language="en", **options)


def test_a_language_prefers_its_own_file(tmp_path, monkeypatch):
    monkeypatch.setattr(weights, "__file__", str(tmp_path / "__init__.py"))
    for folder in ("es-pt", "pt"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "model.msgpack").touch()
    found = [weights.shipped_path("model", x).parent.name for x in ("es", "pt", "en")]
    assert found == ["es-pt", "pt", "en"]


@pytest.mark.transformer
def test_a_cut_vocabulary_keeps_marks_letters_and_what_was_seen():
    from spacy_anaphora.training.encoders.vocabulary import choose_pieces

    spellings = ["<s>", "<pad>", "</s>", "<unk>", "дом", "asa", "saca", "casa", "ñ", "«"]
    pieces = [(text, -float(n)) for n, text in enumerate(spellings)]
    kept = choose_pieces(pieces, np.full(20, spellings.index("casa")), 8)
    assert [spellings[n] for n in kept] == [*spellings[:4], "asa", "casa", "ñ", "«"]


def test_new_columns_change_no_score_and_blending_keeps_their_weights(parse):
    nlp = add_pipes(spacy.blank("en"), "fast")
    ranker = nlp.get_pipe("antecedent_ranker")
    problem = ranker.pose(ranker.read([nlp(parse("Ann met Bo. She thanked him."))]))
    start, model = ranker.model, deepcopy(ranker.model)
    rules = get_rules("pt")
    words = Doc(nlp.vocab, ["x"], pos=["NOUN"], morphs=["Number=Sing"], heads=[0], deps=["ROOT"])
    tokens = rules.read([words])
    table = MentionTable(tokens, rules.find_mentions(tokens), rules)
    model.attrs["add_columns"](model, add_zeros(table, Window()(table), []))
    assert [each.attrs["ranks_zeros"](each) for each in (start, model)] == [False, True]
    assert model.predict(problem) == pytest.approx(start.predict(problem), abs=1e-4)

    embed = model.layers[0].get_ref("embed_pair")
    grown = np.array(embed.get_param("E"))
    embed.set_param("E", grown + 1)
    blend(model, start)
    assert (embed.get_param("E") - grown)[[0, -2], 0] == pytest.approx([0.5, 1])
