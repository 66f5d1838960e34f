"""From plain text to the table of collocations that the classic resolvers can consult."""

import re
from collections.abc import Iterable, Iterator

from spacy.language import Language
from spacy.util import minibatch

from ...lang import get_rules
from ...mentions.table import MentionTable
from .collocations import count_collocations

# The parser's memory grows with a text. A piece ends at a blank line, else a line end or a space.
_PIECE = re.compile(r".{1,5000}(?:\n\n|\Z)|.{1,5000}\n|.{1,5000}\s|.{1,5000}", re.DOTALL)


def count_texts(nlp: Language, texts: Iterable[str]) -> str:
    """The table, as JSON."""
    rules = get_rules(str(nlp.lang))
    pieces = (match.group() for text in texts for match in _PIECE.finditer(text))

    def tables() -> Iterator[MentionTable]:
        for docs in minibatch(nlp.pipe(pieces, batch_size=16), 16):
            tokens = rules.read(docs)
            yield MentionTable(tokens, rules.find_mentions(tokens), rules)

    return count_collocations(tables(), rules.code)
