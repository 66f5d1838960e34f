import re
from dataclasses import replace

import pytest

from spacy_anaphora.corpora.docs import record_to_doc
from spacy_anaphora.document import storage
from spacy_anaphora.document.annotation import Relation
from spacy_anaphora.document.record import Record, Reference

MARK = re.compile(r"\{|\|(\w+)(?:([+~])([\w,]+))?\}")


def read_marks(marked):
    """ "{Ann|a} met {Bo|b}. {They|c+a,b} left": + gives split antecedents, and ~ a sense link."""
    text, position, opened, clusters, pending = "", 0, [], {}, []
    for mark in MARK.finditer(marked):
        text, position = text + marked[position : mark.start()], mark.end()
        if mark[0] == "{":
            opened.append(len(text))
            continue
        span = (opened.pop(), len(text))
        clusters.setdefault(mark[1], []).append(span)
        if mark[2]:
            pending.append((span, mark[3], Relation.SPLIT if mark[2] == "+" else Relation.SENSE))
    references = [
        Reference(span, tuple(clusters[name][0] for name in names.split(",")), relation)
        for span, names, relation in pending
    ]
    clusters = tuple(map(tuple, clusters.values()))
    return Record("", text + marked[position:], clusters, tuple(references))


@pytest.fixture(scope="session")
def gold():
    """A Doc with the marked links, through the base pipeline unless `parsed` is false."""

    def make(nlp, marked, parsed=True):
        doc = record_to_doc(read_marks(marked), nlp)
        return nlp(doc, disable=nlp.pipe_names[-4:]) if parsed else doc

    return make


@pytest.fixture(scope="session")
def unsure(gold):
    """Like `gold`, with a probability for each link, and any other fields of a Resolution."""

    def make(nlp, marked, probabilities, antecedent=None, **fields):
        doc = gold(nlp, marked)
        mentions = storage.read_mentions(doc)
        links = replace(storage.read_resolution(doc, mentions), **fields)
        links.probability[:] = probabilities
        links.antecedent[:] = antecedent or links.antecedent
        storage.write_resolution(doc, mentions, links)
        return doc

    return make
