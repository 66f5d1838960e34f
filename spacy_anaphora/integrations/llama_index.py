"""A LlamaIndex transformation that splits documents into nodes that stand alone."""

from collections.abc import Sequence
from typing import Any

from pydantic import ConfigDict, Field, SerializeAsAny, field_serializer
from spacy.language import Language
from spacy.util import get_package_version

from ..rewriting.chunks import CHUNK_OPTIONS
from .pieces import metadata_of, resolve_pieces

try:
    from llama_index.core.node_parser import NodeParser, SentenceSplitter
    from llama_index.core.schema import BaseNode, MetadataMode, TransformComponent
except ModuleNotFoundError as error:
    raise ImportError('This adapter needs: pip install "spacy_anaphora[llama-index]"') from error

__all__ = ["AnaphoraSplitter"]


class AnaphoraSplitter(TransformComponent):
    """Takes the place of `splitter`, since a document must be resolved before it is cut up.

    options: those of `resolve_chunks`.
    """

    model_config = ConfigDict(extra="forbid")

    nlp: Language
    splitter: SerializeAsAny[NodeParser] = Field(default_factory=SentenceSplitter)
    options: dict[str, Any] = Field(default_factory=dict)

    def model_post_init(self, context: Any) -> None:
        CHUNK_OPTIONS.changed(self.options)

    @classmethod
    def class_name(cls) -> str:
        return "AnaphoraSplitter"

    @field_serializer("nlp")
    def _describe(self, nlp: Language) -> list[str | None]:
        """An ingestion cache tells transformations apart by what they serialise to."""
        release = get_package_version("spacy_anaphora")
        return [release, nlp.meta["name"], nlp.meta["version"], nlp.config.to_str()]

    def __call__(self, nodes: Sequence[BaseNode], **kwargs: Any) -> list[BaseNode]:
        """Each node gains `entities` and `original_text`, hidden from embeddings and prompts."""
        made = []
        for document in nodes:
            text = document.get_content(MetadataMode.NONE)
            own = self.splitter([document], **kwargs)
            pieces = [each.get_content(MetadataMode.NONE) for each in own]
            chunks = resolve_pieces(self.nlp, text, pieces, self.options)
            for node, chunk in zip(own, chunks, strict=True):
                added = metadata_of(chunk, text)
                node.set_content(chunk.text)
                node.start_char_idx, node.end_char_idx = chunk.start_char, chunk.end_char
                # The splitter shares these with the document, which must stay as it is.
                node.metadata = node.metadata | added
                node.excluded_embed_metadata_keys = [*node.excluded_embed_metadata_keys, *added]
                node.excluded_llm_metadata_keys = [*node.excluded_llm_metadata_keys, *added]
            made += own
        return made
