"""Names, types, quotations and speakers, as users read them."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_anaphora import resolve_book, set_hints, to_dict


def entities(doc):
    return [(each.name, each.type, *each.aliases) for each in doc._.anaphora_clusters]


def quotes(doc):
    return [(each.text, each.speaker and each.speaker.text) for each in doc._.anaphora_quotes]


@pytest.mark.parametrize(
    ("text", "entity"),
    [
        ("Helen Marsh, the mayor, spoke. Marsh was tired.", ("Helen Marsh", "person", "Marsh")),
        ("Marsh was late. We waited for Helen Marsh.", ("Helen Marsh", "person", "Marsh")),
        ("Acme Widgets Inc. grew. We like Acme.", ("Acme Widgets Inc.", "organisation", "Acme")),
        ("I love Paris. Tourists fill Paris.", ("Paris", "place")),
        ("The old miller, who was poor, lost his hat.", ("The old miller", "person")),
        ("I bought a tent, but I never used it.", ("a tent", "other")),
    ],
)
def test_names_and_types(english, text, entity):
    doc = english(text)
    assert entity in entities(doc)
    assert {"name": entity[0], "type": entity[1], "aliases": [*entity[2:]]} in to_dict(doc)[
        "entities"
    ]


def test_a_hinted_name_wins(english):
    doc = english.make_doc("I am late, and I am sorry.")
    set_hints(doc, speakers=[(doc[:], "Ada Byron")])
    assert entities(english(doc)) == [("Ada Byron", "person")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"Go home," said Mary to Robert.', [('"Go home,"', "Mary")]),
        ("Mary turned and said, “Go home.”", [("“Go home.”", "Mary")]),
        (
            "'Go,' he said, 'and don't come back.'",
            [("'Go,'", "he"), ("'and don't come back.'", "he")],
        ),
        ('Mary read "Emma" twice.', [('"Emma"', None)]),
        ("The boys' room wasn't tidy.", []),
        (
            '"Why?" asked Mary.\n\n"It is late," said Robert.\n\n"It is not."',
            [('"Why?"', "Mary"), ('"It is late,"', "Robert"), ('"It is not."', "Mary")],
        ),
        (
            "Mary said, “It was late.\n\n“We went home.”",
            [("“It was late.", "Mary"), ("“We went home.”", "Mary")],
        ),
        (
            "Mary said, “Robert said, ‘Go home.’”",
            [("“Robert said, ‘Go home.’”", "Mary"), ("‘Go home.’", "Robert")],
        ),
        ("Martha: Hello there.\nRobert: Hi", [("Hello there.", "Martha"), ("Hi", "Robert")]),
        ("Note: it is late.\nWarning: it is dark.", []),
    ],
)
def test_english_quotations(english, text, expected):
    assert quotes(english(text)) == expected


def test_portuguese_dashes(portuguese):
    doc = portuguese("— Eu fico — disse a Ana.\n— Eu não fico — respondeu o Rui.\n— Porquê?")
    assert quotes(doc) == [
        ("— Eu fico", "a Ana"),
        ("— Eu não fico", "o Rui"),
        ("— Porquê?", "a Ana"),
    ]


def test_spanish_dashes(spanish):
    doc = spanish("—Yo me quedo —dijo Ana.\n—Yo no —respondió Luis—. Es tarde.\n—¿Por qué?")
    assert [speaker for _, speaker in quotes(doc)] == ["Ana", "Luis", "Luis", "Ana"]
    assert quotes(doc)[0][0] == "—Yo me quedo"


@pytest.mark.parametrize(
    ("language", "sentence", "people"),
    [
        ("english", "Then {} went to the market.", ["Mrs. Lee", "Miss Lee", "Mr. Lee"]),
        ("portuguese", "Depois {} foi ao mercado.", ["João Silva", "Pedro Silva", "Maria Silva"]),
        ("spanish", "Luego {} fue al mercado.", ["Juan Ruiz", "Pedro Ruiz", "María Ruiz"]),
    ],
)
def test_people_stay_apart_and_whole_across_a_book(request, language, sentence, people):
    text = "\n\n".join(sentence.format(person) for person in people * 3)
    doc = resolve_book(request.getfixturevalue(language), text, piece_chars=120)
    found = {c.name: [m.text for m in c.mentions] for c in doc._.anaphora_clusters}
    assert [found[person] for person in people] == [[person] * 3 for person in people]


PIECES = [
    '"',
    "“",
    "”",
    "'",
    "— ",
    "\n",
    "\n\n",
    "Ann: ",
    "Bo: ",
    " said ",
    "I ",
    "you",
    ", ",
    ". ",
]


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*PIECES, "Mrs. ", "Ann ", "she "]), max_size=30))
def test_any_marks_give_quotations_in_order(english, pieces):
    doc = english("".join(pieces))
    for quote in doc._.anaphora_quotes:
        assert quote.text == doc.text[quote.start_char : quote.end_char] != ""
    for one, other in combinations(doc._.anaphora_quotes, 2):
        assert one.start_char <= other.start_char
    assert all(cluster.name for cluster in doc._.anaphora_clusters)
