"""Hints: what the user knows of a text, and the resolver must respect.

They are plain data in the `attrs` of one empty span group, so they travel with a Doc's bytes.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from spacy.tokens import Doc, Span, SpanGroup

from ..errors import AnaphoraError

VERSION = 1
GENDERS = ("masculine", "feminine", "neuter")
NUMBERS = ("singular", "plural")

KEY = "anaphora_hints"

Range = tuple[int, int]
Words = Span | Range
Names = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Hints:
    names: Names = field(default_factory=dict)
    same: list[tuple[Range, Range]] = field(default_factory=list)
    different: list[tuple[Range, Range]] = field(default_factory=list)
    speakers: list[tuple[Range, str]] = field(default_factory=list)
    pipeline_names: Names = field(default_factory=dict)
    """From the config of anaphor_detector. The Doc's own `names` override them."""

    def moved(self, place: Callable[[int], int]) -> "Hints":
        def move(words: Range) -> Range:
            return place(words[0]), place(words[1])

        return replace(
            self,
            same=[(move(one), move(other)) for one, other in self.same],
            different=[(move(one), move(other)) for one, other in self.different],
            speakers=[(move(turn), name) for turn, name in self.speakers],
        )


def set_hints(
    doc: Doc,
    *,
    names: Mapping[str, Mapping[str, Any]] | None = None,
    same: Iterable[tuple[Words, Words]] = (),
    different: Iterable[tuple[Words, Words]] = (),
    speakers: Iterable[tuple[Words, str]] = (),
) -> Doc:
    """Replace the hints of a Doc that is about to go through the pipeline, and return it.

    `names` maps a name to any of `gender`, `number` and `aliases`. `same` and `different` are pairs
    of mentions, and `speakers` pairs of a turn and a name. Words are a Span or (start, end) in
    characters. docs/use/start.md has the details.
    """
    text = doc.text

    def place(words: Words) -> Range:
        start, end = (words.start_char, words.end_char) if isinstance(words, Span) else words
        if not 0 <= start < end <= len(text) or text[start:end].isspace():
            raise AnaphoraError(
                f"A hint names the characters {start} to {end}, which hold no words of this text "
                f"of {len(text)} characters."
            )
        if isinstance(words, Span) and words.text != text[start:end]:
            raise AnaphoraError(f"A hint names {words.text!r}, which is a Span of another text.")
        return int(start), int(end)

    hints = Hints(
        names=check_names(names or {}),
        same=[(place(one), place(other)) for one, other in same],
        different=[(place(one), place(other)) for one, other in different],
        speakers=[(place(turn), _check_name(name)) for turn, name in speakers],
    )
    write_hints(doc, hints)
    return doc


def check_names(names: Mapping[str, Mapping[str, Any]]) -> Names:
    checked: Names = {}
    owners: dict[str, str] = {}
    for name, facts in names.items():
        if not isinstance(facts, Mapping) or set(facts) - {"gender", "number", "aliases"}:
            raise AnaphoraError(
                f"The hint for {name!r} is {facts!r}. It must be a dict with any of the keys "
                "gender, number and aliases."
            )
        for key, values in (("gender", GENDERS), ("number", NUMBERS)):
            if facts.get(key) not in (None, *values):
                raise AnaphoraError(
                    f"The {key} of {name!r} is {facts[key]!r}. Use one of: {', '.join(values)}."
                )
        aliases = facts.get("aliases", ())
        checked[name] = {**facts, "aliases": [aliases] if isinstance(aliases, str) else [*aliases]}
        for alias in (name, *checked[name]["aliases"]):
            if owners.setdefault(_check_name(alias).casefold(), name) != name:
                raise AnaphoraError(
                    f"The hints give the name {alias!r} to both {owners[alias.casefold()]!r} and "
                    f"{name!r}. Leave out an alias that could mean either."
                )
    return checked


def write_hints(doc: Doc, hints: Hints) -> None:
    if hints == Hints():
        doc.spans.pop(KEY, None)
    else:
        doc.spans[KEY] = SpanGroup(doc, name=KEY, attrs={"version": VERSION, **vars(hints)})


def read_hints(doc: Doc) -> Hints | None:
    saved = dict(doc.spans[KEY].attrs) if KEY in doc.spans else {}
    if saved.pop("version", VERSION) > VERSION:
        raise AnaphoraError("This Doc's hints are in a newer format. Upgrade spacy_anaphora.")
    # Saving turns tuples into lists.
    return Hints(**saved).moved(int) if saved else None


def _check_name(name: str) -> str:
    if not isinstance(name, str) or not name.strip():
        raise AnaphoraError(f"A name in the hints is {name!r}. It must be a string with words.")
    return name
