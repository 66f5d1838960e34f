"""What the adapters share: from the strings of a framework's splitter to resolved chunks."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from spacy.language import Language

from ..errors import AnaphoraError
from ..pipeline.books import resolve_book
from ..rewriting.chunks import Chunk, named_entities, resolve_chunks


def resolve_pieces(
    nlp: Language, text: str, pieces: Iterable[str], options: Mapping[str, Any]
) -> tuple[Chunk, ...]:
    """A Chunk for each piece of the text, which is resolved as a whole."""
    ranges = list(locate(text, pieces))
    return resolve_chunks(resolve_book(nlp, text), ranges, **options)


def metadata_of(chunk: Chunk, text: str) -> dict[str, Any]:
    return {
        "entities": list(dict.fromkeys(each.name for each in named_entities(chunk))),
        "original_text": text[chunk.start_char : chunk.end_char],
    }


def locate(text: str, pieces: Iterable[str]) -> Iterator[tuple[int, int]]:
    """The range of each piece. Splitters change white space, so it is not compared.

    A piece that the text repeats is taken to overlap the piece before it as little as it can. The
    offsets that splitters give are of no use: they may point to another of its occurrences.
    """
    places = [at for at, character in enumerate(text) if not character.isspace()]
    squeezed, end = "".join(text.split()), 0
    for piece in pieces:
        if not (wanted := "".join(piece.split())):
            yield 0, 0
            continue
        start = squeezed.rfind(wanted, max(end - len(wanted) + 1, 0), end + len(wanted))
        # The splitter may have dropped a separator, or gone back to cut smaller pieces.
        for since in (end, 0):
            start = squeezed.find(wanted, since) if start < 0 else start
        if start < 0:
            raise AnaphoraError(
                f"The splitter made the chunk {piece!r:.60}, which is not in the document's text. "
                "Use one that only cuts the text."
            )
        end = start + len(wanted)
        yield places[start], places[end - 1] + 1
