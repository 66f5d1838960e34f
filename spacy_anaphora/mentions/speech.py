"""What the words around each quotation say about who speaks it, and to whom.

Nothing here knows which mentions corefer. decoding/voices.py weighs these clues against the
entities, and follows the turns of a conversation.
"""

from bisect import bisect_left
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np
from spacy.symbols import AUX, NOUN, PART, PROPN, PUNCT, SCONJ, VERB

from ..document.annotation import Kind
from ..document.arrays import StringSet, among, run_starts
from ..lang.base import Determiner, Gender, Number, Role
from .names import Names, Type, read_capitals
from .quotations import PAUSE, STOP, Passage, find_passages
from .table import MentionTable

_FULL_STOP = StringSet(".")
_COMMA = StringSet(",")
_QUESTION = StringSet("?")
_COLON = StringSet(":")
# In tokens of narration: the longest tag, the longest pause within an exchange, and in a scene.
_TAG, _EXCHANGE, _SCENE = 40, 40, 250


class Follows(IntEnum):
    """How a quotation stands to the one before it."""

    NOTHING = 0
    SCENE = 1
    TURN = 2
    RUN_ON = 3
    """In the same paragraph, but one in which the speaker changes."""
    PARAGRAPH = 4
    TAG = 5
    """It goes on after that one's tag, or in a new paragraph before that one was closed."""


@dataclass(eq=False)
class Utterance:
    """A quotation that is speech. Mentions are rows, and -1 is none."""

    passage: Passage
    number: int
    """Its place among all the passages."""
    within: "Utterance | None"
    before: "Utterance | None" = None
    after: "Utterance | None" = None
    follows: Follows = Follows.NOTHING
    asks: bool = False
    tag: int = -1
    """The one who "said" it, or the label of a turn."""
    told: int = -1
    """The one whom the tag says it was said to."""
    actor_before: int = -1
    actor_after: int = -1
    """The nearest person that is a subject in the narration around it."""
    is_actor_near: bool = False
    """Whether `actor_before` is in the same paragraph."""
    bystanders: list[int] = field(default_factory=list)
    """The last people in the narration, the latest first."""
    called: list[int] = field(default_factory=list)
    """The phrases that call out to someone: "Come, Ann"."""
    rows: list[int] = field(default_factory=list)


class Speech:
    def __init__(self, table: MentionTable) -> None:
        self.table, self.tokens = table, table.tokens
        self.passages = find_passages(table.tokens, table.rules)
        self.utterances: list[Utterance] = []
        if not self.passages or not len(table):
            return
        self._read_columns()
        self._nest()
        for each in self.utterances:
            self._find_tag(each)
        self._find_run_ons()
        self._find_people()

    def _read_columns(self) -> None:
        table, tokens, grammar = self.table, self.tokens, self.table.grammar
        naming = table.rules.naming
        self._is_stop, self._is_pause = STOP(tokens.lower), PAUSE(tokens.lower)
        self._is_punct = tokens.pos == PUNCT
        self._is_tag_verb = naming.hashes("tag_verbs")(tokens.lower)
        is_saying = naming.hashes("speech_verbs")(tokens.lemma) & (tokens.pos != NOUN)
        self._is_saying = self._is_tag_verb | is_saying
        self._is_verb = among(tokens.pos, VERB, AUX) | self._is_tag_verb
        self._is_towards = naming.hashes("towards")(tokens.lower)
        self._is_article = naming.hashes("articles")(tokens.lower)
        # A line that opens with a quotation is a paragraph, wherever the parser ends sentences.
        opens = np.isin(tokens.row, [each.first for each in self.passages])
        opens &= run_starts(tokens.line) & np.roll(self._is_punct & ~self._is_pause, 1)
        self._paragraph = tokens.paragraph + np.cumsum(opens)
        self._is_full_stop, self._is_comma = _FULL_STOP(tokens.lower), _COMMA(tokens.lower)
        self._is_colon = _COLON(tokens.lower)
        self._is_capital = tokens.derive(read_capitals)
        self._can_speak = among(
            grammar.kind, Kind.PERSONAL, Kind.NAME, Kind.NOMINAL, Kind.COORDINATION, Kind.INDEFINITE
        ) & ~among(grammar.role, Role.POSSESSOR, Role.MODIFIER)
        self._can_speak &= ~table.rules.cues.times(grammar.lemma)
        self._firsts = table.first.tolist()
        # The spare last entries answer for the token -1.
        self._subject_of, self._headed_by = np.full((2, len(tokens) + 1), -1)
        subjects = np.flatnonzero(table.is_subject & (grammar.governor >= 0))[::-1]
        self._subject_of[grammar.governor[subjects]] = subjects
        self._headed_by[table.head[::-1]] = table.row[::-1]

    def _nest(self) -> None:
        """Leave out titles and words in scare quotes, and give each token its utterance."""
        tokens = self.tokens
        self._inside = np.full(len(tokens) + 1, -1)
        latest: dict[Utterance | None, Utterance] = {}
        has_voice = np.append(0, np.cumsum(self._is_verb | self._is_stop))
        for number, passage in enumerate(self.passages):
            first, stop = passage.first, passage.stop
            is_clause = has_voice[stop] > has_voice[first]
            is_tagged = self._is_saying[max(first - 2, 0) : first].any() or (
                self._is_pause[stop - 2 : stop + 1].any() and self._is_saying[stop : stop + 4].any()
            )
            is_apart = first == 0 or tokens.line[first - 1] != tokens.line[first]
            # '"Well," she teased'
            is_apart |= self._is_punct[first - 1] and self._is_punct[stop - 2]
            if not (
                passage.label or is_clause or is_tagged or is_apart or self._is_pause[first - 1]
            ):
                continue
            outer = int(self._inside[first])
            own = Utterance(passage, number, self.utterances[outer] if outer >= 0 else None)
            before = latest.get(own.within)
            if before and tokens.doc[before.passage.first] == tokens.doc[first]:
                own.before, before.after = before, own
            self._inside[first:stop] = len(self.utterances)
            self.utterances.append(own)
            latest[own.within] = own
        inside = self._inside[self.table.head]
        for row in np.flatnonzero(inside >= 0).tolist():
            self.utterances[inside[row]].rows.append(row)

    def _narration(self, own: Utterance) -> tuple[int, int]:
        """Where the narration before an utterance starts, and where that after it stops."""
        tokens, outer = self.tokens, own.within and own.within.passage
        doc = tokens.doc[own.passage.first]
        start, stop = (
            (outer.first, outer.stop) if outer else np.searchsorted(tokens.doc, [doc, doc + 1])
        )
        start = own.before.passage.stop if own.before else start
        return int(start), int(own.after.passage.first if own.after else stop)

    def _find_tag(self, own: Utterance) -> None:
        passage, paragraph = own.passage, self._paragraph
        start, stop = self._narration(own)
        verb = -1
        if passage.label:
            heads = self._headed_by[passage.label_first : passage.first]
            own.tag = int(heads[heads >= 0][-1]) if (heads >= 0).any() else -1
        else:
            own.tag, verb = self._tag_after(passage, min(stop, passage.stop + _TAG))
        if before := own.before:
            gap = passage.first - start
            is_joined = paragraph[start - 1] == paragraph[passage.first] and not passage.label
            sentences = self._is_stop[start : passage.first - 1].sum() if gap <= _TAG else 2
            if not gap and before.passage.is_open:
                own.follows = Follows.TAG
            elif is_joined and gap > 1 and gap <= _SCENE:
                is_in_tag = not sentences and before.tag >= 0 and self._firsts[before.tag] >= start
                own.follows = Follows.TAG if is_in_tag else Follows.PARAGRAPH
            elif gap <= _SCENE:
                own.follows = Follows.TURN if gap <= _EXCHANGE else Follows.SCENE
        if own.tag < 0 and not passage.label:
            own.tag, verb = self._tag_before(passage, max(start, passage.first - 2 * _TAG))
            stop = passage.first
        if own.tag >= 0 and verb >= 0:
            own.told = self._told(own.tag, verb, stop)

    def _tag_after(self, passage: Passage, stop: int) -> tuple[int, int]:
        """(mention, verb) of '"Go," said Ann' or '"Go," Ann said'."""
        at = passage.stop
        while at < stop and self._is_punct[at] and not self._is_stop[at]:
            at += 1
        if at >= stop or self._paragraph[at] != self._paragraph[passage.stop - 1]:
            return -1, -1
        ending = slice(max(passage.stop - 2, passage.first), at)
        runs_on = not self._is_capital[at] or self._is_comma[ending].any()
        if self._is_stop[at] or (self._is_full_stop[ending].any() and not runs_on):
            return -1, -1
        end = at + 1
        while end < stop and not self._is_stop[end]:
            end += 1
        verb = next((n for n in range(at, end) if self._is_verb[n]), -1)
        if verb < 0:
            return -1, -1
        is_set_off = self._is_pause[ending].any() or self._is_stop[ending].any()
        is_saying = self._is_saying[verb : verb + 2].any()
        if not (is_saying or (runs_on and is_set_off)):
            return -1, -1
        if not runs_on and self._is_new_sentence(passage, at, verb, end):
            return -1, -1
        subject = self._starting(at, min(at + 2, verb))
        if subject >= 0 and verb == at + 1 and not self.table.is_subject[subject]:
            subject = max(subject, self._starting(verb + 1, min(verb + 2, end), is_phrase=True))
        if subject < 0 and verb <= at + 1:
            subject = self._inverted(verb, end)
        if subject < 0 and self.table.is_zero[self._subject_of[verb]]:
            subject = int(self._subject_of[verb])
        return subject, verb

    def _is_new_sentence(self, passage: Passage, at: int, verb: int, end: int) -> bool:
        """After '"Who?"': "Ann asked." is a tag, but not "He said so" or "Ann replied that…"."""
        tokens = self.tokens
        is_name = tokens.pos[at] == PROPN or tokens.end[at] - tokens.start[at] == 1  # "I"
        is_reported = verb + 1 < end and tokens.pos[verb + 1] in (SCONJ, PART)
        was_led_in = passage.first > 0 and self._is_pause[passage.first - 1]
        return bool(not is_name or is_reported or was_led_in or self._is_colon[end - 1])

    def _tag_before(self, passage: Passage, start: int) -> tuple[int, int]:
        """(mention, verb) of 'Ann turned and said, "Go."'"""
        tokens, stop = self.tokens, passage.first
        at = stop
        while at > start and not self._is_stop[at - 1]:
            at -= 1
        is_new_paragraph = at < stop and self._paragraph[stop - 1] != self._paragraph[stop]
        if at == stop or (is_new_paragraph and not self._is_punct[stop - 1]):
            return -1, -1
        verbs = [n for n in range(stop - 1, at - 1, -1) if self._is_saying[n]]
        if not verbs:
            return -1, -1
        above = verbs[0]
        for _ in range(4):
            subject = int(self._subject_of[above])
            if subject >= 0 and self.table.grammar.kind[subject] == Kind.RELATIVE:
                subject = int(self._headed_by[self.table.grammar.attachment[subject]])
            if subject >= 0 and at <= self.table.head[subject] < stop and self._can_speak[subject]:
                return subject, verbs[0]
            above = int(tokens.head[above])
        rows = range(bisect_left(self._firsts, at), bisect_left(self._firsts, verbs[0]))
        subjects = [row for row in rows if self.table.is_subject[row] and self._can_speak[row]]
        return (subjects[-1] if subjects else self._inverted(verbs[0], stop)), verbs[0]

    def _inverted(self, verb: int, stop: int) -> int:
        """The subject after its verb, perhaps past an adverb: "went on Ann"."""
        if verb + 1 >= stop or self._is_punct[verb + 1]:
            return -1
        if self._is_towards[verb + 1] and not self._is_article[verb + 1]:  # but "disse a Ana"
            return -1
        if (found := self._starting(verb + 1, min(verb + 3, stop))) >= 0:
            return found
        # The parser may have run the phrase together with the verb or the speech.
        heads = [
            row for row in self._headed_by[verb + 1 : min(verb + 4, stop)].tolist() if row >= 0
        ]
        return heads[0] if heads else -1

    def _starting(self, first: int, stop: int, *, is_phrase: bool = False) -> int:
        """The first and longest mention that starts in a range of tokens, and could speak."""
        rows = range(bisect_left(self._firsts, first), bisect_left(self._firsts, stop))
        fit = (
            r for r in rows if self._can_speak[r] and not (is_phrase and self.table.is_pronoun[r])
        )
        return next(fit, -1)

    def _told(self, tag: int, verb: int, stop: int) -> int:
        """ "said to Bo", "asked him"."""
        table = self.table
        for row in range(
            bisect_left(self._firsts, verb), bisect_left(self._firsts, min(verb + 8, stop))
        ):
            first = self._firsts[row]
            if row == tag or table.head[row] == table.head[tag] or not self._can_speak[row]:
                continue
            if self._is_punct[verb:first].any():
                break
            is_object = first <= verb + 1 and self._firsts[tag] < verb
            if is_object or (
                self._is_towards[first - 1] and first - 1 in (verb + 1, table.stop[tag])
            ):
                return row
        return -1

    def _find_run_ons(self) -> None:
        """Where two quotations touch within a paragraph, its end is no sign of a new turn."""
        own = [(each, self._paragraph[each.passage.first]) for each in self.utterances]
        shared = {
            paragraph
            for each, paragraph in own
            if each.before
            and each.follows == Follows.TURN
            and self._paragraph[each.before.passage.stop - 1] == paragraph
        }
        asks = _QUESTION(self.tokens.lower)
        for each, paragraph in own:
            each.asks = bool(asks[each.passage.stop - 2 : each.passage.stop].any())
            if each.follows == Follows.PARAGRAPH and paragraph in shared:
                each.follows = Follows.RUN_ON

    def _find_people(self) -> None:
        """The people in the narration around each utterance, and those whom it calls."""
        table, tokens, grammar = self.table, self.tokens, self.table.grammar
        types = table.derive(Names).type
        tags = [each.tag for each in self.utterances if each.tag >= 0]
        # Whatever speaks somewhere is a person, be it a cat.
        is_person = np.isin(grammar.lemma, grammar.lemma[tags]) & ~table.is_pronoun
        is_person |= (types == Type.PERSON) | (
            table.is_name & (types == Type.OTHER) & table.is_subject
        )
        is_person |= (grammar.kind == Kind.PERSONAL) & among(
            grammar.gender, Gender.MASCULINE, Gender.FEMININE
        )
        is_person &= self._can_speak & (grammar.number != Number.PLURAL)
        inside = self._inside[table.head]

        before, after = np.maximum(table.first - 1, 0), np.minimum(table.stop, len(tokens) - 1)
        is_greeted = table.rules.naming.hashes("greetings")(tokens.lower[before])
        is_last = (table.stop == len(tokens)) | (tokens.line[after] != tokens.line[after - 1])
        is_called = (self._is_punct[before] | is_greeted) & (self._is_punct[after] | is_last)
        is_called &= self._is_comma[before] | self._is_comma[after] | is_greeted
        is_called &= is_person & ~table.is_pronoun & (table.mentions.coordination < 0)
        is_called &= among(grammar.determiner, Determiner.NONE, Determiner.POSSESSIVE)
        is_called &= table.stop - table.first <= 4
        # "my brother, Tom, left"
        is_called &= ~(
            self._is_comma[before]
            & (grammar.role == Role.APPOSITION)
            & (self._headed_by[table.head] != table.row)
        )
        for row in np.flatnonzero(is_called & (inside >= 0)).tolist():
            self.utterances[inside[row]].called.append(row)

        people = np.flatnonzero(is_person & (inside < 0))
        actors = people[table.is_subject[people]]
        people_at, actors_at = table.first[people].tolist(), table.first[actors].tolist()
        for own in self.utterances:
            if own.within or own.passage.label:
                continue
            (start, stop), first = self._narration(own), own.passage.first
            at = bisect_left(people_at, first)
            near = people[max(at - 4, bisect_left(people_at, first - _SCENE)) : at]
            own.bystanders = near[table.doc[near] == tokens.doc[first]][::-1].tolist()
            at = bisect_left(actors_at, first)
            if at and actors_at[at - 1] >= max(start, first - _SCENE):
                own.actor_before = int(actors[at - 1])
                own.is_actor_near = self._paragraph[actors_at[at - 1]] == self._paragraph[first]
            last = own.passage.stop - 1
            is_soon = at < len(actors) and actors_at[at] < min(stop, last + _TAG)
            if is_soon and self._paragraph[actors_at[at]] == self._paragraph[last]:
                own.actor_after = int(actors[at])
