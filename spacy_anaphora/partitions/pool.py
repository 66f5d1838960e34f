"""Pools: the named systems that each propose a partition."""

from collections.abc import Callable, Mapping

from .decoding import Decoding, Partition, Ranking

System = Callable[[Ranking], Partition]
Pool = Mapping[str, System]


def decoding_pool() -> Pool:
    """The default decoding comes first, and so wins ties."""
    default = Decoding()
    return {
        "default": default,
        "bold": Decoding(default.caution / 2, default.pronoun_caution / 2),
        "cautious": Decoding(default.caution * 2, default.pronoun_caution * 2),
        "bold_pronouns": Decoding(default.caution, default.pronoun_caution / 4),
        "unconstrained": Decoding(consistent=False),
        "best_link": Decoding(default.caution / 2, default.pronoun_caution / 2, by_entity=False),
    }
