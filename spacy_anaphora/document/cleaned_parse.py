"""The parse of a cleaned view, for a Doc that has left its pipeline.

It is kept in the `attrs` of one empty span group, so it travels with the Doc's bytes. JSON and
`Doc.from_docs` drop those; then the view borrows what it can of the Doc's own parse.
"""

import zlib
from typing import Any

import numpy as np
from spacy.attrs import IDX, LENGTH
from spacy.tokens import Doc, SpanGroup

from ..errors import AnaphoraError
from .cleaning.offsets import Cleaning
from .storage import CLEANED_KEY as KEY
from .tokens import INSIDE_ENTITY, text_of

VERSION = 1

Saved = dict[str, Any]


def pack(parsed: Doc, cleaning: Cleaning, original: str) -> Saved:
    return {
        "version": VERSION,
        "checksum": _checksum(original),
        "cleaning": cleaning.to_plain_data(),
        "parse": zlib.compress(parsed.to_bytes(exclude=["spans", "tensor", "user_data"]), 1),
    }


def write(doc: Doc, saved: Saved) -> None:
    doc.spans[KEY] = SpanGroup(doc, name=KEY, attrs=saved)


def read(doc: Doc) -> tuple[Doc, Cleaning, str] | None:
    """The view's Doc and cleaning, and the original text; None if the Doc has none of its own."""
    saved = doc.spans[KEY].attrs if KEY in doc.spans else None
    if not saved:
        return None
    if saved["version"] > VERSION:
        raise AnaphoraError("This Doc's cleaned view is in a newer format. Upgrade spacy_anaphora.")
    if saved["checksum"] != _checksum(text := text_of(doc)):
        return None
    parsed = Doc(doc.vocab).from_bytes(zlib.decompress(saved["parse"]))
    return parsed, Cleaning.from_plain_data(saved["cleaning"]), text


def borrow(doc: Doc, cleaning: Cleaning) -> Doc:
    """The cleaned text, cut and labelled as the Doc is. A token that is all markup drops out."""
    text = cleaning.text
    start, length = doc.to_array([IDX, LENGTH]).astype(np.int64).reshape(-1, 2).T
    first, stop = cleaning.ranges_to_clean(start, start + length)
    words: list[str] = []
    owners: list[int | None] = []
    at = 0
    for i, (left, right) in enumerate(zip(first.tolist(), stop.tolist(), strict=True)):
        if text[max(left, at) : right].strip():
            if at < left:
                words.append(text[at:left])
                owners.append(None)
            words.append(text[max(left, at) : right])
            owners.append(i)
            at = right
    if at < len(text):
        words.append(text[at:])
        owners.append(None)
    borrowed = Doc(doc.vocab, words=words, spaces=[False] * len(words))
    return _label(borrowed, doc, {i: n for n, i in enumerate(owners) if i is not None})


def _label(borrowed: Doc, doc: Doc, places: dict[int, int]) -> Doc:
    """`places` says which token of `borrowed` stands for a token of `doc`."""
    names: list[int | str] = ["HEAD", "DEP", "POS", "TAG", "LEMMA", "MORPH", "ENT_IOB", "ENT_TYPE"]
    labels: Any = np.zeros((len(borrowed), len(names)), dtype=np.uint64)
    labels[list(places.values())] = doc.to_array(names).reshape(-1, len(names))[list(places)]
    heads = np.arange(len(borrowed)) - 1
    for i, n in places.items():
        above = (places[each.i] for each in doc[i].ancestors if each.i in places)
        heads[n] = next(above, n)
    # What lies between the words hangs from the word before, and is in its name if the next is.
    for n in sorted(set(range(1, len(borrowed))) - set(places.values())):
        labels[n, 1] = doc.vocab.strings.add("dep") if labels[n - 1, 1] else 0
        if n + 1 < len(borrowed) and labels[n + 1, -2] == INSIDE_ENTITY:
            labels[n, -2:] = labels[n + 1, -2:]
    labels[:, 0] = (heads.clip(min=0) - np.arange(len(borrowed))).astype(np.uint64)
    return borrowed.from_array(names, labels)


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode("utf8", "surrogatepass"))
