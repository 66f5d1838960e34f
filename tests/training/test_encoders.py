from dataclasses import replace

import numpy as np
import pytest
import spacy

from spacy_anaphora import AnaphoraError, weights

pytestmark = pytest.mark.transformer
TEXT = "Clara met Daniel at the station. She gave him her ticket."
TEACHER = weights.shipped_path("transformer", "en")


@pytest.fixture(scope="module")
def recipe(root, tmp_path_factory):
    """The student's own recipe, for one layer and the lessons of a few sentences."""
    from spacy_anaphora.training.encoders.lessons import write_lessons
    from spacy_anaphora.training.encoders.preparing import prepare_lessons
    from spacy_anaphora.training.encoders.recipe import read_recipe
    from spacy_anaphora.training.encoders.teacher import Teacher

    folder = tmp_path_factory.mktemp("lessons")
    given = read_recipe(root / "configs/student-start.cfg", {})
    small = {"passes": {"few": 6}, "dev": ["few"], "batch": 1, "warm_up": 1, "check_every": 2}
    encoder = given.encoder | {"layers": 1}
    recipe = replace(given, start_from=str(TEACHER), lessons=str(folder), encoder=encoder, **small)
    corpus, teacher = root / "tests/fixtures/corpus-v1.spacy", Teacher(TEACHER, folder)
    write_lessons(
        folder / "few", prepare_lessons(recipe, corpus, "en_core_web_sm", teacher, folder)
    )
    return recipe


@pytest.fixture(scope="module")
def trained(recipe, tmp_path_factory):
    from spacy_anaphora.training.encoders.trainer import train

    folder = tmp_path_factory.mktemp("student")
    return list(train(recipe, folder)), folder / "model.msgpack"


def test_the_student_learns_its_lessons(trained):
    first, *_, last = trained[0]
    # The teacher's head has these labels right from the start; its scores are what is left to copy.
    assert last["scores"] < first["scores"]
    assert last["few pronouns"] == 100


def test_a_stopped_run_ends_as_an_unbroken_one(recipe, trained, tmp_path):
    from spacy_anaphora.training.encoders.trainer import train

    assert next(train(recipe, tmp_path))["step"] == 2
    assert list(train(recipe, tmp_path)) == trained[0][1:]
    with pytest.raises(AnaphoraError, match="of another recipe"):
        next(train(replace(recipe, seed=1), tmp_path))


def test_the_frozen_student_scores_as_the_trained_one(recipe, trained, parse):
    from spacy_anaphora.systems.neural.lexicon import NO_WORDS
    from spacy_anaphora.training.encoders.freezing import freeze
    from spacy_anaphora.training.encoders.scorers import read_scorer

    nlp = spacy.blank("en")
    nlp.add_pipe("anaphor_detector")
    finder = nlp.add_pipe("candidate_finder")
    problem = finder.read_problem(finder.read([nlp(parse(TEXT))]))
    scorer = read_scorer(trained[1]).eval()
    exact, frozen = scorer(problem).detach().numpy(), freeze(scorer, NO_WORDS).predict(problem)
    assert np.abs(frozen - exact).max() < 0.1 * exact.std()


def test_missing_lessons_are_explained(recipe, tmp_path):
    from spacy_anaphora.training.encoders.trainer import train

    with pytest.raises(AnaphoraError, match="The command `lessons` makes them"):
        next(train(replace(recipe, passes={"other": 1}), tmp_path))


def test_a_teacher_of_dropped_subjects_also_gets_english_lessons(recipe, root, tmp_path):
    from spacy_anaphora.systems.neural.encoding import ranks_zeros
    from spacy_anaphora.training.encoders.preparing import prepare_lessons

    mixed = replace(recipe, encoder=None, zeros=True)
    layout, corpus = mixed.build_scorer().layout, root / "tests/fixtures/corpus-v1.spacy"
    lesson = next(prepare_lessons(mixed, corpus, "en_core_web_sm", None, tmp_path))
    assert ranks_zeros(layout)
    assert lesson.mention_rows.shape[1] == len(layout["mention"])
