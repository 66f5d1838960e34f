"""Portuguese word lists, in lower case. Open classes are left to the lexicon in the weights."""

import re

from ...document.annotation import Kind
from ...document.arrays import StringMap, StringSet
from ..base import Determiner, Gender, Number
from ..iberian.vocabulary import inflected

_NEAR = "est ess dest dess nest ness"
_FAR = "aquel daquel naquel àquel"
_STEMS_IN_E = f"el del nel {_NEAR} {_FAR}"
_ARTICLE_STEMS = "d n pel"
_ARTICLES = "o a os as"
_CONTRACTED_ARTICLES = f"ao à aos às {inflected(_ARTICLE_STEMS)}"
_NEUTERS = "isto isso aquilo disto disso daquilo nisto nisso naquilo àquilo"
_FIRST_SINGULAR = "eu me mim comigo meu minha meus minhas"
_FIRST_PLURAL = f"nós conosco connosco {inflected('noss')}"
_SECOND = f"tu te ti contigo teu tua teus tuas você vocês vós vos convosco {inflected('voss')}"


def _agreeing(e: str, o: str, *others: str) -> str:
    """The third-person forms of one gender and number, from their endings."""
    return " ".join([inflected(_STEMS_IN_E, e), inflected(f"l {_ARTICLE_STEMS}", o), o, *others])


_AGREEING = {
    (Gender.MASCULINE, Number.SINGULAR): _agreeing("e", "o", "ao um dum num"),
    (Gender.FEMININE, Number.SINGULAR): _agreeing("a", "a", "à uma duma numa"),
    (Gender.MASCULINE, Number.PLURAL): _agreeing("es", "os", "aos uns dois ambos"),
    (Gender.FEMININE, Number.PLURAL): _agreeing("as", "as", "às umas duas ambas"),
}
GENDER = StringMap({w: gender for (gender, _), forms in _AGREEING.items() for w in forms.split()})
NUMBER = StringMap(
    {w: number for (_, number), forms in _AGREEING.items() for w in forms.split()}
    | dict.fromkeys(f"lhe qual {_NEUTERS} {_FIRST_SINGULAR}".split(), Number.SINGULAR)
    | dict.fromkeys(f"lhes quais {_FIRST_PLURAL}".split(), Number.PLURAL)
)
PERSON = StringMap.of_groups({1: f"{_FIRST_SINGULAR} {_FIRST_PLURAL}", 2: _SECOND})

# The order of these two lists indexes trained weights: only append.
SERIES = StringMap.numbering(
    [
        _FIRST_SINGULAR,
        _FIRST_PLURAL,
        _SECOND,
        "ele dele nele o lo no",
        "ela dela nela a la na",
        "eles deles neles os los nos",
        "elas delas nelas as las nas",
        "lhe",
        "lhes",
        "seu sua seus suas",
        "se si consigo",
    ]
)
FORM = StringMap.numbering(
    [
        *"ele ela eles elas dele dela deles delas lhe lhes se que quem onde eu nós".split(),
        inflected("nel", "e a es as"),
        "o lo no",
        "a la na",
        "os as los las nos nas",
        "seu sua seus suas",
        "si consigo",
        "qual quais",
        inflected("cuj"),
        inflected("est dest nest", "e a es as"),
        inflected("ess dess ness", "e a es as"),
        inflected(_FAR, "e a es as"),
        _NEUTERS,
        "me mim comigo",
        "meu minha meus minhas",
        inflected("noss"),
        _SECOND,
    ]
)

# So does this one: frequent words, which get classes of their own beside the parts of speech.
WORD_CLASS = StringMap.numbering(
    [
        *", : ( ) que se não e ou para por com de em".split(),
        ". ! ?",
        '" « » “ ”',
        "- -- – —",
        "do da dos das",
        "o a os as",
    ]
)

PRONOUN_KIND = StringMap.of_groups(
    {
        Kind.PERSONAL: f"{inflected('el del nel', 'e a es as')} lhe lhes eu me mim comigo nós "
        "conosco connosco tu te ti contigo você vocês vós vos convosco",
        Kind.POSSESSIVE: "seu sua seus suas meu minha meus minhas teu tua teus tuas "
        + inflected("noss voss"),
        Kind.REFLEXIVE: "se si consigo",
        Kind.DEMONSTRATIVE: f"{inflected(f'{_NEAR} {_FAR}', 'e a es as')} {_NEUTERS}",
        Kind.INDEFINITE: "alguém ninguém algo tudo nada alguns algumas ambos ambas nenhum nenhuma "
        + inflected("outr tod muit"),
    }
)
NEUTER = StringSet(_NEUTERS)
ARTICLE = ACCUSATIVE = StringSet(_ARTICLES)
OBJECT_FORM = StringSet("o a os as lo la los las no na nas")
NEUTER_ARTICLE = StringSet("o ao do no pelo")
CONTRACTED_ARTICLE = StringSet(_CONTRACTED_ARTICLES)
# A preposition fused with a pronoun or determiner.
CONTRACTED = StringSet(
    f"{_CONTRACTED_ARTICLES} dum duma num numa comigo contigo consigo conosco connosco convosco "
    f"{inflected('del nel dest dess nest ness daquel naquel àquel', 'e a es as')} "
    "disto disso daquilo nisto nisso naquilo àquilo"
)
NEUTER_OBJECT = StringSet("o lo no")
DATIVE = StringSet("lhe lhes")
TO = StringSet("a ao à aos às")
OF = StringSet(f"de {inflected('d')}")
RELATIVE = StringSet(f"que quem onde aonde donde qual quais {inflected('cuj')}")
ALWAYS_RELATIVE = StringSet(inflected("cuj"))
# With "que" these make a conjunction: "à medida que", "uma vez que", "de modo que".
CONJUNCTION_NOUN = StringSet("medida vez modo")
NOMINALISABLE = StringSet("eu tu")
CLEAVING = StringSet("é era foi será seria")
AGREEING_RELATIVE = StringSet("qual quais")

DETERMINER = StringMap.of_groups(
    {
        Determiner.DEFINITE: f"{_ARTICLES} {_CONTRACTED_ARTICLES}",
        Determiner.INDEFINITE: "um uma uns umas dum duma num numa",
        Determiner.NEAR: inflected(_NEAR, "e a es as"),
        Determiner.FAR: inflected(_FAR, "e a es as"),
        Determiner.UNIVERSAL: f"cada ambos ambas {inflected('tod')}",
        Determiner.NEGATIVE: "nenhum nenhuma",
        Determiner.PARTIAL: f"algum alguma alguns algumas qualquer {inflected('muit vári pouc')}",
        Determiner.OTHER: inflected("outr noutr doutr"),
        Determiner.SUCH: "tal tais",
    }
)
TITLE = StringSet("sr. sra. srta. dr. dra. d. prof. senhor senhora dom dona doutor doutora")

# These two lists only seed the lexicon, which spreads them to words like them.
HUMAN = StringSet(
    "quem alguém ninguém pessoa gente homem mulher rapaz rapariga moça criança bebé bebê jovem "
    "pai mãe marido esposa irmão irmã avô avó rei rainha ator actor atriz actriz presidente "
    "estudante cliente paciente chefe líder juiz juíza artista jornalista cientista motorista "
    "polícia policial atleta colega cidadão turista habitante réu testemunha vítima padre "
    + inflected("menin filh ti amig vizinh alun médic ministr deputad advogad candidat", "o a")
    + " "
    + inflected("prefeit secretári empresári funcionári técnic soldad engenheir don", "o a")
    + " "
    + inflected("profess diret direct jogad trabalhad escrit senad govern pesquisad aut", "or ora")
)
THING = StringSet(
    "onde aonde donde coisa casa carro livro mesa porta água rua cidade país dia ano mês semana "
    "hora tempo vez parte forma modo lugar problema ideia projeto projecto lei decisão processo "
    "sistema preço valor dinheiro produto máquina comida roupa carta jogo filme música obra guerra "
    "morte vida saúde doença corpo mão cabeça árvore pedra rio mar terra ponte avião navio janela "
    "caixa saco chave arma papel número resultado proposta acordo reunião eleição crise mercado"
)

COPULA = StringSet("ser estar parecer ficar")
TAKES_CLAUSE = re.compile(
    r"sab|sei$|soub|di[zs]|dir[áie]|fa[zç]|f[eiê]z|f[aá]-|fê-|far[áie]|explic|afirm|neg[aáou]|cr[eê]|"
    r"pens|admit|confirm|confess|ignor|sup[oôõu]|imagin|permit|promet|garant|desej|lament|duvid|"
    r"perceb|compreend|entend|demonstr|prov[aáo]|jur[aáo]|repet|declar|suspeit"
)
SPEECH_VERB = StringSet(
    "dizer afirmar declarar explicar perguntar responder contar acrescentar comentar garantir "
    "referir sublinhar lembrar concluir gritar murmurar escrever informar admitir defender "
    "observar salientar ressaltar exclamar pensar"
)

# Verbs whose "se" stands for "one" unless they have a subject before them.
IMPERSONAL_ROOTS: tuple[str, ...] = tuple(
    "trat sab pod dev esper prev diz fal pens acredit estim calcul pretend vend alug precis "
    "necessit procur aceit recomend verific observ constat".split()
)
IMPERSONAL_WITH_SE = StringSet(
    "tratar saber poder dever esperar prever dizer falar pensar acreditar estimar calcular "
    "pretender vender alugar precisar necessitar procurar aceitar recomendar verificar observar "
    "constatar"
)
