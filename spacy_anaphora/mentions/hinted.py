"""The user's hints, turned from names and character offsets into entries for each token."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from spacy.symbols import PROPN

from ..document.annotation import Ints, Kind, Mentions
from ..document.hints import GENDERS, NUMBERS, Hints, Range, read_hints
from ..document.tokens import Tokens
from ..lang.base import Gender, Grammar


@dataclass(frozen=True)
class Known:
    """The entities that the hints name, numbered across the batch."""

    entity: Ints
    """For each token, the entity of the name that it is part of, or -1."""
    speaker: Ints
    """For each token, the entity that speaks it, or -1."""
    turn_first: Ints
    """For each token in a turn, the turn's first token."""
    names: list[str]
    gender: Ints
    number: Ints
    hearer: Ints
    """For each entity, the other speaker of a Doc that has two; else -1."""
    same: list[tuple[Range, Range]]
    different: list[tuple[Range, Range]]


def read_known(tokens: Tokens) -> Known | None:
    """None if no Doc has hints."""
    hinted = [(n, hints) for n, doc in enumerate(tokens.docs) if (hints := read_hints(doc))]
    if not hinted:
        return None
    entity, speaker, turn_first = np.full((3, len(tokens)), -1)
    names: list[str] = []
    facts: list[dict[str, Any]] = []
    hearers: dict[int, int] = {}
    same, different = [], []
    for n, own in hinted:
        origin = int(tokens.origin[n])
        hints = own.moved(origin.__add__)
        numbers: dict[str, int] = {}
        for name, about in _entities(hints):
            fresh = {key for key in map(_key, (name, *about["aliases"])) if key not in numbers}
            if _key(name) in fresh:
                numbers |= dict.fromkeys(fresh, len(names))
                names.append(name)
                facts.append(about)
        text = tokens.docs[n].text
        spellings = {each for name, about in _entities(hints) for each in (name, *about["aliases"])}
        for start, end, number in _occurrences(text, numbers):
            rows = _rows(tokens, (origin + start, origin + end))
            # "Will" is not "a will".
            if (
                text[start:end] in spellings
                or not text[start:end].islower()
                or PROPN in tokens.pos[rows]
            ):
                entity[rows] = number
        for turn, name in hints.speakers:
            rows = _rows(tokens, turn)
            speaker[rows], turn_first[rows] = numbers[_key(name)], rows.start
        voices = list({numbers[_key(name)] for _, name in hints.speakers})
        hearers |= dict(zip(voices, voices[::-1], strict=True)) if len(voices) == 2 else {}
        same += hints.same
        different += hints.different
    genders, quantities = (
        np.array([*((None, *values).index(each.get(key)) for each in facts), 0])
        for key, values in (("gender", GENDERS), ("number", NUMBERS))
    )
    hearer = np.array([hearers.get(n, -1) for n in range(len(names) + 1)])
    return Known(entity, speaker, turn_first, names, genders, quantities, hearer, same, different)


def named_entities(known: Known, head: Ints, kind: Ints) -> Ints:
    """For each mention, the known entity that it names, or -1."""
    is_phrase = (kind == Kind.NAME) | (kind == Kind.NOMINAL)
    return np.where(is_phrase, known.entity[head], -1)


def inform(grammar: Grammar, known: Known, head: Ints) -> Grammar:
    """The grammar with what the hints say of names, so that every model sees it."""
    entity = named_entities(known, head, grammar.kind)
    gender, number = known.gender[entity], known.number[entity]
    is_thing = gender == Gender.NEUTER
    return replace(
        grammar,
        gender=np.where(gender > 0, gender, grammar.gender),
        number=np.where(number > 0, number, grammar.number),
        is_person=np.where(gender > 0, ~is_thing, grammar.is_person),
        is_thing=np.where(gender > 0, is_thing, grammar.is_thing),
    )


def as_mentions(ranges: list[Range]) -> Mentions:
    """Anaphors of unknown kind and head, in the given order."""
    start, end = np.array(ranges, dtype=np.int64).reshape(-1, 2).T
    unknown = np.full(len(start), -1)
    kind, is_anaphor = np.full(len(start), Kind.UNKNOWN), np.ones(len(start), dtype=bool)
    return Mentions(start, end, unknown, unknown, kind, is_anaphor, unknown)


def _entities(hints: Hints) -> Iterator[tuple[str, dict[str, Any]]]:
    yield from hints.names.items()
    yield from hints.pipeline_names.items()
    yield from ((name, {"aliases": []}) for _, name in hints.speakers)


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).lower().split())


def _occurrences(text: str, numbers: dict[str, int]) -> Iterator[tuple[int, int, int]]:
    """Whole words, in any case. Where names overlap, the longest comes last."""
    by_word = defaultdict(list)
    for name, number in numbers.items():
        by_word[re.findall(r"\w+|\S", name)[0]].append((name, number))
    found = []
    for word in re.finditer(r"\w+|\S", text):
        for written, number in by_word.get(word[0].lower(), ()):
            pattern = r"\s+".join(map(re.escape, written.split())) + r"(?!\w)"
            if match := re.compile(pattern, re.IGNORECASE).match(text, word.start()):
                found.append((*match.span(), number))
    yield from sorted(found, key=lambda each: each[1] - each[0])


def _rows(tokens: Tokens, characters: Range) -> slice:
    first, stop = tokens.covering(*np.array(characters).reshape(2, 1))
    return slice(int(first[0]), int(stop[0]))
