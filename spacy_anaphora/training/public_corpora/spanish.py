"""AnCora, to train on and to score on."""

import csv
import zlib
from pathlib import Path

from ...corpora.formats import read_corpus
from ...corpora.report import Report
from ...document.record import Record
from . import ASSETS

MEMBERS = {
    "ancora.zip": ("ancora-es/ancora-3.0.1es", r"/ancora-3\.0\.1es/(CESS-[\w-]+/[^/]+\.xml)$")
}
SHA256 = "9e2f1c10cd89e597154f23ce55ef114241a3f46a8986e969b1022b99ccd64602"

# The documents that are dev or test in Universal Dependencies, so that its parsers never saw them.
_SPLITS = ASSETS / "ancora/splits.tsv"
_HELD_OUT_ONE_IN = 8
_SETS = {"train": "train/ancora", "held-out": "held-out", "dev": "dev/ancora"}


def list_files(root: Path) -> dict[str, list[Path]]:
    """Some of the training part is held out, for partition_ranker. The test part is left unused."""
    with _SPLITS.open(encoding="utf8", newline="") as lines:
        parts = dict(csv.reader(lines, delimiter="\t"))
    sets: dict[str, list[Path]] = {name: [] for name in _SETS.values()}
    for file in sorted(root.glob("ancora-es/*/CESS-*/*.xml"), key=Path.as_posix):
        name = f"{file.parent.name}/{file.name}"
        is_held_out = zlib.crc32(name.encode()) % _HELD_OUT_ONE_IN == 0
        part = parts.get(name, "held-out" if is_held_out else "train")
        if part != "test":
            sets[_SETS[part]].append(file)
    return sets


def is_non_commercial(file: Path) -> bool:
    return False


def read(name: str, files: list[Path], report: Report) -> list[Record]:
    """A few texts were never annotated for coreference."""
    records = (each for file in files for each in read_corpus(file, lang="es", report=report))
    return [record for record in records if any(len(cluster) > 1 for cluster in record.clusters)]
