import catalogue
import pytest
import spacy
from spacy.tokens import Doc

from spacy_anaphora import AnaphoraError, add_pipes
from spacy_anaphora.lang.base import Determiner, Gender, Number, Role
from spacy_anaphora.pipeline.parts import make_ud_rules


@pytest.fixture(autouse=True)
def generic_spanish(monkeypatch):
    """Spanish has rules of its own. Here it stands for the languages that have none."""
    monkeypatch.setitem(catalogue.REGISTRY, ("spacy", "misc", "anaphora_rules.es"), make_ud_rules)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("La profesora compró un libro. Ella lo leyó.", "Ella: La profesora, lo: un libro"),
        ("El pintor vendió sus cuadros.", "sus: El pintor"),
        ("El pintor habló de sí mismo.", "sí: El pintor"),
        ("El gato y el perro llegaron. Yo los vi.", "los: El gato y el perro"),
        ("El niño llegó. El maestro lo saludó.", "lo: El niño"),
        ("El pintor llegó. Se venden casas.", ""),
    ],
)
def test_spanish_pronouns(parsed, text, expected):
    doc = add_pipes(spacy.blank("es"), "rap")(parsed(text, "es"))
    assert ", ".join(f"{x.anaphor}: {x.antecedents[0]}" for x in doc._.anaphora_links) == expected


def test_spanish_mentions(parsed):
    nlp = add_pipes(spacy.blank("es"), "cardie_wagstaff")
    doc = nlp(parsed("Juan Pérez leyó el libro del autor que ganó. Esto es bueno.", "es"))
    assert [(each.text, each.kind) for each in doc._.anaphora_mentions] == [
        ("Juan Pérez", "name"),
        ("el libro del autor que ganó", "nominal"),
        ("del autor", "nominal"),
        ("que", "relative"),
        ("Esto", "demonstrative"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{Ella} vendió [sus] cuadros.", {"role": Role.POSSESSOR, "number": Number.UNKNOWN}),
        ("{Ella} [le] dio un libro.", {"role": Role.INDIRECT_OBJECT, "number": Number.SINGULAR}),
        ("{Ella} es [una doctora].", {"role": Role.PREDICATE, "gender": Gender.FEMININE}),
        ("{Ella} habló [del libro].", {"determiner": Determiner.DEFINITE}),
        ("{Ella} vive en [esta casa].", {"role": Role.OBLIQUE, "determiner": Determiner.NEAR}),
        ("{Ella} vio a [Juan Pérez].", {"is_person": True, "name_length": 2}),
    ],
)
def test_spanish_grammar(case, text, expected):
    example = case(text, "es")
    columns = vars(example.table.grammar)
    assert {name: columns[name][example.marked] for name in expected} == expected


def test_the_default_preset_names_those_that_need_no_weights():
    with pytest.raises(AnaphoraError, match=r"'it'.*hobbs, rap, kennedy_boguraev, mars, rapm"):
        add_pipes(spacy.blank("it"))


def test_other_labels_are_refused_except_by_the_resolver_that_reads_none(clusters):
    def german(nlp):
        words, pos = ["Anna", "kam", "Sie", "lachte"], ["PROPN", "VERB", "PRON", "VERB"]
        parse = {"heads": [1, 1, 3, 3], "deps": ["sb", "ROOT", "sb", "ROOT"]}
        return nlp(Doc(nlp.vocab, words, pos=pos, morphs=["", "", "PronType=Prs", ""], **parse))

    with pytest.raises(AnaphoraError, match="this parse has sb"):
        german(add_pipes(spacy.blank("de"), "rap"))
    assert clusters(german(add_pipes(spacy.blank("de"), "kennedy_boguraev"))) == [["Anna", "Sie"]]


def test_a_language_can_be_registered_from_outside(parsed, clusters, monkeypatch):
    text = "El maestro compró una mesa. Yo la vi."
    assert clusters(add_pipes(spacy.blank("es"), "rap")(parsed(text, "es")))[0][0] == "una mesa"
    rules = make_ud_rules(pronouns={"la": "Gender=Masc|PronType=Prs"})
    monkeypatch.setitem(catalogue.REGISTRY, ("spacy", "misc", "anaphora_rules.es"), lambda: rules)
    for preset in ("rap", "kennedy_boguraev"):
        doc = add_pipes(spacy.blank("es"), preset)(parsed(text, "es"))
        assert clusters(doc) == [["El maestro", "la"]]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"words": {"animals": ["gato"]}}, "no word list 'animals'"),
        ({"words": {"people": "gato"}}, "list of single words"),
        ({"pronouns": {"la": "feminine"}}, "as in CoNLL-U"),
    ],
)
def test_bad_language_data_is_named(options, cause):
    with pytest.raises(AnaphoraError, match=cause):
        make_ud_rules(**options)("es")
