"""The forms of Spanish verbs that bear on dropped subjects."""

from ...document.arrays import StringSet
from ..base import Number
from ..iberian.verbs import VerbForms

VERB_FORMS = VerbForms(
    endings=(
        (r"\w+mos", 1, Number.PLURAL),
        (
            r"(?!esté$|dé$|prevé$)\w+é|\w*oy|he|fui|vi|tengo|tuve|hice|dije|puedo|quiero",
            1,
            Number.SINGULAR,
        ),
        (r"\w+[áéa]is", 2, Number.PLURAL),
        (r"\w{2,}[ai]ste(?<!siste)(?<!xiste)|eres|has|vas|estás|tienes", 2, Number.SINGULAR),
        (r"\w+n", 3, Number.PLURAL),
        (r"\w+ó|es|fue|ha|dijo|hizo|tuvo", 3, Number.SINGULAR),
    ),
    first_or_third=r"\w*(aba|ía)|era|iba",
    past=r"\w{2,}(ó|aban?|aron|ieron|ían)",
    not_infinitive=r"\w+(ra|se|ía)n",
    likely_past=r"\w{2,}(ó|aban?|aron|ieron|ían|[aendvb]ía)",
    impersonal="hay|había|hubo|habrá|habría|haya|hubiera|hubiese|llueve|llueva|nieva|truena|"
    "llov(ía|ió|erá|ería|iera)|(nev|tron|graniz|llovizn)(a|aba|ó|ará)|(amanec|anochec|atardec)(e|ía|ió)",
    impersonal_pairs=(
        (
            StringSet("es era fue será sería sea fuera"),
            StringSet("necesario preciso tarde temprano"),
        ),
        (StringSet("hace hacía hizo hará"), StringSet("frío calor sol viento falta")),
        (StringSet("está estaba estuvo"), StringSet("lloviendo nevando")),
    ),
    treats="trat(a|aba|ó|ará|aría|e|ara|ase)",
    clitics=StringSet("no se me te nos os le les lo la los las"),
)
