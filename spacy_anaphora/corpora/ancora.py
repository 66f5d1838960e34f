"""The XML of AnCora 3 (Spanish and Catalan): a constituency tree for each sentence.

A word is an element with `wd`, and the phrases of one chain share an `entity`. A dropped subject is
an <sn elliptic="yes"> beside its verb group. A clitic that is written on its verb has no element,
so the verb carries its `entity`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..document.annotation import Relation
from ..document.record import DroppedSubject, Range, Record, text_order
from . import xml_files
from .builder import RecordBuilder
from .report import Report
from .surface.running_text import RunningText, running_text

_ROOT = "article"
_PHRASES = ("sn", "grup.nom", "n", "d", "p")
_FINITE = ("indicative", "subjunctive", "imperative")
# A predicate or an apposition, and a reference to a clause.
_NOT_IDENTITY = ("pred", "dx")
_CLITIC = re.compile(r"(l[oae]s?|me|te|nos)$", re.IGNORECASE)


def recognise(path: Path, head: str) -> bool:
    return xml_files.root_tag(head) == _ROOT and "<sentence" in head and " wd=" in head


def read(path: Path, *, lang: str, report: Report) -> Iterator[Record]:
    root = xml_files.parse(path, root=_ROOT, report=report).node
    sentences = [_words_of(each) for each in root.iter("sentence")]
    words = [word for sentence in sentences for word in sentence]
    index = {word: i for i, word in enumerate(words)}
    starts = [index[sentence[0]] for sentence in sentences if sentence]
    forms = [word.get("wd") for word in words]
    running = running_text(forms, starts, contract=False, lang=lang, report=report)
    builder = RecordBuilder(path.name.split(".")[0], running.text, path=path, report=report)
    places = _Places(running, index)

    chains: dict[str, list[Range]] = defaultdict(list)
    for node in root.iter(*_PHRASES, "v"):
        if (entity := _entity(node)) and (span := places.of_mention(node)):
            # A phrase and its nominal group may both carry the entity.
            is_repeated = node.tag != "sn" and _entity(node.getparent()) == entity
            if not is_repeated and builder.add_mention(entity, span, line=node.sourceline):
                chains[entity].append(span)
    for node in root.iter("relatiu"):
        if (span := places.of(node)) and (noun := _nearest(chains, node, span)):
            builder.add_reference(span, [noun], Relation.RELATIVE, line=node.sourceline)

    _add_dropped_subjects(builder, root, places)
    finite = (places.of(word) for word in words if word.get("mood") in _FINITE)
    yield builder.build(
        tokens=running.tokens, sentences=running.sentences(starts), other_verbs=filter(None, finite)
    )


class _Places:
    def __init__(self, running: RunningText, index: dict[Any, int]) -> None:
        self.running, self.index = running, index

    def of(self, node: Any) -> Range | None:
        words = [self.index[word] for word in _words_of(node) if word in self.index]
        span = self.running.span(words[0], words[-1]) if words else None
        return span and self.running.tidy(span)

    def of_mention(self, node: Any) -> Range | None:
        span = self.of(node)
        if node.tag != "v" or span is None:
            return span
        clitic = _CLITIC.search(node.get("wd"))
        return clitic and (span[1] - len(clitic[0]), span[1])


def _words_of(node: Any) -> list[Any]:
    return [each for each in node.iter() if each.get("wd")]


def _entity(node: Any) -> str | None:
    return None if node.get("coreftype") in _NOT_IDENTITY else node.get("entity")


def _nearest(chains: dict[str, list[Range]], node: Any, place: Range) -> Range | None:
    """The last mention of the node's entity that starts before `place`."""
    earlier = (span for span in chains.get(_entity(node) or "", ()) if span[0] < place[0])
    return max(earlier, key=text_order, default=None)


def _add_dropped_subjects(builder: RecordBuilder, root: Any, places: _Places) -> None:
    """Those of finite verbs."""
    for node in root.iterfind(".//sn[@elliptic='yes'][@func='suj']"):
        verbs = (v for v in node.getparent().iterfind("grup.verb//v") if v.get("mood") in _FINITE)
        if (verb := next(verbs, None)) is not None and (span := places.of(verb)):
            person = {"1": 1, "2": 2, "3": 3}.get(verb.get("person"), 0)
            number = {"s": 1, "p": 2}.get(verb.get("num"), 0)
            zero = DroppedSubject(span, person=person, number=number)
            builder.add_zero(zero, _entity(node), line=node.sourceline)
