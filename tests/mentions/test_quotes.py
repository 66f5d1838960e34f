import pytest

from spacy_anaphora.lang import get_rules
from spacy_anaphora.mentions.table import MentionTable


def speakers(doc):
    """Who says each first-person pronoun."""
    rules = get_rules(doc.lang_)
    tokens = rules.read([doc])
    table = MentionTable(tokens, rules.find_mentions(tokens), rules)
    places = zip(table.mentions.start, table.mentions.end, strict=True)
    words = [*(doc.text[start:end] for start, end in places), None]
    return [words[row] for row in table.quotes.speaker[table.grammar.person == 1]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"I am late," said Robert.', ["Robert"]),
        ("Robert said, “I am late.”", ["Robert"]),
        ("Robert said that I was late.", [None]),
        (
            "Martha: I am late.\nRobert: I know that.\nMartha: So I ran.",
            ["Martha", "Robert", "Martha"],
        ),
        ("Note: I am late for the meeting.", [None]),
    ],
)
def test_english(english, text, expected):
    assert speakers(english(text)) == expected


def test_dialogue_with_dashes(portuguese):
    text = "— Eu fico — disse a Ana.\n— Eu não fico — respondeu o Rui.\nE eu saí de casa."
    assert speakers(portuguese(text)) == ["a Ana", "o Rui", None]
