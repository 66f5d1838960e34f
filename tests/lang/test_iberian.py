"""Spanish, and the dropped subjects of both languages."""

import pytest
import spacy
from spacy.training import Example

from spacy_anaphora import AnaphoraError, add_pipes, weights
from spacy_anaphora.corpora.docs import record_to_doc
from spacy_anaphora.lang import get_rules
from spacy_anaphora.lang.es.clitics import bare_verb, split_clitics
from spacy_anaphora.training.public_corpora import constructions


@pytest.fixture(scope="module")
def parsed(spanish, portuguese):
    bases = {"es": spanish, "pt": portuguese}
    return lambda lang, text: bases[lang](text, disable=bases[lang].pipe_names[-4:])


def detector(lang, **config):
    nlp = spacy.blank(lang)
    nlp.add_pipe("anaphor_detector", config=config)
    return nlp


@pytest.mark.parametrize(
    ("token", "verb", "clitics"),
    [
        ("dárselo", "dar", ["se", "lo"]),
        ("venderlas", "vender", ["las"]),
        ("diciéndole", "diciendo", ["le"]),
        ("oírlo", "oír", ["lo"]),
        ("cómpramelo", "compra", ["me", "lo"]),
    ],
)
def test_spanish_clitics(token, verb, clitics):
    host = split_clitics(token)
    assert (bare_verb(host.stem), [each.word for each in host.clitics]) == (verb, clitics)


def test_spanish_mentions(parsed):
    text = "El ministro Luis Gil compró la perla del museo y quiere dársela a su hija."
    rules = get_rules("es")
    found = rules.find_mentions(rules.read([parsed("es", text)]))
    assert [text[a:b] for a, b in zip(found.start, found.end, strict=True)] == [
        *("El ministro Luis Gil", "la perla del museo", "del museo"),
        *("se", "la", "su hija", "su"),
    ]


@pytest.mark.shipped
@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("pt", "A Inês chegou. Trazia um livro.", [("Trazia", 3, "singular")]),
        ("pt", "Não sabemos o que fizeram.", [("sabemos", 1, "plural"), ("fizeram", 3, "plural")]),
        ("pt", "A Inês chegou e abriu a porta.", []),
        ("pt", "Há um erro. Chove muito. Trata-se de um erro. É preciso sair.", []),
        ("pt", "Ontem chegaram os alunos.", []),
        ("pt", "— O bolo é bom — disse a Ana.", []),
        ("es", "Ana llegó tarde. Ha traído un libro.", [("Ha", 3, "singular")]),
        ("es", "Hay un error. Llueve mucho. Se trata de un error.", []),
        ("es", "Ayer llegaron los alumnos.", []),
    ],
)
def test_which_verbs_have_a_dropped_subject(parsed, lang, text, expected):
    zeros = detector(lang)(parsed(lang, text))._.anaphora_zeros
    assert [(zero.verb.text, zero.person, zero.number) for zero in zeros] == expected


def test_they_can_be_left_out_by_kind(parsed):
    nlp = detector("pt", mentions={"anaphor_kinds": ["personal"]})
    assert nlp(parsed("pt", "A Inês chegou. Trazia um livro."))._.anaphora_zeros == ()


def test_the_decision_is_learned_from_a_corpus(parsed):
    text, nlp = "Ana llegó. Compró un libro.", detector("es")

    def learn(marked):
        gold = record_to_doc(constructions._to_record(marked), nlp)
        examples = [Example(parsed("es", text), gold)] * 30
        nlp.get_pipe("anaphor_detector").initialize(lambda: examples, nlp=nlp, learn_zeros=True)
        return [zero.verb.text for zero in nlp(parsed("es", text))._.anaphora_zeros]

    assert learn("[Ana]A [~llegó]A. [!Compró]X un libro.") == ["llegó"]
    with pytest.raises(AnaphoraError, match="the corpus must mark some"):
        learn("[Ana]A llegó. Compró un libro.")


@pytest.mark.parametrize("preset", ["rap", "kennedy_boguraev"])
def test_a_pipeline_saved_before_spanish_had_rules_keeps_the_generic_ones(parsed, preset):
    def anaphors(nlp):
        doc = nlp(parsed("es", "Ana compró un piso. Quiere venderlo."))
        return [str(link.anaphor) for link in doc._.anaphora_links], doc._.anaphora_zeros

    nlp = add_pipes(spacy.blank("es"), preset)
    assert anaphors(nlp.from_bytes(nlp.to_bytes()))[0] == ["lo"]
    for name, stage in nlp.pipeline:
        payload = b"" if name == "anaphor_detector" else stage.dump_state()
        stage.from_bytes(weights.pack(payload, component=name, language="es"))
    assert anaphors(nlp) == ([], ())
