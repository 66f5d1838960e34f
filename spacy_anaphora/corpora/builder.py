"""Turns the chains that a file lists into a valid Record, and reports what it must leave out."""

from collections.abc import Hashable, Iterable
from pathlib import Path

from ..document.annotation import Coverage, Relation
from ..document.record import Range, Record, Reference
from .report import Report, broken


def text_order(span: Range) -> tuple[int, int]:
    """A sort key: by start, the longer range first."""
    return span[0], -span[1]


class RecordBuilder:
    """Collects one document.

    Ranges lose the white space at their edges. One outside the text raises, since the other
    offsets of that file cannot be trusted either.
    """

    def __init__(self, id: str, text: str, *, path: Path, report: Report) -> None:
        self.id = id
        self.text = text
        self._path = path
        self._report = report
        self._chains: dict[Range, Hashable] = {}
        self._merged: dict[Hashable, Hashable] = {}
        self._heads: dict[Range, Range] = {}
        self._references: dict[Range, Reference] = {}

    def add_mention(
        self, chain: Hashable, span: Range, *, line: int | None = None, head: Range | None = None
    ) -> Range | None:
        """Put a range in the cluster that `chain` names. Returns it as kept, or None if dropped.

        A range that is listed twice stays where it was listed first.
        """
        kept = self._trim(span, line)
        if kept is None:
            return None
        if kept in self._chains:
            first = self._chains[kept]
            where = f"twice in chain {chain}" if first == chain else f"kept in {first}, not {chain}"
            self._report.add("duplicate mention", self._path, line, f"{self.quote(kept)}, {where}")
            return None
        self._chains[kept] = chain
        if head is not None:
            self.set_head(kept, head, line=line)
        return kept

    def merge(self, chain: Hashable, other: Hashable) -> None:
        """Make one cluster of two chains, for formats that list pairwise links."""
        root, other_root = self._root(chain), self._root(other)
        if root != other_root:
            self._merged[other_root] = root

    def set_head(self, span: Range, head: Range, *, line: int | None = None) -> None:
        if span[0] <= head[0] < head[1] <= span[1]:
            self._heads[span] = head
        else:
            self._report.add("head outside its mention", self._path, line, self.quote(span))

    def add_reference(
        self,
        anaphor: Range,
        antecedents: Iterable[Range],
        relation: Relation,
        *,
        line: int | None = None,
    ) -> None:
        """Add a link that is not identity. Its ranges do not become singletons by that."""
        source = self._trim(anaphor, line)
        targets = {kept for span in antecedents if (kept := self._trim(span, line))}
        if source is None:
            return
        if source in targets:
            self._report.add("link to itself", self._path, line, self.quote(source))
            targets.remove(source)
        elif not targets:
            self._report.add("link without antecedent", self._path, line, self.quote(source))
        if targets and source in self._references:
            self._report.add("second link of an anaphor", self._path, line, self.quote(source))
        elif targets:
            ordered = tuple(sorted(targets, key=text_order))
            self._references[source] = Reference(source, ordered, relation)

    def build(
        self,
        *,
        tokens: Iterable[Range] = (),
        sentences: Iterable[Range] = (),
        coverage: Coverage = "all",
    ) -> Record:
        """Clusters, their mentions and references all come out in text order."""
        clusters: dict[Hashable, list[Range]] = {}
        for span in sorted(self._chains, key=text_order):
            clusters.setdefault(self._root(self._chains[span]), []).append(span)
        return Record(
            id=self.id,
            text=self.text,
            clusters=tuple(map(tuple, clusters.values())),
            references=tuple(self._references[a] for a in sorted(self._references, key=text_order)),
            heads=dict(self._heads),
            tokens=tuple(tokens),
            sentences=tuple(sentences),
            coverage=coverage,
        )

    def quote(self, span: Range) -> str:
        return quote(self.text, span)

    def _root(self, chain: Hashable) -> Hashable:
        trail = []
        while chain in self._merged:
            trail.append(chain)
            chain = self._merged[chain]
        self._merged.update(dict.fromkeys(trail, chain))
        return chain

    def _trim(self, span: Range, line: int | None) -> Range | None:
        start, end = span
        if not 0 <= start <= end <= len(self.text):
            raise broken(
                self._path,
                line,
                f"the offsets {start} to {end} are no range of the text of {self.id!r}, which "
                f"has {len(self.text)} characters.",
            )
        while start < end and self.text[start].isspace():
            start += 1
        while start < end and self.text[end - 1].isspace():
            end -= 1
        if start == end:
            self._report.add("empty mention", self._path, line, f"at character {span[0]}")
            return None
        return start, end


def quote(text: str, span: Range) -> str:
    """The words of a range, short enough for a message."""
    start, end = span
    return repr(text[start:end] if end - start <= 50 else text[start : start + 47] + "...")
