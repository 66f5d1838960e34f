"""A conversation's memory as plain data. Its layout is part of the format of `Conversation`."""

from typing import Any

from .memory import Memory, Tie, Topic
from .passages import Passage, Word

_TYPES = list(Word.__annotations__.values())


def dump_memory(memory: Memory) -> dict[str, Any]:
    topics = [
        vars(topic) | {"phrase": _dump_passage(topic.phrase), "ties": [*map(list, topic.ties)]}
        for topic in memory.topics
    ]
    return vars(memory) | {"sentences": [*map(_dump_passage, memory.sentences)], "topics": topics}


def load_memory(saved: dict[str, Any]) -> Memory:
    """Raises KeyError, TypeError or ValueError if it is not what `dump_memory` gave."""
    topics = [
        Topic(
            _load_passage(each["phrase"]),
            bool(each["is_name"]),
            float(each["weight"]),
            [Tie(int(start), int(end), float(chance)) for start, end, chance in each["ties"]],
        )
        for each in saved["topics"]
    ]
    sentences = list(map(_load_passage, saved["sentences"]))
    return Memory(sentences, topics, int(saved["turns"]), int(saved["characters"]))


def _dump_passage(passage: Passage) -> dict[str, Any]:
    place = {name: getattr(passage, name) for name in ("speaker", "turn", "start")}
    return place | {"words": list(map(list, passage.words))}


def _load_passage(saved: dict[str, Any]) -> Passage:
    words = tuple(Word(*word) for word in saved["words"])
    for n, word in enumerate(words):
        if list(map(type, word)) != _TYPES or not word.text or not 0 <= n + word.head < len(words):
            raise ValueError("a word is not as it was saved")
    if all(word.head for word in words):
        raise ValueError("a passage has no root")
    speaker = saved["speaker"] and str(saved["speaker"])
    return Passage(speaker, int(saved["turn"]), int(saved["start"]), words)
