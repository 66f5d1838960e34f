"""Resolved text in Spanish."""

import re
import unicodedata
from collections.abc import Sequence

from ...document.annotation import Kind
from ...document.words import NOTHING, Place, Word
from ..rewriting import LONGEST, Change, Wording, is_in_title
from . import forms
from .clitics import bare_verb, split_clitics
from .forms import CONTRACTIONS, DATIVES, DEFINITE, DEMONSTRATIVES, POSSESSIVES, STRONG
from .wording import Wordings, complement_end, find_cores, noun_end

_EMPHATIC = re.compile("(mism|sol|tod)[oa]s?|dos|tres|amb[oa]s")
_SET_PHRASES = frozenset(
    "a:vez por:parte en:día en:momento en:mayoría en:totalidad a:juicio a:modo a:manera a:pesar "
    "en:caso a:entender en:conjunto de:parte por:cuenta".split()
)
# "No lo sabe" and "no lo es" point to no thing, whatever they were linked to.
_OF_CLAUSES = frozenset("ser estar parecer saber decir creer".split())
_INTERROGATIVES = frozenset("qué cuándo dónde adónde cómo cuánto cuál quién".split())
_BETWEEN_VERBS = ("a", "de", "que", "por")


class Rewriter(Wordings):
    before_verb = frozenset(
        "no nunca jamás ya también tampoco todavía aún siempre sólo solo apenas casi "
        "se me te nos os le les lo la los las".split()
    )

    def replace(self, anaphor: Place, kind: Kind, wording: Wording) -> Sequence[Change]:
        word, form = anaphor.last, forms.pronoun_of(anaphor)
        if kind in (Kind.NAME, Kind.NOMINAL):
            return self._replace_phrase(anaphor, kind, wording)
        if is_in_title(word) or not word.dep:
            return ()
        if kind == Kind.POSSESSIVE:
            return self._replace_possessive(word, wording)
        if form not in STRONG and form not in DEMONSTRATIVES:
            return self._replace_clitic(word, form, wording)
        is_modified = word.child("nmod", "acl", "amod") or _EMPHATIC.fullmatch(word.after.lower)
        if is_modified or (word.before.lower == "a" and _has_accusative(word.head)):  # lo vi a él
            return ()
        return [self._replace_words(word, word, wording)]

    def complete(self, anaphor: Place, source: Place) -> Sequence[Change]:
        article, found = anaphor.first, find_cores(source)
        if not forms.is_lone_article(anaphor) or len(found) != 1 or found[0].head.pos != "NOUN":
            return ()
        noun = found[0].head
        if forms.article_for(forms.features_of(noun), noun.lower) not in _articles(article):
            return ()
        added = self.cased(f" {self.unmarked(noun, is_name=False)}", article)
        return [Change(article.end, article.end, added)]

    def inverted_place(self, first: Word, verb: Word) -> Word:
        """Also in a question: "¿Qué ha comprado Ana?"."""
        if _INTERROGATIVES & {first.before.lower, first.before.before.lower}:
            return _last_verb(verb)
        return super().inverted_place(first, verb)

    def _replace_words(self, first: Word, last: Word, wording: Wording) -> Change:
        preposition = CONTRACTIONS.get(first.lower, "")
        if not preposition and first.before.lower in CONTRACTIONS.values():
            first, preposition = first.before, first.before.lower
        return self.change(first, last, self.after(preposition, wording))

    def _replace_phrase(self, anaphor: Place, kind: Kind, wording: Wording) -> Sequence[Change]:
        """Only "la empresa" or "Gil", standing alone as a subject or complement."""
        core = find_cores(anaphor)[0]
        first, head = core.words[0], core.head
        is_definite = first.lower in DEFINITE or first.lower in DEMONSTRATIVES
        is_bare = all(first.i <= w.i < head.i or w.dep in ("case", "punct") for w in head.children)
        is_bare &= len(core.words) == 1 + is_definite and (is_definite or kind == Kind.NAME)
        is_argument = head.dep in ("nsubj", "obj", "obl", "nmod") and not head.child("cop")
        said = wording.parts[0].lower().split()[is_definite:]
        if not (is_bare and is_argument) or said == [head.lower]:
            return ()
        change = self._replace_words(first, head, wording)
        is_inside = change.start == head.start and not head.may_open
        return [change._replace(text=self.after("", wording)) if is_inside else change]

    def _replace_clitic(self, word: Word, form: str, wording: Wording) -> Sequence[Change]:
        """ "lo vio" to "vio a Luis". A dative stays beside its phrase: "le habló a Luis"."""
        host = split_clitics(word.lower) if word.lower != form else None
        verb = word if host else word.after
        end = _last_verb(verb) if host or verb.pos in ("VERB", "AUX") else NOTHING
        if not end or (end is not verb and forms.host_of(end)) or _is_doubled(end, form):
            return ()
        if form in DATIVES:
            end = _short_object_end(end)
            return [Change(end.end, end.end, self.cased(f" {self.after('a', wording)}", verb))]
        others = "".join(each.word for each in host.clitics[:-1]) if host else word.before.lower
        people = {self.is_person[part] for part in wording.parts}
        is_clause = form == "lo" and end.lemma.split()[0] in _OF_CLAUSES
        # Without "lo", the "se" of "se lo dio" would be "le", and that of "se lo comió" would stay.
        if others == "se" or None in people or is_clause or end.i < end.child("nsubj").i:
            return ()
        added = self.cased(f" {self.after('a' * (True in people), wording)}", verb)
        if not host:
            return [self.drop(word), Change(end.end, end.end, added)]
        bare = bare_verb(host.stem, others)
        if not unicodedata.is_normalized("NFC", word.text):
            bare = unicodedata.normalize("NFD", bare)
        if end is word:
            return [self.change(word, word, bare + added)]
        return [self.change(word, word, bare), Change(end.end, end.end, added)]

    def _replace_possessive(self, word: Word, wording: Wording) -> Sequence[Change]:
        """ "su casa" to "la casa de Ana"."""
        noun, before = word.head, word.before
        between = list(word.onwards(max(noun.i - word.i, 0)))
        if noun.pos != "NOUN" or not 0 < len(between) <= 3 or not all(w.is_word for w in between):
            return ()
        if f"{before.lower}:{word.after.lower}" in _SET_PHRASES or is_in_title(noun):
            return ()
        features = forms.features_of(noun)[0], POSSESSIVES[word.lower]
        article, last = forms.article_for(features, word.after.lower), noun.i + LONGEST
        end = complement_end(noun_end(noun, last), last, bare=True)
        # "su hermano Juan" would become "el hermano de Ana Juan".
        is_named = noun.child("appos").before is noun or end.after.pos in ("PROPN", "NUM", "ADJ")
        if not article or is_named or before.lower in forms.DETERMINERS:
            return ()
        owner = Change(end.end, end.end, self.cased(f" {self.after('de', wording)}", end))
        return [self._replace_words(word, word, Wording((article,))), owner]


def _articles(article: Word) -> tuple[str, ...]:
    return ("el",) if article.lower in CONTRACTIONS else (article.lower,)


def _last_verb(verb: Word) -> Word:
    """The "visto" of "ha visto", or the "leer" of "va a leer": the verb that owns the object."""
    for _ in range(3):
        word = verb.after.after if verb.after.lower in _BETWEEN_VERBS else verb.after
        is_helped = verb.head is word and verb.dep in ("aux", "cop") and word.pos != "NOUN"
        is_governed = word.head is verb and word.dep == "xcomp" and word.pos in ("VERB", "AUX")
        # In "lo vio salir", the clitic is the first verb's own.
        is_perceived = verb.lemma in (
            "ver",
            "oír",
            "dejar",
            "hacer",
            "obligar",
            "ayudar",
            "invitar",
        )
        if not (is_helped or (is_governed and not is_perceived)):
            break
        verb = word
    return verb


def _has_accusative(verb: Word) -> bool:
    host = forms.host_of(verb)
    clitics = [each.word for each in host.clitics] if host else []
    clitics += [each.lower for each in verb.children if each.pos == "PRON"]
    return not forms.ACCUSATIVES.keys().isdisjoint(clitics)


def _is_doubled(verb: Word, clitic: str) -> bool:
    """ "le habló a Ana", "el libro lo compró", "lo sabe todo"."""
    phrases = [w for w in verb.children if w.dep in ("obj", "iobj", "obl", "obl:arg")]
    phrases = [w for w in phrases if w.lower not in Rewriter.before_verb]
    marked = [w for w in phrases if w.child("case").lower in ("a", "al")]
    if clitic in DATIVES:
        return bool(marked) or verb.after.lower in ("a", "al")
    is_object = any(w.dep == "obj" and (w.i < verb.i or w.pos == "PRON") for w in phrases)
    return is_object or verb.after.lower.startswith("tod") or any(w.pos == "PRON" for w in marked)


def _short_object_end(verb: Word) -> Word:
    """The "libro" of "dio un libro", if a short object closes the sentence; else the verb."""
    noun = next((w for w in verb.children if w.dep == "obj" and w.pos == "NOUN"), NOTHING)
    end = noun_end(noun, noun.i + 2) if verb.i < noun.i <= verb.i + 2 else verb
    return end if end.after.text in ("", ".", "!", "?", ";") else verb
