"""Spanish word lists that rules and features ask about."""

from ...document.arrays import StringSet
from ..cues import Cues
from ..semantics import Semantics
from . import words

CUES = Cues(
    people=words.HUMAN,
    collectives=StringSet(
        "equipo gobierno comisión consejo empresa grupo familia pareja multitud ejército banda "
        "club jurado partido parlamento público policía comunidad pueblo"
    ),
    times=StringSet(
        "tiempo momento vez segundo minuto hora día noche mañana tarde semana mes año década "
        "siglo lunes martes miércoles jueves viernes sábado domingo"
    ),
    indicating_verbs=StringSet(
        "analizar evaluar comprobar considerar abarcar tratar definir describir desarrollar "
        "discutir examinar explorar identificar ilustrar investigar presentar mostrar estudiar"
    ),
    existential_verbs=StringSet("haber existir"),
    genitives=words.OF,
    belongings=StringSet(
        "salario sueldo empleo carrera opinión creencia deseo esperanza sueño madre padre hijo "
        "hija esposa marido hermano hermana familia amigo amiga colega infancia"
    ),
)
SEMANTICS = Semantics(is_title=words.TITLE, is_company_suffix=StringSet("sa s.a. sl s.l. cía."))
