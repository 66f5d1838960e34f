"""Unlabelled English of many genres, cut into passages of plain text.

The labels in assets/english point into these passages, so the cleaning and cutting must not change.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from markdown_it import MarkdownIt

from .passages import Paragraphs, cut, lines, plain, tagged

_MASC = "masc/metadata/FULL_MASC"


def _mail(content: str) -> Iterator[Paragraphs]:
    yield [part for part in next(plain(content)) if not re.search(r"(?m)^\s*(>|[\w-]+: )", part)]


def _markdown(content: str) -> Iterator[Paragraphs]:
    content = re.sub(r"(?s)\A---\n.*?\n---\n|\* License:.*|\{[{%:].*?\}+", "", content)
    shown = {"text": None, "code_inline": None, "softbreak": " "}
    yield [
        "".join(shown[part.type] or part.content for part in block.children if part.type in shown)
        for block in MarkdownIt().parse(content)
        if block.children
    ]


def _articles(content: str) -> Iterator[Paragraphs]:
    for article in re.findall(r"(?s)<doc [^\n]*\n(.*?)</doc>", content):
        yield article.splitlines()


def _meeting(content: str) -> Iterator[Paragraphs]:
    """One paragraph, with a line for each turn. The transcripts are tokenised, and mark noises."""
    turns = []
    for turn in json.loads(content)["meeting_transcripts"]:
        words = re.sub(r"\{\w+\}|_", "", turn["content"])
        words = re.sub(r"\s+(?=[,.?!]|'(s|m|re|ve|ll|d)\b)", "", words).lstrip(" ,.")
        if words:
            turns.append(f"{turn['speaker'].partition(' (')[0]}: {words}")
    yield turns


SOURCES: dict[str, tuple[str, Callable[[str], Iterable[Paragraphs]]]] = {
    "design-meetings": ("qmsum/data/Product/all/*.json", _meeting),
    "research-meetings": ("qmsum/data/Academic/all/*.json", _meeting),
    "committees": ("qmsum/data/Committee/all/*.json", _meeting),
    "spoken": (f"{_MASC}/spoken/*/*.txt", plain),
    "children": ("pratham/en/*.md", _markdown),
    "science-fiction": ("pkd/src/epub/text/*.xhtml", tagged),
    "fiction": (f"{_MASC}/written/fic*/*.txt", plain),
    "jokes": (f"{_MASC}/written/jokes/*.txt", tagged),
    "mail": (f"{_MASC}/written/email/*/*.txt", _mail),
    "letters": (f"{_MASC}/written/letters/*/*.txt", plain),
    "blogs": (f"{_MASC}/written/blog/*.txt", plain),
    "essays": (f"{_MASC}/written/essays/*.txt", plain),
    "journal": (f"{_MASC}/written/journal/*.txt", plain),
    "programming": ("rust-book/src/ch*.md", _markdown),
    "handbook": ("18f-handbook/pages/**/*.md", _markdown),
    "government": ("oanc/technical/government/*/*.txt", plain),
    "science": ("oanc/technical/plos/*.txt", plain),
    "report": ("oanc/technical/911report/*.txt", plain),
    "books": ("oanc/written_2/non-fiction/OUP/*/*.txt", lines),
    "news": ("onestop/Texts-SeparatedByReadingLevel/Adv-Txt/*.txt", lines),
    "history": ("openstax-history/contents/*.md", _markdown),
    "wikipedia": ("wikipedia/text/AA/wiki_*", _articles),
}
"""For each genre, its files under the folder `text-en`, and how to find their paragraphs."""


def read_passages(folder: Path, genre: str) -> dict[str, str]:
    """The texts by name, which is `genre/file/number`."""
    pattern, read = SOURCES[genre]
    between = "\n" if read is _meeting else "\n\n"
    passages = {}
    for file in sorted(folder.glob(pattern)):
        documents = read(file.read_text(encoding="utf-8-sig", errors="replace"))
        for n, passage in enumerate(part for each in documents for part in cut(each)):
            passages[f"{genre}/{file.stem}/{n}"] = between.join(passage)
    return passages
