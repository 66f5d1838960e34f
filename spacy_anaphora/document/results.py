"""What users read: mentions, links, dropped subjects, clusters and quotations."""

from dataclasses import dataclass, field

from spacy.tokens import Doc, Span, Token


@dataclass(frozen=True, slots=True)
class Mention:
    """An expression that refers to something: a range of characters, perhaps part of a token.

    `span` and `head` are looked up by character on each use, so they stay right after the Doc is
    retokenised.
    """

    text: str
    start_char: int
    end_char: int
    kind: str
    is_anaphor: bool
    members: tuple["Mention", ...] = field(repr=False, compare=False)
    """The conjuncts of a coordination; else empty."""
    _doc: Doc = field(repr=False)
    _head: tuple[int, int] = field(repr=False)

    @property
    def span(self) -> Span:
        """The tokens that cover the mention."""
        return self._covering(self.start_char, self.end_char)

    @property
    def head(self) -> Token:
        return self._covering(*self._head).root

    def _covering(self, start: int, end: int) -> Span:
        span = self._doc.char_span(start, end, alignment_mode="expand")
        assert span is not None
        return span

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Link:
    """An anaphor and what it points to."""

    anaphor: Mention
    antecedents: tuple[Mention, ...]
    relation: str
    """identity, relative, sense or split. Only identity joins a cluster."""
    probability: float
    """That the anaphor points to this entity, through any of its mentions."""
    candidates: tuple[tuple[Mention, float], ...] = field(repr=False, compare=False)
    """Best first. Empty once the Doc has been through JSON or `Doc.from_docs`."""


@dataclass(frozen=True, slots=True)
class Zero:
    """A dropped subject: that of "Trazia" in "A Inês chegou. Trazia um livro"."""

    verb: Token
    """The finite verb, which is the auxiliary or copula if there is one."""
    person: int
    """1, 2 or 3. Gold data may have 0, for unknown."""
    number: str
    """singular or plural. Gold data may have unknown."""
    antecedents: tuple[Mention, ...] = ()
    """What it stands for: one mention, several for a split antecedent, or none."""
    probability: float = 0.0
    """That it stands for their entity."""


@dataclass(frozen=True, slots=True)
class Cluster:
    """Two or more mentions of one entity, in text order."""

    mentions: tuple[Mention, ...]
    main: Mention
    """The most informative mention: the fullest name, else the first noun phrase."""
    name: str = ""
    """What a person would call the entity: a hinted name, else its fullest name without
    appositions, else its first description."""
    aliases: tuple[str, ...] = ()
    """Its other distinct names."""
    type: str = "other"
    """person, organisation, place or other."""
    zeros: tuple[Zero, ...] = field(default=(), compare=False, repr=False)
    """The dropped subjects that point into it."""


@dataclass(frozen=True, slots=True)
class Quote:
    """A quotation with its marks, a speech set off by dashes, or a turn of a transcript."""

    start_char: int
    end_char: int
    text: str
    speaker: Mention | None = None
