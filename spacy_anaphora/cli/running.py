"""Texts through a pipeline, in order, in this process or in several. A failure costs one text."""

import multiprocessing
import os
import signal
import threading
import uuid
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from functools import lru_cache

from spacy.language import Language
from spacy.tokens import Doc

from ..corpora.report import place
from ..errors import AnaphoraError
from ..pipeline.books import resolve_book
from ..pipeline.stage import Stage
from .inputs import Notice, Text
from .loading import Choice
from .outputs import Result, Rewriting, encode

# The parser's memory grows with its input, so a batch ends here, and a longer text is a book.
_MOST_CHARS = 100_000
_LOADING = threading.Lock()

Outcome = Result | Notice


@dataclass(frozen=True)
class Job:
    """All that a worker process needs to know. `output` names the form to write."""

    choice: Choice
    output: str
    batch_size: int
    colour: bool = False
    rewriting: Rewriting = field(default_factory=Rewriting)
    run: str = field(default_factory=lambda: uuid.uuid4().hex)
    """A worker that outlives a run loads the pipeline afresh for the next: it may have changed."""


def outcomes(
    job: Job, items: Iterable[Text | Notice], *, n_process: int = 1
) -> Generator[Outcome, None, None]:
    """A result or a notice for each item, in order, and the same for any `n_process`."""
    batches = _batches(items, job.batch_size)
    if n_process == 1:
        for batch in batches:
            yield from _resolve_batch(job, batch)
        return
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(n_process, multiprocessing.get_context("spawn"), _follow_parent)
    pending: deque[Future[list[Outcome]]] = deque()
    try:
        for batch in batches:
            pending.append(pool.submit(_resolve_batch, job, batch))
            if len(pending) > 2 * n_process:
                yield from pending[0].result()
                pending.popleft()
        while pending:
            yield from pending[0].result()
            pending.popleft()
    except BrokenProcessPool as error:
        raise AnaphoraError(
            "A worker process died, most likely for lack of memory. Lower --n-process."
        ) from error
    finally:
        if pending:  # the run was stopped, and a batch may be a whole book
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends with it, even if that is killed outright."""

    def wait() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


def _batches(items: Iterable[Text | Notice], size: int) -> Iterator[list[Text | Notice]]:
    batch: list[Text | Notice] = []
    characters, shard = 0, None
    for item in items:
        if isinstance(item, Text):
            # Each file of records starts a batch, as it does when it is resolved alone.
            own = item.file if item.line else None
            if batch and (own != shard or characters + len(item.text) > _MOST_CHARS):
                yield batch
                batch, characters = [], 0
            characters, shard = characters + len(item.text), own
        batch.append(item)
        if len(batch) >= size:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


@lru_cache(maxsize=1)
def _load(job: Job) -> Language:
    nlp = job.choice.load()
    # What would fail on every text should stop the run, not be reported for each.
    if nlp("a")._.anaphora_clusters is None:
        raise AnaphoraError("The pipeline has no antecedent_ranker, so it resolves nothing.")
    return nlp


def _resolve_batch(job: Job, batch: list[Text | Notice]) -> list[Outcome]:
    texts = [item.text for item in batch if isinstance(item, Text)]
    if not texts:  # a refusal does not wait for the pipeline
        return [item for item in batch if isinstance(item, Notice)]
    with _LOADING:
        nlp = _load(job)
    try:
        if sum(map(len, texts)) > _MOST_CHARS or any(len(t) > nlp.max_length for t in texts):
            docs = (resolve_book(nlp, text) for text in texts)
        else:
            docs = (doc for doc in nlp.pipe(texts))
        return [
            outcome
            for item in batch
            for outcome in (
                _finish(job, nlp, next(docs), item) if isinstance(item, Text) else [item]
            )
        ]
    except Exception as error:  # noqa: BLE001 - it is reported, with the text that caused it
        if len(batch) > 1:
            return [outcome for item in batch for outcome in _resolve_batch(job, [item])]
        (text,) = batch
        assert isinstance(text, Text)
        is_ours = isinstance(error, AnaphoraError)
        cause = error if is_ours else f"{type(error).__name__}: {error}"
        return [Notice(f"{place(text.file, text.line)}: {cause}", may_pass=not is_ours)]


def _finish(job: Job, nlp: Language, doc: Doc, text: Text) -> Iterator[Outcome]:
    yield encode(doc, text, job.output, colour=job.colour, rewriting=job.rewriting)
    if not doc._.anaphora_mentions and text.text.strip():
        rules = next(each.rules for _, each in nlp.pipeline if isinstance(each, Stage))
        if not rules.recognises(rules.read([doc]))[0]:
            cause = f"it does not read as {rules.code!r}, so nothing was resolved. See --lang."
            yield Notice(f"{place(text.file, text.line)}: {cause}", is_error=False)
