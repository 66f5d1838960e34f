"""The model-labelled pronouns and dropped subjects of assets/portuguese, joined to their text.

The README there gives the format.
"""

from collections.abc import Iterator
from pathlib import Path

from ...document.record import DroppedSubject, Range, Record
from . import ASSETS
from .passages import parse_ranges, read_label_rows
from .portuguese_texts import SOURCES, read_passages

LABELS = ASSETS / "portuguese/labels"


def read(root: Path) -> list[Record]:
    """`root` holds the folders text-pt, ud-bosque and corref-pt. An id begins with its genre."""
    passages = {
        name: text for genre in SOURCES for name, text in read_passages(root, genre).items()
    }
    return list(join_labels(LABELS, passages))


def join_labels(folder: Path, passages: dict[str, str]) -> Iterator[Record]:
    """A pronoun that stands for a clause or for nothing becomes a cluster of one."""
    for name, (entities, clauses, empty, other_verbs) in read_label_rows(folder, passages):
        clusters: list[tuple[Range, ...]] = [
            (place,) for place in parse_ranges(f"{clauses} {empty}")
        ]
        zeros: list[DroppedSubject] = []
        for entity in entities.split("|"):
            places = entity.split()
            mentions = parse_ranges(" ".join(place for place in places if ":" not in place))
            zeros.extend(_dropped_subjects([place for place in places if ":" in place], mentions))
            if mentions:
                clusters.append(mentions)
        yield Record(
            name,
            passages[name],
            tuple(sorted(clusters)),
            coverage="entities",
            zeros=tuple(sorted(zeros, key=lambda zero: zero.verb)),
            other_verbs=parse_ranges(other_verbs),
        )


def _dropped_subjects(verbs: list[str], mentions: tuple[Range, ...]) -> Iterator[DroppedSubject]:
    """Each points to the last mention before it, else the first after it, else the verb before."""
    previous: Range | None = None
    for place in verbs:
        (verb,) = parse_ranges(place)
        before = [mention for mention in mentions if mention < verb]
        antecedent = before[-1] if before else mentions[0] if mentions else previous
        yield DroppedSubject(verb, antecedent, person=int(place.partition(":")[2]))
        previous = verb
