"""What a stage hands to the next must never outlive a change to the Doc."""

import spacy

from spacy_anaphora import add_pipes, set_hints
from spacy_anaphora.document.workspace import workspace_of

TEXT = "Clara Reyes met Daniel at the station. She gave him her ticket."


def halves(parse):
    nlp = add_pipes(spacy.blank("en"), "fast")
    doc = nlp(parse(TEXT), disable=nlp.pipe_names[2:])
    return doc, lambda doc: nlp(doc, disable=nlp.pipe_names[:2])


def test_a_saved_doc_goes_on_as_a_kept_one_does(parse, summary):
    doc, finish = halves(parse)
    assert summary(finish(doc.copy())) == summary(finish(doc))


def test_merged_tokens_are_read_again(parse, clusters):
    doc, finish = halves(parse)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
    assert clusters(finish(doc)) == [["Clara Reyes", "She", "her"], ["Daniel", "him"]]
    assert doc.spans["anaphora_link_anaphors"][0].text == "She"


def test_late_hints_are_read(parse, clusters):
    doc, finish = halves(parse)
    set_hints(doc, same=[(doc[3:4], doc[8:9])])
    assert any(cluster[:2] == ["Daniel", "She"] for cluster in clusters(finish(doc)))


def test_the_last_stage_keeps_nothing(english):
    assert not workspace_of(english(TEXT))
