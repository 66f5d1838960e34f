"""A LangChain document transformer that splits documents into chunks that stand alone."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from spacy.language import Language

from ..rewriting.chunks import CHUNK_OPTIONS
from .pieces import metadata_of, resolve_pieces

try:
    from langchain_core.documents import BaseDocumentTransformer, Document
    from langchain_text_splitters import RecursiveCharacterTextSplitter, TextSplitter
except ModuleNotFoundError as error:
    raise ImportError('This adapter needs: pip install "spacy_anaphora[langchain]"') from error

__all__ = ["AnaphoraSplitter"]


class AnaphoraSplitter(BaseDocumentTransformer):
    """Takes the place of `splitter`, since a document must be resolved before it is cut up.

    options: those of `resolve_chunks`.
    """

    def __init__(self, nlp: Language, splitter: TextSplitter | None = None, **options: Any) -> None:
        CHUNK_OPTIONS.changed(options)
        self.nlp, self.options = nlp, options
        self.splitter = splitter or RecursiveCharacterTextSplitter()

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:
        """Each chunk has its document's metadata, and `entities`, `original_text` and its range."""
        chunks = []
        for document in documents:
            text = document.page_content
            pieces = self.splitter.split_text(text)
            for chunk in resolve_pieces(self.nlp, text, pieces, self.options):
                place = {"start_index": chunk.start_char, "end_index": chunk.end_char}
                metadata = deepcopy(document.metadata) | metadata_of(chunk, text) | place
                chunks.append(Document(chunk.text, metadata=metadata))
        return chunks

    split_documents = transform_documents
