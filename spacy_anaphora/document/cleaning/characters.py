"""Characters that a reader does not notice and a parser does."""

import re
import unicodedata

from .offsets import Substitution

_LATIN = "A-Za-z\u00c0-\u024f"
# Soft hyphens, with the line end that one stands at; zero-width spaces, the word joiner, the byte
# order mark and marks of direction; ligatures; the two joiners.
_ODD = re.compile(
    "\u00ad(?:[ \t]*\r?\n[ \t]*(?=\\w))?"
    "|[\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufb00-\ufb06]"
)
# Emoji and several scripts are spelt with joiners, so those go only beside Latin text.
_JOINERS = "\u200c\u200d"
_NEEDS_NO_JOINER = re.compile(rf"[{_LATIN}\s!-~]")
_NO_BREAK = re.compile("[\u00a0\u202f]")
_OPENS_SENTENCE = re.compile(r"(?:^|[.!?\n])[^\w.!?\n]*(\w)")
# Fewer words and marks in capitals are a name or a label.
_FEWEST_SHOUTED = 4
_WORD_OR_MARK = re.compile(r"\w+|\S")


def invisible(text: str) -> list[Substitution]:
    """Takes out invisible characters, and takes ligatures apart."""
    found = []
    for match in () if text.isascii() else _ODD.finditer(text):
        start, end = match.span()
        if match[0].isalpha():
            found.append(Substitution(start, end, unicodedata.normalize("NFKC", match[0])))
        elif match[0] not in _JOINERS or _NEEDS_NO_JOINER.search(text, max(start - 1, 0), end + 1):
            found.append(Substitution(start, end))
    return found


def composed(text: str) -> list[Substitution]:
    """Makes one character of a letter and its accents."""
    if unicodedata.is_normalized("NFC", text):
        return []
    starts = [i for i, letter in enumerate(text) if i == 0 or not unicodedata.combining(letter)]
    return [
        Substitution(start, end, unicodedata.normalize("NFC", text[start:end]))
        for start, end in zip(starts, [*starts[1:], len(text)], strict=True)
        if not unicodedata.is_normalized("NFC", text[start:end])
    ]


def is_glued(text: str) -> bool:
    """Whether most of the spaces are no-break spaces."""
    return not text.isascii() and len(_NO_BREAK.findall(text)) > text.count(" ")


def is_shouted(text: str) -> bool:
    return text.isupper() and len(_WORD_OR_MARK.findall(text)) >= _FEWEST_SHOUTED


def in_sentence_case(text: str) -> str:
    """Of the same length as `text`."""
    capitals = {match.start(1) for match in _OPENS_SENTENCE.finditer(text)}
    return "".join(c if i in capitals else c.lower()[0] for i, c in enumerate(text))
