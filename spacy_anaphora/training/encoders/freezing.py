"""Turns a trained student into the default model: an 8-bit graph under a head in thinc."""

from pathlib import Path
from typing import Any

import numpy as np

from ...systems.base import AntecedentModel
from ...systems.encoder.frozen import FrozenEncoder
from ...systems.encoder.student import build_student
from ...systems.encoder.teacher.graph import as_array, build_graph
from ...systems.encoder.teacher.head import FEATURE_GAIN
from ...systems.encoder.teacher.model import PairScorer
from ...systems.neural.lexicon import Lexicon
from .lessons import read_lessons
from .recipe import Recipe
from .vocabulary import cut_vocabulary


def freeze_by_recipe(scorer: PairScorer, recipe: Recipe) -> AntecedentModel:
    if recipe.vocabulary:
        sets = (read_lessons(Path(recipe.lessons, name)) for name in recipe.passes)
        seen = np.concatenate([lesson.ids for lessons in sets for lesson in lessons])
        cut_vocabulary(scorer.encoder, seen, recipe.vocabulary)
    return freeze(scorer, recipe.read_lexicon())


def freeze(scorer: PairScorer, lexicon: Lexicon) -> AntecedentModel:
    model = build_student(threads=1)
    encoder = FrozenEncoder(build_graph(scorer.encoder), threads=1)
    model.attrs.update(encoder=encoder, lexicon=vars(lexicon), features=scorer.layout)
    network, head = model.layers[0], scorer.head
    rows = head.embed_mention.num_embeddings, head.embed_pair.num_embeddings
    network.initialize(X=(rows[0], head.read.in_features, rows[1]))
    for name in ("embed_mention", "embed_pair"):
        learned = FEATURE_GAIN * as_array(getattr(head, name).weight)
        # The last row stands for a feature that dropout has taken away.
        table: Any = np.pad(learned, ((0, 1), (0, 0)))
        network.get_ref(name).set_param("E", table)
    for name, source in (
        ("read_vectors", head.read),
        ("project", head.project),
        ("score", head.score),
    ):
        ours: list[Any] = [
            layer for layer in network.get_ref(name).walk(order="dfs_pre") if layer.param_names
        ]
        theirs = [layer for layer in source.modules() if hasattr(layer, "weight")]
        for layer, given in zip(ours, theirs, strict=True):
            layer.set_param("W" if "W" in layer.param_names else "G", as_array(given.weight))
            layer.set_param("b", as_array(given.bias))
    return model
