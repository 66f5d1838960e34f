"""The annotation in the shapes that other programs read."""

import re
from typing import Any

from spacy.tokens import Doc, Span

from .document.results import Mention
from .document.view import resolved_view
from .errors import AnaphoraError
from .rewriting.resolve import resolve_text

VERSION = 1


def to_dict(doc: Doc) -> dict[str, Any]:
    """The annotation as plain JSON data. A mention is named by its characters, `[start, end]`."""
    view = resolved_view(doc)
    return {
        "version": VERSION,
        "text": view.text,
        "resolved": resolve_text(doc).text,
        "clusters": [[_range(each) for each in cluster.mentions] for cluster in view.clusters],
        "main_mentions": [_range(cluster.main) for cluster in view.clusters],
        "entities": [
            {"name": cluster.name, "type": cluster.type, "aliases": list(cluster.aliases)}
            for cluster in view.clusters
        ],
        "quotes": [
            {
                "start": quote.start_char,
                "end": quote.end_char,
                "speaker": quote.speaker and _range(quote.speaker),
            }
            for quote in view.quotes or ()
        ],
        "zeros": [
            {
                "verb": [stored.start, stored.end],
                "person": zero.person,
                "number": zero.number,
                "antecedents": [_range(antecedent) for antecedent in zero.antecedents],
                "probability": zero.probability,
            }
            for zero, stored in zip(view.zeros, view.stored_zeros.all, strict=True)
        ],
        "mentions": [
            {
                "start": mention.start_char,
                "end": mention.end_char,
                "text": mention.text,
                "kind": mention.kind,
                "is_anaphor": mention.is_anaphor,
                "head": _head(mention),
                "members": [_range(member) for member in mention.members],
            }
            for mention in view.mentions
        ],
        "links": [
            {
                "anaphor": _range(link.anaphor),
                "antecedents": [_range(antecedent) for antecedent in link.antecedents],
                "relation": link.relation,
                "probability": link.probability,
            }
            for link in view.links
        ],
    }


def write_coref_clusters(doc: Doc, *, prefix: str = "coref_clusters") -> Doc:
    """Put each cluster in `doc.spans`, as "coref_clusters_1" and so on, and return the Doc.

    Numbered groups with that prefix are replaced. A clitic is given as the token that holds it.
    """
    view = resolved_view(doc)
    if not isinstance(prefix, str) or not prefix:
        raise AnaphoraError(f"The prefix of the groups must be a name, not {prefix!r}.")
    numbered = re.compile(rf"{re.escape(prefix)}_\d+")
    for key in [key for key in doc.spans if numbered.fullmatch(key)]:
        del doc.spans[key]
    for number, cluster in enumerate(view.clusters, 1):
        spans: dict[tuple[int, int], Span] = {}
        for span in (mention.span for mention in cluster.mentions):
            spans[span.start, span.end] = span
        doc.spans[f"{prefix}_{number}"] = list(spans.values())
    return doc


def _range(mention: Mention) -> list[int]:
    return [mention.start_char, mention.end_char]


def _head(mention: Mention) -> list[int]:
    head = mention.head
    return [max(head.idx, mention.start_char), min(head.idx + len(head), mention.end_char)]
