"""The one XML parser: it opens no other file, expands no entities and remembers line numbers.

A document type may name a DTD, as MMAX files do. The DTD is never read.
"""

import codecs
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn
from xml.parsers import expat

from .report import Report, broken
from .text_files import decode

MAX_BYTES = 64 << 20
MAX_DEPTH = 100
MAX_ELEMENTS = 2_000_000

_DECLARED_ENCODING = re.compile(rb"\s*<\?xml[^>]{0,80}encoding\s*=\s*[\"']([\w.-]+)")
# Files that declare one of these are often in another, so their bytes decide.
_UNRELIABLE_ENCODINGS = re.compile(r"utf-.*|ascii|iso8859-1|cp1252")
_PROLOGUE = re.compile(r"<!--.*?(?:-->|\Z)|<[?!][^>]*>?|<(?:[\w.-]+:)?([\w.-]+)", re.DOTALL)
_ENTITY_USE = re.compile(
    r"<!--.*?-->|<!\[CDATA\[.*?]]>|<\?.*?\?>|&(?!(?:amp|lt|gt|quot|apos);)([^#;\s]+);", re.DOTALL
)


@dataclass(slots=True)
class Element:
    """`tag` has no namespace prefix. `text` is all the text directly inside the element."""

    path: Path
    line: int
    tag: str
    attributes: dict[str, str]
    text: str = ""
    children: list["Element"] = field(default_factory=list)

    def find_all(self, tag: str) -> list["Element"]:
        """The descendants with this tag, in the order of the file."""
        found = []
        for child in self.children:
            if child.tag == tag:
                found.append(child)
            if child.children:
                found += child.find_all(tag)
        return found

    def child(self, tag: str) -> "Element":
        found = next((child for child in self.children if child.tag == tag), None)
        if found is None:
            self.fail(f"<{self.tag}> has no <{tag}>.")
        return found

    def attribute(self, name: str) -> str:
        if name not in self.attributes:
            self.fail(f"<{self.tag}> has no attribute {name!r}.")
        return self.attributes[name]

    def fail(self, cause: str) -> NoReturn:
        raise broken(self.path, self.line, cause)


def root_tag(head: str) -> str | None:
    """The name of the root element, given the start of any file."""
    if not head.lstrip().startswith("<"):
        return None
    return next((match[1] for match in _PROLOGUE.finditer(head) if match[1]), None)


def parse(path: Path, *, root: str, report: Report) -> Element:
    """The root element of a file, which has to be named `root`."""
    if not path.is_file():
        raise broken(path, None, "no such file.")
    if path.stat().st_size > MAX_BYTES:
        cause = f"XML files may have at most {MAX_BYTES >> 20} MiB. Split the document."
        raise broken(path, None, cause)
    element = _Parser(path).parse(_decode(path, report))
    if element.tag != root:
        element.fail(f"expected <{root}> as the root element, found <{element.tag}>.")
    return element


def _decode(path: Path, report: Report) -> str:
    data = path.read_bytes()
    if declared := _DECLARED_ENCODING.match(data):
        name = declared[1].decode()
        try:
            if not _UNRELIABLE_ENCODINGS.fullmatch(codecs.lookup(name).name):
                return data.decode(name)
        except (LookupError, UnicodeError) as error:
            raise broken(path, 1, f"cannot be read as {name}, which it declares: {error}") from None
    # A file that is in the legacy encoding that it declares deserves no note.
    is_legacy = declared and not declared[1].lower().startswith(b"utf")
    return decode(data, path, report=Report() if is_legacy else report)


class _Parser:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._open: list[tuple[Element, list[str]]] = [(Element(path, 0, "", {}), [])]
        self._count = 0
        self._skipped_lines = 0
        self._has_doctype = False
        self._expat = expat.ParserCreate("utf-8")
        self._expat.buffer_text = True
        self._expat.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_NEVER)
        self._expat.StartElementHandler = self._start
        self._expat.EndElementHandler = self._end
        self._expat.CharacterDataHandler = lambda text: self._open[-1][1].append(text)
        self._expat.StartDoctypeDeclHandler = self._doctype

    def parse(self, text: str) -> Element:
        # XML forbids blank lines before the declaration, but editors leave them.
        body = text.lstrip()
        self._skipped_lines = text.count("\n", 0, len(text) - len(body))
        try:
            self._expat.Parse(body.removesuffix("\x1a").encode("utf8", "surrogatepass"), True)
        except expat.ExpatError as error:
            cause = f"broken XML: {expat.ErrorString(error.code)}, at column {error.offset + 1}."
            raise broken(self._path, error.lineno + self._skipped_lines, cause) from None
        if self._has_doctype:
            self._refuse_entities(text)
        return self._open[0][0].children[0]

    def _line(self) -> int:
        return self._expat.CurrentLineNumber + self._skipped_lines

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        element = Element(self._path, self._line(), tag.rpartition(":")[2], attributes)
        self._count += 1
        if len(self._open) > MAX_DEPTH:
            element.fail(f"XML elements may be nested at most {MAX_DEPTH} deep.")
        if self._count > MAX_ELEMENTS:
            element.fail(f"an XML file may have at most {MAX_ELEMENTS:,} elements.")
        self._open[-1][0].children.append(element)
        self._open.append((element, []))

    def _end(self, tag: str) -> None:
        element, texts = self._open.pop()
        element.text = "".join(texts)

    def _doctype(self, name: str, system: str | None, public: str | None, inline: bool) -> None:
        self._has_doctype = True
        if inline:
            cause = (
                "declarations inside <!DOCTYPE> are refused, since they can define entities. "
                "Remove them, and write out any entity that the file uses."
            )
            raise broken(self._path, self._line(), cause)

    def _refuse_entities(self, text: str) -> None:
        """Expat takes an unknown entity to be defined in the unread DTD, and skips it."""
        for match in _ENTITY_USE.finditer(text):
            if match[1]:
                cause = f"the entity &{match[1][:50]}; is not resolved. Write out its text."
                raise broken(self._path, text.count("\n", 0, match.start()) + 1, cause)
