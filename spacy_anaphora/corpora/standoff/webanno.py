"""WebAnno TSV 3, which INCEpTION exports: coreference as a chain layer, or as spans and relations.

In a chain layer, "*->3-2" marks the second mention of chain 3. A span of several tokens, or one of
several on a token, has an id: "person[4]". A relation stands at its target, and names the token of
its source and the ids of both: "2-3[7_4]", with 0 for a span that has none.
"""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ...document.annotation import Relation
from ...document.record import Record
from ..builder import RecordBuilder
from ..report import Report, broken
from .graph import NUMBERED_CHAIN, Graph, first_meaning, meaning, meaning_in_chain
from .webanno_table import FORMAT, Layer, Row, Table, read_table, unescape

_ITEM = re.compile(r"(?:\\.|[^|\\])+")
_SPAN_ID = re.compile(r"(?<!\\)\[(\d+)\]$")
_CHAIN_LINK = re.compile(r"->\d+-\d+$")
_SOURCE = re.compile(r"(\d+-\d+(?:\.\d+)?)(?:\[(\d+)_(\d+)\])?")
_MENTION_LAYER = re.compile("mention|markable|referent|coref", re.IGNORECASE)
_NO_LABEL = ("*", "_")


def recognise(path: Path, head: str) -> bool:
    return bool(FORMAT.search(head[:2000]))


def read(path: Path, *, lang: str, report: Report) -> Iterator[Record]:
    table = read_table(path, report)
    # A project's export has annotation/DOCUMENT/ANNOTATOR.tsv.
    folder = path.absolute().parent
    id = folder.stem if folder.parent.name in ("annotation", "curation") else path.stem
    builder = RecordBuilder(id, table.text, path=path, report=report)
    graph = Graph(builder)
    layer = _coreference_layer(table, path)
    if layer is None:
        report.note("document without annotation", path)
    elif layer.kind == "CH":
        _add_chains(table, layer, graph, path)
    elif layer.kind == "SP":
        _add_spans(table, layer, graph)
    else:
        _add_spans(table, _base(table, layer, path), graph)
        _add_relations(table, layer, graph, path, report)
    graph.finish()
    yield builder.build(tokens=table.tokens, sentences=table.sentences)


def _items(cell: str) -> list[str]:
    return [] if cell == "_" else _ITEM.findall(cell)


def _label(item: str) -> str:
    return unescape(_SPAN_ID.sub("", item))


def _coreference_layer(table: Table, path: Path) -> Layer | None:
    """A layer of links, or else one of mentions. None if the document declares no layer."""
    linking = [x for x in table.layers if x.kind != "SP" and ".syntax." not in x.type]
    used = [x for x in linking if any(set(row.of(x)) != {"_"} for row in table.rows)]
    spans = [x for x in table.layers if x.kind == "SP"]
    for candidates in (
        [x for x in used if meaning(x.name) is Relation.IDENTITY],
        [x for x in used if x.kind == "CH" or Relation.IDENTITY in _meanings(table, x)],
        [x for x in spans if _MENTION_LAYER.search(x.name) or _names_chains(table, x)],
        [x for x in linking if meaning(x.name) is Relation.IDENTITY],
    ):
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            names = " and ".join(x.name for x in candidates)
            raise broken(path, None, f"the coreference could be in {names}. Export only one.")
    if not table.layers:
        return None
    names = ", ".join(x.name for x in table.layers)
    raise broken(
        path,
        None,
        f"no coreference was found in its layers ({names}). Expected a chain layer, or relations "
        "whose layer or label has a name such as Coreference.",
    )


def _meanings(table: Table, layer: Layer) -> set[Relation | None]:
    return {_meaning(layer, labels) for row in table.rows for _, labels in _relations(row, layer)}


def _names_chains(table: Table, layer: Layer) -> bool:
    items = (item for row in table.rows for cell in row.of(layer) for item in _items(cell))
    return any(NUMBERED_CHAIN.fullmatch(_label(item)) for item in items)


def _add_marks(marks: dict[str, list[Row]], graph: Graph) -> None:
    for id, rows in marks.items():
        span = min(row.span[0] for row in rows), max(row.span[1] for row in rows)
        graph.add_mark(id, [span], type="", line=rows[0].line)


def _add_chains(table: Table, layer: Layer, graph: Graph, path: Path) -> None:
    marks: dict[str, list[Row]] = {}
    column = (
        layer.features.index("referenceRelation") if "referenceRelation" in layer.features else -1
    )
    for row in table.rows:
        for item in _items(row.of(layer)[column]):
            link = _CHAIN_LINK.search(item)
            if link is None:
                raise broken(
                    path, row.line, f"expected a link such as *->1-2, found {item[:50]!r}."
                )
            marks.setdefault(link[0], []).append(row)
            graph.add_to_chain(link[0], _chain_of(link[0]))
    # Annotators sometimes mark part of a chain again. A mention then stays in the longer one.
    sizes = Counter(map(_chain_of, marks))
    _add_marks({id: marks[id] for id in sorted(marks, key=lambda id: -sizes[_chain_of(id)])}, graph)


def _chain_of(link: str) -> str:
    return link.rpartition("-")[0]


def _add_spans(table: Table, layer: Layer, graph: Graph) -> None:
    """A span without an id is known by the address of its token."""
    # A slot takes two columns, and the ids in them are those of other spans.
    slots = {i for i, name in enumerate(layer.features) if name.startswith("ROLE_")}
    columns = [i for i in range(len(layer.features)) if not slots & {i, i - 1}] or [0]
    marks: dict[str, list[Row]] = {}
    for row in table.rows:
        items = [item for i in columns for item in _items(row.of(layer)[i])]
        for item in items:
            id = match[1] if (match := _SPAN_ID.search(item)) else row.address
            marks.setdefault(id, []).append(row)
            if NUMBERED_CHAIN.fullmatch(_label(item)):
                graph.add_to_chain(id, _label(item))
    _add_marks(marks, graph)


def _base(table: Table, relations: Layer, path: Path) -> Layer:
    """The span layer that a relation layer links, which its last column is named after."""
    for layer in table.layers:
        if layer.kind == "SP" and relations.features[-1] == f"BT_{layer.type}":
            return layer
    raise broken(path, None, f"the spans that {relations.name} links are not among its layers.")


def _relations(row: Row, layer: Layer) -> Iterator[tuple[str, list[str]]]:
    """The source and the labels of each relation that ends at a token."""
    *features, sources = map(_items, row.of(layer))
    for i, source in enumerate(sources):
        labels = [_label(own[i]) for own in features if i < len(own)]
        yield source, [label for label in labels if label not in _NO_LABEL]


def _meaning(layer: Layer, labels: list[str]) -> Relation | None:
    if meaning(layer.name) is Relation.IDENTITY:
        return meaning_in_chain(" ".join(labels))
    if labels:
        return first_meaning(labels)
    return Relation.IDENTITY if layer.name == "Relation" else meaning(layer.name)


def _add_relations(table: Table, layer: Layer, graph: Graph, path: Path, report: Report) -> None:
    for row in table.rows:
        for source, labels in _relations(row, layer):
            ends = _SOURCE.fullmatch(source)
            if ends is None:
                cause = f"expected a relation's source, such as 2-3[7_4], found {source[:50]!r}."
                raise broken(path, row.line, cause)
            pairs = (ends[2], ends[1]), (ends[3], row.address)
            ids = [address if id in (None, "0") else id for id, address in pairs]
            if (relation := _meaning(layer, labels)) is None:
                report.add("link of another type", path, row.line, ", ".join(labels) or layer.name)
            else:
                graph.add_link(relation, ids, line=row.line)
