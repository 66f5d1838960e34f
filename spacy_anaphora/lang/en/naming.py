"""English titles, nouns for organisations and places, and verbs of saying."""

from ..naming import Naming

NAMING = Naming(
    addresses=(
        *("miss mlle mademoiselle", "mrs mme madame mistress", "lady", "mr mister monsieur"),
        *("master", "sir", "lord", "captain capt", "colonel col", "general gen", "major"),
        *("lieutenant lt", "sergeant sgt", "admiral"),
    ),
    masculine="mr mister monsieur master sir lord king prince duke earl count baron emperor pope "
    "father fr brother uncle grandpa grandfather herr signor señor don sultan sheikh tsar squire",
    feminine="miss mlle mademoiselle mrs mme madame madam mistress ms lady dame queen princess "
    "duchess countess baroness empress mother sister aunt auntie grandma granny grandmother widow "
    "frau signora señora",
    offices="dr doctor prof professor rev reverend hon sen senator gov governor rep president "
    "chancellor minister secretary judge justice mayor bishop inspector detective cousin",
    spelled_out=(
        *Naming.spelled_out,
        *(("capt", "captain"), ("col", "colonel"), ("gen", "general"), ("lt", "lieutenant")),
        *(("sgt", "sergeant"), ("sen", "senator"), ("gov", "governor")),
    ),
    epithets="dear dearest poor old young little sweet good oh o hello hi hey",
    articles="the a an",
    legal_forms=f"{Naming.legal_forms} incorporated corporation company limited",
    firms="company firm corporation conglomerate startup manufacturer automaker carmaker airline "
    "lender insurer retailer broadcaster",
    organisations="business group maker carrier bank chain publisher network newspaper studio "
    "operator supplier utility agency organization organisation charity nonprofit foundation "
    "association institute institution university college school ministry department government "
    "administration council committee commission court party union club team band regulator",
    spokespeople="spokesman spokeswoman spokesperson representative executive ceo chairman",
    locatives="in near",
    places="city town village capital country nation state province county region district "
    "territory island kingdom republic continent suburb neighbourhood neighborhood river lake "
    "mountain valley park street port",
    speech_verbs="say tell ask reply answer add cry exclaim shout whisper murmur mutter remark "
    "observe continue explain write state declare note comment respond insist argue claim recall "
    "warn admit announce repeat return begin call demand inquire enquire suggest think conclude "
    "interrupt speak retort rejoin resume protest plead beg urge agree sigh laugh sob groan growl "
    "snap scream shriek yell roar stammer gasp grumble sing pursue persist interpose echo muse "
    "wonder promise assure confess order command tweet",
    tag_verbs="said says quoth cried replied answered asked exclaimed",
    towards="to unto of at",
    greetings="oh o ah hello hi hey dear well yes no thanks goodbye morning evening night",
)
