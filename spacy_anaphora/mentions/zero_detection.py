"""Decides which finite verbs have a dropped subject: a logistic regression on a language's cues."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..document import storage
from ..document.annotation import Bools, Floats, Ints
from ..document.tokens import Tokens
from ..document.zero_storage import StoredZero, Zeros, read_zeros
from ..errors import AnaphoraError
from ..lang.base import LanguageRules, Verbs

# A false zero can still be left unlinked by the ranker, and a missed one is lost.
_THRESHOLD = 0.25
_INVERSE_PENALTY = 0.1
_FEWEST_CASES = 2
_MIXER = np.uint64(0xD6E8FEB86659FD93)


@dataclass(frozen=True)
class ZeroDetector:
    """`keys` are sorted. Each is the hash of a cue's name and value, and has one weight."""

    keys: NDArray[np.uint32]
    weights: NDArray[np.float32]
    bias: float

    def __call__(self, tokens: Tokens, rules: LanguageRules, wanted: Bools) -> list[Zeros]:
        """The zeros of each Doc, if it is `wanted`."""
        found: list[list[StoredZero]] = [[] for _ in tokens.docs]
        if len(tokens):
            verbs = rules.find_verbs(tokens)
            doc = tokens.doc[verbs.row]
            start, end = (
                edge[verbs.row] - tokens.origin[doc] for edge in (tokens.start, tokens.end)
            )
            entries = np.stack([doc, start, end, verbs.person, verbs.number], axis=1)
            for n, *entry in entries[(self.probability(verbs) > _THRESHOLD) & wanted[doc]].tolist():
                found[n].append(StoredZero(*entry))
        return [Zeros(each) for each in found]

    def probability(self, verbs: Verbs) -> Floats:
        keys = _keys(verbs)
        at = np.searchsorted(self.keys, keys) % len(self.keys)
        scores = self.bias + (self.weights[at] * (self.keys[at] == keys)).sum(axis=1)
        return (1 + np.tanh(scores / 2)) / 2


def fit_detector(
    batches: Iterable[tuple[Tokens, Sequence[Doc]]], rules: LanguageRules
) -> ZeroDetector:
    """Each batch is some parsed texts and their gold Docs."""
    from scipy.sparse import csr_matrix
    from sklearn.linear_model import LogisticRegression

    rows, answers = [], []
    for tokens, references in batches:
        verbs = rules.find_verbs(tokens)
        gold = match_verbs(tokens, verbs.row, [gold_zeros(each) for each in references])
        rows.append(_keys(verbs)[gold != UNLABELLED])
        answers.append(gold[gold != UNLABELLED] >= 0)
    cases, is_dropped = np.concatenate(rows), np.concatenate(answers)
    if len(np.unique(is_dropped)) < 2:
        raise AnaphoraError(
            "To learn dropped subjects, the corpus must mark some, and some finite verbs that have "
            "none. Set `learn_zeros` to false to keep the shipped weights."
        )
    keys, column, counts = np.unique(cases, return_inverse=True, return_counts=True)
    bounds = np.arange(len(cases) + 1) * cases.shape[1]
    design: Any = csr_matrix((np.ones(cases.size), column.ravel(), bounds))
    is_seen = counts >= _FEWEST_CASES
    model = LogisticRegression(C=_INVERSE_PENALTY, solver="liblinear", random_state=0)
    model.fit(design[:, is_seen], is_dropped)
    return ZeroDetector(
        keys[is_seen], model.coef_[0].astype(np.float32), float(model.intercept_[0])
    )


UNLABELLED, NOT_DROPPED = -2, -1


def gold_zeros(reference: Doc) -> Zeros:
    mentions = storage.read_mentions(reference)
    return Zeros() if mentions is None else read_zeros(reference, mentions)


def match_verbs(tokens: Tokens, verbs: Ints, gold: Sequence[Zeros]) -> Ints:
    """For each of these tokens, its gold zero's place in the batch, or one of the above."""
    label = np.full(len(tokens) + 1, UNLABELLED)
    count = 0
    for zeros, origin in zip(gold, tokens.origin.tolist(), strict=False):
        ranges = [*zeros.other_verbs, *((each.start, each.end) for each in zeros.all)]
        values = [NOT_DROPPED] * len(zeros.other_verbs) + [*range(count, count + len(zeros.all))]
        edges = tokens.covering(*(np.array(ranges, dtype=np.int64).reshape(-1, 2).T + origin))
        for first, stop, value in zip(*edges, values, strict=True):
            label[first:stop] = value
        count += len(zeros.all)
    return label[verbs]


def _keys(verbs: Verbs) -> NDArray[np.uint32]:
    """A row for each verb, and a column for each cue."""
    names = np.array([get_string_id(name) for name in verbs.cues], dtype=np.uint64)
    values = np.stack([column.astype(np.uint64) for column in verbs.cues.values()], axis=1)
    return (((values ^ names) * _MIXER) >> np.uint64(32)).astype(np.uint32)
