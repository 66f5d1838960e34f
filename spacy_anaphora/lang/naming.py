"""How a language names people, firms and places, and how it reports their speech."""

from dataclasses import dataclass
from functools import cached_property

from ..document.arrays import StringSet


@dataclass(frozen=True)
class Naming:
    """Each list is words in lower case, separated by spaces. The defaults serve any language."""

    addresses: tuple[str, ...] = ()
    """Titles that exclude each other, each with its spellings: Mrs. Lee is not Miss Lee.

    Of two that could belong to one full name, the earlier takes it.
    """
    masculine: str = ""
    feminine: str = ""
    """Titles that show a gender, whether or not they are among the `addresses`."""
    offices: str = "dr prof"
    """Titles that go with any other: President Lee may be Mr. Lee."""
    spelled_out: tuple[tuple[str, str], ...] = (("dr", "doctor"), ("prof", "professor"))
    """Short titles, and the lemmas of their nouns: Dr. Lee is "the doctor"."""
    epithets: str = ""
    """Words that stand before a name without being part of it: "poor Ann"."""
    particles: str = "de da do dos das del della di du la le van von der den bin ibn al el"
    generations: str = "jr sr ii iii iv"
    articles: str = ""
    legal_forms: str = "inc ltd llc plc corp co gmbh ag sa s.a"
    firms: str = ""
    organisations: str = ""
    places: str = ""
    """The lemmas of nouns that describe a firm, another organisation, and a place."""
    spokespeople: str = ""
    """Lemmas. Their "we" is the organisation that the text is about."""
    locatives: str = ""
    """Prepositions that seldom come before a person's name."""
    speech_verbs: str = ""
    """Lemmas."""
    tag_verbs: str = ""
    """The forms that tag a speech ("said"), which taggers often misread beside a dash or a mark."""
    towards: str = ""
    """The prepositions before the one who is spoken to."""
    greetings: str = ""
    """Words that may come straight before a name that is called out."""
    hyphen_opens_speech: bool = False
    """Whether a line of dialogue may start with a plain hyphen, in place of a dash."""

    @cached_property
    def titles(self) -> frozenset[str]:
        lists = (*self.addresses, self.masculine, self.feminine, self.offices)
        return frozenset(" ".join(lists).split())

    @cached_property
    def address_numbers(self) -> dict[str, int]:
        """Counted from 1."""
        return {word: n for n, each in enumerate(self.addresses, 1) for word in each.split()}

    def words(self, name: str) -> frozenset[str]:
        """One of the lists, for testing a string."""
        return self._lists[name][0]

    def hashes(self, name: str) -> StringSet:
        """One of the lists, for testing a column."""
        return self._lists[name][1]

    @cached_property
    def _lists(self) -> dict[str, tuple[frozenset[str], StringSet]]:
        lists = {name: each for name, each in vars(self).items() if isinstance(each, str)}
        # A StringSet cannot be empty.
        return {
            name: (frozenset(each.split()), StringSet(each or "\0")) for name, each in lists.items()
        }
