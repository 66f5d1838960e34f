"""Cut running text into passages, and read the stand-off labels that point into them.

The labels under assets/ hold offsets, so the cleaning and cutting must not change.
"""

import re
import zlib
from collections.abc import Iterator
from html import unescape
from pathlib import Path

from ...document.record import Range
from ...errors import AnaphoraError

Paragraphs = list[str]

_PASSAGE_WORDS = 450
_FEWEST_WORDS = 60


def plain(content: str) -> Iterator[Paragraphs]:
    yield re.split(r"\n\s*\n", content)


def lines(content: str) -> Iterator[Paragraphs]:
    yield content.splitlines()


def tagged(content: str) -> Iterator[Paragraphs]:
    parts = re.findall(r"<p\b[^>]*>(.*?)</p>", content, re.DOTALL)
    yield [unescape(re.sub(r"<[^>]+>|[\u2060\ufeff]", "", part)) for part in parts]


def cut(paragraphs: Paragraphs) -> Iterator[Paragraphs]:
    """Runs of whole paragraphs, with their white space made plain. A short remainder is dropped."""
    passage: Paragraphs = []
    count = 0
    for words in filter(None, map(str.split, paragraphs)):
        passage.append(" ".join(words))
        count += len(words)
        if count >= _PASSAGE_WORDS:
            yield passage
            passage, count = [], 0
    if count >= _FEWEST_WORDS:
        yield passage


def read_label_rows(folder: Path, passages: dict[str, str]) -> Iterator[tuple[str, list[str]]]:
    """The name and label columns of each row, once its passage is known to be the one labelled."""
    for file in sorted(folder.glob("*.tsv")):
        for line in file.read_text(encoding="utf8").splitlines():
            name, checksum, *columns = line.split("\t")
            if name not in passages or f"{zlib.crc32(passages[name].encode()):08x}" != checksum:
                raise AnaphoraError(
                    f"The passage {name} is missing, or is not the text that {file} labels. "
                    "Fetch the texts of the commits that project.yml pins."
                )
            yield name, columns


def parse_ranges(places: str) -> tuple[Range, ...]:
    """A place is written `start+length`."""
    return tuple((int(a), int(a) + int(n)) for a, n in re.findall(r"(\d+)\+(\d+)", places))


def parse_groups(groups: str) -> tuple[tuple[Range, ...], ...]:
    return tuple(parse_ranges(group) for group in groups.split("|") if group)
