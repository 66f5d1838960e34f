"""Dagan and Itai (1990): prefer the candidate that is most often seen in the pronoun's place.

The counts are one JSON object: `format` (a version), `language`, and `counts`, which goes from a
relation to a verb or adjective to a noun to a number.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from spacy.symbols import ADJ, AUX, VERB
from thinc.api import Model, deserialize_attr, serialize_attr

from ...document.annotation import Ints, Kind
from ...document.arrays import among
from ...errors import AnaphoraError
from ...lang.base import Role
from ...mentions.table import MentionTable
from .facts import Facts
from .resolver import Verdict

VERSION = 1
_RELATIONS = ("", "subject", "object", "adjective")
_REMEDY = "Count them again with `spacy project run collocations`."


def count_collocations(tables: Iterable[MentionTable], language: str) -> str:
    """The content of a file of counts."""
    counts: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for table in tables:
        for relation, partner, noun in _collocations(Facts(table)):
            counts[relation][partner][noun] += 1
    if not counts:
        raise AnaphoraError(f"The texts hold no noun with a verb or adjective in {language!r}.")
    content = {"format": VERSION, "language": language, "counts": counts}
    return json.dumps(content, ensure_ascii=False, sort_keys=True) + "\n"


class Collocations:
    """The file is read on first use. A saved pipeline holds the counts, and needs no file."""

    def __init__(self, path: Path, threshold: int) -> None:
        if threshold < 1:
            raise AnaphoraError(f"The collocations' `threshold` is {threshold}; the least is 1.")
        self.path, self.threshold = path, threshold
        self._content: dict[str, Any] | None = None

    @property
    def weights(self) -> Mapping[str, float]:
        return {"collocation": 1000}

    @property
    def content(self) -> dict[str, Any]:
        if self._content is None:
            if not self.path.is_file():
                raise AnaphoraError(f"There are no collocations at {self.path}. {_REMEDY}")
            self._content = _parse(self.path.read_bytes(), str(self.path))
        return self._content

    def load(self, payload: bytes) -> None:
        self._content = _parse(payload, "The saved model")

    def __call__(self, facts: Facts, verdict: Verdict, weights: Mapping[str, float]) -> None:
        language, counts = self.content["language"], self.content["counts"]
        if language != facts.table.rules.code:
            raise AnaphoraError(
                f"{self.path} holds collocations of the language {language!r}, not of "
                f"{facts.table.rules.code!r}. {_REMEDY}"
            )
        a, c, grammar = verdict.a, verdict.c, facts.grammar
        relation, partner = _slots(facts)
        # Counts of common nouns say nothing about which person "he" is.
        is_asked = ((relation > 0) & ~grammar.is_person)[a] & (grammar.kind[c] == Kind.NOMINAL)
        seen = np.zeros(len(a))
        for pair in np.flatnonzero(is_asked & verdict.is_admitted).tolist():
            nouns = counts.get(_RELATIONS[relation[a[pair]]], {}).get(
                _lemma(facts, partner[a[pair]]), {}
            )
            seen[pair] = nouns.get(_lemma(facts, facts.table.head[c[pair]]), 0)
        is_approved = seen >= self.threshold
        is_best = is_approved & (verdict.rank(seen, is_approved) == 0)
        verdict.points["collocation"] = float(weights["collocation"]) * is_best


@serialize_attr.register(Collocations)
def _dump(_: Any, value: Collocations, name: str, model: Model[Any, Any]) -> bytes:
    return json.dumps(value.content, ensure_ascii=False).encode("utf8")


@deserialize_attr.register(Collocations)
def _load(own: Collocations, value: bytes, name: str, model: Model[Any, Any]) -> Collocations:
    own.load(value)
    return own


def _slots(facts: Facts) -> tuple[Ints, Ints]:
    """For each mention: its relation, or 0, and the token that it has that relation to."""
    tokens, role, governor = facts.tokens, facts.grammar.role, facts.grammar.governor
    pos = tokens.pos[governor] * (governor >= 0)
    # In "it is heavy", the adjective either heads the clause or hangs from the copula.
    beside = tokens.first_child((tokens.pos == ADJ) & (tokens.row > tokens.head))[governor]
    adjective = np.select([pos == ADJ, pos == AUX], [governor, beside], -1)
    is_described = facts.table.is_subject & (adjective >= 0)
    is_agent = (pos == VERB) & among(role, Role.SUBJECT, Role.AGENT)
    is_patient = (pos == VERB) & among(role, Role.OBJECT, Role.PASSIVE_SUBJECT)
    relation = np.select([is_agent, is_patient, is_described], [1, 2, 3], 0)
    return relation, np.where(is_described, adjective, governor)


def _collocations(facts: Facts) -> Iterator[tuple[str, str, str]]:
    tokens, head = facts.tokens, facts.table.head
    relation, partner = _slots(facts)
    is_noun = facts.grammar.kind == Kind.NOMINAL
    for row in np.flatnonzero(is_noun & (relation > 0)).tolist():
        yield _RELATIONS[relation[row]], _lemma(facts, partner[row]), _lemma(facts, head[row])
    modifies = (tokens.pos == ADJ) & facts.tokens_at(head[is_noun])[tokens.head] & ~tokens.is_root
    for token in np.flatnonzero(modifies).tolist():
        yield "adjective", _lemma(facts, token), _lemma(facts, tokens.head[token])


def _lemma(facts: Facts, token: int) -> str:
    """The lemma of a verb with a clitic has the pronoun after a space."""
    return facts.tokens.strings[int(facts.tokens.lemma[token])].lower().partition(" ")[0]


def _parse(payload: bytes, source: str) -> dict[str, Any]:
    try:
        content = json.loads(payload)
    except (ValueError, RecursionError) as error:
        raise AnaphoraError(f"{source} holds no collocations: it is not JSON. {_REMEDY}") from error
    if not isinstance(content, dict) or not isinstance(content.get("format"), int):
        raise AnaphoraError(f"{source} holds no collocations: it has no format version. {_REMEDY}")
    if content["format"] > VERSION:
        raise AnaphoraError(
            f"{source} is in collocation format {content['format']}, which is newer than this "
            f"release reads (up to {VERSION}). Upgrade spacy_anaphora."
        )
    if not isinstance(content.get("language"), str) or not _is_nested(content.get("counts"), 3):
        raise AnaphoraError(f"{source} is damaged: its language or counts are amiss. {_REMEDY}")
    return content


def _is_nested(value: Any, depth: int) -> bool:
    if depth == 0:
        return isinstance(value, int) and 0 <= value < 2**53
    return isinstance(value, dict) and all(_is_nested(each, depth - 1) for each in value.values())
