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
_MOST_LEVELS = 700
"""Python's own limit is near 1,000, but depends on who calls. This one is the same everywhere."""
_TOO_DEEP = f"the JSON is nested more than {_MOST_LEVELS} levels deep. Flatten it."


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
        return str(int(value)) if _is_whole(value) else self.string(value, "id")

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
    count = 0
    for line, value in parse_values(text, path, first_line=first_line):
        for item in value if isinstance(value, list) else [value]:
            if not isinstance(item, dict):
                raise broken(path, line, "expected a JSON object for each document.")
            count += 1
            yield Entry(item, path, line, f"{path.stem}_{count}")


def parse_values(text: str, path: Path, *, first_line: int = 1) -> Iterator[tuple[int, Any]]:
    """The JSON values that follow one another in a text, each with the line that it starts on."""
    decoder = json.JSONDecoder()
    position, counted, line = 0, 0, first_line
    while (gap := _BETWEEN.match(text, position)) and gap.end() < len(text):
        line += text.count("\n", counted, gap.end())
        counted = gap.end()
        try:
            value, position = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            where = f"line {error.lineno + first_line - 1}, column {error.colno}"
            raise broken(path, line, f"not valid JSON: {error.msg} ({where}).") from error
        except RecursionError as error:
            raise broken(path, line, _TOO_DEEP) from error
        except ValueError as error:
            raise broken(path, line, f"not usable JSON: {error}.") from error
        if position - counted > 2 * _MOST_LEVELS and _is_too_deep(value):
            raise broken(path, line, _TOO_DEEP)
        yield line, value


def dump_line(values: dict[str, Any]) -> str:
    """Strict JSON: NaN and the infinities, which it lacks, become null."""
    try:
        line = json.dumps(values, ensure_ascii=False, allow_nan=False)
    except ValueError:
        finite = json.loads(json.dumps(values), parse_constant=lambda _: None)
        line = json.dumps(finite, ensure_ascii=False)
    # JSON allows these bare, but many programs take them for the end of a line.
    return line.translate({char: f"\\u{char:04x}" for char in (0x85, 0x2028, 0x2029)}) + "\n"


def _is_too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, list | dict) else []
    for _ in range(_MOST_LEVELS):
        if not level:
            return False
        insides = (each.values() if isinstance(each, dict) else each for each in level)
        level = [each for inside in insides for each in inside if isinstance(each, list | dict)]
    return bool(level)


def _is_whole(value: Any) -> bool:
    return type(value) is int or (type(value) is float and value.is_integer())
