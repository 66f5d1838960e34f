import re
import unicodedata

import pytest

from spacy_anaphora import resolve_text
from spacy_anaphora.lang.pt.clitics import split_clitics
from spacy_anaphora.lang.pt.inflection import bare_verb, plural

BOLO, NUNO, RITA = "{O bolo|a} chegou. ", "{O Nuno|a} chegou. ", "{A Rita|a} chegou. "
CASAL = "{A Rita e o Nuno|a} chegaram. "

# Each case is a marked text, and what its last sentence must become.
REPLACED = [
    (BOLO + "Vamos prová-{lo|a} hoje.", "Vamos provar o bolo hoje."),
    (BOLO + "As crianças comeram-{no|a}.", "As crianças comeram o bolo."),
    (BOLO + "O padeiro vendê-{lo|a}-ia barato.", "O padeiro venderia o bolo barato."),
    (BOLO + "Vamos pô-{lo|a} na mesa.", "Vamos pôr o bolo na mesa."),
    (BOLO + "A Rita pô-{lo|a} na mesa.", "A Rita pôs o bolo na mesa."),
    (BOLO + "Cortei-{o|a} em fatias.", "Cortei o bolo em fatias."),
    (BOLO + "A Rita {cortou-o|a}.", "A Rita cortou o bolo."),
    (BOLO + "A Rita tinha-{o|a} encomendado.", "A Rita tinha encomendado o bolo."),
    (BOLO + "A Rita não {o|a} provou.", "A Rita não provou o bolo."),
    (BOLO + "A Rita não {o|a} pode comer.", "A Rita não pode comer o bolo."),
    (BOLO + "Há nozes {nele|a}.", "Há nozes no bolo."),
    (NUNO + "Ninguém {o|a} viu entrar.", "Ninguém viu o Nuno entrar."),
    (NUNO + "A Rita deu-{lhe|a} um livro.", "A Rita deu um livro ao Nuno."),
    (NUNO + "A Rita deu-{lhe|a} o livro que leu.", "A Rita deu ao Nuno o livro que leu."),
    (RITA + "Ninguém {lhe|a} respondeu.", "Ninguém respondeu à Rita."),
    (RITA + "O juiz dar-{lhe|a}-á razão.", "O juiz dará razão à Rita."),
    (RITA + "O cão era-{lhe|a} fiel.", "O cão era fiel à Rita."),
    (RITA + "Juntou-se-{lhe|a} um amigo.", "Juntou-se um amigo à Rita."),
    ("{Rita|a} chegou. Nuno {lhe|a} deu um livro.", "Nuno deu um livro a Rita."),
    (RITA + "{Ela|a} sorriu.", "A Rita sorriu."),
    (RITA + "O carro {dela|a} avariou.", "O carro da Rita avariou."),
    (RITA + "Esperámos por {ela|a}.", "Esperámos pela Rita."),
    (NUNO + "Entreguei a chave a {ele|a}.", "Entreguei a chave ao Nuno."),
    (NUNO + "Falei com {ele|a}.", "Falei com o Nuno."),
    (CASAL + "Gosto {deles|a}.", "Gosto da Rita e do Nuno."),
    ("{Os alunos|a} chegaram. Um {deles|a} caiu.", "Um dos alunos caiu."),
    (NUNO + "A {sua|a} mala caiu.", "A mala do Nuno caiu."),
    (NUNO + "{A sua|a} mala caiu.", "A mala do Nuno caiu."),
    (NUNO + "{Sua|a} mala preta caiu.", "A mala preta do Nuno caiu."),
    (NUNO + "Gosto de {seus|a} livros.", "Gosto dos livros do Nuno."),
    (NUNO + "Entendo o {seu|a} ponto de vista.", "Entendo o ponto de vista do Nuno."),
    (NUNO + "Pensei na {sua|a} decisão de sair.", "Pensei na decisão do Nuno de sair."),
    (NUNO + "O {seu|a} ministro das Finanças caiu.", "O ministro das Finanças do Nuno caiu."),
    ("Vi {apenas três barcos|a}. Gostei {deles|a}.", "Gostei dos três barcos."),
    (NUNO + "A culpa é {sua|a}.", "A culpa é do Nuno."),
    ("Comprei {uma mesa|a}. {Ela|a} é baixa.", "A mesa é baixa."),
    ("Falei {do livro|a}. {Ele|a} é caro.", "O livro é caro."),
    ("Li {este livro|a}. Gostei {dele|a}.", "Gostei deste livro."),
    ("{A médica que nos atendeu|a} saiu. Gostei {dela|a}.", "Gostei da médica."),
    ("{O Nuno, um pintor|a}, saiu. Gostei {dele|a}.", "Gostei do Nuno."),
    (NUNO + "{A {sua|a} mãe|b} ligou. Falei com {ela|b}.", "Falei com a mãe do Nuno."),
    ("{A Rita|a} viu {o Nuno|b}. Gosto {deles|c+a,b}.", "Gosto da Rita e do Nuno."),
    (RITA + "O CHEFE NÃO {A|a} RECEBEU.", "O CHEFE NÃO RECEBEU A RITA."),
    ("Vi {a ponte do Porto|a}. Prefiro {a|b~a} de Lisboa.", "Prefiro a ponte de Lisboa."),
    ("Vi {a ponte do Porto|a}. Gosto {das de Lisboa|b~a}.", "Gosto das pontes de Lisboa."),
    ("Vi {o carro azul|a}. Prefiro {o|b~a} vermelho.", "Prefiro o carro vermelho."),
    ("Vieram {os alunos|a}. {Os|b~a} que ficaram dormem.", "Os alunos que ficaram dormem."),
]

KEPT = [
    "{Ele|a} saiu. Gosto {dele|a}.",
    "{Cada aluno|a} trouxe o {seu|a} livro.",
    RITA + "{Ele|a} está cansado.",
    RITA + "{Ela|a} própria o disse.",
    RITA + "O Nuno, por {sua|a} vez, saiu.",
    RITA + "O {seu|a} irmão João saiu.",
    RITA + "O muro caiu-{lhe|a} em cima.",
    RITA + "O Nuno deu-{lh|a}o.",
    NUNO + "A Rita viu-{o|a} a ele.",
    CASAL + "Um {deles|a} caiu.",
    "{O Nuno|a} cortou-{se|a}.",
    "Vi {o pão|a}. Prefiro {os|b~a} de Mafra.",
    "Vi {o carro azul|a}. Prefiro {o|b~a} primeiro.",
    "Vi {o rio|a}. Prefiro {a|b~a} de Lisboa.",
]


@pytest.mark.parametrize(("marked", "expected"), REPLACED)
def test_replaced(portuguese, gold, marked, expected):
    assert gold(portuguese, marked)._.anaphora_resolved.rpartition(". ")[2] == expected


@pytest.mark.parametrize("marked", KEPT)
@pytest.mark.parametrize("parsed", [True, False], ids=["parsed", "unparsed"])
def test_the_pronoun_stays(portuguese, gold, marked, parsed):
    doc = gold(portuguese, marked, parsed)
    assert doc._.anaphora_resolved == doc.text


@pytest.mark.parametrize(("marked", "expected"), REPLACED)
def test_without_a_parse_a_pronoun_is_replaced_rightly_or_stays(portuguese, gold, marked, expected):
    doc = gold(portuguese, marked, parsed=False)
    last = doc._.anaphora_resolved.rpartition(". ")[2]
    if "lhe" in marked:  # without a parse, the phrase stays next to the verb
        last = re.sub(r"((?:ao|à|a) (?:Nuno|Rita)) (um livro|um amigo|razão)", r"\2 \1", last)
    assert last in (expected, doc.text.rpartition(". ")[2])


def test_decomposed_accents_stay_decomposed(portuguese, gold):
    def decomposed(text):
        return unicodedata.normalize("NFD", text)

    doc = gold(portuguese, decomposed("{O pão|a} é bom. A Inês começou-{o|a} e acabá-{lo|a}-á."))
    assert doc._.anaphora_resolved == decomposed(
        "O pão é bom. A Inês começou o pão e acabará o pão."
    )


def test_noun_phrases_on_request(portuguese, gold):
    doc = gold(portuguese, "{A Petrobras|a} cresceu. O lucro {da empresa|a} subiu.")
    assert doc._.anaphora_resolved == doc.text
    assert resolve_text(doc, noun_phrases=True).text.endswith("O lucro da Petrobras subiu.")


@pytest.mark.parametrize(
    "pair",
    "parti-lo:partir construí-la:construir fê-lo:fez fá-lo:faz di-lo:diz trá-la:traz qui-lo:quis "
    "desfê-lo:desfez compô-la:compor vemo-los:vemos fá-lo-á:fará pô-lo-ei:porei "
    "di-lo-ia:diria dão-na:dão dir-lhe-ei:direi".split(),
)
def test_a_verb_without_its_clitic(pair):
    word, verb = pair.split(":")
    assert bare_verb(split_clitics(word), is_infinitive=True) == verb


def test_plurals():
    nouns = "casa nação homem flor animal pão papel".split()
    assert [*map(plural, nouns)] == ["casas", "nações", "homens", "flores", "animais", None, None]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("{Ambos os rapazes|a} chegaram. {Eles|a} riram.", "Os rapazes riram."),
        ("{O bloco|a} B caiu ontem. {Ele|a} era velho.", "O bloco B era velho."),
        ("{O Nuno|a} chegou. Eu sou {seu|a} amigo.", "Eu sou amigo do Nuno."),
        ("{O Nuno|a} chegou. Ora, disse-{lhe|a} eu.", "Ora, disse eu ao Nuno."),
        ("Obrigado, {Senhor Ministro|a}. Agradeço-{lhe|a}.", "Agradeço ao Senhor Ministro."),
        ("{O Nuno|a} chegou. Ande lá, {seu|a} tolo!", "Ande lá, seu tolo!"),
        ("{O prazo|a} acabou. Todos {o|a} sabem.", "Todos o sabem."),
        ("Ele ia sair. {O Nuno|a} deteve-{o|a}.", "O Nuno deteve-o."),
    ],
)
def test_wording(portuguese, gold, marked, expected):
    assert gold(portuguese, marked)._.anaphora_resolved.partition(". ")[2] == expected


def test_a_letter_that_labels_a_noun_is_no_anaphor(portuguese):
    doc = portuguese("O bloco A fica longe. A Rita mora no bloco A do prédio. O dono a viu.")
    kinds = ("personal", "article")
    assert [each.text for each in doc._.anaphora_mentions if each.kind in kinds] == ["a"]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Vimos {todos esses tribunais|a}. {Eles|a} fecharam.", "Esses tribunais fecharam."),
        ("Falou {o Sr.|a} Presidente. Li o {seu|a} pedido.", "Li o seu pedido."),
        ("Nós {pedir-lhe-emos|a} tudo. Li o {seu|a} pedido.", "Li o seu pedido."),
        ("{A Rita|a} saiu. Chorei por {sua|a} causa.", "Chorei por sua causa."),
        ("Bem. Li {a carta que {ela|a} escreveu|a}.", "Li a carta que ela escreveu."),
    ],
)
def test_what_a_wrong_phrase_or_link_must_not_spoil(portuguese, gold, marked, expected):
    assert gold(portuguese, marked)._.anaphora_resolved.rpartition(". ")[2] == expected
