"""What lets one model serve two languages, and old weights learn dropped subjects."""

import numpy as np
import pytest

from spacy_anaphora import AnaphoraError, weights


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
