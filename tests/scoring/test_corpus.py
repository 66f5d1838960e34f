import re
from dataclasses import replace

import pytest

from spacy_anaphora.document.annotation import Relation
from spacy_anaphora.document.record import Record, Reference
from spacy_anaphora.errors import AnaphoraError
from spacy_anaphora.scoring.corpus import score_corpus


def record(text, *clusters, id="d", heads=None):
    def find(phrase):
        return text.index(phrase), text.index(phrase) + len(phrase)

    return Record(
        id,
        text,
        clusters=tuple(tuple(map(find, cluster)) for cluster in clusters),
        heads={find(mention): find(head) for mention, head in (heads or {}).items()},
        tokens=tuple(token.span() for token in re.finditer(r"\S+", text)),
    )


TEXT = "The old pilot of Faro said she saw a gull and fed it ."
PILOT = "The old pilot of Faro"
KEY = record(TEXT, [PILOT, "she"], ["a gull", "it"], heads={PILOT: "pilot", "a gull": "gull"})


def test_white_space_and_tokens_do_not_matter():
    key = record("Rui's aunt (Ana) saw him.", ["Rui's", "him"], ["Ana"])
    response = record(" Rui 's\u00a0aunt\r\n( Ana ) saw him .", ["Rui 's\u00a0", "him"], ["Ana"])
    result = score_corpus([key], [response])
    assert set(result.total.f_values().values()) == {1}
    assert not result.warnings


def test_mentions_inside_one_token_stay_apart():
    key = record("Eva deu-lho.", ["Eva", "lh"], ["o"])
    response = record("Eva deu-lho .", ["Eva", "o"], ["lh"])
    total = score_corpus([key], [response]).total
    assert (total.mentions.f, total.muc.f) == (1, 0)


def test_singletons_are_removed_from_both_sides_on_request():
    response = record(TEXT, [PILOT, "she"], ["a gull"], ["it"])
    kept = score_corpus([KEY], [response])
    assert kept.total.mentions.r == 1
    assert "Only the response has singletons" in kept.warnings[0]
    removed = score_corpus([KEY], [response], singletons=False)
    assert (removed.total.mentions.r, removed.total.b3.p, removed.warnings) == (0.5, 1, ())


def test_partial_matching_needs_only_the_heads_of_the_key():
    response = record(TEXT, ["The old pilot", "she"], ["gull", "it"])
    assert score_corpus([KEY], [response]).total.muc.f == 0
    assert score_corpus([KEY], [response], match="partial").total.conll == 1
    with pytest.raises(AnaphoraError, match=r"the response gives none.*partial"):
        score_corpus([KEY], [response], match="head")
    with pytest.raises(AnaphoraError, match=r"the key gives none.*exact"):
        score_corpus([response], [KEY], match="partial")


def test_a_single_word_is_its_own_head():
    response = record(TEXT, ["pilot", "she"], ["gull", "it"])
    assert score_corpus([KEY], [response], match="head").total.conll == 1


def test_a_few_missing_heads_are_counted():
    response = record(TEXT, ["old pilot", "she"], ["a gull", "it"], heads={"a gull": "gull"})
    result = score_corpus([KEY], [response], match="head")
    assert result.total.mentions.f == 0.75
    assert "without a head in the response: 1." in result.warnings[0]


def test_heads_match_where_one_side_cuts_the_token():
    key = record(
        "A co-pilot slept ; he woke", ["A co-pilot", "he"], heads={"A co-pilot": "co-pilot"}
    )
    response = record("A co - pilot slept ; he woke", ["pilot", "he"])
    assert score_corpus([key], [response], match="head").total.conll == 1


def test_documents_pair_by_text_before_id():
    key = [replace(KEY, id="1"), record("Ivo hid his map", ["Ivo", "his"], id="2")]
    response = [record("Ivo hid his map", id="1"), replace(KEY, id="other")]
    result = score_corpus(key, response)
    assert result.ids == ("1", "2")
    assert [scores.muc.r for scores in result.documents] == [1, 0]
    assert result.total.muc.r == 2 / 3


def test_documents_without_a_counterpart_are_named():
    key, response = [KEY, record("Rain", id="wet")], [KEY, record("Sun", id="dry")]
    with pytest.raises(AnaphoraError, match=r"the key: 'wet'\. Only in the response: 'dry'"):
        score_corpus(key, response)
    with pytest.raises(AnaphoraError, match="no document in the response"):
        score_corpus(key, [])


@pytest.mark.parametrize(
    "text", [TEXT.replace("said", "said that"), TEXT[:-2], "a b c d e f g h i j k l m n"]
)
def test_another_text_is_refused_with_the_place(text):
    with pytest.raises(AnaphoraError, match=r"texts differ.*'d' of the key has '.+' around"):
        score_corpus([KEY], [record(text)])


def test_respelled_or_masked_tokens_align_by_position():
    respelled = record(TEXT.replace("old", "elderly"), ["The elderly pilot of Faro", "she"])
    result = score_corpus([KEY], [respelled])
    assert (result.total.muc.p, result.total.muc.r) == (1, 0.5)
    assert "Tokens spelled differently: 1." in result.warnings[0]
    masked = replace(record("_ " * len(KEY.tokens)), clusters=(((0, 9), (12, 13)),))
    assert score_corpus([KEY], [masked]).total == result.total


@pytest.mark.parametrize(
    ("cluster", "message"),
    [(((3, 4),), "covers no word"), (((0, 3), (0, 4)), "same words"), (((0, 999),), "no range")],
)
def test_impossible_mentions_are_refused(cluster, message):
    with pytest.raises(AnaphoraError, match=message):
        score_corpus([KEY], [replace(KEY, clusters=(cluster,))])


def test_partial_annotation_and_unscored_links_are_pointed_out():
    link = Reference((27, 30), ((0, 3),), Relation.SENSE)
    partial, links = score_corpus(
        [replace(KEY, coverage="entities", references=(link,))], [KEY]
    ).warnings
    assert "precision is understated" in partial
    assert "not scored: 1" in links


def test_an_unknown_matching_is_refused():
    with pytest.raises(AnaphoraError, match="Unknown matching 'loose'"):
        score_corpus([KEY], [KEY], match="loose")
