import pytest

from spacy_anaphora import resolve_text

ANA, MEDICO = "{Ana Gil|a} llegó ayer. ", "{El médico|a} llegó ayer. "
PISO = "Compré {un piso|a}. "

# Each case is a marked text, and what its last sentence must become.
REPLACED = [
    (ANA + "{Ella|a} compró pan.", "Ana Gil compró pan."),
    (MEDICO + "Todos hablan de {él|a}.", "Todos hablan del médico."),
    (MEDICO + "Llamaron a {él|a}.", "Llamaron al médico."),
    (MEDICO + "Nadie {lo|a} saludó.", "Nadie saludó al médico."),
    (ANA + "Nadie {la|a} ha visto.", "Nadie ha visto a Ana Gil."),
    (PISO + "Mi hermana no {lo|a} ha visto.", "Mi hermana no ha visto el piso."),
    (PISO + "Ahora quiero vender{lo|a}.", "Ahora quiero vender el piso."),
    (PISO + "Mi tío quiere comprárme{lo|a}.", "Mi tío quiere comprarme el piso."),
    (PISO + "Estoy pintándo{lo|a}.", "Estoy pintando el piso."),
    (ANA + "Luis {le|a} dio un libro.", "Luis le dio un libro a Ana Gil."),
    (ANA + "{Su|a} casa es grande.", "La casa de Ana Gil es grande."),
    (MEDICO + "Todos hablan de {su|a} coche nuevo.", "Todos hablan del coche nuevo del médico."),
    (ANA + "Nadie entró en {su|a} aula.", "Nadie entró en el aula de Ana Gil."),
    ("{Ana|a} vio a {Inés|b}. {Ellas|c+a,b} comieron juntas.", "Ana e Inés comieron juntas."),
    ("Vi {la casa|a} de Lima. Prefiero {la|b~a} de Quito.", "Prefiero la casa de Quito."),
]
KEPT = [
    "Luis {le|a} dio un libro a {Ana Gil|a}.",
    PISO + "Mi tío quiere dárse{lo|a}.",
    PISO + "Mi tío no {lo|a} sabe.",
    ANA + "Luis, por {su|a} parte, se quedó.",
    ANA + "Vino {su|a} hermano Juan.",
    ANA + "{Ella|a} misma abrió la puerta.",
    MEDICO + "{Ellas|a} comieron.",
]


@pytest.mark.parametrize(("marked", "expected"), REPLACED)
def test_replaced(spanish, gold, marked, expected):
    assert gold(spanish, marked)._.anaphora_resolved.rpartition(". ")[2] == expected


@pytest.mark.parametrize("marked", KEPT)
def test_the_pronoun_stays(spanish, gold, marked):
    doc = gold(spanish, marked)
    assert doc._.anaphora_resolved == doc.text


def test_a_description_gives_way_to_the_name(spanish, gold):
    doc = gold(spanish, "{Luis Gil|a} llegó ayer. Todos hablan {del médico|a}.")
    assert resolve_text(doc, noun_phrases=True).text.endswith("Todos hablan de Luis Gil.")
