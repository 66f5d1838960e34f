"""Short training texts, filled in from the model-written patterns of assets/constructions.

In a pattern, `(a|b)` is a choice and `<name>` one of the named phrases. `{A}` is a mention of the
entity in slot A, `{A.form}` one in another form, and `{A:}` its words unmarked. `[words]A` marks
any words as a mention of A, `[~verb]A` a verb whose dropped subject is A, and `[!verb]X` a verb
that has none. A slot lists a class for each of two versions of the pattern, so that every
construction, and every occupation, is seen as often with "she" as with "he".
"""

import random
import re
from collections import defaultdict
from dataclasses import replace
from typing import Any

import srsly

from ...document.record import DroppedSubject, Range, Record
from . import ASSETS

_VERSIONS = 16
_OPENS_SENTENCE = re.compile(r"""(^|[.?]["”]?\s+(?=[^—])|: )(["“«]|— )?(\w)""")


def read(lang: str) -> list[Record]:
    source, chance = srsly.read_yaml(ASSETS / f"constructions/{lang}.yml"), random.Random(0)
    records = []
    for number, pattern in enumerate(source["patterns"]):
        for version in range(_VERSIONS):
            record = _to_record(_fill(pattern, source, version, chance))
            is_chat = version >= _VERSIONS - 2
            text = record.text.lower() if is_chat else _OPENS_SENTENCE.sub(_capitalise, record.text)
            records.append(replace(record, id=f"construction-{number}-{version}", text=text))
    return records


def _fill(pattern: str, source: dict[str, Any], version: int, chance: random.Random) -> str:
    words: dict[str, str] = {}

    def mention(match: re.Match[str]) -> str:
        slot, form, is_unmarked = match[1], match[2] or "", match[3]
        classes = source["slots"][slot]
        chosen = source["classes"][classes[version % len(classes)]]
        if slot not in words:
            unused = [word for word in chosen["words"].split(", ") if word not in words.values()]
            words[slot] = chance.choice(unused)
        text = ({"": "_"} | chosen["forms"])[form].replace("_", words[slot])
        return text if is_unmarked else f"[{text}]{slot}"

    used: set[str] = set()

    def choice(match: re.Match[str]) -> str:
        options = match[1].split("|")
        picked = chance.choice([each for each in options if each not in used] or options)
        used.add(picked)
        return picked

    pattern = re.sub(r"<(\w+)>", lambda match: f"({source['phrases'][match[1]]})", pattern)
    pattern = re.sub(r"\(([^()]*)\)", choice, pattern)
    return re.sub(r"\{([A-Z])(?:\.(\w+))?(:)?\}", mention, pattern)


def unmark(marked: str) -> tuple[str, tuple[tuple[Range, ...], ...]]:
    """The text and the clusters of "[Ann]A fed [[her]A cat]B", or of "[Ann|1] fed [her|1] cat"."""
    text, groups = _read_marks(marked)
    return text, tuple(groups.values())


def _to_record(marked: str) -> Record:
    text, groups = _read_marks(marked)
    zeros = [
        DroppedSubject(verb, groups[mark[1:]][0])
        for mark, verbs in groups.items()
        for verb in verbs
        if mark[0] == "~"
    ]
    return Record(
        "",
        text,
        tuple(ranges for mark, ranges in groups.items() if mark[0] not in "~!"),
        zeros=tuple(sorted(zeros, key=lambda zero: zero.verb)),
        other_verbs=groups.get("!]X", ()),
    )


def _read_marks(marked: str) -> tuple[str, dict[str, tuple[Range, ...]]]:
    """The ranges by their marks: what follows the opening bracket, and the closing one."""
    text, opened = "", []
    clusters: dict[str, list[Range]] = defaultdict(list)
    for piece in re.split(r"(\[[~!]?|\][A-Z]|\|\d+\])", marked):
        if piece.startswith("["):
            opened.append((len(text), piece[1:]))
        elif piece.startswith(("]", "|")):
            start, sign = opened.pop()
            clusters[sign + piece].append((start, len(text)))
        else:
            text += piece
    return text, {mark: tuple(sorted(ranges)) for mark, ranges in clusters.items()}


def _capitalise(match: re.Match[str]) -> str:
    """Not the "he" of '"Why?" he asked'."""
    follows_speech = re.match(r"""\?["”]""", match[1]) is not None
    return match[0] if follows_speech else match[0][:-1] + match[3].upper()
