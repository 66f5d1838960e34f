"""Resolved text in Portuguese."""

import re
import unicodedata
from collections.abc import Sequence

from ...document.annotation import Kind
from ...document.words import Place, Word
from ..base import Number
from ..rewriting import Change, Wording, is_in_title
from . import cores, inflection, placement
from .clitics import Host, split_clitics
from .cores import POSSESSIVES, find_cores, is_function_word
from .forms import ACCUSATIVE, DATIVES, core_features, is_lone_article, pronoun_of
from .inflection import ARTICLES, DEMONSTRATIVES, PERSONAL, split
from .wording import Wordings

_BEFORE_NOUN = re.compile(
    "(outr|mesm|própri|únic|últim|próxim|primeir|segund|terceir|quart)[oa]s?|(melh|pi)or(es)?|demais"
)
_FUSING = ("de", "em", "a", "por")
_PARTS = re.compile(r"u(m|ma|ns|mas)|(algu|nenhu)\w+|(muit|vári|pouc|tod|outr)[oa]s?|qual|maioria")
# A pronoun before these words cannot become a noun phrase: "ele próprio", "eles dois".
_EMPHATIC = re.compile("(própri|mesm)[oa]s?|dois|duas|três")
# After these, "a" is a preposition although "sua" follows: "devido a sua idade".
_BEFORE_TO = frozenset("devido graças junto quanto relação frente direção direcção face".split())


class Rewriter(Wordings):
    before_verb = frozenset(
        "não nunca jamais já também ainda sempre só apenas quase mal "
        "se me te nos vos lhe lhes o a os as lho lha".split()
    )

    def replace(self, anaphor: Place, kind: Kind, wording: Wording) -> Sequence[Change]:
        word, form = anaphor.last, pronoun_of(anaphor)
        if kind in (Kind.NAME, Kind.NOMINAL):
            return self._replace_phrase(anaphor, kind, wording)
        if is_in_title(word):
            return ()
        if kind == Kind.PERSONAL and placement.is_said_beside(word, wording.parts):
            return ()
        if kind == Kind.POSSESSIVE:
            return self._replace_possessive(word, wording)
        if host := split_clitics(word.lower):
            return self._replace_enclitic(word, host, form, wording)
        if form in DATIVES or ACCUSATIVE.fullmatch(form):
            return self._replace_proclitic(word, wording)
        before, after = word.before, word.after
        is_counted = _PARTS.fullmatch(before.lower) or before.pos == "NUM"
        is_plain = len(wording.parts) == 1 and wording.parts[0].split()[0] in cores.DETERMINERS
        if _EMPHATIC.fullmatch(after.lower) or (is_counted and not is_plain):  # um deles
            return ()
        if after.text == "/" or before.text == "/" or (kind != Kind.PERSONAL and not word.dep):
            return ()
        if kind == Kind.DEMONSTRATIVE and word.child("nmod", "acl:relcl", "acl", "amod"):
            return ()
        return [self._replace_words(word, word, wording)]

    def complete(self, anaphor: Place, source: Place) -> Sequence[Change]:
        article, found = anaphor.first, find_cores(source)
        # Taggers take the "vermelho" of "o vermelho" for a noun; the link knows better.
        is_marked = article is anaphor.last and article.after.pos in ("ADJ", "NOUN")
        is_lone = is_lone_article(anaphor) or (is_marked and split(article.lower)[1] in ARTICLES)
        if not is_lone or len(found) != 1 or _BEFORE_NOUN.fullmatch(article.after.lower):
            return ()
        gender, number = ARTICLES[split(article.lower)[1]]
        head = found[0].head
        own_gender, own_number = core_features(found[0])
        is_named = head.pos == "PROPN" and found[0].determiner and len(found[0].words) > 1
        is_named = is_named and head.entity_type != "PER" and head.after.pos != "PROPN"
        is_noun = head.pos in ("NOUN", "") or (is_named and article.after.lower.startswith("d"))
        if not is_noun or is_function_word(head) or gender != own_gender or not own_number:
            return ()
        noun: str | None = self.unmarked(head, is_name=head.pos == "PROPN")
        if noun and number == Number.PLURAL != own_number:
            noun = inflection.plural(noun)
        elif noun and number != own_number:
            noun = head.lemma if inflection.plural(head.lemma) == noun else None
        return [Change(article.end, article.end, self.cased(f" {noun}", article))] if noun else ()

    def _replace_words(self, first: Word, last: Word, wording: Wording) -> Change:
        """A preposition in or before the words fuses with the new article."""
        preposition, before = split(first.lower)[0], first.before
        # "antes de ele sair": the preposition belongs to the verb, and stays apart.
        is_subject = last.dep.startswith("nsubj") and before.head is not last
        if not preposition and before.lower in _FUSING and not is_subject:
            first, preposition = before, before.lower
        return self.change(first, last, self._after(preposition, wording))

    def _replace_phrase(self, anaphor: Place, kind: Kind, wording: Wording) -> Sequence[Change]:
        """Only "a empresa" or "Costa", standing alone as a subject or complement."""
        core = find_cores(anaphor)[0]
        head, first = core.head, core.words[0].before if core.determiner else core.words[0]
        is_bare = all(first.i <= w.i < head.i or w.dep in ("case", "punct") for w in head.children)
        is_definite = core.determiner in ARTICLES or core.determiner in DEMONSTRATIVES
        is_argument = head.dep.startswith(("nsubj", "obj", "obl", "nmod")) and not head.child("cop")
        if not (is_bare and is_argument and len(core.words) == 1):
            return ()
        if wording.parts[0].lower().removeprefix(core.determiner).strip() == head.text.lower():
            return ()
        if kind == Kind.NOMINAL and not is_definite:
            return ()
        change = self._replace_words(first, head, wording)
        is_inside = change.start == head.start and not head.may_open
        return [change._replace(text=self._after("", wording)) if is_inside else change]

    def _replace_enclitic(
        self, word: Word, host: Host, form: str, wording: Wording
    ) -> Sequence[Change]:
        """ "comprá-lo" to "comprar o casaco", and "deu-se-lhe" to "deu-se ao Rui"."""
        if len(host.clitics) == 1:
            is_governed = placement.governs_infinitive(word.before)
            verb = inflection.bare_verb(host, is_infinitive=is_governed)
        else:
            verb = word.lower[:-1].removesuffix("lh").removesuffix("lhe")[:-1]
            verb = verb if word.lower == f"{verb}-{form}" and form in DATIVES else None
        if verb is None:
            return ()
        end = self._object_place(word, verb, form)
        if not end:
            return ()
        if not unicodedata.is_normalized("NFC", word.text):
            verb = unicodedata.normalize("NFD", verb)
        added = " " + self._after("a" if form in DATIVES else "", wording)
        if end is word:
            return [self.change(word, word, verb + added)]
        return [self.change(word, word, verb), Change(end.end, end.end, self.cased(added, word))]

    def _replace_proclitic(self, word: Word, wording: Wording) -> Sequence[Change]:
        """ "não a atendeu" to "não atendeu a Camila"."""
        verb = word.after
        if not verb.is_word or is_function_word(verb) or "-" in verb.text:
            return ()
        if word.lower not in DATIVES and placement.may_be_article(word):
            return ()
        end = self._object_place(verb, verb.lower, word.lower)
        if not end:
            return ()
        added = " " + self._after("a" if word.lower in DATIVES else "", wording)
        return [self.drop(word), Change(end.end, end.end, self.cased(added, verb))]

    def _object_place(self, verb: Word, form: str, clitic: str) -> Word | None:
        is_dative = clitic in DATIVES
        end = placement.verb_group_end(verb, form, is_dative=is_dative)
        after = end.after
        is_doubled = after.lower == "a" and after.after.lower in (*PERSONAL, "todos", "ambos")
        if is_doubled or after.lower in ("ambos", "ambas"):  # viu-o a ele
            return None
        if is_dative and after.after.lower in ("cima", "baixo"):  # caiu-lhe em cima
            return None
        if placement.stands_for_clause(form if end is verb else end.lower, clitic):
            return None
        if not is_dative:
            # In "não o é", "o" is a predicate. In "como o fez o Rui", two phrases would collide.
            subject = end.child("nsubj")
            is_inverted = end.i < subject.i <= end.i + 3
            fronted = end.child("obj", "dislocated")  # o primeiro queimei-o
            is_inverted |= fronted.i < verb.i and fronted.pos in ("NOUN", "PROPN", "ADJ")
            if placement.is_copula(form if end is verb else end.lower) or is_inverted:
                return None
        return placement.object_end(end) if is_dative and end else end

    def _replace_possessive(self, word: Word, wording: Wording) -> Sequence[Change]:
        """ "a sua mochila" to "a mochila do Pedro"."""
        before, owner = word.before, self._after("de", wording)
        if word.after.lower in ("e", "ou") or before.lower == "ou":  # seu e meu
            return ()
        if placement.is_address(word):
            return ()
        is_last = not word.after.is_word or is_function_word(word.after)
        is_last &= word.after.lower != "eu"  # o seu eu
        if is_last and not word.after.text.startswith(('"', "«", "“")):
            # "é seu", "um amigo seu", "o seu"
            is_held = placement.is_copula(before.lower) or before.pos == "NOUN"
            is_held |= split(before.lower)[1] == POSSESSIVES[word.lower] and before.lower != "a"
            return [self.change(word, word, owner)] if is_held else ()
        end = placement.owned_end(word)
        if not end:
            return ()
        article = POSSESSIVES[word.lower]
        determiner = split(before.lower)[1]
        is_to = before.lower == "a" and (
            article != "a"
            or before.before.lower in _BEFORE_TO
            or (before.pos == "ADP" and before.dep == "case")
        )
        is_predicate = placement.is_copula(before.lower) and word.head.child("cop") is before
        if is_predicate or (determiner in cores.DETERMINERS and not is_to):  # sou seu amigo
            removal = self.drop(word)
        elif before.lower in _FUSING:
            removal = self.change(before, word, inflection.after_preposition(before.lower, article))
        else:
            removal = self.change(word, word, article)
        return [removal, Change(end.end, end.end, self.cased(f" {owner}", end))]
