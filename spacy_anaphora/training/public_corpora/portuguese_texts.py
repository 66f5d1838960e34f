"""European and Brazilian Portuguese of several genres, cut into passages of plain text.

The labels in assets/portuguese point into these passages, so the cleaning must not change.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from ...corpora.report import Report
from ...corpora.text_files import read_text
from . import bosque_labels, portuguese
from .passages import Paragraphs, cut, lines, plain, tagged

Documents = Iterator[tuple[str, Paragraphs]]

# Machado's files are cp1252 that was converted as if it were Latin-1.
_MISREAD_PUNCTUATION = str.maketrans("\x85\x92\x93\x94\x96\x97", "…’“”–—")
_WIKI_MARKUP = re.compile(r"[|{}<>*=\[\]]|' ?'|``|\( \)|Ficheiro|Imagem :|Categoria :|http")


def _files(pattern: str, split: Callable[[str], Iterator[Paragraphs]], root: Path) -> Documents:
    for file in sorted(root.glob(pattern)):
        for paragraphs in split(file.read_text(encoding="utf-8-sig", errors="replace")):
            yield file.stem, paragraphs


def _novel(content: str) -> Iterator[Paragraphs]:
    return tagged(re.sub(r"(?s)\A.*?<body>|</body>.*", "", content))


def _machado(content: str) -> Iterator[Paragraphs]:
    return plain(content.translate(_MISREAD_PUNCTUATION))


def _debate(content: str) -> Iterator[Paragraphs]:
    """A line that ends a sentence ends a paragraph. Applause and protests are left out."""
    parts = re.split(r"(?<=[.!?…»])\s*\n\s*", content)
    yield [part for part in parts if not re.match("Aplausos|Protestos|Risos|Vozes d", part)]


def _articles(content: str) -> Iterator[Paragraphs]:
    """An article is one tokenised line. Each section gives its sentences that have no markup."""
    for section in re.split(r"\n|==+[^=\n]+==+", content):
        sentences = re.split(r"(?<= \.) ", re.sub(r"`` ([^`']+) ''", r"“\1”", section))
        clean = (sentence for sentence in sentences if not _WIKI_MARKUP.search(sentence))
        yield [re.sub(r" (?=[,.;:?!)%])|(?<=\() ", "", sentence) for sentence in clean]


def _translated_news(variety: str, root: Path) -> Documents:
    folder = root / "text-pt/ntrex"
    names = (folder / "DOCUMENT_IDS.tsv").read_text(encoding="utf8").split()
    text = (folder / f"NTREX-128/newstest2019-ref.{variety}.txt").read_text(encoding="utf-8-sig")
    stories = defaultdict(list)
    for name, sentence in zip(names, text.splitlines(), strict=True):
        stories[name].append(sentence)
    yield from stories.items()


def _bosque(root: Path) -> Documents:
    """The extracts that have no sentence in the treebank's dev and test parts."""
    held_out = bosque_labels.read_extracts(sorted(root.glob("ud-bosque/*.conllu")))
    files = portuguese.list_files(root)["unlabelled/bosque"]
    for name, sentences in bosque_labels.read_extracts(files).items():
        if name not in held_out:
            yield name, list(sentences.values())


def _corref(root: Path) -> Documents:
    for annotation in portuguese.list_files(root)["train/corref"]:
        file = root / "corref-pt/txt" / annotation.stem
        if file.exists():
            yield file.stem, next(lines(read_text(file, report=Report())))


SOURCES: dict[str, tuple[Callable[[Path], Documents], str]] = {
    "novels": (partial(_files, "text-pt/eltec/level1/*.xml", _novel), "\n\n"),
    "machado": (partial(_files, "text-pt/machado/*/*.txt", _machado), "\n\n"),
    "parliament": (partial(_files, "text-pt/parlamento/*/txt/12/*.txt", _debate), "\n"),
    "wikipedia": (partial(_files, "text-pt/wikipedia/*.txt", _articles), " "),
    "news-pt": (partial(_translated_news, "por"), " "),
    "news-br": (partial(_translated_news, "por-BR"), " "),
    "bosque": (_bosque, " "),
    "corref": (_corref, "\n\n"),
}
"""For each genre, how to find its documents, and what stands between their parts."""


def read_passages(root: Path, genre: str) -> dict[str, str]:
    """The texts by name, which is `genre/document/number`. `root` holds the corpora's folders."""
    read, between = SOURCES[genre]
    documents: dict[str, list[Paragraphs]] = defaultdict(list)
    for name, paragraphs in read(root):
        documents[name].extend(cut(paragraphs))
    return {
        f"{genre}/{name}/{n}": between.join(passage)
        for name, passages in documents.items()
        for n, passage in enumerate(passages)
    }
