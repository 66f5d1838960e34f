import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin, Span

from spacy_anaphora import AnaphoraError
from spacy_anaphora.document import storage
from spacy_anaphora.document.annotation import Kind, Mentions, Relation, Resolution
from spacy_anaphora.document.entity_storage import (
    TYPES,
    Entities,
    Label,
    Quotation,
    read_entities,
    write_entities,
)

NLP = spacy.blank("en")


@st.composite
def annotations(draw):
    """Any ranges of characters, also parts of tokens, with any clusters and links."""
    text = " ".join(
        draw(st.lists(st.text("ab-é😀", min_size=1, max_size=5), min_size=1, max_size=8))
    )
    letters = st.sampled_from([i for i, letter in enumerate(text) if letter != " "])
    pairs = draw(st.lists(st.tuples(letters, letters), max_size=8))
    start, last = np.sort(np.array(pairs, dtype=int).reshape(-1, 2)).T
    count = len(start)

    def column(values, size):
        return np.array(draw(st.lists(values, min_size=size, max_size=size)), dtype=int)

    kinds, flags = column(st.sampled_from(Kind), count), column(st.booleans(), count) == 1
    mentions = Mentions(
        start, last + 1, last, last + 1, kinds, flags, np.full(count, -1)
    ).in_order()
    count = len(mentions)
    rows = st.integers(0, max(count - 1, 0))
    _, first, group = np.unique(column(rows, count), return_index=True, return_inverse=True)
    links = (np.sort(column(rows, count)), column(rows, count))
    relations = column(st.sampled_from(Relation), count)
    probabilities = column(st.integers(0, 1000), count) / 1000
    return text, mentions, Resolution(first[group], *links, relations, probabilities)


def stored(text, mentions, resolution):
    doc = NLP(text)
    storage.write_mentions(doc, mentions)
    storage.write_resolution(doc, mentions, resolution)
    return doc


def plain(arrays):
    return {name: np.asarray(column).tolist() for name, column in vars(arrays).items()}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(annotations(), st.data())
def test_what_is_written_is_read(annotation, data):
    _, mentions, resolution = annotation
    doc = stored(*annotation)
    trips = [
        Doc(NLP.vocab).from_json(doc.to_json()),
        next(DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(NLP.vocab)),
    ]
    first = data.draw(st.integers(0, len(doc) - 1))
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[first : first + 3])
    if len(word := doc[-1].text) > 1 and data.draw(st.booleans()):
        with doc.retokenize() as retokenizer:
            retokenizer.split(doc[-1], [word[:1], word[1:]], heads=[(doc[-1], 0)] * 2)
    trips += [
        doc.copy(),
        Doc(NLP.vocab).from_json(doc.to_json()),
        Doc(spacy.Vocab()).from_bytes(doc.to_bytes()),
        Doc.from_docs([doc]),
    ]
    for each in (doc, *trips):
        assert plain(storage.read_mentions(each)) == plain(mentions)
        assert plain(storage.read_resolution(each, mentions)) == plain(resolution)


@settings(derandomize=True, max_examples=20, deadline=None)
@given(annotations(), st.booleans())
def test_a_copy_or_a_loaded_doc_can_be_retokenised_and_joined(annotation, is_loaded):
    _, mentions, _ = annotation
    doc = stored(*annotation).copy()
    if is_loaded:
        doc = Doc(NLP.vocab).from_bytes(doc.to_bytes())
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:])
    if is_loaded:
        storage.read_coverage(doc)
    joined = Doc.from_docs([doc, doc.copy()])
    assert storage.read_mentions(joined).end.tolist()[: len(mentions)] == mentions.end.tolist()


@settings(derandomize=True, max_examples=30, deadline=None)
@given(annotations(), annotations())
def test_joining_docs_shifts_the_second(one, other):
    joined = Doc.from_docs([stored(*one), stored(*other)])
    mentions = storage.read_mentions(joined)
    assert mentions.end.tolist() == [*one[1].end, *(other[1].end + len(one[0]) + 1)]
    cluster = storage.read_resolution(joined, mentions).cluster
    assert cluster.tolist() == [*one[2].cluster, *(other[2].cluster + len(one[1]))]


@settings(derandomize=True, max_examples=30, deadline=None)
@given(annotations(), st.data())
def test_names_and_quotations_are_read_until_the_clusters_change(annotation, data):
    _, mentions, resolution = annotation
    doc = stored(*annotation)
    places = list(enumerate(zip(mentions.start.tolist(), mentions.end.tolist(), strict=True)))
    kinds, given = st.sampled_from(TYPES), st.text("a: é", max_size=4)
    entities = Entities(
        [Label(row, *place, data.draw(kinds), data.draw(given)) for row, place in places],
        [Quotation(*place, data.draw(st.integers(-1, row))) for row, place in places],
    )
    write_entities(doc, mentions, entities)
    for each in (
        Doc(NLP.vocab).from_json(doc.to_json()),
        next(DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.vocab.Vocab())),
    ):
        assert read_entities(each, mentions) == entities
        assert [q.text for q in each._.anaphora_quotes] == [
            m.text for m in each._.anaphora_mentions
        ]
    storage.write_resolution(doc, mentions, resolution)
    assert doc._.anaphora_quotes is None


def test_a_newer_format_is_refused(english):
    doc = english("Ann said that she was tired.")
    doc.spans["anaphora_format"] = [Span(doc, 0, len(doc), label="2:all")]
    with pytest.raises(AnaphoraError, match="Upgrade spacy_anaphora"):
        _ = doc._.anaphora_clusters


def test_an_edited_group_is_refused_and_the_detector_mends_it(english):
    doc = english("Ann said that she was tired.")
    assert doc._.anaphora_clusters
    doc.spans["anaphora_heads"] = [doc[0:1]]
    with pytest.raises(AnaphoraError, match="anaphora_heads has 1 entries instead of 2"):
        _ = doc._.anaphora_clusters
    assert len(english(doc)._.anaphora_clusters) == 1
