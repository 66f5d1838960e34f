"""Judges replacements against gold data, and fits the calibration of `Edit.probability`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import srsly
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ..decoding.correction import Items, Weights, fit_correction
from ..document import storage
from ..document.tokens import Tokens
from ..document.view import resolved_view
from ..errors import AnaphoraError
from ..files import write_atomically
from ..lang import get_rules
from ..mentions.supervision import read_gold
from ..mentions.table import MentionTable
from ..mentions.zero_detection import NOT_DROPPED, gold_zeros, match_verbs
from ..pipeline.partition_ranker import PartitionRanker
from ..rewriting.chunks import CHUNK_OPTIONS
from ..rewriting.edits import Replacement
from ..rewriting.plan import plan_for
from ..weights import pack

_PENALTY = 10.0
_FEWEST = 20
"""A feature of fewer replacements than this gets no weight."""


@dataclass(frozen=True)
class Judgement:
    replacement: Replacement
    is_right: bool


def resolve_gold(nlp: Language, corpora: Iterable[Path]) -> Iterator[tuple[Doc, Doc]]:
    """Each gold Doc of some .spacy files, after what the pipeline makes of its raw text."""
    gold = (doc for each in corpora for doc in DocBin().from_disk(each).get_docs(nlp.vocab))
    return nlp.pipe(((doc.text, doc) for doc in gold), as_tuples=True, batch_size=16)


def judge(doc: Doc, reference: Doc) -> Iterator[Judgement]:
    """Of all that a chunk may get. One is right if its words are of a mention in its gold cluster.

    Few corpora mark split antecedents or lone articles, so those are left out.
    """
    view, rules = resolved_view(doc), get_rules(doc.lang_)
    table = MentionTable.join(rules.read([doc]), [view.stored], rules)
    gold, subjects = read_gold(table, [reference]), _gold_subjects(table.tokens, reference)
    is_whole = storage.read_coverage(reference) != "mentions"
    for each in plan_for(view, CHUNK_OPTIONS).replacements:
        anaphor, source = each.evidence.anaphor, each.evidence.source
        if each.anaphor.kind == "zero":
            entity = subjects.get(each.anaphor.start_char)
        else:
            entity = gold.entity[anaphor] if gold.is_labelled[anaphor] else None
        if source >= 0 and entity is not None and (is_whole or gold.is_labelled[source]):
            yield Judgement(each, bool(0 <= entity == gold.entity[source]))


def _gold_subjects(tokens: Tokens, reference: Doc) -> dict[int, int]:
    """By the start of each judged verb, the entity of its dropped subject; -1 if there is none."""
    zeros, links = gold_zeros(reference), resolved_view(reference).resolution
    assert links is not None
    entities = {NOT_DROPPED: -1} | {
        n: int(links.cluster[each.antecedents[0]]) if len(each.antecedents) == 1 else -1
        for n, each in enumerate(zeros.all)
        if each.is_judged
    }
    found = zip(tokens.start.tolist(), match_verbs(tokens, tokens.row, [zeros]), strict=True)
    return {start: entities[n] for start, n in found if n in entities}


def fit(judgements: Sequence[Judgement]) -> Weights:
    doubtful = [each for each in judgements if each.replacement.evidence.path.weakest < 1]
    if len(doubtful) < _FEWEST:
        raise AnaphoraError(
            f"The gold data judges {len(doubtful)} replacements that are in any doubt, and "
            f"calibration needs at least {_FEWEST}. Give more texts."
        )
    evidence = [each.replacement.evidence for each in doubtful]
    features = [each.features for each in evidence]
    counts = Counter(name for each in features for name in each)
    columns = {
        name: np.array([each.get(name, 0.0) for each in features])
        for name, count in counts.items()
        if count >= _FEWEST
    }
    items = Items(np.array([each.log_odds for each in evidence]), columns)
    is_right = np.array([each.is_right for each in doubtful])
    weights = fit_correction([(items, is_right, np.ones_like(is_right))], _PENALTY)
    return {name: round(weight, 2) for name, weight in weights.items()}


def calibrate_edits(nlp: Language, corpora: Iterable[Path]) -> tuple[PartitionRanker, int]:
    """The pipeline's partition_ranker with new weights, and how many replacements they are from."""
    ranker = next((each for _, each in nlp.pipeline if isinstance(each, PartitionRanker)), None)
    if ranker is None:
        raise AnaphoraError("The pipeline has no partition_ranker, which keeps the calibration.")
    judgements = [each for pair in resolve_gold(nlp, corpora) for each in judge(*pair)]
    ranker.edit_weights = fit(judgements)
    return ranker, len(judgements)


def ship_edits(ranker: PartitionRanker) -> Path:
    """Make its calibration the one that this copy of the package ships for its pipeline's model."""
    file, payload = ranker.shipped_edits(), srsly.msgpack_dumps(ranker.edit_weights)
    assert file is not None, "a pipeline that made replacements has an antecedent_ranker"
    write_atomically(file, pack(payload, component=ranker.factory, language=ranker.rules.code))
    return file
