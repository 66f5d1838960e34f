"""Gold annotation, moved from a text to its cleaned view for training."""

from dataclasses import replace

import numpy as np
from spacy.tokens import Doc

from . import storage
from .annotation import Ints, Resolution, order_key
from .cleaned import CleanedView
from .zero_storage import Zeros, as_columns, read_zeros, write_zeros


def gold_on_view(reference: Doc, view: CleanedView) -> Doc:
    """A mention that the view leaves out, as in a block of code, goes with its links.

    A reference without gold, or of another text, is returned for `read_references` to refuse.
    """
    mentions = storage.read_mentions(reference)
    resolution = None if mentions is None else storage.read_resolution(reference, mentions)
    if mentions is None or resolution is None or reference.text != view.original:
        return reference
    start, end = view.cleaning.ranges_to_clean(mentions.start, mentions.end)
    left = np.flatnonzero([view.text[a:b].strip() != "" for a, b in zip(start, end, strict=True)])
    # Two mentions may differ only in their markup.
    rows = left[np.unique(order_key(start, end)[left], return_index=True)[1]]
    unknown = np.full(len(mentions), -1)
    moved = replace(mentions, start=start, end=end, head_start=unknown, head_end=unknown).take(rows)

    renumbered = unknown.copy()
    renumbered[rows] = np.arange(len(rows))
    anaphor, antecedent = renumbered[resolution.anaphor], renumbered[resolution.antecedent]
    links = np.flatnonzero((anaphor >= 0) & (antecedent >= 0))
    links = links[np.argsort(anaphor[links], kind="stable")]
    _, first, cluster = np.unique(resolution.cluster[rows], return_index=True, return_inverse=True)
    relation, probability = resolution.relation[links], resolution.probability[links]
    kept = Resolution(first[cluster], anaphor[links], antecedent[links], relation, probability)

    words, spaces = [each.text for each in view.doc], [bool(each.whitespace_) for each in view.doc]
    gold = Doc(reference.vocab, words=words, spaces=spaces)
    storage.write_mentions(gold, moved, coverage=storage.read_coverage(reference))
    storage.write_resolution(gold, moved, kept)
    write_zeros(gold, moved, _zeros_on_view(read_zeros(reference, mentions), view, renumbered))
    return gold


def _zeros_on_view(zeros: Zeros, view: CleanedView, renumbered: Ints) -> Zeros:
    """One whose antecedent the view leaves out is no longer judged."""
    moved = zeros.moved(*view.cleaning.ranges_to_clean(*zeros.ranges)).all
    left = [n for n, zero in enumerate(moved) if view.text[zero.start : zero.end].strip()]
    places = {old: new for new, old in enumerate(left)}
    kept = []
    for zero in (moved[n] for n in left):
        rows, earlier = renumbered[list(zero.antecedents)].tolist(), places.get(zero.earlier, -1)
        if -1 in rows or earlier < 0 <= zero.earlier:
            kept.append(replace(zero, antecedents=(), earlier=-1, is_judged=False))
        else:
            kept.append(replace(zero, antecedents=tuple(rows), earlier=earlier))
    others = zip(*view.cleaning.ranges_to_clean(*as_columns(zeros.other_verbs)), strict=True)
    return Zeros(kept, [(int(a), int(b)) for a, b in others if view.text[a:b].strip()])
