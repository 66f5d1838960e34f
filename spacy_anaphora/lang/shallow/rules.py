"""A language's rules without a parser. Any parse that the Docs have is ignored, and kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, cast

import numpy as np
from spacy.tokens import Doc

from ...document.arrays import run_starts
from ...document.tokens import Tokens
from .. import get_rules
from ..base import LanguageRules
from ..recognition import read_annotated
from .clauses import Clauses
from .scheme import Scheme
from .units import Tree, find_units


def get_shallow_rules(code: str) -> LanguageRules:
    rules = get_rules(code)
    return cast(LanguageRules, ShallowRules(rules, rules.shallow_scheme))


@dataclass(frozen=True)
class ShallowRules:
    """It reads the Docs in its own way, and leaves all else to `rules`."""

    rules: LanguageRules
    scheme: Scheme

    def __getattr__(self, name: str) -> Any:
        if name == "rules":  # asked for before it is set, while unpickling
            raise AttributeError(name)
        return getattr(self.rules, name)

    def of_edition(self, edition: int) -> LanguageRules:
        rules = self.rules.of_edition(edition)
        return cast(LanguageRules, ShallowRules(rules, rules.shallow_scheme))

    def read(self, docs: Sequence[Doc]) -> Tokens:
        needs = {**self.scheme.needs, "SENT_START": "senter or sentencizer"}
        tokens = read_annotated(docs, needs, self.scheme.example)
        classes = "".join(self.scheme.classify(tokens).tolist())
        tree = Tree(classes, self.scheme, self.cues.genitives(tokens.lower).tolist())
        starts = np.flatnonzero(run_starts(tokens.sentence)).tolist()
        for first, stop in pairwise([*starts, len(tokens)]):
            tree.close(first, stop, Clauses(tree, find_units(tree, first, stop)).attach())
        hashes = {arc: tokens.strings.add(self.scheme.label(arc)) for arc in set(tree.arc)}
        tokens.head = np.array(tree.head, dtype=np.int64)
        tokens.dep = np.array([hashes[arc] for arc in tree.arc], dtype=np.uint64)
        return tokens
