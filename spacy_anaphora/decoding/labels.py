"""What to call each cluster, what type it is, and who speaks each quotation."""

from collections import defaultdict

import numpy as np
from spacy.symbols import ADP, AUX, CCONJ, DET, PART, PRON, PUNCT, SCONJ, VERB

from ..document.annotation import Ints, Kind
from ..document.arrays import StringSet, among, next_where, run_starts
from ..document.entity_storage import TYPES, Entities, Label, Quotation
from ..mentions.hinted import read_known
from ..mentions.names import Names, Type
from ..mentions.speech import Follows, Speech
from ..mentions.table import MentionTable
from .obeying_hints import named_rows

_JOINER = StringSet("- / &")
_LONGEST_DESCRIPTION = 8


def label_entities(table: MentionTable, cluster: Ints, speakers: Ints | None) -> list[Entities]:
    """For each Doc, with its own rows and offsets. Without `speakers`, only tags name them."""
    tokens, speech = table.tokens, table.derive(Speech)
    found = [Entities([], []) for _ in tokens.docs]
    origins, firsts = tokens.origin.tolist(), table.bounds.tolist()
    for row, start, end, kind, given in _Labeller(table).label(cluster):
        n = table.doc[row]
        label = Label(row - firsts[n], start - origins[n], end - origins[n], TYPES[kind], given)
        found[n].labels.append(label)
    speakers = _tags(speech) if speakers is None else speakers
    for passage, speaker in zip(speech.passages, speakers.tolist(), strict=True):
        n = tokens.doc[passage.first]
        start, end = int(tokens.start[passage.first]), int(tokens.end[passage.stop - 1])
        own = speaker - firsts[n] if speaker >= 0 else -1
        found[n].quotations.append(Quotation(start - origins[n], end - origins[n], own))
    return found


def _tags(speech: Speech) -> Ints:
    speakers = np.full(len(speech.passages), -1)
    for each in speech.utterances:
        speakers[each.number] = each.tag
        if each.tag < 0 and each.before and each.follows == Follows.TAG:
            speakers[each.number] = speakers[each.before.number]
    return speakers


class _Labeller:
    def __init__(self, table: MentionTable) -> None:
        self.table, self.names = table, table.derive(Names)
        known = table.tokens.derive(read_known)
        self.given = {row: known.names[n] for row, n in named_rows(table, known)} if known else {}
        self.is_phrase = (~table.is_pronoun).tolist()
        # A name's type outweighs a description's, and that a pronoun's.
        self.weight = np.select([table.is_name, table.is_pronoun], [1.0, 0.7], 0.6)
        self.description_stop = _description_stops(table).tolist()

    def label(self, cluster: Ints) -> list[tuple[int, int, int, int, str]]:
        """(row, start, end, type, hinted name) for each name of each cluster."""
        table, tokens = self.table, self.table.tokens
        votes = np.zeros((len(table), len(Type)))
        np.add.at(votes, (cluster, self.names.type), self.weight)
        # One person among many things is a wrong link.
        types = np.where(
            votes[:, 1:].max(axis=1, initial=0) > votes[:, 0] / 4,
            votes[:, 1:].argmax(axis=1) + 1,
            0,
        )
        members: dict[int, list[int]] = defaultdict(list)
        rows = np.flatnonzero(np.bincount(cluster, minlength=len(table))[cluster] > 1)
        for row, first in zip(rows.tolist(), cluster[rows].tolist(), strict=True):
            members[first].append(row)
        labels = []
        for first, own in members.items():
            kind = int(types[first])
            places = [(row, *self.names.extent[row]) for row in self._named(own, kind)]
            if hinted := next((row for row in own if row in self.given), None) is not None:
                row = next(row for row in own if row in self.given)
                labels.append((row, *self._characters(row), kind, self.given[row]))
            if not places and not hinted:
                phrases = [row for row in own if self.is_phrase[row]] or [first]
                row = next((row for row in phrases if self.names.type[row] == kind), phrases[0])
                if not self.is_phrase[row]:
                    labels.append((row, *self._characters(row), kind, ""))
                    continue
                places = [(row, int(table.first[row]), self.description_stop[row])]
            for row, start, stop in places:
                labels.append((row, int(tokens.start[start]), int(tokens.end[stop - 1]), kind, ""))
        return labels

    def _characters(self, row: int) -> tuple[int, int]:
        return int(self.table.mentions.start[row]), int(self.table.mentions.end[row])

    def _named(self, rows: list[int], kind: int) -> list[int]:
        """A row for each distinct name: the fullest first, and of equals the commonest."""
        groups = defaultdict(list)
        for row in rows:
            if row in self.names.of:
                first, stop = self.names.extent[row]
                groups[self.names.of[row], stop - first].append(row)
        if len(groups) < 2:
            return [own[0] for own in groups.values()]
        usual = max(groups, key=lambda key: len(groups[key]))[0]

        def fullness(key: tuple) -> tuple[bool, int, int, int]:
            name, length = key
            words = name.words if kind == Type.PERSON else name.whole
            # A stray name must not become the name of a large entity.
            is_kin = not set(usual.words).isdisjoint(name.words) or len(groups[key]) * 10 > len(
                rows
            )
            is_kin |= "".join(usual.whole).upper() == self.names.initials(groups[key][0])
            is_plain = len(words) > 1 and name.words == name.whole and kind == Type.PERSON
            return (
                is_kin,
                len(words),
                is_plain + (len(words) == 1 or kind != Type.PERSON) * length,
                len(groups[key]),
            )

        return [groups[key][0] for key in sorted(groups, key=fullness, reverse=True)]


def _description_stops(table: MentionTable) -> Ints:
    """Where each phrase ends without its apposition, clause or "'s": "the mayor of Lisbon"."""
    tokens = table.tokens
    is_break = among(tokens.pos, PUNCT, PRON, SCONJ, VERB, AUX, PART) & ~_JOINER(tokens.lower)
    is_break |= run_starts(tokens.sentence)
    is_break |= (tokens.pos == ADP) & ~table.rules.cues.genitives(tokens.lower)
    stop = np.minimum(np.append(next_where(is_break), len(tokens))[table.head + 1], table.stop)
    stop = np.where(stop - table.first > _LONGEST_DESCRIPTION, table.head + 1, stop)
    is_loose = among(tokens.pos, ADP, CCONJ, DET)
    for _ in range(2):
        stop -= is_loose[stop - 1] & (stop - 1 > table.head)
    return np.where(table.grammar.kind == Kind.COORDINATION, table.stop, stop)
