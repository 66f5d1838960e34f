"""The features of a grouping in which a mention, or a voice, joins one entity.

Its score is the log of the probability that the third stage gave that entity, plus the weights of
its features. Leaving the mention apart has no features. Training starts from `STARTING_WEIGHTS`
and is held near them, so a small corpus will do, and a language without one is served as well.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from .entities import (
    GENDERS,
    IT,
    MANY,
    NAMED,
    ONE,
    ORGANISATION,
    PERSON,
    PHRASE,
    PLACE,
    PRONOUNS,
    RECURS,
    SPEAKS,
    THEY,
    TYPES,
    WE,
    Sort,
)

Key = tuple[int, int, int, int]
"""(Sort, the traits of the one who asks, those of the entity, the bits of the clues)"""

# Who speaks. These were fitted to LitBank's quotations, by `scripts/speakers.py --fit`.
SPEAKER_CLUES = {
    "tag": 7.0,
    "goes_on": 3.4,
    "same_paragraph": 3.0,
    "runs_on": 0.9,
    "cuts_in": 0.7,
    "was_asked": 2.7,
    "actor_before": 1.7,
    "actor_after": 1.8,
    "actor_earlier": 1.0,
    "was_addressed": 1.9,
    "spoke_last": -0.5,
    "spoke_in_scene": 0.7,
    "speaks_next": -1.8,
    "speaks_after_next": 1.5,
    "called_next": 2.9,
    "called_here": -4.7,
    "spoken_of": -1.5,
}
HEARER_CLUES = {
    "told": 5.0,
    "called": 5.0,
    "partner": 5.0,
    "still_addressed": 3.0,
    "answered": 3.0,
    "answered_in_scene": 1.0,
    "answers": 3.0,
    "bystander": 1.0,
}
# What the text says of one entity in particular.
_CLUES = {
    "same_head": 0.5,
    "other_head": -0.5,
    "same_pronoun": 0.0,  # the candidate is itself "it", say, so that clash is no news
    "through_pronoun": 0.0,
    "weak_link": 0.0,  # the candidate is a pronoun, and hangs by a doubtful link
    "same_character": 1.0,
    "related_name": 1.5,
    "unrelated_name": -1.0,
    "fits_name": 2.0,  # a bare surname, and one of its bearers
    "title_holder": 4.0,  # "the general", and General Lee
    "latest_namesake": 1.0,
    "latest_of_type": 1.5,  # "the airline", and the last organisation that was named
    "latest_firm": 2.5,  # beside that, where the description is of a firm
    "speaks_for": 4.5,  # "we", and the organisation that the tag names or stands for
    "narrator": 1.0,
    "coargument": -2.5,  # "Tom saw him"
    "owner": -2.5,  # "his dog"
    "quoted_speaker": -2.0,  # "he", within what the entity says
    **SPEAKER_CLUES,
    # Who a tag stands for.
    "tag_was_addressed": 1.0,
    "tag_spoke_last": -1.5,
    **HEARER_CLUES,
}
CLUE = {name: 1 << n for n, name in enumerate(_CLUES)}

# What the two sides are, as wholes.
_CLASHES = {
    "it_and_he": -1.5,
    "they_and_he": -2.5,
    "it_and_they": -1.5,
    "we_and_i": -2.0,
    "number": -0.5,
    "type": -1.0,
    "it_and_person": -0.5,
    "describes": 0.7,
    "two_characters": -1.0,
    "voice_of_thing": -1.5,
}

SLOPES = ("odds", "echo", "size")
"""The features that are numbers: the third stage's log odds, and the logs of echo and size."""

_PREFIXES = [f"{sort.name.lower()}:" for sort in Sort]
# The third stage knows less of who speaks than of other links.
_ODDS = {f"{_PREFIXES[sort]}odds": 0.6 if sort >= Sort.SPEAKER else 1.0 for sort in Sort}
STARTING_WEIGHTS = _CLUES | _CLASHES | _ODDS | {"speaker:joins": 1.2}
"""Any other feature starts at 0."""


def name_features(key: Key) -> list[str]:
    sort, own, other, clues = key

    def meet(one: int, another: int) -> bool:
        """Whether one side has the first trait, and the other side only the second."""
        is_new = own & one and other & another and not other & one
        return bool(is_new or (own & another and other & one and not other & another))

    is_news = not clues & CLUE["same_pronoun"]
    is_kin = clues & (CLUE["same_head"] | CLUE["related_name"] | CLUE["same_character"])
    found = {
        "it_and_he": is_news and (meet(IT, GENDERS) or (own & IT and other & GENDERS)),
        "they_and_he": is_news and meet(THEY, GENDERS),
        "it_and_they": is_news and meet(IT, THEY),
        "we_and_i": meet(WE, SPEAKS | GENDERS) or (own & WE and other & PERSON and other & ONE),
        "number": (meet(MANY, ONE) or meet(MANY, GENDERS | IT) or meet(THEY, ONE))
        and not other & ORGANISATION,
        # Where the ranker gives a name "he", the recogniser's type is likelier to be wrong.
        "type": own & TYPES and other & TYPES and not own & other & TYPES and sort != Sort.HE_SHE,
        "it_and_person": own & IT and other & (PERSON | SPEAKS) and is_news,
        "describes": not own & NAMED and other & NAMED and own & other & (ORGANISATION | PLACE),
        "two_characters": own & other & RECURS and not is_kin,
        "voice_of_thing": sort >= Sort.SPEAKER and other & (PLACE | MANY | THEY),
        "joins": True,
        "nameless": not other & PHRASE,
        "named": other & NAMED,
        "person": other & PERSON,
        "character": other & RECURS,
        "pronoun_agrees": own & other & PRONOUNS,
    }
    names = [name for name, is_so in found.items() if is_so]
    return names + [name for name, bit in CLUE.items() if clues & bit]


def of_sort(sort: int, names: Iterable[str]) -> list[str]:
    """A feature has one weight for all sorts of decision, and one by this name for its own."""
    return [_PREFIXES[sort] + name for name in names]


class Scorer:
    """The weights, laid out for the decoding's loop."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self.weights = defaultdict(float, STARTING_WEIGHTS | dict(weights))
        self.slopes = [[self.weights[name] for name in of_sort(sort, SLOPES)] for sort in Sort]
        self.of_key = lru_cache(maxsize=50_000)(self._sum)

    def _sum(self, key: Key) -> float:
        names = name_features(key)
        return sum(self.weights.get(name, 0.0) for name in names + of_sort(key[0], names))


@lru_cache(maxsize=8)
def get_scorer(weights: tuple[tuple[str, float], ...]) -> Scorer:
    """Shared, so that its sums are remembered from text to text."""
    return Scorer(dict(weights))
