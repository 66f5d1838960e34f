"""What is trained, on what and how: the [recipe] of a config such as configs/student.cfg."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import spacy
from spacy.tokens import Doc

from ... import weights
from ...errors import AnaphoraError
from ...lang import get_rules
from ...mentions.candidates import Window
from ...mentions.table import MentionTable
from ...mentions.zeros import add_zeros
from ...systems.base import Problem
from ...systems.encoder.teacher.model import PairScorer
from ...systems.neural.lexicon import NO_WORDS, Lexicon
from ...systems.neural.model import read_lexicon
from .scorers import read_payload, read_scorer


@dataclass(frozen=True)
class Recipe:
    language: str
    """Or several that share the weights, as in "es-pt". Lessons are made for one at a time."""
    start_from: str
    """A weights file of the teacher's kind."""
    lessons: str
    """The folder of the lessons that `passes` and `dev` name."""
    passes: dict[str, float]
    """How many times each set of lessons is read."""
    dev: list[str]
    encoder: dict[str, Any] | None = None
    """The `name`, `layers`, `frozen`, `rank`, `window` and `overlap` of a new encoder, which takes
    the place of the one in `start_from`, under the same head."""
    lexicon: bool = False
    """Whether the features use the lexicon of the preset `fast`."""
    zeros: bool = False
    """Whether the head gains the features of dropped subjects, if it lacks them."""
    restated: bool = False
    """Whether to learn the links of appositions and predicates from partly annotated corpora."""
    vocabulary: int | None = None
    """How many word pieces the frozen encoder keeps, those of the lessons first."""
    candidates: int = 64
    """How many recent mentions an anaphor is offered."""
    batch: int = 1500
    """Word pieces for each update."""
    rate: float = 0.0003
    head_rate: float = 0.0003
    warm_up: int = 40
    decay: float = 1.0
    """The last part of the run, in which the rates fall to zero."""
    dropout: float = 0.2
    emphasis: dict[str, float] = field(default_factory=dict)
    """A factor on the labels of a set."""
    spared: dict[str, int] = field(default_factory=dict)
    """Of a set, one text in so many is never read, so that `partition_ranker` can learn from the
    model's mistakes on it."""
    pronoun_weight: float = 2.0
    score_weight: float = 0.0
    """Of copying the teacher's probabilities, against 1 for the labels."""
    vector_weight: float = 0.0
    """Of copying its mention vectors."""
    type_weight: float = 0.2
    check_every: int = 100
    """Updates between checkpoints."""
    seed: int = 0

    def build_scorer(self) -> PairScorer:
        given = read_scorer(Path(self.start_from))
        if self.zeros:
            given.add_columns(_problem_with_zeros())
        if self.encoder is None:
            return given
        scorer = PairScorer(self.encoder["name"], None, 0, 0)
        scorer.shape |= {name: value for name, value in self.encoder.items() if name != "name"}
        scorer.build(given.layout)
        kept = {k: v for k, v in given.head.state_dict().items() if not k.startswith("read.")}
        scorer.head.load_state_dict(kept, strict=False)
        return scorer

    def read_lexicon(self) -> Lexicon:
        if not self.lexicon:
            return NO_WORDS
        payload = read_payload(weights.shipped_path("mention_ranker", self.language))
        return replace(Lexicon(**read_lexicon(payload)), genders_nouns=False)


def _problem_with_zeros() -> Problem:
    """Any text in a language that drops subjects shows the columns, which all languages share."""
    rules, vocab = get_rules("es"), spacy.blank("es").vocab
    parse: Any = {"pos": ["NOUN"], "morphs": ["Number=Sing"], "heads": [0], "deps": ["ROOT"]}
    tokens = rules.read([Doc(vocab, ["x"], **parse)])
    table = MentionTable(tokens, rules.find_mentions(tokens), rules)
    return add_zeros(table, Window()(table), [])


def read_recipe(file: Path, overrides: dict[str, Any]) -> Recipe:
    config = spacy.util.load_config(file, overrides=overrides, interpolate=True)
    try:
        return Recipe(**config["recipe"])
    except (KeyError, TypeError) as error:
        raise AnaphoraError(f"{file} needs a [recipe] like that of student.cfg: {error}") from error
