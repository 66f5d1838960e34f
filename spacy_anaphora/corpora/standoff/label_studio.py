"""Label Studio's JSON export: tasks, each with its `data` and the `result` of its annotations.

A result lists labelled regions of the text, and relations between them.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...document.annotation import Relation
from ...document.record import Record
from ..builder import RecordBuilder
from ..json_files import Entry, read_entries, starts_as_json
from ..report import Report
from .graph import NUMBERED_CHAIN, Graph, first_meaning
from .quotations import Quotation, fitting_counting, placed

# In order of preference. Old releases call annotations completions.
_SOURCES = ("annotations", "completions", "predictions")
_SIGN = re.compile(rf'"({"|".join(_SOURCES)})"\s*:\s*\[|"annotation_id"\s*:')
_NOT_PLAIN_TEXT = ("hypertextlabels", "paragraphlabels")

_Object = dict[str, Any]


def recognise(path: Path, head: str) -> bool:
    is_task = any(f'"{key}"' in head for key in ("result", "data", "annotation_id"))
    return starts_as_json(head) and is_task and bool(_SIGN.search(head))


def read(path: Path, *, lang: str, report: Report) -> Iterator[Record]:
    for task in read_entries(path, report):
        if "annotation_id" in task.values and "data" not in task.values:
            raise task.error("this is JSON-MIN, which has no relations. Export as JSON instead.")
        results = _results(task)
        if results is None:
            report.add("task without annotation", path, task.line, task.id())
        else:
            yield _record(task, results, report)


def _objects(task: Entry, value: Any, key: str) -> list[_Object]:
    items = [] if value is None else task.items(value, key)
    if not all(isinstance(item, dict) for item in items):
        raise task.error(f'expected objects in "{key}" of task {task.id()}.')
    return items


def _results(task: Entry) -> list[_Object] | None:
    """Those of the one annotation that counts. A task that nobody labelled has none."""
    for key in _SOURCES:
        listed = task.values.get(key)
        if key == "predictions" and isinstance(listed, list):  # an export may list only their ids
            listed = [each for each in listed if type(each) is not int]
        done = [each for each in _objects(task, listed, key) if not each.get("was_cancelled")]
        done = [each for each in done if each.get("ground_truth")] or done
        if any(each.get("result") != done[0].get("result") for each in done):
            raise task.error(
                f"task {task.id()} has {len(done)} {key}. Keep one, or mark one as ground truth; "
                "to compare annotators, give agree a file for each."
            )
        if done:
            return _objects(task, done[0].get("result"), "result")
    return None


def _record(task: Entry, results: list[_Object], report: Report) -> Record:
    text = _text(task, results)
    regions = _regions(task, results, text)
    counting = fitting_counting(regions, text, task.path, report)
    builder = RecordBuilder(task.id(), text, path=task.path, report=report)
    graph = Graph(builder)
    for region in regions:
        graph.add_mark(region.id, placed(region, counting), type=region.type, line=task.line)
        if NUMBERED_CHAIN.fullmatch(region.type):
            graph.add_to_chain(region.id, region.type)
    for result in results:
        if "from_id" not in result:
            if not _is_region(result):
                report.note("result not read", task.path, task.line, repr(result.get("type")))
            continue
        ids = [str(result.get("from_id")), str(result.get("to_id"))]
        labels = _labels(task, result)
        relation = first_meaning(labels) if labels else Relation.IDENTITY
        if relation is None:
            report.add("link of another type", task.path, task.line, ", ".join(labels))
        else:
            is_reversed = result.get("direction") == "left"
            graph.add_link(relation, ids[::-1] if is_reversed else ids, line=task.line)
    graph.finish()
    return builder.build()


def _is_region(result: _Object) -> bool:
    value = result.get("value")
    return isinstance(value, dict) and bool(value.keys() & {"start", "end"})


def _labels(task: Entry, holder: _Object) -> list[str]:
    labels = task.items(holder.get("labels") or [], "labels")
    return [task.string(label, "labels") for label in labels]


def _text(task: Entry, results: list[_Object]) -> str:
    """The export does not say which field was labelled, but its tag mostly has the field's name."""
    data = task.required("data")
    if not isinstance(data, dict):
        raise task.error(f'expected an object in "data" of task {task.id()}.')
    fields = [key for key, value in data.items() if isinstance(value, str)]
    tags = {str(each.get("to_name")) for each in results if _is_region(each)}
    if len(tags) > 1:
        raise task.error(f"task {task.id()} has regions in several texts: {sorted(tags)}.")
    key = next((key for key in (*tags, "text") if key in fields), None)
    if key is None and len(fields) != 1:
        raise task.error(f'"data" of task {task.id()} has the texts {fields}. Name one "text".')
    return task.string(data[key or fields[0]], "data")


def _regions(task: Entry, results: list[_Object], text: str) -> list[Quotation]:
    """A region that has labels of several sets is listed once for each, with the same id."""
    regions: dict[str, Quotation] = {}
    for number, result in enumerate(results, 1):
        if result.get("type") in _NOT_PLAIN_TEXT:
            raise task.error(f"{result['type']} are not read; only Labels on a Text are.")
        if not _is_region(result):
            continue
        value = result["value"]
        id, labels = str(result.get("id", f"region {number}")), _labels(task, value)
        chain = next(filter(NUMBERED_CHAIN.fullmatch, labels), None)
        span = task.pair([value.get("start"), value.get("end")], "start and end")
        if id in regions and regions[id].pieces != [span]:
            raise task.error(f"task {task.id()} has two regions with the id {id}.")
        if chain or id not in regions:
            # In a comment on a region, "text" is a list, and not the region's words.
            words = value["text"] if isinstance(value.get("text"), str) else ""
            # The editor quotes a line break as a backslash and an n.
            words = "" if "\\n" in text[slice(*span)] else words.replace("\\n", "\n")
            regions[id] = Quotation(id, chain or ", ".join(labels), [span], words, task.line)
    return list(regions.values())
