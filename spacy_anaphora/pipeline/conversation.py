"""Conversations: each turn is resolved as it comes, at a cost that does not grow.

Only the new turn is parsed. It joins a short transcript of what is remembered, our components run
on that, and the edits that fall in the turn are the answer.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, fields, replace
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..document.cleaned import CleanedView, read_as_it_is
from ..document.cleaning import clean_text
from ..document.cleaning.offsets import STAND_IN, Cleaning
from ..document.results import Mention
from ..document.view import View, resolved_view
from ..errors import AnaphoraError
from ..lang.rewriting import Change
from ..rewriting.edits import Replacement, ResolvedText, apply
from ..rewriting.plan import Options, plan_for
from .anaphor_detector import AnaphorDetector
from .conversing.memory import Memory
from .conversing.passages import Passage, Transcript
from .conversing.saving import dump_memory, load_memory
from .host import BaseParser
from .stage import Stage

FORMAT, VERSION = "spacy_anaphora.conversation", 1
CONTEXT = 40

_LONGEST_SPEAKER = 100


class Conversation:
    """Resolves each turn in the light of those before it. One object serves one conversation.

    context: how many tokens of earlier turns are read again, beside the topics carried along.
    options: those of `resolve_text`.
    """

    def __init__(self, nlp: Language, *, context: int = CONTEXT, **options: Any) -> None:
        if not isinstance(context, int) or context < 1:
            raise AnaphoraError(f"context is {context!r}; it must be a whole number above 0.")
        self._nlp, self._context = nlp, context
        self._options = _with(Options(), options)
        self._memory = Memory()
        self._code: dict[str, str] = {}
        self._parts()
        self.doc: Doc | None = None
        """The transcript on which the last turn was resolved, with its links and clusters."""

    def add(self, text: str, speaker: str | None = None, **options: Any) -> ResolvedText:
        """The turn with its anaphors replaced. `options` override the conversation's, for once.

        The offsets of the edits and their anaphors count in `text`; antecedents are in `doc`.
        """
        chosen = _with(self._options, options)
        speaker = self._check(text, speaker)
        base, components = self._parts()
        clean = self._read(text, base, components[0])
        if not clean.text.strip():
            return apply(text, 0, len(text), [])
        memory = self._memory
        turn = Passage.of(clean.doc, speaker, memory.turns, memory.characters)
        transcript = memory.transcript(self._nlp.vocab, turn)
        doc = transcript.doc
        for component in components:
            doc = component(doc)
        read_as_it_is(doc)
        view = resolved_view(doc)
        found = self._replacements(transcript, view, chosen)
        wanted = [each for each in found if each.probability >= chosen.threshold]
        start = turn.start + transcript.places[-1][1]
        resolved = apply(text, 0, len(text), self._in_turn(wanted, clean, start))

        # Nothing has changed so far, so a turn that raises can be sent again.
        memory.note_topics(transcript, view, self._replacements(transcript, view, Options()))
        spans = clean.doc.sents if clean.doc.has_annotation("SENT_START") else [clean.doc[:]]
        sentences = [turn.part(each.start, each.end) for each in spans]
        memory.move_on(turn, sentences, self._context)
        named = set(STAND_IN.findall(" ".join(each.text for each in memory.passages).upper()))
        self._code = {name: code for name, code in clean.cleaning.code.items() if name in named}
        self.doc = doc
        return resolved

    def to_json(self) -> dict[str, Any]:
        """The whole state, as data for `json.dumps`. Its size does not grow with the turns."""
        options = asdict(self._options)
        return {
            "format": FORMAT,
            "version": VERSION,
            "lang": self._nlp.lang,
            "context": self._context,
            "options": options | {"kinds": sorted(options["kinds"])},
            "code": dict(self._code),
            "memory": dump_memory(self._memory),
        }

    @classmethod
    def from_json(cls, nlp: Language, state: Mapping[str, Any] | str | bytes) -> "Conversation":
        """Goes on from what `to_json` gave, or from that as a JSON text."""
        try:
            saved = json.loads(state) if isinstance(state, str | bytes) else state
            if not isinstance(saved, Mapping) or saved.get("format") != FORMAT:
                raise AnaphoraError("This is no saved conversation. Pass what `to_json` gave.")
            if saved["version"] > VERSION:
                raise AnaphoraError(
                    f"The conversation was saved in format {saved['version']}, and this release "
                    f"reads up to format {VERSION}. Upgrade spacy_anaphora."
                )
            if saved["lang"] != nlp.lang:
                raise AnaphoraError(
                    f"The conversation is in {saved['lang']!r}, and the pipeline in {nlp.lang!r}."
                )
            conversation = cls(nlp, context=saved["context"], **saved["options"])
            conversation._memory = load_memory(saved["memory"])
            conversation._code = dict(saved["code"])
        except AnaphoraError:
            raise
        except (KeyError, TypeError, ValueError, RecursionError) as error:
            raise AnaphoraError(f"The saved conversation is damaged: {error!r}.") from error
        return conversation

    def _check(self, text: str, speaker: str | None) -> str | None:
        """The speaker's name on one line."""
        if not isinstance(text, str):
            raise AnaphoraError(f"A turn is a str, not {type(text).__name__}.")
        if len(text) > self._nlp.max_length:
            raise AnaphoraError(f"The turn has {len(text)} characters, more than nlp.max_length.")
        if speaker is None:
            return None
        if not isinstance(speaker, str) or not 0 < len(speaker.strip()) <= _LONGEST_SPEAKER:
            raise AnaphoraError(
                f"speaker is {speaker!r:.120}. It must be None, or a name of 1 to "
                f"{_LONGEST_SPEAKER} characters."
            )
        return " ".join(speaker.split())

    def _parts(self) -> tuple[BaseParser, list[Any]]:
        """The components before ours, and the rest. Those get a text that is clean already."""
        base = BaseParser(self._nlp, until=Stage)
        components = [each for _, each in self._nlp.pipeline[len(base.components) :]]
        if not components or not isinstance(components[0], AnaphorDetector):
            raise AnaphoraError(
                "A Conversation needs the anaphora components, from anaphor_detector on. "
                "Add them: spacy_anaphora.add_pipes(nlp)."
            )
        return base, [components[0].with_parser(None), *components[1:]]

    def _read(self, text: str, base: BaseParser, detector: Stage) -> CleanedView:
        edges = detector.rules.compound_edges
        cleaning = clean_text(text, compound_edges=edges, code=self._code)
        cleaning = cleaning or Cleaning(text, code=self._code)
        return CleanedView(base(cleaning.text), cleaning, text)

    def _replacements(
        self, transcript: Transcript, view: View, options: Options
    ) -> list[Replacement]:
        """Those in the last turn, however doubtful."""
        turn, shift = transcript.places[-1]
        found = plan_for(view, options).within(turn.start + shift, len(view.text), 0.0)
        return self._memory.with_doubts(transcript, view, found)

    def _in_turn(
        self, replacements: list[Replacement], clean: CleanedView, start: int
    ) -> Iterator[Replacement]:
        """From the transcript, where the turn begins at `start`, to the turn as it was typed."""
        typed = clean.doc if clean.text == clean.original else self._nlp.make_doc(clean.original)

        def moved(mention: Mention) -> Mention:
            first, stop = clean.to_original(mention.start_char - start, mention.end_char - start)
            head = clean.to_original(*(at - start for at in mention._head))
            words = clean.original[first:stop]
            return Mention(words, first, stop, mention.kind, mention.is_anaphor, (), typed, head)

        def changed(change: Change | None) -> Change | None:
            edit = change and clean.edit(change.start - start, change.end - start, change.text)
            return Change(*edit) if edit else None

        for each in replacements:
            changes = list(map(changed, each.changes))
            if all(changes):
                yield each._replace(
                    changes=list(filter(None, changes)),
                    capital=changed(each.capital),
                    anaphor=moved(each.anaphor),
                    antecedents=tuple(
                        replace(x, text=clean.spell(x.text)) for x in each.antecedents
                    ),
                )


def _with(options: Options, changes: Mapping[str, Any]) -> Options:
    known = [each.name for each in fields(Options)]
    for name in changes.keys() - known:
        raise AnaphoraError(f"There is no option {name!r}. The options: {', '.join(known)}.")
    return replace(options, **changes) if changes else options
