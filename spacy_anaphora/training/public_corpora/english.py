"""OntoGUM, LitBank and GAP."""

import re
from dataclasses import replace
from pathlib import Path

from ...corpora.formats import read_corpus
from ...corpora.report import Report
from ...document.record import Record

MEMBERS = {
    "gum.zip": ("gum", r"^[^/]+/(splits\.md|coref/ontogum/conllu/\w+\.conllu)$"),
    "litbank.zip": ("litbank", r"^[^/]+/(coref/conll/[^/]+\.conll)$"),
    "litbank-folds.zip": ("litbank", r"/(litbank_tenfold_splits/0/\w+\.ids)$"),
    "gap.zip": ("gap", r"^[^/]+/(gap-\w+\.tsv)$"),
}
SHA256 = "4c7bc391733033eafdd4bf2eca96436b9820a859a3f8a48e4b9a1edaf801946e"


def list_files(root: Path) -> dict[str, list[Path]]:
    sets = {}
    for section in (root / "gum/splits.md").read_text(encoding="utf8").split("\n## ")[1:]:
        split = section.split()[0]
        if split in ("train", "dev", "test"):
            # The Reddit documents are published without their text.
            names = re.findall(r"GUM_(?!reddit)\w+", section)
            folder = root / "gum/coref/ontogum/conllu"
            sets[f"{split}/ontogum"] = [folder / f"{name}.conllu" for name in names]
    for split, gap in (("train", "development"), ("dev", "validation")):
        ids = (root / f"litbank/litbank_tenfold_splits/0/{split}.ids").read_text(encoding="utf8")
        folder = root / "litbank/coref/conll"
        sets[f"{split}/litbank"] = [(folder / name).with_suffix(".conll") for name in ids.split()]
        sets[f"{split}/gap"] = [root / f"gap/gap-{gap}.tsv"]
    return sets


def is_non_commercial(file: Path) -> bool:
    return re.match("GUM_(essay|fiction|letter|podcast|whow)_", file.name) is not None


def read(name: str, files: list[Path], report: Report) -> list[Record]:
    records = [each for file in files for each in read_corpus(file, lang="en", report=report)]
    if name.endswith("litbank"):
        return [replace(record, coverage="entities") for record in records]
    return records
