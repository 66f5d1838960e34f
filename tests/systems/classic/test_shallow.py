import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_anaphora import AnaphoraError, add_pipes
from spacy_anaphora.lang.en.shallow import SCHEME
from spacy_anaphora.lang.shallow.clauses import Clauses
from spacy_anaphora.lang.shallow.rules import get_shallow_rules
from spacy_anaphora.lang.shallow.scheme import UNIVERSAL
from spacy_anaphora.lang.shallow.units import Tree, find_units


@pytest.mark.parametrize(
    ("lang", "text", "arcs"),
    [
        (
            "en",
            "The old man gave the dog a bone.",
            "man nsubj gave, dog dative gave, bone dobj gave",
        ),
        (
            "en",
            "Mary's brother has lost his keys.",
            "Mary poss brother, his poss keys, has aux lost",
        ),
        ("en", "We put the lid of the box on a shelf.", "of prep lid, on prep put, shelf pobj on"),
        ("en", "Mary said Peter left.", "Peter nsubj left, left ccomp said"),
        ("en", "The man who saw Mary left.", "man nsubj left, saw relcl man, Mary dobj saw"),
        ("en", "The book that Mary wrote is long.", "that dobj wrote, book nsubj is"),
        ("en", "The dog sleeping on the mat is old.", "sleeping acl dog, dog nsubj is"),
        ("en", "Mary saw Peter and John left.", "Peter dobj saw, John nsubj left"),
        ("en", "Mary and Peter saw cats and dogs.", "Peter conj Mary, dogs conj cats"),
        ("en", "When Mary came, Peter tried to leave.", "came advcl tried, leave xcomp tried"),
        ("en", "Mary, a doctor, is my friend.", "doctor appos Mary, Mary nsubj is, friend attr is"),
        (
            "pt",
            "O gato preto da vizinha não a viu.",
            "gato nsubj viu, vizinha nmod gato, a obj viu",
        ),
        ("es", "Juan le dio su libro en la calle.", "le obj dio, su det libro, calle obl dio"),
    ],
)
def test_functions_from_word_order(parsed, lang, text, arcs):
    doc = parsed(text, lang)
    tokens = get_shallow_rules(lang).read([doc])
    found = {
        f"{word} {doc.vocab.strings[int(dep)]} {doc[int(head)]}"
        for word, dep, head in zip(doc, tokens.dep, tokens.head, strict=True)
    }
    assert set(arcs.split(", ")) <= found


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text("NNNVVV,,MADOGPKWERXILTCSH_", min_size=1, max_size=40), st.booleans())
def test_any_sentence_gets_a_tree(classes, is_english):
    tree = Tree(classes, SCHEME if is_english else UNIVERSAL, [False] * len(classes))
    tree.close(0, len(classes), Clauses(tree, find_units(tree, 0, len(classes))).attach())
    tops = range(len(classes))
    for _ in classes:
        tops = [tree.head[token] for token in tops]
    assert set(tops) == {tree.arc.index("ROOT")}


def test_kennedy_boguraev_needs_only_a_tagger_and_sentences(clusters):
    nlp = spacy.load("en_core_web_sm", exclude=["parser", "ner", "lemmatizer"])
    nlp.add_pipe("sentencizer")
    add_pipes(nlp, "kennedy_boguraev")
    doc = nlp("The woman sold a car to the man. He thanked her. It is clear that it was cheap.")
    assert clusters(doc) == [["The woman", "her"], ["a car", "it"], ["the man", "He"]]
    assert not doc.has_annotation("DEP")


def test_missing_sentences_are_named():
    nlp = add_pipes(spacy.blank("es"), "kennedy_boguraev")
    with pytest.raises(AnaphoraError, match="senter or sentencizer"):
        nlp(Doc(nlp.vocab, ["Ella", "vino"], pos=["PRON", "VERB"]))
