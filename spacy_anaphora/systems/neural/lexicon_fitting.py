"""Derive a Lexicon from a pipeline's word vectors and the pronouns of an annotated corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.util import load_model
from spacy.vocab import Vocab

from ...document.annotation import Floats, Ints, Kind
from ...document.arrays import among
from ...errors import AnaphoraError
from ...lang.base import Gender, Number
from ...mentions.table import MentionTable
from .lexicon import SCALE, Lexicon

_CLIP = 3.5
"""Standard deviations that a byte spans."""


def lexicon_from_pipeline(
    pipeline: str, gold: Iterable[tuple[MentionTable, Ints]], *, words: int, width: int
) -> Lexicon:
    """`gold` yields tables, each with the gold entity of every row (negative for none).

    The vectors are the principal components of the first `words` words of the pipeline. Those are
    its most frequent words in en_core_web_lg and pt_core_news_md, but not in en_core_web_md.
    """
    from sklearn.decomposition import PCA

    keys, table = _lower_case_vectors(load_model(pipeline).vocab)
    if min(table[:words].shape) < width:
        raise AnaphoraError(
            f"A lexicon {width} wide cannot be made from {len(table)} word vectors that are "
            f"{table.shape[1]} wide. Name a pipeline with vectors, such as a large one."
        )
    table /= np.maximum(np.linalg.norm(table, axis=1, keepdims=True), 1e-6)
    short = PCA(width, whiten=True, svd_solver="full").fit_transform(table[:words]) / _CLIP
    row = {key: n for n, key in enumerate(keys.tolist())}
    traits = np.stack([_fit_trait(table, row, votes) for votes in _collect_votes(gold)], axis=1)
    return Lexicon(*_index(keys[:words], short), *_index(keys, traits))


def _lower_case_vectors(vocab: Vocab) -> tuple[Ints, Floats]:
    rows: dict[int, int] = {}
    for key, row in vocab.vectors.key2row.items():
        word = vocab.strings[key].lower()
        if len(rows) < 5000 or word.isalpha():  # frequent marks and clitics matter as context
            rows.setdefault(vocab.strings[word], row)
    table = vocab.vectors.data
    return np.array(list(rows), dtype=np.uint64), np.asarray(table)[list(rows.values())]


Votes = dict[int, Counter[bool]]


def _collect_votes(gold: Iterable[tuple[MentionTable, Ints]]) -> tuple[Votes, Votes]:
    """A word that corefers with "she" is a feminine person; one that does with "it", no person."""
    person: Votes = defaultdict(Counter)
    feminine: Votes = defaultdict(Counter)
    for table, entity in gold:
        grammar = table.grammar
        is_phrase = among(grammar.kind, Kind.NAME, Kind.NOMINAL)
        is_human, is_thing, is_feminine, is_masculine = (
            is_phrase & (known | np.isin(entity, entity[known & table.is_pronoun & (entity >= 0)]))
            for known in (
                grammar.is_person,
                grammar.is_thing,
                grammar.gender == Gender.FEMININE,
                grammar.gender == Gender.MASCULINE,
            )
        )
        # A surname says nothing of gender, so a name votes only with a given name before it.
        is_given = grammar.name_length > 1
        word = np.where(is_given, table.given_name, table.head_word)
        tells = is_human & (is_given | ~table.is_name) & (grammar.number == Number.SINGULAR)
        # "a nurse who", "a kettle which"
        modified = table.tokens.lower[grammar.attachment]
        is_telling = (grammar.attachment >= 0) & (grammar.is_person | grammar.is_thing)
        for votes, words, rows, answer in (
            (person, modified, is_telling, grammar.is_person),
            (person, table.head_word, is_human != is_thing, is_human),
            (person, word, is_human & is_given, is_human),
            (feminine, word, tells & (is_feminine != is_masculine), is_feminine),
        ):
            for key, yes in zip(words[rows].tolist(), answer[rows].tolist(), strict=True):
                votes[key][yes] += 1
    return person, feminine


def _fit_trait(table: Floats, row: dict[int, int], votes: Votes) -> Floats:
    """Logistic regression spreads the votes on some words to all of them."""
    from sklearn.linear_model import LogisticRegression

    cases = [
        (row[key], yes, count / tally.total())
        for key, tally in votes.items()
        for yes, count in tally.items()
        if key in row
    ]
    if len({yes for _, yes, _ in cases}) < 2:
        raise AnaphoraError(
            "The corpus has too few gendered pronouns to learn a lexicon from. "
            "Leave out `lexicon` in [initialize] to keep the one that is shipped."
        )
    rows, answers, weights = (list(column) for column in zip(*cases, strict=True))
    probe = LogisticRegression(C=10.0, class_weight="balanced", max_iter=1000)
    probe.fit(table[rows], answers, sample_weight=weights)
    return np.tanh(probe.decision_function(table) / 2)


def _index(keys: Ints, values: Floats) -> tuple[NDArray[np.uint32], NDArray[Any]]:
    """Of two words that share a short key, the more frequent stays."""
    short_keys, first = np.unique(keys.astype(np.uint32), return_index=True)
    return short_keys, np.rint(values[first].clip(-1, 1) * SCALE).astype(np.int8)
