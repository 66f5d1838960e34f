import pytest


def splits(doc):
    links = [link for link in doc._.anaphora_links if link.relation == "split"]
    return [(link.anaphor.text, [each.text for each in link.antecedents]) for link in links]


def test_two_people_of_one_verb(english, clusters):
    doc = english("Martha dined with Robert. They shared their bill.")
    assert splits(doc) == [("They", ["Martha", "Robert"])]
    assert clusters(doc) == [["They", "their"]]


def test_in_portuguese_the_gender_must_fit(portuguese):
    assert splits(portuguese("A Ana visitou o Rui. Eles jantaram cedo.")) == [
        ("Eles", ["A Ana", "o Rui"])
    ]
    assert splits(portuguese("A Ana visitou o Rui. Elas jantaram cedo.")) == []


@pytest.mark.parametrize(
    "text",
    [
        "Martha showed Robert the photos. They were blurred.",
        "Martha and Robert met Simon. They talked for hours.",
        "Martha met Robert. The day was long. The sky was grey. They talked.",
        "Martha visited Paris. They talked.",
    ],
)
def test_no_split(english, text):
    assert splits(english(text)) == []


def test_a_group_stays_in_its_doc(english):
    assert [splits(d) for d in english.pipe(["Martha met Robert.", "They left."])] == [[], []]
