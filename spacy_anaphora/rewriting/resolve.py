"""`resolve_text`: a Doc or a Span with its anaphors replaced."""

from collections.abc import Collection

from spacy.tokens import Doc, Span

from ..document.view import resolved_view
from .edits import ResolvedText, apply
from .plan import KINDS, THRESHOLD, Options, plan_for


def resolve_text(
    doc_or_span: Doc | Span,
    *,
    kinds: Collection[str] = KINDS,
    threshold: float = THRESHOLD,
    noun_phrases: bool = False,
    style: str = "replace",
) -> ResolvedText:
    """The text with its third-person anaphors replaced, where that is sure and grammatical.

    doc_or_span: a Span is resolved against its whole Doc.
    kinds: any of personal, possessive, article, demonstrative and zero (dropped subjects).
    threshold: the least `Edit.probability`. With 0.0, all that can be replaced is.
    noun_phrases: whether "the firm" and "Lee" also give way to "Acme" and "Ann Lee".
    style: "annotate" keeps every word, and adds the name: "She [Ann Lee] left."
    """
    view = resolved_view(doc_or_span.doc if isinstance(doc_or_span, Span) else doc_or_span)
    plan = plan_for(view, Options(kinds, threshold, noun_phrases, style))
    start, end = characters(doc_or_span) if isinstance(doc_or_span, Span) else (0, len(view.text))
    return apply(view.text, start, end, plan.within(start, end, threshold))


def characters(span: Span) -> tuple[int, int]:
    return (span[0].idx, span[-1].idx + len(span[-1])) if len(span) else (0, 0)
