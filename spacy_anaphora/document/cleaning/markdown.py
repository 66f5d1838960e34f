"""Markdown, read with markdown-it-py: CommonMark, with tables and strikethrough.

Any text is valid Markdown, so prose and chat need protecting from it. Marks inside words, as in
"2*3*4" and "don`t", are no markup. Bullets and indents are markup only in a text with a heading,
a table or code: elsewhere a dash may open a line of dialogue, and an indent a quoted letter.
Tags are left for html.py.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from .offsets import Range, StandIns, Substitution

if TYPE_CHECKING:
    from markdown_it.token import Token

_MARKS = ("*", "_", "`", "](", "]:", "~~", "# ", "|", "<", "    ", "\t", "===", "---")
_HEADING_OR_FENCE = r"^ {0,3}(?:#{1,6} +\S|```)"
_CODE = r"\w\(\S|\s[-+*/=!<>:]?=\s|[{}]\s*$|^\s*(?:\$|>>>|import|def) "
_SIGN = re.compile(
    rf"{_HEADING_OR_FENCE}|[*_][^\s*_]|`|\]\(|\]: |~~|<\w+[:@]|-:? *\||^(?:===|---)"
    rf"|^(?: {{4}}|\t).*(?:[=({{$>]|import )",
    re.MULTILINE,
)
_BLOCK = re.compile(rf"{_HEADING_OR_FENCE}|\]\(", re.MULTILINE)
_LINE_OF_CODE = re.compile(_CODE)
_FRONT_MATTER = re.compile(r"---\r?\n[\w-]+:.*?\n---\r?$", re.DOTALL | re.MULTILINE)
_LINE_END = re.compile(r"\r\n?|\n")
# The parser hands on a block's text less its indents, with "\|" as "|" and NUL as U+FFFD.
_UNCHANGED = re.compile(r"\||[^\s|\ufffd](?:[^\n|\ufffd]*[^\s|\ufffd])?")
_ACTIVE = re.compile(r"[*`<\\]|(?<![^\W_])_|_(?![^\W_])")
_QUOTE = re.compile("['\"’”]")
# Six plain words between double backticks: ``it was good to meet her``.
_SPEECH = re.compile(r"(?:[^\W\d_]+(?:['’]\w+)?[,.;:?!]? ){5}[^\W\d_]")
_LETTER = re.compile(r"[^\W_]")
_TASK = re.compile(r"\[[ xX]\] ")


def has_blocks(text: str) -> bool:
    """Whether a text that opens with HTML goes on in Markdown, as a README often does."""
    return not re.search(r"<(?:html|body)\b", text, re.IGNORECASE) and bool(_BLOCK.search(text))


def markup(text: str, stand_ins: StandIns) -> list[Substitution]:
    """Takes out marks, addresses of links, images and blocks of code."""
    if not any(mark in text for mark in _MARKS) or not _SIGN.search(text):
        return []
    return _Document(text, stand_ins).substitutions()


def escaped(words: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", words)


class _Document:
    def __init__(self, text: str, stand_ins: StandIns) -> None:
        from .markdown_parser import PARSER

        self.text, self.stand_ins = text, stand_ins
        self.lines = [0, *(match.end() for match in _LINE_END.finditer(text)), len(text)]
        self.parser, self.env = PARSER, dict[str, dict]()
        self.tokens = PARSER.parse(text, self.env)
        self.at = front.end() if (front := _FRONT_MATTER.match(text)) else 0
        """How far the text has been read."""
        self.found = [Substitution(0, self.at, "", True)] if front else []
        self.has_code_spans = False

    def substitutions(self) -> list[Substitution]:
        is_laid_out = bool(self.found) or any(map(_lays_out, self.tokens))
        blocks = []
        for token in self.tokens:
            if not token.map or self.lines[token.map[1]] <= self.at:
                continue
            if token.type in ("fence", "code_block"):
                if _is_code(token) or (is_laid_out and token.type == "code_block"):
                    self._remove_lines(*token.map)
                    continue
                token.children = self.parser.parseInline(token.content, self.env)[0].children
            if token.content and (lines := self._read(token)):
                blocks.append(lines)
        for reference in self.env.get("references", {}).values():
            self._remove_lines(*reference["map"])
        if is_laid_out or self.has_code_spans:
            self.found += self._between(blocks)
        return self.found

    def _remove_lines(self, first: int, stop: int) -> None:
        self.found.append(Substitution(self.lines[first], self.lines[stop], "\n\n", True))

    def _read(self, block: "Token") -> list[Range]:
        """Finds the marks in a block of text, and gives the range of each of its lines."""
        assert block.map
        content, stop = block.content, self.lines[block.map[1]]
        self.at = max(self.at, self.lines[block.map[0]])
        places: list[int] = []
        lines: list[Range] = []
        for piece in _UNCHANGED.finditer(content):
            start = self.text.index(piece[0], self.at, stop)
            is_same_line = lines and "\n" not in content[len(places) : piece.start()]
            places += [self.at] * (piece.start() - len(places))
            self.at = start + len(piece[0])
            places += range(start, self.at)
            lines.append((lines.pop()[0] if is_same_line else start, self.at))
        for start, end, code in _marks(block):
            outer = places[start], places[end - 1] + 1
            if code:
                inner = content.index(code[0], start), content.rindex(code[-1], start, end)
                core = places[inner[0]], places[inner[1]] + 1
                self.found.append(Substitution(*outer, self.stand_ins.name(code), True, core))
                self.has_code_spans = True
            else:
                self.found.append(Substitution(*outer, "", True))
        return lines

    def _between(self, blocks: list[list[Range]]) -> Iterator[Substitution]:
        """What lies around the text: bullets, the marks of headings and quotations, rules."""
        text = self.text
        edges = [0, *(edge for lines in blocks for edge in (lines[0][0], lines[-1][1])), len(text)]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            if text[start:end].strip():
                task = _TASK.match(text, end)
                yield Substitution(start, task.end() if task else end, "\n\n", True)
        for lines in blocks:
            for (_, start), (end, _) in pairwise(lines):
                gap = text[start:end]
                runs_on = text[end].islower() and not gap.startswith("  ")
                if runs_on or gap.strip():
                    yield Substitution(start, end, " " if runs_on else "\n", bool(gap.strip()))


def _lays_out(token: "Token") -> bool:
    is_heading = token.type == "heading_open" and token.markup[0] in "#="
    return is_heading or token.type == "table_open" or (token.type == "fence" and _is_code(token))


def _is_code(block: "Token") -> bool:
    """Indents and rows of tildes also set off prose."""
    if block.markup.startswith("`") or block.info.strip().isalnum():
        return True
    lines = [line for line in block.content.split("\n") if line.strip()]
    return 2 * sum(bool(_LINE_OF_CODE.search(line)) for line in lines) >= max(len(lines), 1)


def _marks(block: "Token") -> Iterator[tuple[int, int, str]]:
    """(start, end, the code if it is a code span) in the block's content."""
    content, opened = block.content, []

    def is_letter(at: int) -> bool:
        return at >= 0 and content[at : at + 1].isalnum()

    for token in block.children or ():
        if "range" not in token.meta:
            continue
        start, end = token.meta["range"]
        if token.type == "code_inline":
            # In old and typewritten texts a backtick opens a quotation: `Yes,' he said, `go.'
            reopens = token.content[-1].isspace() or (is_letter(end) and not is_letter(end - 2))
            is_quote = reopens and not token.content[0].isspace() and _QUOTE.search(token.content)
            is_quote = is_quote or (token.markup == "``" and _SPEECH.match(token.content))
            if not (is_letter(start - 1) or is_quote) and token.content.strip():
                yield start, end, token.content.strip()
        elif token.type in ("link_open", "link_close", "image"):
            yield start, end, ""
        elif token.type == "text_special" and token.info == "escape":
            # A backslash before other marks is as likely to come from a path or a program.
            if token.content in tuple("*_`[]#|"):
                yield start, start + 1, ""
        elif token.nesting > 0:
            opened.append((end - len(token.markup), end))
        elif token.nesting < 0 and opened:
            opener, closer = opened.pop(), (start, start + len(token.markup))
            is_outside_words = is_letter(opener[0] - 1) + is_letter(closer[1]) < len(token.markup)
            if is_outside_words and _LETTER.search(content, opener[1], closer[0]):
                yield *opener, ""
                yield *closer, ""
