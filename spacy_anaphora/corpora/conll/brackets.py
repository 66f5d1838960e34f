"""From character ranges to tokens and brackets, for the writers of the column formats."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import pairwise

from spacy.pipeline import Sentencizer

from ...document.record import Range, Record, Reference, text_order
from ..builder import quote, require_plain_text
from ..docs import blank_pipeline
from ..report import Report


def segment(
    record: Record, spans: Sequence[Range], *, lang: str, report: Report
) -> list[list[Range]]:
    """Sentences of tokens that spell the whole text and hold no white space.

    Tokens are cut where one of `spans` begins or ends (the "o" of "deu-o"), and sentences are
    joined where one of them crosses the boundary.
    """
    text = record.text
    require_plain_text(record)
    tokens, starts = record.tokens, {start for start, _ in record.sentences}
    if not tokens or not starts:
        doc = Sentencizer()(blank_pipeline(lang).tokenizer(text))
        tokens = tokens or tuple((token.idx, token.idx + len(token)) for token in doc)
        starts = starts or {token.idx for token in doc if token.is_sent_start}
    cuts = {edge for span in (*tokens, *spans) for edge in span} | starts
    cuts.update(edge for match in re.finditer(r"\s+", text) for edge in match.span())
    reach: dict[int, int] = {}
    for start, end in spans:
        reach[start] = max(end, reach.get(start, 0))
    sentences: list[list[Range]] = []
    covered, due = 0, True
    for start, end in pairwise(sorted(cuts | {0, len(text)})):
        due = due or (start in starts and start >= covered)
        covered = max(covered, reach.get(start, 0))
        if not text[start].isspace():
            if due:
                sentences.append([])
            sentences[-1].append((start, end))
            due = False
    if text and not sentences:
        report.add("text of white space only", record.id)
    return sentences


def bracket_cells(
    record: Record,
    tokens: Sequence[Range],
    opening: Callable[[int, Range], str],
    closing: Callable[[int], str],
    *,
    report: Report,
) -> list[list[str]]:
    """The brackets at each token. The functions make a label from a cluster's index."""
    mentions = [
        (span, chain)
        for chain, cluster in enumerate(record.clusters)
        for span in nested(record, cluster, report)
    ]
    opens: list[list[str]] = [[] for _ in tokens]
    wholes: list[list[str]] = [[] for _ in tokens]
    closes: list[list[str]] = [[] for _ in tokens]
    for span, chain in sorted(mentions, key=lambda mention: text_order(mention[0])):
        first, stop = (bisect_left(tokens, (edge, 0)) for edge in span)
        last = stop - 1
        if first > last:
            report.add("empty mention", record.id, None, f"at character {span[0]}")
        elif first == last:
            wholes[first].append(f"({opening(chain, span)})")
        else:
            opens[first].append(f"({opening(chain, span)}")
            closes[last].insert(0, f"{closing(chain)})")
    # CorefUD prescribes this order, and CoNLL accepts any.
    return [
        close + open + whole if open else whole + close
        for open, whole, close in zip(opens, wholes, closes, strict=True)
    ]


def nested(record: Record, cluster: Sequence[Range], report: Report) -> list[Range]:
    """Brackets with one label pair up inside out, so two mentions that cross would be misread."""
    kept, ends = [], [len(record.text)]
    for start, end in sorted(cluster, key=text_order):
        while ends[-1] <= start:
            ends.pop()
        if end > ends[-1]:
            detail = quote(record.text, (start, end))
            report.add("mention that crosses another of its cluster", record.id, None, detail)
        else:
            kept.append((start, end))
            ends.append(end)
    return kept


def report_link(record: Record, reference: Reference, report: Report) -> None:
    """Say that a link which is not identity could not be written."""
    kind = f"{reference.relation.name.lower()} link"
    report.add(kind, record.id, None, quote(record.text, reference.anaphor))


def conll_cells(record: Record, tokens: Sequence[Range], report: Report) -> list[str]:
    """CoNLL-2012's last column, which holds clusters and nothing else. Empty for no bracket."""
    for reference in record.references:
        report_link(record, reference, report)
    cells = bracket_cells(record, tokens, lambda chain, _: str(chain), str, report=report)
    return ["|".join(cell) for cell in cells]
