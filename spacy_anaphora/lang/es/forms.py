"""Spanish forms for resolved text: pronouns, articles, contractions, and nouns for people."""

import re

from ...document.words import Place, Word
from ..base import Gender, Number
from ..iberian.clitics import Host
from ..iberian.vocabulary import inflected
from .clitics import is_surely_verb, split_clitics

Features = tuple[Gender, Number]

ARTICLES: dict[str, Features] = {
    "el": (Gender.MASCULINE, Number.SINGULAR),
    "la": (Gender.FEMININE, Number.SINGULAR),
    "los": (Gender.MASCULINE, Number.PLURAL),
    "las": (Gender.FEMININE, Number.PLURAL),
}


def _like_articles(*series: str) -> dict[str, Features]:
    return {w: own for x in series for w, own in zip(x.split(), ARTICLES.values(), strict=True)}


STRONG = _like_articles("él ella ellos ellas")
ACCUSATIVES = _like_articles("lo la los las")
DATIVES = {"le": (Gender.UNKNOWN, Number.SINGULAR), "les": (Gender.UNKNOWN, Number.PLURAL)}
PERSONAL = STRONG | ACCUSATIVES | DATIVES
DEMONSTRATIVES = _like_articles(
    *("este esta estos estas", "ese esa esos esas", "aquel aquella aquellos aquellas"),
    *("éste ésta éstos éstas", "ése ésa ésos ésas", "aquél aquélla aquéllos aquéllas"),
)
CONTRACTIONS = {"al": "a", "del": "de"}
DEFINITE = ARTICLES | dict.fromkeys(CONTRACTIONS, ARTICLES["el"])
DETERMINERS = DEFINITE | DEMONSTRATIVES | _like_articles("un una unos unas")
POSSESSIVES = {"su": Number.SINGULAR, "sus": Number.PLURAL}

# Feminine nouns that begin with a stressed "a" take "el".
_STRESSED_A = re.compile(
    r"h?á\w+|agua|arma|alma|aula|hambre|hacha|ala|acta|ama|asma|haba|hada|ancla|alza|arca|ave|habla"
)
_PERSON = re.compile(
    r"(\w{2,}(ólog[oa]|iatra|(?<!rev)(?<!autop)(?<!conqu)ista)|bebé|reina|policía|guardia|testigo|"
    r"víctima|colega|atleta|poeta|piloto|jef[ea]|jueza|padre|madre|hombre|alcalde(sa)?|señora|"
    r"persona)s?|(líder|rey|j[oó]ven|mujer|señor)(es)?|(jue|portavo|actri)(z|ces)"
)
_PEOPLE = frozenset(
    inflected(
        "niñ chic hij tí amig vecin alumn médic ministr diputad abogad candidat espos herman abuel "
        "secretari empresari funcionari soldad dueñ prim sobrin niet novi maestr muchach ancian "
        "camarer carter cociner enfermer ingenier bomber obrer pasajer compañer delanter porter "
        "mecánic arquitect ciudadan emplead detenid acusad herid enferm invitad soci árbitr marid"
    ).split()
    + inflected(
        "profes direct jugad trabajad escrit senad gobernad entrenad doct aut act vended pint "
        "conduct pescad past lect inspect investigad",
        "or ora ores oras",
    ).split()
    + inflected(
        "preside estudia clie pacie dirige habita age canta representa manifesta parie delincue",
        "nte nta ntes",
    ).split()
) - {"cartera", "carteras", "actora", "mecánica"}
_THINGS = frozenset(
    "dinero sombrero carretera cartera bandera escalera madera nevera frontera carrera manera "
    "cuadro ordenador motor flor color valor puente fuente diente armario diario piano vino camino "
    "ventana manzana semana mañana cocina piscina oficina restaurante continente".split()
)
_AGENT_ENDING = re.compile(r"(er[oa]|ora?|nte|ari[oa]|[aei]n[oa]|és|esa)$")


def host_of(word: Word) -> Host | None:
    """The verb and its clitics, if the word has any. Only the tags tell "perla" from a verb."""
    is_whole = "Mood=Ind" in word.morph or "Mood=Sub" in word.morph or "=Part" in word.morph
    is_verb = word.pos in ("VERB", "AUX", "") and (not is_whole or "PronType" in word.morph)
    return split_clitics(word.lower) if is_verb or is_surely_verb(word.lower) else None


def pronoun_of(place: Place) -> str:
    """The one word that a mention is, or its clitic, in lower case; else empty."""
    word = place.last
    if word is not place.first:
        return ""
    host = split_clitics(word.lower) if place.start > word.start else host_of(word)
    inside = [each for each in host.clitics if word.end - each.start < place.end] if host else []
    return inside[-1].word if inside else word.lower


def is_lone_article(place: Place) -> bool:
    """The "la" of "la de Madrid", or the "los" of "los que quedaron"."""
    return place.first.lower in DEFINITE and place.first.after.lower in ("de", "del", "que")


def features_of(noun: Word) -> Features:
    """By the tags."""
    gender = Gender.FEMININE if "=Fem" in noun.morph else Gender("=Masc" in noun.morph)
    return gender, Number.PLURAL if "=Plur" in noun.morph else Number("=Sing" in noun.morph)


def article_for(features: Features, following: str) -> str:
    """Empty unless the gender and the number are known."""
    article = next((word for word, own in ARTICLES.items() if own == features), "")
    return "el" if article == "la" and _STRESSED_A.fullmatch(following) else article


def after_preposition(preposition: str, phrase: str) -> str:
    """ "al médico", "del médico". The capital article of "El País" stays apart."""
    first, space, rest = phrase.partition(" ")
    if first == "el" and preposition in ("a", "de"):
        return f"{preposition}l{space}{rest}"
    return f"{preposition} {phrase}".lstrip()


def names_person(noun: Word) -> bool | None:
    """None where the ending suggests a person, and no list knows the noun."""
    if noun.lower in _PEOPLE or _PERSON.fullmatch(noun.lower):
        return True
    is_doubtful = _AGENT_ENDING.search(noun.lemma) and noun.lemma not in _THINGS
    return None if is_doubtful else False
