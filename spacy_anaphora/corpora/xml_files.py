"""XML files, parsed by lxml, as elements whose errors name the file and the line.

No other file is opened: a document type may name a DTD, as MMAX files do, but it is never read.
"""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from .report import Report, broken
from .text_files import decode

MAX_BYTES = 64 << 20
MAX_ELEMENTS = 2_000_000

# Files that declare one of these are often in another (Corref-PT), so their bytes decide.
_UNRELIABLE = re.compile(rb"utf|(us-)?ascii|(iso.?8859.|latin.?)1$|(cp|windows).?1252", re.I)
_DECLARED = re.compile(rb"<\?xml[^>]{0,80}encoding\s*=\s*[\"']([\w.-]+)")
_DECLARATION = re.compile(r"\A(\s*)<\?xml\s[^>]*>")
_PROLOGUE = re.compile(r"<!--.*?(?:-->|\Z)|<[?!][^>]*>?|<(?:[\w.-]+:)?([\w.-]+)", re.DOTALL)


@dataclass(frozen=True)
class Element:
    """An lxml element and its file. Tags are compared without their namespace."""

    path: Path
    node: Any

    @property
    def line(self) -> int:
        return self.node.sourceline

    @property
    def tag(self) -> str:
        return self.node.tag.rpartition("}")[2]

    @property
    def text(self) -> str:
        """The text directly inside the element, without white space at its edges."""
        return "".join([self.node.text or "", *(child.tail or "" for child in self.node)]).strip()

    @property
    def attributes(self) -> dict[str, str]:
        return dict(self.node.attrib)

    @property
    def children(self) -> list["Element"]:
        return [Element(self.path, node) for node in self.node]

    def find_all(self, tag: str) -> list["Element"]:
        """The descendants with this tag, in the order of the file."""
        return [Element(self.path, node) for node in self.node.iterdescendants(f"{{*}}{tag}")]

    def child(self, tag: str) -> "Element":
        node = self.node.find(f"{{*}}{tag}")
        if node is None:
            self.fail(f"<{self.tag}> has no <{tag}>.")
        return Element(self.path, node)

    def attribute(self, name: str) -> str:
        value = self.node.get(name)
        if value is None:
            self.fail(f"<{self.tag}> has no attribute {name!r}.")
        return value

    def fail(self, cause: str) -> NoReturn:
        raise broken(self.path, self.line, cause)


def root_tag(head: str) -> str | None:
    """The name of the root element, given the start of any file."""
    if not head.lstrip().startswith("<"):
        return None
    return next((match[1] for match in _PROLOGUE.finditer(head) if match[1]), None)


def parse(path: Path, *, root: str, report: Report) -> Element:
    """The root element of a file, which has to be named `root`."""
    from lxml import etree  # late, since most commands read no XML

    if not path.is_file():
        raise broken(path, None, "no such file.")
    data = path.read_bytes() if path.stat().st_size <= MAX_BYTES else None
    if data is None or data.count(b"<") - data.count(b"</") > MAX_ELEMENTS:
        limits = f"{MAX_BYTES >> 20} MiB and {MAX_ELEMENTS:,} elements"
        raise broken(path, None, f"XML files may have at most {limits}. Split the document.")
    declared = _DECLARED.match(data)
    if not declared or _UNRELIABLE.match(declared[1]):
        # A file that is in the legacy encoding that it declares deserves no note.
        is_legacy = declared and not declared[1].lower().startswith(b"utf")
        text = decode(data, path, report=Report() if is_legacy else report)
        data = _DECLARATION.sub(r"\1", text).removesuffix("\x1a").encode()
    parser = etree.XMLParser(resolve_entities="internal", remove_comments=True, remove_pis=True)
    try:
        element = Element(path, etree.fromstring(data, parser))
    except etree.XMLSyntaxError as error:
        raise broken(
            path, error.lineno, f"broken XML: {error.msg.partition(', line ')[0]}."
        ) from error
    if element.tag != root:
        element.fail(f"expected <{root}> as the root element, found <{element.tag}>.")
    return element
