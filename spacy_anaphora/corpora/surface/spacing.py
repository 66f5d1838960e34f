"""The white space between tokens: guessed where a format has lost it, spelt out where we write."""

import re
from collections.abc import Sequence

from ...document.record import Range

_TREEBANK_ESCAPES = {
    **{"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"},
    **{"/.": ".", "/?": "?", "/-": "--"},
}
_TREEBANK_QUOTES = {"``": '"', "''": '"', "`": "'"}
_OPENING = frozenset("( [ { “ ‘ « „ ¿ ¡ `` ` $ £ € #".split())
# Punctuation, and clitics: "do n't", "Ann 's", "tornou -se".
_CLOSING = re.compile(
    r"[.,;:!?…%)\]}”’»]+|''|n['’]t|['’](s|d|m|ll|re|ve)|-[^\W\d_]{1,5}", re.IGNORECASE
)
_JOINING = frozenset("- / -- —".split())
# Treebank tokenisers cut these words in two.
_HALVES = frozenset({("can", "not"), ("gon", "na"), ("wan", "na"), ("got", "ta")})
_SPACE_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n"}
_UNESCAPED = {"s": " ", "t": "\t", "r": "\r", "n": "\n", "p": "|", "\\": "\\"}


def detokenise(
    sentences: Sequence[Sequence[str]],
) -> tuple[str, list[Range], list[Range]]:
    """Natural text for tokenised sentences, with the range of every token and sentence.

    A pipeline is trained on this text and then meets ordinary prose, so "do n't" and
    "-LRB- sic -RRB-" have to read "don't" and "(sic)".
    """
    words: list[str] = []
    gaps: list[str] = []
    quoted = {'"': False, "'": False, "_": False}
    for sentence in sentences:
        glue_next = False
        for i, token in enumerate(sentence):
            word = _TREEBANK_ESCAPES.get(token, token).replace("\\/", "/").replace("\\*", "*")
            if word in quoted:
                opens = _opens(sentence, i, quoted[word])
                quoted[word], glue_left, glue_right = opens, not opens, opens
            elif word in _JOINING:
                glue_left = glue_right = i > 0
            else:
                glue_left, glue_right = bool(_CLOSING.fullmatch(word)), word in _OPENING
                glue_left |= i > 0 and (words[-1].lower(), word) in _HALVES
            if gaps and (glue_next or (glue_left and (i > 0 or word in "”’»"))):
                gaps[-1] = ""
            words.append(_TREEBANK_QUOTES.get(word, word))
            gaps.append(" ")
            glue_next = glue_right
    if gaps:
        gaps[-1] = ""
    text, tokens = join(words, gaps)
    return text, tokens, sentence_ranges(tokens, [len(sentence) for sentence in sentences])


def _opens(sentence: Sequence[str], i: int, is_open: bool) -> bool:
    """Whether a mark that looks the same at both ends, such as a straight quote, opens here.

    Taking turns is not enough: a speech of several paragraphs opens each and closes only the last.
    """
    if i == len(sentence) - 1:
        return False
    if i == 0:
        return True
    before, after = sentence[i - 1], sentence[i + 1]
    if after in (".", ",", ";", ":", "!", "?", ")"):
        return False
    if sentence[i] == "'" and before.endswith("s"):  # the girls ' room
        return False
    return before in _OPENING or not is_open


def join(words: Sequence[str], gaps: Sequence[str], before: str = "") -> tuple[str, list[Range]]:
    """The text of words, each followed by its gap, and the range of each word."""
    parts, ranges, position = [before], [], len(before)
    for word, gap in zip(words, gaps, strict=True):
        ranges.append((position, position + len(word)))
        position += len(word) + len(gap)
        parts += (word, gap)
    return "".join(parts), ranges


def sentence_ranges(tokens: Sequence[Range], lengths: Sequence[int]) -> list[Range]:
    """The range of each sentence that has tokens, given how many each has."""
    ranges, first = [], 0
    for length in filter(None, lengths):
        ranges.append((tokens[first][0], tokens[first + length - 1][1]))
        first += length
    return ranges


def escape_spaces(gap: str) -> str:
    """White space as CoNLL-U's SpacesAfter writes it."""
    return "".join(_SPACE_ESCAPES.get(char) or f"\\u{ord(char):04X}" for char in gap)


def unescape_spaces(value: str) -> str:
    return re.sub(
        r"\\(u(?![Dd][89A-Fa-f])[0-9A-Fa-f]{4}|[strnp\\])",
        lambda match: _UNESCAPED.get(match[1]) or chr(int(match[1][1:], 16)),
        value,
    )


def marked_gap(marks: dict[str, str]) -> str | None:
    """What follows a token according to its SpaceAfter or SpacesAfter mark, if it has one."""
    if "SpacesAfter" in marks:
        return unescape_spaces(marks["SpacesAfter"])
    return "" if marks.get("SpaceAfter") == "No" else None


def parse_marks(column: str) -> dict[str, str]:
    """A column of the form "Key=value|Key=value"."""
    return dict(item.partition("=")[::2] for item in column.split("|"))


def spacing_marks(text: str, tokens: Sequence[Range]) -> list[list[str]]:
    """The marks that each token needs for the text to be rebuilt. The last always has one."""
    marks: list[list[str]] = []
    for i, (_, end) in enumerate(tokens, 1):
        gap = text[end : tokens[i][0] if i < len(tokens) else len(text)]
        if gap == " " and i < len(tokens):
            marks.append([])
        else:
            marks.append([f"SpacesAfter={escape_spaces(gap)}" if gap else "SpaceAfter=No"])
    if tokens and tokens[0][0]:
        marks[0].append(f"SpacesBefore={escape_spaces(text[: tokens[0][0]])}")
    return marks
