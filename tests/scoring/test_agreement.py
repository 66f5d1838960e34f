from dataclasses import replace

import pytest

from spacy_anaphora.document.annotation import Relation
from spacy_anaphora.document.record import Record, Reference
from spacy_anaphora.errors import AnaphoraError
from spacy_anaphora.scoring.agreement import agreement

TEXT = "Ana met Eva by a van. It stalled and she swore."


def at(phrase, text=TEXT):
    return text.index(phrase), text.index(phrase) + len(phrase)


def annotation(*clusters, text=TEXT):
    return Record("d", text, tuple(tuple(at(m, text) for m in cluster) for cluster in clusters))


def agree(*records):
    return agreement([[record] for record in records], names="ABCD"[: len(records)])


def test_votes_of_four_and_of_two_one_one():
    van = ["a van", "It"]
    result = agree(
        annotation(van, ["Ana", "she"]),
        annotation(van, ["she", "Ana"]),
        annotation(van, ["Eva", "she"]),
        annotation(van, ["she"]),
    )
    assert result.anaphors == 2
    assert result.adapted_fleiss == pytest.approx(14 / 24)
    # Four answers lie one mention back, two lie four back, one three back, and one is missing.
    chance = (16 + 4 + 1 + 1) / 64
    assert result.kappa == pytest.approx((14 / 24 - chance) / (1 - chance))
    assert (result.pairs[0, 1], result.pairs[0, 2]) == (1, 0.5)
    [disagreement] = result.disagreements
    assert (disagreement.anaphor.text, disagreement.anaphor.after) == ("she", " swore.")
    answers = [[quote.text for quote in answer] for answer in disagreement.answers]
    assert answers == [["Ana"], ["Ana"], ["Eva"], []]


def test_the_same_links_agree_whatever_the_white_space():
    clusters = ["a van", "It"], ["Ana", "she"]
    result = agree(annotation(*clusters), annotation(*clusters, text=TEXT.replace(".", " .\n")))
    assert (result.adapted_fleiss, result.kappa, result.disagreements) == (1, 1, ())


def test_kappa_is_undefined_with_a_single_category():
    result = agree(annotation(["Ana", "she"]), annotation(["Ana", "she"]))
    assert (result.adapted_fleiss, result.kappa) == (1, None)


def test_a_split_antecedent_is_one_answer_in_any_order():
    def split(*members):
        link = Reference(at("she"), tuple(map(at, members)), Relation.SPLIT)
        return replace(annotation(), references=(link,))

    result = agree(split("Ana", "Eva"), split("Eva", "Ana"), split("Ana"))
    assert result.pairs == {(0, 1): 1, (0, 2): 0, (1, 2): 0}


def test_what_cannot_be_compared_is_refused():
    with pytest.raises(AnaphoraError, match="at least two"):
        agree(annotation(["Ana", "she"]))
    with pytest.raises(AnaphoraError, match="nothing to compare"):
        agree(annotation(["Ana"]), annotation())
    with pytest.raises(AnaphoraError, match=r"texts differ.* of C "):
        agree(annotation(), annotation(), annotation(text="Ana left."))
