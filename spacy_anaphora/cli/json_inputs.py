"""The records of a JSON input, in the shapes that programs write them."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ..corpora.json_files import parse_values
from ..corpora.report import Report, broken
from ..errors import AnaphoraError
from .records import FENCE, Found, Lines, Row, find_key

_LISTS_OF_TEXTS = ("data", "docs", "documents", "texts")
_MOST_WRAPPERS = 4


def read_json(lines: Lines, path: Path, text_key: str, report: Report) -> Iterator[Found]:
    """A row or an error for each record. Lines that are values by themselves are streamed."""
    # No line of JSON starts as a fence or a comment does.
    lines = ((n, "" if line.lstrip().startswith((FENCE, "//")) else line) for n, line in lines)
    for start, piece in _pieces(lines):
        try:
            values = parse_values(piece, path, first_line=start)
            # In the stray line `"id": 1,` the key is no text, so such a line must parse whole.
            for line, value in list(values) if piece.lstrip().startswith('"') else values:
                records = _unwrap(value, text_key, 0)
                if records is None:
                    yield _row(value, text_key, path, line, None)
                    continue
                if left_out := _left_out(value, text_key):
                    report.note("keys beside the records are left out", path, line, left_out)
                for number, record in enumerate(records, 1):
                    yield _row(record, text_key, path, line, number)
        except AnaphoraError as error:
            yield error


def _row(record: Any, text_key: str, path: Path, line: int, number: int | None) -> Found:
    if isinstance(record, str):
        record = {text_key: record}
    if isinstance(record, dict):
        return Row(record, line, number)
    item = "" if number is None else f"item {number}: "
    cause = f"{item}expected a JSON object or a string, found {json.dumps(record)[:40]}."
    return broken(path, line, cause)


def _pieces(lines: Lines) -> Iterable[tuple[int, str]]:
    """Each line alone; or all as one, if the first begins a value that the second goes on with."""
    filled = (line for line in lines if line[1].strip())
    start = list(islice(filled, 1))
    if start and _is_unfinished(start[0][1]):
        start += islice(filled, 1)
        (number, first), (next_number, second) = start[0], start[-1]
        text = first + "\n" * (next_number - number) + second
        is_cut_record = second.startswith("{") and not first.rstrip().endswith("[")
        if len(start) == 2 and (not is_cut_record or first.lstrip().startswith("[")):
            return [(number, "\n".join([text, *(line for _, line in lines)]))]
    return chain(start, lines)


def _is_unfinished(line: str) -> bool:
    try:
        json.loads(line)
    except json.JSONDecodeError as error:
        return error.pos >= len(line.rstrip())
    except (RecursionError, ValueError):
        pass  # it is reported when it is read
    return False


def _unwrap(value: Any, text_key: str, depth: int) -> list[Any] | None:
    """The records that a value holds, or None if it is no collection of them."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict) or depth > _MOST_WRAPPERS:
        return None
    if (key := find_key(value, text_key)) is not None:
        return _from_columns(value, value[key])
    if _is_split_table(value):
        return [dict(zip(value["columns"], row, strict=True)) for row in value["data"]]
    if _is_by_id(value, text_key, depth):
        return [
            each if find_key(each, "id") else {"id": name, **each} for name, each in value.items()
        ]
    found = [_under(name, each, text_key, depth) for name, each in value.items()]
    return [record for own in found for record in own] or None


def _under(name: str, value: Any, text_key: str, depth: int) -> list[Any]:
    """The records under one key of a wrapper. Other lists, of tags or tokens, are not texts."""
    if not isinstance(value, list):
        return _unwrap(value, text_key, depth + 1) or []
    has_texts = name.casefold() in _LISTS_OF_TEXTS and any(isinstance(x, str) for x in value)
    return value if has_texts or any(_is_record(each, text_key) for each in value) else []


def _left_out(value: Any, text_key: str) -> str:
    """The keys of a wrapper that lead to no record."""
    if not isinstance(value, dict) or find_key(value, text_key) or _is_split_table(value):
        return ""
    if _is_by_id(value, text_key, 0):
        return ""
    return ", ".join(name for name, each in value.items() if not _under(name, each, text_key, 0))


def _from_columns(columns: dict[str, Any], texts: Any) -> list[Any] | None:
    """A data frame: each key has a list of its values, or an object of them by row."""
    if not isinstance(texts, list | dict):
        return None
    if any(type(each) is not type(texts) or len(each) != len(texts) for each in columns.values()):
        return None
    if isinstance(texts, dict):
        if any(each.keys() != texts.keys() for each in columns.values()):
            return None
    elif not any(isinstance(text, str) and " " in text for text in texts):
        return None  # these are the words of one text
    rows = texts if isinstance(texts, dict) else range(len(texts))
    return [{name: each[row] for name, each in columns.items()} for row in rows]


def _is_by_id(value: dict[str, Any], text_key: str, depth: int) -> bool:
    """Objects under their ids. One that lacks its text is a bad record, unless it wraps others."""
    others = [each for each in value.values() if not _is_record(each, text_key)]
    return len(others) < len(value) and all(
        isinstance(each, dict) and not _unwrap(each, text_key, depth + 1) for each in others
    )


def _is_split_table(value: dict[str, Any]) -> bool:
    """What pandas writes with orient="split"."""
    names, rows = value.get("columns"), value.get("data")
    return (
        isinstance(names, list)
        and isinstance(rows, list)
        and all(isinstance(name, str) for name in names)
        and all(isinstance(row, list) and len(row) == len(names) for row in rows)
    )


def _is_record(value: Any, text_key: str) -> bool:
    if not isinstance(value, dict) or (key := find_key(value, text_key)) is None:
        return False
    return not isinstance(value[key], list | dict)
