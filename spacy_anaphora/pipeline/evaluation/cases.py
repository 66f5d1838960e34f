"""What became of each anaphor, gold or proposed: the ground of the stage and error reports."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from spacy.symbols import ADP, DET, NOUN, PROPN
from spacy.tokens import Doc
from spacy.training import Example

from ...document import storage
from ...document.annotation import Kind, Mentions, Relation
from ...document.arrays import among
from ...document.record import Range
from ...lang.base import LanguageRules
from ...mentions.alignment import align
from ...mentions.table import MentionTable
from .comparison import Comparison, grouped, named_by
from .examples import compare

PRONOUNS = ("personal", "reflexive", "possessive")
"""Of the third person."""
PAPER_KINDS = (*PRONOUNS, "relative", "demonstrative", "indefinite", "article", "numeral")
OTHER_KINDS = ("first_or_second_person", "name", "nominal", "coordination")

_PHRASES = (Kind.UNKNOWN, Kind.NAME, Kind.NOMINAL)


@dataclass(frozen=True)
class Case:
    """One anaphor and its fate. Ranges are characters of the example numbered `example`."""

    example: int
    anaphor: Range
    kind: str
    expected: tuple[Range, ...] = ()
    """The nearest gold antecedent, or the parts of a split one. Empty unless gold points back."""
    named: tuple[Range, ...] = ()
    """Where that is a pronoun, the noun phrase that it stands for, if gold has one."""
    is_proposed: bool = False
    is_annotated: bool = True
    """Whether the corpus would have marked an antecedent, had there been one."""
    is_available: bool = False
    """Whether a right antecedent is among the predicted mentions."""
    candidates: int = 0
    is_listed: bool = False
    """Whether a right antecedent is among the candidates."""
    answer: tuple[Range, ...] = ()
    probability: float = 0.0
    is_right: bool | None = None
    """None without an answer, and where the corpus does not judge the answer."""
    is_nearest: bool = False
    """Whether the answer is the very mention in `expected`."""
    word: str = ""
    """The anaphor's last word, in lower case: "que" for "em que"."""


def read_cases(examples: Iterable[Example], rules: LanguageRules | None = None) -> list[Case]:
    """A case for each gold anaphor, and for each other mention that was taken for an anaphor."""
    return [
        case
        for number, example in enumerate(examples)
        for doc, comparison in compare([example], rules)
        for case in _worded(_Judge(number, doc, comparison).cases(), doc.text)
    ]


def _worded(cases: Iterable[Case], text: str) -> Iterator[Case]:
    for case in cases:
        yield replace(case, word=text[slice(*case.anaphor)].lower().rpartition(" ")[2])


class _Judge:
    """Makes the cases of one Doc. A row is a predicted mention, unless it is called gold."""

    def __init__(self, number: int, doc: Doc, comparison: Comparison) -> None:
        table, reference = comparison.table, comparison.reference
        self.number, self.table, self.comparison = number, table, comparison
        self.entity, self.cluster = comparison.entity.tolist(), reference.cluster.tolist()
        self.nearest_row = align(table, reference.mentions, one_to_one=False).tolist()
        self.members = grouped(table.mentions.coordination, table.row)
        self.first_row = {entity: row for row, entity in reversed(list(enumerate(self.entity)))}
        self.gold_links = grouped(*reference.links[:2])

        coverage, is_matched = reference.coverage[0], comparison.entity >= 0
        is_phrase = ~table.is_pronoun & (coverage == "phrases")
        self.is_annotated = is_matched | is_phrase | (coverage == "all")
        # Where every mention of the chosen entities is marked, an unmarked one is none of them.
        self.is_judged = self.is_annotated | (coverage == "entities")

        pairs = storage.read_candidates(doc)
        self.candidates = grouped(pairs.anaphor, pairs.candidate) if pairs else {}
        self.answers: dict[int, list[int]] = {}
        self.links: dict[int, tuple[int, float]] = {}
        if links := storage.read_resolution(doc, table.mentions):
            self.answers = grouped(links.anaphor, links.antecedent)
            details = zip(links.relation.tolist(), links.probability.tolist(), strict=True)
            self.links = dict(zip(links.anaphor.tolist(), details, strict=True))
        # A link to a mention that the corpus does not judge is judged by where that one leads.
        self.landing: dict[int, list[int]] = {}
        for row, rows in self.answers.items():
            goes_on = len(rows) == 1 and not self.is_judged[rows[0]]
            self.landing[row] = self.landing.get(rows[0], rows) if goes_on else rows

    def cases(self) -> Iterator[Case]:
        gold, ours = self.comparison.gold, self.table.mentions
        our_kinds, gold_kinds = _kind_names(self.table), _kind_names(gold)
        names = named_by(gold, self.comparison.reference.cluster).tolist()
        previous: dict[int, list[int]] = {}
        for gold_row, row in enumerate(self.comparison.by_head.tolist()):
            entity = self.cluster[gold_row]
            expected = self.gold_links.get(gold_row) or previous.get(entity, [])
            previous[entity] = [gold_row]
            is_proposed = row >= 0 and ours.is_anaphor[row]
            if is_proposed:
                case = self._proposed(row, our_kinds[row], expected)
            else:
                case = Case(
                    self.number, _ranges(gold.mentions, [gold_row])[0], gold_kinds[gold_row]
                )
            if expected and expected[0] < gold_row:
                named = [names[each] for each in expected if names[each] not in (-1, each)]
                places = _ranges(gold.mentions, expected), _ranges(gold.mentions, named)
                yield replace(case, expected=places[0], named=places[1])
            elif is_proposed:
                yield case
        for row in np.flatnonzero(ours.is_anaphor & (self.comparison.entity < 0)).tolist():
            yield self._proposed(row, our_kinds[row], [])

    def _proposed(self, row: int, kind: str, expected: list[int]) -> Case:
        candidates, landing = self.candidates.get(row, []), self.landing.get(row, [])
        relation, probability = self.links.get(row, (Relation.IDENTITY, 0.0))
        parts = {self.cluster[gold_row] for gold_row in expected}
        is_right = bool(landing) and self._fits(row, expected, landing)
        # Corpora of clusters leave out relative and sense links, whatever else they cover.
        is_covered = self.is_annotated[row] and relation in (Relation.IDENTITY, Relation.SPLIT)
        is_judged = (self.entity[row] >= 0 or is_covered) and self.is_judged[landing].all()
        is_listed = (
            is_right
            or any(self._fits(row, expected, [candidate]) for candidate in candidates)
            or (len(parts) > 1 and parts <= {self.entity[each] for each in candidates})
        )
        found = [self.nearest_row[gold_row] for gold_row in expected]
        is_available = all(
            nearest >= 0 or self.first_row.get(self.cluster[gold_row], row) < row
            for gold_row, nearest in zip(expected, found, strict=True)
        )
        answer = self.answers.get(row, [])
        is_nearest = set(found) in (
            set(answer),
            {m for a in answer for m in self.members.get(a, [])},
        )
        return Case(
            example=self.number,
            anaphor=_ranges(self.table.mentions, [row])[0],
            kind=kind,
            is_proposed=True,
            is_annotated=bool(self.is_annotated[row]),
            is_available=is_listed or is_available,
            candidates=len(candidates),
            is_listed=is_listed,
            answer=_ranges(self.table.mentions, answer),
            probability=probability,
            is_right=is_right if is_right or (answer and is_judged) else None,
            is_nearest=is_right and is_nearest,
        )

    def _fits(self, row: int, expected: list[int], answer: list[int]) -> bool:
        """Any mention of the entity will do; for a split antecedent, so will their coordination."""
        wanted = {self.cluster[gold_row] for gold_row in expected}
        if len(answer) > 1:
            return {self.entity[each] for each in answer} == wanted
        (other,) = answer
        if self.entity[other] == self.entity[row] >= 0:
            return True
        if len(wanted) > 1:
            return {self.entity[member] for member in self.members.get(other, [])} == wanted
        # The gold antecedent of a relative pronoun may be one word of a phrase that we list whole.
        is_link = wanted != {self.entity[row]}
        return self.entity[other] in wanted or (
            is_link and other in [self.nearest_row[gold_row] for gold_row in expected]
        )


def _kind_names(table: MentionTable) -> list[str]:
    """A pronoun that the tagger took for something else must still count as one that was missed."""
    tokens, grammar, last = table.tokens, table.grammar, table.stop - 1
    form, is_third = table.rules.read_forms(tokens.lower[last])
    # "em que", "a sua"
    is_pair = (last - table.first == 1) & among(tokens.pos[table.first], ADP, DET)
    is_alone = (last == table.first) | (is_pair & among(form, Kind.RELATIVE, Kind.POSSESSIVE))
    by_form = is_alone & (form > 0) & among(grammar.kind, *_PHRASES)
    by_form &= ~among(tokens.pos[last], NOUN, PROPN)
    kinds = np.where(by_form, form, grammar.kind).tolist()
    thirds = np.where(by_form, is_third, grammar.person == 3).tolist()
    return [
        Kind(kind).name.lower() if third else OTHER_KINDS[0]
        for kind, third in zip(kinds, thirds, strict=True)
    ]


def _ranges(mentions: Mentions, rows: Sequence[int]) -> tuple[Range, ...]:
    return tuple((int(mentions.start[row]), int(mentions.end[row])) for row in rows)
