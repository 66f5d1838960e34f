"""The forms of Portuguese verbs that bear on dropped subjects."""

from ...document.arrays import StringSet
from ..base import Number
from ..iberian.verbs import VerbForms

VERB_FORMS = VerbForms(
    endings=(
        (r"\w+mos?", 1, Number.PLURAL),
        (
            r"\w+ei|sou|estou|vou|dou|fui|tenho|tive|estive|fiz|vi|posso|quero|acho",
            1,
            Number.SINGULAR,
        ),
        (r"\w{2,}[aei]ste(?<!siste)(?<!xiste)(?<!veste)|és|tens|estás|vais", 2, Number.SINGULAR),
        (r"\w+(am|ão)|\w*[êõ]e?m|(?!\w*[tv]em$|vim$)\w{2,}em", 3, Number.PLURAL),
        (r"\w+(ou|eu|iu)|é|foi|tem|vem", 3, Number.SINGULAR),
    ),
    first_or_third=r"\w*(ava|[ií]a|inha|unha|[aeiô]ra|sse)|quis|soube|trouxe",
    past=r"\w+(ou|iu|[cvbd]eu|avam|[aei]ram)",
    not_infinitive=r"\w+([aei]ra|ssem?|ia)",
    likely_past=r"\w{2,}(ou|iu|eu|avam?|[aei]ram|iam|[zdvbg]ia)",
    impersonal="há|havia|houve(sse|r|ra)?|haverá|haveria|haja|"
    "chov(e|ia|eu|erá|eria|a|esse|er)|(nev|trovej|chuvisc|relampej)(a|ava|ou|ará|e|asse|ar)|"
    "(amanhec|anoitec|entardec)(e|ia|eu)",
    impersonal_pairs=(
        (
            StringSet("é era foi será seria seja fosse for"),
            StringSet("preciso necessário tarde cedo noite meio-dia meia-noite"),
        ),
        (StringSet("faz fazia fez fará está estava esteve"), StringSet("calor sol vento chover")),
        (StringSet("faz fazia fez fará"), StringSet("frio")),
    ),
    treats="trat(a|ava|ou|ará|aria|e|asse|ar|ara)",
    clitics=StringSet("não se me te nos vos lhe lhes o a os as"),
)
