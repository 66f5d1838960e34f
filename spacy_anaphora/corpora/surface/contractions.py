"""The text as it was written, from words that a parser split ("de o") or joined ("São_Paulo")."""

from collections.abc import Mapping
from typing import NamedTuple

from ...document.record import Range
from ...lang.base import Contractions
from ..conll.conllu import locate_words
from .spacing import detokenise

# The Catalan and Spanish data have a token for each dropped subject.
_ELIDED = "_"


class Multiword(NamedTuple):
    """A token that a file spells out before its `size` words: "do" for "de o"."""

    form: str
    size: int


def restore_surface(
    sentences: list[list[str]],
    contractions: Contractions,
    multiwords: Mapping[int, Multiword] | None = None,
) -> tuple[str, list[Range], list[Range], list[list[Range]]]:
    """The text, its tokens and sentences, and the ranges of each row's words.

    A file that lists its `multiwords`, here by their first row, needs no `contractions`.
    """
    multiwords = multiwords or {}
    contractions = {} if multiwords else contractions
    written: list[list[str]] = []
    contents: list[list[tuple[int, str]]] = []
    row = 0
    for sentence in sentences:
        forms: list[str] = []
        multiword_end = 0
        for cell in sentence:
            words = [] if cell == _ELIDED else cell.replace("_", " ").split() or cell.split()
            if row in multiwords:
                forms.append(multiwords[row].form)
                contents.append([])
                multiword_end = row + multiwords[row].size
            if row < multiword_end:
                contents[-1].append((row, cell))
                words = []
            for word in words:
                # A capital marks a title or a letter: "de O Globo", "de A a Z".
                if forms and (form := contractions.get((forms[-1].lower(), word))):
                    forms[-1] = form.capitalize() if forms[-1][0].isupper() else form
                    contents[-1].append((row, word))
                else:
                    forms.append(word)
                    contents.append([(row, word)])
            row += 1
        written.append(forms)
    text, tokens, sentence_spans = detokenise(written)
    places: list[list[Range]] = [[] for _ in range(row)]
    for (start, end), content in zip(tokens, contents, strict=True):
        parts = [(0, end - start)]
        if len(content) > 1:
            parts = locate_words(text[start:end], [word for _, word in content])
        for (row, _), (left, right) in zip(content, parts, strict=True):
            places[row].append((start + left, start + right))
    return text, tokens, sentence_spans, places
