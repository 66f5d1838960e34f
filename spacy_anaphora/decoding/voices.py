"""Who speaks each utterance, and to whom: "I" goes to the one, and "you" to the other.

A tag says who speaks. Without one, the turns of a conversation do: the one who was spoken to
answers. Each such reason is a clue, and the local ranking weighs them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from ..document.annotation import Ints
from ..lang.base import Number
from ..mentions.cast import Cast
from ..mentions.speech import Follows, Speech, Utterance
from .clues import Clues
from .entities import Entities, Sort
from .entity_features import CLUE

Choose = Callable[[list[int], Sort, Clues, int], int]
_Found = Iterator[tuple[int, str]]

_AGAINST = {"spoke_last", "speaks_next", "called_here", "spoken_of", "tag_spoke_last"}
_TURNS_BACK = 4
_SURE = 0.98


class Voices:
    """A voice is a mention of its entity, or one of the spare rows of `Entities`."""

    def __init__(self, speech: Speech, entities: Entities, cast: Cast) -> None:
        table, grammar = speech.table, speech.table.grammar
        self.speech, self.entities = speech, entities
        self.speaker: dict[Utterance, int] = {}
        self.hearer: dict[Utterance, int] = {}
        self.tagged = {each.tag: each for each in reversed(speech.utterances) if each.tag >= 0}
        self.barred: dict[int, int] = {}
        """For a tag that was spoken to before its turn came, the one who spoke."""
        self.waits_until = np.full(len(table), -1)
        """For an "I" or a "you" in an utterance, the row after which it is decided."""
        self._members: dict[Utterance, tuple[list[int], list[int], int]] = {}
        self._spare = iter(range(entities.count, len(entities.parent)))
        self._labels: dict[Utterance, int] = {}
        self._partners: dict[Utterance, int] = {}
        self._cast = cast
        self._is_third = (grammar.person == 3).tolist()
        is_i = ((grammar.person == 1) & (grammar.number != Number.PLURAL)).tolist()
        is_you, due = (grammar.person == 2).tolist(), 0
        for each in sorted(speech.utterances, key=lambda each: each.passage.stop):
            called = [row for row in each.called if row not in cast.form]
            first = [row for row in each.rows if is_i[row]]
            second = [row for row in each.rows if is_you[row]] + called
            due = max(due, each.tag, each.told, each.actor_after, *each.rows[-1:])
            self._members[each] = first, second, due
            self.waits_until[first + second] = due
        self._read_labels()

    def _read_labels(self) -> None:
        """In a transcript, the same label is the same speaker."""
        doc = self.speech.tokens.doc
        turns: dict[int, dict[tuple[str, ...], list[Utterance]]] = defaultdict(dict)
        for each in self.speech.utterances:
            if label := each.passage.label:
                turns[int(doc[each.passage.first])].setdefault(label, []).append(each)
        for by_label in turns.values():
            voices = []
            for own in by_label.values():
                tags = [each.tag for each in own if each.tag >= 0]
                voices.append(tags[0] if tags else next(self._spare))
                for earlier, tag in pairwise(tags):
                    self.entities.link(tag, earlier, _SURE)
                self._labels |= {each: each.tag if each.tag >= 0 else voices[-1] for each in own}
            if len(voices) == 2:
                for own, other in zip(by_label.values(), voices[::-1], strict=True):
                    self._partners |= dict.fromkeys(own, other)

    def schedule(self) -> dict[int, list[Utterance]]:
        """The utterances that are decided after each row."""
        due = defaultdict(list)
        for each, (_, _, row) in self._members.items():
            due[row].append(each)
        return due

    def speakers(self) -> Ints:
        """For each passage, a mention of its speaker outside it, or -1."""
        speakers = np.full(len(self.speech.passages), -1)
        for each, voice in self.speaker.items():
            if voice >= self.entities.count or self.waits_until[voice] >= 0:
                voice = self.entities.find(voice)
            is_known = voice < self.entities.count and self.waits_until[voice] < 0
            speakers[each.number] = each.tag if each.tag >= 0 else voice if is_known else -1
        return speakers

    def decide(self, own: Utterance, choose: Choose) -> None:
        first, second, _ = self._members[own]
        speaker = choose(first, Sort.SPEAKER, _as_clues(self._speaker_clues(own)), -1)
        if not first and own.tag >= 0:
            speaker = own.tag
        speaker = self.speaker[own] = self._voice(speaker, first)
        sort = Sort.LISTENER if own.passage.label else Sort.HEARER
        hearer = choose(second, sort, _as_clues(self._hearer_clues(own)), speaker)
        self.hearer[own] = self._voice(hearer, second)
        if hearer in self.tagged and second:
            self.barred[hearer] = speaker

    def _voice(self, chosen: int, rows: list[int]) -> int:
        return chosen if chosen >= 0 else rows[0] if rows else next(self._spare, -1)

    def tag_clues(self, row: int) -> Clues:
        """In '"Why?" asked Ann. "I must," she said', "she" is the one who was asked."""
        own = self.tagged[row]
        if own.follows != Follows.TURN or own.before not in self.speaker or own.passage.label:
            return ()
        found = [
            (self.hearer[own.before], CLUE["tag_was_addressed"], False),
            (self.speaker[own.before], CLUE["tag_spoke_last"], False),
        ]
        return [each for each in found if each[0] >= 0]

    def _speaker_clues(self, own: Utterance) -> _Found:
        if own in self._labels or own.tag >= 0:
            yield self._labels.get(own, own.tag), "tag"
            return
        before = own.before
        if before in self.speaker and own.follows >= Follows.PARAGRAPH:
            yield (
                self.speaker[before],
                "goes_on" if own.follows == Follows.TAG else "same_paragraph",
            )
        if before in self.speaker and own.follows == Follows.RUN_ON:
            yield self.speaker[before], "runs_on"
            yield self.hearer[before], "was_asked" if before.asks else "cuts_in"
        yield own.actor_before, "actor_before" if own.is_actor_near else "actor_earlier"
        yield own.actor_after, "actor_after"
        if before in self.speaker and own.follows == Follows.TURN:
            yield self.hearer[before], "was_addressed"
        if before in self.speaker and own.follows == Follows.SCENE:
            yield self.hearer[before], "spoke_in_scene"
            yield self.speaker[before], "spoke_in_scene"
        reply = _next_turn(own)
        if reply:
            yield from ((row, "called_next") for row in self._named(reply.called))
            if (again := _next_turn(reply)) and again.tag in self._cast.form:
                yield again.tag, "speaks_after_next"
            yield reply.tag, "speaks_next"
        if before in self.speaker and own.follows == Follows.TURN:
            yield self.speaker[before], "spoke_last"
        yield from ((row, "called_here") for row in own.called)
        yield from self._spoken_of(own)

    def _hearer_clues(self, own: Utterance) -> _Found:
        find = self.entities.find
        yield own.told, "told"
        yield from ((row, "called") for row in self._named(own.called))
        yield self._partners.get(own, -1), "partner"
        speaker, turn, is_near = find(self.speaker[own]), own, True
        for n in range(_TURNS_BACK):
            before = turn.before
            if before not in self.speaker or turn.follows == Follows.NOTHING:
                break
            is_near &= turn.follows != Follows.SCENE
            if find(self.speaker[before]) != speaker:
                yield self.speaker[before], "answered" if is_near else "answered_in_scene"
                break
            if not n:
                yield self.hearer[before], "still_addressed"
            turn = before
        if reply := _next_turn(own):
            yield self._labels.get(reply, reply.tag), "answers"
        yield next((row for row in own.bystanders if find(row) != speaker), -1), "bystander"
        yield from self._spoken_of(own)

    def _named(self, rows: list[int]) -> list[int]:
        return [row for row in rows if row in self._cast.form]

    def _spoken_of(self, own: Utterance) -> _Found:
        return (
            (row, "spoken_of") for row in own.rows if self._is_third[row] and row not in own.called
        )


def _next_turn(own: Utterance) -> Utterance | None:
    """The next utterance that starts a turn of the same exchange."""
    after = own.after
    for _ in range(_TURNS_BACK):
        if after is None or after.follows <= Follows.SCENE:
            break
        if after.follows == Follows.TURN or (after.follows != Follows.TAG and after.tag >= 0):
            return after
        after = after.after
    return None


def _as_clues(found: _Found) -> Clues:
    return [(voice, CLUE[name], name not in _AGAINST) for voice, name in found if voice >= 0]
