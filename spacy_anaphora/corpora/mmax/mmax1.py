"""The first MMAX, as in Summ-it.

NAME.anno lists a document's files, each on a line such as "words ./NAME.words.xml". The text that
the words came from is used if it lies beside them, as NAME.txt.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from ...document.record import Record
from ...files import names_a_file
from .. import xml_files
from ..report import Report, broken
from ..text_files import read_lines
from .markables import Words, to_record

COMPANIONS = (".xml", ".dtd", ".xsl", ".txt")
_ENTRY = re.compile(r'^[ \t]*"*(words|text|markables)[ \t]+([^"\n]+)', re.MULTILINE)


def recognise(path: Path, head: str) -> bool:
    return path.suffix.lower() == ".anno" and bool(_ENTRY.search(head))


def read(path: Path, *, lang: str, report: Report) -> Iterator[Record]:
    files = {}
    for number, line in read_lines(path, report=report):
        if entry := _ENTRY.match(line):
            # Projects record the folders of the machine that they were made on.
            file = path.parent / re.split(r"[/\\]", entry[2].strip())[-1]
            if not names_a_file(file):
                raise broken(path, number, f"{file.name} has to be beside this file.")
            files[entry[1]] = file
    for role in ("words", "markables"):
        if role not in files:
            raise broken(path, None, f'expected an MMAX project, with a line "{role} FILE".')
    words = Words(files["words"], report=report)
    level = xml_files.parse(files["markables"], root="markables", report=report)
    sentences = []
    if "text" in files:
        sentences = xml_files.parse(files["text"], root="text", report=report).find_all("sentence")
    id = path.stem.removesuffix(".txt")
    originals = [path.with_name(f"{id}.txt")]
    yield to_record(
        id, words, level, sentences, originals=originals, contract=True, lang=lang, report=report
    )
