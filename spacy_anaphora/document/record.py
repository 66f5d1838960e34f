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
class DroppedSubject:
    """A subject that is not written, marked on its finite verb (the auxiliary, if there is one)."""

    verb: Range
    antecedent: Range | None = None
    """A mention of its cluster or, if that has none, the verb of an earlier dropped subject."""
    is_judged: bool = True
    """Whether the source says what it stands for, so that no `antecedent` means no noun phrase."""
    person: int = 0
    """1, 2 or 3; 0 where the source does not say."""
    number: int = 0
    """1 for singular and 2 for plural; 0 where the source does not say."""


@dataclass(frozen=True)
class Record:
    """A cluster lists the mentions of one entity; a cluster of one is an annotated singleton.

    A range stands in at most one cluster.
    `heads` gives the head word of those mentions for which the source names one or has a tree.
    `tokens` (surface tokens, in order, not overlapping) and `sentences` are empty where the
    source has none. A mention may begin or end inside a token.
    `zeros` are the dropped subjects, which stand in no cluster, and `other_verbs` the finite verbs
    that were judged to have none. Both are in text order, and any other verb is unlabelled.
    """

    id: str
    text: str
    clusters: tuple[tuple[Range, ...], ...] = ()
    references: tuple[Reference, ...] = ()
    heads: dict[Range, Range] = field(default_factory=dict)
    tokens: tuple[Range, ...] = ()
    sentences: tuple[Range, ...] = ()
    coverage: Coverage = "all"
    zeros: tuple[DroppedSubject, ...] = ()
    other_verbs: tuple[Range, ...] = ()

    @property
    def linked(self) -> list[Range]:
        """The ranges at either end of a reference. They need not be in any cluster."""
        return [span for link in self.references for span in (link.anaphor, *link.antecedents)]

    @property
    def zero_chains(self) -> list[int]:
        """For each dropped subject, the index of its cluster, or a number beyond the clusters'."""
        chain = {span: n for n, cluster in enumerate(self.clusters) for span in cluster}
        found = []
        for n, zero in enumerate(self.zeros, len(self.clusters)):
            found.append(chain.get(zero.antecedent or (0, 0), n))
            chain.setdefault(zero.verb, found[-1])
        return found

    @property
    def visible_text(self) -> str:
        """The text without its white space, which formats do not keep alike."""
        return "".join(self.text.split())
