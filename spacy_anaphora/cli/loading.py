"""Finding and loading the pipeline that --model, --lang and --preset choose."""

from dataclasses import dataclass
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.util import is_package

from ..errors import AnaphoraError
from ..lang import CODES, DEFAULT_LANGUAGE, get_language
from ..pipeline.presets import add_pipes
from ..pipeline.stage import Stage


@dataclass(frozen=True)
class Choice:
    """The three options. Other processes are sent this, and load the pipeline themselves."""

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


def load_resolver(pipeline: str, preset: str | None) -> Language:
    """The pipeline as it is if it has our components; else with those of the preset."""
    nlp = spacy.load(pipeline)
    if not any(isinstance(component, Stage) for _, component in nlp.pipeline):
        return add_pipes(nlp, preset or "default")
    if preset is not None:
        raise AnaphoraError(f"{pipeline} has anaphora components already. Leave out --preset.")
    return nlp


def _installed(lang: str) -> str:
    if lang not in CODES:
        raise AnaphoraError(
            f"--lang is {lang!r}. Choose {', '.join(CODES)}, or give --model instead."
        )
    names = get_language(lang).pipelines
    for name in filter(is_package, names):
        return name
    raise AnaphoraError(
        f"No pipeline for {lang!r} is installed. Run `python -m spacy download "
        f"{names[0]}`, or name another with --model."
    )
