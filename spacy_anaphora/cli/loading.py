"""The options that choose a pipeline, and the pipeline that they choose."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer
from spacy.language import Language
from spacy.util import is_package

from ..errors import AnaphoraError
from ..lang.pipelines import DEFAULT_LANGUAGE, PIPELINES
from .evaluate import load_resolver

ModelOption = Annotated[
    str | None,
    typer.Option(help="The name or folder of a spaCy pipeline, with or without our components."),
]
LangOption = Annotated[
    str | None,
    typer.Option(help=f"Without --model, take an installed pipeline: {' or '.join(PIPELINES)}."),
]
PresetOption = Annotated[
    str | None, typer.Option(help="What to add to a pipeline without our components.")
]


@dataclass(frozen=True)
class Choice:
    """Small enough to send to other processes, which then load the pipeline themselves."""

    model: str | None = None
    lang: str | None = None
    preset: str | None = None

    def find(self) -> str:
        """The pipeline's name or folder."""
        model = self.model or _installed(self.lang or DEFAULT_LANGUAGE)
        if not (is_package(model) or Path(model, "config.cfg").is_file()):
            raise AnaphoraError(
                f"{model} is neither an installed pipeline nor the folder of a saved one. "
                "spaCy's own come with `python -m spacy download NAME`."
            )
        return model

    def load(self) -> Language:
        model = self.find()
        nlp = load_resolver(model, self.preset)
        if self.lang not in (None, nlp.lang):
            raise AnaphoraError(
                f"{model} is a pipeline for {nlp.lang!r}, and --lang is {self.lang!r}. "
                "Change one of them."
            )
        return nlp


def _installed(lang: str) -> str:
    if lang not in PIPELINES:
        raise AnaphoraError(
            f"--lang is {lang!r}. Choose {' or '.join(PIPELINES)}, or give --model instead."
        )
    for name in filter(is_package, PIPELINES[lang]):
        return name
    raise AnaphoraError(
        f"No pipeline for {lang!r} is installed. Run `python -m spacy download "
        f"{PIPELINES[lang][0]}`, or name another with --model."
    )
