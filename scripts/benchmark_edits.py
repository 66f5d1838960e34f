"""How often replacements are right, against how many are made, at each threshold."""

from pathlib import Path

import numpy as np

from spacy_anaphora.cli import run
from spacy_anaphora.cli.loading import load_resolver
from spacy_anaphora.training.edits import judge, resolve_gold

THRESHOLDS = (0.0, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
GROUPS = {
    "pronouns": ("personal", "possessive"),
    "noun phrases": ("name", "nominal"),
    "dropped subjects": ("zero",),
}


def benchmark_edits(pipeline: str, corpora: list[Path], *, preset: str | None = None) -> None:
    """CORPORA are .spacy files. Coverage is the share of the replacements at 0.0 that are kept."""
    nlp = load_resolver(pipeline, preset)
    judged = [each for pair in resolve_gold(nlp, corpora) for each in judge(*pair)]
    print("| Threshold |", " | ".join(map(str, THRESHOLDS)), "|")
    print("|---" + "|---:" * len(THRESHOLDS) + "|")
    for name, kinds in GROUPS.items():
        own = [each for each in judged if each.replacement.anaphor.kind in kinds]
        if not own:
            continue
        probability = np.array([each.replacement.probability for each in own])
        is_right = np.array([each.is_right for each in own])
        kept = [probability >= threshold for threshold in THRESHOLDS]
        rows = {
            f"{len(own)} {name}: coverage": kept,
            "precision": [is_right[each] for each in kept],
            "mean probability": [probability[each] for each in kept],
        }
        for title, cells in rows.items():
            shown = (f"{100 * each.mean():.0f}" if len(each) else "–" for each in cells)
            print(f"| {title} |", " | ".join(shown), "|")


if __name__ == "__main__":
    run(benchmark_edits)
