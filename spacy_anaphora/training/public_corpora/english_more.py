"""The further English sets that the teacher and the student learn from.

What a corpus leaves unannotated is unlabelled, never a negative: each record's coverage says so.
"""

import random
import re
import tempfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import spacy
import srsly
from spacy.tokens import DocBin

from ...corpora.docs import record_to_doc
from ...corpora.formats import read_corpus
from ...corpora.report import Report
from ...document.record import Record
from ...files import write_atomically
from . import ASSETS, constructions, english
from .english_texts import SOURCES, read_passages
from .gender_swap import swap_genders
from .gum_types import add_types
from .passages import parse_groups, read_label_rows
from .preparing import sample, unpack

_TEXTS = {
    **dict.fromkeys(("oanc-1", "oanc-2"), ("oanc", r"(?:written_2|technical)/.+")),
    "masc": ("masc", r"metadata/.+"),
    "wikipedia-en": ("wikipedia", r"text/AA/.+"),
    "qmsum": ("qmsum", r"data/\w+/all/.+"),
    "openstax-history": ("openstax-history", r"contents/.+"),
    "onestop": ("onestop", r"Texts-SeparatedByReadingLevel/.+"),
    "18f-handbook": ("18f-handbook", r"pages/.+"),
    "rust-book": ("rust-book", r"src/.+"),
    "pratham": ("pratham", r"en/.+"),
    "pkd": ("pkd", r"src/epub/text/.+"),
}
MEMBERS = english.MEMBERS | {
    "gum.zip": ("gum", r"^[^/]+/(splits\.md|(?:coref/ontogum/conllu|dep)/\w+\.conllu)$"),
    "tne.zip": ("tne", r"^[^/]+/(data/train-v1\.1\.jsonl\.gz)$"),
    "gicoref.zip": ("gicoref", r"^[^/]+/(GICoref/coref\.combo\.conll)$"),
    "qa-it.zip": ("qa-it", r"^[^/]+/(qa-it-v1\.0\.tsv)$"),
    **{f"{n}.zip": (f"text-en/{d}", rf"^[^/]+/({p}\w)$") for n, (d, p) in _TEXTS.items()},
}
_HELD_OUT_ONE_IN = 14
_LONGEST_PASSAGE = 900
_PRONOUN = re.compile(r"(?i)\b(he|him|his|she|her|it|its|they|them|their)\b")


def prepare_more(
    output: Path,
    *,
    local: Path | None,
    base: str,
    words: int,
    news: int,
    documents: int,
    report: Report,
) -> Iterator[tuple[str, int]]:
    """Write each set as a .spacy file, and yield its name and its number of documents.

    `held-out` has some of the project's own texts of every genre, and is never trained on.
    `documents`, unless it is 0, is the most to keep in each set.
    """
    nlp = spacy.load(base)
    with tempfile.TemporaryDirectory() as scratch:
        root = local or unpack(MEMBERS, Path(scratch))
        passages = {
            name: text
            for genre in SOURCES
            for name, text in read_passages(root / "text-en", genre).items()
        }
        own = {"labelled": list(read_labelled(passages)), "written": list(read_written())}
        sets = {name: [r for r in records if not _is_held_out(r)] for name, records in own.items()}
        given = sample(sets["labelled"] + sets["written"], 4 * documents)
        parses = nlp.pipe((record.text for record in given), batch_size=8, disable=["ner"])
        sets["swapped"] = list(filter(None, map(swap_genders, given, parses)))
        sets["held-out"] = [r for records in own.values() for r in records if _is_held_out(r)]
        sets["unlabelled"] = choose_unlabelled(passages, {r.id for r in own["labelled"]}, words)
        every = list(read_tne(root / "tne/data/train-v1.1.jsonl.gz"))
        sets["tne"] = random.Random(0).sample(every, min(news, len(every)))
        sets["gicoref"] = list(read_gicoref(root / "gicoref/GICoref/coref.combo.conll", report))
        sets["qa-it"] = list(read_qa_it(root / "qa-it/qa-it-v1.0.tsv"))
        files = english.list_files(root)["train/ontogum"]
        files = sample([file for file in files if not english.is_non_commercial(file)], documents)
        sets["gum"] = english.read("train/ontogum", files, report)
        for name, records in sets.items():
            docs = [record_to_doc(record, nlp) for record in sample(records, documents)]
            for doc, file in zip(docs, files if name == "gum" else (), strict=False):
                add_types(doc, root / "gum/dep" / file.name, report)
            write_atomically(output / f"{name}.spacy", DocBin(docs=docs).to_bytes())
            yield name, len(docs)


def _is_held_out(record: Record) -> bool:
    return zlib.crc32(record.text.encode()) % _HELD_OUT_ONE_IN == 0


def read_labelled(passages: dict[str, str]) -> Iterator[Record]:
    """assets/english/README.md gives the format."""
    for name, (groups,) in read_label_rows(ASSETS / "english/labels", passages):
        yield Record(name, passages[name], parse_groups(groups))


def read_written() -> Iterator[Record]:
    for file in sorted((ASSETS / "english/written").glob("*.txt")):
        for n, marked in enumerate(file.read_text(encoding="utf8").split("\n===\n")):
            yield Record(f"{file.stem}/{n}", *constructions.unmark(marked.strip()))


def choose_unlabelled(passages: dict[str, str], taken: set[str], words: int) -> list[Record]:
    """A random choice that favours passages with many pronouns, and genres with few passages."""
    chance = random.Random(0)
    sizes = {genre: sum(name.startswith(f"{genre}/") for name in passages) for genre in SOURCES}

    def worth(name: str) -> float:
        density = len(_PRONOUN.findall(passages[name])) / len(passages[name].split())
        return density * chance.uniform(0.4, 1) / sizes[name.partition("/")[0]] ** 0.25

    records = []
    for name in sorted(passages, key=worth, reverse=True):
        length = len(passages[name].split())
        if name not in taken and length <= min(words, _LONGEST_PASSAGE):
            records.append(Record(name, passages[name], coverage="mentions"))
            words -= length
    return records


def read_tne(file: Path) -> Iterator[Record]:
    """TNE marks every base noun phrase, but only some pronouns. r1821 is also a text of GUM."""
    for entry in srsly.read_gzip_jsonl(file):
        places = {np["id"]: (np["first_char"], np["last_char"]) for np in entry["nps"]}
        clusters = (sorted({places[name] for name in each["members"]}) for each in entry["coref"])
        if entry["id"] != "r1821":
            yield Record(
                entry["id"], entry["text"], tuple(map(tuple, clusters)), coverage="phrases"
            )


def read_gicoref(file: Path, report: Report) -> Iterator[Record]:
    """Only people are marked. A few texts come twice, with another reading."""
    for record in read_corpus(file, lang="en", format="conll2012", report=report):
        if "_v2" not in record.id:
            yield replace(record, coverage="entities")


def read_qa_it(file: Path) -> Iterator[Record]:
    """An "it" that refers to nothing, or to no noun phrase, is an entity with no other mention."""
    for n, line in enumerate(file.read_text(encoding="utf8", errors="replace").splitlines()):
        *_, marked, classes = line.split("\t")
        marked = re.sub(r" (?=[,.?!:;)]|'\w|n't)", "", marked.replace(" >>>>> ", "\n"))
        text, (places,) = constructions.unmark(
            re.sub(r"\[\[(\w+)\]\]|[\[\]|]", lambda m: f"[{m[1]}]A" if m[1] else "", marked)
        )
        kinds = zip(places, classes.split(","), strict=False)
        if alone := tuple((place,) for place, kind in kinds if kind in "13"):
            yield Record(f"qa-it/{n}", text, alone, coverage="entities")
