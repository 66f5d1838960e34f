"""Gives trained weights the feature columns that they lack, so that training can use them."""

from typing import Any

import numpy as np
from thinc.api import Model

from ..base import Problem
from .encoding import lay_out
from .lexicon import NO_WORDS
from .mention_features import MentionFacts


def add_columns(model: Model, problem: Problem) -> None:
    """Their weights start at 0, so every score stays as it was."""
    table, pairs = problem
    wanted = lay_out(MentionFacts(table, NO_WORDS), pairs)
    for network in (layer for layer in model.walk() if layer.has_ref("embed_mention")):
        for part, sizes in model.attrs["features"].items():
            new = {name: size for name, size in wanted[part].items() if name not in sizes}
            embed = network.get_ref(f"embed_{part}")
            # The last row is the one that dropout reads, and is 0 too.
            grown: Any = np.pad(embed.get_param("E"), ((0, sum(new.values())), (0, 0)))
            embed.set_param("E", None)
            embed.set_dim("nV", len(grown) - 1, force=True)
            embed.set_param("E", grown)
            sizes.update(new)
