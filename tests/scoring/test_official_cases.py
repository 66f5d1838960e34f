"""The expected values of the CoNLL reference scorer's and the CorefUD scorer's own tests."""

import json
from pathlib import Path

import pytest

from spacy_anaphora.corpora.report import Report
from spacy_anaphora.pipeline.evaluation.annotation_files import score_files

CORPORA = Path(__file__).resolve().parents[2].parent / "shared" / "corpora"
NAMES = {"bcub": "b3", "b_cubed": "b3", "ceafm": "ceaf_m", "ceafe": "ceaf_e"}

_NOT_PERFECT = "a MUC of 1 is expected of {bcx} {de} against {ab} {cde}, which finds 1 link of 3"
_MANY_TO_ONE = (
    "the expected precision credits several mentions for one key mention, which the cases' README "
    "calls unwanted; matching here is one to one"
)
# Only these figures of these cases are left out. They still run, and must still differ.
LEFT_OUT = {
    "conll-B1": ({"muc"}, _NOT_PERFECT),
    "conll-C1": ({"muc"}, _NOT_PERFECT),
    "corefud-OLMC5": ({"muc", "b_cubed"}, _MANY_TO_ONE),
    "corefud-OLMC6": ({"b_cubed"}, _MANY_TO_ONE),
    "corefud-OLMC7": ({"muc", "b_cubed"}, _MANY_TO_ONE),
}


def cases(scorer, index):
    path = CORPORA / f"scorer-cases-{scorer}" / index
    if not path.exists():
        skip = pytest.mark.skip(reason=f"the folder {path.parent.name} is absent")
        yield pytest.param(None, None, None, marks=skip, id=scorer)
        return
    for case in json.loads(path.read_text(encoding="utf8")):
        name = f"{scorer}-{case['id']}"
        left_out, reason = LEFT_OUT.get(name, (set(), ""))
        kept = sorted(case["expected_recall_precision_f1"].keys() - left_out)
        yield pytest.param(path.parent, case, kept, id=name)
        for metric in sorted(left_out):
            differs = pytest.mark.xfail(reason=reason, raises=AssertionError, strict=True)
            yield pytest.param(path.parent, case, [metric], marks=differs, id=f"{name}-{metric}")


@pytest.mark.parametrize(
    ("folder", "case", "metrics"),
    [*cases("conll", "expected.json"), *cases("corefud", "expected-corefud.json")],
)
def test_official_case(folder, case, metrics):
    options = {}
    if given := case.get("options"):
        options = {
            "match": given["matching"].removesuffix("-corefud"),
            "singletons": given["keep_singletons"],
            "zeros": given["zero_match_method"] if given["keep_zeros"] else "ignore",
        }
    result = score_files(
        folder / case["key"], folder / case["response"], report=Report(), **options
    )
    for name in metrics:
        expected = case["expected_recall_precision_f1"][name]
        counts = result.total.metrics()[NAMES.get(name, name)]
        assert [counts.r, counts.p, counts.f] == pytest.approx(expected, abs=1e-4), name
