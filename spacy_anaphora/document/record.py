"""One annotated text, whatever format it came from. Offsets count characters of `text`."""

from dataclasses import dataclass, field

from .annotation import Coverage, Relation

Range = tuple[int, int]


@dataclass(frozen=True)
class Reference:
    """A link that is not identity: a relative pronoun's, a sense link or a split antecedent."""

    anaphor: Range
    antecedents: tuple[Range, ...]
    relation: Relation


@dataclass(frozen=True)
class Record:
    """A range stands in at most one cluster; a cluster of one is an annotated singleton.

    `heads` gives the head word of those mentions for which the source names one or has a tree.
    `tokens` (surface tokens, in order, not overlapping) and `sentences` are empty where the
    source has none. A mention may begin or end inside a token.
    """

    id: str
    text: str
    clusters: tuple[tuple[Range, ...], ...] = ()
    references: tuple[Reference, ...] = ()
    heads: dict[Range, Range] = field(default_factory=dict)
    tokens: tuple[Range, ...] = ()
    sentences: tuple[Range, ...] = ()
    coverage: Coverage = "all"
