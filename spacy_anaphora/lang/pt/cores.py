"""The core of a Portuguese noun phrase: its determiner, its noun, and what closely follows."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...document.words import NOTHING, Place, Word
from ..rewriting import LONGEST, conjuncts_of, cores_of, is_shouted
from .clitics import split_clitics
from .inflection import ARTICLES, DEMONSTRATIVES, INDEFINITES, PERSONAL, split

_READ = 60
POSSESSIVES = {"seu": "o", "sua": "a", "seus": "os", "suas": "as"}
OTHER_POSSESSIVES = frozenset(
    "meu minha meus minhas teu tua teus tuas nosso nossa nossos nossas vosso vossa".split()
)
DETERMINERS = frozenset([*ARTICLES, *DEMONSTRATIVES, *INDEFINITES])
PREPOSITIONS = frozenset(
    "a ante após até com contra de desde em entre para perante por sem sob sobre como".split()
)
FUNCTION_WORDS = PREPOSITIONS | DETERMINERS | PERSONAL.keys() | POSSESSIVES.keys()
FUNCTION_WORDS |= set(
    "e ou mas que quem onde qual quais cujo cuja se não lhe lhes me te eu tu nós você vocês si "
    "comigo contigo consigo conosco connosco isso isto aquilo tudo nada algo alguém ninguém "
    "êle êles elle elles ella ellas".split()
)
# In capitals, the parser takes a verb for more of the name: "A CAMILA LIGOU".
_PAST_ENDINGS = ("ou", "iu", "deu", "veu", "beu", "ceu", "aram", "eram", "iram", "ava", "avam")
_DEGREES = frozenset("mais menos muito tão".split())


@dataclass(frozen=True)
class Core:
    """`determiner` is without a fused preposition, and is not among `words`."""

    determiner: str
    words: Sequence[Word]
    head: Word


def is_function_word(word: Word) -> bool:
    return split(word.lower)[1] in FUNCTION_WORDS


def find_cores(place: Place) -> list[Core]:
    """One for each conjunct. None at all if the phrase has no shape that can be repeated."""
    words = place.words(_READ)
    while len(words) > 1 and (not words[0].is_word or _is_preposition(words[0])):
        words = words[1:]
    heads = conjuncts_of(words)
    if not heads:
        return _unparsed(words)
    if any(w.dep == "cc" and w.head in heads[1:] and w.lower != "e" for w in words):
        return []
    return cores_of(heads, words, _core)


def noun_end(noun: Word, last: int) -> Word:
    """The end of a noun with its name and adjectives: "vida pessoal e profissional"."""
    letter = noun.after  # "bloco A", of which the mention may have only the noun
    is_lettered = len(letter.text) == 1 and letter.is_capitalised and "\n" not in letter.gap
    if is_lettered and noun.pos == "NOUN" and noun.text.islower():
        return letter
    end = noun
    for word in noun.onwards(min(last - noun.i, LONGEST)):
        is_in_name = word.entity == noun.entity >= 0 and noun.is_capitalised and word.is_word
        is_flat = word.dep.startswith(("flat", "compound")) and noun.i <= word.head.i <= end.i
        is_adjective = word.dep in ("amod", "conj") and noun.i <= word.head.i <= end.i
        is_adjective &= word.pos == "ADJ" or (word.dep == "amod" and word.is_word)
        # "medalha dourada"
        is_adjective |= "VerbForm=Part" in word.morph and word.head is noun and not word.children
        # "cheia de flores" cannot be cut after "cheia".
        is_adjective &= not word.child("obl", "nmod", "xcomp", "advcl", "obl:agent", "ccomp")
        if _is_shouted_verb(word):
            break
        is_label = word.pos == "NUM" and word.head is noun is word.before  # anos 60
        if is_in_name or (is_flat and word.is_word) or is_adjective or is_label:
            end = end if is_function_word(word) else word
        elif word.before is not end or not (word.lower in _DEGREES or word.lower == "e"):
            break
    return end


def _is_shouted_verb(word: Word) -> bool:
    return is_shouted(word) and word.lower.endswith(_PAST_ENDINGS)


def is_mistaken_verb(noun: Word) -> bool:
    """Taggers make nouns of "pedir-lhe-emos", of "aproximar- se" and of an opening "Parava"."""
    is_opening = noun.may_open and not noun.entity_type and noun.lower.endswith(("ava", "avam"))
    has_clitic = noun.text.endswith("-") or split_clitics(noun.lower) is not None
    return is_opening or (has_clitic and noun.text[1:].islower())


def _is_preposition(word: Word) -> bool:
    """ "A" before a common noun is taken for the article, which such a noun seldom lacks."""
    if word.lower == "a":
        return word.pos == "ADP" and (word.after.is_capitalised or word.after.lower[-1:] == "s")
    return word.lower in PREPOSITIONS


def _core(head: Word, first: int, last: int) -> Core:
    start = head
    while start.before.i >= first and _is_before_noun(start.before, head):
        start = start.before
    end = noun_end(head, last)
    name = end.after
    # "o ministro Rui Costa" is kept whole; a name between commas is an apposition.
    is_named = name.pos == "PROPN" and name.i <= last and head.i <= name.head.i <= end.i
    if is_named and not _is_shouted_verb(name):
        end = noun_end(name, last)
    elif head.entity_type != "PER":
        end = _complement_end(end, head, last)
    while end.i > head.i and _is_loose_end(end):
        end = end.before
    return _with_determiner([start, *start.onwards(end.i - start.i)], head)


def _is_loose_end(word: Word) -> bool:
    """A named entity may stop short: "os Deputados do PSD e do". And no adverb ends a phrase."""
    is_adverb = word.lower == "consigo" or (word.lower.endswith("amente") and word.pos != "NOUN")
    is_link = split(word.lower)[1] in PREPOSITIONS | DETERMINERS | {"e"}
    return word.text.islower() and (is_link or is_adverb)


def _is_before_noun(word: Word, head: Word) -> bool:
    if word.entity == head.entity >= 0 and head.is_capitalised:
        return True
    is_modifier = word.dep in ("det", "amod", "nummod", "advmod", "flat:name", "compound")
    is_own = word.head is head or (word.i < word.head.i < head.i)
    is_adverb = word.dep == "advmod" and word.head is head
    return word.is_word and is_modifier and is_own and not is_adverb


def _with_determiner(words: list[Word], head: Word) -> Core:
    """The determiner may lie just outside the mention, fused with a preposition or not."""
    first, before = words[0], words[0].before
    if (
        "Number=Plur" in head.morph
        and head.lower.endswith("s")
        and "a" in (first.lower, before.lower)
    ):
        return Core("", words[first.lower == "a" :], head)  # the preposition of "a mães"
    is_own = first.is_capitalised and not first.may_open and first.entity == head.entity >= 0
    if first is not head and split(first.lower)[1] in DETERMINERS and not is_own:
        return Core(split(first.lower)[1], words[1:], head)
    word = split(before.lower)[1]
    is_article = word in DETERMINERS and not _is_preposition(before) and before.pos != "PRON"
    # Without a parse, the "a" of "deu a Ana" may be either.
    if before.lower == "a" and not before.dep and head.is_capitalised:
        is_article = not before.before.is_word or is_function_word(before.before)
    return Core(word if is_article else "", words, head)


def _complement_end(end: Word, head: Word, last: int, depth: int = 0) -> Word:
    """Takes in "de Lisboa" and "da vizinha"."""
    preposition, noun = end.after, end.after.head
    is_of = "de" in (preposition.lower, split(preposition.lower)[0])
    if not is_of or preposition.i > last or depth > 1:
        return end
    if split(preposition.lower)[1] in PERSONAL:  # o pai dele
        return preposition
    if not preposition.i < noun.i <= min(last, preposition.i + 4) or noun.pos == "VERB":
        return end
    if head.pos == "PROPN" and not noun.is_capitalised:  # "McCartney de volta" is no name
        return end
    between = list(preposition.onwards(noun.i - preposition.i))
    if any(not w.is_word or w.lower in POSSESSIVES or w.pos == "PRON" for w in between):
        return end
    stop = noun_end(noun, last)
    if stop.after.lower == "e" and stop.after.head.head is noun and stop.after.head.i <= last:
        stop = noun_end(stop.after.head, last)
    stop = _complement_end(stop, noun, last, depth + 1)
    return stop if stop.i - head.i <= 8 else end


def _unparsed(words: list[Word]) -> list[Core]:
    """Without a parse, a phrase ends at the first function word other than "de"."""
    is_list = any(word.lower == "e" for word in words)
    runs: list[list[Word]] = [[]]
    for word in words:
        run = runs[-1]
        if is_list and word.lower in (",", "e"):
            runs += [[]] if run else []
            continue
        has_noun = any(not is_function_word(each) for each in run)
        is_of = "de" in (word.lower, split(word.lower)[0])
        if not word.is_word or (has_noun and is_function_word(word) and not is_of):
            if is_list or word.lower == "ou":
                return []
            break
        run.append(word)
    cores = []
    for run in runs:
        owners = OTHER_POSSESSIVES
        head = next((w for w in run if not is_function_word(w) and w.lower not in owners), NOTHING)
        if not head or (is_function_word(run[-1]) and split(run[-1].lower)[1] not in PERSONAL):
            return []
        cores.append(_with_determiner(run, head))
    return cores
