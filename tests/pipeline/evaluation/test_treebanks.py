import pytest

from spacy_anaphora.corpora.report import Report
from spacy_anaphora.errors import AnaphoraError
from spacy_anaphora.pipeline.evaluation.annotation_files import score_files


@pytest.fixture
def score(tmp_path):
    """Each side is a list of "id form brackets dependencies" rows."""

    def run(key, response, *, report=None, **options):
        for name, rows in (("key", key), ("response", response)):
            lines = ["# newdoc id = d", "# global.Entity = eid-etype-head-other"]
            for id, form, entity, deps in ([*row.split(), "_", "_"][:4] for row in rows):
                misc = "_" if entity == "_" else f"Entity={entity}"
                lines.append("\t".join([id, form, *"______", deps, misc]))
            (tmp_path / name).write_text("\n".join(lines) + "\n\n", encoding="utf8")
        return score_files(
            tmp_path / "key", tmp_path / "response", report=report or Report(), **options
        ).total

    return run


ZERO_BEFORE = ["1 Rui (e1-x-1)", "2 veio", "3 e", "3.1 _ (e1-x-1) 4:nsubj", "4 saiu"]
ZERO_AFTER = ["1 Rui (e1-x-1)", "2 veio", "3 e", "4 saiu", "4.1 _ (e1-x-1) 4:nsubj"]


def test_a_zero_matches_by_its_dependency_or_its_position(score):
    assert score(ZERO_BEFORE, ZERO_AFTER, report=Report(strict=True)).conll == 1
    assert score(ZERO_BEFORE, ZERO_AFTER, zeros="linear").mentions.f == 0.5
    assert score(ZERO_BEFORE, ZERO_BEFORE, zeros="linear").conll == 1
    assert score(ZERO_BEFORE, ZERO_AFTER, zeros="ignore").mentions.r_den == 1


def test_a_discontinuous_mention_is_not_its_first_part(score):
    key = ["1 Men (e1[1/2]-x-1)", "2 came", "3 armed (e1[2/2]-x-1)"]
    response = ["1 Men (e1-x-1)", "2 came", "3 armed"]
    assert score(key, key).mentions.f == 1
    assert score(key, response).mentions.f == 0
    assert score(key, response, match="partial").mentions.f == 1


def test_other_words_are_compared_by_character_and_zeros_reported(score):
    report = Report()
    response = ["1 Rui (e1-x-1)", "2 ve", "3 io", "4 e", "5 saiu"]
    assert score(ZERO_BEFORE, response, report=report).mentions.f == 1
    assert report.counts == {"zero mention": 1}
    with pytest.raises(AnaphoraError, match="line 6: zero mention"):
        score(ZERO_BEFORE, response, report=Report(strict=True))


def test_a_duplicate_is_scored_once_and_reported(score):
    report = Report()
    total = score(["1 Rui (e1-x-1)"], ["1 Rui (e1-x-1)(e2-x-1)"], report=report)
    assert (total.mentions.p, report.counts) == (1, {"duplicate mention": 1})
