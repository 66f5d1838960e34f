import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_anaphora.lang.pt.clitics import split_clitics


def pieces(token):
    host = split_clitics(token)
    size = len(token)
    return host and [(token[size - c.start : size - c.end], c.word) for c in host.clitics]


@pytest.mark.parametrize(
    ("token", "expected"),
    [
        ("deu-o", [("o", "o")]),
        ("comprá-lo", [("lo", "lo")]),
        ("dar-lhe-á", [("lhe", "lhe")]),
        ("enviá-las-íamos", [("las", "las")]),
        ("viram-nos", [("nos", "nos")]),
        ("disse-nos", [("nos", "nós")]),
        ("deu-lho", [("lh", "lhe"), ("o", "o")]),
        ("deu-no-la", [("no", "nós"), ("la", "la")]),
        ("deu-se-lhe", [("se", "se"), ("lhe", "lhe")]),
        ("dar-lhe-a\u0301", [("lhe", "lhe")]),
        ("compra\u0301-lo", [("lo", "lo")]),
        ("guarda-chuva", None),
        ("bem-me-quer", None),
        ("dia-a-dia", None),
        ("-se", None),
        ("casa", None),
    ],
)
def test_clitics_from_spelling(token, expected):
    assert pieces(token) == expected


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.sampled_from("dá|deu|viram|lo|o|se|lhe|nos|no|mo|á|a\u0301|ia|x|".split("|"))))
def test_clitics_lie_inside_their_token_in_order(parts):
    token = "-".join(parts)
    host = split_clitics(token)
    edges = [
        edge for clitic in (host.clitics if host else ()) for edge in (clitic.start, clitic.end)
    ]
    assert edges == sorted(edges, reverse=True)
    assert all(0 <= edge < len(token) for edge in edges)
    assert all(text and "-" not in text for text, _ in pieces(token) or ())


@pytest.mark.parametrize(
    ("text", "words", "kind"),
    [
        ("O Paulo não o viu na escola.", "o", "personal"),
        ("A Rita gosta muito dele.", "dele", "personal"),
        ("A Rita vendeu a sua casa.", "sua", "possessive"),
        ("A Rita queixou-se do frio.", "se", "reflexive"),
        ("O autor cujo livro li morreu.", "cujo", "relative"),
        ("Esta é a aldeia onde nasci.", "onde", "relative"),
        ("Vi a casa na qual ele vive.", "qual", "relative"),
        ("A ponte de ferro caiu, mas a de pedra ficou.", "a", "article"),
        ("Comprei cinco maçãs e comi duas.", "duas", "numeral"),
        ("O Rui falou com o chefe, mas este não respondeu.", "este", "demonstrative"),
        ("O presidente do Brasil chegou.", "do Brasil", "name"),
        ("A mãe e a filha saíram.", "A mãe e a filha", "coordination"),
    ],
)
def test_mention(portuguese, text, words, kind):
    assert (words, kind) in [(m.text, m.kind) for m in portuguese(text)._.anaphora_mentions]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Trata-se de um erro do banco.", "se"),
        ("O ministro afirmou, ontem, que vai sair.", "que"),
        ("Foi em Coimbra que ela estudou.", "que"),
        ("Ele disse que leu um livro e que saiu cedo.", "que"),
        ("Vendem-se casas na aldeia.", "se"),
        ("Não sei se o comboio já partiu.", "se"),
        ("O ministro disse que a lei mudou.", "que"),
        ("Ele comprou esta casa.", "esta"),
    ],
)
def test_no_mention(portuguese, text, word):
    found = [mention.text for mention in portuguese(text)._.anaphora_mentions]
    assert found
    assert word not in found


@pytest.mark.parametrize(
    ("text", "cluster"),
    [
        ("A Ana escreveu um livro e a editora publicou-o.", ["um livro", "o"]),
        ("A Joana viu as flores e quis comprá-las.", ["as flores", "las"]),
        ("O Tiago encontrou a Sofia. Ela estava cansada.", ["a Sofia", "Ela"]),
        ("A empresa aumentou os seus lucros.", ["A empresa", "seus"]),
    ],
)
def test_cluster(portuguese, clusters, text, cluster):
    assert cluster in clusters(portuguese(text))


def test_a_clitic_is_part_of_a_token(portuguese):
    doc = portuguese("A Ana escreveu um livro e a editora publicou-o.")
    clitic = doc._.anaphora_clusters[0].mentions[-1]
    assert (clitic.text, clitic.span.text, clitic.head.text) == ("o", "publicou-o", "publicou-o")
    assert [mention.text for mention in clitic.head._.anaphora_antecedents] == ["um livro"]


def test_a_lone_article_links_by_sense_and_joins_no_cluster(portuguese):
    doc = portuguese("A população do Porto é menor do que a de Lisboa.")
    link = next(link for link in doc._.anaphora_links if link.anaphor.text == "a")
    assert (link.relation, link.antecedents[0].head.text) == ("sense", "população")
    assert link.anaphor.head._.anaphora_cluster is None


def test_decomposed_accents_give_the_same_answers(portuguese):
    def answers(doc):
        return [
            [unicodedata.normalize("NFC", m.text) for m in (link.anaphor, *link.antecedents)]
            for link in doc._.anaphora_links
        ]

    text = "A Inês adorou o café. Você sabe que ela irá comprá-lo à avó, que o vendê-lo-á também."
    decomposed = portuguese(unicodedata.normalize("NFD", text))
    assert decomposed.text != text
    assert answers(decomposed) == answers(portuguese(text)) != []
