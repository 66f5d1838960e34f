"""Glozz (Widlöcher and Mathet 2012): NAME.aa holds units, relations and schemas over NAME.ac.

Glozz is a Java program, so its offsets count UTF-16 units. Chains are read from relations, from
schemas, and from a feature that names a unit's referent.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from ...document.annotation import Relation
from ...document.record import Range, Record
from .. import xml_files
from ..builder import RecordBuilder
from ..equivalence import join_groups
from ..report import Report
from ..xml_files import Element
from .graph import Graph, companion_text, links_to_write, marks_to_write, meaning, plain_name
from .offsets import as_stored, best_counting, utf16_units

_Link = tuple[Relation, list[str], int]
_AUTHOR = "anaphora"
_LEAST_FIT = 0.8
_MENTION_TYPE = re.compile(
    r"\b(mention|mencao|markable|maillon|link end|entit|ana(ph|f)or|antecedent|prono(un|m))"
    r"|^(n|np|sn|pr|noun( phrase)?|name)$"
)
_CHAIN_FEATURES = ("ref", "referent", "chain", "cluster")


def recognise(path: Path, head: str) -> bool:
    return path.suffix.lower() == ".aa" and xml_files.root_tag(head) == "annotations"


def read(path: Path, *, lang: str, report: Report) -> Iterator[Record]:
    root = xml_files.parse(path, root="annotations", report=report)
    text = companion_text(path, ".ac", report=report)
    units = root.find_all("unit")
    spans = _spans(root, units, text, report)
    links = list(_links(root, report))
    linked = {id for _, ids, _ in links for id in ids}
    types = {_type(u) for u in units if u.attribute("id") in linked or _chain(u)}
    types |= {name for name in set(map(_type, units)) if _MENTION_TYPE.search(plain_name(name))}
    builder = RecordBuilder(path.stem, text, path=path, report=report)
    graph = Graph(builder)
    for unit, span in zip(units, spans, strict=True):
        if _type(unit) in types:
            graph.add_mark(unit.attribute("id"), [span], type=_type(unit), line=unit.line)
            if chain := _chain(unit):
                graph.add_to_chain(unit.attribute("id"), chain)
        elif _type(unit) != "paragraph":
            report.add("unit of another type", path, unit.line, _type(unit))
    plurals = _plurals(links, graph, units)
    for relation, ids, line in links:
        if relation is Relation.IDENTITY and len(ids) == 2 and ids[0] in plurals:
            report.note("link read as one of a split antecedent", path, line, ids[0])
            relation = Relation.SPLIT
        graph.add_link(relation, ids, line=line)
    graph.finish()
    yield builder.build()


def write_files(record: Record, *, lang: str, report: Report) -> dict[str, str | bytes]:
    offsets = utf16_units(record.text).offsets
    parts: list[str] = []

    def add(tag: str, type: str, positioning: str) -> str:
        # Glozz derives an id from author and date. Counting keeps the output reproducible.
        date = len(parts) + 1
        parts.append(
            f'<{tag} id="{_AUTHOR}_{date}">\n'
            f"<metadata><author>{_AUTHOR}</author><creation-date>{date}</creation-date>"
            "<lastModifier>n/a</lastModifier><lastModificationDate>0</lastModificationDate>"
            "</metadata>\n"
            f"<characterisation><type>{type}</type><featureSet/></characterisation>\n"
            f"<positioning>{positioning}</positioning>\n</{tag}>\n"
        )
        return f"{_AUTHOR}_{date}"

    def add_unit(type: str, span: Range) -> str:
        start, end = (f'<singlePosition index="{offsets[position]}"/>' for position in span)
        return add("unit", type, f"<start>{start}</start><end>{end}</end>")

    for line in re.finditer(r"[^\r\n]+", record.text):
        add_unit("paragraph", line.span())
    ids = {span: add_unit(t, span) for span, t in marks_to_write(record, report=report).items()}
    for name, anaphor, antecedent in links_to_write(record):
        add("relation", name, f'<term id="{ids[anaphor]}"/><term id="{ids[antecedent]}"/>')
    head = '<?xml version="1.0" encoding="UTF-8" standalone="no"?>\n<annotations>\n'
    head += f'<metadata corpusHashcode="{_hash(record.text)}"/>\n'
    return {".ac": as_stored(record.text), ".aa": head + "".join(parts) + "</annotations>\n"}


def _hash(text: str) -> str:
    data, product = as_stored(text).encode(), 1
    for byte in data:
        product = product * byte % 99_999_999
    return f"{len(data)}-{product}"


def _type(annotation: Element) -> str:
    return annotation.child("characterisation").child("type").text


def _chain(unit: Element) -> str | None:
    for feature in unit.find_all("feature"):
        if feature.attributes.get("name", "").lower() in _CHAIN_FEATURES:
            value = feature.text
            # "SI" is the customary label of singletons, which do not form a chain together.
            return value if value.lower() not in ("", "si", "none", "null") else None
    return None


def _offsets(unit: Element) -> Range:
    offsets = []
    for side in ("start", "end"):
        position = unit.child("positioning").child(side).child("singlePosition")
        index = position.attribute("index").strip()
        if not re.fullmatch(r"\d{1,12}", index):
            position.fail(f"the index {index[:50]!r} is not a character offset.")
        offsets.append(int(index))
    if offsets[0] > offsets[1]:
        unit.fail(f"this unit ends at {offsets[1]}, before its start at {offsets[0]}.")
    return offsets[0], offsets[1]


def _spans(root: Element, units: list[Element], text: str, report: Report) -> list[Range]:
    offsets = [_offsets(unit) for unit in units]
    stated = next((c.attributes.get("corpusHashcode") for c in root.children[:1]), None)
    actual = _hash(text)
    counting = native = utf16_units(text)
    fit = 1.0
    if not (stated == actual and any(u.attribute("id").startswith(f"{_AUTHOR}_") for u in units)):
        counting, fit = best_counting(text, offsets, usual=native)
    if counting is not native:
        report.note("offsets counted another way", root.path, None, counting.name)
    spans = []
    for unit, (start, end) in zip(units, offsets, strict=True):
        first, last = counting.position(start), counting.position(end)
        if first is None or last is None:
            size = counting.offsets[-1]
            unit.fail(f"{start} to {end} is no range of the text, whose length is {size}.")
        spans.append((first, last))
    # The product is known only for ASCII: for other bytes it depends on their sign in Java.
    parts = 2 if text.isascii() else 1
    if stated and stated.split("-")[:parts] != actual.split("-")[:parts]:
        if fit < _LEAST_FIT:
            root.children[0].fail(
                "the text has another hash, and the units no longer fit its words. Restore the "
                "text that was annotated, or remove corpusHashcode to read it as it is."
            )
        detail = "its hash differs, so check that the mentions are in place"
        report.note("text changed since annotation", root.path, root.children[0].line, detail)
    return spans


def _links(root: Element, report: Report) -> Iterator[_Link]:
    """Relation, units and line of every link. A schema of no known type can be a plural."""
    relations = {r.attribute("id"): r for r in root.find_all("relation")}
    schemas = {s.attribute("id"): s for s in root.find_all("schema")}
    groups, grouped = {}, set()
    for id, schema in schemas.items():
        groups[id] = [unit.attribute("id") for unit in schema.find_all("embedded-unit")]
    for relation in relations.values():
        terms, sense = _terms(relation), meaning(_type(relation))
        if sense is None:
            report.add("link of another type", root.path, relation.line, _type(relation))
        elif terms[1] in schemas and meaning(_type(schemas[terms[1]])) is Relation.IDENTITY:
            yield sense, [terms[0], *groups[terms[1]][:1]], relation.line
        elif terms[1] in schemas and len(groups[terms[1]]) > 1:
            grouped.add(terms[1])
            yield Relation.SPLIT, [terms[0], *groups[terms[1]]], relation.line
        else:
            yield sense, terms, relation.line
    for id, schema in schemas.items():
        if meaning(_type(schema)) is Relation.IDENTITY:
            members = list(groups[id])
            for embedded in schema.find_all("embedded-relation"):
                inner = relations.get(embedded.attribute("id"))
                members += _terms(inner) if inner else [embedded.attribute("id")]
            for embedded in schema.find_all("embedded-schema"):
                report.add("schema in a chain", root.path, embedded.line, embedded.attribute("id"))
            yield Relation.IDENTITY, members, schema.line
        elif id not in grouped:
            report.add("schema of another type", root.path, schema.line, _type(schema))


def _plurals(links: list[_Link], graph: Graph, units: list[Element]) -> set[str]:
    """Anaphors linked to several earlier units that nothing else shows to be the same.

    Marques (2013) links "they" to each of "Clara" and "Daniel". A chain would make the two one.
    """
    groups = [ids for relation, ids, _ in links if relation is Relation.IDENTITY and ids]
    spans = {id: mark.span for id, mark in graph.marks.items() if mark.span}
    targets: dict[str, set[str]] = {}
    for ids in groups:
        if len(ids) == 2 and all(id in spans for id in ids):
            targets.setdefault(ids[0], set()).add(ids[1])
    plurals = {
        id for id, ids in targets.items() if len(ids) > 1 and all(spans[i] < spans[id] for i in ids)
    }
    if not plurals:
        return plurals
    groups = [ids for ids in groups if len(ids) > 2 or ids[0] not in plurals]
    groups += [[u.attribute("id"), f"chain {chain}"] for u in units if (chain := _chain(u))]
    same = join_groups([*groups, *([id] for id in spans)])
    for id in sorted(plurals, key=spans.__getitem__):
        if len({same[target] for target in targets[id]}) == 1:
            plurals.remove(id)
            same.merge(id, min(targets[id]))
    return plurals


def _terms(relation: Element) -> list[str]:
    terms = [term.attribute("id") for term in relation.find_all("term")]
    if len(terms) != 2:
        relation.fail(f"a relation needs two <term> elements, and this has {len(terms)}.")
    return terms
