"""How probable it is that a replacement names the right entity.

The estimate starts from the weakest link between the anaphor and the words that replace it. The
pipeline that made the links may bring a calibration: weights that correct the log odds, by the
features below. training/edits.py fits them.
"""

from collections.abc import Mapping
from math import log, log1p, tanh
from typing import NamedTuple

from .paths import Path

_EDGE = 0.005


class Evidence(NamedTuple):
    anaphor: int
    source: int
    """The row of the mention that gave the words; -1 if they are of several, or of no identity."""
    path: Path
    first_link: float
    form: str
    """The pronoun in lower case, "zero", or the name of any other anaphor's Kind."""
    is_name: bool
    sentences: int
    """How far away the words are."""

    @property
    def log_odds(self) -> float:
        return _log_odds(self.path.weakest)

    @property
    def features(self) -> dict[str, float]:
        path = self.path
        return {
            "bias": 1.0,
            "weakest": self.log_odds,
            "first": _log_odds(self.first_link),
            "others": log1p(max(path.doubt - Path.of_link(path.weakest).doubt, 0.0)),
            "links": log(max(path.links, 1)),
            "name": float(self.is_name),
            "sentences": log1p(self.sentences),
            f"={self.form}": 1.0,
        }

    def probability(self, calibration: Mapping[str, float]) -> float:
        """Gold data, hints and systems of rules leave no doubt, and none is added."""
        if not calibration or self.path.weakest == 1:
            return self.path.weakest
        terms = (calibration.get(name, 0.0) * value for name, value in self.features.items())
        return (1 + tanh(sum(terms, self.log_odds) / 2)) / 2


def _log_odds(probability: float) -> float:
    probability = min(max(probability, _EDGE), 1 - _EDGE)
    return log(probability / (1 - probability))
