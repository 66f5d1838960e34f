"""The expected values of the CoNLL reference scorer's and the CorefUD scorer's own tests."""

import json
from pathlib import Path

import pytest

from spacy_anaphora.corpora.report import Report
from spacy_anaphora.pipeline.evaluation.annotation_files import score_files

CORPORA = Path(__file__).resolve().parents[2].parent / "shared" / "corpora"
NAMES = {"bcub": "b3", "b_cubed": "b3", "ceafm": "ceaf_m", "ceafe": "ceaf_e"}

# Seven listed values contradict the scorers that they come with. These are the right recall and
# precision, worked out by hand.
CORRECTED = {
    # Listed as 1, although the cases are there for BLANC and get links wrong on purpose. The
    # reference scorer 8.01 itself prints these fractions.
    "conll-B1": {"muc": (1 / 3, 1 / 3)},
    "conll-C1": {"muc": (2 / 4, 2 / 4)},
    # The listed precision is what results if every mention that lies in a key mention and holds
    # its head is credited, even several for one. CorefUD's rule pairs mentions one to one, and so
    # do the CEAF values of the same cases. The response's clusters have 3 and 5 mentions (4 and 6
    # in OLMC7), of which 2 and 4 are paired.
    "corefud-OLMC5": {"muc": (1, 4 / 6), "b_cubed": (1, (2**2 / 3 + 4**2 / 5) / 8)},
    "corefud-OLMC6": {"b_cubed": (1, (2**2 / 3 + 4**2 / 5) / 8)},
    "corefud-OLMC7": {"muc": (1, 4 / 8), "b_cubed": (1, (2**2 / 4 + 4**2 / 6) / 10)},
}


def cases(scorer, index):
    path = CORPORA / f"scorer-cases-{scorer}" / index
    if not path.exists():
        skip = pytest.mark.skip(reason=f"the folder {path.parent.name} is absent")
        yield pytest.param(None, None, None, marks=skip, id=scorer)
        return
    for case in json.loads(path.read_text(encoding="utf8")):
        name = f"{scorer}-{case['id']}"
        corrected = {
            m: (r, p, 2 * r * p / (r + p)) for m, (r, p) in CORRECTED.get(name, {}).items()
        }
        metrics = case["expected_recall_precision_f1"] | corrected
        yield pytest.param(path.parent, case, metrics, id=name)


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
    for name, expected in metrics.items():
        counts = result.total.metrics()[NAMES.get(name, name)]
        assert [counts.r, counts.p, counts.f] == pytest.approx(list(expected), abs=1e-4), name
