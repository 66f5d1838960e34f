"""Training examples as a stage sees them in `initialize`, where spaCy runs no other component."""

from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..document import storage
from ..errors import AnaphoraError
from .batch import batches
from .stage import Stage


def gold_examples(get_examples: Callable[[], Iterable[Example]]) -> list[Example]:
    """Empty for the one dummy example of a bare `nlp.initialize()` or of `spacy assemble`."""
    examples = list(get_examples())
    if len(examples) == 1 and not storage.has_resolution(examples[0].reference):
        return []
    if not examples:
        raise AnaphoraError("The training corpus is empty. Check the path that the config gives.")
    return examples


def annotated_batches(
    nlp: Language | None, stage: Stage, examples: list[Example], *, size: int = 128
) -> Iterator[tuple[list[Doc], list[Doc]]]:
    """(predicted Docs, gold Docs): copies that have been through all that precedes `stage`.

    Sourced components are disabled during initialisation, so they are run by hand. A Doc that
    comes parsed keeps its parse.
    """
    components = [] if nlp is None else nlp.components
    earlier = [each for _, each in takewhile(lambda named: named[0] != stage.name, components)]
    references = (example.reference for example in examples)
    for docs in batches((example.predicted.copy() for example in examples), size):
        is_parsed = all(doc.has_annotation("DEP") for doc in docs)
        for component in earlier:
            if isinstance(component, Stage):
                component.decide(component.read(docs)).write(hand_on=True)
            elif not is_parsed:
                docs = [component(doc) for doc in docs]
        yield docs, [next(references) for _ in docs]
