import numpy as np
import pytest
import spacy
from spacy.strings import get_string_id

from spacy_anaphora import AnaphoraError, add_pipes
from spacy_anaphora.lang.semantics import Meaning
from spacy_anaphora.systems.ng2005.feature_sets import soon_features
from spacy_anaphora.systems.ng2005.mention_pairs import MentionPairs
from spacy_anaphora.systems.ng2005.profile import Profile
from spacy_anaphora.systems.ng2005.rule_features import ng_cardie_features
from spacy_anaphora.systems.ng2005.wordnet import UNRELATED, get_wordnet, read_table

# Two mentions in brackets, and values that the pair must have.
EXAMPLES = {
    "[A licence] arrived. We read [the licence].": "SOON_STR=C WORDS_STR=I SOON_STR_NONPRO=C "
    "DEFINITE_1=N DEFINITE_2=Y BOTH_DEFINITES=NA SENTNUM=1 PARANUM=0 RULE_RESOLVE=C STR_MATCH=Y "
    "SUBJECT_1=Y SUBJECT_2=N BOTH_SUBJECTS=NA WNDIST=0 SUBCLASS=I MODIFIER=I",
    "[The dog] barked.\n\nWe fed [this animal].": "SUBCLASS=C WNSENSE=1 WNDIST=2 PARANUM=1 "
    "DEMONSTRATIVE_2=Y WORD_OVERLAP=I WNCLASS=C CLOSEST_COMP=C",
    "[The dog] had [an idea].": f"SUBCLASS=I WNDIST={UNRELATED} WNSENSE={UNRELATED} INDEFINITE=I "
    "CONTRAINDICES=I SYNTAX=I WNCLASS=NA SEMCLASS=unknown",
    "[The old red barn] fell. We rebuilt [the red barn].": "MODIFIER=C WORDS_SUBSTR=C PN_SUBSTR=I "
    "WORD_OVERLAP=C SOON_STR=I",
    "[The red barn] fell. We rebuilt [the old barn].": "MODIFIER=I WORDS_SUBSTR=I RULE_RESOLVE=I",
    "[Mary Smith] spoke first. Then [Smith] left.": "ALIAS=C PN_SUBSTR=C PN_STR=I PROPER_NOUN=C "
    "BOTH_PROPER_NOUNS=C GENDER=C",
    "[The United Nations] met. Later [the U.N.] voted.": "ALIAS=C",
    "[Lisbon voters] agreed, but [Oslo voters] did not.": "CONTAINS_PN=I CONSTRAINTS=I",
    "We left [Paris] for [London].": "PROPER_NOUN=I ALIAS=I WNCLASS=C",
    "[Susan] smiled because [she] won.": "PRO_RESOLVE=C GENDER=C NUMBER=C AGREEMENT=C ANIMACY=C "
    "PRONOUN_1=N PRONOUN_2=Y BOTH_PRONOUNS=NA BINDING=C",
    "[Susan] saw [her].": "BINDING=I PRO_RESOLVE=I",
    "[She] knew that [Susan] won.": "BINDING=I PRONOUN=I",
    "[The tables] broke, and [he] left.": "NUMBER=I GENDER=I AGREEMENT=I ANIMACY=I",
    "[I] lost [my] key.": "RULE_RESOLVE=C PRO_STR=I EMBEDDED_2=Y EMBEDDED_1=N BOTH_EMBEDDED=NA",
    '[He] said, "[He] lost."': "PRO_STR=C IN_QUOTE_1=N IN_QUOTE_2=Y BOTH_IN_QUOTES=NA",
    "We drew [a map of [the island]].": "SPAN=I MAXIMALNP=I CONTRAINDICES=I",
    "[Susan] is [a doctor].": "PREDNOM=C BINDING=C CONTRAINDICES=C TITLE=C",
    "We met [Susan Lee, [a doctor]], yesterday.": "APPOSITIVE=C INDEFINITE=C",
}


@pytest.fixture(scope="module")
def describe(parse):
    nlp = add_pipes(spacy.blank("en"), "ng2005")

    def describe(texts):
        batch = nlp.get_pipe("anaphor_detector").read([parse(text) for text in texts])
        for _, stage in nlp.pipeline[:2]:
            batch = stage.decide(batch)
        profile = Profile(batch.table, get_wordnet(b"", "en"))
        pairs = MentionPairs(profile, batch.pairs.candidate, batch.pairs.anaphor)
        return pairs, soon_features(pairs), ng_cardie_features(pairs)

    return describe


def unmark(marked):
    text, opened, ranges = "", [], []
    for letter in marked:
        if letter == "[":
            opened.append(len(text))
        elif letter == "]":
            ranges.append((opened.pop(), len(text)))
        else:
            text += letter
    return text, sorted(ranges)


@pytest.mark.parametrize("marked", EXAMPLES)
def test_values(describe, marked):
    text, ranges = unmark(marked)
    pairs, soon, ng_cardie = describe([text])
    earlier, later = pairs.table.mentions.find(*np.array(ranges).T)
    [pair] = np.flatnonzero((pairs.earlier == earlier) & (pairs.later == later))
    found = {
        f"{name}={labels[int(values[pair])] if labels else values[pair]}"
        for name, (values, labels) in (soon | ng_cardie).items()
    }
    assert set(EXAMPLES[marked].split()) - found == set()


def test_the_sets_are_complete_and_no_feature_is_constant(describe, sample):
    texts = [unmark(marked)[0] for marked in EXAMPLES] + [record.text for record in sample]
    _, soon, ng_cardie = describe([*texts, '"We thank you, Doctor," they said.'])
    assert (len(soon), len(ng_cardie)) == (12, 53)
    assert sum(len(labels) for _, labels in ng_cardie.values()) == 109
    for features in (soon, ng_cardie):
        assert [name for name, (values, _) in features.items() if len(set(values)) < 2] == []


def test_other_texts_in_the_batch_change_nothing(describe, sample):
    texts = [record.text for record in sample[:4]]
    alone = [describe([text])[2] for text in texts]
    for name, (values, _) in describe(texts)[2].items():
        assert (values == np.concatenate([each[name][0] for each in alone])).all(), name


def test_wordnet_classes():
    wordnet = get_wordnet(b"", "en")
    words = "woman boy teacher committee city week dollar hammer idea zzzq".split()
    rows = wordnet.find(np.array([get_string_id(word) for word in words], dtype=np.uint64))
    assert [Meaning(n).name for n in wordnet.meaning_of(rows)] == (
        "FEMALE MALE PERSON ORGANIZATION LOCATION DATE MONEY OBJECT ABSTRACT UNKNOWN".split()
    )


def test_missing_tables_are_explained(tmp_path):
    with pytest.raises(AnaphoraError, match="ships no WordNet table for the language 'pt'"):
        get_wordnet(b"", "pt")
    with pytest.raises(AnaphoraError, match="no WordNet table at"):
        read_table(tmp_path / "nouns", "en")
    (tmp_path / "nouns").write_bytes(get_wordnet(b"", "en").to_bytes("en")[:999])
    with pytest.raises(AnaphoraError, match="is damaged"):
        read_table(tmp_path / "nouns", "en")
