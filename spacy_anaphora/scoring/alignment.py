"""Several annotations of one text, placed on the same words.

Offsets differ as soon as white space does, so positions are compared by counting only the other
characters. A word is then any stretch between two places where some annotation has a token,
mention or head boundary. Where all of them share their tokens, the words are those tokens.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

import numpy as np

from ..document.record import Range, Record
from ..errors import AnaphoraError


@dataclass(frozen=True)
class Alignment:
    """For each record, the range of shared words that each of its mentions and heads covers.

    There is a warning if the records had to be aligned token by token.
    """

    words: tuple[dict[Range, Range], ...]
    warnings: tuple[str, ...] = ()


def pair_documents(
    corpora: Sequence[Sequence[Record]], *, names: Sequence[str]
) -> list[tuple[Record, ...]]:
    """Each document of the first corpus, with its counterpart in every other."""
    for name, corpus in zip(names, corpora, strict=True):
        if not corpus:
            raise AnaphoraError(f"There is no document in {name}.")
    first, *others = corpora
    columns = [
        _counterparts(first, other, (names[0], name))
        for other, name in zip(others, names[1:], strict=True)
    ]
    return list(zip(first, *columns, strict=True))


def _counterparts(
    first: Sequence[Record], second: Sequence[Record], names: tuple[str, str]
) -> list[Record]:
    if len(first) == len(second) == 1:
        return list(second)
    # Text outranks id, since formats without ids number their documents or take the file's name.
    criteria: list[Callable[[Record], Hashable]] = [
        lambda record: (record.id, record.visible_text),
        lambda record: record.visible_text,
        lambda record: record.id,
    ]
    found: dict[int, Record] = {}
    free = dict(enumerate(second))
    for criterion in criteria:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for j, record in free.items():
            waiting[criterion(record)].append(j)
        for i, record in enumerate(first):
            if i not in found and (queue := waiting.get(criterion(record))):
                found[i] = free.pop(queue.popleft())
    unpaired = (
        [record.id for i, record in enumerate(first) if i not in found],
        [record.id for record in free.values()],
    )
    if any(unpaired):
        lists = [
            f"Only in {name}: {_abridge(ids)}."
            for name, ids in zip(names, unpaired, strict=True)
            if ids
        ]
        raise AnaphoraError(
            f"The documents do not correspond, by text or by id. {' '.join(lists)} "
            "Both must hold the same documents, even those with no mention."
        )
    return [found[i] for i in range(len(first))]


def _abridge(ids: Sequence[str]) -> str:
    return ", ".join(map(repr, ids[:5])) + (f" and {len(ids) - 5} more" if len(ids) > 5 else "")


def align(records: Sequence[Record], *, names: Sequence[str]) -> Alignment:
    """Place the records on shared words, or raise if they are not of the same text."""
    text = records[0].visible_text
    odd = [i for i, record in enumerate(records) if record.visible_text != text]
    for i in odd:
        if not _same_tokens_respelled(records[0], records[i]):
            raise _different_texts(records[0], records[i], (names[0], names[i]))
    if not odd:
        return _by_character(records, names)
    for i, record in enumerate(records):
        if len(record.tokens) != len(records[0].tokens):
            raise _different_texts(record, records[odd[0]], (names[i], names[odd[0]]))
    differing = sum(len(set(forms)) > 1 for forms in zip(*map(_forms, records), strict=True))
    warning = (
        f"The texts of document {records[0].id!r} differ, so it was aligned token by token. "
        f"Tokens spelled differently: {differing}."
    )
    return Alignment(tuple(map(_by_token, records, names)), (warning,) if differing else ())


def _by_character(records: Sequence[Record], names: Sequence[str]) -> Alignment:
    boundaries = {0, *accumulate(map(len, records[0].text.split()))}
    squeezed = []
    for record in records:
        before = list(accumulate((not char.isspace() for char in record.text), initial=0))
        ranges = {(start, end): (before[start], before[end]) for start, end in _ranges(record)}
        boundaries.update(chain.from_iterable(ranges.values()))
        boundaries.update(before[offset] for token in record.tokens for offset in token)
        squeezed.append(ranges)
    word = {boundary: i for i, boundary in enumerate(sorted(boundaries))}
    placed = tuple(
        {old: (word[start], word[end]) for old, (start, end) in ranges.items()}
        for ranges in squeezed
    )
    for record, words, name in zip(records, placed, names, strict=True):
        _check_distinct(record, words, name)
    return Alignment(placed)


def _by_token(record: Record, name: str) -> dict[Range, Range]:
    ranges = list(_ranges(record))
    tokens, offsets = np.array(record.tokens), np.array(ranges).reshape(-1, 2)
    first = np.searchsorted(tokens[:, 1], offsets[:, 0], side="right").tolist()
    stop = np.searchsorted(tokens[:, 0], offsets[:, 1]).tolist()
    words = dict(zip(ranges, zip(first, stop, strict=True), strict=True))
    _check_distinct(record, words, name)
    return words


def _ranges(record: Record) -> Iterator[Range]:
    for start, end in chain(*record.clusters, record.linked, record.heads.values()):
        if not 0 <= start < end <= len(record.text):
            raise AnaphoraError(
                f"Document {record.id!r} has a mention at characters {start} to {end}, "
                f"which is no range of its {len(record.text)} characters."
            )
        yield start, end


def _check_distinct(record: Record, words: dict[Range, Range], name: str) -> None:
    seen = set()
    for start, end in chain.from_iterable(record.clusters):
        first, stop = words[start, end]
        if first >= stop or (first, stop) in seen:
            fault = "covers no word" if first >= stop else "covers the same words as another"
            raise AnaphoraError(
                f"In document {record.id!r} of {name}, the mention {record.text[start:end]!r} "
                f"(characters {start} to {end}) {fault}. Remove it or correct its offsets."
            )
        seen.add((first, stop))


def _same_tokens_respelled(first: Record, second: Record) -> bool:
    """Whether token i is the same word on both sides, although the texts differ.

    Column files escape brackets and quotes, or mask every word of a licensed text. The reference
    scorer never reads the words, and its own test cases respell some.
    """
    ours, theirs = _forms(first), _forms(second)
    if not ours or len(ours) != len(theirs):
        return False
    masked = len(ours) > 1 and (len(set(ours)) == 1 or len(set(theirs)) == 1)
    return masked or 4 * sum(a != b for a, b in zip(ours, theirs, strict=True)) <= len(ours)


def _different_texts(first: Record, second: Record, names: tuple[str, str]) -> AnaphoraError:
    texts = first.visible_text, second.visible_text
    differences = (i for i, (a, b) in enumerate(zip(*texts, strict=False)) if a != b)
    position = next(differences, min(map(len, texts)))
    places = []
    for record, name in zip((first, second), names, strict=True):
        offsets = [i for i, char in enumerate(record.text) if not char.isspace()]
        at = offsets[position] if position < len(offsets) else len(record.text)
        context = record.text[max(0, at - 20) : at + 20]
        places.append(f"{record.id!r} of {name} has {context!r} around character {at}")
    return AnaphoraError(
        f"The texts differ in more than white space: document {places[0]}, "
        f"but document {places[1]}. Annotations can be compared only on the same text."
    )


def _forms(record: Record) -> list[str]:
    return [record.text[start:end] for start, end in record.tokens]
