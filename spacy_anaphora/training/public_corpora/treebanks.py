"""Relative pronouns, conjunctions and expletive "se" from Portuguese gold trees."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from ...corpora.conll.conllu import Word, read_documents
from ...corpora.report import Report
from ...document.annotation import Relation
from ...document.record import Range, Record, Reference

_RELATIVE = re.compile(r"que|quem|onde|qual|quais|cuj[oa]s?", re.IGNORECASE)


def read(file: Path, report: Report) -> Iterator[Record]:
    """A record for each sentence with such a word. One that points to nothing is a singleton."""
    for document in read_documents(file, report):
        sentences = groupby(document.words, key=lambda word: word.sentence)
        for number, group in sentences:
            start, end = document.sentences[number - 1]
            words = {word.id: word for word in group if word.span}
            singletons, references = [], []
            for word in words.values():
                is_relative = _RELATIVE.fullmatch(word.form) is not None
                if is_relative and (noun := _modified(word, words)):
                    link = _place(word, start), (_place(noun, start),), Relation.RELATIVE
                    references.append(Reference(*link))
                elif (is_relative and word.tag == "SCONJ") or word.relation in (
                    "expl:impers",
                    "expl:pass",
                ):
                    singletons.append((_place(word, start),))
            if singletons or references:
                text, name = document.text[start:end], f"{document.id}-{number}"
                yield Record(name, text, tuple(singletons), tuple(references), coverage="entities")


def _modified(pronoun: Word, words: dict[str, Word]) -> Word | None:
    """The word whose relative clause the pronoun opens."""
    if pronoun.tag not in ("PRON", "DET", "ADV") or pronoun.relation in ("fixed", "mark"):
        return None
    word = pronoun
    for _ in range(4):
        if word.head not in words:
            break
        word = words[word.head]
        if word.relation == "acl:relcl" and int(word.head) < int(pronoun.id):
            return words[word.head]
    return None


def _place(word: Word, origin: int) -> Range:
    assert word.span is not None
    return word.span[0] - origin, word.span[1] - origin
