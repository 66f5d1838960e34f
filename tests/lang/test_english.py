import pytest


def kinds(doc):
    return {mention.text: mention.kind for mention in doc._.anaphora_mentions}


@pytest.mark.parametrize(
    ("text", "words", "kind"),
    [
        ("Ann saw him.", "him", "personal"),
        ("Ann saw her.", "her", "personal"),
        ("Ann lost her keys.", "her", "possessive"),
        ("The coat is hers.", "hers", "possessive"),
        ("Tom cut himself.", "himself", "reflexive"),
        ("I like the song that you wrote.", "that", "relative"),
        ("I like the song that you wrote.", "I", "personal"),
        ("I like the song that you wrote.", "you", "personal"),
        ("I like the song that you wrote.", "the song that you wrote", "nominal"),
        ("We met a man whose dog was ill.", "whose", "relative"),
        ("This is my point.", "This", "demonstrative"),
        ("The US raised its rates.", "The US", "name"),
        ("The roof of the house fell in.", "the house", "nominal"),
        ("The roof of the house fell in.", "The roof of the house", "nominal"),
        ("They toured the Boeing factory.", "Boeing", "name"),
        ("They sold Paul's car.", "Paul's", "name"),
        ("The cats and the dogs slept.", "The cats and the dogs", "coordination"),
        ("The cats and the dogs slept.", "The cats", "nominal"),
        ("Early life\n\nMorris was born in Leeds.", "Morris", "name"),
    ],
)
def test_mention(english, text, words, kind):
    assert kinds(english(text))[words] == kind


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("It is raining in the hills.", "It"),
        ("It is hard to find the door.", "It"),
        ("It is clear that the plan failed.", "It"),
        ("It seems that the plan failed.", "It"),
        ("It is said that the king was poor.", "It"),
        ("The fog made it hard to see the road.", "it"),
        ("She said that the shop was shut.", "that"),
        ("She bought that house.", "that"),
        ("Who left the door open?", "Who"),
    ],
)
def test_no_mention(english, text, word):
    found = kinds(english(text))
    assert found
    assert word not in found


def test_a_name_in_apposition_is_the_head(english):
    doc = english("Her brother, Tom, said that he was late.")
    cluster = doc._.anaphora_clusters[0]
    assert [mention.text for mention in cluster.mentions] == ["Her brother, Tom", "he"]
    assert cluster.main.head.text == "Tom"


@pytest.mark.parametrize(
    ("text", "cluster"),
    [
        ("Peter told Susan that she had won.", ["Susan", "she"]),
        ("Peter told Susan that he had won.", ["Peter", "he"]),
        ("Mark said that Henry had hurt himself.", ["Henry", "himself"]),
        ("The firm sold its shops.", ["The firm", "its"]),
        ("The students bought a tent, but they never used it.", ["a tent", "it"]),
        ("When she got home, Laura made some tea.", ["she", "Laura"]),
        ('"I am hungry," said Robert.', ["I", "Robert"]),
        (
            "The European Space Agency met in May. The ESA has a new budget.",
            ["The European Space Agency", "The ESA"],
        ),
    ],
)
@pytest.mark.parametrize("base", ["en_core_web_sm", "en_core_web_md"])
def test_cluster(pipelines, clusters, base, text, cluster):
    assert cluster in clusters(pipelines(base)(text))


@pytest.fixture(scope="module")
def pipelines():
    from functools import cache

    import spacy

    from spacy_anaphora import add_pipes

    return cache(lambda base: add_pipes(spacy.load(base), "fast"))


@pytest.mark.parametrize("respell", [str.upper, str.lower, lambda text: text.replace(" ", "\xa0")])
def test_capitals_and_spaces_change_nothing(english, clusters, respell):
    text = "My aunt bought a boat, and she painted it."
    assert clusters(english(respell(text))) == [
        [respell("My aunt"), respell("she")],
        [respell("a boat"), respell("it")],
    ]
