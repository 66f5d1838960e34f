"""What the four components share: batching, input checks, scoring and saving.

Each component is one stage of the work. `predict` reads some Docs and leaves them alone, and
`set_annotations` writes its answer into them. A subclass only has to supply `decide`.
"""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from inspect import signature
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example

from .. import weights
from ..document import storage
from ..document.annotation import Candidates
from ..document.cleaned import CleanedView, cleaned_view_of
from ..document.zero_storage import read_zeros
from ..errors import AnaphoraError
from ..files import write_atomically
from ..lang import get_rules
from ..lang.base import RulesSource
from ..mentions.table import MentionTable
from .batch import Batch, batches, read_batch
from .host import Host

Scorer = Callable[[Iterable[Example]], dict[str, Any]]
Self = TypeVar("Self", bound="Stage")

SPACY_TABLE = "spans_anaphora_per_type"
_FILE = "model.msgpack"
LOADING = threading.RLock()


class Stage(Pipe):
    factory: ClassVar[str]

    def __init__(
        self, nlp: Language, name: str, rules: RulesSource | None, scorer: Scorer | None
    ) -> None:
        self.host, self.vocab, self.name, self.scorer = Host(nlp), nlp.vocab, name, scorer
        self.rules = (rules or get_rules)(str(nlp.lang))

    def decide(self, batch: Batch) -> Batch:
        """A new batch that also holds this stage's answer."""
        raise NotImplementedError

    def predict(self, docs: Iterable[Doc]) -> Batch | None:
        """The answer for `set_annotations`; None if there are no Docs."""
        docs = list(docs)
        return self.decide(self.read_cleaned(docs)) if docs else None

    def set_annotations(self, docs: Iterable[Doc], batch: Batch | None) -> None:
        """Write what `predict` gave for the same Docs."""
        if batch is None:
            return
        pipeline = nlp.pipeline if (nlp := self.host.nlp) else []
        stages = [name for name, each in pipeline if isinstance(each, Stage)]
        batch.write(hand_on=self.name in stages[:-1])
        for doc, view in zip(docs, batch.views, strict=True):
            if view:
                view.copy_to(doc)

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in batches(stream, batch_size):
            try:
                self.set_annotations(docs, self.predict(docs))
            except Exception as error:  # noqa: BLE001 - spaCy's handler re-raises by default
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """A scorer that takes `rules` gets this component's, so that both read the text alike."""
        if self.scorer and "rules" in signature(self.scorer).parameters:
            kwargs.setdefault("rules", self.rules)
        scores = super().score(examples, **kwargs)
        # `spacy evaluate --spans-key anaphora` prints this key, and can print no other of ours.
        rows = {
            name: {part: scores.get(f"anaphora_{name}_{part}") for part in "prf"}
            for name in ("muc", "b3", "ceafe", "pronoun", "judged")
        }
        table = {name: row for name, row in rows.items() if None not in row.values()}
        return {**scores, SPACY_TABLE: table} if table else scores

    def read(self, docs: Sequence[Doc]) -> Batch:
        return read_batch(docs, self.rules)

    def read_cleaned(self, docs: Sequence[Doc]) -> Batch:
        """Like `read`, but a Doc that has a cleaned view is read through that."""
        views = [self.view_for(doc) for doc in docs]
        cleaned = [view.doc if view else doc for doc, view in zip(docs, views, strict=True)]
        return replace(self.read(cleaned), views=views)

    def view_for(self, doc: Doc) -> CleanedView | None:
        return cleaned_view_of(doc)

    def read_table(self, batch: Batch) -> MentionTable:
        """The mentions that an earlier stage stored."""
        if batch.table is None:
            found = [storage.read_mentions(doc) for doc in batch.tokens.docs]
            per_doc = [self._required(mentions, "anaphor_detector") for mentions in found]
            batch.table = MentionTable.join(batch.tokens, per_doc, self.rules)
            batch.zeros = list(map(read_zeros, batch.tokens.docs, per_doc))
        return batch.table

    def read_problem(self, batch: Batch) -> tuple[MentionTable, Candidates]:
        """The mentions and candidates that earlier stages stored."""
        table = self.read_table(batch)
        if batch.pairs is None:
            found = [storage.read_candidates(doc) for doc in batch.tokens.docs]
            batch.pairs = table.join_pairs([self._required(x, "candidate_finder") for x in found])
        return table, batch.pairs

    def _required(self, stored: Any, stage: str) -> Any:
        if stored is None:
            raise self.missing(stage)
        return stored

    def missing(self, stage: str) -> AnaphoraError:
        return AnaphoraError(
            f"{self.name} needs the output of {stage}, which this Doc lacks. The order is "
            "anaphor_detector, candidate_finder, antecedent_ranker, partition_ranker: add the "
            "earlier ones before it. In training, list them in `annotating_components`. After JSON "
            "or Doc.from_docs, run the stages from candidate_finder on again."
        )

    def dump_state(self) -> bytes:
        """What the component has learned. Its config is saved by spaCy."""
        return b""

    def load_state(self, payload: bytes, source: str) -> None:
        """The inverse of `dump_state`. `source` names the payload in errors."""

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        payload = b"" if "model" in exclude else self.dump_state()
        language, edition = self.rules.code, self.rules.edition
        return weights.pack(payload, component=self.factory, language=language, edition=edition)

    def from_bytes(self: Self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        if "model" not in exclude:
            source = f"The data for {self.name}"
            self.load_state(self._unpack(bytes_data, source), source)
            self._follow_edition(bytes_data, source)
        return self

    def to_disk(self, path: Path | str, *, exclude: Iterable[str] = ()) -> None:
        write_atomically(Path(path) / _FILE, self.to_bytes(exclude=exclude))

    def from_disk(self: Self, path: Path | str, *, exclude: Iterable[str] = ()) -> Self:
        if "model" not in exclude:
            file = Path(path) / _FILE
            self.load_state(self.read_payload(file), str(file))
            self._follow_edition(file.read_bytes(), str(file))
        return self

    def _follow_edition(self, content: bytes, source: str) -> None:
        """A saved component goes on with the rules that it was saved with."""
        if self.rules.edition > 1:
            self.rules = self.rules.of_edition(weights.read_edition(content, source=source))

    def read_payload(self, file: Path) -> bytes:
        if not file.is_file():
            raise AnaphoraError(
                f"{file} is missing. Reinstall the pipeline that it came with, or save it again."
            )
        return self._unpack(file.read_bytes(), str(file))

    def read_foreign(self, file: Path) -> tuple[bytes, str]:
        """The payload and the language of a file that may be of another."""
        if not file.is_file():
            raise AnaphoraError(f"There is no weights file at {file}.")
        content, source = file.read_bytes(), str(file)
        code = weights.read_language(content, source=source)
        return weights.unpack(content, component=self.factory, language=code, source=source), code

    def _unpack(self, content: bytes, source: str) -> bytes:
        language = self.rules.code
        return weights.unpack(content, component=self.factory, language=language, source=source)


class LearnedStage(Stage):
    """A stage that takes the shipped weights on first use, unless it was given others by then."""

    has_weights = False
    weights_name: str

    def set_weights(self, payload: bytes, source: str) -> None:
        raise NotImplementedError

    def load_state(self, payload: bytes, source: str) -> None:
        if not payload:
            raise AnaphoraError(
                f'{source} was saved with exclude=["model"], so it holds no weights. '
                "Load it with the same `exclude` to use the shipped ones."
            )
        self.set_weights(payload, source)
        self.has_weights = True

    def ensure_weights(self) -> None:
        with LOADING:
            if not self.has_weights:
                file = self.shipped_file()
                self.load_state(self.read_payload(file), str(file))

    def shipped_file(self) -> Path:
        file = weights.shipped_path(self.weights_name, self.rules.code)
        if not file.is_file():
            raise AnaphoraError(
                f"spacy_anaphora ships no {self.factory} weights for the language "
                f"{self.rules.code!r}. Use a preset that needs none, as in "
                "spacy_anaphora.add_pipes(nlp, preset='rap'): hobbs, rap, kennedy_boguraev, mars, "
                "rapm or cardie_wagstaff. Or train the component with `spacy train`, or take it "
                f"from a trained pipeline: nlp.add_pipe({self.factory!r}, source=trained)."
            )
        return file
