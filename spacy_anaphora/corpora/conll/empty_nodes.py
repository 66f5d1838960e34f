"""Dropped subjects as CorefUD has them: empty nodes, which the enhanced graph gives a verb."""

from collections.abc import Iterator, Sequence

from ...document.record import DroppedSubject
from ..surface.spacing import parse_marks
from .conllu import Word

# What the format cannot say goes into this attribute of the last column.
_MARK = "DroppedSubject"
HAS_NONE, _UNJUDGED = f"{_MARK}=No", f"{_MARK}=Unjudged"
_PERSONS, _NUMBERS = {"1": 1, "2": 2, "3": 3}, {"Sing": 1, "Plur": 2}
_HELPERS = ("aux", "aux:pass", "cop")


def read_zeros(words: Sequence[Word]) -> dict[int, DroppedSubject]:
    """By the place of its node. An object, or the subject of an infinitive, is left out."""
    nodes = {n: w for n, w in enumerate(words) if not w.span and w.tag in ("PRON", "_")}
    verbs = {(w.sentence, w.id): w for w in words if nodes and w.span and _may_be_finite(w)}
    for word in reversed(words if nodes else ()):
        if word.relation in _HELPERS and _is_finite(word):
            verbs[word.sentence, word.head] = word
    zeros = {}
    for n, node in nodes.items():
        edges = (edge.partition(":") for edge in node.deps.split("|"))
        head = next((head for head, _, label in edges if label.startswith("nsubj")), "")
        if (verb := verbs.get((node.sentence, head))) and verb.span:
            shown = _features(verb) | _features(node)
            person, number = shown.get("Person", ""), shown.get("Number", "")
            zeros[n] = DroppedSubject(
                verb.span,
                is_judged=_UNJUDGED not in node.columns[-1],
                person=_PERSONS.get(person, 0),
                number=_NUMBERS.get(number, 0),
            )
    return zeros


def other_verbs(words: Sequence[Word], *, has_zeros: bool) -> Iterator[tuple[int, int]]:
    """Where some dropped subjects are marked, every finite verb counts as judged."""
    for word in words:
        if word.span and (word.misc.get(_MARK) == "No" or (has_zeros and _is_finite(word))):
            yield word.span


def node_line(zero: DroppedSubject, verb: int, entity: str) -> str:
    """It stands just before the word with the number `verb`."""
    features = [f"Number={name}" for name, n in _NUMBERS.items() if n == zero.number]
    features += [f"Person={zero.person}"] * bool(zero.person) + ["PronType=Prs"]
    misc = f"Entity=({entity})" if zero.is_judged else _UNJUDGED
    return f"{verb - 1}.1\t_\t_\tPRON\t_\t{'|'.join(features)}\t_\t_\t{verb}:nsubj\t{misc}"


def _features(word: Word) -> dict[str, str]:
    return parse_marks(word.columns[5])


def _is_finite(word: Word) -> bool:
    return "VerbForm=Fin" in word.columns[5]


def _may_be_finite(word: Word) -> bool:
    return _is_finite(word) or "VerbForm" not in word.columns[5]
