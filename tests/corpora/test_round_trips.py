"""Writing a record and reading it again keeps its text and clusters, in every written format."""

import json
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_anaphora.corpora.docs import blank_pipeline, doc_to_record, record_to_doc
from spacy_anaphora.corpora.formats import WRITABLE, read_corpus, write_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.document.annotation import Relation
from spacy_anaphora.document.record import Record, Reference, text_order
from spacy_anaphora.errors import AnaphoraError

quick = settings(
    max_examples=50,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
# Whatever means something to one of the formats.
WORDS = [
    *"Ana deu-o n't . ? ( ) (1) 2) | _ - # #end document -LRB- `` \" \\ \\s = 1 1-2 é 𝄞".split(),
    *("SpaceAfter=No", "\ufeff"),
]
GAPS = [" ", " ", " ", "", "  ", "\n", "\n\n", "\t", "\r\n", "\xa0", "\u2028", " \n"]
IDS = ["a", "two words", "nw/wsj/01_part3", "x (y); part 2", "#1", "a = b", "ação"]


@st.composite
def records(draw):
    text, tokens = draw(st.sampled_from(["", "", " ", "\n"])), []
    pairs = st.tuples(st.sampled_from(WORDS), st.sampled_from(GAPS))
    for word, gap in draw(st.lists(pairs, min_size=1, max_size=14)):
        tokens.append((len(text), len(text) + len(word)))
        text += word + gap
    solid = st.sampled_from([i for i, char in enumerate(text) if not char.isspace()])
    ranges = st.tuples(solid, solid).map(lambda pair: (min(pair), max(pair) + 1))
    spans = sorted(draw(st.sets(ranges, max_size=8)), key=text_order)
    clusters, references = {}, []
    for span in spans:
        clusters.setdefault(draw(st.integers(0, 3)), []).append(span)
    for span in sorted(draw(st.sets(ranges, max_size=2)), key=text_order):
        if antecedents := sorted(draw(st.sets(ranges, max_size=2)) - {span}, key=text_order):
            relation = draw(st.sampled_from([Relation.RELATIVE, Relation.SENSE, Relation.SPLIT]))
            references.append(Reference(span, tuple(antecedents), relation))
    cut = draw(st.integers(0, len(tokens)))
    sentences = [(part[0][0], part[-1][1]) for part in (tokens[:cut], tokens[cut:]) if part]
    segmented = draw(st.booleans())
    return Record(
        id=draw(st.sampled_from(IDS)),
        text=text,
        clusters=tuple(map(tuple, clusters.values())),
        references=tuple(references),
        heads={span: (span[1] - 1, span[1]) for span in spans if draw(st.booleans())},
        tokens=tuple(tokens) if segmented else (),
        sentences=tuple(sentences) if segmented else (),
        coverage=draw(st.sampled_from(["all", "entities", "mentions"])),
    )


def round_trip(corpus, path):
    report = Report()
    write_corpus(corpus, path, lang="en", report=report)
    # Without its ending, the file must be recognised by its content.
    bare = path.replace(path.with_suffix(""))
    return list(read_corpus(bare, lang="en", report=Report(strict=True))), report


def crosses(record):
    return any(
        a[0] < b[0] < a[1] < b[1]
        for cluster in record.clusters
        for a, b in combinations(cluster, 2)
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("round_trips")


@quick
@given(corpus=st.lists(records(), min_size=1, max_size=2))
def test_jsonl_keeps_everything(corpus, folder):
    assert round_trip(corpus, folder / "c.jsonl")[0] == corpus


@quick
@given(record=records())
def test_spacy_keeps_everything_and_adds_tokens(record, folder):
    (back,), report = round_trip([record], folder / "c.spacy")
    if not record.tokens:
        back = replace(back, tokens=(), sentences=())
    assert back == record
    assert not report.problems


@quick
@given(record=records())
def test_annotation_survives_json_which_drops_the_metadata(record):
    nlp = blank_pipeline("en")
    record = replace(record, references=())
    back = doc_to_record(Doc(nlp.vocab).from_json(record_to_doc(record, nlp).to_json()))
    assert (back.text, back.clusters, back.heads) == (record.text, record.clusters, record.heads)


@pytest.mark.parametrize("ending", [".conll", ".conllu"])
@quick
@given(corpus=st.lists(records(), min_size=1, max_size=2))
def test_column_formats_keep_text_and_clusters(ending, corpus, folder):
    back, report = round_trip(corpus, folder / f"c{ending}")
    assert [(r.id, r.text) for r in back] == [(r.id, r.text) for r in corpus]
    for before, after in zip(corpus, back, strict=True):
        if not crosses(before):
            assert after.clusters == before.clusters
            assert ending == ".conll" or before.heads.items() <= after.heads.items()
        assert after.coverage == (before.coverage if ending == ".conllu" else "all")

    def lost(count):
        return sum(map(count, corpus)) - sum(map(count, back))

    counts = report.counts
    assert counts["mention that crosses another of its cluster"] == lost(
        lambda record: sum(map(len, record.clusters))
    )
    assert sum(n for kind, n in counts.items() if kind.endswith(" link")) == lost(
        lambda record: len(record.references)
    )


@pytest.mark.parametrize("ending", [".conll", ".conllu", ".jsonl", ".spacy"])
def test_a_document_without_text(ending, tmp_path):
    (back,), _ = round_trip([Record("nothing", "")], tmp_path / f"c{ending}")
    assert (back.id, back.text, back.clusters) == ("nothing", "", ())


@settings(quick, max_examples=40)
@given(corpus=st.lists(records(), min_size=1, max_size=2))
def test_the_ud_validator_accepts_our_conllu_and_udapi_finds_the_mentions(
    corpus, folder, ud_errors, udapi_entities
):
    path = folder / "valid.conllu"
    write_corpus(corpus, path, lang="en", report=Report())
    assert ud_errors(path) == []
    theirs = [
        sorted("".join(word.form for word in mention.words) for mention in entity.mentions)
        for entity in udapi_entities(path)
    ]
    ours = [
        sorted("".join(record.text[start:end].split()) for start, end in cluster)
        for record in read_corpus(path, lang="en", report=Report())
        for cluster in record.clusters
    ]
    assert sorted(theirs) == sorted(ours)


@pytest.mark.parametrize("text", ["", "Zoe\u0308 ran."])
def test_what_no_valid_conllu_can_hold_is_noted(text, tmp_path, ud_errors):
    path, report = tmp_path / "c.conllu", Report(strict=True)
    write_corpus([Record("d", text)], path, lang="en", report=report)
    assert ud_errors(path)
    assert "the UD validator will refuse" in report.summary()


@pytest.mark.parametrize("format", WRITABLE, ids=lambda format: format.name)
@settings(quick, max_examples=30)
@given(parts=st.lists(st.text("\ufeff\0\x1a\x1b\x85\r\n ÿ#x", max_size=3), min_size=3, max_size=3))
def test_what_is_written_is_read_back(format, parts, tmp_path_factory):
    text = "{}Ada{}she{}".format(*parts)
    name = len(text) - len(text.lstrip()), text.index("Ada") + 3
    record = Record("d", text, ((name, (text.index("she"), text.index("she") + 3)),))
    path = tmp_path_factory.mktemp("written") / f"d{format.endings[0]}"
    if "\0" in text and format.name not in ("jsonl", "spacy"):
        with pytest.raises(AnaphoraError, match="holds a NUL"):
            write_corpus([record], path, lang="en", report=Report())
        assert not any(path.parent.iterdir())
        return
    write_corpus([record], path, lang="en", report=Report())
    (back,) = read_corpus(path, lang="en", report=Report(strict=True))
    assert (back.text, back.clusters) == (text, record.clusters)
    if format.name == "jsonl":
        json.loads(path.read_bytes(), parse_constant=pytest.fail)
