"""The texts that `resolve` reads, one at a time. What cannot be read becomes a notice."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import chain, count, dropwhile
from pathlib import Path
from typing import Any, cast

from ..corpora.formats import FORMATS, detect_format, find_files, visible_files
from ..corpora.json_files import Entry, parse_entries, starts_as_json
from ..corpora.report import Report, broken
from ..corpora.text_files import decode, decode_head, stream_lines
from ..errors import AnaphoraError

STDIN = Path("-")
OWN_FORMATS = ("text", "lines", "jsonl")

_ENDINGS = {
    **dict.fromkeys((".txt", ".text", ".md"), "text"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
}
# The first line of a file whose objects are indented, or stand in one array.
_SPREAD_JSON = re.compile(r"\s*(\{\s*$|\[\s*(\{|$))")


@dataclass(frozen=True)
class Text:
    """One text to resolve. A JSON record keeps its `id`, of any type, and other keys in `meta`."""

    id: Any
    text: str
    file: str
    line: int | None = None
    meta: dict[str, Any] = field(default_factory=dict)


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
        files = []
        for file in visible_files(path):
            if _ending(file) in _ENDINGS:
                files.append(file)
            else:
                report.note("skipped file", file)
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
                yield item
        except AnaphoraError as error:
            yield Notice(str(error))
        except (OSError, EOFError, zlib.error) as error:
            yield Notice(f"{label}: {error}", may_pass=bool(getattr(error, "errno", None)))
        else:
            if is_empty:
                yield Notice(f"{label}: it holds no records.", is_error=False)

    def _read(self, source: Source, label: Path, report: Report) -> Iterator[Text | Notice]:
        format = self.format or _ENDINGS.get(_ending(source.path))
        if format is None and source.path != STDIN and source.path.is_file():
            found = detect_format(source.path)
            format = found.name if found else None
        if format is not None and format not in OWN_FORMATS:
            # Only the texts are taken, so what the reader says of the annotation does not matter.
            for record in FORMATS[format].read(source.path, lang=self.lang, report=Report()):
                yield Text(record.id, record.text, str(label))
            return
        with _opened(source.path) as stream:
            if format is None:
                format = "jsonl" if starts_as_json(decode_head(stream.peek(512))) else "text"
            if format == "text":
                text = decode(stream.read(), label, report=report)
                if not text.strip():
                    report.note("it holds no text.", label)
                yield Text(source.name, text, str(label))
                return
            lines = stream_lines(stream, label, report=report)
            if format == "jsonl":
                yield from self._records(lines, source.name, label)
                return
            for number, line in lines:
                id = f"{source.name}_{number}"
                yield self._text(Entry({self.text_key: line}, label, number, id), id)

    def _records(
        self, lines: Iterator[tuple[int, str]], name: str, label: Path
    ) -> Iterator[Text | Notice]:
        lines = dropwhile(lambda line: not line[1].strip(), lines)
        number, first = next(lines, (1, ""))
        if _SPREAD_JSON.match(first):
            first = "\n".join([first, *(line for _, line in lines)])
        ids = (f"{name}_{n}" for n in count(1))
        for start, line in chain([(number, first)], lines):
            try:
                for entry in parse_entries(line, label, first_line=start):
                    yield self._text(entry, next(ids))
            except AnaphoraError as error:
                next(ids)  # so that mending the record renames no other
                yield Notice(str(error))

    def _text(self, entry: Entry, default_id: str) -> Text | Notice:
        id = entry.values.get(self.id_key)
        try:
            text = entry.string(entry.required(self.text_key), self.text_key)
            entry.string(str(id), self.id_key)
        except AnaphoraError as error:
            hint = "" if self.text_key in entry.values else " Name it with --text-key."
            return Notice(f"{error}{hint}")
        meta = {k: v for k, v in entry.values.items() if k not in (self.text_key, self.id_key)}
        return Text(default_id if id is None else id, text, str(entry.path), entry.line, meta)


@contextmanager
def _opened(path: Path) -> Iterator[io.BufferedReader]:
    with ExitStack() as stack:
        stream: Any = sys.stdin.buffer if path == STDIN else stack.enter_context(path.open("rb"))
        if not hasattr(stream, "peek"):
            stream = io.BufferedReader(stream)
        if stream.peek(2).startswith(b"\x1f\x8b"):
            stream = stack.enter_context(gzip.open(stream))
        yield cast(io.BufferedReader, stream)


def _ending(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _name(file: Path, top: str) -> str:
    name = Path(os.path.relpath(file, top).removesuffix(".gz")).with_suffix("").as_posix()
    return name.encode("utf8", "backslashreplace").decode()
