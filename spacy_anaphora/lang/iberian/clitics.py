"""Pronouns that are written as part of their verb, which spaCy keeps as one token."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Clitic:
    """`start` and `end` count back from the end of the token."""

    start: int
    end: int
    word: str
    """The form that it has alone. Portuguese "nos" meaning "us" is given as "nós"."""


@dataclass(frozen=True)
class Host:
    stem: str
    clitics: tuple[Clitic, ...]
    ending: str
    """What follows a mesoclitic; else empty."""
