"""Gives trained weights the feature columns that they lack, so that training can use them.

The new weights start at 0, so every score stays as it was.
"""

from typing import Any, cast

import numpy as np
from thinc.api import Model

from ..base import Problem
from .encoding import Layout, lay_out, ranks_zeros
from .lexicon import NO_WORDS
from .mention_features import MentionFacts


def extend_layout(layout: Layout, problem: Problem) -> dict[str, int]:
    """Append the problem's further columns, and count the rows that each part gains."""
    wanted = lay_out(MentionFacts(problem[0], NO_WORDS), problem[1])
    gained = {}
    for part, sizes in layout.items():
        new = {name: size for name, size in wanted[part].items() if name not in sizes}
        sizes.update(new)
        gained[part] = sum(new.values())
    return gained


def blend(model: Model, start: Model) -> None:
    """Move trained weights half way back to those that they started from. New rows stay."""
    for layer, earlier in zip(model.walk(), start.walk(), strict=True):
        for name in layer.param_names:
            values, old = np.array(layer.get_param(name)), earlier.get_param(name)
            # A table that has grown no longer has the row for dropout where it was.
            count = len(old) - (len(old) != len(values))
            values[:count] = (values[:count] + old[:count]) / 2
            layer.set_param(name, cast(Any, values))


def _add_columns(model: Model, problem: Problem) -> None:
    for part, count in extend_layout(model.attrs["features"], problem).items():
        embed = model.layers[0].get_ref(f"embed_{part}")
        # The last row is the one that dropout reads, and is 0 too.
        grown: Any = np.pad(np.asarray(embed.get_param("E")), ((0, count), (0, 0)))
        embed.set_param("E", None)
        embed.set_dim("nV", len(grown) - 1, force=True)
        embed.set_param("E", grown)


def _ranks_zeros(model: Model) -> bool:
    return ranks_zeros(model.attrs["features"])


ZERO_ATTRS = {"ranks_zeros": _ranks_zeros, "add_columns": _add_columns}
"""For a model whose first layer is the feature network."""
