"""What an encoder and its head learn from one lesson, and how well they already know it."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import torch
from torch import nn

from ...decoding.likelihood import marginal_loss, normalise
from ...document.arrays import run_starts
from ...systems.encoder.teacher.model import PairScorer
from .lessons import Lesson
from .recipe import Recipe


def learn(
    scorer: PairScorer, typer: nn.Module, lesson: Lesson, recipe: Recipe, emphasis: float
) -> dict[str, float]:
    """Add the lesson's gradients to the parameters, and return its losses."""
    vectors = scorer.head.summarise(scorer.encoder(lesson.pieces))
    scores = scorer.head(vectors, lesson.chunk)
    anaphor, given = lesson.anaphor, scores.detach().cpu().numpy()
    loss, gradient = marginal_loss(anaphor, given, lesson.is_right, lesson.is_judged)
    gradient, losses = gradient * emphasis, {"labels": loss}
    types = torch.tensor(lesson.types, device=vectors.device)
    total = recipe.type_weight * nn.functional.cross_entropy(
        typer(vectors), types, ignore_index=-1, reduction="sum"
    )
    if lesson.teacher_scores is not None:
        taught = normalise(anaphor, lesson.teacher_scores.astype(np.float32))[0]
        difference = normalise(anaphor, given)[0] - taught
        gradient += recipe.score_weight * difference
        target = torch.tensor(lesson.teacher_vectors, device=vectors.device).float()
        distance = (vectors - target).square().sum() / target.square().mean() / target.shape[1]
        total = total + recipe.vector_weight * distance
        losses |= {"scores": float(np.abs(difference).sum()), "vectors": distance.item()}
    gradient *= np.where(lesson.is_pronoun[anaphor], recipe.pronoun_weight, 1)
    (total + scores @ torch.as_tensor(gradient, device=scores.device)).backward()
    return losses


@torch.no_grad()
def examine(scorer: PairScorer, lessons: Iterable[Lesson]) -> dict[str, float]:
    """F1 of each labelled anaphor's best candidate, for third-person pronouns and for the rest."""
    counts: Counter[tuple[str, str]] = Counter()
    scorer.eval()
    for lesson in lessons:
        vectors = scorer.head.summarise(scorer.encoder(lesson.pieces))
        scores = scorer.head(vectors, lesson.chunk).cpu().numpy()
        probability, _ = normalise(lesson.anaphor, np.where(lesson.is_judged, scores, -np.inf))
        firsts = np.flatnonzero(run_starts(lesson.anaphor))
        best = np.lexsort((-probability, lesson.anaphor))[firsts]
        is_linked = np.add.reduceat(probability, firsts) > 0.5
        has_answer = np.logical_or.reduceat(lesson.is_right, firsts)
        is_pronoun = lesson.is_pronoun[lesson.anaphor[firsts]]
        for name, own in (("pronouns", is_pronoun), ("others", ~is_pronoun)):
            counts[name, "right"] += int((is_linked & lesson.is_right[best])[own].sum())
            counts[name, "all"] += int(is_linked[own].sum() + has_answer[own].sum())
    return {
        name: 200 * counts[name, "right"] / n for (name, k), n in counts.items() if k == "all" and n
    }


@torch.no_grad()
def fit_reader(scorer: PairScorer, lessons: list[Lesson]) -> None:
    """Start a new encoder's head from the best linear map to the teacher's mention vectors."""
    encoded = torch.cat([scorer.eval().encoder(lesson.pieces) for lesson in lessons]).cpu()
    targets = torch.cat([torch.tensor(lesson.teacher_vectors) for lesson in lessons]).float()
    centred = encoded - encoded.mean(dim=0)
    products = centred.T @ centred
    ridge = 0.05 * products.diagonal().mean() * torch.eye(len(products))
    weight = torch.linalg.solve(products + ridge, centred.T @ targets)
    scorer.head.read.weight.copy_(weight.T)
    scorer.head.read.bias.copy_(targets.mean(dim=0) - encoded.mean(dim=0) @ weight)
