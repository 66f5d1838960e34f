"""The second step of the shallow parse: grammatical functions, from the order of the units."""

from dataclasses import dataclass, field

from .units import Tree, Unit

_NOTHING = Unit("", -1)


@dataclass
class _Clause:
    arc: str = ""
    """How it will be attached, if a conjunction or relative pronoun has said so."""
    anchor: int | None = None
    """What it will be attached to."""
    verb: int | None = None
    subject: int | None = None
    """The latest free phrase, which the next finite verb takes."""
    objects: list[int] = field(default_factory=list)
    waiting: list[tuple[int, str]] = field(default_factory=list)
    """The words before the verb that will depend on it, with their arcs."""


class Clauses:
    """One pass over a sentence, from left to right."""

    def __init__(self, tree: Tree, units: list[Unit]) -> None:
        self.tree, self.units, self.at = tree, units, 0
        self.clause = _Clause()
        self.interrupted: list[_Clause] = []
        self.root: int | None = None

    def attach(self) -> int | None:
        """Attach the units, and return the main verb."""
        steps = {"N": self._phrase, "V": self._finite_verb, "I": self._other_verb}
        for at, unit in enumerate(self.units):
            self.at = at
            steps.get(unit.kind, self._word)(unit)
        return self.root

    def _near(self, step: int) -> Unit:
        return self.units[self.at + step] if 0 <= self.at + step < len(self.units) else _NOTHING

    def _to_verb(self, token: int, arc: str) -> None:
        if self.clause.verb is None:
            self.clause.waiting.append((token, arc))
        else:
            self.tree.attach(token, self.clause.verb, arc)

    def _is_second_conjunct(self, step: int) -> bool:
        """Not in "Ann saw Bo and [Cy] left"."""
        kinds = [self._near(step + n).kind for n in (-2, -1, 0, 1)]
        is_subject = self.clause.verb is None and self.clause.subject is not None
        return kinds[:3] == ["N", "C", "N"] and (is_subject or kinds[3] != "V")

    def _phrase(self, unit: Unit) -> None:
        tree, clause, before, earlier = self.tree, self.clause, self._near(-1), self._near(-2)
        is_between_commas = before.kind == self._near(1).kind == ","
        if before.kind == "E":
            self._prepositional(unit.head, before.head, earlier)
        elif self._is_second_conjunct(0):
            tree.attach(before.head, earlier.head if tree.scheme.noun_last else unit.head, "cc")
            tree.attach(unit.head, earlier.head, "conj")
        elif is_between_commas and earlier.kind == "N" and tree.classes[unit.head] == "N":
            tree.attach(unit.head, earlier.head, "appos")
        else:
            clause.subject = unit.head
            if clause.verb is not None:
                is_copula = tree.classes[clause.verb] == "X"
                tree.attach(unit.head, clause.verb, "attr" if is_copula else "obj")
                # "gave [Bo] the key", but not "told Bo [Cy] left"
                if clause.objects == [before.head] and self._near(1).kind != "V":
                    tree.arc[before.head] = "iobj"
                clause.objects.append(unit.head)

    def _prepositional(self, noun: int, preposition: int, earlier: Unit) -> None:
        """It modifies the phrase before it if it is a genitive, or if no verb has come yet."""
        tree = self.tree
        modifies = earlier.kind == "N" and (
            tree.is_genitive[preposition] or self.clause.verb is None
        )
        if tree.scheme.preposition_heads:
            tree.attach(noun, preposition, "pobj")
            top, arc = preposition, "prep"
        else:
            tree.attach(preposition, noun, "case")
            top, arc = noun, "nmod" if modifies else "obl"
        if modifies:
            tree.attach(top, earlier.head, arc)
        else:
            self._to_verb(top, arc)

    def _finite_verb(self, unit: Unit) -> None:
        clause = self.clause
        is_taken = clause.verb is not None
        # "The man who saw Bo [left]" goes back to the man.
        if self.interrupted and (is_taken or (clause.subject is None and not clause.arc)):
            clause = self.interrupted.pop()
        elif is_taken:
            clause = _Clause("ccomp", clause.verb, subject=clause.subject)
        if clause.subject is not None:
            self.tree.attach(clause.subject, unit.head, "nsubj")
        if self.root is None and clause.arc in ("", "conj"):
            self.root = unit.head
        elif clause.anchor is not None:
            self.tree.attach(unit.head, clause.anchor, clause.arc or "conj")
        else:
            self.tree.arc[unit.head] = clause.arc or "conj"
        self._open(clause, unit.head)

    def _other_verb(self, unit: Unit) -> None:
        clause = self.clause
        if clause.verb is not None:
            self.tree.attach(unit.head, clause.verb, "xcomp")
            clause = _Clause()
        elif clause.subject is not None:  # the key [lying] there
            self.tree.attach(unit.head, clause.subject, "acl")
            self.interrupted.append(clause)
            clause = _Clause()
        elif clause.anchor is not None:
            self.tree.attach(unit.head, clause.anchor, clause.arc or "advcl")
        else:
            self.tree.arc[unit.head] = "advcl"
        self._open(clause, unit.head)

    def _open(self, clause: _Clause, verb: int) -> None:
        for token, arc in clause.waiting:
            is_relative_object = arc == "nsubj" and clause.subject is not None
            self.tree.attach(token, verb, "obj" if is_relative_object else arc)
        self.clause = _Clause(verb=verb)

    def _word(self, unit: Unit) -> None:
        clause, kind = self.clause, unit.kind
        if kind == "W" and (modified := self._modified()) is not None:
            self._begin(_Clause("relcl", modified, waiting=[(unit.head, "nsubj")]))
        elif kind == "S":
            arc = "ccomp" if self._near(-1).kind in ("V", "I", "A") else "advcl"
            self._begin(_Clause(arc, clause.verb, waiting=[(unit.head, "mark")]))
        elif kind == "A" and clause.verb is not None:
            self._to_verb(unit.head, "acomp")
        elif kind in "C,K" and clause.verb is not None and not self._is_second_conjunct(1):
            self.clause = _Clause("conj" if kind == "C" else "", clause.verb)
            if kind == "K" and clause.subject is not None and not self.interrupted:
                self.clause.subject = clause.subject
        if kind == "K":
            self._to_verb(unit.head, "obj")

    def _modified(self) -> int | None:
        """The phrase before a relative pronoun, past a comma and a preposition."""
        for step in (-1, -2, -3):
            if self._near(step).kind not in (",", "E"):
                return self._near(step).head if self._near(step).kind == "N" else None
        return None

    def _begin(self, clause: _Clause) -> None:
        if self.clause.verb is None and self.clause.subject is not None:
            self.interrupted.append(self.clause)
        self.clause = clause
