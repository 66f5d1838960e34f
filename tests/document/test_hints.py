import unicodedata

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_anaphora import AnaphoraError, add_pipes, set_hints

TEXT = "Peter met Susan at the station. She gave him a ticket, and he thanked her."


def at(text, words, nth=0):
    start = -1
    for _ in range(nth + 1):
        start = text.index(words, start + 1)
    return start, start + len(words)


def hinted(nlp, text, **hints):
    return nlp(set_hints(nlp.make_doc(text), **hints))


@pytest.fixture(scope="module", params=["fast", "rap"])
def stages(request):
    return add_pipes(spacy.blank("en"), request.param)


def test_gender_overrides_what_a_name_suggests(stages, parse, clusters):
    names = {"Peter": {"gender": "feminine"}, "Susan": {"gender": "masculine"}}
    found = clusters(stages(set_hints(parse(TEXT), names=names)))
    assert found == [["Peter", "She", "her"], ["Susan", "him", "he"]]


def test_a_plural_name_takes_no_singular_pronoun(english, clusters):
    text = "Morgan released an album. He toured in May."
    assert clusters(english(text)) == [["Morgan", "He"]]
    assert clusters(hinted(english, text, names={"Morgan": {"number": "plural"}})) == []


def test_aliases_join_and_known_names_stay_apart(english, clusters):
    text = "Robert Lee came first. Later, Ann thanked Bobby. Then Lee left with a will."
    names = {"Robert Lee": {"aliases": ["Bobby", "Will"]}, "Lee": {}}
    doc = hinted(english, text, names=names)
    assert clusters(doc) == [["Robert Lee", "Bobby"]]
    assert [link.probability for link in doc._.anaphora_links] == [1.0]


def test_pairs_bind(stages, parse, clusters):
    doc = parse(TEXT)
    set_hints(doc, same=[(doc[0:1], at(TEXT, "She"))], different=[(doc[0:1], at(TEXT, "him"))])
    of_peter = clusters(stages(doc))[0]
    assert of_peter[:2] == ["Peter", "She"] and "him" not in of_peter


def test_paired_words_become_a_mention(english, clusters):
    text = "The dam collapsed in June. The disaster was foreseen."
    doc = hinted(english, text, same=[(at(text, "collapsed"), at(text, "The disaster"))])
    assert clusters(doc) == [["collapsed", "The disaster"]]


def test_speakers(english, clusters):
    turns = ["I lost my keys.", "I can help you.", 'You are kind. Ann said, "I am busy."']
    text = " ".join(turns)
    speakers = [(at(text, t), name) for t, name in zip(turns, ["Bo", "Cy", "Bo"], strict=True)]
    found = clusters(hinted(english, text, speakers=speakers, names={"Ann": {}}))
    assert found == [["I", "my", "you"], ["I", "You"], ["Ann", "I"]]


def test_the_pipelines_names_are_saved_and_a_doc_overrides_them(parse, clusters, tmp_path):
    nlp = add_pipes(spacy.blank("en"), "fast")
    names = {"Peter": {"gender": "feminine"}, "Susan": {"gender": "masculine"}}
    nlp.replace_pipe("anaphor_detector", "anaphor_detector", config={"names": names})
    nlp.to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    assert clusters(nlp(parse(TEXT)))[0][:2] == ["Peter", "She"]
    own = {"Peter": {"gender": "masculine"}, "Susan": {"gender": "feminine"}}
    assert clusters(nlp(set_hints(parse(TEXT), names=own)))[0][:2] == ["Peter", "him"]


def test_hints_survive_processes_and_docbin_and_stay_with_their_doc(english, clusters):
    doc = set_hints(english.make_doc(TEXT), same=[(at(TEXT, "Peter"), at(TEXT, "She"))])
    (loaded,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(english.vocab)
    docs = english.pipe([TEXT, doc, loaded, TEXT], n_process=2, batch_size=2)
    assert [clusters(each)[0][1] for each in docs] == ["him", "She", "She", "him"]


def test_hints_follow_decomposed_accents(english, clusters):
    text = unicodedata.normalize("NFD", "Zoë and René met José. The chef cooked.")
    chef, jose = at(text, "The chef"), at(text, unicodedata.normalize("NFD", "José"))
    (cluster,) = hinted(english, text, same=[(jose, chef)])._.anaphora_clusters
    assert [(m.start_char, m.end_char) for m in cluster.mentions] == [jose, chef]


PLACES = [at(TEXT, w) for w in ("Peter", "Susan", "She", "him", "a ticket")] + [at(TEXT, "her")]
PAIRS = st.lists(st.permutations(PLACES).map(lambda p: tuple(p[:2])), max_size=3)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(PAIRS, PAIRS)
def test_any_pairs_are_obeyed_or_refused(english, same, different):
    groups = {place: {place} for place in PLACES}
    for one, other in same:
        groups |= dict.fromkeys(groups[one] | groups[other], groups[one] | groups[other])
    if any(other in groups[one] for one, other in different):
        with pytest.raises(AnaphoraError, match="both the same and different"):
            hinted(english, TEXT, same=same, different=different)
        return
    doc = hinted(english, TEXT, same=same, different=different)
    clusters = doc._.anaphora_clusters
    owner = {(m.start_char, m.end_char): n for n, c in enumerate(clusters) for m in c.mentions}
    assert all(owner[one] == owner[other] for one, other in same)
    assert all(owner.get(one, -1) != owner.get(other, -2) for one, other in different)
    assert len(doc._.anaphora_links) == len(owner) - len(clusters)


@pytest.mark.parametrize(
    ("hints", "message"),
    [
        ({"names": {"Kim": {"gender": "f"}}}, "masculine, feminine, neuter"),
        ({"names": {"Kim": "feminine"}}, "must be a dict"),
        ({"names": {"Kim": {"age": 3}}}, "must be a dict"),
        ({"names": {" ": {}}}, "string with words"),
        ({"names": {"Kim": {"aliases": ["K"]}, "Ken": {"aliases": ["K"]}}}, "to both"),
        ({"same": [((0, 5), (70, 900))]}, "70 to 900"),
        ({"speakers": [((5, 6), "Bo")]}, "hold no words"),
    ],
)
def test_bad_hints_are_explained(english, hints, message):
    with pytest.raises(AnaphoraError, match=message):
        set_hints(english.make_doc(TEXT), **hints)
