"""Finds the quotations of a text: between marks, after a dash, or after "Name:" in a transcript.

quotes.py has a rougher reading of the same marks, which trained models take as features.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from spacy.symbols import PROPN, VERB

from ..document.annotation import Bools, Ints
from ..document.arrays import StringSet, last_where, next_where, run_starts
from ..document.tokens import Tokens
from ..lang.base import LanguageRules
from .names import read_capitals
from .quotes import find_marks, find_turns

_SINGLE = StringSet("' ‘ ’")
_DASH = StringSet("— – ― --")
_HYPHEN = StringSet("-")
STOP = StringSet(". ! ? … ... ?! !? !! ??")
PAUSE = StringSet(", ; :")
_DEEPEST = 3
# How many tokens on a closing mark is awaited past the end of a paragraph, as in verse.
_AWAITED = 120
# How many lines a turn may have and still run on to the next label.
_TURN_LINES = 8


@dataclass(frozen=True)
class Passage:
    """The tokens of one quotation, with its marks."""

    first: int
    stop: int
    label: tuple[str, ...] = ()
    """For a turn of a transcript, the words before its colon."""
    label_first: int = -1
    is_open: bool = False
    """Whether it lacks its closing mark, as when a speech goes on in the next paragraph."""


def find_passages(tokens: Tokens, rules: LanguageRules) -> list[Passage]:
    """In text order. One may lie within another."""
    if not len(tokens):
        return []
    line_first = last_where(run_starts(tokens.line))
    found = [*_turns(tokens, rules, line_first), *_dashed(tokens, rules), *_marked(tokens)]
    return sorted(found, key=lambda each: (each.first, -each.stop))


def _ends(runs: Ints) -> Ints:
    """For each token, where its run of equal numbers stops."""
    return np.append(next_where(run_starts(runs))[1:], len(runs))


def _marked(tokens: Tokens) -> Iterator[Passage]:
    opens, closes = find_marks(tokens)
    rows = np.flatnonzero(opens | closes)
    if not len(rows):
        return
    columns = (rows, opens[rows], _SINGLE(tokens.lower[rows]), _ends(tokens.paragraph)[rows])
    waiting: list[tuple[int, bool, int]] = []
    for row, is_opening, is_single, end in zip(*(each.tolist() for each in columns), strict=True):
        while waiting and row >= waiting[-1][2]:
            first, was_single, own_end = waiting[-1]
            is_near = row - own_end < _AWAITED and tokens.doc[row] == tokens.doc[first]
            if is_near and not is_opening and was_single == is_single:
                break
            yield from _unclosed(*waiting.pop())
        if is_opening:
            if waiting and tokens.lower[waiting[-1][0]] == tokens.lower[row]:
                # The same mark does not nest, so the earlier one was never closed.
                yield from _unclosed(*waiting.pop()[:2], row)
            if len(waiting) < _DEEPEST:
                waiting.append((row, is_single, end))
        elif any(each[1] == is_single for each in waiting):
            while (opened := waiting.pop())[1] != is_single:
                pass
            yield Passage(opened[0], row + 1)
    for each in waiting:
        yield from _unclosed(*each)


def _unclosed(first: int, is_single: bool, end: int) -> Iterator[Passage]:
    """A lone single mark is an apostrophe: 'tis."""
    if not is_single and end > first + 1:
        yield Passage(first, end, is_open=True)


def _dashed(tokens: Tokens, rules: LanguageRules) -> Iterator[Passage]:
    """A paragraph that opens with a dash is speech, but for the tags that are set into it."""
    naming, is_dash = rules.naming, _DASH(tokens.lower)
    opens_line = run_starts(tokens.line)
    is_hyphen = _HYPHEN(tokens.lower) & naming.hyphen_opens_speech
    if not (opens_line & (is_dash | is_hyphen)).any():
        return
    is_stop, is_pause = STOP(tokens.lower), PAUSE(tokens.lower)
    is_lower = ~tokens.derive(read_capitals)
    is_tag = naming.hashes("speech_verbs")(tokens.lemma) & np.roll(tokens.pos == PROPN, -1)
    is_tag = (is_tag | naming.hashes("tag_verbs")(tokens.lower)) & is_lower
    is_hyphen &= opens_line | np.append(True, tokens.start[1:] > tokens.end[:-1])
    # Hyphens mark a list, unless one of them sets off a tag.
    has_tags = np.bincount(tokens.doc, is_hyphen & ~opens_line & np.roll(is_tag, -1)) > 0
    is_dash |= is_hyphen & has_tags[tokens.doc]
    is_verb = is_tag | ((tokens.pos == VERB) & is_lower)
    is_verb |= np.roll(is_tag, -1) & is_lower  # "—le dijo"
    after_stop = np.roll(is_stop, 1)
    closes: Bools = is_dash & (np.roll(is_verb, -1) | after_stop)
    closes |= is_tag & np.roll(is_stop | is_pause, 1)  # "— Vou, disse ela."
    is_first = (
        is_dash & opens_line & (run_starts(tokens.paragraph) | np.roll(is_stop | is_pause, 1))
    )
    ends = np.minimum(_ends(tokens.paragraph), _ends(np.cumsum(is_first)))
    for first in np.flatnonzero(is_first).tolist():
        end, has_dash = int(ends[first]), True
        for row in range(first + 1, end):
            if first >= 0 and closes[row] and row > first + 1:
                yield Passage(first, row)
                first, has_dash = -1, bool(is_dash[row])
            elif first < 0 and (is_dash[row] or (not has_dash and after_stop[row])):
                # In "—dijo Luis—. Es tarde", the full stop ends the tag.
                first = row + 2 * (row + 2 < end and bool(is_stop[row + 1] | is_pause[row + 1]))
        if first >= 0 and not (is_stop[first + 1 : end] | is_pause[first + 1 : end]).all():
            yield Passage(first, end)


def _turns(tokens: Tokens, rules: LanguageRules, line_first: Ints) -> Iterator[Passage]:
    """A heading such as "Note:" is no speaker: a label must be a person, or come again."""
    colons = np.flatnonzero(find_turns(tokens, line_first)).tolist()
    if not colons:
        return
    firsts, docs = line_first[colons].tolist(), tokens.doc[colons].tolist()
    labels = [
        tuple(word for word in map(tokens.spelling, range(first, colon)) if word[0].isalpha())
        + tuple(word for word in [tokens.spelling(colon - 1)] if word.isdigit())
        for first, colon in zip(firsts, colons, strict=True)
    ]
    counts = Counter(zip(docs, labels, strict=True))
    is_person = (tokens.pos == PROPN) | rules.cues.people(tokens.lemma)
    lines = tokens.line[colons].tolist()
    taken = set(lines)
    kept = [
        n
        for n, label in enumerate(labels)
        if label
        and (
            counts[docs[n], label] > 1
            or (is_person[colons[n] - 1] and {lines[n] - 1, lines[n] + 1} & taken)
        )
    ]
    voices = Counter(doc for doc, _ in {(docs[n], labels[n]) for n in kept})
    kept = [n for n in kept if voices[docs[n]] > 1]
    ends = _ends(tokens.paragraph)
    for n, following in zip(kept, [*kept[1:], None], strict=False):
        stop = int(ends[colons[n] + 1])
        if following is not None and docs[following] == docs[n]:
            is_near = lines[following] - lines[n] <= _TURN_LINES
            stop = firsts[following] if is_near else min(stop, firsts[following])
        yield Passage(colons[n] + 1, stop, labels[n], firsts[n])
