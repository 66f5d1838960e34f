"""Processor time and memory. Each measure runs in a forked process, so none affects another."""

import ctypes
import gc
import multiprocessing
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any, TypeVar

import spacy
from spacy.language import Language
from spacy.tokens import Doc

import spacy_anaphora
from spacy_anaphora.pipeline.batch import batches
from spacy_anaphora.pipeline.books import PIECE_CHARS, cut_pieces

T = TypeVar("T")
_BATCH = 32
_job: list[Callable[[], Any]] = []

_START = """
import time, spacy
before = time.process_time()
import spacy_anaphora
imported = time.process_time()
nlp = spacy.load({base!r})
doc = nlp({text!r})
loaded = time.process_time()
spacy_anaphora.add_pipes(nlp)(doc, disable=nlp.pipe_names[:-4])
print(imported - before, time.process_time() - loaded)
"""


@dataclass(frozen=True)
class Parsed:
    docs: list[Doc]
    seconds: float
    words: int


@dataclass(frozen=True)
class Cost:
    seconds: dict[str, float]
    megabytes: float
    """How far the process's peak rose above what the parsed Docs and the weights take."""
    reading: float
    """Seconds to read every token's extensions, the resolved text and the viewer's page."""


def parse(base: Language, texts: list[str]) -> Parsed:
    """A long text is parsed in pieces, as `resolve_book` does it."""
    before = time.process_time()
    if len(texts) == 1:
        pieces = base.pipe(cut_pieces(texts[0], 5 * PIECE_CHARS), batch_size=1)
        settings: dict[str, Any] = {"ensure_whitespace": False, "exclude": ["tensor"]}
        docs = [Doc.from_docs(list(pieces), **settings)]
    else:
        docs = list(base.pipe(texts, batch_size=_BATCH))
    return Parsed(docs, time.process_time() - before, sum(len(text.split()) for text in texts))


def measure(base: Language, preset: str, parsed: Parsed, warm_up: str) -> Cost:
    def job() -> Cost:
        nlp = _stages(base, preset)
        spacy_anaphora.render(nlp(base(warm_up)))
        seconds, before = dict.fromkeys(nlp.pipe_names, 0.0), peak()
        for docs in batches(parsed.docs, _BATCH):
            for name, stage in nlp.pipeline:
                start = time.process_time()
                list(stage.pipe(docs))  # type: ignore[attr-defined]
                seconds[name] += time.process_time() - start
        megabytes, start = peak() - before, time.process_time()
        for doc in parsed.docs:
            _ = [(token._.anaphora_antecedents, token._.anaphora_cluster) for token in doc]
            _ = doc._.anaphora_resolved, spacy_anaphora.render(doc)
        return Cost(seconds, megabytes, time.process_time() - start)

    return forked(job)


def measure_stream(base: Language, parsed: Parsed, count: int) -> list[float]:
    """The peak in MB after each fifth of `count` Docs."""

    def job() -> list[float]:
        copies: Iterator[Doc] = (doc[:].as_doc() for doc in cycle(parsed.docs))
        stream, peaks = _stages(base, "default").pipe(copies, batch_size=128), []
        for _ in range(5):
            for doc in islice(stream, count // 5):
                _ = doc._.anaphora_clusters
            peaks.append(peak())
        return peaks

    return forked(job)


def measure_start(base: str, text: str) -> list[float]:
    """Seconds to import the package, and to add the components and resolve a first text."""
    program = _START.format(base=base, text=text)
    return [*map(float, subprocess.check_output([sys.executable, "-c", program]).split())]


def _stages(base: Language, preset: str) -> Language:
    return spacy_anaphora.add_pipes(spacy.blank(str(base.lang), vocab=base.vocab), preset)


def peak() -> float:
    unit = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit


def forked(job: Callable[[], T]) -> T:
    # Memory that the parser has freed would be reused unseen, so glibc is told to give it back.
    gc.collect()
    getattr(ctypes.CDLL(None), "malloc_trim", int)(0)
    _job[:] = [job]
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("fork")) as pool:
        return pool.submit(_run_job).result()


def _run_job() -> Any:
    return _job[0]()
