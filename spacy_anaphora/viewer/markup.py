"""One Doc's annotation as HTML. Every character of the user's text passes through `as_text`."""

import html
import json
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, pairwise

from ..document.results import Mention, Zero
from ..document.view import View

_SHOWN = 6
"""The most candidates that are listed for an anaphor."""
_PARAGRAPH = re.compile(r"\n\s*\n|\n")


def as_text(text: str) -> str:
    """A browser would turn a bare carriage return into a newline, and drop a null."""
    return html.escape(text).replace("\r", "&#13;").replace("\0", "\ufffd")


class Side:
    """The predicted or the gold annotation. `name` makes the ids of its mentions unique."""

    def __init__(self, view: View, name: str, like: "Side | None" = None) -> None:
        self.view, self.name = view, name
        self._rows = {_range(mention): row for row, mention in enumerate(view.mentions)}
        self.numbers = _numbers(view, like)
        self.colours: dict[int, int] = {}
        """For each number. The page chooses them, for both sides at once."""
        self._links = {self._row(link.anaphor): link for link in view.links}
        shown = {self._rows[place] for place in self.numbers}
        for row, link in self._links.items():
            shown.update([row, *map(self._row, link.antecedents)])
        for zero in view.zeros:
            shown.update(map(self._row, zero.antecedents))
        self._marked = frozenset(shown)
        for row in view.candidates:
            shown.update([row, *(self._row(mention) for mention, _ in self._candidates(row))])
        self.rows = sorted(shown)

    def places(self) -> dict[tuple[int, int], int]:
        """`numbers`, with each dropped subject's sign just before its verb."""
        zeros = zip(
            self.view.stored_zeros.all, map(self._zero_number, self.view.zeros), strict=True
        )
        return {(each.start - 1, each.start): n for each, n in zeros if n} | self.numbers

    def entries(self) -> Iterator[str]:
        """The items of the list of entities, the most mentioned first."""
        for cluster in sorted(self.view.clusters, key=lambda each: -len(each.mentions)):
            number = self.numbers[_range(cluster.mentions[0])]
            aliases = as_text(", ".join(cluster.aliases))
            yield (
                f'<li><button aria-pressed="false" data-entity="{self.name[1:]}-{number}">'
                f'<span class="number colour-{self.colours[number]}">{number}</span>'
                f'<b dir="auto">{as_text(cluster.name)}</b>'
                f'<span class="count" title="mentions">{len(cluster.mentions)}×</span>'
                f'<span class="type">{cluster.type}</span><small dir="auto">{aliases}</small>'
                "</button></li>\n"
            )

    def paragraphs(self, edges: Sequence[int]) -> Iterator[str]:
        """The text between each two edges, none of which may lie inside a mention."""
        text, mentions = self.view.text, self.view.mentions
        waiting = self.rows[::-1]
        zeros = [(zero.start, n) for n, zero in enumerate(self.view.stored_zeros.all)][::-1]
        for position, stop in pairwise(edges):
            pieces: list[str] = []
            around: list[int] = []
            while position < stop:
                if zeros and zeros[-1][0] == position:
                    pieces.append(self._zero(zeros.pop()[1]))
                while waiting and mentions[waiting[-1]].start_char == position:
                    around.append(waiting.pop())
                    pieces.append(self._opening(around[-1]))
                start = mentions[waiting[-1]].start_char if waiting else stop
                verb = zeros[-1][0] if zeros else stop
                end = min(stop, start, verb, *(mentions[row].end_char for row in around))
                pieces.append(as_text(text[position:end]))
                position = end
                # Of two mentions that cross, the later is closed with the earlier and reopened.
                ended = [n for n, row in enumerate(around) if mentions[row].end_char == end]
                if ended:
                    cut = [row for row in around[ended[0] :] if mentions[row].end_char > end]
                    pieces += ["</span>" * (len(around) - ended[0])]
                    pieces += [self._opening(row, is_rest=True) for row in cut]
                    around[ended[0] :] = cut
            yield "".join(pieces)

    def _opening(self, row: int, *, is_rest: bool = False) -> str:
        number = self.numbers.get(_range(self.view.mentions[row]))
        card = None if is_rest else self._card(row)
        return self._tag(str(row), number, card, is_marked=row in self._marked)

    def _zero(self, n: int) -> str:
        """A dropped subject has no text. The style sheet draws its sign."""
        zero = self.view.zeros[n]
        rows = [self._row(each) for each in zero.antecedents]
        number = self._zero_number(zero)
        card: dict[str, object] = {"kind": f"dropped subject of {zero.verb.text}"}
        if rows:
            card |= {"to": rows, "relation": "split" if rows[1:] else "identity"}
            card["p"] = zero.probability
        return self._tag(f"z{n}", number, card, is_marked=True, sort="mention zero") + "</span>"

    def _zero_number(self, zero: Zero) -> int | None:
        return self.numbers.get(_range(zero.antecedents[0])) if len(zero.antecedents) == 1 else None

    def _tag(
        self, key: str, number: int | None, card: object, *, is_marked: bool, sort: str = "mention"
    ) -> str:
        """Without a card, it opens the rest of a mention that another has cut."""
        classes = [sort]
        attributes = {"data-mention": f"{self.name}-{key}"}
        if is_marked:
            colour = None if number is None else self.colours[number]
            classes.append("linked" if colour is None else f"clustered colour-{colour}")
        if number is not None:
            attributes |= {"data-number": str(number), "data-cluster": f"{self.name}-{number}"}
        if card is None:
            classes.append("rest")
        else:
            attributes["data-card"] = json.dumps(card, ensure_ascii=False)
            if is_marked:
                attributes["tabindex"] = "0"
        listed = "".join(f" {name}='{_quoted(value)}'" for name, value in attributes.items())
        return f'<span class="{" ".join(classes)}"{listed}>'

    def _card(self, row: int) -> dict[str, object]:
        """What the page's script shows about a mention. Other mentions are given by row."""
        kind = self.view.mentions[row].kind
        card: dict[str, object] = {} if kind == "unknown" else {"kind": kind}
        if link := self._links.get(row):
            antecedents = [self._row(each) for each in link.antecedents]
            card |= {"to": antecedents, "relation": link.relation, "p": link.probability}
        if row in self.view.candidates:
            card["candidates"] = [(self._row(m), round(p, 3)) for m, p in self._candidates(row)]
            card["none"] = round(max(1 - sum(p for _, p in self.view.candidates[row]), 0), 3)
        return card

    def _candidates(self, row: int) -> list[tuple[Mention, float]]:
        return list(self.view.candidates[row][:_SHOWN])

    def _row(self, mention: Mention) -> int:
        return self._rows[_range(mention)]


def paragraph_edges(sides: Sequence[Side]) -> list[int]:
    """Where the text can be cut into rows, so that two sides stay level: after a line break."""
    text = sides[0].view.text
    edges = [0, *(m.end() for m in _PARAGRAPH.finditer(text) if m.end() < len(text)), len(text)]
    inside = set()
    for side in sides:
        for mention in side.view.mentions:
            at = bisect_right(edges, mention.start_char)
            while edges[at] < mention.end_char:
                inside.add(edges[at])
                at += 1
    return [edge for edge in edges if edge not in inside]


def _numbers(view: View, like: Side | None) -> dict[tuple[int, int], int]:
    """Each mention's cluster number. A cluster takes that of the closest one in `like`."""
    given: dict[int, int] = {}
    taken = 0
    if like is not None:
        theirs = {
            key: like.numbers[_range(mention)]
            for cluster in like.view.clusters
            for mention in cluster.mentions
            for key in (("start", mention.start_char), ("end", mention.end_char))
        }
        shared = Counter(
            (n, theirs[key])
            for n, cluster in enumerate(view.clusters)
            for mention in cluster.mentions
            for key in (("start", mention.start_char), ("end", mention.end_char))
            if key in theirs
        )
        used = set()
        for (n, number), _ in shared.most_common():
            if n not in given and number not in used:
                given[n] = number
                used.add(number)
        taken = len(like.view.clusters)
    fresh = count(taken + 1)
    numbers = [given.get(n) or next(fresh) for n in range(len(view.clusters))]
    return {
        _range(mention): number
        for number, cluster in zip(numbers, view.clusters, strict=True)
        for mention in cluster.mentions
    }


def _range(mention: Mention) -> tuple[int, int]:
    return mention.start_char, mention.end_char


def _quoted(value: str) -> str:
    """For single quotes, inside which the double quotes of JSON need no escape."""
    return html.escape(value, quote=False).replace("'", "&#39;")
