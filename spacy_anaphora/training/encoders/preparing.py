"""Turns a corpus into lessons: its parses, features and labels, and the teacher's opinion of it."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import spacy
from spacy.tokens import Doc

from ...document.annotation import Ints
from ...document.arrays import among
from ...document.storage import read_coverage
from ...lang.base import Role
from ...mentions.alignment import align
from ...mentions.hinted import as_mentions
from ...mentions.supervision import label_pairs, read_gold
from ...mentions.table import MentionTable
from ...mentions.zeros import add_zeros
from ...pipeline.candidate_finder import CandidateFinder
from ...systems.base import Problem
from ...systems.encoder.pieces import split_pieces
from ...systems.neural.encoding import encode_chunks, ranks_zeros
from ...systems.neural.mention_features import MentionFacts
from ..parsed_corpus import ParsedCorpus
from ..public_corpora.gum_types import TYPES, TYPES_KEY
from .lessons import Lesson
from .recipe import Recipe
from .teacher import Teacher


def prepare_lessons(
    recipe: Recipe, corpus: Path, base: str, teacher: Teacher | None, cache: Path
) -> Iterator[Lesson]:
    """Without a teacher, only the anaphors that the corpus labels are kept."""
    nlp = spacy.blank(recipe.language)
    nlp.add_pipe("anaphor_detector")
    finder = nlp.add_pipe("candidate_finder", config={"window": {"recent": recipe.candidates}})
    assert isinstance(finder, CandidateFinder)
    scorer, lexicon = recipe.build_scorer(), recipe.read_lexicon()
    for example in ParsedCorpus(corpus, [base], cache, "all")(nlp):
        batch = finder.read([nlp(example.predicted)])
        problem: Problem = finder.read_problem(batch)
        if finder.rules.drops_subjects and ranks_zeros(scorer.layout):
            problem = add_zeros(*problem, batch.zeros)
        table, pairs = problem
        gold = read_gold(table, [example.reference])
        # TNE and GICoref link appositions and predicates, which OntoGUM's convention does not.
        is_restated = among(table.grammar.role, Role.APPOSITION, Role.PREDICATE)
        is_restated &= read_coverage(example.reference) != "all" and not recipe.restated
        labels = label_pairs(
            table, pairs, replace(gold, is_labelled=gold.is_labelled & ~is_restated)
        )
        pairs = pairs if teacher else labels.pairs
        if not len(pairs.anaphor):
            continue
        is_asked = np.isin(pairs.anaphor, labels.pairs.anaphor)
        is_right, is_judged = np.zeros((2, len(is_asked)), dtype=bool)
        is_right[is_asked], is_judged[is_asked] = labels.is_right, labels.is_judged
        (chunk,) = encode_chunks(MentionFacts(table, lexicon), pairs, scorer.layout, len(is_asked))
        pieces, rows = split_pieces(table, scorer.encoder.tokenizer), chunk.mentions
        vectors, scores = teacher(problem) if teacher else (None, None)
        yield Lesson(
            ids=pieces.ids.astype(np.int32),
            places=pieces.of_mentions[rows].astype(np.int32),
            mention_rows=chunk.mention_rows.astype(np.int16),
            is_pronoun=(table.is_pronoun & (table.grammar.person == 3))[rows],
            types=_read_types(table, example.reference)[rows],
            anaphor=chunk.anaphor.astype(np.int32),
            candidate=chunk.candidate.astype(np.int32),
            pair_rows=chunk.pair_rows.astype(np.int16),
            is_right=is_right,
            is_judged=is_judged,
            teacher_vectors=None if vectors is None else vectors[rows],
            teacher_scores=scores,
        )


def _read_types(table: MentionTable, reference: Doc) -> Ints:
    if TYPES_KEY not in reference.spans:
        return np.full(len(table), -1)
    spans = reference.spans[TYPES_KEY]
    rows = align(table, as_mentions([(span.start_char, span.end_char) for span in spans]))
    # The spare last entry takes what matches no row.
    types = np.full(len(table) + 1, TYPES.index("none"))
    types[rows] = [TYPES.index(span.label_) for span in spans]
    return types[:-1]
