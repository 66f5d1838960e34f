"""The scorer: every metric at once, for one document or added up over many.

`nlp.evaluate`, the training of partition_ranker and the commands all call `score_partition`. They
differ only in how they first decide which mention of the response stands for which of the key.
"""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, field, replace
from itertools import chain, count

from . import metrics
from .matching import Match, Words, match_mentions, mention_overlap
from .metrics import BlancCounts, Counts, Partition


@dataclass(frozen=True)
class Scores:
    """The counts behind each metric; `metrics.py` says what each measures.

    `mentions` counts the mentions that were matched, and `mention_overlap` the words they share.
    """

    muc: Counts = field(default_factory=Counts)
    b3: Counts = field(default_factory=Counts)
    ceaf_m: Counts = field(default_factory=Counts)
    ceaf_e: Counts = field(default_factory=Counts)
    blanc: BlancCounts = field(default_factory=BlancCounts)
    lea: Counts = field(default_factory=Counts)
    mentions: Counts = field(default_factory=Counts)
    mention_overlap: Counts = field(default_factory=Counts)

    def __add__(self, other: "Scores") -> "Scores":
        return Scores(**{name: vars(self)[name] + vars(other)[name] for name in vars(self)})

    @property
    def conll(self) -> float:
        """The measure of the CoNLL-2012 shared task: the mean F of MUC, B3 and CEAF-e."""
        return (self.muc.f + self.b3.f + self.ceaf_e.f) / 3

    def metrics(self) -> dict[str, Counts | BlancCounts]:
        return dict(vars(self))

    def f_values(self) -> dict[str, float]:
        return {name: counts.f for name, counts in self.metrics().items()} | {"conll": self.conll}

    def to_row(self) -> list[float]:
        """The counts as one flat row. Adding rows adds the scores."""
        others = (counts for counts in vars(self).values() if isinstance(counts, Counts))
        return list(chain(*map(astuple, (self.blanc.same, self.blanc.different, *others))))

    def with_row(self, row: Sequence[float]) -> "Scores":
        """The inverse of `to_row`. BLANC keeps the convention that it has here."""
        same, different, *others = (Counts(*row[i : i + 4]) for i in range(0, len(row), 4))
        names = (name for name in vars(self) if name != "blanc")
        blanc = replace(self.blanc, same=same, different=different)
        return Scores(blanc=blanc, **dict(zip(names, others, strict=True)))


def score_partition(key: Partition, response: Partition) -> Scores:
    """Score the clusters of one document, whose matched mentions are equal on both sides."""
    overlap = metrics.overlap(key, response)
    return Scores(
        muc=metrics.muc(*overlap),
        b3=metrics.b3(*overlap),
        ceaf_m=metrics.ceaf_m(*overlap),
        ceaf_e=metrics.ceaf_e(*overlap),
        blanc=metrics.blanc(*overlap),
        lea=metrics.lea(*overlap),
        mentions=metrics.mention_detection(*overlap),
    )


def score_clusters(
    key: Sequence[Sequence[Words]], response: Sequence[Sequence[Words]], *, match: Match
) -> Scores:
    """Match the mentions of one document, then score its clusters."""
    key_mentions, response_mentions = list(chain(*key)), list(chain(*response))
    pairs = match_mentions(key_mentions, response_mentions, match=match)
    # A matched mention takes the number of the key's; the others get numbers that the key lacks.
    key_numbers = count()
    response_numbers = (pairs.get(r, -1 - r) for r in count())
    ours = [[next(key_numbers) for _ in cluster] for cluster in key]
    theirs = [[next(response_numbers) for _ in cluster] for cluster in response]
    overlap = mention_overlap(key_mentions, response_mentions)
    return replace(score_partition(ours, theirs), mention_overlap=overlap)
