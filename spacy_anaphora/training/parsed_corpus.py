"""A corpus reader whose examples come parsed, so that training never runs the base pipeline."""

import hashlib
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.training.corpus import walk_corpus
from spacy.util import get_package_version, load_model

from ..document.cleaned import CleanedView
from ..document.cleaning import clean_text
from ..errors import AnaphoraError
from ..files import write_atomically
from ..lang import get_rules
from ..pipeline.examples import on_view

_HELD_OUT_ONE_IN = 3


@dataclass(frozen=True)
class ParsedCorpus:
    """Yields each text of the .spacy files under `path` once per base pipeline, as it parses it.

    Weights that learn from the mistakes of several parsers serve any of them. `part` splits the
    texts, by a hash of each, into two thirds to fit on and one third held out. A text that needs
    a cleaned view comes as that, with its gold moved there.
    """

    path: Path | None
    bases: list[str]
    cache: Path | None
    part: str

    def __call__(self, nlp: Language) -> Iterator[Example]:
        if self.path is None or not Path(self.path).exists():
            raise AnaphoraError(f"There is no corpus at {self.path}. Check [paths] in the config.")
        for file in walk_corpus(self.path, ".spacy"):
            references = list(DocBin().from_disk(file).get_docs(nlp.vocab))
            texts = [reference.text for reference in references]
            for base in self.bases:
                parsed = self._parse(texts, base, file.stem).get_docs(nlp.vocab)
                views = self._views(nlp, texts, base, file.stem)
                for text, doc, reference in zip(texts, parsed, references, strict=True):
                    is_held_out = zlib.crc32(text.encode()) % _HELD_OUT_ONE_IN == 0
                    if self.part == "all" or is_held_out == (self.part == "held_out"):
                        yield on_view(Example(doc, reference), views.get(text))

    def _views(
        self, nlp: Language, texts: list[str], base: str, name: str
    ) -> dict[str, CleanedView]:
        edges = get_rules(str(nlp.lang)).compound_edges
        found = {text: each for text in texts if (each := clean_text(text, compound_edges=edges))}
        if not found:
            return {}
        parsed = self._parse([each.text for each in found.values()], base, f"{name}-cleaned")
        docs = zip(found, parsed.get_docs(nlp.vocab), strict=True)
        return {text: CleanedView(doc, found[text], text) for text, doc in docs}

    def _parse(self, texts: list[str], base: str, name: str) -> DocBin:
        from tqdm import tqdm

        digest = hashlib.sha256(repr((_fingerprint(base), texts)).encode()).hexdigest()[:16]
        file = None if self.cache is None else Path(self.cache) / f"{name}-{digest}.spacy"
        if file is not None and file.exists():
            return DocBin().from_disk(file)
        docs: Iterator[Doc] = load_model(base).pipe(texts, batch_size=8)
        label = f"Parsing {name} with {base}"
        parsed = DocBin(docs=tqdm(docs, desc=label, total=len(texts), disable=None))
        if file is not None:
            write_atomically(file, parsed.to_bytes())
        return parsed


def _fingerprint(base: str) -> object:
    """What changes when the pipeline does: a package's version, or a folder's file dates."""
    if Path(base).is_dir():
        return base, sorted(file.stat().st_mtime_ns for file in Path(base).rglob("*"))
    return base, get_package_version(base)
