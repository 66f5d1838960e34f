"""The little that a component needs of its pipeline, without keeping that pipeline alive."""

import weakref
from itertools import takewhile
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc


class Host:
    """A weak reference to the pipeline that a component was made for.

    `add_pipe(source=...)` moves a component without telling it, so it may outlive its host.
    """

    def __init__(self, nlp: Language) -> None:
        self._nlp: weakref.ref[Language] | None = weakref.ref(nlp)

    @property
    def nlp(self) -> Language | None:
        return None if self._nlp is None else self._nlp()

    # A weak reference cannot be pickled, and `n_process` pickles the components.
    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_nlp": self.nlp}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _nlp=state["_nlp"] and weakref.ref(state["_nlp"]))


class BaseParser(Host):
    """Parses a text with the host's tokenizer and its components before the first of type `until`.

    It follows changes to the host. Once that is gone, it keeps to the parts that it last saw.
    """

    def __init__(self, nlp: Language, until: type) -> None:
        super().__init__(nlp)
        self.until = until
        self._look_at(nlp)

    def _look_at(self, nlp: Language) -> None:
        components = (component for _, component in nlp.pipeline)
        self.components = list(takewhile(lambda each: not isinstance(each, self.until), components))
        self.tokenizer = nlp.tokenizer

    def __call__(self, text: str) -> Doc:
        if nlp := self.nlp:
            self._look_at(nlp)
        return self.annotate(self.tokenizer(text))

    def annotate(self, doc: Doc) -> Doc:
        for component in self.components:
            doc = component(doc)
        return doc
