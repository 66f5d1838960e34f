"""Writes CorefUD. A record has no tree, so every word hangs from the root."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from ...document.annotation import Relation
from ...document.record import Range, Record, Reference
from ..builder import quote
from ..report import Report
from ..surface.spacing import spacing_marks
from .brackets import bracket_cells, segment
from .corefud import COVERAGE_COMMENT

_PARAGRAPH = r"SpacesAfter=\n\n"


def write(records: Iterable[Record], *, lang: str, report: Report) -> str:
    lines: list[str] = []
    entities = 0
    for record in records:
        lines += _Writer(record, entities, lang, report).lines()
        entities += len(record.clusters)
    return "".join(f"{line}\n" for line in lines)


class _Writer:
    """Entity ids must be unique in a file, so this document's follow the `earlier` ones."""

    def __init__(self, record: Record, earlier: int, lang: str, report: Report) -> None:
        self.record, self.earlier, self.report = record, earlier, report
        self.chain = {span: i for i, cluster in enumerate(record.clusters) for span in cluster}
        spans = [*self.chain, *record.linked, *record.heads.values()]
        self.sentences = segment(record, spans, lang=lang, report=report)
        self.tokens = [token for sentence in self.sentences for token in sentence]
        self.numbers = [
            (i, number)
            for i, sentence in enumerate(self.sentences)
            for number in range(1, len(sentence) + 1)
        ]
        self.misc = spacing_marks(record.text, self.tokens)
        self.deps = ["_"] * len(self.tokens)

    def lines(self) -> Iterator[str]:
        record = self.record
        cells = bracket_cells(record, self.tokens, self._label, self._entity, report=self.report)
        for marks, cell in zip(self.misc, cells, strict=True):
            if cell:
                marks.append(f"Entity={''.join(cell)}")
        self._add_references()
        name = " ".join(record.id.split())
        yield f"# newdoc id = {name}" if name else "# newdoc"
        yield "# global.Entity = eid-etype-head-other"
        if record.coverage != "all":
            yield f"# {COVERAGE_COMMENT} = {record.coverage}"
        i = 0
        for count, sentence in enumerate(self.sentences, 1):
            if i and _PARAGRAPH in self.misc[i - 1]:
                yield "# newpar"
            yield f"# sent_id = {name.replace(' ', '_')}-{count}"
            yield f"# text = {' '.join(record.text[sentence[0][0] : sentence[-1][1]].split())}"
            for number, (start, end) in enumerate(sentence, 1):
                misc = "|".join(sorted(self.misc[i])) or "_"
                word = record.text[start:end]
                yield f"{number}\t{word}\t_\t_\t_\t_\t0\t_\t{self.deps[i]}\t{misc}"
                i += 1
            yield ""

    def _entity(self, chain: int) -> str:
        return f"e{self.earlier + chain + 1}"

    def _label(self, chain: int, span: Range) -> str:
        if span not in self.record.heads:
            return self._entity(chain)
        position = self._token(self.record.heads[span]) - self._token(span) + 1
        return f"{self._entity(chain)}--{position}"

    def _token(self, span: Range) -> int:
        return bisect_left(self.tokens, (span[0], 0))

    def _add_references(self) -> None:
        splits: dict[int, list[str]] = {}
        for reference in self.record.references:
            i = self._token(reference.anaphor)
            if links := self._split_links(reference):
                splits.setdefault(i, []).extend(links)
            elif edge := self._relative_edge(reference):
                self.deps[i] = edge
            else:
                kind = f"{reference.relation.name.lower()} link"
                detail = quote(self.record.text, reference.anaphor)
                self.report.add(kind, self.record.id, None, detail)
        for i, links in splits.items():
            self.misc[i].append(f"SplitAnte={','.join(links)}")

    def _split_links(self, reference: Reference) -> list[str]:
        """Empty unless the link joins distinct entities, which is all that SplitAnte can say."""
        chains = [self.chain.get(s, -1) for s in (reference.anaphor, *reference.antecedents)]
        if reference.relation != Relation.SPLIT or -1 in chains or len(set(chains)) < len(chains):
            return []
        return [f"{self._entity(chain)}<{self._entity(chains[0])}" for chain in chains[1:]]

    def _relative_edge(self, reference: Reference) -> str | None:
        """An edge runs from one word to another of its sentence."""
        pronoun, antecedents = reference.anaphor, reference.antecedents
        if reference.relation != Relation.RELATIVE or len(antecedents) > 1 or pronoun in self.chain:
            return None
        noun = self.record.heads.get(antecedents[0], antecedents[0])
        source, target = self._token(pronoun), self._token(noun)
        if self.tokens[source] != pronoun or self.tokens[target] != noun or source == target:
            return None
        sentence, number = self.numbers[target]
        return f"{number}:ref" if sentence == self.numbers[source][0] else None
