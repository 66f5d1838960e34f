import pytest
import spacy
import srsly

from spacy_anaphora import AnaphoraError, add_pipes, weights

TEXT = "Clara met Daniel at the station. She gave him her ticket."


@pytest.fixture
def blank():
    return add_pipes(spacy.blank("en"), "fast")


def test_a_saved_pipeline_needs_no_shipped_weights(blank, parse, summary, tmp_path, monkeypatch):
    blank.to_disk(tmp_path)
    data, expected = blank.to_bytes(), summary(blank(parse(TEXT)))
    fresh = add_pipes(spacy.blank("en"), "fast")
    monkeypatch.setattr(weights, "shipped_path", lambda *_: tmp_path / "nothing")
    for nlp in (spacy.load(tmp_path), fresh.from_bytes(data)):
        assert summary(nlp(parse(TEXT))) == expected
    with pytest.raises(AnaphoraError, match="ships no antecedent_ranker weights for the language"):
        add_pipes(spacy.blank("en"), "fast")


def test_a_bare_initialize_keeps_the_weights(blank):
    before = [stage.to_bytes() for _, stage in blank.pipeline]
    blank.initialize()
    assert [stage.to_bytes() for _, stage in blank.pipeline] == before


def edited(data, **changes):
    return srsly.msgpack_dumps(srsly.msgpack_loads(data) | changes)


@pytest.mark.parametrize("name", ["antecedent_ranker", "partition_ranker"])
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[: len(data) // 2], "is damaged"),
        (lambda data: b"", "is damaged"),
        (lambda data: b"version https://git-lfs", "is damaged"),
        (lambda data: b"\x01", "no format version"),
        (lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:], "checksum"),
        (lambda data: edited(data, format=2), "newer than this release"),
        (lambda data: edited(data, language="pt"), "for the language 'pt'"),
    ],
)
def test_bad_weights_are_explained(blank, parse, clusters, tmp_path, name, damage, message):
    stage = blank.get_pipe(name)
    (tmp_path / "model.msgpack").write_bytes(damage(stage.to_bytes()))
    with pytest.raises(AnaphoraError, match=rf"model\.msgpack.*{message}"):
        stage.from_disk(tmp_path)
    assert clusters(blank(parse(TEXT)))


def test_a_missing_file_is_explained(blank, tmp_path):
    with pytest.raises(AnaphoraError, match="is missing"):
        blank.get_pipe("antecedent_ranker").from_disk(tmp_path)


def test_weights_can_be_excluded(blank):
    stage = blank.get_pipe("antecedent_ranker")
    data = stage.to_bytes(exclude=["model"])
    assert len(data) < 200
    assert stage.from_bytes(data, exclude=["model"]) is stage
    with pytest.raises(AnaphoraError, match="holds no weights"):
        stage.from_bytes(data)


def test_shipped_weights_do_not_fit_another_width(parse):
    nlp = add_pipes(spacy.blank("en"), "fast")
    model = {"@architectures": "spacy_anaphora.MentionRanker.v1", "pair_width": 8}
    nlp.replace_pipe("antecedent_ranker", "antecedent_ranker", config={"model": model})
    with pytest.raises(AnaphoraError, match="does not fit the model"):
        nlp(parse(TEXT))
