"""How many pronouns keep their answer when markup or a page's layout is added to plain texts."""

import random
import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

import spacy
import typer
from benchmarks.texts import read_texts
from spacy.language import Language
from spacy.tokens import Doc

from spacy_anaphora import add_pipes
from spacy_anaphora.cli import run
from spacy_anaphora.cli.tables import aligned
from spacy_anaphora.document.cleaned import make_cleaned_view

Changes = Iterator[tuple[int, str]]
"""Characters of a text, each with what is written in its place."""
Answers = dict[int, tuple[tuple[int, int], ...]]

_PHRASE = re.compile(r"(?<![^\s(“\"])(?:[A-Z]\w+(?: [A-Z]\w+)*|[a-z]+)(?![^\s.,;:!?)”\"'’])")
_WIDTH = 72


def marked(text: str, draw: random.Random, marks: list[tuple[str, str]]) -> Changes:
    """Around one name in three and one other word in 30; invisible characters in as many again."""
    for phrase in _PHRASE.finditer(text):
        start, last = phrase.start(), phrase.end() - 1
        chance = 1 / 3 if phrase[0][0].isupper() else 1 / 30
        if last > start and draw.random() < chance:
            before, after = draw.choice(marks)
            yield from [(start, before + text[start]), (last, text[last] + after)]
        elif last > start and draw.random() < chance:
            at = draw.randrange(start, last)
            yield at, text[at] + draw.choice("\u00ad\u200b")


def markdown(text: str, draw: random.Random) -> Changes:
    return marked(text, draw, [("**", "**"), ("[", "](https://example.org/a_page)")])


def html(text: str, draw: random.Random) -> Changes:
    return marked(text, draw, [("<b>", "</b>"), ('<a href="https://example.org/">', "</a>")])


def wrapped(text: str, draw: random.Random, *, splits_words: bool = False) -> Changes:
    line = 0
    for word in re.finditer(r"\S+", text):
        line = max(line, text.rfind("\n", line, word.start()) + 1)
        if word.end() - line <= _WIDTH or word.start() == line:
            continue
        cut = line + _WIDTH - 1
        if splits_words and word[0].isalpha() and word.start() + 2 <= cut <= word.end() - 3:
            yield cut - 1, text[cut - 1] + "-\n"
            line = cut
        else:
            yield word.start() - 1, "\n"
            line = word.start()


KINDS: dict[str, Callable[[str, random.Random], Changes]] = {
    "Markdown and invisible characters": markdown,
    "HTML and invisible characters": html,
    "wrapped lines": wrapped,
    "wrapped lines and split words": lambda text, draw: wrapped(text, draw, splits_words=True),
}


def benchmark_markup(
    base: str,
    corpus: Path,
    preset: str = "default",
    every: Annotated[int, typer.Option(help="Take one text in this many.")] = 3,
) -> None:
    nlp = add_pipes(spacy.load(base), preset)
    texts = read_texts(corpus, str(nlp.lang))[::every]
    nlp(texts[0][:1000])
    docs, seconds = timed(nlp, texts)
    plain = [answers(doc, list(range(len(doc.text)))) for doc in docs]
    start = time.process_time()
    views = [make_cleaned_view(doc, nlp.make_doc) for doc in docs]
    share = (time.process_time() - start) / seconds
    pronouns = sum(map(len, plain))
    print(f"{len(views)} texts, {pronouns} pronouns. Looking for markup: {share:.1%} of the time.")
    rows = [["Added", "Pronouns that keep their answer", "Time, as a multiple of the plain text's"]]
    for name, kind in KINDS.items():
        pieces = [written(text, kind(text, random.Random(0))) for text in texts]
        docs, taken = timed(nlp, ["".join(each) for each in pieces])
        kept = 0
        for doc, own, expected in zip(docs, pieces, plain, strict=True):
            found = answers(doc, [n for n, piece in enumerate(own) for _ in piece])
            kept += sum(found.get(pronoun) == answer for pronoun, answer in expected.items())
        rows.append([name, f"{kept / pronouns:.1%}", f"{taken / seconds:.1f}"])
    print(aligned(rows))


def written(text: str, changes: Changes) -> list[str]:
    """What stands for each character of the text."""
    changed = dict(changes)
    return [changed.get(n, character) for n, character in enumerate(text)]


def timed(nlp: Language, texts: list[str]) -> tuple[list[Doc], float]:
    start = time.process_time()
    docs = [nlp(text) for text in texts]
    return docs, time.process_time() - start


def answers(doc: Doc, places: list[int]) -> Answers:
    """The antecedents of each pronoun, if any, by the `places` of characters in the plain text."""
    linked = {link.anaphor: link.antecedents for link in doc._.anaphora_links}
    return {
        places[mention.start_char]: tuple(
            (places[each.start_char], places[each.end_char - 1]) for each in linked.get(mention, ())
        )
        for mention in doc._.anaphora_mentions
        if mention.kind in ("personal", "possessive", "reflexive")
    }


if __name__ == "__main__":
    run(benchmark_markup)
