"""Finds a corpus's tokens in the text that they were cut from.

Parsers rewrite what they tokenise: "das" becomes "de as", "deu-o" becomes "deu o", names are joined
by underscores and quotation marks vanish. Where the original is at hand, mentions move back to it.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from ...document.record import Range

_ATOM = re.compile(r"[^\W_]+|[^\w\s]")
# Matching a window at a time keeps the cost linear in the length of the text.
_WINDOW = 300
_LONG_RUN = 4
_LEAST_SHARE = 0.7

_Run = tuple[int, int, int]
"""Where a run starts in the words and in the text, and its length."""


def locate(words: Sequence[str], text: str) -> list[Range | None] | None:
    """The range of each word, or None for one that the text lacks. None if this is another text.

    The parts of a contraction share it: in "das", "de" gets "d" and "as" gets "as".
    """
    owners = [(i, _fold(atom)) for i, word in enumerate(words) for atom in _ATOM.findall(word)]
    ours = [atom for _, atom in owners]
    spans = [match.span() for match in _ATOM.finditer(text)]
    theirs = [_fold(text[start:end]) for start, end in spans]
    found: list[Range | None] = [None] * len(ours)
    i = j = 0
    for a, b, size in _matches(ours, theirs):
        found[i:a] = _share(ours[i:a], theirs[j:b], spans[j:b])
        # In "a as" for "às", the word left over is part of the next one, and shows as its accent.
        is_accent = size and a > i and text[spans[b][0]].lower() != theirs[b][0] == ours[a - 1]
        is_left = a > i and j and not any(found[i:a]) and not is_accent
        if is_left and _ends_with(theirs[j - 1], ours[a - 1]):
            # "Além_do o" for "Além do": the article stands once in the text, twice in the tokens.
            found[a - 1] = (spans[j - 1][1] - len(ours[a - 1]), spans[j - 1][1])
        found[a : a + size] = spans[b : b + size]
        i, j = a + size, b + size
    same = sum(
        span is not None and _fold(text[span[0] : span[1]]) == atom
        for atom, span in zip(ours, found, strict=True)
    )
    if same < _LEAST_SHARE * len(ours):
        return None
    ranges: list[Range | None] = [None] * len(words)
    for (owner, _), span in zip(owners, found, strict=True):
        if span is not None:
            ranges[owner] = ((ranges[owner] or span)[0], span[1])
    return ranges


def _fold(atom: str) -> str:
    """Lower case without accents, letter for letter: the article in "à" is then found."""
    return "".join(unicodedata.normalize("NFD", char.lower())[0] for char in atom)


def _ends_with(whole: str, part: str) -> bool:
    return part.isalpha() and whole.endswith(part) and len(whole) - len(part) <= 3


def _contracts(whole: str, first: str, last: str) -> bool:
    return first.isalpha() and whole != last and _ends_with(whole, last)


def _matches(ours: list[str], theirs: list[str]) -> Iterator[_Run]:
    """Runs that both have. The last is empty, and at both ends."""
    i = j = 0
    for a, b, size in (*_long_runs(ours, theirs), (len(ours), len(theirs), 0)):
        if (a - i) * (b - j) <= _WINDOW**2:
            yield from ((i + x, j + y, 1) for x, y in _common(ours[i:a], theirs[j:b]))
        yield a, b, size
        i, j = a + size, b + size


def _long_runs(ours: list[str], theirs: list[str]) -> Iterator[_Run]:
    """difflib is quick but greedy: among short runs it may pair the wrong two "de"."""
    i = j = 0
    while True:
        matcher = SequenceMatcher(None, ours[i : i + _WINDOW], theirs[j : j + _WINDOW], False)
        runs = [run for run in matcher.get_matching_blocks() if run.size >= _LONG_RUN]
        # Near the edge of a window, the right partner may lie just outside it.
        safe = [run for run in runs if max(run.a, run.b) < _WINDOW * 2 // 3] or runs[:1]
        if not safe:
            return
        yield from ((i + a, j + b, size) for a, b, size in safe)
        i, j = i + safe[-1].a + safe[-1].size, j + safe[-1].b + safe[-1].size


def _common(ours: list[str], theirs: list[str]) -> Iterator[tuple[int, int]]:
    """The equal pairs of the alignment that explains the most letters, contractions included."""
    best = [[(0, 1, 1)] * (len(theirs) + 1) for _ in range(len(ours) + 1)]
    for i in reversed(range(len(ours))):
        for j in reversed(range(len(theirs))):
            moves = [(0, 1, 0), (0, 0, 1)]
            if ours[i] == theirs[j]:
                moves.insert(0, (len(ours[i]), 1, 1))
            elif i + 1 < len(ours) and _contracts(theirs[j], ours[i], ours[i + 1]):
                moves.append((len(theirs[j]), 2, 1))
            totals = [(gain + best[i + di][j + dj][0], di, dj) for gain, di, dj in moves]
            best[i][j] = max(totals, key=lambda move: move[0])
    i = j = 0
    while i < len(ours) and j < len(theirs):
        _, di, dj = best[i][j]
        if di == dj:
            yield i, j
        i, j = i + di, j + dj


def _share(ours: list[str], theirs: list[str], spans: list[Range]) -> list[Range | None]:
    """Deal out a stretch that differs. From the right, since contractions keep their last part."""
    found: list[Range | None] = [None] * len(ours)
    rest = [(atom, span[0]) for atom, span in zip(theirs, spans, strict=True) if atom.isalnum()]
    wanted = [i for i, atom in enumerate(ours) if atom.isalnum()]
    while wanted and rest:
        i = wanted.pop()
        last = rest[-1][0]
        is_spare = len(wanted) > len(rest) and not last.endswith(ours[i])
        if is_spare and last.endswith(ours[wanted[-1]]):
            continue  # "de eles a a" for "deles à": the first "a" has no letter of its own.
        atom, start = rest.pop()
        cut = len(atom) - len(ours[i]) if wanted and atom.endswith(ours[i]) else 0
        found[i] = (start + cut, start + len(atom))
        if cut:
            rest.append((atom[:cut], start))
    return found
