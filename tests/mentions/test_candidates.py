import numpy as np
import pytest

from spacy_anaphora import AnaphoraError
from spacy_anaphora.document.tokens import Tokens
from spacy_anaphora.lang import get_rules
from spacy_anaphora.mentions.candidates import Window
from spacy_anaphora.mentions.filters import GrammarFilter
from spacy_anaphora.mentions.table import MentionTable

FILLER = "The rain fell on the roofs of the town. " * 30


def table_of(*docs):
    tokens, rules = Tokens(docs), get_rules("en")
    return MentionTable(tokens, rules.find_mentions(tokens), rules)


def candidates(doc, anaphor, keep=None):
    """The candidates of the last mention with these words."""
    table = table_of(doc)
    texts = [doc.text[a:b] for a, b in zip(table.mentions.start, table.mentions.end, strict=True)]
    row = max(n for n, text in enumerate(texts) if text == anaphor)
    pairs = Window()(table)
    kept = (pairs.anaphor == row) & (True if keep is None else keep(table, pairs))
    return [texts[n] for n in pairs.candidate[kept]]


@pytest.mark.parametrize(
    ("first", "last", "far", "anaphor"),
    [
        ("A red kettle boiled.", "The kettle was empty.", "A red kettle", "The kettle"),
        ("Maria Lopez sang.", "Lopez bowed.", "Maria Lopez", "Lopez"),
        ("Maria Lopez sang.", "Maria bowed.", "Maria Lopez", "Maria"),
        ("The United Nations met.", "The UN voted.", "The United Nations", "The UN"),
        ("Maria Lopez sang.", "She bowed.", "Maria Lopez", "She"),
    ],
)
def test_far_mentions_are_found_by_index(parse, first, last, far, anaphor):
    assert far in candidates(parse(f"{first} {FILLER}{last}"), anaphor)


def test_an_unrelated_far_mention_is_not_listed(parse):
    assert "a kettle" not in candidates(
        parse(f"We saw a kettle. {FILLER}The dog slept."), "The dog"
    )


def test_nested_phrases_and_members_are_candidates(parse):
    found = candidates(parse("Ann and the owner of the shop left. We saw them."), "them")
    assert {"Ann", "the shop", "the owner of the shop", "Ann and the owner of the shop"} < {*found}


def test_a_pronoun_may_point_forward_within_its_sentence(parse):
    assert candidates(parse("Before he left, Tom ate. Bill slept."), "he") == ["Tom"]


def test_lists_are_bounded_and_stay_in_their_doc(parse):
    table = table_of(*[parse("Ann Lee saw the dog and she fed it. " * 80)] * 2)
    pairs = Window(recent=5, far=2, ahead=1)(table)
    assert 5 < np.bincount(pairs.anaphor).max() <= 5 + 5 * 2 + 1
    assert (table.doc[pairs.anaphor] == table.doc[pairs.candidate]).all()


@pytest.mark.parametrize(
    ("text", "anaphor", "candidate", "switch"),
    [
        ("He sang, and then she danced.", "she", "He", "agreement"),
        ("Ann and Bo sang, and then she danced.", "she", "Ann and Bo", "agreement"),
        ("Tom saw him.", "him", "Tom", "binding"),
        ("We fed his dog.", "his", "his dog", "binding"),
    ],
)
def test_filters(parse, text, anaphor, candidate, switch):
    doc = parse(text)
    assert candidate not in candidates(doc, anaphor, GrammarFilter())
    assert candidate in candidates(doc, anaphor, GrammarFilter(**{switch: False}))


def test_a_negative_window_is_refused():
    with pytest.raises(AnaphoraError, match="`far` is -1"):
        Window(far=-1)


def test_quotations_and_their_speakers(parse):
    doc = parse('"I won," Ann said. Bo replied, “You cheated.” He left.\n\n"We stay\n\nThey went.')
    table = table_of(doc)
    heads = [table.tokens.spelling(row) for row in table.head]
    speakers = [heads[row] if row >= 0 else None for row in table.quotes.speaker]
    assert list(zip(heads, table.quotes.quote.tolist(), speakers, strict=True)) == [
        ("i", 1, "ann"),
        ("ann", 0, None),
        ("bo", 0, None),
        ("you", 2, "bo"),
        ("he", 0, None),
        ("we", 3, None),
        ("they", 0, None),
    ]
