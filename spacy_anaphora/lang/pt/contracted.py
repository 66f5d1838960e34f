"""How a preposition and the next word are written as one: "de" and "o" give "do"."""

_ARTICLES = "o a os as".split()
_DISTANT = "aquele aquela aqueles aquelas aquilo".split()
_PRONOUNS = "ele ela eles elas este esta estes estas isto esse essa esses essas isso".split()

# Only those that are obligatory: "em um" and "num" are both written.
CONTRACTIONS = {
    **{("de", w): f"d{w}" for w in (*_ARTICLES, *_DISTANT, *_PRONOUNS, "aí", "ali", "aqui")},
    **{("em", w): f"n{w}" for w in (*_ARTICLES, *_DISTANT, *_PRONOUNS)},
    **{("por", w): f"pel{w}" for w in _ARTICLES},
    **{("a", w): f"à{w[1:]}" if w[0] == "a" else f"a{w}" for w in (*_ARTICLES, *_DISTANT)},
}
