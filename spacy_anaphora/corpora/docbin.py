"""spaCy's .spacy files. They are compressed msgpack, so reading one runs no code."""

import re
import struct
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..document import storage
from ..document.record import Record
from ..errors import AnaphoraError
from .builder import RecordBuilder
from .docs import blank_pipeline, doc_segments, doc_to_record, record_to_doc
from .report import Report, broken

# Where spacy-experimental keeps a cluster.
_NUMBERED_GROUP = re.compile(r"coref_clusters_\d+")
# spaCy checks little of what it loads, so damage surfaces as any of these.
_DAMAGE = (
    ValueError,
    LookupError,
    TypeError,
    ArithmeticError,
    AssertionError,
    AttributeError,
    struct.error,
)


def recognise(path: Path, head: str) -> bool:
    if not head.startswith("x"):
        return False
    with path.open("rb") as file:
        start = file.read(1024)
    try:
        return b"\xa5attrs" in zlib.decompressobj().decompress(start, 64)
    except zlib.error:
        return False


def read(path: Path, *, lang: str, report: Report) -> Iterator[Record]:
    annotated, plain = 0, []
    for number, doc in enumerate(_load(path), 1):
        default_id = f"{path.stem}_{number}"
        if storage.has_annotation(doc):
            annotated += 1
            yield _own_record(doc, default_id, path, number, report)
            continue
        keys = [key for key in doc.spans if _NUMBERED_GROUP.fullmatch(key)]
        if keys:
            annotated += 1
        else:
            plain.append(number)
        builder = RecordBuilder(default_id, doc.text, path=path, report=report)
        for key in keys:
            for span in doc.spans[key]:
                builder.add_mention(key, (span.start_char, span.end_char))
        tokens, sentences = doc_segments(doc)
        yield builder.build(tokens=tokens, sentences=sentences)
    if plain and not annotated:
        raise broken(path, None, "none of its Docs holds anaphora or coreference annotation.")
    for number in plain:
        report.note("Doc without annotation", path, None, f"number {number}")


def write(records: Iterable[Record], *, lang: str, report: Report) -> bytes:
    nlp = blank_pipeline(lang)
    return DocBin(docs=(record_to_doc(record, nlp) for record in records)).to_bytes()


def _load(path: Path) -> Iterator[Doc]:
    try:
        docbin = DocBin().from_bytes(path.read_bytes())
        docbin.user_data = []  # not needed, and other packages register decoders for it
        yield from docbin.get_docs(Vocab())
    except _DAMAGE as error:
        cause = f"not a .spacy file, or a damaged one ({type(error).__name__}: {error})"
        raise broken(path, None, cause) from error


def _own_record(doc: Doc, default_id: str, path: Path, number: int, report: Report) -> Record:
    try:
        record = doc_to_record(doc)
    except (AnaphoraError, *_DAMAGE) as error:
        raise broken(path, None, f"Doc number {number}: {error}") from error
    # The file's offsets are as open to damage as those of any other format.
    builder = RecordBuilder(record.id or default_id, record.text, path=path, report=report)
    for chain, cluster in enumerate(record.clusters):
        for span in cluster:
            builder.add_mention(chain, span, head=record.heads.get(span))
    for reference in record.references:
        builder.add_reference(reference.anaphor, reference.antecedents, reference.relation)
    for span in record.linked:
        if span in record.heads:
            builder.set_head(span, record.heads[span])
    for zero in record.zeros:
        builder.add_zero(zero)
    return builder.build(
        tokens=record.tokens,
        sentences=record.sentences,
        coverage=record.coverage,
        other_verbs=record.other_verbs,
    )
