"""Writes CorefUD that the validator of Universal Dependencies accepts.

A record has no tree and the format demands one, so each word is tagged as unanalysed and hangs
from the first of its sentence.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from ...document.annotation import Relation
from ...document.record import Record, Reference
from ..report import Report
from ..surface.spacing import spacing_marks
from .brackets import report_link, segment
from .corefud import COVERAGE_COMMENT, NO_RELATION, NO_TAG
from .empty_nodes import HAS_NONE, node_line
from .entities import DECLARATION, EntityMarks

_PARAGRAPH = r"SpacesAfter=\n\n"
_INVALID = "document that the UD validator will refuse"


def write(records: Iterable[Record], *, lang: str, report: Report) -> str:
    writers, entities = [], 0
    for record in records:
        writers.append(_Writer(record, entities, lang, report))
        entities += len(record.clusters) + len(record.zeros)
    # Either every sentence of a file has an enhanced graph, or none has.
    is_enhanced = any(writer.nouns or writer.record.zeros for writer in writers)
    sentences: Counter[str] = Counter()
    return "".join(f"{line}\n" for each in writers for line in each.lines(sentences, is_enhanced))


class _Writer:
    """One document. `nouns` has the number of the word that each relative pronoun refers to."""

    def __init__(self, record: Record, earlier: int, lang: str, report: Report) -> None:
        self.record = record
        self.clustered = {span for cluster in record.clusters for span in cluster}
        spans = [*self.clustered, *record.linked, *record.heads.values()]
        spans += [*(zero.verb for zero in record.zeros), *record.other_verbs]
        self.sentences = segment(record, spans, lang=lang, report=report)
        self.tokens = [token for sentence in self.sentences for token in sentence]
        self.numbers = [
            (i, number)
            for i, sentence in enumerate(self.sentences)
            for number in range(1, len(sentence) + 1)
        ]
        self.entities = EntityMarks(record, self.tokens, earlier=earlier, report=report)
        self.spacing = spacing_marks(record.text, self.tokens)
        for verb in record.other_verbs:
            self.entities.marks[self.entities.token(verb)].append(HAS_NONE)
        if not self.tokens:
            report.note(_INVALID, record.id, None, "it has no words")
        elif "SpaceAfter=No" in self.spacing[-1]:  # which would join two documents
            self.spacing[-1].remove("SpaceAfter=No")
        if not unicodedata.is_normalized("NFC", record.text):
            report.note(_INVALID, record.id, None, "its text is not in Unicode's normal form C")
        self.nouns: dict[int, int] = {}
        for reference in self.entities.unwritten:
            if noun := self._noun(reference):
                self.nouns[self.entities.token(reference.anaphor)] = noun
            else:
                report_link(record, reference, report)

    def lines(self, counts: Counter[str], is_enhanced: bool) -> Iterator[str]:
        """`counts` has the number of sentences so far under each name, since ids are unique."""
        record, name = self.record, " ".join(self.record.id.split())
        yield f"# newdoc id = {name}" if name else "# newdoc"
        yield DECLARATION
        if record.coverage != "all":
            yield f"# {COVERAGE_COMMENT} = {record.coverage}"
        stem = re.sub("[ /]", "_", name)  # a slash would name a zone of a parallel treebank
        i = 0
        for sentence in self.sentences:
            if i and _PARAGRAPH in self.spacing[i - 1]:
                yield "# newpar"
            counts[stem] += 1
            yield f"# sent_id = {stem}-{counts[stem]}"
            yield f"# text = {' '.join(record.text[sentence[0][0] : sentence[-1][1]].split())}"
            for number, (start, end) in enumerate(sentence, 1):
                if i in self.entities.zeros:
                    zero, entity = self.entities.zeros[i]
                    yield node_line(zero, number, entity)
                head, relation = (0, "root") if number == 1 else (1, NO_RELATION)
                edges = [(head, relation), *([(self.nouns[i], "ref")] if i in self.nouns else [])]
                deps = "|".join(f"{a}:{b}" for a, b in sorted(edges)) if is_enhanced else "_"
                misc = "|".join(sorted(self.spacing[i] + self.entities.marks[i])) or "_"
                word = record.text[start:end]
                yield f"{number}\t{word}\t_\t{NO_TAG}\t_\t_\t{head}\t{relation}\t{deps}\t{misc}"
                i += 1
            yield ""

    def _noun(self, reference: Reference) -> int | None:
        """An edge runs from one word to another of its sentence."""
        pronoun, (antecedent, *others) = reference.anaphor, reference.antecedents
        if reference.relation != Relation.RELATIVE or others or pronoun in self.clustered:
            return None
        noun = self.record.heads.get(antecedent, antecedent)
        source, target = self.entities.token(pronoun), self.entities.token(noun)
        if self.tokens[source] != pronoun or self.tokens[target] != noun or source == target:
            return None
        sentence, number = self.numbers[target]
        return number if sentence == self.numbers[source][0] else None
