"""Which of our mentions stands for each gold mention.

Boundaries differ with the parser and the corpus, so a gold mention is matched by its head.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc

from ..document import storage
from ..document.annotation import Ints, Mentions, Relation
from ..document.arrays import best_of_each, expand_ranges
from ..document.tokens import Tokens
from ..errors import AnaphoraError
from .table import MentionTable, join_mentions


@dataclass(frozen=True)
class Reference:
    """The gold annotation of a batch, with the batch's offsets."""

    mentions: Mentions
    cluster: Ints
    links: Ints
    """The links other than identity, as three rows: anaphors, antecedents and relations."""
    coverage: NDArray[np.str_]
    """For each Doc."""


def read_references(tokens: Tokens, references: Sequence[Doc]) -> Reference:
    """`references` hold the same texts as the batch, in any tokenisation."""
    per_doc, clusters, links = [], [], []
    offset = 0
    for doc, reference in zip(tokens.docs, references, strict=True):
        mentions = storage.read_mentions(reference)
        resolution = None if mentions is None else storage.read_resolution(reference, mentions)
        if mentions is None or resolution is None:
            raise AnaphoraError(
                f"The reference Doc that starts {reference[:8].text!r} has no gold clusters. "
                "Make the corpus with `python -m spacy_anaphora convert`, and read it without "
                "gold_preproc or max_length."
            )
        if doc.text != reference.text:
            raise AnaphoraError(
                f"The reference Doc that starts {reference[:8].text!r} differs in text from the "
                "predicted one. Mentions are compared by character, so the texts must be equal."
            )
        ends = np.stack([resolution.anaphor, resolution.antecedent]) + offset
        per_doc.append(mentions)
        clusters.append(resolution.cluster + offset)
        is_other = resolution.relation != Relation.IDENTITY
        links.append(np.vstack([ends, resolution.relation])[:, is_other])
        offset += len(mentions)
    return Reference(
        mentions=join_mentions(tokens, per_doc),
        cluster=np.concatenate(clusters),
        links=np.concatenate(links, axis=1),
        coverage=np.array([storage.read_coverage(reference) for reference in references]),
    )


def align(table: MentionTable, gold: Mentions, *, one_to_one: bool = True) -> Ints:
    """For each gold mention (with the batch's offsets), a row of the table or -1.

    A match is the same range, or else has the gold range's top word as its head or root. The
    greatest overlap decides between "Ann" and "Ann and Bo".
    """
    tokens, ours = table.tokens, table.mentions
    first, stop = tokens.covering(gold.start, gold.end)
    top = np.where(stop > first, tokens.root_of(first, stop), -1)
    words = np.concatenate([table.root, table.head])
    # In "a sua" no word is above the other, and ours is the last.
    top = np.where(np.isin(top, words) | (stop - first != 2), top, stop - 1)
    order = np.argsort(words, kind="stable")
    sought, at = expand_ranges(
        np.searchsorted(words[order], top), np.searchsorted(words[order], top, side="right")
    )
    exact = ours.find(gold.start, gold.end)
    sought = np.concatenate([sought, np.flatnonzero(exact >= 0)])
    row = np.concatenate([order[at] % max(len(table), 1), exact[exact >= 0]])

    starts, ends = (gold.start[sought], ours.start[row]), (gold.end[sought], ours.end[row])
    overlap = (np.minimum(*ends) - np.maximum(*starts)) / (np.maximum(*ends) - np.minimum(*starts))
    kept = np.flatnonzero(overlap > 0)
    for side in (sought, row) if one_to_one else (sought,):
        kept = kept[best_of_each(side[kept], overlap[kept])]
    rows = np.full(len(gold), -1)
    rows[sought[kept]] = row[kept]
    return rows
