"""The core of an English noun phrase: what is left without appositions, brackets and clauses."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.strings import get_string_id

from ...document.words import NOTHING, Place, Word
from ..rewriting import LONGEST, conjuncts_of, cores_of
from . import words as lists

_READ = 60
_BEFORE_HEAD = ("det", "predet", "poss", "amod", "compound", "nmod", "nummod", "quantmod")
_QUANTITIES = frozenset("lot lots number couple plenty bunch dozens hundreds thousands".split())
_OPENERS = frozenset("sometimes often then now even only also perhaps yet so and but".split())
_NAME_PARTICLES = frozenset("de da del della di du la le van von der den bin ibn al el -".split())
PREPOSITIONS = frozenset(
    "about above across after against along among around as at before behind below beside "
    "between by during for from in into like of off on onto over since than through to toward "
    "towards under until up upon with within without".split()
)
ARTICLES = frozenset("a an the this these those another some any no".split())
PERSONAL = frozenset("i me we us you he him she her it they them".split())
OWNERS = frozenset("my our your thy his her its their".split())
CLAUSE_WORDS = frozenset("who whom whose which that where when because if while but or".split())


@dataclass(frozen=True)
class Core:
    words: Sequence[Word]
    head: Word
    is_counted: bool = False
    """Whether a quantity was left out before it, as in "a lot of people"."""


def find_cores(place: Place) -> list[Core]:
    """One for each conjunct. None at all if the phrase has no shape that can be repeated."""
    words = place.words(_READ)
    while len(words) > 1 and not words[0].is_word and words[0].text != "$":
        words = words[1:]
    if len(words) > 1 and words[-1].lower in ("'s", "'") and not _ends_name(words[-1]):
        words = words[:-1]
    heads = conjuncts_of(words)
    # Some corpora mark only the noun, so the determiner may lie before the mention.
    if not heads:
        before = words[0].before
        is_cut = before.lower in ("the", "a", "an", "my", "our", "your", "his", "its", "their")
        return _unparsed([before, *words] if is_cut else words)
    if any(w.dep == "cc" and w.head in heads and w.lower not in ("and", "&") for w in words):
        return []
    return cores_of(heads, words, _core)


def without_complement(core: Core, prepositions: Collection[str]) -> Core:
    """The core up to the first of these prepositions after its head, unless that is in a name."""
    for n, word in enumerate(core.words):
        is_in_name = word.after.entity == core.head.entity >= 0
        if word.i > core.head.i and word.lower in prepositions and word.gap and not is_in_name:
            return replace(core, words=core.words[:n])
    return core


def as_person(core: Core) -> Core:
    """For a name that "he" or "she" points to, whatever its entity: "(at) last Conger"."""
    head, first = core.head, core.words[0]
    if head.pos != "PROPN" or first.lower in ARTICLES | OWNERS or any(map(_is_title, core.words)):
        return core
    if head.before.is_capitalised or head.before.lower in _NAME_PARTICLES:
        core = without_complement(core, PREPOSITIONS)  # "Van der Loo of Leiden"
    is_described = first is not head and first.pos == "ADJ" and first.text.islower()
    return replace(core, words=core.words[1:]) if is_described else core


def _ends_name(ending: Word) -> bool:
    """The "'s" of "McDonald's grew" marks no owner."""
    return ending.before.entity_type == "ORG" and ending.before.dep in ("nsubj", "dobj", "pobj")


def _core(head: Word, first: int, last: int) -> Core:
    name = head.child("appos")
    is_named = name.pos == "PROPN" and name.entity_type == "PERSON" and not name.child("conj")
    if is_named and head.tag == "NN" and head.i < name.i <= min(head.i + 6, last):
        return _core(name, head.i + 1, last)  # her brother, Tom
    counted = head.after.child("pobj")
    is_quantity = head.lower in _QUANTITIES and head.child("det").lower != "the"
    if is_quantity and head.after.lower == "of" and head.i < counted.i <= last:
        return replace(_core(counted, head.i + 2, last), is_counted=True)
    start, end = _left_edge(head, first), _name_end(head, last)
    if head.pos == "PROPN" and (head.entity_type == "PERSON" or _follows_title(head, start)):
        start = _person_start(head, start)
    else:
        end = _complement_end(head, end, last)
    for _ in range(3):  # the whole of "e-mails" and "ex-president", however they were parsed
        if _is_inner_hyphen(start.before):
            start = _left_edge(start.before.before, first)
    words = [start, *start.onwards(end.i - start.i)]
    while any(word.text == ":" for word in words[: words.index(head)]):  # a speaker's label
        words.pop(0)
    while words[-1] is not head and _is_loose_end(words[-1]):
        words.pop()
    is_counted = head.before.lower == "of" and head.before.before.lower in _QUANTITIES
    return Core(words, head, is_counted)


def _is_inner_hyphen(word: Word) -> bool:
    is_glued = word.text == "-" and not word.gap and not word.after.gap
    return is_glued and word.before.is_word and word.after.is_word


def _is_loose_end(word: Word) -> bool:
    """A named entity may stop short: "Van der Loo of", "Hans the"."""
    is_function = word.text in PREPOSITIONS or word.text in ("the", "a", "an", "and")
    return is_function and not _is_inner_hyphen(word.before)


def _left_edge(head: Word, first: int) -> Word:
    start = head
    while modifiers := [each for each in start.children if first <= each.i < start.i]:
        if start is head:
            modifiers = [each for each in modifiers if each.dep in _BEFORE_HEAD]
        if not (modifiers := [each for each in modifiers if each.is_word or each.text == "$"]):
            break
        start = modifiers[0]
    # Whatever precedes "the" is of another phrase, unless it is "all" or the like.
    article = head.child("det")
    if article.lower == "the" and start.i < article.i < head.i and not head.child("predet"):
        start = start if start.lower in ("all", "both", "half") else article
    # The number of a section or caption: "Figure 1.5 Residents of the town"
    is_numbered = start.pos in ("NUM", "X") and "." in start.text and start is not head
    if is_numbered and start.after.pos == "NOUN" and start.after.text.istitle():
        start = start.after
    while start.before.i >= first and start.before.entity == head.entity >= 0:
        if start.before.text == ",":
            break
        start = start.before
    return start


def _name_end(head: Word, last: int) -> Word:
    """The end of "Henry VIII", "Bank of America" and "Figure 2"."""
    end = head
    for word in head.onwards(min(last - head.i, LONGEST)):
        is_in_name = word.entity == head.entity >= 0 and word.text not in ",(["
        is_joined = not word.gap and "-" in (word.text, word.before.text)
        is_label = word.head is head and word.dep == "nummod" and word.before is head
        if not (_ends_name(word) if word.dep == "case" else is_in_name or is_joined or is_label):
            break
        end = word if word.is_word else end
    return end


def _person_start(head: Word, start: Word) -> Word:
    """Of "poor old Mr. Lee" and "the reporter Ann Lee", the name and its titles."""
    word = head
    while word is not start and _is_in_name(word.before, head):
        word = word.before
    while word is not head and word.lower in _NAME_PARTICLES and not word.is_capitalised:
        if word.text != "-" and word.entity == head.entity:
            break
        word = word.after
    is_family = head.tag == "NNPS" or (head.lower.endswith("s") and word.before.lower == "the")
    # "this meddlesome Englishman" is no name, whatever the entity says.
    is_described = word is head and start.lower in ("a", "an", "this", "that")
    is_own = word.before is start and start.lower == "the"
    return start if is_family or is_described or is_own else word


def _follows_title(head: Word, start: Word) -> bool:
    return head is not start and head.before.is_capitalised and _is_title(head.before)


def _is_in_name(word: Word, head: Word) -> bool:
    """Entities often take in the word that opens the sentence: "Sometimes Lee"."""
    if word.lower in _NAME_PARTICLES:
        return True
    if not word.is_capitalised or (word.lower in STOP_WORDS and word.lower not in ("will", "may")):
        return False
    is_proper = word.pos == "PROPN" and not word.entity_type
    return word.entity == head.entity or is_proper or _is_title(word)


def _is_title(word: Word) -> bool:
    return bool(lists.TITLE(np.array([get_string_id(word.lower)], dtype=np.uint64))[0])


def _complement_end(head: Word, end: Word, last: int, depth: int = 0) -> Word:
    """Takes in "of Lisbon". Other prepositions only before a verb, where the parse is surest."""
    preposition = end.after
    noun = preposition.child("pobj")
    if depth > 1 or preposition.dep != "prep" or not preposition.i < noun.i <= last:
        return end
    is_subject = head.dep in ("nsubj", "nsubjpass") and head.i < head.head.i and not depth
    is_plain = preposition.lower in ("in", "on", "at", "from", "for", "with", "to", "about")
    if preposition.lower != "of" and not (is_subject and is_plain and head.pos == "NOUN"):
        return end
    # "the heirs of those who left" cannot end at "those".
    if noun.pos not in ("NOUN", "PROPN", "NUM") and noun.lower not in ("him", "her", "it", "them"):
        return end
    while noun.i < (conjunct := noun.child("conj")).i <= last:
        noun = conjunct
    stop = _complement_end(noun, _name_end(noun, last), last, depth + 1)
    taken = list(preposition.onwards(stop.i - preposition.i))
    is_simple = all(
        (w.is_word or w.text in "-$%'’&") and w.dep not in ("relcl", "acl") and w.tag[:1] != "W"
        for w in taken
    )
    is_short = len(taken) <= (7 if preposition.lower == "of" else 4)
    return stop if is_simple and is_short else end


def _unparsed(words: list[Word]) -> list[Core]:
    """Without a parse, a phrase ends at the first word that may open something else."""
    if len(words) > 1 and words[0].lower in _OPENERS:
        words = words[1:]
    is_list = any(word.lower == "and" for word in words)
    runs: list[list[Word]] = [[]]
    for word in words:
        run = runs[-1]
        if word.lower == "or":
            return []
        if is_list and word.lower in (",", "and"):
            runs += [[]] if run else []
            continue
        is_inside = word.is_word or word.text == "'" or (word.text == "-" and not word.gap)
        opens = word.lower in ARTICLES | PERSONAL | OWNERS and run and run[-1].lower != "of"
        is_function = word.lower in PREPOSITIONS | CLAUSE_WORDS and word.lower != "of"
        if not is_inside or opens or (run and is_function):
            if is_list:
                return []
            break
        is_verb = word.text.islower() and word.lower.endswith(("ing", "ed"))
        if is_verb and run and word.after.lower in PREPOSITIONS and run[-1].lower not in ARTICLES:
            break  # boys walking in a line
        run.append(word)
    heads = [next((w.before for w in run[1:] if w.lower == "of"), NOTHING) for run in runs]
    is_cut = not all(runs) or any(run[-1].lower in ("of", "those", "that") for run in runs)
    if is_cut or any(head.lower in _QUANTITIES for head in heads):
        return []
    return [Core(run, head or run[-1]) for run, head in zip(runs, heads, strict=True)]
