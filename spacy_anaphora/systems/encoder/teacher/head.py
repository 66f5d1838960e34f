"""Scores pairs from the encoder's vectors and the features that the default ranker reads."""

import torch
from torch import Tensor, nn

from ...neural.encoding import Chunk, Layout
from ..student import MENTION_WIDTH, PAIR_WIDTH

# Feature embeddings need larger steps than the adapters, and all share one learning rate.
FEATURE_GAIN = 4.0
_DROPOUT = 0.2


class Head(nn.Module):
    def __init__(self, width: int, layout: Layout) -> None:
        super().__init__()
        self.read = nn.Linear(3 * width, MENTION_WIDTH)
        self.embed_mention = _table(sum(layout["mention"].values()), MENTION_WIDTH)
        self.embed_pair = _table(sum(layout["pair"].values()), PAIR_WIDTH)
        self.project = nn.Sequential(
            nn.LayerNorm(MENTION_WIDTH),
            nn.GELU(),
            nn.Dropout(_DROPOUT),
            nn.Linear(MENTION_WIDTH, 6 * PAIR_WIDTH),
        )
        self.score = nn.Sequential(
            nn.ReLU(), nn.Linear(PAIR_WIDTH, PAIR_WIDTH), nn.ReLU(), nn.Linear(PAIR_WIDTH, 1)
        )
        self.drop = nn.Dropout(_DROPOUT)

    def summarise(self, encoded: Tensor) -> Tensor:
        """One vector for each mention. These are what a student learns to copy."""
        return self.read(self.drop(encoded))

    def forward(self, vectors: Tensor, chunk: Chunk) -> Tensor:
        """A score for each pair, from what `summarise` gives for the chunk's mentions."""
        mention_rows, pair_rows, anaphor, candidate = (
            torch.as_tensor(each, device=vectors.device)
            for each in (chunk.mention_rows, chunk.pair_rows, chunk.anaphor, chunk.candidate)
        )
        mentions = vectors + FEATURE_GAIN * self.drop(self.embed_mention(mention_rows))
        as_anaphor, as_candidate = self.project(mentions).chunk(2, dim=1)
        own, query, seeks = as_anaphor.index_select(0, anaphor).chunk(3, dim=1)
        other, key, offers = as_candidate.index_select(0, candidate).chunk(3, dim=1)
        hidden = own + other + query * key + FEATURE_GAIN * self.embed_pair(pair_rows)
        return self.score(hidden)[:, 0] + (seeks * offers).sum(dim=1) / PAIR_WIDTH**0.5


def _table(rows: int, width: int) -> nn.EmbeddingBag:
    table = nn.EmbeddingBag(rows, width, mode="sum")
    nn.init.normal_(table.weight, std=0.005)
    return table
