"""What the `anaphora_*` extensions return. None means that the stage has not run."""

from spacy.tokens import Doc, Span, Token

from . import storage
from .cleaned import readable
from .results import Cluster, Link, Mention, Quote, Zero
from .view import linked_view, view_of


def get_mentions(doc: Doc) -> tuple[Mention, ...] | None:
    view = view_of(doc)
    return None if view is None else view.mentions


def get_candidates(doc: Doc) -> tuple[tuple[Mention, tuple[Mention, ...]], ...] | None:
    view, pairs = view_of(doc), storage.read_candidates(doc)
    if view is None or pairs is None:
        return None
    found: dict[int, list[Mention]] = {}
    for anaphor, candidate in zip(pairs.anaphor.tolist(), pairs.candidate.tolist(), strict=True):
        found.setdefault(anaphor, []).append(view.mentions[candidate])
    return tuple((view.mentions[row], tuple(own)) for row, own in found.items())


def get_links(doc: Doc) -> tuple[Link, ...] | None:
    view = linked_view(doc)
    return None if view is None else view.links


def get_clusters(doc: Doc) -> tuple[Cluster, ...] | None:
    view = linked_view(doc)
    return None if view is None else view.clusters


def get_quotes(doc: Doc) -> tuple[Quote, ...] | None:
    view = linked_view(doc)
    return None if view is None else view.quotes


def get_zeros(doc: Doc) -> tuple[Zero, ...] | None:
    view = view_of(doc)
    return None if view is None else view.zeros


def get_antecedents(words: Span | Token) -> tuple[Mention, ...] | None:
    view = linked_view(words.doc)
    return None if view is None else view.antecedents_of(view.row_at(*_characters(words)))


def get_cluster(words: Span | Token) -> Cluster | None:
    view = linked_view(words.doc)
    return None if view is None else view.cluster_of(view.row_at(*_characters(words)))


def _characters(words: Span | Token) -> tuple[int, int]:
    """Less the markup at their edges, as a tokenizer leaves it in "Lee](https://example.org"."""
    if isinstance(words, Token):
        start, end = words.idx, words.idx + len(words)
    else:
        start, end = words.start_char, words.end_char
    if storage.CLEANED_KEY not in words.doc.spans:
        return start, end
    view = readable(words.doc)
    return view.to_original(*view.to_clean(start, end))
