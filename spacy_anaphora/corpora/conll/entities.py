"""A record's clusters and split antecedents as CorefUD's attributes of words."""

from bisect import bisect_left
from collections.abc import Sequence

from ...document.annotation import Relation
from ...document.record import Range, Record, Reference
from ..report import Report
from .brackets import bracket_cells, nested

DECLARATION = "# global.Entity = eid-etype-head-other"


class EntityMarks:
    """`marks` has the attributes of each token, and `unwritten` the links that they cannot say.

    Entity ids must be unique in a file, so this document's follow the `earlier` ones. `zeros`
    has each dropped subject and its entity, by the token that its empty node stands before.
    """

    def __init__(
        self, record: Record, tokens: Sequence[Range], *, earlier: int, report: Report
    ) -> None:
        self._record, self._tokens, self._earlier = record, tokens, earlier
        self._chain = {
            span: i
            for i, cluster in enumerate(record.clusters)
            for span in nested(record, cluster, Report())
        }
        chains = zip(record.zeros, record.zero_chains, strict=True)
        self.zeros = {self.token(zero.verb): (zero, self._entity(n)) for zero, n in chains}
        cells = bracket_cells(record, tokens, self._label, self._entity, report=report)
        self.marks = [[f"Entity={''.join(cell)}"] if cell else [] for cell in cells]
        self.unwritten: list[Reference] = []
        self._add_splits()

    def token(self, span: Range) -> int:
        """The number of the token at which a range begins."""
        return bisect_left(self._tokens, (span[0], 0))

    def _entity(self, chain: int) -> str:
        return f"e{self._earlier + chain + 1}"

    def _label(self, chain: int, span: Range) -> str:
        if span not in self._record.heads:
            return self._entity(chain)
        first, head = self.token(span), self.token(self._record.heads[span])
        position = 1 + sum(1 + (n in self.zeros) for n in range(first + 1, head + 1))
        return f"{self._entity(chain)}--{position}"

    def _add_splits(self) -> None:
        """SplitAnte makes an entity the sum of two or more others, and always of the same."""
        links: dict[int, list[str]] = {}
        sums: dict[int, set[int]] = {}
        for link in self._record.references:
            whole, *parts = (self._chain.get(s, -1) for s in (link.anaphor, *link.antecedents))
            is_sum = link.relation == Relation.SPLIT and len(parts) > 1 and min(whole, *parts) >= 0
            is_sum = is_sum and len({whole, *parts}) > len(parts)
            own = [f"{self._entity(part)}<{self._entity(whole)}" for part in parts]
            here = links.get(self.token(link.anaphor), [])
            if is_sum and sums.setdefault(whole, set(parts)) == set(parts) and own[0] not in here:
                links[self.token(link.anaphor)] = here + own
            else:
                self.unwritten.append(link)
        for i, own in links.items():
            self.marks[i].append(f"SplitAnte={','.join(own)}")
