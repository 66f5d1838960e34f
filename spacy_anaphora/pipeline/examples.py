"""Training examples as a stage sees them: on the cleaned view, and through the earlier stages."""

from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..document import storage
from ..document.cleaned import CleanedView
from ..document.cleaned_gold import gold_on_view
from ..errors import AnaphoraError
from .batch import batches
from .stage import Stage


def gold_examples(
    get_examples: Callable[[], Iterable[Example]], nlp: Language | None = None
) -> list[Example]:
    """Empty for the one dummy example of a bare `nlp.initialize()` or of `spacy assemble`.

    With `nlp`, each example is on the cleaned view that this pipeline would read, if any.
    """
    examples = list(get_examples())
    if len(examples) == 1 and not storage.has_resolution(examples[0].reference):
        return []
    if not examples:
        raise AnaphoraError("The training corpus is empty. Check the path that the config gives.")
    return examples if nlp is None else _cleaned(nlp, examples)


def on_view(example: Example, view: CleanedView | None) -> Example:
    """A model learns from the words that it will be given in use."""
    if view is None:
        return example
    view.copy_hints_from(example.predicted)
    return Example(view.doc, gold_on_view(example.reference, view))


def _cleaned(nlp: Language, examples: list[Example]) -> list[Example]:
    components = [each for _, each in nlp.components]
    base = list(takewhile(lambda each: not isinstance(each, Stage), components))
    stages = {each.factory: each for each in components if isinstance(each, Stage)}
    detector: Any = stages.get("anaphor_detector")
    if detector is None:
        return examples
    reader = detector.with_parser(lambda text: _through(base, nlp.make_doc(text)))
    return [on_view(example, reader.view_for(example.predicted)) for example in examples]


def _through(components: Iterable[Callable[[Doc], Doc]], doc: Doc) -> Doc:
    for component in components:
        doc = component(doc)
    return doc


def annotated_batches(
    nlp: Language | None, stage: Stage, examples: list[Example], *, size: int = 128
) -> Iterator[tuple[list[Doc], list[Doc]]]:
    """(predicted Docs, gold Docs): copies that have been through all that precedes `stage`.

    spaCy runs no other component in `initialize`, so they are run by hand. A Doc that comes parsed
    keeps its parse.
    """
    components = [] if nlp is None else nlp.components
    earlier = [each for _, each in takewhile(lambda named: named[0] != stage.name, components)]
    references = (example.reference for example in examples)
    for docs in batches((example.predicted.copy() for example in examples), size):
        unparsed = [n for n, doc in enumerate(docs) if not doc.has_annotation("DEP")]
        for component in earlier:
            if isinstance(component, Stage):
                component.decide(component.read(docs)).write(hand_on=True)
            else:
                for n in unparsed:
                    docs[n] = component(docs[n])
        yield docs, [next(references) for _ in docs]
