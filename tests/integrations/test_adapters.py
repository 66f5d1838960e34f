"""Against the real libraries, with their own splitters."""

import asyncio
import importlib
import sys
from itertools import pairwise

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_anaphora import AnaphoraError, add_pipes
from spacy_anaphora.integrations.pieces import locate

FIRST = "Clara Lund opened a bakery in Oslo last spring."
SECOND = "She bakes all night, and she sleeps all day."
TEXT = f"{FIRST}\n\n\n\n{SECOND}"
RESOLVED = [FIRST, "Clara Lund bakes all night, and she sleeps all day."]


def test_langchain(english):
    from langchain_core.documents import Document
    from langchain_text_splitters import CharacterTextSplitter, RecursiveCharacterTextSplitter

    from spacy_anaphora.integrations.langchain import AnaphoraSplitter

    documents = [Document(TEXT, metadata={"source": "a"}), Document(""), Document(SECOND)]
    splitter = RecursiveCharacterTextSplitter(chunk_size=60, chunk_overlap=0)
    chunks = AnaphoraSplitter(english, splitter).transform_documents(documents)
    assert [each.page_content for each in chunks] == [*RESOLVED, SECOND]
    place = {"start_index": TEXT.index(SECOND), "end_index": len(TEXT)}
    added = {"entities": ["Clara Lund"], "original_text": SECOND, **place}
    assert chunks[1].metadata == {"source": "a", **added}
    assert chunks[2].metadata["entities"] == [] and documents[0].metadata == {"source": "a"}

    noting = AnaphoraSplitter(english, splitter, style="annotate")
    noted = asyncio.run(noting.atransform_documents(documents))
    assert noted[1].page_content.startswith("She [Clara Lund] bakes")
    # This one joins paragraphs by one blank line, so its chunk is no part of the text.
    (whole,) = AnaphoraSplitter(english, CharacterTextSplitter()).split_documents(documents[:1])
    assert whole.page_content == TEXT
    with pytest.raises(AnaphoraError, match="no option 'treshold'"):
        AnaphoraSplitter(english, treshold=0.5)


def test_llama_index(english):
    from llama_index.core import Document
    from llama_index.core.ingestion import IngestionPipeline
    from llama_index.core.node_parser import SentenceSplitter
    from llama_index.core.schema import MetadataMode

    from spacy_anaphora.integrations.llama_index import AnaphoraSplitter

    documents = [Document(text=TEXT, id_="a"), Document(text=""), Document(text=SECOND)]
    splitter = SentenceSplitter(chunk_size=16, chunk_overlap=0)
    pipeline = IngestionPipeline(transformations=[AnaphoraSplitter(nlp=english, splitter=splitter)])
    nodes = pipeline.run(documents=documents)
    assert [each.get_content(MetadataMode.EMBED) for each in nodes] == [*RESOLVED, "", SECOND]
    node = nodes[1]
    assert node.metadata == {"entities": ["Clara Lund"], "original_text": SECOND}
    assert (node.ref_doc_id, TEXT[node.start_char_idx : node.end_char_idx]) == ("a", SECOND)
    assert (documents[0].metadata, documents[0].excluded_llm_metadata_keys) == ({}, [])

    # The pipeline's cache must not answer for other options, another splitter or another preset.
    noting = AnaphoraSplitter(nlp=english, splitter=splitter, options={"style": "annotate"})
    pipeline.transformations = [noting]
    assert pipeline.run(documents=documents)[1].text.startswith("She [Clara Lund] bakes")
    rules = add_pipes(spacy.blank("en"), "hobbs")
    for change in ({"nlp": rules}, {"splitter": SentenceSplitter()}):
        assert noting.model_copy(update=change).to_dict() != noting.to_dict()
    with pytest.raises(ValueError, match="no option 'treshold'"):
        AnaphoraSplitter(nlp=english, options={"treshold": 0.5})


@pytest.mark.parametrize(
    ("name", "needed"),
    [("langchain", "langchain_core.documents"), ("llama_index", "llama_index.core.node_parser")],
)
def test_a_missing_extra_is_named(name, needed, monkeypatch):
    monkeypatch.setitem(sys.modules, needed, None)
    monkeypatch.delitem(sys.modules, f"spacy_anaphora.integrations.{name}", raising=False)
    with pytest.raises(ImportError, match=rf"spacy_anaphora\[{name.replace('_', '-')}\]"):
        importlib.import_module(f"spacy_anaphora.integrations.{name}")


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.text("ab \n", max_size=30), st.sets(st.integers(0, 30)))
def test_pieces_are_found_where_they_were_cut_however_the_text_repeats(text, cuts):
    edges = sorted({0, len(text), *(at for at in cuts if at < len(text))})
    ranges = [(start, end) for start, end in pairwise(edges) if text[start:end].strip()]
    found = locate(text, [text[start:end] for start, end in ranges])
    for (start, end), (first, stop) in zip(ranges, found, strict=True):
        assert start <= first < stop <= end and text[first:stop] == text[start:end].strip()


@pytest.mark.parametrize(
    ("pieces", "starts"),
    [(["a b", "b a", "a c"], [0, 2, 4]), (["a", "a"], [0, 4]), (["a b a c", "b"], [0, 2])],
    ids=["overlapping", "without separators", "nested"],
)
def test_other_ways_to_cut(pieces, starts):
    assert [start for start, _ in locate("a b a c", pieces)] == starts


def test_a_splitter_that_writes_its_own_words_is_refused():
    with pytest.raises(AnaphoraError, match="not in the document's text"):
        list(locate("a b", ["a", "Summary: b"]))
