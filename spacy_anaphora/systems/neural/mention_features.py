"""What the mention ranker knows of a single mention."""

import numpy as np
from spacy.symbols import AUX, PUNCT, VERB

from ...document.annotation import Floats, Kind
from ...document.arrays import (
    among,
    count_earlier,
    last_where,
    next_where,
    run_starts,
    sum_ranges,
)
from ...lang.base import Role
from ...mentions.columns import Column, binned, capped, cross, flags
from ...mentions.table import MentionTable
from .lexicon import Lexicon

_COUNTS = (1, 2, 3, 5, 9, 17)
TRAITS = 2
OF_ONE_LANGUAGE = frozenset(
    "pronoun entity doubt head_tag tag_before tag_after governor_tag".split()
)
"""The columns whose values mean something else in another language."""
_TRAIT = (-0.8, -0.5, -0.15, 0.15, 0.5, 0.8)


class MentionFacts:
    """Columns that join the table with the lexicon."""

    def __init__(self, table: MentionTable, lexicon: Lexicon) -> None:
        self.table, self.lexicon = table, lexicon
        grammar = table.grammar
        is_phrase = ~table.is_pronoun
        fullest = table.fullest_name
        # "Lee" shows its gender through the "Ann" of an earlier "Ann Lee".
        telling = np.where(table.is_name, table.given_name[fullest], table.head_word)
        person, _, self.is_known = lexicon.traits_of(table.head_word)
        given_person, feminine, _ = lexicon.traits_of(telling)
        gender = np.where(grammar.gender > 0, grammar.gender, grammar.gender[fullest])
        sign = np.array([0, -1, 1, 0], dtype=np.float32)[gender]
        self.gender = gender
        is_telling = is_phrase if lexicon.genders_nouns else table.is_name
        self.feminine = np.where(gender > 0, sign, feminine * is_telling)
        self.person = np.where(
            is_phrase,
            (person + given_person) / 2,
            grammar.is_person.astype(np.float32) - grammar.is_thing,
        )
        self.is_person = grammar.is_person | grammar.is_person[fullest] | (self.person > 0.4)
        self.head_vector = lexicon.vectors_of(table.head_word)
        self.lemma = grammar.lemma


def mention_vectors(facts: MentionFacts) -> Floats:
    """The head's word vector, then the `TRAITS`."""
    traits = np.stack([facts.person, facts.feminine], axis=1)
    return np.concatenate([facts.head_vector, traits], axis=1, dtype=np.float32)


def mention_columns(facts: MentionFacts) -> dict[str, Column]:
    return _form(facts) | _place(facts.table) | _prominence(facts)


def _form(facts: MentionFacts) -> dict[str, Column]:
    table = facts.table
    grammar, tokens = table.grammar, table.tokens
    entity_first, entity_stop = (edge[table.head] for edge in tokens.entity)
    return {
        "kind": (grammar.kind, 16),
        "pronoun": (grammar.pronoun, 64),
        "series": (grammar.series, 16),
        "determiner": cross((grammar.determiner, 16), (grammar.number, 3)),
        "modifiers": (grammar.modifiers, 32),
        "length": binned(table.stop - table.first, (2, 3, 4, 6, 9, 15, 25)),
        "gender": cross(
            (facts.gender, 4), flags(facts.is_person, grammar.is_person, grammar.is_thing)
        ),
        "feminine": cross(binned(facts.feminine, _TRAIT), flags(facts.is_person)),
        "person": cross(binned(facts.person, _TRAIT), flags(facts.is_known)),
        "entity": (grammar.entity_class, 16),
        "within_entity": flags(entity_first < table.first, entity_stop > table.stop),
        "name": cross(
            capped(grammar.name_length, 4), flags(grammar.is_titled, table.head != table.root)
        ),
        "doubt": (grammar.doubt, 16),
        "member": flags(table.mentions.coordination >= 0),
    }


def _place(table: MentionTable) -> dict[str, Column]:
    grammar, tokens = table.grammar, table.tokens
    tags = table.rules.tag_classes(tokens)
    before, has_before = tokens.neighbour(table.first, -1)
    after, has_after = tokens.neighbour(table.stop - 1, 1)
    opens = run_starts(tokens.sentence)
    first = last_where(opens)[table.head]
    stop = np.append(next_where(opens)[1:], len(tokens))[table.head]
    has_verb = sum_ranges(among(tokens.pos, VERB, AUX), first, stop) > 0
    doc_first = table.bounds[table.doc]
    # Mentions are sorted by start, so those that began earlier and have not ended are around it.
    around = table.row - np.searchsorted(np.sort(table.stop), table.first, side="right")
    is_overt = tokens.head[grammar.subject] == grammar.clause
    is_mark = tokens.pos == PUNCT
    is_vocative = (~has_before | is_mark[before]) & (~has_after | is_mark[after])
    return {
        "role": cross((grammar.role, 16), flags(table.is_pronoun)),
        "clause": cross((grammar.clause_type, 16), flags(table.is_subject)),
        "subject": cross(flags(grammar.subject >= 0, is_overt), (grammar.kind, 16)),
        "clause_depth": capped(grammar.clause_depth, 6),
        "nesting": capped(around, 4),
        "head_tag": (tags[table.head], 64),
        "tag_before": (np.where(has_before, tags[before], 63), 64),
        "tag_after": (np.where(has_after, tags[after], 63), 64),
        "governor_tag": (np.where(grammar.governor >= 0, tags[grammar.governor], 63), 64),
        "in_sentence": binned(table.first - first, (1, 2, 4, 8, 16, 32)),
        "sentence": cross(binned(stop - first, (4, 8, 16, 40)), flags(has_verb)),
        "label": flags(table.quotes.is_label, is_vocative),
        "in_text": binned(table.sentence - table.sentence[doc_first], (1, 2, 4)),
        "speech": flags(
            table.quotes.quote > 0,
            table.quotes.speaker >= 0,
            grammar.is_speaker,
            run_starts(tokens.paragraph)[first],
        ),
    }


def _prominence(facts: MentionFacts) -> dict[str, Column]:
    """How often, and how lately, the text speaks of the same thing."""
    table = facts.table
    grammar = table.grammar
    everything = np.ones(len(table), dtype=bool)
    key = np.where(grammar.series > 0, grammar.series.astype(np.uint64), facts.lemma)
    group = table.group_by(key)
    counted = grammar.kind != Kind.COORDINATION
    earlier = count_earlier(group, counted)
    later = count_earlier(group[::-1], counted[::-1])[::-1]
    is_active = table.is_subject | (grammar.role == Role.POSSESSOR)
    kind = flags(table.is_pronoun, table.is_name)
    return {
        "head_earlier": cross(binned(earlier, _COUNTS), kind),
        "head_later": cross(binned(later, _COUNTS[:4]), kind),
        "head_active": cross(binned(count_earlier(group, is_active), _COUNTS[:4]), kind),
        "wording_earlier": capped(count_earlier(table.group_by(table.wording), everything), 4),
        "subjects_earlier": cross(
            capped(count_earlier(table.sentence, table.is_subject), 3), flags(table.is_subject)
        ),
    }
