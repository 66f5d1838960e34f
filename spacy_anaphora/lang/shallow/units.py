"""The first step of the shallow parse: simple noun phrases and groups of verbs."""

import re
from dataclasses import dataclass

from .scheme import Scheme

# The repetitions are bounded, so that matching stays linear.
_NOUNS = r"(?:[DO]{0,3}(?:[MAN]|R(?=A)|(?<=[DOAHG])L|(?<=[MANL])H){0,12}[NM]"
_VERBS = r"(?P<verbs>(?:TR?)?(?:XR{0,3}){0,4}[VIL]|(?:TR?)?(?:XR{0,3}){0,3}X)"
_UNIT = {
    noun_last: re.compile(rf"(?P<phrase>{_NOUNS}{after})|[DO]{{1,3}}A{{0,3}}|P)|{_VERBS}|[^R_]")
    for noun_last, after in ((True, ""), (False, "A{0,4}"))
}
_MODIFIERS = {"D": "det", "O": "poss", "M": "nummod", "N": "flat", "H": "punct", "R": "advmod"}


@dataclass(frozen=True)
class Unit:
    kind: str
    """A word class; N for any noun phrase, and V or I for a finite or other group of verbs."""
    head: int


class Tree:
    """The heads and arcs of a batch so far. A head of -1 is still open."""

    def __init__(self, classes: str, scheme: Scheme, is_genitive: list[bool]) -> None:
        self.classes, self.scheme, self.is_genitive = classes, scheme, is_genitive
        self.head, self.arc = [-1] * len(classes), ["dep"] * len(classes)

    def attach(self, token: int, head: int, arc: str) -> None:
        self.head[token], self.arc[token] = head, arc

    def close(self, first: int, stop: int, root: int | None) -> None:
        """Hang what is still open in a sentence from its root."""
        still_open = [token for token in range(first, stop) if self.head[token] < 0]
        root = still_open[0] if root is None else root
        for token in still_open:
            self.head[token] = root
        self.arc[root] = "ROOT"


def find_units(tree: Tree, first: int, stop: int) -> list[Unit]:
    """The units of one sentence, with the words inside each attached to its head."""
    units: list[Unit] = []
    for match in _UNIT[tree.scheme.noun_last].finditer(tree.classes, first, stop):
        start, text = match.start(), match.group()
        if match.lastgroup == "phrase":
            head = _attach_phrase(tree, start, text)
            if [unit.kind for unit in units[-2:]] == ["N", "G"]:  # Ann's dog
                mark, owner = units.pop(), units.pop()
                tree.attach(mark.head, owner.head, "case")
                tree.attach(owner.head, head, "poss")
            units.append(Unit("N", head))
        elif match.lastgroup == "verbs":
            head = match.end() - 1
            for token in range(start, head):
                tree.attach(token, head, "advmod" if tree.classes[token] == "R" else "aux")
            units.append(Unit("V" if text[0] in "VX" else "I", head))
        else:
            units.append(Unit(text, start))
    return units


def _attach_phrase(tree: Tree, start: int, text: str) -> int:
    noun = text.rfind("N") if tree.scheme.noun_last else text.find("N")
    head = start + (noun if noun >= 0 else len(text) - 1)
    for token, letter in enumerate(text, start):
        if token != head:
            tree.attach(token, head, _MODIFIERS.get(letter, "amod"))
    return head
