"""Portuguese word lists and entity types that rules and features ask about."""

from ...document.arrays import StringMap, StringSet
from ..cues import Cues
from ..semantics import Meaning, Semantics
from . import words

CUES = Cues(
    people=words.HUMAN,
    collectives=StringSet(
        "equipa equipe governo comissão conselho empresa grupo família casal multidão exército "
        "banda clube júri partido parlamento público turma comunidade povo"
    ),
    times=StringSet(
        "tempo momento vez segundo minuto hora dia noite manhã tarde semana mês ano década século "
        "segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado domingo"
    ),
    indicating_verbs=StringSet(
        "analisar avaliar verificar considerar abranger tratar definir descrever desenvolver "
        "discutir examinar explorar identificar ilustrar investigar esboçar apresentar relatar "
        "rever mostrar estudar resumir sintetizar"
    ),
    existential_verbs=StringSet("haver existir"),
    genitives=words.OF,
    belongings=StringSet(
        "salário ordenado emprego carreira opinião crença desejo esperança sonho mãe pai filho "
        "filha esposa marido irmão irmã família amigo amiga colega infância"
    ),
)

SEMANTICS = Semantics(
    entity_meaning=StringMap(
        {"PER": Meaning.PERSON, "ORG": Meaning.ORGANIZATION, "LOC": Meaning.LOCATION}
    ),
    is_title=words.TITLE,
    is_company_suffix=StringSet("sa s.a. s/a lda lda. ltda ltda. cia cia."),
)
