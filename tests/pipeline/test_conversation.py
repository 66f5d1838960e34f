import json

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_anaphora import AnaphoraError, Conversation, add_pipes

CHAT = [
    ("Tell me about Marie Curie.", "User"),
    ("She was a physicist. I can say more about her.", "Assistant"),
    ("When did she die?", "User"),
]


def talk(conversation, turns):
    return [conversation.add(*turn).text for turn in turns]


@pytest.mark.shipped
def test_a_follow_up_question_stands_alone(english):
    conversation = Conversation(english)
    first = conversation.add(*CHAT[0])
    second = conversation.add(*CHAT[1])
    assert conversation.add(*CHAT[2]).text == "When did Marie Curie die?"
    assert (first.text, first.edits) == (CHAT[0][0], ())
    assert second.text == "Marie Curie was a physicist. I can say more about Marie Curie."
    edit = second.edits[1]
    assert CHAT[1][0][edit.start : edit.end] == edit.anaphor.span.text == "her"
    assert [each.span.text for each in edit.antecedents] == ["Marie Curie"]


@pytest.mark.shipped
def test_i_and_you_follow_the_speakers(english, clusters):
    conversation = Conversation(english)
    turns = [("My sister is a vet.", "Ann"), ("I see. Do you visit her?", "Bo")]
    assert talk(conversation, turns)[1] == "I see. Do you visit Ann's sister?"
    assert ["Ann", "My", "you"] in clusters(conversation.doc)
    assert ["Bo", "I"] in clusters(conversation.doc)


@pytest.mark.shipped
def test_a_topic_outlives_its_sentence_and_the_state_stops_growing(english):
    conversation, sizes = Conversation(english, context=20), []
    conversation.add(*CHAT[0])
    for n in range(30):
        said = conversation.add(f"Where did she live in {1900 + n}?", ("Assistant", "User")[n % 2])
        assert said.text == f"Where did Marie Curie live in {1900 + n}?"
        sizes.append((len(conversation.doc), len(json.dumps(conversation.to_json()))))
    assert "Tell me" not in conversation.doc.text
    assert sizes[29][0] <= sizes[15][0] and sizes[29][1] <= sizes[15][1] * 1.05


def test_she_is_never_the_speaker(english):
    nlp = spacy.blank("en", vocab=english.vocab)
    for name in english.pipe_names[:-4]:
        nlp.add_pipe(name, source=english)
    conversation = Conversation(add_pipes(nlp, "rap"))
    assert "Beth" not in talk(conversation, [("Clara left.", "Al"), ("Did she pay?", "Beth")])[1]


def test_only_the_end_of_a_long_turn_is_read_again(english):
    conversation = Conversation(english, context=10)
    conversation.add("The dog saw a cat and ran and " * 30, "Ann")
    conversation.add("Yes.", "Bo")
    assert len(conversation.doc) < 40


@pytest.mark.shipped
def test_turns_are_cleaned_and_code_keeps_its_name(english):
    turns = [
        ("What does `parse_args()` do?", "user"),
        ("**It** reads the flags.\n\n```py\nit = 1\n```", "assistant"),
        ("Is it slow?", "user"),
    ]
    assert talk(Conversation(english, threshold=0.0), turns)[1:] == [
        "**parse_args()** reads the flags.\n\n```py\nit = 1\n```",
        "Is parse_args() slow?",
    ]


@pytest.mark.shipped
def test_options_are_the_conversations_unless_a_turn_has_its_own(english):
    conversation = Conversation(english, style="annotate")
    conversation.add("Clara met Daniel.")
    assert conversation.add("She left.", threshold=1.0).text == "She left."
    assert conversation.add("He stayed.").text == "He [Daniel] stayed."


PIECES = [
    *"Ann Bo I you my your she her it they the dog saw and Lee's . ? , : \" (".split(),
    *["**", "`x`", "```", "<b>"],
    *["</b>", "\n", "\n\n", "  ", "\u00ad", "e\u0301", "😀", "my sister", "Ann and Bo"],
]
TURNS = st.tuples(
    st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join),
    st.sampled_from([None, "Ann", "Bo", "ann", "Dr. Ann Lee", "I"]),
)


@settings(max_examples=8, derandomize=True, deadline=None)
@given(st.lists(TURNS, min_size=3, max_size=5))
def test_a_restored_conversation_goes_on_alike_and_edits_fit_their_turn(english, turns):
    conversation = Conversation(english, context=8, threshold=0.0)
    for text, speaker in turns:
        restored = Conversation.from_json(english, json.dumps(conversation.to_json()))
        said = conversation.add(text, speaker)
        assert restored.add(text, speaker).text == said.text
        assert restored.to_json() == conversation.to_json()
        assert all(text[e.anaphor.start_char :].startswith(e.anaphor.text) for e in said.edits)
        for edit in reversed(said.edits):
            text = text[: edit.start] + edit.text + text[edit.end :]
        assert text == said.text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"text": None}, "str, not NoneType"),
        ({"text": "x" * 1_000_001}, "max_length"),
        ({"text": "Hi", "speaker": " "}, "speaker is"),
        ({"text": "Hi", "speaker": 7}, "speaker is 7"),
        ({"text": "Hi", "treshold": 0.5}, "no option 'treshold'"),
        ({"text": "Hi", "threshold": 2}, "from 0 to 1"),
    ],
)
def test_a_refused_turn_changes_nothing(english, arguments, message):
    conversation = Conversation(english)
    before = conversation.to_json()
    with pytest.raises(AnaphoraError, match=message):
        conversation.add(**arguments)
    assert conversation.to_json() == before


def test_a_bad_pipeline_or_context_is_explained(english):
    with pytest.raises(AnaphoraError, match="add_pipes"):
        Conversation(spacy.blank("en"))
    with pytest.raises(AnaphoraError, match="context is 0"):
        Conversation(english, context=0)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "other"}, "no saved conversation"),
        ({"version": 2}, "Upgrade"),
        ({"lang": "pt"}, "in 'pt'"),
        ({"memory": {}}, "damaged"),
        ({"options": {"kinds": 3}}, "damaged|kinds"),
    ],
)
def test_a_bad_state_is_explained(english, change, message):
    with pytest.raises(AnaphoraError, match=message):
        Conversation.from_json(english, Conversation(english).to_json() | change)
