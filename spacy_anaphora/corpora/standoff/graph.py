"""What brat, Glozz and MMAX share: marked ranges with ids, and named links between them."""

import re
import unicodedata
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from ...document.annotation import Relation
from ...document.record import DroppedSubject, Range, Record, text_order
from ..builder import RecordBuilder, require_plain_text
from ..report import Report, broken
from ..text_files import read_text

MENTION = "Mention"
LINK_END = "LinkEnd"
"""The type of a range that a reference needs but no cluster holds: it is not a singleton."""
LINK_NAMES = {
    Relation.IDENTITY: "Coreference",
    Relation.RELATIVE: "Relative",
    Relation.SENSE: "Sense",
    Relation.SPLIT: "Split",
}
NUMBERED_CHAIN = re.compile(r"(chain|cluster|coref|entity|set)[-_ ]?\d+", re.IGNORECASE)
"""A type of mark that is the name of its cluster."""

_OTHER_ENTITY = r"bridg|assoc|\b(non|not|no|near|quasi|part|subset)\b"
# Every project names its own link types. The first pattern to match decides, so that
# "bridging anaphora" is no identity.
_MEANINGS = (
    (None, rf"{_OTHER_ENTITY}|\b(appos\w*|cop|copula|pred\w*)\b"),
    (Relation.SPLIT, r"\bsplit"),
    (Relation.RELATIVE, r"^relativ[eao]( (pronoun|anaphora?|antecedent))?$"),
    (Relation.SENSE, r"\bsense\b"),
    (
        Relation.IDENTITY,
        r"\b(co ?r?ref|[ck]ata(ph|f)or|ana(ph|f)or|antecedent|koref|equiv|prono(un|m))"
        r"|\b(ident(ity|ical|ite|idade)?|alias|chaine?|cadeia|cluster)\b"
        r"|^(ana|cata|ref|refers?( ?to)?|reference|same( ?(as|entity))?)$",
    ),
)


def plain_name(name: str) -> str:
    """A type name as lower-case words without accents: "SplitAntécédent" is "split antecedent"."""
    letters = "".join(c for c in unicodedata.normalize("NFD", name) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", letters).lower()))


def meaning(name: str) -> Relation | None:
    """The relation that a type of link stands for, or None if it is none of ours."""
    words = plain_name(name)
    return next((relation for relation, pattern in _MEANINGS if re.search(pattern, words)), None)


def first_meaning(labels: Sequence[str]) -> Relation | None:
    """The meaning of a link with several labels: that of the first which has one."""
    return next((each for each in map(meaning, labels) if each is not None), None)


def meaning_in_chain(name: str) -> Relation | None:
    """In a layer of coreference, a type says how a link continues its chain: "appos", "pred"."""
    if re.search(_OTHER_ENTITY, plain_name(name)):
        return None
    return meaning(name) or Relation.IDENTITY


def letters(words: str) -> str:
    """What a quotation has to share with its text: not the spacing, nor how accents are stored."""
    return unicodedata.normalize("NFC", "".join(words.split()))


def companion_text(path: Path, ending: str, *, report: Report) -> str:
    """The text file beside a file of annotations, with its newlines as they are."""
    for file in (path.with_suffix(ending), path.with_suffix(ending.upper())):
        if file.is_file():
            return read_text(file, report=report, keep_newlines=True)
    raise broken(path, None, f"its text, {path.with_suffix(ending).name}, has to be beside it.")


@dataclass(frozen=True)
class Mark:
    """A marked stretch of text. `span` is None if it cannot be a mention."""

    span: Range | None
    pieces: Sequence[Range]
    type: str
    line: int


class Graph:
    """Collects marks and links in any order, then gives the builder clusters and references.

    A mark that cannot be a mention still joins the marks that are linked through it.
    """

    def __init__(self, builder: RecordBuilder) -> None:
        self.marks: dict[str, Mark] = {}
        self._builder, self._path, self._report = builder, builder.path, builder.report
        self._chained: set[str] = set()
        self._references: dict[tuple[str, Relation], tuple[int, list[str]]] = {}

    def add_mark(self, id: str, pieces: Sequence[Range], *, type: str, line: int) -> None:
        """Pieces with only white space between them are one range."""
        if id in self.marks:
            cause = f"the id {id} was already used on line {self.marks[id].line}."
            raise broken(self._path, line, cause)
        pieces = sorted(pieces)
        span = (pieces[0][0], max(end for _, end in pieces)) if pieces else None
        if any(self._builder.text[a[1] : b[0]].strip() for a, b in pairwise(pieces)):
            words = " + ".join(self._builder.quote(piece) for piece in pieces[:5])
            self._report.add("discontinuous mention", self._path, line, words)
            span = None
        self.marks[id] = Mark(span, pieces, type, line)

    def add_to_chain(self, id: str, chain: Hashable) -> None:
        self._chained.add(id)
        self._builder.merge(("chain", chain), id)

    def add_zero(self, verb: Range, chain: Hashable, *, line: int) -> None:
        self._builder.add_zero(DroppedSubject(verb), chain and ("chain", chain), line=line)

    def add_link(self, relation: Relation, ids: Sequence[str], *, line: int) -> None:
        """Link the first mark to the others."""
        for id in ids:
            if id not in self.marks:
                self._report.add("link to a missing mention", self._path, line, id)
        known = [id for id in ids if id in self.marks]
        if len(known) < 2:
            return
        if relation is Relation.IDENTITY:
            self._chained.update(known)
            for id in known[1:]:
                self._builder.merge(known[0], id)
        elif known[0] == ids[0]:
            self._references.setdefault((ids[0], relation), (line, []))[1].extend(known[1:])

    def finish(self) -> None:
        """A range that is marked again only to give it a second type is one mention."""
        first: dict[Range, str] = {}
        # Of two marks on one range the first is kept, so those in chains go first.
        for id, mark in sorted(self.marks.items(), key=lambda item: item[0] not in self._chained):
            if mark.span is None or (mark.type == LINK_END and id not in self._chained):
                continue
            twin = first.setdefault(mark.span, id)
            retyped = self.marks[twin].type != mark.type
            if not retyped or id in self._chained:
                self._builder.add_mention(id, mark.span, line=mark.line)
        for (id, relation), (line, targets) in self._references.items():
            anaphor = self.marks[id].span
            antecedents = [span for target in targets if (span := self.marks[target].span)]
            if anaphor is None or len(antecedents) < len(targets):
                self._report.add("link with a discontinuous end", self._path, line, id)
            else:
                self._builder.add_reference(anaphor, antecedents, relation, line=line)


def marks_to_write(record: Record, *, report: Report) -> dict[Range, str]:
    """The type of every range that a writer has to mark, in text order."""
    require_plain_text(record)
    if record.heads:
        report.note("heads not written", record.id, None, f"of {len(record.heads)} mention(s)")
    if record.coverage != "all":
        detail = "the format cannot say that only part of the text was annotated"
        report.note("coverage not written", record.id, None, detail)
    types = dict.fromkeys(record.linked, LINK_END)
    types |= {span: MENTION for cluster in record.clusters for span in cluster}
    return {span: types[span] for span in sorted(types, key=text_order)}


def links_to_write(record: Record) -> Iterator[tuple[str, Range, Range]]:
    """Name, anaphor and antecedent. In a cluster, each mention points to the one before it."""
    for cluster in record.clusters:
        for antecedent, anaphor in pairwise(sorted(cluster, key=text_order)):
            yield LINK_NAMES[Relation.IDENTITY], anaphor, antecedent
    for reference in record.references:
        for antecedent in reference.antecedents:
            yield LINK_NAMES[reference.relation], reference.anaphor, antecedent
