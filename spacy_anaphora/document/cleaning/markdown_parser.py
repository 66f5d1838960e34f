"""markdown-it-py, made to tell where its inline marks lie. By itself it gives only line numbers.

Each mark's token gets `meta["range"]`, counted in the content of its block.
"""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

_Rule = Callable[[StateInline, bool], bool]

_RULES: dict[str, _Rule] = {
    "autolink": rules_inline.autolink,
    "backticks": rules_inline.backtick,
    "emphasis": rules_inline.emphasis.tokenize,
    "escape": rules_inline.escape,
    "image": rules_inline.image,
    "link": rules_inline.link,
    "strikethrough": rules_inline.strikethrough.tokenize,
}
_DEFINES_ADDRESS = re.compile(r"\]:\s*(?:\S*[/#]|\S+\.\w)")


def _locating(name: str, rule: _Rule) -> _Rule:
    def locate(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        # The text before a mark gets its token only now, and first.
        new, end = state.tokens[count:], state.pos
        if silent or not new:
            return True
        if name in ("emphasis", "strikethrough"):
            size = len(new[-1].content)
            for token, at in zip(reversed(new), range(end - size, start - 1, -size), strict=False):
                token.meta["range"] = at, at + size
        elif name in ("link", "autolink"):
            is_bare = name == "autolink"
            label_end = end - 1 if is_bare else state.md.helpers.parseLinkLabel(state, start, True)
            next(each for each in new if each.type == "link_open").meta["range"] = start, start + 1
            new[-1].meta["range"] = label_end, end
        else:
            new[-1].meta["range"] = start, end
        return True

    return locate


def _reference(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """ "[1]: https://example.org" defines a link, and "[Ann]: hello" is a line of chat."""
    is_definition = _DEFINES_ADDRESS.search(state.src, state.bMarks[first], state.eMarks[first])
    return bool(is_definition) and rules_block.reference(state, first, stop, silent)


def _make_parser() -> MarkdownIt:
    # At the limit of nesting the parser skips the rest of a block, so it is set high.
    parser = MarkdownIt("commonmark", {"maxNesting": 100})
    parser.enable(["table", "strikethrough"]).disable("text_join")
    parser.block.ruler.at("reference", _reference)
    for name, rule in _RULES.items():
        parser.inline.ruler.at(name, _locating(name, rule))
    return parser


PARSER = _make_parser()
