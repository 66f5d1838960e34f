import math
import pickle
import unicodedata

import pytest
import spacy

from spacy_anaphora import AnaphoraError, add_pipes
from spacy_anaphora.mentions.sentence_window import SentenceWindow
from spacy_anaphora.pipeline.explanation import explain_link
from spacy_anaphora.systems.classic.registered import PRESETS

TEXTS = {
    "en": "The bridge fell. It was old. We wept.",
    "pt": "A ponte caiu. Ela era velha. Nós choramos.",
    "es": "La casa cayó. Ella era vieja. Nosotros lloramos.",
}
STORY = (
    "The pump\n\nPeter examined the pump near the shed. It was old, and he sold it to John. "
    "John's sister liked it. She thanked her brother, who washed himself. The pump was loud."
)


def resolver(preset, lang="en"):
    return add_pipes(spacy.blank(lang), preset)


@pytest.mark.parametrize(
    ("preset", "lang"),
    [(p, lang) for p in PRESETS for lang in TEXTS if (p, lang) != ("arm1_approximation", "es")],
)
def test_each_preset_resolves_a_pronoun_in_each_language(parsed, clusters, preset, lang):
    first, second, _ = TEXTS[lang].split(". ")
    expected = [[first.rsplit(" ", 1)[0], second.split()[0]]]
    assert clusters(resolver(preset, lang)(parsed(TEXTS[lang], lang))) == expected


@pytest.mark.parametrize("preset", PRESETS)
def test_neither_batching_nor_saving_changes_the_answer(parsed, summary, tmp_path, preset):
    nlp = resolver(preset)
    texts = [STORY, "", "It broke.", " \n", "The end", STORY, TEXTS["en"]]
    alone = [summary(nlp(parsed(text))) for text in texts]
    assert alone[0][1]
    assert [summary(doc) for doc in nlp.pipe(map(parsed, texts))] == alone
    nlp.to_disk(tmp_path)
    assert summary(spacy.load(tmp_path)(parsed(STORY))) == alone[0]
    assert summary(pickle.loads(pickle.dumps(nlp))(parsed(STORY))) == alone[0]


@pytest.mark.parametrize("preset", [name for name in PRESETS if name != "cardie_wagstaff"])
def test_the_explanations_put_the_candidates_in_their_order(parsed, preset):
    nlp = resolver(preset)
    links = nlp(parsed(STORY))._.anaphora_links
    assert len(links) > 3
    for link in links:
        totals = [sum(explain_link(nlp, link, each).values()) for each, _ in link.candidates]
        assert totals == sorted(totals, reverse=True)
        assert sum(explain_link(nlp, link).values()) == totals[0] > -math.inf


def test_an_explanation_names_the_filter(parsed):
    nlp = resolver("rap")
    [link] = nlp(parsed("The boxes hid the lamp. It was broken."))._.anaphora_links
    assert explain_link(nlp, link, link.candidates[-1][0]) == {"number": -math.inf}


def test_text_with_decomposed_accents_is_explained(portuguese):
    nlp = spacy.blank("pt", vocab=portuguese.vocab)
    for name in ("tok2vec", "morphologizer", "parser"):
        nlp.add_pipe(name, source=portuguese)
    add_pipes(nlp, "rap")
    [link] = nlp(unicodedata.normalize("NFD", "A estação fechou. Ela é velha."))._.anaphora_links
    assert explain_link(nlp, link)["subject"] == 40


def test_what_cannot_be_explained_is_refused(english, parsed):
    nlp = resolver("rap")
    [link], [other] = (nlp(parsed(TEXTS["en"]))._.anaphora_links for _ in range(2))
    with pytest.raises(AnaphoraError, match="need no training"):
        explain_link(english, link)
    for stranger in (link.anaphor, other.antecedents[0]):
        with pytest.raises(AnaphoraError, match="did not weigh"):
            explain_link(nlp, link, stranger)


def test_rapm_leaves_to_arm1_what_is_no_personal_pronoun(parsed):
    text = "O homem que chegou perdeu a sua mala."
    docs = [resolver(name, "pt")(parsed(text, "pt")) for name in ("rapm", "arm1_approximation")]
    rapm, arm1 = ([(x.anaphor.text, x.relation) for x in doc._.anaphora_links] for doc in docs)
    assert (rapm, arm1) == ([], [("que", "relative"), ("sua", "identity")])


def test_the_window_counts_sentences_and_has_a_limit(case):
    example = case("[Ann] slept. Bo woke. Cy met Di and {he} thanked Ed. Flo left.")

    def candidates(**sizes):
        pairs = SentenceWindow(**sizes)(example.table)
        return (pairs.candidate[pairs.anaphor == example.anaphor] - example.anaphor).tolist()

    assert candidates(sentences=1, ahead=5) == [1, -1, -2, -3]
    assert candidates(sentences=2, limit=2) == [-1, -2]
    with pytest.raises(AnaphoraError, match="`limit` is -1"):
        candidates(limit=-1)
