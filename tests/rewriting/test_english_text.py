import pytest
from spacy.tokens import Doc

from spacy_anaphora import resolve_text

# Each case is a marked text, and what its last sentence must become.
REPLACED = [
    ("We read the e-{mails|a}. {They|a} were long.", "The e-mails were long."),
    ("{Van der Loo of|a} Leiden led it. {He|a} said so.", "Van der Loo said so."),
    ("We met {the King of Spain|a}. {He|a} said so.", "The King of Spain said so."),
    ("We have installed {pipx|a} today. {It|a} keeps tools apart.", "pipx keeps tools apart."),
    ("We like {water|a}. {It|a} is cheap.", "Water is cheap."),
    ("{All cyclones|a} weaken. {They|a} need warm water.", "Cyclones need warm water."),
    ("We saw {such a small bird|a}. {It|a} sang.", "The small bird sang."),
    ("We bought a bunch of {tulips|a}. {They|a} wilted.", "The tulips wilted."),
    ("{The girl in our class|a} is shy. {Her|a} desk is tidy.", "The girl's desk is tidy."),
    ("{Nora|a} rang. We thanked {her|a} for {her|a} help.", "We thanked Nora for Nora's help."),
    ("{Nora|a} rang. The porter handed {her|a} a key.", "The porter handed Nora a key."),
    ("{Nora|a} rang. The red coat is {hers|a}.", "The red coat is Nora's."),
    ("{James|a} rang. That bicycle is {his|a}.", "That bicycle is James's."),
    ("{The twins|a} rang. {Their|a} car had stalled.", "The twins' car had stalled."),
    ("{The children|a} rang. The fault was {theirs|a}.", "The fault was the children's."),
    ("{Ann and James|a} rang. We took {their|a} car.", "We took Ann and James's car."),
    ("{Felix|a} rang. {He|a}'s waiting outside.", "Felix is waiting outside."),
    ("{Felix|a} rang. {He|a}'s not happy.", "Felix is not happy."),
    ("{Felix|a} rang. {He|a}’s never been late.", "Felix has never been late."),
    ("{Felix|a} rang. {He|a}’s sold {his|a} boat.", "Felix has sold Felix’s boat."),
    ("{Felix|a} rang. {He|a}'s convinced that we lied.", "Felix is convinced that we lied."),
    ("{Felix|a} rang. {He|a}'d like a room.", "Felix would like a room."),
    ("{Felix|a} rang. {He|a}'d forgotten the date.", "Felix had forgotten the date."),
    ("{Felix|a} rang. {He|a}'ll come.", "Felix will come."),
    ("{The twins|a} rang. {They|a}'re late.", "The twins are late."),
    ("{The twins|a} rang. {They|a}'ve left.", "The twins have left."),
    ("{The council|a} met. {They|a} are angry.", "The council is angry."),
    ("{The council|a} met. {They|a}'ve agreed.", "The council has agreed."),
    ("{The council|a} met. {They|a} don't care.", "The council doesn't care."),
    ("{The council|a} met. Were {they|a} angry?", "Was the council angry?"),
    ("{The council|a} met. {They|a} can wait.", "The council can wait."),
    (
        "{A tenant|a} rang. {They|a} hurry home and watch the news.",
        "The tenant hurries home and watches the news.",
    ),
    ("{The United States|a} objected. {It|a} is alone.", "The United States is alone."),
    ("We met {an old sailor|a}. {He|a} smiled.", "The old sailor smiled."),
    ("{Three sailors|a} came. We paid {them|a}.", "We paid the three sailors."),
    ("We bought {plums|a}. {They|a} were sour.", "The plums were sour."),
    ("{Cats|a} are hunters. Mice fear {them|a}.", "Mice fear cats."),
    ("{A lot of people|a} came. We fed {them|a}.", "We fed the people."),
    ("{French wine|a} is dear. We like {it|a}.", "We like French wine."),
    ("We joined {eBay|a}. {It|a} was slow.", "eBay was slow."),
    ("{The nurse who came on Monday|a} left. We miss {her|a}.", "We miss the nurse."),
    ("{Edith (born 1920), a poet|a}, left. We miss {her|a}.", "We miss Edith."),
    ("{The mayor of Leeds|a} left. We miss {him|a}.", "We miss the mayor of Leeds."),
    ("I met {my friend, Peter Hall|a}. {He|a} waved.", "Peter Hall waved."),
    ("We saw {the heirs of those who died|a}. {They|a} wept.", "The heirs wept."),
    ("{The harbour\nmaster|a} left. We miss {him|a}.", "We miss the harbour master."),
    ("{Nora's|a} car stalled. {She|a} walked.", "Nora walked."),
    ("{Sometimes Omar|a} sings. We like {him|a}.", "We like Omar."),
    ("{This noisy Dutchman|a} sings. We like {him|a}.", "We like this noisy Dutchman."),
    ("{The U.S.|a} is big. We like {it|a}.", "We like the U.S."),
    ("The {tailor|a} left. We miss {him|a}.", "We miss the tailor."),
    ("{Ann Lee|a} spoke. {Lee|a} sat down. {She|a} smiled.", "Ann Lee smiled."),
    ("{Omar|a} met {{his|a} niece|b}. {Her|b} dog barked.", "Omar's niece's dog barked."),
    ("{Omar|a} left. {{He|a} and Nora|b} ate. We joined {them|b}.", "We joined Omar and Nora."),
    ("It rained. When {he|a} woke, {Omar|a} swore.", "When Omar woke, Omar swore."),
    ("{The pilot|a} rang. THE TOWER IGNORED {HIM|a} AGAIN.", "THE TOWER IGNORED THE PILOT AGAIN."),
    ("We like {the cafe\u0301.|a} {It|a} is warm.", "The cafe\u0301 is warm."),
    (
        "{Nora|a} met {a vet|b}. {They|c+a,b} took {their|c} time.",
        "Nora and the vet took Nora and the vet's time.",
    ),
    ("{Nora|a} saw {Omar|b} with {Ivy|c}. {They|d+a,b,c} ran.", "Nora, Omar and Ivy ran."),
]

KEPT = [
    "{He|a} left. We miss {him|a}.",
    "{How many albums|a} sold? Were {they|a} good?",
    "{Someone|a} rang. {They|a} hung up.",
    "{Every guest|a} must bring {their|a} ticket.",
    "{No sailor|a} forgets {his|a} ship.",
    "Then {I|a} left. We miss {him|a}.",
    "{Nora|a} left. I gave {her|a} flowers.",
    "{Nora|a} hurt {herself|a}.",
    "{Nora|a} said, “{I|a} am late.”",
    "{Felix|a} rang. {He|a}'s finished.",
    "{Felix|a} rang. {He|a}'d put the box away.",
    "{The soup|a} is hot, isn't {it|a}?",
    "{A pupil|a} may bring {his|a} or {her|a} lunch.",
    "{Felix|a} lives on {his|a} own.",
    "{The council|a} met. {They|a} blame themselves.",
    "{The council|a} met. {They|a} are all lawyers.",
    "{A tenant|a} rang. {They|a} worry about rent and want advice.",
    "{The twins|a} rang. We invited {them|a} both.",
    "{The twins|a} rang. {He|a} was late.",
    "{Nora or Ivy|a} will come. {She|a} will pay.",
    "{The queen|a} came. We greeted {Her|a} Majesty.",
    "“{My uncle|a} left,” said Nora. {He|a} was tired.",
    "{The author of {his|a} biography|a} left.",
    "{You|a} met {Omar|b}. {They|c+a,b} ran.",
]


@pytest.mark.parametrize(("marked", "expected"), REPLACED)
def test_replaced(english, gold, marked, expected):
    assert gold(english, marked)._.anaphora_resolved.rpartition(". ")[2] == expected


@pytest.mark.parametrize("marked", KEPT)
@pytest.mark.parametrize("parsed", [True, False], ids=["parsed", "unparsed"])
def test_the_pronoun_stays(english, gold, marked, parsed):
    doc = gold(english, marked, parsed)
    assert doc._.anaphora_resolved == doc.text


@pytest.mark.parametrize(("marked", "expected"), REPLACED)
def test_without_a_parse_a_pronoun_is_replaced_rightly_or_stays(english, gold, marked, expected):
    doc = gold(english, marked, parsed=False)
    last = doc._.anaphora_resolved.rpartition(". ")[2]
    assert last.replace("My friend", "Peter Hall") in (expected, doc.text.rpartition(". ")[2])


@pytest.mark.parametrize(
    "marked",
    [
        "{Felix|a} took a hat with {him|a}.",
        "Somebody knocked. {It|a} was {Felix|a}.",
        "{The plan|a} failed. {It|a} is important that we leave.",
    ],
)
def test_the_parse_shows_that_the_pronoun_must_stay(english, gold, marked):
    doc = gold(english, marked)
    assert doc._.anaphora_resolved == doc.text


def test_a_person_is_named_without_what_follows(english, gold):
    doc = gold(english, "{Van der Loo of Leiden University|a} led it. {He|a} said so.")
    assert doc._.anaphora_resolved.endswith(". Van der Loo said so.")


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("{Parents who found jobs|a} did well. {They|a} moved.", "The parents moved."),
        ("We had {a a big house|a}. {It|a} was white.", "The big house was white."),
        ("{The study of worms|a} grew. {Its|a} age shows.", "The study of worms' age shows."),
        ("Well. {The issues {they|a} face|a} are hard.", "The issues they face are hard."),
        ("Well. {Assistant: Namdev|a} sang. {He|a} left.", "Namdev left."),
        ("{Tony|a} rose. Slowly {he|a} made {his|a} way home.", "Slowly Tony made his way home."),
        ("{Supreme Court|a} rulings vary. {The court|a} erred.", "The Supreme Court erred."),
        ("Yes, {Minister|a}. We thank {the minister|a}.", "We thank the minister."),
        ("{Acme Cruises|a} grew. We like {Acme|a} Cruises.", "We like Acme Cruises."),
    ],
)
def test_what_the_parse_adds(english, gold, marked, expected):
    text = resolve_text(gold(english, marked), noun_phrases=True).text
    assert text.rpartition(". ")[2] == expected


def test_a_name_keeps_an_ending_of_its_own(english, gold):
    doc = gold(english, "{McDonald's|a} grew. {Its|a} menu changed. {It|a} is big.")
    assert doc._.anaphora_resolved == "McDonald's grew. McDonald's menu changed. McDonald's is big."


def test_noun_phrases_on_request(english, gold):
    doc = gold(
        english,
        "{Ann Lee|a} runs {Acme|b}. {The firm|b} pays {Lee|a} well. {Lee|a} is {a chemist|a}.",
    )
    assert doc._.anaphora_resolved == doc.text
    assert (
        resolve_text(doc, noun_phrases=True).text
        == "Ann Lee runs Acme. Acme pays Ann Lee well. Ann Lee is a chemist."
    )


def test_demonstratives_on_request(english, gold):
    doc = gold(english, "We found {a map|a}. {This|a} was torn.")
    assert doc._.anaphora_resolved == doc.text
    assert resolve_text(doc, kinds=["demonstrative"]).text == "We found a map. The map was torn."


@pytest.mark.parametrize(
    "marked",
    [
        "{Franco|a} watched {him|a} closely.",
        "{The crew|a} met. {They|a} looked at each other.",
        "{b.|a} Tell {her|a} to wait.",
    ],
)
def test_what_would_stutter_or_name_nothing_stays(english, gold, marked):
    doc = gold(english, marked)
    assert doc._.anaphora_resolved == doc.text


def test_a_word_with_a_hyphen_is_one_mention(english):
    doc = english("Ann sent three e-mails on Monday.")
    assert [each.text for each in doc._.anaphora_mentions] == ["Ann", "three e-mails", "Monday"]


def test_a_name_that_opens_with_a_verb_is_whole(english):
    words = "We like Feed the Nation".split()
    doc = Doc(
        english.vocab,
        words,
        heads=[1, 1, 1, 4, 2],
        deps="nsubj ROOT xcomp det dobj".split(),
        tags="PRP VBP VB DT NN".split(),
        pos="PRON VERB VERB DET NOUN".split(),
        lemmas=[word.lower() for word in words],
        morphs=[""] * len(words),
        ents="O O B-ORG I-ORG I-ORG".split(),
    )
    doc = english(doc, disable=english.pipe_names[:-4])
    assert [each.text for each in doc._.anaphora_mentions] == ["We", "Feed the Nation"]
