"""One annotated text, whatever format it came from. Offsets count characters of `text`."""

from dataclasses import dataclass, field

from .annotation import Coverage, Relation

Range = tuple[int, int]
"""The first character of a stretch of text, and the one after its last."""


def text_order(span: Range) -> tuple[int, int]:
    """A sort key: by start, the longer range first."""
    return span[0], -span[1]


@dataclass(frozen=True)
class Reference:
    """A link that is not identity: a relative pronoun's, a sense link or a split antecedent."""

    anaphor: Range
    antecedents: tuple[Range, ...]
    relation: Relation


@dataclass(frozen=True)
class Record:
    """A cluster lists the mentions of one entity; a cluster of one is an annotated singleton.

    A range stands in at most one cluster.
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

    @property
    def linked(self) -> list[Range]:
        """The ranges at either end of a reference. They need not be in any cluster."""
        return [span for link in self.references for span in (link.anaphor, *link.antecedents)]

    @property
    def visible_text(self) -> str:
        """The text without its white space, which formats do not keep alike."""
        return "".join(self.text.split())
