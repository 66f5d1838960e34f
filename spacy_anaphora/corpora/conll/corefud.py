"""CorefUD: CoNLL-U with chains as brackets in the Entity attribute of the last column.

"(e1-person-2" opens a mention of entity e1, whose fields "# global.Entity" names, and "e1)" closes
it. "SplitAnte=e1<e3,e2<e3" makes e3 the sum of two entities. Relative pronouns come from the `ref`
edges of the enhanced graph. Older releases of GUM name no fields, and write "(person-2",
"person-2)" and "Split=".
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ...document.annotation import Relation
from ...document.record import Range, Record, text_order
from ..builder import RecordBuilder
from ..report import Report, broken
from .blocks import first_rows
from .conllu import Document, Word, read_documents
from .empty_nodes import other_verbs, read_zeros
from .pairing import Bracket, chain_name, pair_brackets

COVERAGE_COMMENT = "anaphora_coverage"
NO_TAG, NO_RELATION = "X", "dep"
"""What Universal Dependencies gives a word that was not analysed."""

_WORD_LINE = re.compile(r"^ *1(\t[^\t\n]*){5}\t(\d+|_)(\t[^\t\n]*){3}\s*$", re.MULTILINE)
_COMMENT = re.compile(r"^ *# *(newdoc|sent_id|global\.Entity)\b", re.MULTILINE)
_BRACKET = re.compile(r"(\(?)([^()]+)(\)?)")
_OTHER_CHAINS = re.compile(r"(?i:coref\w*|cluster\w*|MentionSpan)|\(\d+\)?|\d+\)")
_LONGEST_NUMBER = 9
_ID_FIELDS = ("eid", "GRP", "id")
_PART = re.compile(r"(.*)\[(\d{1,9})/(\d{1,9})\]")


@dataclass
class WordMention:
    """`parts` are ranges of word indices; `head` counts the words of all parts, from 1."""

    entity: str
    head: str
    parts: list[range]


def recognise(path: Path, head: str) -> bool:
    return first_rows(head) is None and bool(_COMMENT.search(head) or _WORD_LINE.search(head))


def read(path: Path, *, lang: str, report: Report) -> Iterator[Record]:
    for document in read_documents(path, report):
        yield DocumentReader(document, path, report).record()


class DocumentReader:
    """Reads the annotation of one document: as a record, or as mentions on its words."""

    def __init__(self, document: Document, path: Path, report: Report) -> None:
        self.document, self.path, self.report = document, path, report
        self.words = document.words
        self.index = {(word.sentence, word.id): i for i, word in enumerate(self.words)}
        self.builder = RecordBuilder(document.id, document.text, path=path, report=report)
        self.is_unanalysed = all(
            word.tag == NO_TAG and word.relation in ("root", NO_RELATION)
            for word in self.words
            if word.span
        )
        self.zeros = read_zeros(self.words)
        self.zero_entities: dict[int, str] = {}
        self.entities: dict[str, list[Range]] = {}
        self.opened_at: dict[tuple[int, str], Range] = {}
        self.headed_by: dict[int, list[Range]] = {}

    def record(self) -> Record:
        for mention in self.mentions():
            self._add(mention)
        for i, zero in self.zeros.items():
            self.builder.add_zero(zero, self.zero_entities.get(i), line=self.words[i].line)
        for spans in self.entities.values():
            spans.sort(key=text_order)
        clustered = {span for spans in self.entities.values() for span in spans}
        for i, word in enumerate(self.words):
            if links := word.misc.get("SplitAnte") or word.misc.get("Split"):
                self._add_split(i, word, links)
            if "Bridge" in word.misc:
                for link in word.misc["Bridge"].split(","):
                    self.report.add("bridging link", self.path, word.line, link)
            if ":ref" in word.deps and word.span not in clustered:
                self._add_relative(word)
        coverage = self.document.comments.get(COVERAGE_COMMENT, "all")
        return self.builder.build(
            tokens=self.document.tokens,
            sentences=self.document.sentences,
            coverage=coverage,
            other_verbs=other_verbs(self.words, has_zeros=bool(self.zeros)),
        )

    def mentions(self) -> list[WordMention]:
        """Every mention. The parts of a discontinuous one are labelled "e1[1/2]", "e1[2/2]"."""
        mentions: list[WordMention] = []
        unfinished: dict[str, list[WordMention]] = {}
        for label, first, last, _, head in pair_brackets([*self._brackets()], self.path):
            part = _PART.fullmatch(label)
            entity = part[1] if part else label
            if part and int(part[2]) > 1 and unfinished.get(entity):
                mention = unfinished[entity].pop()
            else:
                mention = WordMention(entity, head, [])
                mentions.append(mention)
            if part and int(part[2]) < int(part[3]):
                unfinished.setdefault(entity, []).append(mention)
            mention.parts.append(range(first, last + 1))
        return mentions

    def _brackets(self) -> Iterator[Bracket]:
        fields = self.document.comments.get("global.Entity", "eid-etype-head-other").split("-")
        id_field = next((name for name in _ID_FIELDS if name in fields), fields[0])
        if not any("Entity" in word.misc for word in self.words):
            self._refuse_other_chains()
        for i, word in enumerate(self.words):
            cell = word.misc.get("Entity", "")
            brackets = _BRACKET.findall(cell)
            if "".join(map("".join, brackets)) != cell or any(not a + b for a, _, b in brackets):
                raise broken(self.path, word.line, f"Entity={cell} is not a list of brackets.")
            for opens, label, closes in brackets:
                values = dict(zip(fields, label.split("-"), strict=False))
                if id_field == fields[0] and chain_name(label) != label:
                    values = {id_field: chain_name(label)}
                chain, head = values.get(id_field, label), values.get("head", "")
                if len(head) > _LONGEST_NUMBER:
                    head = ""
                yield Bracket(chain, i, word.line, opens, closes, head)

    def _refuse_other_chains(self) -> None:
        for word in self.words:
            if key := next(filter(_OTHER_CHAINS.fullmatch, word.misc), None):
                cause = f"the chains seem to be in {key!r}, and CorefUD has them in Entity=."
                raise broken(self.path, word.line, cause)

    def _add(self, mention: WordMention) -> None:
        first = mention.parts[0][0]
        line = self.words[first].line
        members = [i for part in mention.parts for i in part]
        spoken = [i for i in members if self.words[i].span]
        if not spoken and first in self.zeros and first not in self.zero_entities:
            self.zero_entities[first] = mention.entity
            return
        if not spoken:
            self.report.add("zero mention", self.path, line, f"{mention.entity}, on an empty node")
            return
        head = self.head(mention.head, members, spoken)
        kept = spoken
        # Parts that only an empty node separates are continuous in the text.
        if len(spoken) < sum(bool(word.span) for word in self.words[spoken[0] : spoken[-1] + 1]):
            anchor = spoken[0] if head is None else head
            kept = [i for part in mention.parts if anchor in part for i in part]
            detail = f"only {self.builder.quote(self._span(kept))} was kept"
            self.report.add("discontinuous mention", self.path, line, detail)
        head_span = None if head is None else self.words[head].span
        span = self.builder.add_mention(mention.entity, self._span(kept), line=line, head=head_span)
        if span is not None:
            self.entities.setdefault(mention.entity, []).append(span)
            self.opened_at.setdefault((first, mention.entity), span)
            if head is not None:
                self.headed_by.setdefault(head, []).append(span)

    def _span(self, words: list[int]) -> Range:
        spans = [span for i in words if (span := self.words[i].span)]
        return min(start for start, _ in spans), max(end for _, end in spans)

    def head(self, stated: str, members: list[int], spoken: list[int]) -> int | None:
        """The head that the file states, or else the word that is highest in the tree."""
        if stated.isdecimal() and 0 < int(stated) <= len(members):
            head = members[int(stated) - 1]
            if self.words[head].span:
                return head
        if self.is_unanalysed and len(spoken) > 1:
            return None
        inside = set(spoken)
        tops = [
            i for i in spoken if self.words[i].head.isdecimal() and self._parent(i) not in inside
        ]
        if len(tops) > 1:
            if all(self.words[i].head == "0" for i in spoken):  # a file without trees
                return None
            tops.sort(key=lambda i: (self.words[i].tag == "PUNCT", self._depth(i)))
        return tops[0] if tops else None

    def _parent(self, i: int) -> int | None:
        return self.index.get((self.words[i].sentence, self.words[i].head))

    def _depth(self, word: int) -> int:
        seen = set()
        ancestor: int | None = word
        while ancestor is not None and ancestor not in seen:
            seen.add(ancestor)
            ancestor = self._parent(ancestor)
        return len(seen)

    def _add_split(self, i: int, word: Word, links: str) -> None:
        """The file links entities; each is represented by its last mention before the anaphor."""
        found: dict[Range, list[Range]] = {}
        for link in links.split(","):
            source, _, target = map(chain_name, link.partition("<"))
            anaphor, spans = self.opened_at.get((i, target)), self.entities.get(source)
            if anaphor is None or spans is None:
                self.report.add("link to a missing mention", self.path, word.line, link)
                continue
            before = bisect_left(spans, text_order(anaphor), key=text_order)
            found.setdefault(anaphor, []).append(spans[max(before - 1, 0)])
        for anaphor, antecedents in found.items():
            self.builder.add_reference(anaphor, antecedents, Relation.SPLIT, line=word.line)

    def _add_relative(self, word: Word) -> None:
        for edge in word.deps.split("|"):
            parent, _, label = edge.partition(":")
            if label != "ref":
                continue
            noun = self.index.get((word.sentence, parent))
            noun_span = None if noun is None else self.words[noun].span
            if noun is None or noun_span is None or word.span is None:
                self.report.add("link to a missing mention", self.path, word.line, edge)
                continue
            # A first conjunct also heads its coordination. The mention that is modified is the
            # smallest that takes in the relative clause, where any does.
            start = word.span[0]
            antecedent = min(
                self.headed_by.get(noun, [noun_span]),
                key=lambda span: (not span[0] <= start < span[1], span[1] - span[0]),
            )
            self.builder.add_reference(word.span, [antecedent], Relation.RELATIVE, line=word.line)
            self.builder.set_head(word.span, word.span)
            self.builder.set_head(antecedent, noun_span)
