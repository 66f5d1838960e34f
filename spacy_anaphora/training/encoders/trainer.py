"""The loop that trains a teacher or a student on lessons, on a CPU or a GPU.

It keeps a checkpoint, from which the same call goes on after a stop as if there had been none.
"""

import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import srsly
import torch
from torch import nn

from ...errors import AnaphoraError
from ...files import write_atomically
from ..public_corpora.gum_types import TYPES
from .lessons import Lesson, read_lessons
from .losses import examine, fit_reader, learn
from .recipe import Recipe
from .scorers import write_scorer

Batch = list[tuple[str, Lesson]]

_READER_LESSONS = 60
_EXAMINE_EVERY = 4


def train(recipe: Recipe, output: Path) -> Iterator[dict[str, Any]]:
    """Write `output/model.msgpack`, and yield a report at each checkpoint."""
    torch.manual_seed(recipe.seed)
    batches = plan_batches(recipe)
    dev = {name: read_lessons(Path(recipe.lessons, name)) for name in recipe.dev}
    scorer = recipe.build_scorer()
    scorer.encoder.unmerge()
    for module in scorer.head.modules():
        if isinstance(module, nn.Dropout):
            module.p = recipe.dropout
    typer = nn.Linear(scorer.head.read.out_features, len(TYPES)).to(scorer.encoder.net.device)
    parts = (scorer.encoder, scorer.head, typer)
    groups = [[x for x in part.parameters() if x.requires_grad] for part in parts]
    rates = (recipe.rate, recipe.head_rate, recipe.head_rate)
    parameters = [x for group in groups for x in group]
    optimizer = torch.optim.AdamW([{"params": x} for x in groups], betas=(0.9, 0.98), fused=True)

    checkpoint, done = output / "checkpoint", 0
    if checkpoint.exists():
        done = _restore(checkpoint, recipe, parameters, optimizer)
    elif recipe.encoder:
        taught = [x for batch in batches for _, x in batch if x.teacher_vectors is not None]
        if taught:
            fit_reader(scorer, taught[:_READER_LESSONS])
    losses: Counter[str] = Counter()
    for step, batch in enumerate(batches[done:], done + 1):
        left = (len(batches) - step + 1) / max(recipe.decay * len(batches), 1)
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * min(step / recipe.warm_up, 1, left)
        torch.manual_seed(recipe.seed + step)
        scorer.train()
        for name, lesson in batch:
            losses.update(learn(scorer, typer, lesson, recipe, recipe.emphasis.get(name, 1.0)))
            losses["mentions"] += len(lesson.places)
        nn.utils.clip_grad_norm_(parameters, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if step % recipe.check_every == 0 or step == len(batches):
            write_scorer(output / "model.msgpack", scorer, recipe.language)
            _save(checkpoint, recipe, step, parameters, optimizer)
            count = losses.pop("mentions")
            report: dict[str, Any] = {"step": step, "of": len(batches)}
            report["pieces"] = sum(len(x.ids) for each in batches[:step] for _, x in each)
            report |= {name: total / count for name, total in losses.items()}
            if step % (_EXAMINE_EVERY * recipe.check_every) == 0 or step == len(batches):
                for name, lessons in dev.items():
                    report |= {f"{name} {k}": v for k, v in examine(scorer, lessons).items()}
            losses.clear()
            yield report


def plan_batches(recipe: Recipe) -> list[Batch]:
    """Every update of the run. Each set is spread evenly over it, one pass after another."""
    chance = random.Random(recipe.seed)
    placed = []
    for name, passes in recipe.passes.items():
        lessons = read_lessons(Path(recipe.lessons, name))
        if name in recipe.spared:
            del lessons[:: recipe.spared[name]]
        count = round(passes * len(lessons))
        order: list[Lesson] = []
        while len(order) < count:
            order += chance.sample(lessons, len(lessons))
        placed += [((n + chance.random()) / count, name, order[n]) for n in range(count)]
    if not placed:
        raise AnaphoraError("The recipe's `passes` give no lessons to learn from.")
    batches: list[Batch] = []
    size = recipe.batch
    for _, name, lesson in sorted(placed, key=lambda each: each[0]):
        if size >= recipe.batch:
            batches.append([])
            size = 0
        batches[-1].append((name, lesson))
        size += len(lesson.ids)
    return batches


def _save(file: Path, recipe: Recipe, step: int, parameters: list[Any], optimizer: Any) -> None:
    states = [{"value": x, **optimizer.state[x]} for x in parameters]
    arrays = [{k: x.detach().cpu().numpy() for k, x in state.items()} for state in states]
    saved = {"recipe": repr(recipe), "step": step, "parameters": arrays}
    write_atomically(file, srsly.msgpack_dumps(saved))


def _restore(file: Path, recipe: Recipe, parameters: list[Any], optimizer: Any) -> int:
    saved = srsly.msgpack_loads(file.read_bytes())
    if saved["recipe"] != repr(recipe):
        raise AnaphoraError(
            f"{file} is of another recipe. Name another folder, or delete this one."
        )
    for parameter, arrays in zip(parameters, saved["parameters"], strict=True):
        state = {name: torch.tensor(x, device=parameter.device) for name, x in arrays.items()}
        parameter.data.copy_(state.pop("value"))
        optimizer.state[parameter] = state
    return saved["step"]
