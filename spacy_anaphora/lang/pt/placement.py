"""Where a Portuguese noun phrase goes when it takes over from a clitic or from "seu"."""

import re
from collections.abc import Sequence

from ...document.words import NOTHING, Word
from ..rewriting import LONGEST, is_in_title, is_shouted
from .clitics import split_clitics
from .cores import POSSESSIVES, PREPOSITIONS, is_function_word, noun_end
from .inflection import PERSONAL, split

# The object of these verbs' clitic belongs to the verb after them: "não o pode ver".
_AUXILIARIES = re.compile(
    r"t(er|em|êm|ens|enh|emos|inh|ính|eve|iv|end)\w*|h(av|ouv|aj|á|ão|ei)\w*|"
    r"v(ou|ai|ais|amos|ão|em|êm|inh|eio|ier)\w*|i(a|am|r|rá|rão|ria|riam)|p[oôu]d\w+|poss[oa]m?|"
    r"dev\w+|qu(er|is)\w*|est(ar|á|ão|ou|av|ev|iv|ej|am)\w*|consegu\w+|costum\w+|tent\w+|"
    r"sa?b\w+|soub\w+|precis\w+|pretend\w+|começ\w+|continu\w+|acab\w+|volt\w+|cheg\w+|and\w+"
)
_PERFECT = re.compile(r"t(er|em|êm|ens|enh|emos|inh|ính|eve|iv|end)\w*|h(av|ouv|aj)\w*")
_COPULAS = re.compile(
    r"s(er|ou|ão|omos|ej|end|id)\w*|é|era|eram|foi|foram|fosse|fossem|for|est(á|ão|ar|ava|avam)"
)
_NON_FINITE = re.compile(r"\w+(ar|er|ir|ôr|ndo|ado|ido|ído)|feito|dito|visto|posto|escrito|aberto")
_OF_CLAUSES = re.compile(
    r"sab(er|e|em|emos|ia|iam)|sei|soube|di(z|zer|zem|zia|ziam|go|sse)|cr(er|ê|eio)"
)
_ADVERBS = frozenset("já ainda sempre nunca também então até mesmo".split())
_SET_PHRASES = frozenset(
    "por:vez por:lado por:turno por:parte a:ver a:tempo a:modo a:maneira a:bel-prazer "
    "por:causa a:vez em:tempo de:parte em:maioria em:totalidade".split()
)


def is_copula(verb: str) -> bool:
    return _COPULAS.fullmatch(verb) is not None


def governs_infinitive(word: Word) -> bool:
    is_verb = word.pos in ("VERB", "AUX") or _AUXILIARIES.fullmatch(word.lower) is not None
    return is_verb or word.lower in PREPOSITIONS


def stands_for_clause(verb: str, clitic: str) -> bool:
    """The "o" of "todos o sabem" is what was said, whatever it was linked to."""
    return clitic in ("o", "lo", "no") and _OF_CLAUSES.fullmatch(verb) is not None


def is_address(possessive: Word) -> bool:
    """The "seu" of "ande lá, seu tolo!" owns nothing."""
    noun, before = possessive.head, possessive.before
    is_apart = before.text == "," and noun.after.text in (",", "!") and noun is possessive.after
    is_called = is_apart and not noun.dep.startswith(("conj", "appos", "nsubj", "nmod"))
    return before.lower == "ó" or noun.dep == "vocative" or is_called


def is_said_beside(pronoun: Word, parts: Sequence[str]) -> bool:
    """In "Rui deteve-o" and "ao pé dele", Rui and the foot would only stutter."""
    last, before = parts[-1].split()[-1].lower(), pronoun.before
    before = before.before if before.lower == "não" else before
    is_bound = before.dep.startswith("nsubj") or split(pronoun.lower)[0] == "de"
    return before.lower == last and is_bound and pronoun.lower not in PERSONAL


def may_be_article(word: Word) -> bool:
    """Whether a supposed clitic "o" may open a noun phrase: "com o passar do tempo"."""
    verb, before = word.after, word.before
    if is_shouted(word) or not word.pos:
        return False
    if not before.is_word and word.is_capitalised:
        return True
    if "VerbForm=Inf" in verb.morph:
        return before.lower not in ("a", "de", "para", "por", "sem", "em", "ao", "não", "e", "ou")
    is_followed = "VerbForm=Fin" in verb.after.morph  # a chama passará
    is_drawn = before.lower in ("não", "nunca", "já", "quem", "ninguém", "também")
    is_tagged = word.pos == "PRON" or verb.pos in ("VERB", "AUX")
    return not is_drawn and (not is_tagged or (is_followed and word.pos != "PRON"))


def verb_group_end(verb: Word, form: str, *, is_dative: bool) -> Word:
    """The last verb of "tinha visto" or "está a ler", or the "fiel" of "é fiel".

    `form` is the first verb without its clitic. NOTHING if the clitic's own verb is unclear.
    """
    for _ in range(3):
        word = verb.after.after if verb.after.lower in _ADVERBS else verb.after
        if is_dative and (is_copula(form) or form.startswith(("parec", "fic"))):
            word = word.after if word.lower in ("muito", "mais", "tão", "pouco") else word
            if not word.pos and word.is_word and not is_function_word(word):
                return NOTHING
            if word.pos == "ADJ" or (word.pos == "VERB" and "VerbForm=Part" in word.morph):
                return word
        word = word.after if word.lower in ("a", "de", "que", "por") else word
        is_verb = word.pos in ("VERB", "AUX") and "VerbForm=Fin" not in word.morph
        if not (is_verb or (word.pos in ("", "ADJ") and _NON_FINITE.fullmatch(word.lower))):
            break
        if not (_AUXILIARIES.fullmatch(form) or verb.dep.startswith("aux")):
            break
        if word.pos == "ADJ" and not _PERFECT.fullmatch(form):
            break
        if split_clitics(word.lower):
            return NOTHING
        verb, form = word, word.lower
    return verb


def object_end(verb: Word) -> Word:
    """The "livro" of "deu um livro", if a short object closes the clause; else the verb.

    A pronoun that follows as the subject stays beside its verb.
    """
    if verb.after.lower in ("eu", "tu", "nós", *PERSONAL):  # disse-lhe eu
        return verb.after
    noun = verb.child("obj")
    if noun.pos != "NOUN" or not verb.i < noun.i <= verb.i + 3:
        return verb
    end = noun_end(noun, noun.i + 3)
    inside = list(verb.onwards(end.i - verb.i))
    is_plain = all(w.is_word and w.lower not in POSSESSIVES and w.dep != "case" for w in inside)
    is_last = end.after.text in ("", ".", "!", "?", ";") or end.after.lower in ("e", "mas")
    return (
        end
        if is_plain and is_last and all(w.i <= end.i or not w.is_word for w in noun.children)
        else verb
    )


def owned_end(possessive: Word) -> Word:
    """The word after which the owner goes: the "azul" of "a sua mochila azul"; or NOTHING."""
    noun, before = possessive.head, possessive.before.lower
    if f"{split(before)[0] or before}:{possessive.after.lower}" in _SET_PHRASES:
        return NOTHING
    if not possessive.dep:
        noun = possessive.after
        follows = noun.after
        is_of = "de" in (follows.lower, split(follows.lower)[0])
        is_closed = not follows.is_word or (is_function_word(follows) and not is_of)
        return noun if noun.is_word and not is_function_word(noun) and is_closed else NOTHING
    between = list(possessive.onwards(max(noun.i - possessive.i, 0)))
    if not 0 < len(between) <= 4 or noun.pos not in ("NOUN", "ADJ", "PROPN"):
        return NOTHING
    if noun.lower.startswith("própri") or noun.after.lower in ("dele", "dela", "deles", "delas"):
        return NOTHING  # "o seu próprio" has no noun, and "o seu assunto dele" has its owner
    if noun.head is possessive.before and noun.head.pos == "NOUN":  # os senhores seus parciais
        return NOTHING
    if is_in_title(noun) or not all(word.is_word for word in between):  # Sua Alteza, seu João
        return NOTHING
    end = noun_end(noun, noun.i + LONGEST)
    for _ in range(3):
        # "ponto de vista", "ministro das Finanças" and "pais e irmãos" are not cut apart.
        link, word = end.after, end.after.after
        is_bare = (
            word.pos == "NOUN" and link.head is word and not word.child("det", "nummod", "cop")
        )
        is_own = noun.i <= word.head.i <= end.i and word.dep in ("nmod", "conj")
        is_of = "de" in (link.lower, split(link.lower)[0]) and link.head is word
        stop = noun_end(word, word.i + LONGEST)
        is_closed = word.pos in ("NOUN", "PROPN") and all(w.i <= stop.i for w in word.children)
        if not is_own or not ((link.lower in ("de", "e") and is_bare) or (is_of and is_closed)):
            break
        end = stop
    after = end.after
    # "seu irmão João" would become "o irmão do Pedro João".
    is_named = after.pos in ("PROPN", "NUM") or (after.text in ('"', "«", "“") and bool(after.gap))
    is_cut = after.pos in ("ADJ", "NOUN") and not after.children and after.lower not in PREPOSITIONS
    # "a sua marca de artigos do lar" cannot be cut after "artigos".
    is_cut |= split(after.lower)[0] == "de" and noun.i < after.head.head.i <= end.i
    return (
        NOTHING if is_named or is_cut or (after.text in "-/" and after and not after.gap) else end
    )
