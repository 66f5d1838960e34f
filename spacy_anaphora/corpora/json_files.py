"""The JSON objects of a file, with checked access to their values, for the JSON formats.

The parser is Python's own. srsly and ijson refuse NaN and integers beyond 64 bits, both of which
Python programs write into the other keys of a record.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..document.record import Range
from ..errors import AnaphoraError
from .report import Report, broken
from .text_files import read_text

_BETWEEN = re.compile(r"[\s\ufeff\x1a]*")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


@dataclass(frozen=True)
class Entry:
    """One document's object. Each check raises with its file and line."""

    values: dict[str, Any]
    path: Path
    line: int
    default_id: str

    def error(self, cause: str) -> AnaphoraError:
        return broken(self.path, self.line, cause)

    def id(self) -> str:
        value = self.values.get("id", self.values.get("doc_key"))
        if value is None:
            return self.default_id
        return str(value) if type(value) is int else self.string(value, "id")

    def required(self, key: str) -> Any:
        if key not in self.values:
            raise self.error(f'the key "{key}" is missing; found {", ".join(self.values)}.')
        return self.values[key]

    def string(self, value: Any, key: str) -> str:
        if not isinstance(value, str):
            raise self._shape(value, key, "a string")
        if _SURROGATE.search(value):
            raise self.error(f'"{key}" holds half of a surrogate pair, which is not text.')
        return value

    def items(self, value: Any, key: str) -> list[Any]:
        if not isinstance(value, list):
            raise self._shape(value, key, "a list")
        return value

    def pair(self, value: Any, key: str) -> Range:
        """Whole numbers; data frames write them as 3.0."""
        if not (isinstance(value, list) and len(value) == 2 and all(map(_is_whole, value))):
            raise self._shape(value, key, "[start, end]")
        return int(value[0]), int(value[1])

    def optional_items(self, key: str) -> list[Any]:
        value = self.values.get(key)
        return [] if value is None else self.items(value, key)

    def _shape(self, value: Any, key: str, wanted: str) -> AnaphoraError:
        return self.error(f'expected {wanted} in "{key}", found {json.dumps(value)[:40]}.')


def starts_as_json(head: str) -> bool:
    return bool(re.match(r'\s*(\[\s*)?\{\s*"', head))


def read_entries(path: Path, report: Report) -> Iterator[Entry]:
    return parse_entries(read_text(path, report=report), path)


def parse_entries(text: str, path: Path, *, first_line: int = 1) -> Iterator[Entry]:
    """Objects one to a line, but also indented over many lines, or in one array."""
    decoder = json.JSONDecoder()
    position, counted, line, count = 0, 0, first_line, 0
    while (gap := _BETWEEN.match(text, position)) and gap.end() < len(text):
        line += text.count("\n", counted, gap.end())
        counted = gap.end()
        try:
            value, position = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            where = f"line {error.lineno + first_line - 1}, column {error.colno}"
            raise broken(path, line, f"not valid JSON: {error.msg} ({where}).") from error
        except (RecursionError, ValueError) as error:
            raise broken(path, line, f"not usable JSON: {error}.") from error
        for item in value if isinstance(value, list) else [value]:
            if not isinstance(item, dict):
                raise broken(path, line, "expected a JSON object for each document.")
            count += 1
            yield Entry(item, path, line, f"{path.stem}_{count}")


def dump_line(values: dict[str, Any]) -> str:
    # JSON allows these bare, but many programs take them for the end of a line.
    escapes = {char: f"\\u{char:04x}" for char in (0x85, 0x2028, 0x2029)}
    return json.dumps(values, ensure_ascii=False).translate(escapes) + "\n"


def _is_whole(value: Any) -> bool:
    return type(value) is int or (type(value) is float and value.is_integer())
