"""`render`: the page around the marked-up texts."""

import base64
import hashlib
import html
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files

from spacy.tokens import Doc

from ..document.view import resolved_view
from ..errors import AnaphoraError
from .colours import choose_colours, style_colours
from .markup import Side, as_text, paragraph_edges

_KEY = (
    "Mentions of one entity share a number. A line marks other linked words. "
    "Point at a mention, or tab to it, to see its link and candidates."
)
_CONTROLS = """
<input id="search" type="search" placeholder="Search the entities" aria-label="Search the entities">
<div id="stepper" hidden><button data-step="-1" title="Previous mention (p)">←</button><span
id="place" role="status"></span><button data-step="1" title="Next mention (n)">→</button>
<button title="Escape">Show all</button></div>
<div id="nothing" role="status" hidden>No entity matches.</div>
"""


class Page(str):
    """The HTML. In a notebook it shows itself, in a frame that keeps it apart from the notebook."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        style = "width:100%;height:26em;border:1px solid #ccc;resize:vertical;background:#fff"
        frame = f'title="Anaphora" sandbox="allow-scripts" style="{style}"'
        return f'<iframe {frame} srcdoc="{html.escape(self)}"></iframe>'

    def __repr__(self) -> str:
        return f"<HTML page of {len(self):,} characters>"


def render(
    doc_or_docs: Doc | Iterable[Doc],
    *,
    gold: Doc | Iterable[Doc | None] | None = None,
    titles: Iterable[str] | None = None,
) -> str:
    """One HTML page that needs no other file. It is shown inline as the result of a notebook cell.

    gold: for each Doc, one with the same text and the right annotation, to show beside it; or None.
    titles: a heading for each Doc.
    """
    docs = _listed(doc_or_docs)
    references = [None] * len(docs) if gold is None else _listed(gold)
    headings = [""] * len(docs) if titles is None else _listed(titles)
    for name, given in (("gold", references), ("titles", headings)):
        if len(given) != len(docs):
            raise AnaphoraError(f"There are {len(docs)} Docs, but {name} has {len(given)} entries.")
    texts = [_Text(n, *each) for n, each in enumerate(zip(docs, references, headings, strict=True))]
    lists = "".join(piece for text in texts for piece in text.entities())
    sections = "".join(piece for text in texts for piece in text.section())
    style = _asset("page.css") + style_colours(n for text in texts for n in text.colours.values())
    script = _asset("page.js") + _asset("entities.js")
    # Whatever the text holds, the browser runs this one script and loads nothing.
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    return Page(
        '<!DOCTYPE html>\n<html>\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>Anaphora</title>\n<style>{style}</style>\n</head>\n<body>\n"
        f'<nav id="entities" aria-label="Entities" lang="en">{_CONTROLS}<div id="lists">\n{lists}'
        f'</div></nav>\n<p class="key" lang="en">{_KEY}</p>\n{sections}'
        '<svg id="arcs" aria-hidden="true"></svg>\n<div id="card" role="status" hidden></div>\n'
        f"<script>{script}</script>\n</body>\n</html>\n"
    )


class _Text:
    """One Doc on the page, perhaps with its gold annotation."""

    def __init__(self, n: int, doc: Doc, gold: Doc | None, title: str) -> None:
        view = resolved_view(doc)
        self.sides = [] if gold is None else [Side(resolved_view(gold), f"g{n}")]
        if self.sides and self.sides[0].view.text != view.text:
            raise AnaphoraError(
                f"The gold Doc for the text that starts {view.text[:40]!r} has a different text."
            )
        self.sides.insert(0, Side(view, f"p{n}", *self.sides))
        self.colours = choose_colours([side.places() for side in self.sides])
        for side in self.sides:
            side.colours = self.colours
        self.lang = as_text(doc.lang_)
        self.heading = f"<h2>{as_text(str(title))}</h2>\n" if title else ""

    def entities(self) -> Iterator[str]:
        yield f'{self.heading}<ul lang="{self.lang}">\n'
        yield from self.sides[0].entries()
        yield "</ul>\n"

    def section(self) -> Iterator[str]:
        is_paired = len(self.sides) > 1
        yield f'<section class="{"paired" if is_paired else "single"}" lang="{self.lang}">\n'
        yield self.heading
        if is_paired:
            yield '<h3 lang="en">Predicted</h3><h3 lang="en">Gold</h3>\n'
        edges = paragraph_edges(self.sides)
        for row in zip(*(side.paragraphs(edges) for side in self.sides), strict=True):
            for name, paragraph in zip(("predicted", "gold"), row, strict=False):
                yield f'<div class="text {name}" dir="auto">{paragraph}</div>\n'
        yield "</section>\n"


def _listed(given: object) -> list:
    """A Doc, a Span and a string can be iterated over, but each is one thing."""
    is_one = isinstance(given, str | Doc) or hasattr(given, "doc")
    return list(given) if isinstance(given, Iterable) and not is_one else [given]


@cache
def _asset(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf8")
