"""What GUM's own layer says of each mention, beyond the clusters of OntoGUM.

It also marks singletons, and gives each mention a type. An encoder learns to tell these classes
beside its main task, which shows it what a phrase refers to, and whether it refers at all.
"""

import re
from pathlib import Path

from spacy.tokens import Doc

from ...corpora.conll.conllu import read_documents
from ...corpora.conll.corefud import DocumentReader
from ...corpora.report import Report
from ...errors import AnaphoraError

TYPES_KEY = "mention_types"
TYPES = (
    *("person", "organization", "place", "animal", "plant", "object", "substance"),
    *("time", "event", "abstract", "predicate", "split", "none"),
)
_OPENING = re.compile(r"\((\d+)-(\w+)-([^()]*)")


def add_types(doc: Doc, file: Path, report: Report) -> None:
    """Put the mentions of a file of gum/dep on the Doc of the same text, labelled by class."""
    (document,) = read_documents(file, report)
    if document.text != doc.text:
        raise AnaphoraError(f"{file} does not hold the text of its OntoGUM document.")
    reader = DocumentReader(document, file, report)
    split = {reference.anaphor for reference in reader.record().references}
    spans = []
    for n, word in enumerate(document.words):
        for entity, kind, rest in _OPENING.findall(word.misc.get("Entity", "")):
            if place := reader.opened_at.get((n, entity)):
                label = "split" if place in split else "predicate" if "-pred" in rest else kind
                spans.append(doc.char_span(*place, label, alignment_mode="expand"))
    doc.spans[TYPES_KEY] = [span for span in spans if span is not None]
