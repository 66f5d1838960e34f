"""Turns the chains that a file lists into a valid Record, and reports what it must leave out."""

import re
from bisect import bisect_left
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import cast, get_args

from ..document.annotation import Coverage, Relation
from ..document.record import DroppedSubject, Range, Record, Reference, text_order
from .equivalence import join_groups
from .report import Report, broken

_NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")


class RecordBuilder:
    """Collects one document. A chain is a cluster under the name or number that the file gives it.

    Ranges lose the white space at their edges. One outside the text raises, since the other
    offsets of that file cannot be trusted either.
    """

    def __init__(self, id: str, text: str, *, path: Path, report: Report) -> None:
        self.id = id
        self.text = text
        self.path = path
        self.report = report
        self._chains: dict[Range, Hashable] = {}
        self._merged: list[tuple[Hashable, Hashable]] = []
        self._heads: dict[Range, Range] = {}
        self._references: dict[Range, Reference] = {}
        self._zeros: dict[Range, tuple[DroppedSubject, Hashable]] = {}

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
            self.report.add("duplicate mention", self.path, line, f"{self.quote(kept)}, {where}")
            return None
        self._chains[kept] = chain
        if head is not None:
            self.set_head(kept, head, line=line)
        return kept

    def merge(self, chain: Hashable, other: Hashable) -> None:
        """Make one cluster of two chains, for formats that list pairwise links."""
        self._merged.append((chain, other))

    def set_head(self, span: Range, head: Range, *, line: int | None = None) -> None:
        if span[0] <= head[0] < head[1] <= span[1]:
            self._heads[span] = head
        else:
            self.report.add("head outside its mention", self.path, line, self.quote(span))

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
            self.report.add("link to itself", self.path, line, self.quote(source))
            targets.remove(source)
        elif not targets:
            self.report.add("link without antecedent", self.path, line, self.quote(source))
        if targets and source in self._references:
            self.report.add("second link of an anaphor", self.path, line, self.quote(source))
        elif targets:
            ordered = tuple(sorted(targets, key=text_order))
            self._references[source] = Reference(source, ordered, relation)

    def add_zero(
        self, zero: DroppedSubject, chain: Hashable = None, *, line: int | None = None
    ) -> None:
        """With a chain, it points to the last mention of that before it, or else the first after.

        Where the chain has no mention, it points to the chain's first dropped subject.
        """
        verb = self._trim(zero.verb, line)
        if verb in self._zeros:
            self.report.add("duplicate mention", self.path, line, f"subject of {self.quote(verb)}")
        elif verb:
            self._zeros[verb] = replace(zero, verb=verb), chain

    def build(
        self,
        *,
        tokens: Iterable[Range] = (),
        sentences: Iterable[Range] = (),
        coverage: str = "all",
        other_verbs: Iterable[Range] = (),
        line: int | None = None,
    ) -> Record:
        """Clusters, their mentions and references all come out in text order."""
        if coverage not in get_args(Coverage):
            cause = f'"coverage" is {coverage!r}, not {", ".join(get_args(Coverage))}.'
            raise broken(self.path, line, cause)
        clusters: dict[Hashable, list[Range]] = {}
        same = join_groups(self._merged) if self._merged else {}
        root = {chain: same[chain] for chain in same}
        for span in sorted(self._chains, key=text_order):
            chain = self._chains[span]
            clusters.setdefault(root.get(chain, chain), []).append(span)
        return Record(
            id=self.id,
            text=self.text,
            clusters=tuple(map(tuple, clusters.values())),
            references=tuple(self._references[a] for a in sorted(self._references, key=text_order)),
            heads=dict(self._heads),
            tokens=tuple(tokens),
            sentences=tuple(sentences),
            coverage=cast(Coverage, coverage),
            zeros=tuple(self._linked_zeros(clusters, root)),
            other_verbs=tuple(sorted(set(other_verbs) - self._zeros.keys())),
        )

    def _linked_zeros(
        self, clusters: dict[Hashable, list[Range]], root: dict[Hashable, Hashable]
    ) -> Iterator[DroppedSubject]:
        first: dict[Hashable, Range] = {}
        for verb in sorted(self._zeros):
            zero, chain = self._zeros[verb]
            chain = root.get(chain, chain)
            if mentions := clusters.get(chain):
                earlier = bisect_left(mentions, verb[0], key=lambda span: span[0])
                zero = replace(zero, antecedent=mentions[max(earlier - 1, 0)])
            elif chain is not None and first.setdefault(chain, verb) != verb:
                zero = replace(zero, antecedent=first[chain])
            yield zero

    def quote(self, span: Range) -> str:
        return quote(self.text, span)

    def _trim(self, span: Range, line: int | None) -> Range | None:
        start, end = span
        if not 0 <= start <= end <= len(self.text):
            raise broken(
                self.path,
                line,
                f"the offsets {start} to {end} are no range of the text of {self.id!r}, which "
                f"has {len(self.text)} characters.",
            )
        while start < end and self.text[start].isspace():
            start += 1
        while start < end and self.text[end - 1].isspace():
            end -= 1
        if start == end:
            self.report.add("empty mention", self.path, line, f"at character {span[0]}")
            return None
        return start, end


def require_plain_text(record: Record) -> None:
    """For a writer whose format has no escapes, and whose reader would refuse the file."""
    for name, value in (("id", record.id), ("text", record.text)):
        if found := _NOT_TEXT.search(value):
            what = "a NUL" if found[0] == "\0" else "half of a surrogate pair"
            cause = f"its {name} holds {what} at character {found.start()}"
            raise broken(repr(record.id), None, f"{cause}, which a text format cannot.")


def quote(text: str, span: Range) -> str:
    """The words of a range, short enough for a message."""
    start, end = span
    return repr(text[start:end] if end - start <= 50 else text[start : start + 47] + "...")
