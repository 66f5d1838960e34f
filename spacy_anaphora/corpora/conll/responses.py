"""A CoNLL or CorefUD file written again, with predictions in place of its own coreference.

The official scorers compare a response with its key line by line. So everything else stays as it
was: names, sentences, words, multiword tokens, empty nodes, tags and trees.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...document.record import Range, Record
from ..builder import RecordBuilder, quote
from ..report import Report, broken
from ..surface.spacing import join
from ..text_files import read_lines
from . import conll2012, semeval
from .blocks import NO_CHAIN, read_blocks
from .brackets import conll_cells, report_link
from .conllu import read_documents
from .empty_nodes import read_zeros
from .entities import DECLARATION, EntityMarks
from .layout import word_columns

_OUTPUTS = {"conll2012": "conll2012", "semeval": "conll2012", "corefud": "corefud"}
_FRAMES = {
    "conll2012": "#begin document ({name}); part 000\n{text}#end document\n",
    "corefud": "# newdoc id = {name}\n{text}",
}
_NAMED = re.compile(r"^[ \t]*#\s*(newdoc|begin document)\b", re.IGNORECASE | re.MULTILINE)
_COREFERENCE = re.compile(r"(Entity|SplitAnte|Split|Bridge)=")
_DECLARED = re.compile(r"\s*#\s*(global\.Entity|anaphora_coverage)\b")


@dataclass(frozen=True)
class _Word:
    form: str
    sentence: int
    places: Sequence[Range]
    verb: Range | None = None
    """For an empty node that is a dropped subject."""


def keeps_source(source_format: str | None, output_format: str) -> bool:
    """Whether predictions for files of one format are written into a copy of those files."""
    return _OUTPUTS.get(source_format or "") == output_format


def write_response(
    sources: Sequence[Path], records: Iterable[Record], *, format: str, lang: str, report: Report
) -> str:
    """The files, one after another. A record belongs to the document with its id and its text."""
    if format == "conll2012" and len(sources) > 1:
        _require_one_layout(sources)
    response = _Response(records, report)
    texts = []
    for path in sources:
        lines = dict(read_lines(path, report=Report()))
        earlier = response.documents
        if format == "corefud":
            response.fill_conllu(lines, path)
        else:
            response.fill_columns(lines, path, format, lang)
        if response.documents == earlier:
            continue
        text = "\n".join(lines.values()).rstrip("\n") + "\n" * (1 + (format == "corefud"))
        if len(sources) > 1 and not _NAMED.search(text):  # or it would join the file before it
            text = _FRAMES[_OUTPUTS[format]].format(name=path.stem, text=text)
        texts.append(text)
    for unused in response.waiting.values():
        for record in unused:
            report.add("prediction for no document of the source", record.id)
    return "".join(texts)


def _require_one_layout(sources: Sequence[Path]) -> None:
    """In one file, rows of the same width are read as having their words in the same column."""
    seen: dict[int, tuple[int, Path]] = {}
    for path in sources:
        for width, column in word_columns([*read_blocks(path, Report())], path).items():
            earlier, other = seen.setdefault(width, (column, path))
            if earlier != column:
                cause = f"its words are in column {column + 1}, and those of {other} in column"
                raise broken(path, None, f"{cause} {earlier + 1}. Give each an output of its own.")


class _Response:
    """Changes the `lines` of one file after another, which are keyed by their numbers."""

    def __init__(self, records: Iterable[Record], report: Report) -> None:
        self.report, self.documents, self.entities = report, 0, 0
        self.waiting: dict[tuple[str, str], deque[Record]] = defaultdict(deque)
        for record in records:
            self.waiting[record.id, record.text].append(record)

    def fill_columns(self, lines: dict[int, str], path: Path, format: str, lang: str) -> None:
        reader, blank = (semeval, "_") if format == "semeval" else (conll2012, "-")
        for table in reader.read_tables(path, lang=lang, report=Report()):
            forms = ((form, n) for n, sentence in enumerate(table.words) for form in sentence)
            words = [_Word(*form, at) for form, at in zip(forms, table.places, strict=True)]
            record = self._on_words(table.id, table.text, words, path)
            cells = conll_cells(record, record.tokens, self.report)
            is_padded = all(lines[row.line].endswith("\t") for row in table.block.rows)
            for row, cell in zip(table.block.rows, cells, strict=True):
                line, old = lines[row.line], row.columns[-1]
                # Where only some rows end in a tab, an empty last column follows, as in LitBank.
                if old not in NO_CHAIN or not line.endswith("\t") or (old and is_padded):
                    line = line.rstrip().removesuffix(old) if old else f"{line}\t"
                lines[row.line] = line + (cell or blank)

    def fill_conllu(self, lines: dict[int, str], path: Path) -> None:
        for number in [number for number, line in lines.items() if _DECLARED.match(line)]:
            del lines[number]
        for document in read_documents(path, Report()):
            verbs = {i: zero.verb for i, zero in read_zeros(document.words).items()}
            words = [
                _Word(word.form, word.sentence, [word.span] if word.span else [], verbs.get(i))
                for i, word in enumerate(document.words)
            ]
            record = self._on_words(document.id, document.text, words, path)
            entities = EntityMarks(record, record.tokens, earlier=self.entities, report=self.report)
            self.entities += len(record.clusters)
            for reference in entities.unwritten:
                report_link(record, reference, self.report)
            for word, marks in zip(document.words, entities.marks, strict=True):
                kept = [x for x in word.columns[-1].split("|") if not _COREFERENCE.match(x)]
                misc = "|".join(x for x in marks + kept if x != "_") or "_"
                lines[word.line] = "\t".join([*word.columns[:-1], misc])
            if words:
                lines[document.first_line] = f"{DECLARATION}\n{lines[document.first_line]}"

    def _on_words(self, id: str, text: str, words: Sequence[_Word], path: Path) -> Record:
        """The prediction for a document, moved to a text in which each word is one token."""
        self.documents += 1
        if queue := self.waiting.get((id, text)):
            record = queue.popleft()
        else:
            record = Record(id, text)
            self.report.add("document without a prediction", path, None, id)
        mover = _Mover(record, words, self.report)
        builder = RecordBuilder(id, mover.text, path=Path(id), report=self.report)
        for chain, cluster in enumerate(record.clusters):
            for span, head in mover.move(cluster):
                builder.add_mention(chain, span, head=head)
        nodes = {word.verb[0]: i for i, word in enumerate(words) if word.verb}
        for zero, chain in zip(record.zeros, record.zero_chains, strict=True):
            if zero.verb[0] in nodes:
                builder.add_mention(chain, mover.tokens[nodes[zero.verb[0]]])
            else:
                detail = quote(record.text, zero.verb)
                self.report.note("dropped subject without an empty node", id, None, detail)
        for link in record.references:
            ends = [span for span, _ in mover.move([link.anaphor, *link.antecedents])]
            if len(ends) > len(link.antecedents):
                builder.add_reference(ends[0], ends[1:], link.relation)
        return builder.build(tokens=mover.tokens)


class _Mover:
    """Moves a record's ranges to the words that they touch, since a file has its own tokens."""

    def __init__(self, record: Record, words: Sequence[_Word], report: Report) -> None:
        self.record, self.words, self.report = record, words, report
        self.text, self.tokens = join([word.form for word in words], [" "] * len(words))
        self.owners = [-1] * len(record.text)
        # A word that its multiword token does not spell out has all of it, so shorter words win.
        places = [(span, i) for i, word in enumerate(words) for span in word.places]
        for (start, end), i in sorted(places, key=lambda place: place[0][0] - place[0][1]):
            self.owners[start:end] = [i] * (end - start)

    def move(self, spans: Iterable[Range]) -> Iterator[tuple[Range, Range | None]]:
        """Each range and its head. A range is cut down to the sentence of its head."""
        for span in spans:
            touched = self._touched(span)
            if not touched:
                self.report.add("empty mention", self.record.id, None, f"at character {span[0]}")
                continue
            heads = self._touched(self.record.heads.get(span, (0, 0)))
            sentence = self.words[heads[-1] if heads else touched[0]].sentence
            kept = [i for i in touched if self.words[i].sentence == sentence] or touched[:1]
            if len(kept) < len(touched):
                detail = quote(self.record.text, span)
                self.report.note("mention cut at a sentence's end", self.record.id, None, detail)
            head = self.tokens[heads[-1]] if heads else None
            yield (self.tokens[kept[0]][0], self.tokens[kept[-1]][1]), head

    def _touched(self, span: Range) -> list[int]:
        return sorted(set(self.owners[slice(*span)]) - {-1})
