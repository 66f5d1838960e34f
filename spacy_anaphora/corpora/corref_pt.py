"""The XML of Corref-PT and of CORP, the resolver whose output its annotators corrected.

<Tokens> lists the words. Each child of <Cadeias> is a chain of <sn> phrases, and <Mencoes_Unicas>
holds the singletons. The text of NAME.txt.xml is NAME.txt, beside it or in a folder ../txt.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from ..document.record import Record
from . import xml_files
from .builder import RecordBuilder
from .report import Report
from .surface.running_text import running_text
from .xml_files import Element

_ROOT = "ConteudoXML"


def recognise(path: Path, head: str) -> bool:
    return xml_files.root_tag(head) == _ROOT


def read(path: Path, *, lang: str, report: Report) -> Iterator[Record]:
    root = xml_files.parse(path, root=_ROOT, report=report)
    tokens = root.child("Tokens").children
    words = [token.attribute("token") for token in tokens]
    index = {token.tag: i for i, token in enumerate(tokens)}
    numbers = [token.attributes.get("sentenca") for token in tokens]
    starts = [i for i, number in enumerate(numbers) if i == 0 or number != numbers[i - 1]]
    id = path.stem.removesuffix(".txt")
    originals = [path.with_name(f"{id}.txt"), path.absolute().parent.parent / "txt" / f"{id}.txt"]
    running = running_text(words, starts, originals=originals, lang=lang, report=report)
    builder = RecordBuilder(id, running.text, path=path, report=report)
    for chain, phrase in _phrases(root):
        first, last = _words_of(phrase, index)
        span = running.span(first, last)
        if span is None:
            detail = repr(" ".join(words[first : last + 1])[:50])
            report.add("mention not in the text", path, phrase.line, detail)
            continue
        if (tidy := running.tidy(span)) != span:
            report.note("punctuation cut from a mention", path, phrase.line, builder.quote(span))
        # Annotators moved the edges of phrases, and the nucleus of some stayed outside.
        nucleus = phrase.attributes.get("nucleo")
        head = next((running.words[i] for i in range(first, last + 1) if words[i] == nucleus), None)
        if head is not None and not tidy[0] <= head[0] < head[1] <= tidy[1]:
            head = None
        builder.add_mention(chain, tidy, line=phrase.line, head=head)
    yield builder.build(tokens=running.tokens, sentences=running.sentences(starts))


def _phrases(root: Element) -> Iterator[tuple[str, Element]]:
    """Chains come first: of two phrases on the same words, the first is kept."""
    for chain in root.child("Cadeias").children:
        for phrase in chain.find_all("sn"):
            yield chain.tag, phrase
    singletons = [sn for group in root.find_all("Mencoes_Unicas") for sn in group.find_all("sn")]
    for number, phrase in enumerate(singletons, 1):
        yield f"singleton {number}", phrase


def _words_of(phrase: Element, index: dict[str, int]) -> tuple[int, int]:
    value = phrase.attribute("tokens")
    numbers = re.split(r"\.+", value.strip())
    first, last = index.get(f"word_{numbers[0]}"), index.get(f"word_{numbers[-1]}")
    if first is None or last is None or first > last or len(numbers) > 2:
        phrase.fail(f"tokens={value[:50]!r} is no run of the {len(index)} words in <Tokens>.")
    return first, last
