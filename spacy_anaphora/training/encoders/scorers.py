"""An encoder with its head, to and from a weights file that the preset `transformer` can load."""

from pathlib import Path

from ... import weights
from ...errors import AnaphoraError
from ...files import write_atomically
from ...systems.base import AntecedentModel
from ...systems.encoder.teacher.model import PairScorer, build_transformer_ranker, scorer_of

_COMPONENT = "antecedent_ranker"


def read_payload(file: Path) -> bytes:
    if not file.is_file():
        raise AnaphoraError(f"There is no weights file at {file}.")
    content, source = file.read_bytes(), str(file)
    language = weights.read_language(content, source=source)
    return weights.unpack(content, component=_COMPONENT, language=language, source=source)


def read_scorer(file: Path) -> PairScorer:
    return scorer_of(build_transformer_ranker(None, None, 0, 0).from_bytes(read_payload(file)))


def write_scorer(file: Path, scorer: PairScorer, language: str) -> None:
    model = build_transformer_ranker(None, None, 0, 0)
    model.shims[0]._model = scorer
    write_model(file, model, language)


def write_model(file: Path, model: AntecedentModel, language: str) -> None:
    write_atomically(file, weights.pack(model.to_bytes(), component=_COMPONENT, language=language))
