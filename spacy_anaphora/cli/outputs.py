"""What `resolve` writes. A Doc is encoded where it was resolved; one process then writes."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from spacy.tokens import Doc, DocBin

from ..corpora.conll.responses import keeps_source, write_response
from ..corpora.docs import blank_pipeline, doc_to_record
from ..corpora.formats import FORMATS, WRITABLE, file_stem, write_corpus
from ..corpora.json_files import dump_line
from ..corpora.report import Report, broken
from ..document import storage
from ..document.results import Cluster
from ..errors import AnaphoraError
from ..escapes import unguarded
from ..export import to_dict
from ..files import STREAM, is_stream, open_atomically, plain_cell, write_atomically
from ..rewriting.chunks import Chunk, named_entities, resolve_chunks, sentence_ranges
from ..rewriting.plan import STYLES, THRESHOLD, Options
from ..rewriting.resolve import resolve_text
from ..viewer.page import render
from .inputs import Reader, Text
from .reading import protect_inputs
from .terminal import show_clusters

_ENDINGS = {
    **{".txt": "text", ".html": "html", ".htm": "html", ".ndjson": "jsonl"},
    **{".csv": "csv", ".tsv": "tsv"},
    **{each.endings[0]: each.name for each in WRITABLE},
}
JSON_LINES = ("jsonl", "chunks")
_SEPARATORS = {"csv": ",", "tsv": "\t"}
_ENTITY_COLUMNS = ("id", "name", "type", "aliases", "count", "first_offset")
OUTPUTS = ("clusters", "chunks", "entities", "entities-json", *dict.fromkeys(_ENDINGS.values()))


@dataclass(frozen=True)
class Rewriting:
    """The options of resolved text and of chunks."""

    threshold: float = THRESHOLD
    style: str = STYLES[0]
    chunk_size: int = 1000

    def __post_init__(self) -> None:
        Options(threshold=self.threshold, style=self.style)

    def text(self, doc: Doc) -> str:
        return resolve_text(doc, threshold=self.threshold, style=self.style).text

    def chunks(self, doc: Doc) -> tuple[Chunk, ...]:
        ranges = sentence_ranges(doc, self.chunk_size)
        return resolve_chunks(doc, ranges, threshold=self.threshold, style=self.style)


@dataclass(frozen=True)
class Result:
    """`content` is a string, a row, a serialised DocBin or a Record, as the output needs."""

    id: str
    lang: str
    content: Any


def choose_output(name: str | None, path: Path | None) -> str:
    is_file = path is not None and not is_stream(path)
    name = name or _ENDINGS.get(
        path.suffix.lower() if path else "", None if is_file else "clusters"
    )
    if name not in OUTPUTS:
        cause = f"--to is {name!r}" if name else f"The ending of {path} names no output"
        raise AnaphoraError(f"{cause}. Give --to with one of: {', '.join(OUTPUTS)}.")
    if name == "entities" and path is not None and path.suffix.lower() == ".json":
        name = "entities-json"
    has_files = name in FORMATS and FORMATS[name].write is None
    if (has_files and not is_file) or (name == "spacy" and path is None):
        raise AnaphoraError(f"{name} cannot go to {path or 'standard output'}. Give --output.")
    if path is not None and path.is_dir() and not has_files and name != "text":
        raise broken(path, None, f"this is a folder, and {name} is one file. Name that file.")
    return name


def encode(doc: Doc, text: Text, output: str, *, colour: bool, rewriting: Rewriting) -> Result:
    """A resolved Doc as the form named `output` needs it, fit to send to another process."""
    id = str(text.id)
    meta = {"meta": text.meta} if text.meta else {}
    content: Any
    if output == "clusters":
        content = show_clusters(doc, id, colour=colour)
    elif output == "text":
        content = rewriting.text(doc)
    elif output == "jsonl":
        content = dump_line(
            {"id": text.id, **to_dict(doc), "resolved": rewriting.text(doc), **meta}
        )
    elif output == "chunks":
        chunks = enumerate(rewriting.chunks(doc))
        content = "".join(dump_line(_chunk(each, n, text) | meta) for n, each in chunks)
    elif output in _SEPARATORS:
        content = _row(doc, text, rewriting.text(doc))
    elif output.startswith("entities"):
        content = [_entity(cluster, text) for cluster in doc._.anaphora_clusters]
    elif output in ("html", "spacy"):
        storage.update_meta(doc, id=id)
        content = DocBin(docs=[doc]).to_bytes()
    else:
        content = replace(doc_to_record(doc), id=id)
        # A trial, so that a text which the format cannot hold fails alone, and not the whole file.
        format = FORMATS[output]
        if format.write:
            format.write([content], lang=doc.lang_, report=Report())
        elif format.write_files:
            format.write_files(content, lang=doc.lang_, report=Report())
    return Result(id, doc.lang_, content)


def _chunk(chunk: Chunk, number: int, text: Text) -> dict[str, Any]:
    return {
        "id": f"{text.id}#{number}",
        "document": text.id,
        "start": chunk.start_char,
        "end": chunk.end_char,
        "text": chunk.text,
        "original": text.text[chunk.start_char : chunk.end_char],
        "entities": [{"name": each.name, "type": each.type} for each in named_entities(chunk)],
        "edits": [
            {"start": e.start, "end": e.end, "text": e.text, "probability": round(e.probability, 3)}
            for e in chunk.edits
        ],
    }


def _row(doc: Doc, text: Text, resolved: str) -> dict[str, str]:
    """The record's own cells, then ours. What is not a string is written as JSON."""
    values = (text.record or {"id": text.id, "text": text.text}) | {
        "anaphora_resolved": resolved,
        "anaphora_clusters": [[m.text for m in each.mentions] for each in doc._.anaphora_clusters],
    }
    return {key: _cell(value) for key, value in values.items()}


def _entity(cluster: Cluster, text: Text) -> dict[str, Any]:
    count, first = len(cluster.mentions), cluster.mentions[0].start_char
    values = text.id, cluster.name, cluster.type, cluster.aliases, count, first
    return dict(zip(_ENTITY_COLUMNS, values, strict=True))


def _cell(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False)


def write(
    results: Iterable[Result],
    output: str,
    path: Path | None,
    report: Report,
    inputs: Sequence[Path] = (),
    reader: Reader | None = None,
) -> None:
    """Write the results in the form named `output`; without a `path`, to standard output.

    `inputs` are the files that `reader` took the texts from.
    """
    if output == "text" and path and (path.is_dir() or not (path.suffix or is_stream(path))):
        taken: dict[str, int] = {}
        for result in results:
            target = path / f"{file_stem(result.id, taken)}.txt"
            if target.is_symlink():
                protect_inputs(inputs, target)
            write_atomically(target, result.content)
    elif output in ("clusters", "text", *JSON_LINES):
        with open_atomically(path or STREAM) as file:
            stream = unguarded(file) if output == "clusters" else file
            for piece in _separated(results, output):
                stream.write(_encoded(piece))
                stream.flush()
    elif output in _SEPARATORS:
        with open_atomically(path or STREAM) as file:
            file.write(encode_table([result.content for result in results], _SEPARATORS[output]))
    elif output.startswith("entities"):
        with open_atomically(path or STREAM) as file:
            rows = [row for result in results for row in result.content]
            file.write(_entity_table(rows, output, path))
    elif output in ("html", "spacy"):
        with open_atomically(path or STREAM) as file:
            file.write(_page(list(results)) if output == "html" else _docbin(results))
    else:
        _write_records(list(results), output, path, report, inputs, reader or Reader())


def _encoded(text: str) -> bytes:
    # In JSON, which alone can hold half a surrogate pair, this is its own escape.
    return text.encode("utf8", "backslashreplace")


def _entity_table(rows: list[dict[str, Any]], output: str, path: Path | None) -> bytes:
    if output == "entities-json":
        return _encoded("[\n" + ",\n".join(dump_line(row).rstrip() for row in rows) + "\n]\n")
    cells = [{key: _cell(value) for key, value in row.items()} for row in rows]
    is_tabbed = path is not None and path.suffix.lower() == ".tsv"
    return encode_table(cells, _SEPARATORS["tsv" if is_tabbed else "csv"], _ENTITY_COLUMNS)


def encode_table(rows: list[dict[str, str]], separator: str, header: Sequence[str] = ()) -> bytes:
    """Records may differ in their keys, so the header is known only at the end."""
    names = header or list(dict.fromkeys(name for row in rows for name in row))
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    for cells in [names, *([row.get(name, "") for name in names] for row in rows)]:
        writer.writerow(map(plain_cell, cells))
    return _encoded(text.getvalue())


def _separated(results: Iterable[Result], output: str) -> Iterator[str]:
    """Texts get a blank line between them; one text alone gains no character."""
    gap = ""
    for result in results:
        yield gap + result.content
        if output not in JSON_LINES:
            gap = "\n" if result.content.endswith("\n") else "\n\n"


def _page(results: list[Result]) -> bytes:
    docs = [
        doc
        for result in results
        for doc in DocBin().from_bytes(result.content).get_docs(blank_pipeline(result.lang).vocab)
    ]
    return render(docs, titles=[result.id for result in results]).encode()


def _docbin(results: Iterable[Result]) -> bytes:
    docs = DocBin()
    for result in results:
        docs.merge(DocBin().from_bytes(result.content))
    return docs.to_bytes()


def _write_records(
    results: list[Result],
    output: str,
    path: Path | None,
    report: Report,
    inputs: Sequence[Path],
    reader: Reader,
) -> None:
    records, lang = [result.content for result in results], results[0].lang if results else "xx"
    source, *others = set(map(reader.corpus_format, inputs)) or [None]
    content: str | bytes
    if source and not others and keeps_source(source, output):
        content = write_response(inputs, records, format=source, lang=reader.lang, report=report)
    elif writer := FORMATS[output].write:
        content = writer(records, lang=lang, report=report)
    else:
        assert path is not None
        write_corpus(records, path, lang=lang, format=output, inputs=inputs, report=report)
        return
    with open_atomically(path or STREAM) as file:
        file.write(content.encode() if isinstance(content, str) else content)
