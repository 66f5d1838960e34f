"""What the words around an English pronoun say about it, and whether it can be replaced."""

from ...document.annotation import Kind
from ...document.words import NOTHING, Word
from ..rewriting import is_in_title, is_shouted
from . import inflection
from .cores import ARTICLES, CLAUSE_WORDS, OWNERS, PERSONAL, PREPOSITIONS

HUMAN = frozenset("he him his she her hers".split())
_FLOATING = frozenset("all both each two three".split())
# After these, "her" may be an object although a noun or verb follows: "gave her tea", "let her go".
_TWO_COMPLEMENTS = tuple(
    "giv gave tell told show send sent offer hand bring brought ask call let mak made help see saw "
    "hear watch keep kept find found leav left wish buy bought teach taught pay paid".split()
)
_ADVERBS = frozenset("again away back down here home now out so there today too very".split())
_OF_PLACE = frozenset("with about around behind before beside".split())
_CLAUSE_LENGTH = 30
SUBJECTS = ("nsubj", "nsubjpass")


def use_of_her(word: Word) -> Kind:
    """An object or an owner; UNKNOWN where the tagger and the parser differ."""
    after = word.after
    is_quoted = after.text in ('"', "“", "‘") and after.gap and not after.after.gap
    ends_phrase = after.lower in PREPOSITIONS | ARTICLES | OWNERS | CLAUSE_WORDS | PERSONAL
    is_joined = after.after.text == "-" and not after.after.gap  # her in-laws
    if (not after.is_word and not is_quoted and after.text != "$") or after.lower == "and":
        return Kind.PERSONAL
    if ends_phrase and not is_joined:
        return Kind.PERSONAL
    if word.dep:
        # Nobody else gets the flowers in "gave her flowers", though parsers make them hers.
        verb = word.before
        has_receiver = any(w.dep == "dative" or w.lower == "to" for w in word.onwards(8))
        if verb.lemma in ("give", "hand", "offer") and word.dep == "poss" and not has_receiver:
            return Kind.UNKNOWN
        if (word.tag == "PRP$") != (word.dep == "poss"):
            return Kind.UNKNOWN
        return Kind.POSSESSIVE if word.dep == "poss" else Kind.PERSONAL
    is_open = word.before.lower.startswith(_TWO_COMPLEMENTS) or after.lower in _ADVERBS
    return Kind.UNKNOWN if is_open or after.lower.endswith("ly") else Kind.POSSESSIVE


def names_nothing(word: Word) -> bool:
    """Whether the word stands for no entity of its own here, whatever it was linked to."""
    before, after = word.before, word.after
    is_joined = (before.text in ("/", "-") or before.is_word) and not word.gap
    is_joined = is_joined or (after.text in ("/", "-") and not after.gap and after.after.is_word)
    is_either = any(  # he or she
        one.lower in ("or", "/") and other.lower in HUMAN and word.lower in HUMAN
        for one, other in ((after, after.after), (before, before.before))
    )
    if is_joined or is_either or is_in_title(word) or (word.text == "IT" and not is_shouted(word)):
        return True
    return word.lower == "it" and _stands_for_clause(word)


def is_fixed(word: Word, kind: Kind) -> bool:
    """Whether only a pronoun can stand here."""
    before, after = word.before, word.after
    if names_nothing(word):
        return True
    if after.lower == "'s" and word.lower not in ("he", "she", "it", "that"):  # her's
        return True
    if kind == Kind.POSSESSIVE:
        is_alone = after.lower == "own" and (word.head is after or not after.after.is_word)
        return (
            (is_alone and before.lower in ("on", "of"))  # on his own
            or (after.lower in ("way", "stride") and before.lemma in ("make", "find", "on", "in"))
            or (after.lower in ("best", "utmost") and word.head is after)  # did his best
            or (after.lower in ("majesty", "highness", "lordship", "ladyship", "excellency"))
            or (word.lower == "its" and after.lower in ("a", "an", "the", "not"))  # a slip for it's
        )
    if kind == Kind.DEMONSTRATIVE and (
        word.dep not in (*SUBJECTS, "dobj", "pobj") or word.children or word.tag != "DT"
    ):
        return True
    helper = before.before if before.lower in ("n't", "not") else before
    is_helper = helper.pos in ("AUX", "") or helper.lemma in ("do", "have")
    is_tag = is_helper and helper.before.text == "," and after.lower in ("?", "not")
    return bool(
        is_tag  # isn't it?
        or (before.pos == "ADJ" and before.head is word)  # poor him
        or (after.lower in ("who", "whom") and word.dep != "attr")  # he who laughs last
        or (word.lower == "them" and after.lower in _FLOATING and after.head.i <= after.i)
        or (word.lower == "them" and word.dep == "det")
        or (word.lower == "it" and after.lower == "all")
        or (word.dep in ("dobj", "dative") and after.lower in ("me", "him", "us", "them"))
        or (word.dep == "appos" and before.text != ",")
    )


def _stands_for_clause(word: Word) -> bool:
    """ "It is important that we leave", whatever "it" was linked to."""
    adjective = word.head.child("acomp") if word.dep == "nsubj" else NOTHING
    return adjective.after.lower in ("that", "whether") and adjective.after.dep == "mark"


def is_said_beside(word: Word, phrase: str) -> bool:
    """ "It was Tom", "My dad, he left" and "Ann took it with her" would only stutter."""
    last = phrase.split()[-1].lower()
    if word.dep == "pobj" and word.before.lower in _OF_PLACE and word.head.head.pos == "VERB":
        subject = word.head.head.child(*SUBJECTS).lower
        if subject in (last, {"him": "he", "her": "she", "them": "they"}.get(word.lower)):
            return True
    verb = word.head.head if word.dep == "pobj" else word.head
    if word.dep in ("dobj", "pobj") and verb.child(*SUBJECTS).lower == last == verb.before.lower:
        return True  # "Lee thanked him" is of another Lee, or the link is wrong
    predicate = word.head.child("attr") if word.dep == "nsubj" else NOTHING
    noun = word.before.before if word.before.text == "," else word.before
    is_loose = noun.head in (word.head, noun) and noun.dep in ("nsubj", "npadvmod", "dep", "ROOT")
    is_same = predicate.lower == last and predicate.pos == "PROPN"
    return is_same or (word.dep in SUBJECTS and is_loose and noun.lower == last)


def made_singular(word: Word) -> dict[Word, str] | None:
    """New forms for the verbs of a "they" that stands for one; None if that is not enough."""
    if word.lower in ("them", "'em") or word.child("conj") or word.dep == "conj":
        return {}
    if word.dep not in SUBJECTS:
        return {} if word.dep in ("dobj", "pobj") and word.lower != "they" else None
    clause = word.head.children
    near = [*word.onwards(2), *clause, *(each.child("pobj") for each in clause)]
    if any(each.lower in ("themselves", "all", "both", "each", "together") for each in near):
        return None
    is_mutual = any(each.lower == "other" and each.before.lower == "each" for each in near)
    if is_mutual or word.head.child("attr").tag in ("NNS", "NNPS"):
        return None
    verbs, forms = inflection.finite_verbs(word), {}
    for each in word.onwards(_CLAUSE_LENGTH):
        if each.dep in SUBJECTS:
            break
        # The parser may join the "want" of "they worry about rent and want advice" to "rent".
        is_astray = each.head.pos not in ("VERB", "AUX") and each.tag in ("VB", "VBP")
        if each.before.lower == "and" and is_astray:
            return None
    for verb in verbs:
        # Taggers take the "watch" of "they hurry home and watch" for an infinitive.
        is_present = verb.tag == "VBP" or (verb.tag == "VB" and verbs[0].tag == "VBP")
        if verb.lower in ("are", "were", "'re", "'ve") or (is_present and verb.lower != "be"):
            if verb.lower != "ai":
                forms[verb] = inflection.third_singular(verb.lower)
        elif verb.tag not in ("VBD", "MD") and verb.lower != "'d":
            return None
    return forms
