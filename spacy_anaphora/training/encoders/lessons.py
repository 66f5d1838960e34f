"""Lessons: texts as the arrays that the trainer reads, so that it needs no parser and no corpus."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import srsly
from numpy.typing import NDArray

from ...document.annotation import Bools, Floats, Ints
from ...errors import AnaphoraError
from ...files import write_atomically
from ...systems.encoder.pieces import Pieces
from ...systems.neural.encoding import Chunk

VERSION = 1


@dataclass(frozen=True)
class Lesson:
    """One text."""

    ids: Ints
    places: Ints
    """For each mention, its first, last and head piece."""
    mention_rows: NDArray[np.int16]
    is_pronoun: Bools
    """For each mention, whether it is a third-person pronoun."""
    types: Ints
    """For each mention, the number of its class in `gum_types.TYPES`, or -1 if unknown."""
    anaphor: Ints
    candidate: Ints
    pair_rows: NDArray[np.int16]
    is_right: Bools
    is_judged: Bools
    """For each pair. An anaphor with no judged pair is unlabelled."""
    teacher_vectors: Floats | None = None
    teacher_scores: Floats | None = None

    @property
    def pieces(self) -> Pieces:
        return Pieces(self.ids, np.array([0, len(self.ids)]), self.places.astype(np.int64))

    @property
    def chunk(self) -> Chunk:
        return Chunk(
            slice(None),
            np.arange(len(self.places)),
            self.mention_rows.astype(np.int32),
            self.anaphor.astype(np.int64),
            self.candidate.astype(np.int64),
            self.pair_rows.astype(np.int32),
        )


def write_lessons(file: Path, lessons: Iterable[Lesson]) -> None:
    content = {"format": VERSION, "lessons": [vars(lesson) for lesson in lessons]}
    write_atomically(file, srsly.msgpack_dumps(content))


def read_lessons(file: Path) -> list[Lesson]:
    if not file.is_file():
        raise AnaphoraError(f"There are no lessons at {file}. The command `lessons` makes them.")
    content = srsly.msgpack_loads(file.read_bytes())
    if content.get("format") != VERSION:
        raise AnaphoraError(f"{file} holds no lessons of this release. Make them again.")
    return [Lesson(**lesson) for lesson in content["lessons"]]
