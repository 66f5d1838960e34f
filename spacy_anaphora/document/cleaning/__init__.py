"""From a text as it comes to the plain prose that a parser was trained on.

Each step proposes substitutions, and `Cleaning` applies them and keeps the way back. A step first
looks for a cheap sign of its kind of text, so plain prose costs a few scans and no parser.
"""

import re
from collections.abc import Collection, Mapping

from . import characters, html, layout, markdown
from .offsets import Cleaning, StandIns

_UNTIDY = re.compile(r"\A\s+|\s{2,}|[^\S \n]")


def clean_text(
    text: str, *, compound_edges: Collection[str] = (), code: Mapping[str, str] | None = None
) -> Cleaning | None:
    """None if the text is plain already.

    For `compound_edges`, see `layout.wrapped_lines`. `code` is that of an earlier text's cleaning,
    whose made-up names this one keeps to.
    """
    plain = Cleaning(text)
    cleaning = plain.after(characters.invisible(text))
    stand_ins = StandIns(text, code or {})
    is_page = html.is_page(cleaning.text) and not markdown.has_blocks(cleaning.text)
    if not is_page:
        cleaning = cleaning.after(layout.page_breaks(cleaning.text))
        marks = markdown.markup(cleaning.text, stand_ins)
        wraps = layout.wrapped_lines(cleaning.text, compound_edges)
        cleaning = cleaning.after([*marks, *wraps], syntax="markdown" if marks else "")
    if tags := html.markup(cleaning.text, stand_ins, is_page=is_page):
        cleaning = cleaning.after(tags, syntax="html")
    if references := html.references(cleaning.text):
        cleaning = cleaning.after(references, syntax="html")
        cleaning = cleaning.after(characters.invisible(cleaning.text))
    cleaning = cleaning.after(characters.composed(cleaning.text))
    is_shouted = characters.is_shouted(cleaning.text)
    if cleaning is plain and not is_shouted and not characters.is_glued(text):
        return None
    untidy = _UNTIDY.finditer(cleaning.text)
    cleaning = cleaning.after([layout.tidied(run) for run in untidy])
    return cleaning.finished(
        characters.in_sentence_case(cleaning.text) if is_shouted else cleaning.text,
        code=stand_ins.code,
        is_shouted=is_shouted,
    )
