"""Portuguese word lists for the resolvers that need no training."""

from ...document.arrays import StringSet
from ..cues import Cues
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
