"""What INCEpTION, WebAnno and Label Studio export."""

import json
import re
from pathlib import Path

import pytest

from spacy_anaphora.corpora.formats import read_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.errors import AnaphoraError

CORPORA = Path(__file__).resolve().parents[3] / "shared" / "corpora"
TEXT = "Ivo 😀 sold his van. It rusted"
CLUSTERS = [["Ivo", "his"], ["his van", "It"]]
TOKENS = ["1-1 0-3 Ivo", "1-2 4-6 😀", "1-3 7-11 sold", "1-4 12-15 his", "1-5 16-19 van"]
TOKENS += ["1-6 19-20 .", "2-1 21-23 It", "2-2 24-30 rusted"]


def webanno(layers, cells):
    """`cells` are those of Ivo, his, van and It."""
    own = dict(zip((0, 3, 4, 6), cells, strict=True))
    blank = " ".join("_" * len(cells[0].split()))
    rows = [f"{token} {own.get(i, blank)} ".replace(" ", "\t") for i, token in enumerate(TOKENS)]
    return "\n".join(["#FORMAT=WebAnno TSV 3.3", *layers, "", "", "#Text=…", *rows, ""])


CHAIN = webanno(
    ["#T_SP=x.NamedEntity|value", "#T_CH=x.CoreferenceLink|referenceType|referenceRelation"],
    ["PER *[1] *->1-1", r"_ a\|b[1]|*[2] *->1-2|ana->2-1", "_ *[2] ana->2-1", "_ *[2] *->2-2"],
)
RELATIONS = webanno(
    ["#T_SP=x.Span|label", "#T_RL=x.Relation|label|BT_x.Span"],
    ["* coref 1-4[2_0]", "*[2]|*[3] * 2-1[0_3]", "*[3] _ _", "* _ _"],
)
SLOTS = webanno(
    ["#T_SP=x.Span|label|ROLE_x.Span:args_x.Link|x.Span", "#T_RL=x.Coref|BT_x.Span"],
    ["* owns 1-4[3] 1-4[2_0]", "*[2]|*[3] _ _ 2-1[0_3]", "*[3] _ _ _", "* _ _ _"],
)
QUOTED = re.sub(r"[^\t\n]+", r'"\g<0>"', RELATIONS)
NUMBERED = webanno(["#T_SP=x.Span|label"], ["set1", "set1[1]|set2[2]", "set2[2]", "set2"])


@pytest.fixture
def read(tmp_path):
    def read(content, name="export"):
        path, report = tmp_path / name, Report()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf8")
        return list(read_corpus(path, lang="en", report=report)), report

    return read


def words(record):
    return [[record.text[start:end] for start, end in cluster] for cluster in record.clusters]


@pytest.mark.parametrize(
    "content", [CHAIN, RELATIONS, SLOTS, NUMBERED, CHAIN.replace("\t\n", "\n"), QUOTED]
)
def test_webanno(content, read):
    (record,), report = read(content, "annotation/van.txt/admin.tsv")
    assert (record.id, record.text, words(record)) == ("van", TEXT, CLUSTERS)
    assert (len(record.tokens), len(record.sentences), report.summary()) == (8, 2, "")


def test_webanno_marks_parts_of_tokens(read):
    (record,), _ = read(CHAIN + "2-2.1\t28-30\ted\t_\t*[1]\t*->1-3\n")
    assert words(record)[0] == ["Ivo", "his", "ed"]


def test_webanno_reports_links_of_other_types(read):
    (record,), report = read(RELATIONS.replace("coref", "bridging"))
    assert (len(record.clusters), report.counts) == (3, {"link of another type": 1})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CHAIN.replace("TSV 3.3", "TSV 2"), "Export it as version 3"),
        (CHAIN.replace("1-3\t", "x\t"), "line 9: expected a token's address"),
        (CHAIN + CHAIN, "expected one document"),
        (CHAIN.replace("PER\t", ""), "line 7: the header declares 6 columns, and this has 5"),
        (CHAIN.replace("7-11", "2-6"), "line 9: .* begins before the last one ends"),
        (CHAIN.replace("*->1-1", "*"), "line 7: expected a link"),
        (RELATIONS.replace("BT_x.Span", "BT_x.Other"), "not among its layers"),
        (NUMBERED.replace("set", "PER"), r"no coreference was found in its layers \(Span\)"),
    ],
)
def test_webanno_refusals(content, message, read):
    with pytest.raises(AnaphoraError, match=message):
        read(content)


def region(id, start, end, text, label="Mention"):
    value = {"start": start, "end": end, "text": text, "labels": [label]}
    return {"id": id, "type": "labels", "from_name": "label", "to_name": "text", "value": value}


def relation(source, target, *labels):
    return {"type": "relation", "from_id": source, "to_id": target, "labels": labels}


def result(shift=0):
    spans = [(11, 14, "his"), (11, 18, "his van"), (20, 22, "It")]
    regions = [region(f"r{n}", a + shift, b + shift, w) for n, (a, b, w) in enumerate(spans, 1)]
    return [
        region("r0", 0, 3, "Ivo"),
        *regions,
        relation("r1", "r0"),
        relation("r3", "r2", "coref"),
    ]


DONE = {"result": result()}


@pytest.mark.parametrize(
    "task",
    [
        {"annotations": [DONE], "predictions": [{"result": []}]},
        {"annotations": [], "predictions": [DONE]},
        {"annotations": [{"result": result(shift=1)}], "predictions": [4]},
        {"annotations": [{"result": [], "was_cancelled": True}, DONE]},
        {"annotations": [{"result": []}, DONE | {"ground_truth": True}]},
        {"annotations": [DONE], "data": {"body": TEXT, "year": 2020}},
    ],
)
def test_label_studio(task, read):
    (record,), report = read([{"id": 7, "data": {"text": TEXT, "url": "x"}} | task])
    assert (record.id, record.text, words(record), report.problems) == ("7", TEXT, CLUSTERS, [])


def test_label_studio_leaves_out_what_is_no_coreference(read):
    owned = {"result": [*result(), relation("r0", "r2", "owns")]}
    tasks = [{"data": {"text": TEXT}, "annotations": done} for done in ([], [owned])]
    (record,), report = read(tasks)
    assert words(record) == CLUSTERS
    assert report.counts == {"task without annotation": 1, "link of another type": 1}


@pytest.mark.parametrize(
    ("task", "message"),
    [
        ({"data": {"text": TEXT}, "annotations": [DONE, {"result": []}]}, "has 2 annotations"),
        ({"data": {"a": TEXT, "b": TEXT}, "annotations": [DONE]}, 'Name one "text"'),
        ({"data": {"text": TEXT.upper()}, "annotations": [DONE]}, "quotes"),
        ({"text": TEXT, "annotation_id": 1, "label": []}, "JSON-MIN"),
    ],
)
def test_label_studio_refusals(task, message, read):
    with pytest.raises(AnaphoraError, match=message):
        read([task])


@pytest.mark.parametrize("missing", [None, [None, None]])
def test_fastcoref_s_null_mentions_are_reported(missing, read):
    strings = [["Ivo", "his"]]
    line = {"text": TEXT, "clusters": [[[0, 3], missing, [11, 14]]], "clusters_strings": strings}
    (record,), report = read(line)
    assert (words(record), report.counts) == (strings, {"null mention": 1})


@pytest.mark.skipif(not (CORPORA / "tool-exports").is_dir(), reason="the real exports are not here")
def test_real_exports():
    report = Report()

    def real(name):
        (record,) = read_corpus(CORPORA / name, lang="en", report=report)
        return record

    def squeezed(record):
        return [[each.replace(" ", "") for each in own] for own in words(record) if own[1:]]

    # OntoGUM has the same clusters in both formats.
    byron = real("tool-exports/GUM_bio_byron.tsv")
    assert squeezed(byron) == squeezed(real("gum/coref/ontogum/conllu/GUM_bio_byron.conllu"))
    name = "tool-exports/webanno-coref.tsv"
    links = set(re.findall(r"->(\d+)-(\d+)", (CORPORA / name).read_text("utf8")))
    report.problems.clear()
    sizes = [len(cluster) for cluster in real(name).clusters]
    assert sum(sizes) + report.counts["duplicate mention"] == len(links)
    assert max(sizes) == max(int(position) for _, position in links)
