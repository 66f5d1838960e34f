"""What MMAX and MMAX2 share: a file of words, and files of markables that span those words."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...document.annotation import Relation
from ...document.record import Range, Record
from ...lang import get_language
from .. import xml_files
from ..builder import RecordBuilder
from ..report import Report
from ..standoff.graph import Graph, meaning
from ..surface.running_text import RunningText, running_text
from ..xml_files import Element

_CHAIN_ATTRIBUTES = ("member", "coref_class", "coref_set", "coref_chain", "corefset")
_NO_CHAIN = ("", "empty", "none")
_SET = re.compile(r"set_\d+")
_POINTER = re.compile(r"(?:\w+:)?markables?_\d+(?:[;, ]+(?:\w+:)?markables?_\d+)*")
_CLITIC = re.compile(r"(?<=\w-)(?:[ln]?[oa]s?|lhes?|[mts]e|vos)(?=-|$)", re.IGNORECASE)


class Words:
    """The words file of a document."""

    def __init__(self, path: Path, *, report: Report) -> None:
        self.path = path
        self.forms: list[str] = []
        self._index: dict[str, int] = {}
        for word in xml_files.parse(path, root="words", report=report).find_all("word"):
            if self._index.setdefault(word.attribute("id"), len(self.forms)) != len(self.forms):
                word.fail(f"the id {word.attribute('id')} is used twice.")
            self.forms.append(word.text)

    def runs(self, markable: Element) -> list[tuple[int, int]]:
        """The first and last word of each part of a span such as "word_1..word_3,word_7"."""
        runs = []
        for part in markable.attribute("span").split(","):
            ids = [id.strip() for id in part.split("..")]
            for id in ids:
                if id not in self._index:
                    markable.fail(f"the span names {id[:50]!r}, which {self.path.name} lacks.")
            first, last = self._index[ids[0]], self._index[ids[-1]]
            if first > last:
                markable.fail(f"the span {part[:50]!r} ends before it starts.")
            runs.append((first, last))
        return runs


def chain_attribute(markables: Sequence[Element]) -> str | None:
    """The attribute that names chains: one of the usual ones, or the only one that holds sets."""
    present = {name for markable in markables for name in markable.attributes}
    for name in _CHAIN_ATTRIBUTES:
        if name in present:
            return name
    sets = {n: m for m in markables for n, value in m.attributes.items() if _SET.fullmatch(value)}
    names = [name for name in sets if meaning(name) is Relation.IDENTITY] or list(sets)
    if len(names) > 1:
        listing = " and ".join(sorted(names))
        sets[names[0]].fail(f"{listing} all hold sets. Rename the one for chains to coref_class.")
    return names[0] if names else None


def to_record(
    id: str,
    words: Words,
    level: Element,
    sentences: Sequence[Element],
    *,
    originals: Sequence[Path] = (),
    contract: bool,
    lang: str,
    report: Report,
) -> Record:
    """`level` is the root element of the file that has the mentions."""
    starts = sorted({words.runs(sentence)[0][0] for sentence in sentences})
    running = running_text(
        words.forms, starts, originals=originals, contract=contract, lang=lang, report=report
    )
    builder = RecordBuilder(id, running.text, path=level.path, report=report)
    graph = Graph(builder)
    markables = level.find_all("markable")
    attribute = chain_attribute(markables)
    chains = {
        markable.attribute("id"): chain
        for markable in markables
        if (chain := markable.attributes.get(attribute or "", "")).lower() not in _NO_CHAIN
    }
    if get_language(lang).drops_subjects:
        for markable in filter(_is_dropped_subject, markables):
            if verb := next(_pieces(markable, words, running, report), None):
                graph.add_zero(verb, chains.get(markable.attribute("id")), line=markable.line)
        markables = [each for each in markables if not _is_dropped_subject(each)]
    for markable in markables:
        name = markable.attribute("id")
        pieces = list(_pieces(markable, words, running, report))
        graph.add_mark(name, pieces, type="", line=markable.line)
        if name in chains:
            graph.add_to_chain(name, chains[name])
    for markable in markables:
        _add_pointers(graph, markable, chains, report)
    graph.finish()
    _add_split_antecedents(builder, graph, markables, chains)
    return builder.build(tokens=running.tokens, sentences=running.sentences(starts))


def _pieces(
    markable: Element, words: Words, running: RunningText, report: Report
) -> Iterator[Range]:
    runs = words.runs(markable)
    for first, last in runs:
        span = running.span(first, last)
        if span is None:
            detail = repr(" ".join(words.forms[first : last + 1])[:50])
            report.add("mention not in the text", markable.path, markable.line, detail)
            continue
        found = running.text[span[0] : span[1]]
        if len(runs) > 1:
            yield span
        elif first == last and _is_pronoun(markable) and (clitic := _CLITIC.search(found)):
            # MMAX cannot mark less than a word, so "fazê-lo" is marked for its "lo".
            report.note("mention narrowed to its clitic", markable.path, markable.line, found)
            yield span[0] + clitic.start(), span[0] + clitic.end()
        else:
            if (tidy := running.tidy(span)) != span:
                kind = "punctuation cut from a mention"
                report.note(kind, markable.path, markable.line, repr(found[:50]))
            yield tidy


def _is_pronoun(markable: Element) -> bool:
    return markable.attributes.get("mention") == "pronoun" and not _is_dropped_subject(markable)


def _is_dropped_subject(markable: Element) -> bool:
    """ParCorFull marks one on its verb, as a pronoun of no type."""
    attributes = markable.attributes
    return attributes.get("mention") == "pronoun" and attributes.get("type_of_pronoun") == "none"


def _add_split_antecedents(
    builder: RecordBuilder, graph: Graph, markables: list[Element], chains: dict[str, str]
) -> None:
    """ParCorFull joins the antecedents of "they" in one discontinuous markable of its chain."""
    placed = [m for m in markables if graph.marks[m.attribute("id")].pieces]
    pending: dict[str | None, Sequence[Range]] = {}
    for markable in sorted(placed, key=lambda m: graph.marks[m.attribute("id")].pieces[-1][1]):
        mark, chain = graph.marks[markable.attribute("id")], chains.get(markable.attribute("id"))
        if mark.span is None and chain is not None:
            pending[chain] = mark.pieces
        elif mark.span and chain in pending:
            pieces = pending.pop(chain)
            if markable.attributes.get("split") == "split reference":
                builder.add_reference(mark.span, pieces, Relation.SPLIT, line=mark.line)


def _add_pointers(graph: Graph, markable: Element, chains: dict[str, str], report: Report) -> None:
    """A pointer is read if its name says what it means. Summ-it's "pointer" is mostly bridging."""
    source = markable.attribute("id")
    for name, value in markable.attributes.items():
        if name == "id" or not _POINTER.fullmatch(value):
            continue
        targets = re.findall(r"markables?_\d+", value)
        relation = meaning(name)
        if relation is Relation.IDENTITY and len(targets) > 1:
            relation = Relation.SPLIT
        if relation is not None:
            graph.add_link(relation, [source, *targets], line=markable.line)
        elif source not in chains or any(chains.get(t) != chains[source] for t in targets):
            report.add("link of another type", markable.path, markable.line, f"{name} to {value}")
