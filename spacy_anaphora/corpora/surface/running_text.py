"""Running text for a corpus that marks numbered words, and the range of any run of those words."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from ...document.record import Range
from ...files import names_a_file
from ...lang import get_language
from ..report import Report
from ..text_files import read_text
from .contractions import restore_surface
from .original_text import locate

_QUOTES = '"“”«»'
_BRACKETS = (("(", ")"), ("[", "]"))


@dataclass(frozen=True)
class RunningText:
    """`words` has None for a word that the text lacks. An original text has no `tokens`."""

    text: str
    words: Sequence[Range | None]
    tokens: Sequence[Range]

    def span(self, first: int, last: int) -> Range | None:
        """The range of the words from `first` to `last`, inclusive."""
        start = next((w[0] for i in range(first, last + 1) if (w := self.words[i])), None)
        end = next((w[1] for i in range(last, first - 1, -1) if (w := self.words[i])), None)
        if start is None or end is None:
            return None
        # The words may lack the quotation marks that the text has: o jornal "A Tarde".
        words = self.text[start:end]
        if not self.tokens and sum(map(words.count, _QUOTES)) % 2:
            if self.text[end : end + 1] in ('"', "”", "»"):
                end += 1
            elif self.text[max(start - 1, 0) : start] in ('"', "“", "«"):
                start -= 1
        return start, end

    def sentences(self, starts: Sequence[int]) -> list[Range]:
        """The sentences that begin at these words. They share out whatever lies between them."""
        cuts = {0, len(self.text)}
        for start in starts:
            if start and (span := self.span(start, len(self.words) - 1)):
                cut = span[0]
                while cut and self.text[cut - 1] in "\"'“‘«([" and not self.tokens:
                    cut -= 1
                cuts.add(cut)
        ranges = []
        for start, end in pairwise(sorted(cuts)):
            if words := self.text[start:end].strip():
                start = self.text.index(words[0], start)
                ranges.append((start, start + len(words)))
        return ranges if starts else []

    def tidy(self, span: Range) -> Range:
        """Without the commas and unpaired brackets that a parser left at the edges of a phrase."""
        start, end = span
        while end - start > 1:
            words = self.text[start:end]
            unpaired = "".join(
                a if words.count(a) > words.count(b) else b
                for a, b in _BRACKETS
                if words.count(a) != words.count(b)
            )
            if words[0] in ",;: " + unpaired:
                start += 1
            elif words[-1] in ",;: " + unpaired:
                end -= 1
            else:
                break
        return start, end


def running_text(
    words: Sequence[str],
    starts: Sequence[int],
    *,
    originals: Sequence[Path] = (),
    contract: bool = True,
    lang: str,
    report: Report,
) -> RunningText:
    """The first of `originals` that exists and holds these words, or else a text made from them.

    `starts` are the first words of the sentences. With `contract`, a made text has "das" for
    "de as".
    """
    words = [unicodedata.normalize("NFC", word) for word in words]
    for file in originals:
        if names_a_file(file):
            text = unicodedata.normalize("NFC", read_text(file, report=report))
            if (ranges := locate(words, text)) is not None:
                return RunningText(text, ranges, ())
            report.note("original text not used", file, None, "it has other words")
    sentences = [list(words[a:b]) for a, b in pairwise(sorted({0, *starts, len(words)}))]
    text, tokens, _, places = restore_surface(
        sentences, get_language(lang).contractions if contract else {}
    )
    return RunningText(text, [(p[0][0], p[-1][1]) if p else None for p in places], tokens)
