"""The model-labelled anaphors of assets/bosque, joined to the text of Bosque."""

import csv
import re
from collections import defaultdict
from pathlib import Path

from ...corpora.builder import RecordBuilder
from ...corpora.report import Report
from ...document.annotation import Relation
from ...document.record import Range, Record
from . import ASSETS

LABELS = ASSETS / "bosque/labels.tsv"
Label = dict[str, str]


def read_labels(file: Path) -> list[Label]:
    with file.open(encoding="utf8", newline="") as lines:
        return list(csv.DictReader(lines, delimiter="\t"))


def read(files: list[Path], report: Report) -> list[Record]:
    extracts, labels = read_extracts(files), defaultdict(list)
    for label in read_labels(LABELS):
        labels[_extract(label["sentence"])].append(label)
    return [_to_record(name, extracts[name], own, report) for name, own in labels.items()]


def read_unlabelled(files: list[Path]) -> list[Record]:
    texts = {name: " ".join(own.values()) for name, own in read_extracts(files).items()}
    return [Record(name, text, (), coverage="mentions") for name, text in texts.items()]


def read_extracts(files: list[Path]) -> dict[str, dict[str, str]]:
    extracts: dict[str, dict[str, str]] = defaultdict(dict)
    for file in files:
        for block in file.read_text(encoding="utf8").split("\n\n"):
            comments = dict(re.findall(r"^# (sent_id|text) = (.*)$", block, re.MULTILINE))
            if comments:
                extracts[_extract(comments["sent_id"])][comments["sent_id"]] = comments["text"]
    return extracts


def _extract(sentence: str) -> str:
    return sentence.rsplit("-", 1)[0]


def _to_record(name: str, sentences: dict[str, str], labels: list[Label], report: Report) -> Record:
    origins, text = {}, ""
    for sentence, words in sentences.items():
        origins[sentence] = len(text)
        text += words + " "

    def place(sentence: str, start: str, end: str) -> Range:
        return origins[sentence] + int(start), origins[sentence] + int(end)

    builder = RecordBuilder(name, text.rstrip(), path=LABELS, report=report)
    listed: set[Range] = set()

    def add(span: Range) -> Range:
        if span not in listed:
            listed.add(span)
            builder.add_mention(span, span)
        return span

    # Pronouns of one unnamed entity corefer, and the labels do not say which: they stay unlabelled.
    for label in (label for label in labels if label["use"] != "outside"):
        anaphor = place(label["sentence"], label["start"], label["end"])
        antecedents = [
            sorted(place(*part.split(":")) for part in antecedent.split("+"))
            for antecedent in label["antecedents"].split()
            if antecedent != "_"
        ]
        # A joint antecedent runs from its first head to its last, unless other clauses intervene.
        spans = [(parts[0][0], parts[-1][1]) for parts in antecedents]
        if any(
            len(p) > 1 and _is_split(text[a:b])
            for p, (a, b) in zip(antecedents, spans, strict=True)
        ):
            fullest = max(antecedents, key=len)
            builder.add_reference(anaphor, fullest, Relation.SPLIT)
        elif label["use"] == "sense":
            builder.add_reference(anaphor, spans[:1], Relation.SENSE)
        else:
            add(anaphor)
            for span in spans:
                builder.merge(anaphor, add(span))
    return builder.build(coverage="entities")


def _is_split(between: str) -> bool:
    return not re.search(r"\b(e|ou|nem)\b", between) or bool(re.search(r"[.!?] [A-ZÀ-Ú«]", between))
