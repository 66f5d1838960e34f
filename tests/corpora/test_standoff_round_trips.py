from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_anaphora.corpora.formats import read_corpus, write_corpus
from spacy_anaphora.corpora.report import Report
from spacy_anaphora.document.annotation import Relation
from spacy_anaphora.document.record import Record, Reference, text_order

AWKWARD = ["Ada", "é", "😀", "𝔸", " ", "\n", "\r\n", "\r", "\t", "\u2028", "\xa0", "<&>", "1 2;3"]
AWKWARD += ["\ufeff", "\x1a"]
PIECES = st.sampled_from(AWKWARD) | st.characters(codec="utf8", exclude_characters="\0")


@st.composite
def records(draw):
    text = draw(st.sampled_from(["", "", "\ufeff", "\ufeff\ufeff"]))
    text += "".join(draw(st.permutations([*draw(st.lists(PIECES, max_size=25)), "x", "y"])))
    edges = st.sampled_from([i for i, char in enumerate(text) if not char.isspace()])
    ranges = st.tuples(edges, edges).map(lambda pair: (min(pair), max(pair) + 1))
    chains = draw(st.dictionaries(ranges, st.integers(0, 3), max_size=8))
    clusters = {}
    for span in sorted(chains, key=text_order):
        clusters.setdefault(chains[span], []).append(span)
    references = []
    ends = ranges | st.sampled_from(list(chains)) if chains else ranges
    for anaphor in sorted(draw(st.sets(ends, max_size=3)), key=text_order):
        if antecedents := draw(st.sets(ends, min_size=1, max_size=3)) - {anaphor}:
            relation = draw(st.sampled_from([Relation.RELATIVE, Relation.SENSE, Relation.SPLIT]))
            references.append(Reference(anaphor, (*sorted(antecedents, key=text_order),), relation))
    return Record("a text", text, tuple(map(tuple, clusters.values())), tuple(references))


@pytest.mark.parametrize("format", ["brat", "glozz"])
@settings(derandomize=True, max_examples=80, deadline=None, database=None)
@given(record=records())
def test_writing_then_reading_changes_nothing(format, record):
    report = Report(strict=True)
    with TemporaryDirectory() as folder:
        write_corpus([record], Path(folder), lang="en", format=format, report=report)
        assert list(read_corpus(Path(folder), lang="en", report=report)) == [record]
    assert not report.notes
