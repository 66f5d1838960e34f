"""The stage, error and calibration reports, for a resolver that takes the nearest candidate."""

from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model

from spacy_anaphora.corpora.docs import record_to_doc
from spacy_anaphora.document.annotation import Relation
from spacy_anaphora.document.record import Record, Reference
from spacy_anaphora.pipeline.evaluation.calibration import calibrate, calibration_report
from spacy_anaphora.pipeline.evaluation.cases import PAPER_KINDS, Case, read_cases
from spacy_anaphora.pipeline.evaluation.chart import draw_stages
from spacy_anaphora.pipeline.evaluation.examples import score_genders
from spacy_anaphora.pipeline.evaluation.mistakes import (
    count_mistakes,
    describe_mistakes,
    sort_mistakes,
)
from spacy_anaphora.pipeline.evaluation.stages import STAGES, stage_report
from spacy_anaphora.systems.arm2.features import numeric_features
from spacy_anaphora.systems.arm2.registered import PRESETS

SEEDED = settings(derandomize=True, max_examples=60, deadline=None)
RAIN = "It rained. " * 3


def nearest(model, problem, is_train):
    return 200.0 - 2 * numeric_features(*problem)["order"], None


def resolver(**filters):
    nlp = spacy.blank("en")
    for name, config in PRESETS["arm2"].items():
        if name == "candidate_finder":
            config = config | {"filter": config["filter"] | filters}
        nlp.add_pipe(name, config=config)
    ranker = nlp.get_pipe("antecedent_ranker")
    ranker.model, ranker.has_weights = Model("nearest", nearest), True
    return nlp


def record(text, *clusters, coverage="all", links=()):
    def place(words):
        return text.index(words), text.index(words) + len(words)

    references = tuple(Reference(place(a), tuple(map(place, b)), kind) for a, b, kind in links)
    clusters = tuple(tuple(map(place, cluster)) for cluster in clusters)
    return Record("text", text, clusters, references, coverage=coverage)


@pytest.fixture(scope="module")
def run(parse):
    def examples(*records, **filters):
        nlp = resolver(**filters)
        return [Example(nlp(parse(each.text)), record_to_doc(each, nlp)) for each in records]

    return examples


CORPUS = [
    record("The dog barked. It was hungry.", ["The dog", "It"]),
    record("The cook opened the oven. It was hot.", ["the oven", "It"]),
    record("The cook opened the oven. She smiled.", ["The cook", "She"]),
    record("The team won. They cheered.", ["The team", "They"]),
    record(f"The cook left. {RAIN}She returned.", ["The cook", "She"]),
    record("The dog barked. The culprit was him.", ["The dog", "him"]),
    record("The dogs barked. They say so.", ["The dogs"]),
    record("Run! It helps.", ["Run", "It"]),
]


def test_each_stage_is_counted_against_gold_and_proposed(run):
    row = stage_report(read_cases(run(*CORPUS)))["personal"]
    assert (row["gold"], row["proposed"]) == (7, 7)
    assert [row[stage]["count"] for stage in STAGES] == [6, 3, 2]
    assert row["resolution"] == pytest.approx({"count": 2, "r": 2 / 7, "p": 2 / 7, "f": 2 / 7})
    assert (row["efficiency"], row["trivial"], row["critical_success_rate"]) == (2 / 3, 1, 1 / 2)


def test_mistakes_are_sorted_by_the_stage_that_made_them(run):
    unfiltered = read_cases(run(*CORPUS, gender=False, number=False))
    mistakes = sort_mistakes(read_cases(run(*CORPUS)), unfiltered)
    texts = {cause: [c.example for c in own.get("personal", [])] for cause, own in mistakes.items()}
    assert texts == {
        "not_found": [5],
        "no_mention": [7],
        "outside_window": [4],
        "filtered": [3],
        "wrong": [2],
        "unresolved": [],
        "needless": [6],
    }
    assert count_mistakes(mistakes)["candidates"]["filtered"] == {"personal": 1}
    assert (
        "## resolution / wrong / personal: 1\nAnother candidate was chosen.\n\ntext, at 26\n"
        "  The cook opened the oven. [[She]] smiled.\n"
        "  gold: The cook (at 0)\n  ours: the oven (at 16), probability 0.88\n"
    ) in "\n".join(describe_mistakes("corpus", mistakes, CORPUS))


def test_context_stays_on_one_line_without_control_characters():
    case = Case(0, (9, 11), "personal", expected=((0, 3),))
    lines = describe_mistakes("c", sort_mistakes([case], []), [Record("d", "Tom\n\x1b[2J he")])
    assert "  Tom [2J [[he]]" in list(lines)


def test_any_mention_of_the_entity_is_right_but_only_the_nearest_is_strict(run):
    gold = record("The dog barked. It wagged its tail.", ["The dog", "It", "its"])
    row = stage_report(read_cases(run(gold)))["total"]
    assert (row["resolution"]["r"], row["strict_r"]) == (1, 0.5)


def test_relative_and_split_links_are_judged(run):
    relative = [("who", ["man"], Relation.RELATIVE)]
    split = [("They", ["Ann", "Tom"], Relation.SPLIT)]
    cases = read_cases(
        run(
            record("I met the man who left.", links=relative),
            record("Ann and Tom came. They sat.", links=split),
            record("Ann gave Tom the keys. They sat.", links=split),
        )
    )
    assert [(c.kind, c.is_right) for c in cases] == [
        ("relative", True),
        ("personal", True),
        ("personal", False),
    ]


def test_what_a_partial_corpus_leaves_out_is_not_held_against_us(run):
    text, cluster = "The dog barked. It ran. Cats hissed. They hid.", ["The dog", "It"]
    for coverage, judged in (("all", 2), ("entities", 1), ("phrases", 1)):
        cases = read_cases(run(record(text, cluster, coverage=coverage)))
        assert stage_report(cases)["total"]["proposed"] == judged
        assert calibration_report(cases)["all"]["links"] == judged


def test_a_mistagged_pronoun_still_counts_as_a_missed_pronoun(parse):
    gold = record("I met the man who left.", links=[("who", ["man"], Relation.RELATIVE)])
    doc, nlp = parse(gold.text), resolver()
    doc[5].dep_ = "advcl"
    (case,) = read_cases([Example(nlp(doc), record_to_doc(gold, nlp))])
    assert (case.kind, case.is_proposed) == ("relative", False)


def test_que_and_onde_have_rows_before_all_relatives(run):
    case = Case(0, (9, 12), "relative", expected=((0, 3),), is_proposed=True)
    words = ["que", "que", "onde", "cujo"]
    report = stage_report([replace(case, word=word) for word in words])
    golds = [(kind, row["gold"]) for kind, row in report.items()]
    assert golds == [("relative_que", 2), ("relative_onde", 1), ("relative", 4), ("total", 4)]
    assert [case.word for case in read_cases(run(CORPUS[0]))] == ["it"]


def test_a_language_with_only_the_generic_rules_has_a_stage_report():
    nlp, gold = spacy.blank("it"), record("Anna vide lei", ["Anna", "lei"])
    nlp.add_pipe("anaphor_detector")
    morphs = ["", "", "PronType=Prs|Person=3"]
    parse = {"heads": [1] * 3, "deps": ["nsubj", "ROOT", "obj"], "pos": ["PROPN", "VERB", "PRON"]}
    doc = Doc(nlp.vocab, gold.text.split(), [True, True, False], morphs=morphs, **parse)
    report = stage_report(read_cases([Example(nlp(doc), record_to_doc(gold, nlp))]), stages=1)
    assert report["personal"]["identification"]["r"] == 1


def test_gap_is_scored_for_each_gender(run):
    scores = score_genders(
        run(
            record("Ann met Sue. She left.", ["Sue", "She"], ["Ann"], coverage="mentions"),
            record("Tom met Bill. He left.", ["Tom", "He"], ["Bill"], coverage="mentions"),
            record("Tom sat. He left.", ["Tom", "He"]),
        )
    )
    assert [scores[g]["anaphora_judged_f"] for g in ("masculine", "feminine")] == [0, 1]
    assert [scores[g]["anaphora_pronoun_r"] for g in ("masculine", "feminine")] == [1, None]


def test_calibration_by_hand():
    figures = calibrate([0.95, 0.95, 0.65, 0.65, 1.0], [True, False, True, True, True])
    assert figures["ece"] == pytest.approx((abs(2.9 - 2) + abs(1.3 - 2)) / 5)
    by_threshold = {row.pop("threshold"): row for row in figures["thresholds"]}
    assert by_threshold[0.95] == {"precision": 2 / 3, "coverage": 3 / 5}
    assert calibrate([], [])["ece"] is None


@SEEDED
@given(st.lists(st.tuples(st.floats(0, 1), st.booleans()), min_size=1))
def test_the_calibration_error_lies_between_the_overall_and_the_pointwise_gap(links):
    probability, is_right = (np.array(column, dtype=float) for column in zip(*links, strict=True))
    figures, gaps = calibrate(probability, is_right), probability - is_right
    assert abs(gaps.mean()) - 1e-9 <= figures["ece"] <= np.abs(gaps).mean() + 1e-9
    coverage = [row["coverage"] for row in figures["thresholds"]]
    assert coverage[0] == 1 and coverage == sorted(coverage, reverse=True)


@st.composite
def cases(draw):
    depth, is_gold = draw(st.integers(0, 3)), draw(st.booleans())
    return Case(
        0,
        (5, 6),
        draw(st.sampled_from(PAPER_KINDS)),
        expected=((0, 1),) * (is_gold or not depth),
        is_proposed=depth > 0,
        is_listed=depth > 1,
        is_right=depth > 2 or None,
    )


@SEEDED
@given(st.lists(cases(), min_size=1))
def test_stages_only_lose_and_every_loss_is_one_mistake(cases):
    report = stage_report(cases)
    total = report.pop("total")
    counts = [total["gold"], *(total[stage]["count"] for stage in STAGES)]
    assert counts == sorted(counts, reverse=True)
    assert total["gold"] == sum(row["gold"] for kind, row in report.items() if kind != "pronouns")
    lost = count_mistakes(sort_mistakes(cases, []))
    losses = [sum(sum(kinds.values()) for kinds in lost[stage].values()) for stage in STAGES]
    assert losses == (-np.diff(counts)).tolist()


def test_the_chart_has_bars_to_scale_and_keeps_its_title_as_text(run):
    title = "<script>a & b</script>\x00"
    svg = ElementTree.fromstring(draw_stages({title: stage_report(read_cases(run(*CORPUS)))}))
    assert title.replace("\x00", " ") in [each.text for each in svg]
    widths = [float(each.get("width")) for each in svg if each.get("height") == "18"]
    assert [7 * width / 400 for width in widths[:3]] == pytest.approx([6, 3, 2], abs=0.01)
