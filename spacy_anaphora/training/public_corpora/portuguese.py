"""Corref-PT, Summ-it, Bosque and PetroGold to train on; ParCorFull and Porttinari to test on."""

import re
from dataclasses import replace
from pathlib import Path

from ...corpora.formats import read_corpus
from ...corpora.report import Report
from ...document.record import Record
from . import bosque_labels, treebanks

MEMBERS = {
    "corref-xml.zip": ("corref-pt/xml", r"/([^/]+\.txt\.xml)$"),
    "corref-txt.zip": ("corref-pt/txt", r"/([^/]+\.txt)$"),
    "summ-it.zip": ("summ-it/mmax", r"/(CIENCIA_\d+_\d+/[^/]+)$"),
    "bosque.zip": ("ud-bosque", r"^[^/]+/((?:not-to-release/documents/)?[\w-]+\.conllu)$"),
    "petrogold.zip": ("ud-petrogold", r"^[^/]+/([\w-]+\.conllu)$"),
    "porttinari.zip": ("ud-porttinari", r"^[^/]+/([\w-]+-dev\.conllu)$"),
    "parcor-full.zip": ("parcor-full", r"^[^/]+/(corpus/\w+/PT/.*[^/])$"),
}
SHA256 = "d129af92e994cb2d4dc137507364b98d3752de394f40ab2fb152dab9cf5ecbad"

# Corref-PT has several reports of each news event, which must not be parted. Of the events, every
# fifth is dev and every fifth is left unused; the other texts are named here.
_CORREF = {
    "train": r"D\d_C\d?[234789]_.*|Texto(11|17|20)|bo91106|dn81219|ex88405|mcarv1_2|text_(9917"
    "|72333|121169|220469|431048|937736|1029085|1481173|2077239|2132883|2448674|2555433|2668752"
    "|2775899|2798266|2845731|3051606|3747135|3956436|4006542|5307050)",
    "dev": r"D\d_C\d?[16]_.*|ex88(218|303|420)|id92101|text_(73050|408861|498957|3074136|4783778"
    "|4981769)",
}
_PARCOR = r"000_779|002_792|004_767|006_785|008_824|09|13|19|21|23"
_PRONOUN = re.compile(
    r"(?:[oa]s? )?(?:[dn]?el[ea]s?|[ln]?[oa]s?|lhes?|s[ei]|s(?:eu|ua)s?|que|quem|onde|qua(?:l|is))",
    re.IGNORECASE,
)


def list_files(root: Path) -> dict[str, list[Path]]:
    def find(glob: str, name: str = ".*") -> list[Path]:
        files = (file for file in root.glob(glob) if re.fullmatch(name, file.name.split(".")[0]))
        return sorted(files, key=Path.as_posix)

    # Upstream has the folder under not-to-release/. A local copy may have it at the top.
    extracts = find("ud-bosque/not-to-release/documents/*.conllu")
    extracts = extracts or find("ud-bosque/documents/*.conllu")
    return {
        "train/corref": find("corref-pt/xml/*.xml", _CORREF["train"]),
        "train/summ-it": find("summ-it/mmax/*/*.anno"),
        "train/bosque-labels": extracts,
        # spaCy's parser was trained on the rest of Bosque, and errs too seldom there to learn from.
        "train/bosque-trees": find("ud-bosque/*.conllu", ".*-(dev|test)"),
        "train/petrogold-trees": find("ud-petrogold/*.conllu", ".*-(dev|test)"),
        "unlabelled/bosque": extracts,
        "dev/corref": find("corref-pt/xml/*.xml", _CORREF["dev"]),
        "test/parcor": find("parcor-full/corpus/*/PT/*.mmax", _PARCOR),
        "test/porttinari-trees": find("ud-porttinari/*-dev.conllu"),
    }


def is_non_commercial(file: Path) -> bool:
    return False


def read(name: str, files: list[Path], report: Report) -> list[Record]:
    if name.startswith("unlabelled/"):
        return bosque_labels.read_unlabelled(files)
    if name.endswith("-labels"):
        return bosque_labels.read(files, report)
    if name.endswith("-trees"):
        return [each for file in files for each in treebanks.read(file, report)]
    records = [each for file in files for each in read_corpus(file, lang="pt", report=report)]
    return records if name.endswith("parcor") else [_without_lone_pronouns(r) for r in records]


def _without_lone_pronouns(record: Record) -> Record:
    """These corpora leave most pronouns unjudged, so one that is in no chain is unlabelled."""
    clusters = [
        cluster
        for cluster in record.clusters
        if len(cluster) > 1 or not _PRONOUN.fullmatch(record.text[slice(*cluster[0])])
    ]
    return replace(record, clusters=tuple(clusters), coverage="phrases")
