"""Portuguese titles, nouns for organisations and places, and verbs of saying."""

from ..naming import Naming

NAMING = Naming(
    addresses=(
        *("srta senhorita menina", "sra senhora", "capitão", "coronel", "general", "major"),
        *("tenente", "sargento", "almirante"),
    ),
    masculine="sr senhor dom dr doutor professor padre frei tio primo mano avô rei príncipe conde "
    "visconde barão duque marquês papa comendador conselheiro ministro deputado senador governador "
    "prefeito juiz",
    feminine="sra senhora srta senhorita menina dona dra doutora professora irmã tia prima mana "
    "avó sinhá rainha princesa condessa viscondessa baronesa duquesa marquesa ministra deputada "
    "senadora governadora prefeita juíza",
    offices="d prof eng presidente",
    spelled_out=(("dr", "doutor"), ("prof", "professor"), ("eng", "engenheiro")),
    epithets="pobre querido querida caro cara velho velha ó olá oi",
    generations="jr júnior junior filho neto sobrinho ii iii iv",
    articles="o a os as um uma",
    legal_forms=f"{Naming.legal_forms} s/a lda ltda cia",
    firms="empresa companhia firma estatal multinacional fabricante montadora operadora "
    "transportadora seguradora",
    spokespeople="porta-voz representante",
    organisations="grupo banco editora emissora jornal agência organização "
    "entidade fundação associação instituto instituição universidade escola ministério governo "
    "conselho comissão tribunal partido sindicato clube equipa equipe time banda órgão",
    places="cidade vila aldeia capital país nação estado província município concelho região "
    "distrito território ilha reino continente bairro rio lago serra vale parque rua porto",
    speech_verbs="dizer afirmar declarar explicar perguntar responder contar acrescentar comentar "
    "garantir referir sublinhar lembrar concluir gritar murmurar escrever informar admitir "
    "defender observar salientar ressaltar exclamar pensar replicar retorquir tornar continuar "
    "repetir insistir interromper sussurrar suspirar indagar pedir falar bradar acudir "
    "atalhar",
    tag_verbs="disse diz dizia afirmou afirma declarou explicou perguntou respondeu acrescentou "
    "comentou concluiu gritou murmurou observou exclamou pensou replicou retorquiu redarguiu "
    "tornou continuou repetiu insistiu interrompeu sussurrou suspirou indagou bradou acudiu "
    "atalhou suspirava perguntava respondia repetia murmurava "
    "disse-lhe disse-me perguntou-lhe perguntou-me respondeu-lhe respondeu-me",
    towards="a à ao para",
    greetings="ó oh ah olá oi sim não obrigado obrigada adeus dia tarde noite",
    hyphen_opens_speech=True,
)
