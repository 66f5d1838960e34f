"""English forms for resolved text: owners, verbs that agree, and contractions written out."""

import re

from ...document.words import NOTHING, Word

_IRREGULAR = {"are": "is", "were": "was", "have": "has", "'re": "is", "'ve": "has"}
_WRITTEN_OUT = {"'re": "are", "'ve": "have", "'ll": "will"}
_ADVERBS = frozenset(
    "not n't never always just already also still ever only now really often since even".split()
)
# Participles that take "has" although no object follows, and those that describe a state.
_ACTIVE = frozenset(
    "been got gotten had come become arrived happened occurred died fallen risen gone grown "
    "begun started stopped tried decided managed failed seemed appeared disappeared lived worked "
    "stayed remained agreed refused promised wanted learned learnt returned slept waited "
    "travelled traveled spoken talked looked".split()
)
_OPINIONS = frozenset(
    "convinced worried scared frightened excited surprised pleased satisfied concerned annoyed "
    "amazed disappointed delighted relieved".split()
)
_STATES = frozenset(
    "closed broken married divorced engaged tired bored interested supposed based located "
    "situated known called named born allowed expected required designed meant considered dressed "
    "covered filled locked made used bound involved related committed determined prepared "
    "stuck built".split()
)
_MAY_KEEP_OBJECT = frozenset("called named considered given told asked paid offered shown".split())
_SAME_AS_PARTICIPLE = frozenset(
    "put cut let set hit hurt shut read quit come become run cost spread split bet".split()
)
# For text without tags.
_PARTICIPLES = _SAME_AS_PARTICIPLE | set(
    "beaten bent bitten blown born bought bound broken brought built burnt caught chosen dealt "
    "done drawn driven drunk eaten felt flown forgiven forgotten fought found frozen given heard "
    "held hidden hung kept known laid left lent lit lost made meant met paid ridden said sat seen "
    "sent shaken shot shown sold sought spent stolen stood struck stuck sung sunk sworn taken "
    "taught thought thrown told torn understood withdrawn woken won worn written".split()
)
_OPEN_OBJECT = frozenset("a an the my our your his her its their me us you him it them".split())


def owner(phrase: str, *, is_plural: bool, apostrophe: str) -> str:
    """Ann's, James's, the boys', the children's; but a name that has the ending keeps it."""
    if phrase.endswith(("'s", "’s")):
        return phrase
    return phrase + apostrophe + ("" if is_plural and phrase.endswith(("s", "S")) else "s")


def third_singular(verb: str) -> str:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if re.search("[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if re.search("(s|x|z|ch|sh|[^o]o)$", verb) else "s")


def finite_verbs(subject: Word) -> list[Word]:
    """The verbs that agree with a subject: "are" and "want" in "they are here and want tea"."""
    verbs: list[Word] = []
    waiting = [subject.head]
    while waiting:
        verb = waiting.pop()
        helper = verb.child("aux", "auxpass")
        finite = helper if helper and helper.i < verb.i else verb
        # In "they can sing and dance", "dance" shares the first verb's auxiliary.
        if verb is subject.head or finite.tag in ("VBP", "VBD") or (verbs[0] is subject.head):
            verbs.append(finite)
        waiting += [
            each
            for each in verb.children
            if each.dep == "conj"
            and each.pos in ("VERB", "AUX")
            and not each.child("nsubj", "nsubjpass", "expl")
        ]
    return verbs


def written_out(contraction: Word) -> str | None:
    """The verb that a contraction after a pronoun stands for, or None if that is not certain."""
    form = contraction.lower if contraction.lower[0] == "'" else f"'{contraction.lower}"
    word = next((each for each in contraction.onwards(4) if not _is_adverb(each)), NOTHING)
    if form == "'s":
        return _is_or_has(word)
    if form == "'d":
        return _would_or_had(word)
    return _WRITTEN_OUT.get(form)


def _is_adverb(word: Word) -> bool:
    is_tagged = word.pos == "ADV" and word.lower not in ("better", "best", "rather")
    return is_tagged or word.lower in _ADVERBS


def _is_or_has(word: Word) -> str | None:
    if word.lower in _ACTIVE:
        return "has"
    is_spelt_so = word.lower.endswith("ed") or word.lower in _PARTICIPLES
    if not (word.tag in ("VBN", "VBD", "VB", "VBP") if word.tag else is_spelt_so):
        return "is"
    has_object = bool(word.child("dobj")) if word.tag else word.after.lower in _OPEN_OBJECT
    if word.lower in _OPINIONS and not has_object:
        return "is"
    if (has_object or word.child("ccomp")) and not word.child("agent", "oprd"):
        # "He's lost his voice"; but "he's given a prize" may be either.
        return None if word.lower in _MAY_KEEP_OBJECT else "has"
    return "is" if word.child("agent") or word.lower in _STATES else None


def _would_or_had(word: Word) -> str | None:
    if word.lower in _SAME_AS_PARTICIPLE:
        return None
    if word.lower in ("rather", "like", "be", "have") or word.tag in ("VB", "VBP"):
        return "would"
    is_participle = word.tag in ("VBN", "VBD") or word.lower in _ACTIVE
    return "had" if is_participle or word.lower in ("better", "best") else None
