"""Spanish titles, nouns for organisations and places, and verbs of saying."""

from ..naming import Naming

NAMING = Naming(
    addresses=(
        *("srta señorita", "sra señora", "capitán", "coronel", "general", "comandante"),
        *("teniente", "sargento", "almirante"),
    ),
    masculine="sr señor don dr doctor profesor padre fray tío primo hermano abuelo rey príncipe "
    "conde vizconde barón duque marqués papa ministro diputado senador gobernador alcalde",
    feminine="sra señora srta señorita doña dña dra doctora profesora sor madre tía prima hermana "
    "abuela reina princesa infanta condesa vizcondesa baronesa duquesa marquesa ministra diputada "
    "senadora gobernadora alcaldesa jueza presidenta",
    offices="d prof lic ing presidente juez",
    spelled_out=(("dr", "doctor"), ("prof", "profesor"), ("ing", "ingeniero")),
    epithets="pobre querido querida viejo vieja oh hola",
    particles=f"{Naming.particles} las los y",
    generations="jr hijo ii iii iv",
    articles="el la los las un una",
    legal_forms=f"{Naming.legal_forms} sl s.l ltda cía",
    firms="empresa compañía firma multinacional fabricante operadora aerolínea aseguradora",
    spokespeople="portavoz vocero vocera representante",
    organisations="grupo banco editorial emisora cadena diario periódico agencia organización "
    "organismo entidad fundación asociación instituto institución universidad escuela ministerio "
    "gobierno ejecutivo ayuntamiento consejo comisión tribunal partido formación sindicato "
    "club equipo",
    places="ciudad villa aldea localidad capital país nación estado provincia municipio comarca "
    "región distrito territorio isla reino continente barrio río lago sierra valle parque calle "
    "puerto",
    speech_verbs="decir afirmar declarar explicar preguntar responder contestar contar añadir "
    "agregar comentar asegurar señalar indicar subrayar recordar concluir gritar murmurar escribir "
    "informar admitir reconocer advertir observar destacar exclamar pensar replicar continuar "
    "proseguir repetir insistir interrumpir susurrar suspirar pedir hablar manifestar apuntar",
    tag_verbs="dijo dice decía dije afirmó declaró explicó preguntó pregunté respondió respondí "
    "contestó contesté añadió agregó comentó aseguró señaló indicó concluyó gritó murmuró observó "
    "exclamó pensó replicó repuso continuó prosiguió repitió insistió interrumpió susurró suspiró",
    towards="a al",
    greetings="oh ah ay hola sí no gracias adiós días tardes noches",
    hyphen_opens_speech=True,
)
