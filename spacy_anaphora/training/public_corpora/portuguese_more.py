"""The model-labelled Portuguese passages, as sets to train on and to calibrate on."""

import tempfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ...corpora.formats import write_corpus
from ...corpora.report import Report
from ...document.record import Record
from . import portuguese, portuguese_labels
from .preparing import unpack

_TEXTS = {
    "eltec": r"level1/.+",
    "machado": r"(?:contos|cronica|romance)/.+",
    "parlamento": r"transcricoes/txt/12/.+",
    "ntrex": r"DOCUMENT_IDS\.tsv|NTREX-128/.+-ref\.por.+",
}
MEMBERS = portuguese.MEMBERS | {
    "wikipedia-pt.zip": ("text-pt/wikipedia", r"/((?:test|valid)\.txt)$"),
    **{f"{name}.zip": (f"text-pt/{name}", rf"/((?:{files})\b)$") for name, files in _TEXTS.items()},
}
_WITHOUT_LICENCE = ("corref", "parliament")
_IN_OTHER_SETS = ("bosque", "corref")
_HELD_OUT_ONE_IN = 10


def prepare_more(
    output: Path, *, local: Path | None, documents: int, report: Report
) -> Iterator[tuple[str, int]]:
    """Write each set as a .spacy file, and yield its name and its number of documents."""
    sets = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        for record in portuguese_labels.read(local or unpack(MEMBERS, Path(scratch))):
            sets[_set_of(record)].append(record)
    for name, records in sets.items():
        records = records[: documents or None]
        write_corpus(records, output / f"{name}.spacy", lang="pt", report=report)
        yield name, len(records)


def _set_of(record: Record) -> str:
    genre = record.id.partition("/")[0]
    if genre not in _IN_OTHER_SETS and zlib.crc32(record.text.encode()) % _HELD_OUT_ONE_IN == 0:
        return "held-out"
    return "labelled/no-licence" if genre in _WITHOUT_LICENCE else "labelled/licensed"
