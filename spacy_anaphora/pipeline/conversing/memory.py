"""The bounded memory of a conversation: its last sentences, and its topics.

A topic is a name or a description that may be pointed to again. When its sentence is forgotten, the
phrase alone is carried along, and hints tie it to the pronouns that surely stood for it.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy.symbols import PART, PROPN
from spacy.vocab import Vocab

from ...document.hints import Hints, Range, write_hints
from ...document.results import Mention
from ...document.view import View
from ...rewriting.edits import Replacement
from .passages import Passage, Transcript

_REMEMBERED, _CARRIED = 12, 3
_LONGEST_PHRASE = 12
_NEW_IN_A_TURN = 3
_SHARES = {"name": 2, "coordination": 1, "nominal": 1}
"""A turn's noun phrases share a weight of 1."""
_POINTED_TO = 2.0
"""The weight that a sure pronoun gives its topic."""
_FADING = {True: 0.92, False: 0.8}
"""What a turn leaves of the weight of a name, and of a description."""
_FAINT = {True: 0.3, False: 0.6}
"""Below this a topic would only draw pronouns that are not its own."""
_SURE = 0.8
"""A less probable pronoun is decided again with each turn."""


class Tie(NamedTuple):
    """A pronoun that stood for a topic. Hints are certain, so the doubt is kept here."""

    start: int
    end: int
    probability: float

    @property
    def range(self) -> Range:
        return self.start, self.end


@dataclass(eq=False)
class Topic:
    phrase: Passage
    is_name: bool
    weight: float = 0.0
    ties: list[Tie] = field(default_factory=list)

    def is_pointed_to(self, passages: Iterable[Passage]) -> bool:
        return any(passage.holds(tie.range) for passage in passages for tie in self.ties)


@dataclass
class Memory:
    sentences: list[Passage] = field(default_factory=list)
    topics: list[Topic] = field(default_factory=list)
    """The weightiest first."""
    turns: int = 0
    characters: int = 0

    def transcript(self, vocab: Vocab, turn: Passage) -> Transcript:
        """What is remembered and then the new turn, with hints on speakers and earlier pronouns."""
        phrases = [topic.phrase for topic in reversed(self._carried())]
        transcript = Transcript(vocab, phrases, [*self.sentences, turn])
        same = [(source, pronoun) for source, pronoun, _ in self._ties(transcript)]
        write_hints(transcript.doc, Hints(same=same, speakers=transcript.speakers))
        return transcript

    def with_doubts(
        self, transcript: Transcript, view: View, made: Iterable[Replacement]
    ) -> list[Replacement]:
        """None is more probable than the earlier pronouns through which it may have been found."""
        limits: dict[int, float] = {}
        for _, pronoun, probability in self._ties(transcript):
            entity = _entity(view, pronoun)
            limits[entity] = min(probability, limits.get(entity, 1.0))

        def limit(each: Replacement) -> float:
            own = (limits.get(_entity(view, _range(source)), 1.0) for source in each.antecedents)
            return min([each.probability, *own])

        return [each._replace(probability=limit(each)) for each in made]

    def note_topics(self, transcript: Transcript, view: View, made: Sequence[Replacement]) -> None:
        """From the mentions of the transcript's last turn, and the replacements of its pronouns."""
        turn, shift = transcript.places[-1]
        for topic in self.topics:
            topic.weight *= _FADING[topic.is_name]
        placed = ((_place_of(topic, transcript), topic) for topic in reversed(self.topics))
        known = {_entity(view, place): topic for place, topic in placed if place}
        known.pop(-1, None)

        def topic_of(mention: Mention, *, prefer: bool) -> Topic | None:
            """With `prefer`, these words stand for the topic from now on."""
            if (phrase := _phrase(transcript, mention)) is None:
                return None
            entity, is_name = _entity(view, _range(mention)), mention.kind == "name"
            namesakes = (each for each in self.topics if _is_same(each, phrase))
            if (topic := known.get(entity) or next(namesakes, None)) is None:
                self.topics.append(topic := Topic(phrase, is_name))
            elif _is_same(topic, phrase):
                topic.phrase = max(topic.phrase, phrase, key=lambda each: each.start)
            elif prefer and not topic.is_name:
                topic.phrase, topic.is_name, topic.ties = phrase, is_name, []
            known[entity] = topic
            return topic

        shares: Counter[int] = Counter()
        first: dict[int, Mention] = {}
        for mention in view.mentions:
            if mention.start_char >= turn.start + shift and mention.kind in _SHARES:
                entity = _entity(view, _range(mention))
                shares[entity] += _SHARES[mention.kind]
                first.setdefault(entity, mention)
        for entity, share in shares.most_common(_NEW_IN_A_TURN):
            if named := topic_of(first[entity], prefer=False):
                named.weight += share / shares.total()
        pointed_to: dict[Topic, float] = {}
        for each in made:
            (source, *others), (start, end) = each.antecedents, _range(each.anaphor)
            is_sure = each.probability >= _SURE
            is_identity = _entity(view, _range(source)) == _entity(view, (start, end))
            if is_identity and not others and (named := topic_of(source, prefer=is_sure)):
                pointed_to[named] = max(each.probability, pointed_to.get(named, 0.0))
                named.ties += [Tie(start - shift, end - shift, each.probability)] * is_sure
        for topic, probability in pointed_to.items():
            topic.weight += _POINTED_TO * probability

    def move_on(self, turn: Passage, sentences: Sequence[Passage], context: int) -> None:
        """Take in a turn's sentences, and forget all but the last `context` words."""
        self.turns, self.characters = turn.turn + 1, turn.starts[-1]
        kept: list[Passage] = []
        for sentence in reversed([*self.sentences, *sentences]):
            size = len(sentence.words)
            if size > context:
                if not kept:
                    kept.append(sentence.part(size - context, size))
                break
            context -= size
            kept.append(sentence)
        self.sentences = kept[::-1]
        self.topics = sorted(self.topics, key=lambda topic: -topic.weight)[:_REMEMBERED]
        passages = self.passages
        for topic in self.topics:
            topic.ties = [tie for tie in topic.ties if any(p.holds(tie.range) for p in passages)]

    @property
    def passages(self) -> list[Passage]:
        return [*self.sentences, *(topic.phrase for topic in self.topics)]

    def _carried(self) -> list[Topic]:
        """Of the topics whose sentences are forgotten, those most needed."""
        gone = [t for t in self.topics if not any(s.holds(t.phrase.range) for s in self.sentences)]
        gone.sort(key=lambda topic: not topic.is_pointed_to(self.sentences))
        chosen = [each for each in gone if each.weight >= _FAINT[each.is_name]][:_CARRIED]
        # "His aunt" needs the one whose aunt she is.
        phrases = [each.phrase for each in chosen]
        return chosen + [t for t in gone if t not in chosen and t.is_pointed_to(phrases)]

    def _ties(self, transcript: Transcript) -> list[tuple[Range, Range, float]]:
        """(topic, pronoun, probability), where both are in the transcript."""
        return [
            (source, pronoun, tie.probability)
            for topic in self.topics
            if (source := _place_of(topic, transcript))
            for tie in topic.ties
            for pronoun in transcript.find(tie.range)
        ]


def _range(mention: Mention) -> Range:
    return mention.start_char, mention.end_char


def _entity(view: View, words: Range) -> int:
    """-1 if the words are no mention."""
    assert view.resolution is not None
    row = view.row_at(*words)
    return -1 if row is None else int(view.resolution.cluster[row])


def _place_of(topic: Topic, transcript: Transcript) -> Range | None:
    """Its own line if it has one, else its place in a sentence."""
    start, end = topic.phrase.range
    own = (shift for passage, shift in transcript.places if passage is topic.phrase)
    if (shift := next(own, None)) is not None:
        return start + shift, end + shift
    return next(transcript.find((start, end)), None)


def _phrase(transcript: Transcript, mention: Mention) -> Passage | None:
    """The mention's words; of a long one, those around its head. None for a speaker's label."""
    span = mention.span
    if len(span) > _LONGEST_PHRASE:
        stop = mention.head.i + 1
        while stop < span.end and span.doc[stop].pos == PROPN:
            stop += 1
        span = span.doc[max(span.start, stop - _LONGEST_PHRASE) : stop]
    if len(span) > 1 and span[-1].pos == PART:  # the "'s" of an owner
        span = span[:-1]
    if (found := transcript.passage_at(span.start_char, span.end_char)) is None:
        return None
    passage, (start, _) = found
    first = passage.starts.index(start)
    return passage.part(first, first + len(span))


def _is_same(topic: Topic, phrase: Passage) -> bool:
    """One speaker's "my sister" is not another's."""
    is_shared = topic.is_name or topic.phrase.speaker == phrase.speaker
    return is_shared and topic.phrase.text.lower() == phrase.text.lower()
