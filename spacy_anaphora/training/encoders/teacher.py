"""What the teacher thinks of a text, for a student to copy."""

import hashlib
from pathlib import Path

import numpy as np
import torch

from ...document.annotation import Floats
from ...files import write_atomically
from ...mentions.table import MentionTable
from ...systems.base import Problem
from ...systems.encoder.frozen import FrozenEncoder
from ...systems.encoder.teacher.graph import build_graph
from .scorers import read_scorer


class Teacher:
    """Its encoder runs in 8 bits, which is over twice as fast, and once for each text."""

    def __init__(self, weights: Path, cache: Path) -> None:
        self.scorer = read_scorer(weights).eval()
        graph = build_graph(self.scorer.encoder, spare_outliers=True)
        self.encoder = FrozenEncoder(graph, torch.get_num_threads())
        self.cache = cache / hashlib.sha256(weights.read_bytes()).hexdigest()[:16]

    @torch.no_grad()
    def __call__(self, problem: Problem) -> tuple[Floats, Floats]:
        """A vector for each mention, and a score for each pair."""
        vectors, device = self.summarise(problem[0]), self.scorer.encoder.net.device
        scores = self.scorer.score(problem, torch.tensor(vectors, device=device).float())
        return vectors, scores.half().cpu().numpy()

    @torch.no_grad()
    def summarise(self, table: MentionTable) -> Floats:
        texts, mentions = [doc.text for doc in table.tokens.docs], table.mentions
        key = repr((texts, mentions.start.tolist(), mentions.end.tolist(), table.head.tolist()))
        file = self.cache / hashlib.sha256(key.encode()).hexdigest()[:24]
        if not file.exists():
            vectors, places = self.encoder(table)
            encoded = torch.tensor(vectors[places], device=self.scorer.encoder.net.device)
            summary = self.scorer.head.summarise(encoded.flatten(1))
            write_atomically(file, summary.half().cpu().numpy().tobytes())
        return np.fromfile(file, dtype=np.float16).reshape(len(table), -1)
