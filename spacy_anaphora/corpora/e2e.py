"""The jsonlines of e2e-coref and its descendants, fastcoref among them.

Words are listed in "sentences" or "tokens", and a mention is [first word, last word], counted
through the document. The BERT variants list word pieces, and map them to words and sentences.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from ..document.record import Record
from . import jsonl
from .builder import RecordBuilder
from .json_files import Entry, read_entries, starts_as_json
from .report import Report
from .surface.spacing import detokenise

_WORDS = re.compile(r'"(sentences|tokens)"\s*:\s*\[\s*(\[\s*)?"')
_TEXT = re.compile(r'"text"\s*:')
_MARKERS = ("[CLS]", "[SEP]")


def recognise(path: Path, head: str) -> bool:
    return starts_as_json(head) and bool(_WORDS.search(head)) and not _TEXT.search(head)


def read(path: Path, *, lang: str, report: Report) -> Iterator[Record]:
    noted = False
    for entry in read_entries(path, report):
        if "text" in entry.values and not entry.values.keys() & {"sentences", "tokens"}:
            yield jsonl.read_entry(entry, report)
            continue
        key = "predicted_clusters" if "predicted_clusters" in entry.values else "clusters"
        if key != "clusters" and entry.values.get("clusters") and not noted:
            report.note("ignored key", path, entry.line, "'clusters', for 'predicted_clusters'")
            noted = True
        yield _record(entry, key, report)


def _record(entry: Entry, key: str, report: Report) -> Record:
    divided = "tokens" not in entry.values or "sentences" in entry.values
    source = "sentences" if divided else "tokens"
    listed = entry.items(entry.required(source), source)
    sentences = [
        [entry.string(word, source) for word in entry.items(sentence, source)]
        for sentence in (listed if divided else [listed])
    ]
    pieces = [word for sentence in sentences for word in sentence]
    word_of = list(range(len(pieces)))
    if "subtoken_map" in entry.values:
        sentences, word_of = _join_pieces(entry, pieces)
    if not all(word for sentence in sentences for word in sentence):
        raise entry.error(f'"{source}" holds an empty word.')
    text, tokens, sentence_spans = detokenise(sentences)
    builder = RecordBuilder(entry.id(), text, path=entry.path, report=report)
    for chain, cluster in enumerate(jsonl.read_clusters(entry, key, report)):
        for first, last in cluster:
            if not 0 <= first <= last < len(pieces) or word_of[first] > word_of[last]:
                raise entry.error(
                    f"the mention [{first}, {last}] does not lie within the {len(pieces)} tokens. "
                    "Both ends count from 0, and the last is included."
                )
            span = tokens[word_of[first]][0], tokens[word_of[last]][1]
            builder.add_mention(chain, span, line=entry.line)
    return builder.build(tokens=tokens, sentences=sentence_spans if divided else ())


def _join_pieces(entry: Entry, pieces: list[str]) -> tuple[list[list[str]], list[int]]:
    """Sentences of whole words, and the word of each piece."""
    maps = [entry.values["subtoken_map"], entry.values.get("sentence_map", [0] * len(pieces))]
    if not all(isinstance(m, list) and len(m) == len(pieces) for m in maps):
        raise entry.error('"subtoken_map" and "sentence_map" need one entry for each token.')
    words: list[tuple[object, str]] = []
    word_of, previous = [], None
    for piece, word, sentence in zip(pieces, *maps, strict=True):
        if piece not in _MARKERS:
            if words and word == previous:
                words[-1] = words[-1][0], words[-1][1] + piece.removeprefix("##")
            else:
                words.append((sentence, piece))
            previous = word
        word_of.append(max(len(words) - 1, 0))
    if pieces and not words:
        raise entry.error("there are no words, only markers.")
    return [[word for _, word in group] for _, group in groupby(words, lambda w: w[0])], word_of
