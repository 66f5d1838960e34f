"""English word lists, in lower case. Open classes are left to the lexicon in the weights."""

from ...document.annotation import Kind
from ...document.arrays import StringMap, StringSet
from ..base import Determiner, Gender, Number

# The order of these two lists indexes trained weights: only append.
_SERIES = (
    "i me my mine myself",
    "we us our ours ourselves 's ’s",
    "you your yours yourself yourselves thou thee thy thine thyself ye ya y'all",
    "he him his himself",
    "she her hers herself",
    "it its itself",
    "they them their theirs themselves themself 'em ’em em",
    "this",
    "that",
    "these those",
    "one oneself",
)
_FORMS = (
    *"i me my we us our you your he him his she her it its they their".split(),
    *"this that these those one who whom whose which where when".split(),
    "them 'em ’em em",
    "'s ’s",
    "mine ours yours hers theirs thine",
    "myself ourselves yourself yourselves thyself oneself",
    "himself herself",
    "itself",
    "themselves themself",
    "thou thee thy ye ya y'all",
)
SERIES = StringMap.numbering(_SERIES)
FORM = StringMap.numbering(_FORMS)
PERSON = StringMap.of_groups({1: f"{_SERIES[0]} {_SERIES[1]}", 2: _SERIES[2]})
PRONOUN_NUMBER = StringMap.of_groups(
    {
        Number.SINGULAR: " ".join(_SERIES[n] for n in (0, 3, 4, 5, 7, 8, 10)) + " yourself thou",
        Number.PLURAL: " ".join(_SERIES[n] for n in (1, 6, 9)) + " yourselves",
    }
)
PRONOUN_GENDER = StringMap.of_groups(
    {
        Gender.MASCULINE: _SERIES[3],
        Gender.FEMININE: _SERIES[4],
        Gender.NEUTER: f"{_SERIES[5]} which where when",
    }
)
PRONOUN_KIND = StringMap.of_groups(
    {
        Kind.PERSONAL: "i me we us 's ’s you thou thee ye ya y'all he him she her it they them "
        "'em ’em em",
        Kind.POSSESSIVE: "my mine our ours your yours thy thine his hers its their theirs",
        Kind.REFLEXIVE: "myself ourselves yourself yourselves thyself himself herself itself "
        "themselves themself oneself",
        Kind.DEMONSTRATIVE: "this that these those",
        Kind.INDEFINITE: "one someone somebody something anyone anybody anything everyone "
        "everybody everything nobody nothing none both each all either neither some another",
    }
)
# Spelt like a pronoun, but often something else: the US, a gold mine, World War I, IT staff.
AMBIGUOUS_PRONOUN = StringSet("i us it me mine 's ’s em ya ye one")
RELATIVE = StringSet("who whom whose which that where when")
HUMAN_PRONOUN = StringSet("who whom someone somebody anyone anybody everyone everybody nobody")

DETERMINER = StringMap.of_groups(
    {
        Determiner.DEFINITE: "the",
        Determiner.INDEFINITE: "a an",
        Determiner.NEAR: "this these",
        Determiner.FAR: "that those",
        Determiner.UNIVERSAL: "all every each both",
        Determiner.NEGATIVE: "no neither",
        Determiner.PARTIAL: "some any many several few most much more either",
        Determiner.OTHER: "another other",
        Determiner.SUCH: "such",
    }
)


def _with_stops(titles: str) -> str:
    return " ".join(f"{title} {title}." for title in titles.split())


_MASCULINE_TITLES = _with_stops("mr fr") + (
    " mister sir lord king prince duke earl count baron emperor pope father brother uncle master"
    " monsieur herr signor señor don sultan sheikh tsar squire"
)
_FEMININE_TITLES = _with_stops("mrs ms mme mlle") + (
    " miss madam madame mademoiselle lady dame queen princess duchess countess baroness empress"
    " mother sister aunt mistress frau signora señora"
)
TITLE = StringSet(
    f"{_MASCULINE_TITLES} {_FEMININE_TITLES} "
    + _with_stops("dr prof rev gen col capt lt sgt sen gov rep hon")
    + " doctor professor reverend general colonel captain major lieutenant sergeant admiral"
    " senator governor president chancellor minister secretary judge justice mayor bishop"
)

NOUN_GENDER = StringMap.of_groups(
    {
        Gender.MASCULINE: _MASCULINE_TITLES
        + " man boy gentleman guy lad fellow husband son dad daddy papa nephew grandfather"
        " grandpa grandson stepfather stepson boyfriend fiancé groom bridegroom widower monk"
        " friar businessman policeman spokesman congressman salesman waiter landlord",
        Gender.FEMININE: _FEMININE_TITLES
        + " woman girl lass wife daughter mom mum mommy mama mamma niece grandmother grandma"
        " granddaughter stepmother stepdaughter girlfriend fiancée bride widow nun maid actress"
        " businesswoman policewoman spokeswoman congresswoman chairwoman waitress landlady"
        " hostess heroine goddess governess",
    }
)

SPEECH_VERB = StringSet(
    "say tell ask reply answer add cry exclaim shout whisper murmur mutter remark observe "
    "continue explain write state declare note comment respond insist argue claim recall warn "
    "admit announce repeat return begin call demand inquire suggest think conclude interrupt"
)
WEATHER_VERB = StringSet("rain snow hail drizzle sleet thunder")
WEATHER_WORD = StringSet("sunny rainy cloudy windy foggy snowy noon midnight o'clock")
LINKING_VERB = StringSet("be become seem appear remain feel look sound get prove")
RAISING_VERB = StringSet("seem appear turn happen follow occur look")
COST_VERB = StringSet("take cost help make matter hurt pay")
