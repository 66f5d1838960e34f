"""The texts that `resolve` reads, one at a time. What cannot be read becomes a notice."""

import json
import os
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..corpora.formats import FORMATS, detect_format, find_files, visible_files
from ..corpora.json_files import Entry, starts_as_json
from ..corpora.report import Report, broken, place
from ..corpora.text_files import decode, decode_head, stream_lines
from ..errors import AnaphoraError
from ..files import STREAM
from .json_inputs import read_json
from .limits import MAX_GZIP_RATIO, MAX_PUNCTUATION, open_input, punctuation_fault, refuse_bombs
from .records import Found, Row, find_key
from .table_inputs import has_header, read_table, starts_as_table

STDIN = STREAM
_TABLES = ("csv", "tsv")
OWN_FORMATS = ("text", "lines", "jsonl", "json", *_TABLES)

_ENDINGS = {
    **dict.fromkeys((".txt", ".text", ".md"), "text"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".csv", ".tsv"), "csv"),
}
_STRINGS = re.compile(r'\s*\[\s*"(?:[^"\\\n]|\\.)*("\s*(,\s*("|$)|\]\s*$|$)|\\?$)')
"""The start of a JSON array of strings. Prose in brackets, and a Markdown link, do not match."""


@dataclass(frozen=True)
class Text:
    """One text to resolve. A JSON record keeps its `id`, of any type, and other keys in `meta`."""

    id: Any
    text: str
    file: str
    line: int | None = None
    meta: dict[str, Any] = field(default_factory=dict)
    record: dict[str, Any] = field(default_factory=dict)
    """The row or the object that it came from, whole and in its own order."""

    # Pickle gives up on nested values sooner than JSON does, so they travel to a worker as that.
    def __getstate__(self) -> str:
        return json.dumps(vars(self))

    def __setstate__(self, state: str) -> None:
        vars(self).update(json.loads(state))


@dataclass(frozen=True)
class Notice:
    """A warning, or an error: a record, or the rest of a file, is missing from the output."""

    message: str
    is_error: bool = True
    may_pass: bool = False
    """Whether the cause is not the input, so that another try may succeed."""


@dataclass(frozen=True)
class Source:
    """An input file. `name` is the path below what all inputs share, without its ending."""

    path: Path
    name: str


@dataclass(frozen=True)
class Reader:
    """Finds the input files and reads their texts, as the command's options say."""

    format: str | None = None
    text_key: str = "text"
    id_key: str = "id"
    lang: str = "xx"
    max_punctuation: int = MAX_PUNCTUATION
    max_gzip_ratio: int = MAX_GZIP_RATIO

    def find(self, paths: Sequence[Path], report: Report) -> list[Source]:
        """The files to read: in the order given, and those of a folder by name."""
        if self.format not in (None, *OWN_FORMATS, *FORMATS):
            names = ", ".join(dict.fromkeys((*OWN_FORMATS, *sorted(FORMATS))))
            raise AnaphoraError(f"--from is {self.format!r}. The formats are: {names}.")
        files = [file for path in paths for file in self._files(path, report)]
        places = [Path(os.path.abspath(path)) for path in paths if path != STDIN]  # noqa: PTH100
        top = os.path.commonpath([p if p.is_dir() else p.parent for p in places] or [Path()])
        return [Source(file, "stdin" if file == STDIN else _name(file, top)) for file in files]

    def _files(self, path: Path, report: Report) -> list[Path]:
        is_corpus = self.format not in (None, *OWN_FORMATS)
        if path == STDIN:
            if is_corpus:
                raise AnaphoraError(f"{self.format} cannot come from standard input. Name a file.")
            return [path]
        if not path.exists():
            raise broken(path, None, "no such file or folder.")
        if is_corpus:
            return find_files(path, format=self.format, report=report)[1]
        if not path.is_dir():
            return [path]
        kinds = {file: _ENDINGS.get(_ending(file)) for file in visible_files(path)}
        # A table among texts is more often about them than one of them.
        has_others = any(kind not in (None, "csv") for kind in kinds.values())
        wants_tables = "csv" in kinds.values() and (self.format in _TABLES or not has_others)
        files = []
        for file, kind in kinds.items():
            if kind and (kind == "csv") == wants_tables:
                files.append(file)
            else:
                report.note("skipped file", file, None, "see --from csv" * (kind == "csv"))
        if not files:
            cause = f"no file here ends in {', '.join(_ENDINGS)}. For a corpus, give --from."
            raise broken(path, None, cause)
        return files

    def read(self, source: Source) -> Iterator[Text | Notice]:
        report = Report()
        label = "standard input" if source.path == STDIN else str(source.path)
        is_empty = True
        try:
            for item in self._read(source, Path(label), report):
                yield from (Notice(str(note), is_error=False) for note in report.notes)
                report.notes.clear()
                is_empty = False
                yield self._checked(item) if isinstance(item, Text) else item
        except AnaphoraError as error:
            yield Notice(str(error))
        except (OSError, EOFError, zlib.error) as error:
            yield Notice(f"{label}: {error}", may_pass=bool(getattr(error, "errno", None)))
        else:
            if is_empty:
                yield Notice(f"{label}: it holds no records.", is_error=False)

    def corpus_format(self, path: Path) -> str | None:
        """The format of annotation that the file is read as; None for plain texts and records."""
        if self.format is not None:
            return None if self.format in OWN_FORMATS else self.format
        kind = _ENDINGS.get(_ending(path))
        if kind == "text" or path == STDIN or not path.is_file():
            return None
        found = detect_format(path)
        name = found.name if found else None
        if kind == "jsonl":
            return name if name == "label-studio" else None
        if kind == "csv" and name not in (None, "gap"):
            with path.open("rb") as file:
                return None if has_header(decode_head(file.read(1 << 14)), self.text_key) else name
        return name

    def _read(self, source: Source, label: Path, report: Report) -> Iterator[Text | Notice]:
        if corpus := self.corpus_format(source.path):
            refuse_bombs(source.path, self.max_gzip_ratio)
            # Only the texts are taken, so what the reader says of the annotation does not matter.
            for record in FORMATS[corpus].read(source.path, lang=self.lang, report=Report()):
                yield Text(record.id, record.text, str(label))
            return
        with open_input(source.path, label, max_ratio=self.max_gzip_ratio) as stream:
            format = self.format or self._detect(source.path, decode_head(stream.peek(512)))
            if format == "text":
                text = decode(stream.read(), label, report=report)
                if not text.strip():
                    report.note("it holds no text.", label)
                yield Text(source.name, text, str(label))
                return
            lines = stream_lines(stream, label, report=report)
            rows: Iterator[Found]
            if format == "lines":
                rows = (Row({self.text_key: line}, number) for number, line in lines)
            else:
                read = read_table if format in _TABLES else read_json
                rows = read(lines, label, self.text_key, report)
            # An error takes a number too, so that mending its record renames no other.
            for number, row in enumerate(rows, 1):
                if isinstance(row, Row):
                    yield self._text(row, label, f"{source.name}_{number}")
                else:
                    yield Notice(str(row))

    def _detect(self, path: Path, head: str) -> str:
        kind = _ENDINGS.get(_ending(path))
        if kind is None and (starts_as_json(head) or _STRINGS.match(head)):
            return "jsonl"
        if kind in (None, "text") and starts_as_table(head, self.text_key):
            return "csv"
        return kind or "text"

    def _text(self, row: Row, label: Path, default_id: str) -> Text | Notice:
        values = row.values
        text_key = find_key(values, self.text_key) or self.text_key
        id_key = find_key(values, self.id_key) or self.id_key
        entry, id = Entry(values, label, row.line, default_id), values.get(id_key)
        try:
            text = entry.string(entry.required(text_key), text_key)
            entry.string(str(id), id_key)
        except AnaphoraError as error:
            hint = "" if text_key in values else " Name it with --text-key."
            return Notice(f"{error}{hint}{f' This is item {row.item}.' if row.item else ''}")
        meta = {key: value for key, value in values.items() if key not in (text_key, id_key)}
        record = values if id_key in values else {id_key: default_id, **values}
        return Text(
            default_id if id in (None, "") else id, text, str(label), row.line, meta, record
        )

    def _checked(self, text: Text) -> Text | Notice:
        fault = punctuation_fault(text.text, self.max_punctuation)
        return Notice(f"{place(text.file, text.line)}: {fault}") if fault else text


def _ending(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _name(file: Path, top: str) -> str:
    name = Path(os.path.relpath(file, top).removesuffix(".gz")).with_suffix("").as_posix()
    return name.encode("utf8", "backslashreplace").decode()
