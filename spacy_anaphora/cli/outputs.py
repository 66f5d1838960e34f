"""What `resolve` writes. A Doc is encoded where it was resolved; one process then writes."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO

from spacy.tokens import Doc, DocBin

from ..corpora.docs import blank_pipeline, doc_to_record
from ..corpora.formats import FORMATS, WRITABLE, file_stem, write_corpus
from ..corpora.json_files import dump_line
from ..corpora.report import Report, broken
from ..document import storage
from ..errors import AnaphoraError
from ..export import to_dict
from ..files import open_atomically, write_atomically
from ..rewriting.resolve import resolve_text
from ..viewer.page import render
from .inputs import Text
from .terminal import show_clusters

_ENDINGS = {
    **{".txt": "text", ".html": "html", ".htm": "html", ".ndjson": "jsonl"},
    **{each.endings[0]: each.name for each in WRITABLE},
}
OUTPUTS = ("clusters", *dict.fromkeys(_ENDINGS.values()))


@dataclass(frozen=True)
class Result:
    """`content` is a string, a serialised DocBin or a Record, as the output needs."""

    id: str
    lang: str
    content: Any


def choose_output(name: str | None, path: Path | None) -> str:
    name = name or ("clusters" if path is None else _ENDINGS.get(path.suffix.lower()))
    if name not in OUTPUTS:
        cause = f"--to is {name!r}" if name else f"The ending of {path} names no output"
        raise AnaphoraError(f"{cause}. Give --to with one of: {', '.join(OUTPUTS)}.")
    has_files = name in FORMATS and FORMATS[name].write is None
    if path is None:
        if has_files or name == "spacy":
            raise AnaphoraError(f"{name} cannot go to standard output. Give --output.")
    elif path.is_dir() and not has_files and name != "text":
        raise broken(path, None, f"this is a folder, and {name} is one file. Name that file.")
    return name


def encode(doc: Doc, text: Text, output: str, *, colour: bool) -> Result:
    """A resolved Doc as the form named `output` needs it, fit to send to another process."""
    id = str(text.id)
    content: Any
    if output == "clusters":
        content = show_clusters(doc, id, colour=colour)
    elif output == "text":
        content = resolve_text(doc).text
    elif output == "jsonl":
        meta = {"meta": text.meta} if text.meta else {}
        content = dump_line({"id": text.id, **to_dict(doc), **meta})
    elif output in ("html", "spacy"):
        _name(doc, id)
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


def _name(doc: Doc, id: str) -> None:
    mentions, pairs = storage.read_mentions(doc), storage.read_candidates(doc)
    assert mentions is not None
    resolution = storage.read_resolution(doc, mentions)
    assert resolution is not None
    storage.write_mentions(doc, mentions, pairs, meta=storage.read_meta(doc) | {"id": id})
    storage.write_resolution(doc, mentions, resolution, pairs)


def write(results: Iterable[Result], output: str, path: Path | None, report: Report) -> None:
    """Write the results in the form named `output`; without a `path`, to standard output."""
    if output == "text" and path is not None and (path.is_dir() or not path.suffix):
        taken: dict[str, int] = {}
        for result in results:
            write_atomically(path / f"{file_stem(result.id, taken)}.txt", result.content)
    elif output in ("clusters", "text", "jsonl"):
        with _opened(path) as file:
            for piece in _separated(results, output):
                # In JSON, which alone can hold half a surrogate pair, this is its own escape.
                file.write(piece.encode("utf8", "backslashreplace"))
                file.flush()
    elif output in ("html", "spacy"):
        with _opened(path) as file:
            file.write(_page(list(results)) if output == "html" else _docbin(results))
    else:
        _write_records(list(results), output, path, report)


def _separated(results: Iterable[Result], output: str) -> Iterator[str]:
    """Texts get a blank line between them; one text alone gains no character."""
    gap = ""
    for result in results:
        yield gap + result.content
        if output != "jsonl":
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


def _write_records(results: list[Result], output: str, path: Path | None, report: Report) -> None:
    records, lang = [result.content for result in results], results[0].lang if results else "xx"
    if path is not None:
        write_corpus(records, path, lang=lang, format=output, report=report)
    elif writer := FORMATS[output].write:
        sys.stdout.buffer.write(str(writer(records, lang=lang, report=report)).encode())


def _opened(path: Path | None) -> AbstractContextManager[BinaryIO]:
    return nullcontext(sys.stdout.buffer) if path is None else open_atomically(path)
