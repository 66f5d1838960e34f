"""A corpus divided by document into train, dev and test."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from ..document.record import Record
from ..errors import AnaphoraError
from .equivalence import join_groups

PARTS = ("train", "dev", "test")

_PART_SUFFIX = re.compile(r"_part\d+$")
_NAMES = {"train": "train|training", "dev": "dev|development|val|valid|validation", "test": "test"}


def text_key(record: Record) -> bytes:
    """Equal for texts that differ only in white space."""
    return hashlib.sha256(record.visible_text.encode()).digest()


def split_records(
    records: Sequence[Record], *, dev: float, test: float, seed: int
) -> dict[str, list[Record]]:
    """`dev` and `test` are shares of the documents. One above 0 gives at least one document.

    The draw is by a hash of the seed and the text, so the order of the files does not matter, and
    a corpus that grows keeps most documents where they were.
    """
    if min(dev, test) < 0 or dev + test >= 1:
        raise AnaphoraError(
            f"The shares are {dev} for dev and {test} for test. They must be fractions, "
            "such as 0.1, that leave some documents to train on."
        )
    groups = _inseparable(records)
    draws = [hashlib.sha256(b"%d" % seed + text_key(record)).digest() for record in records]
    groups.sort(key=lambda group: min(draws[n] for n in group))
    n_dev, n_test = (max(round(share * len(groups)), 1) if share else 0 for share in (dev, test))
    if n_dev + n_test >= len(groups):
        raise AnaphoraError(
            f"{len(groups)} distinct document(s) are too few to give {n_dev} to dev and {n_test} "
            "to test, and still train. Add documents, or lower the shares."
        )
    # Dev and test are drawn from opposite ends, so that a change of one leaves the other alone.
    last = len(groups) - n_test
    drawn = zip(PARTS, (groups[n_dev:last], groups[:n_dev], groups[last:]), strict=True)
    return {
        part: [records[n] for n in sorted(n for group in own for n in group)]
        for part, own in drawn
        if own
    }


def _inseparable(records: Sequence[Record]) -> list[list[int]]:
    """Copies of a text, and the parts of one CoNLL document, would leak from train into dev."""
    wholes = [_PART_SUFFIX.sub("", record.id) for record in records]
    divided = {whole for whole, record in zip(wholes, records, strict=True) if whole != record.id}
    keys = [text_key(record) for record in records]
    parts = [(key, whole) for key, whole in zip(keys, wholes, strict=True) if whole in divided]
    same = join_groups([*parts, *([key] for key in keys)])
    groups: dict[object, list[int]] = {}
    for n, key in enumerate(keys):
        groups.setdefault(same[key], []).append(n)
    return list(groups.values())


def given_split(folder: Path) -> dict[str, Path]:
    """The files or subfolders that are named as parts. Empty unless train and dev are there."""
    found = {
        part: [path for path in folder.glob("*") if re.fullmatch(names, path.stem.lower())]
        for part, names in _NAMES.items()
    }
    if not (found["train"] and found["dev"]):
        return {}
    for part, paths in found.items():
        if len(paths) > 1:
            listing = " and ".join(sorted(map(str, paths)))
            raise AnaphoraError(f"{listing} could each be {part}. Put them in a subfolder {part}.")
    return {part: paths[0] for part, paths in found.items() if paths}
