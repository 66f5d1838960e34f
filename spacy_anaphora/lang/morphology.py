"""Universal Dependencies features as columns."""

from collections.abc import Mapping

import numpy as np

from ..document.annotation import Bools, Ints
from ..document.tokens import Tokens


class Morphology:
    """`overrides` gives the features of some spellings, in place of the pipeline's."""

    def __init__(self, tokens: Tokens, overrides: Ints | None = None) -> None:
        keys = tokens.morph if overrides is None else np.where(overrides, overrides, tokens.morph)
        keys, self._analysis = np.unique(keys, return_inverse=True)
        self._analyses = [_split(tokens.strings[key]) for key in keys.tolist()]

    def has(self, name: str, *values: str) -> Bools:
        """Whether each token has one of the values for this feature."""
        found = [not set(values).isdisjoint(each.get(name, ())) for each in self._analyses]
        return np.array(found, dtype=bool)[self._analysis]

    def value(self, name: str, numbers: Mapping[str, int]) -> Ints:
        """The number for each token's value; 0 where it has none, several or another."""
        found = [numbers.get(",".join(each.get(name, ())), 0) for each in self._analyses]
        return np.array(found, dtype=np.int64)[self._analysis]


def _split(analysis: str) -> dict[str, list[str]]:
    pairs = (feature.partition("=") for feature in analysis.split("|"))
    return {name: values.split(",") for name, _, values in pairs}
