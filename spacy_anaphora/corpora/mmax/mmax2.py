"""MMAX2, as in ParCorFull.

NAME.mmax names the file of words. common_paths.xml, beside it, names the folders and the levels of
annotation; each level has a file of markables for each document.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from ...document.annotation import Relation
from ...document.record import Record
from ...files import names_a_file
from .. import xml_files
from ..report import Report, broken
from ..standoff.graph import meaning
from ..xml_files import Element
from .markables import Words, chain_attribute, to_record

_ROOT = "mmax_project"
_SENTENCE_LEVEL = re.compile(r"sent(ences?)?", re.IGNORECASE)


def recognise(path: Path, head: str) -> bool:
    return xml_files.root_tag(head) == _ROOT


def read(path: Path, *, lang: str, report: Report) -> Iterator[Record]:
    project = xml_files.parse(path, root=_ROOT, report=report)
    settings = path.with_name("common_paths.xml")
    if not settings.is_file():
        raise broken(path, None, f"{settings.name}, which lists the levels, has to be beside it.")
    common = xml_files.parse(settings, root="common_paths", report=report)
    words = Words(_file(common, "basedata_path", project.child("words"), path), report=report)
    levels = {level.attribute("name"): level for level in common.find_all("level")}

    def load(name: str) -> Element:
        file = _file(common, "markable_path", levels[name], path)
        return xml_files.parse(file, root="markables", report=report)

    sentence_level = next((name for name in levels if _SENTENCE_LEVEL.fullmatch(name)), None)
    names = [name for name in levels if name != sentence_level]
    chosen = [name for name in names if meaning(name) is Relation.IDENTITY] or names
    if len(chosen) > 1:
        chosen = [name for name in chosen if chain_attribute(load(name).find_all("markable"))]
    if len(chosen) != 1:
        listing = ", ".join(levels) or "none"
        common.fail(f"no single level ({listing}) holds the chains. Name only that one 'coref'.")
    for name in names:
        if name != chosen[0]:
            report.note("level not read", path, None, name)
    sentences = load(sentence_level).find_all("markable") if sentence_level else []
    # ParCorFull keeps contractions, so its "de o" is as written: "antes de o ver".
    yield to_record(
        path.stem, words, load(chosen[0]), sentences, contract=False, lang=lang, report=report
    )


def _file(common: Element, setting: str, name: Element, project: Path) -> Path:
    """The file that the element `name` names, in the folder that a setting gives."""
    folder = next((element.text for element in common.find_all(setting)), "")
    relative = Path(folder.replace("\\", "/"), name.text.replace("$", project.stem))
    if Path(os.path.normpath(relative)).parts[:1] == ("..",) or relative.is_absolute():
        name.fail(f"{relative} is outside the project's folder. Move it there, and set {setting}.")
    if not names_a_file(project.parent / relative):
        name.fail(f"there is no file {project.parent / relative}.")
    return project.parent / relative
