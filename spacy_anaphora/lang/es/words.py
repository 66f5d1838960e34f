"""Spanish word lists, in lower case. Open classes are left to the lexicon in the weights."""

import re

from ...document.annotation import Kind
from ...document.arrays import StringMap, StringSet
from ..base import Determiner, Gender, Number
from ..iberian.vocabulary import inflected

_NEAR = inflected("est es ést és", "e a os as")
_FAR = "aquel aquél " + inflected("aquell aquéll", "a os as")
_ARTICLES = "el la los las"
_NEUTERS = "esto eso aquello ello"
_FIRST_SINGULAR = "yo me mí conmigo mi mis " + inflected("mí")
_FIRST_PLURAL = "nosotros nosotras nos " + inflected("nuestr")
_SECOND = "tú te ti contigo tu tus vos usted ustedes vosotros vosotras os " + inflected(
    "tuy vuestr"
)
_THEIR = "su sus " + inflected("suy")

_AGREEING = {
    (Gender.MASCULINE, Number.SINGULAR): "él lo el al del un este ese éste ése aquel aquél",
    (Gender.FEMININE, Number.SINGULAR): "ella la una "
    + inflected("est es ést és aquell aquéll", "a"),
    (Gender.MASCULINE, Number.PLURAL): inflected("ell l un amb est es ést és aquell aquéll", "os"),
    (Gender.FEMININE, Number.PLURAL): inflected("ell l un amb est es ést és aquell aquéll", "as"),
}
GENDER = StringMap({w: gender for (gender, _), forms in _AGREEING.items() for w in forms.split()})
NUMBER = StringMap(
    {w: number for (_, number), forms in _AGREEING.items() for w in forms.split()}
    | dict.fromkeys(f"le cual quien {_NEUTERS} {_FIRST_SINGULAR}".split(), Number.SINGULAR)
    | dict.fromkeys(f"les cuales quienes {_FIRST_PLURAL}".split(), Number.PLURAL)
)
PERSON = StringMap.of_groups({1: f"{_FIRST_SINGULAR} {_FIRST_PLURAL}", 2: _SECOND})

# The order of these three lists indexes trained weights: only append. The first is that of the
# Portuguese list, so that what was learned there carries over.
SERIES = StringMap.numbering(
    [
        *(_FIRST_SINGULAR, _FIRST_PLURAL, _SECOND),
        *("él lo", "ella la", "ellos los", "ellas las", "le", "les", _THEIR, "se sí consigo"),
    ]
)
FORM = StringMap.numbering(
    [
        *"él ella ellos ellas lo la los las le les se que donde yo me nos su sus".split(),
        *("sí consigo", "quien quienes", "cual cuales", inflected("cuy"), inflected("suy")),
        *(_NEAR, _FAR, _NEUTERS, "mí conmigo", "mi mis", "nosotros nosotras"),
        *(inflected("nuestr"), _SECOND),
    ]
)
WORD_CLASS = StringMap.numbering(
    [
        *", : ( ) que se no y o para por con de en a según".split(),
        *(
            ". ! ?",
            '" « » “ ”',
            "- -- – —",
            "del",
            "al",
            _ARTICLES,
            "pero aunque",
            "si cuando porque",
        ),
    ]
)

PRONOUN_KIND = StringMap.of_groups(
    {
        Kind.PERSONAL: "él ella ellos ellas le les yo me mí conmigo nosotros nosotras nos "
        "tú te ti contigo vos usted ustedes vosotros vosotras os",
        Kind.POSSESSIVE: f"{_THEIR} mi mis tu tus " + inflected("mí tuy nuestr vuestr"),
        Kind.REFLEXIVE: "se sí consigo",
        Kind.DEMONSTRATIVE: f"{_NEAR} {_FAR} {_NEUTERS}",
        Kind.INDEFINITE: "alguien nadie algo nada " + inflected("otr tod much algun ningun"),
    }
)
NEUTER = StringSet(_NEUTERS)
NEUTER_ARTICLE = StringSet("lo")
ARTICLE = StringSet(f"{_ARTICLES} lo")
ACCUSATIVE = OBJECT_FORM = StringSet("lo la los las")
NEUTER_OBJECT = StringSet("lo")
DATIVE = StringSet("le les")
CONTRACTED = StringSet("al del conmigo contigo consigo")
TO = StringSet("a al")
OF = StringSet("de del")
RELATIVE = StringSet(f"que quien quienes donde adonde cual cuales {inflected('cuy')}")
ALWAYS_RELATIVE = StringSet(inflected("cuy"))
AGREEING_RELATIVE = StringSet("cual cuales")
NOMINALISABLE = StringSet("yo")
CLEAVING = StringSet("es era fue será sería")

DETERMINER = StringMap.of_groups(
    {
        Determiner.DEFINITE: f"{_ARTICLES} al del",
        Determiner.INDEFINITE: "un una unos unas",
        Determiner.NEAR: _NEAR,
        Determiner.FAR: _FAR,
        Determiner.UNIVERSAL: f"cada ambos ambas {inflected('tod')}",
        Determiner.NEGATIVE: "ningún ninguna",
        Determiner.PARTIAL: f"algún cualquier {inflected('algun much vari poc')}",
        Determiner.OTHER: inflected("otr"),
        Determiner.SUCH: f"tal tales {inflected('dich')}",
    }
)
TITLE = StringSet("sr. sra. srta. dr. dra. d. dña. prof. señor señora señorita don doña")

# These two lists only seed the lexicon, which spreads them to words like them.
HUMAN = StringSet(
    "quien quienes alguien nadie persona gente hombre mujer bebé joven padre madre marido rey "
    "reina actor actriz presidente presidenta estudiante cliente paciente jefe líder juez jueza "
    "artista periodista portavoz dirigente alcalde alcaldesa atleta colega turista habitante "
    "testigo víctima agente delantero cantante responsable representante "
    + inflected("niñ chic hij tí amig vecin alumn médic ministr diputad abogad candidat", "o a")
    + " "
    + inflected("espos herman abuel secretari empresari funcionari técnic soldad dueñ", "o a")
    + " "
    + inflected("profes direct jugad trabajad escrit senad gobernad entrenad doct aut", "or ora")
)
THING = StringSet(
    "donde adonde cosa casa coche libro mesa puerta agua calle ciudad país día año mes semana "
    "hora tiempo vez parte forma modo lugar problema idea proyecto ley decisión proceso sistema "
    "precio valor dinero producto máquina comida ropa carta juego película música obra guerra "
    "muerte vida salud enfermedad cuerpo mano cabeza árbol piedra río mar tierra puente avión "
    "ventana caja bolsa llave arma papel número resultado propuesta acuerdo reunión crisis mercado"
)
COPULA = StringSet("ser estar parecer")
TAKES_CLAUSE = re.compile(
    r"sab|sé$|sup[oi]|d[ei][cj]|dig|dir[áéí]|h[aei][czg]|har[áéí]|explic|afirm|n(e|ie)g|cre[eoíy]|"
    r"p(e|ie)ns|admit|confirm|confes|ignor|imagin|permit|promet|asegur|dese[aoó]|lament|dud|"
    r"comprend|ent(e|ie)nd|dem(o|ue)str|jur[aoó]|rep[ei]t|declar|consig|consegu|logr|intent"
)
SPEECH_VERB = StringSet(
    "decir afirmar declarar explicar preguntar responder contestar contar añadir agregar comentar "
    "asegurar señalar indicar subrayar recordar concluir gritar murmurar escribir informar admitir "
    "destacar manifestar precisar apuntar advertir insistir opinar reconocer exclamar pensar"
)
# Verbs whose "se" stands for "one" unless they have a subject before them.
IMPERSONAL_WITH_SE = StringSet(
    "tratar saber poder deber esperar prever decir hablar pensar creer estimar calcular "
    "pretender vender alquilar necesitar buscar recomendar observar"
)
IMPERSONAL_ROOTS: tuple[str, ...] = ()
