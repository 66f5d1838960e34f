import gc
import weakref

import pytest

from spacy_anaphora import resolve_text, set_hints
from spacy_anaphora.document.workspace import workspace_of
from spacy_anaphora.rewriting import plan

TEXT = "Clara Reyes met Daniel. She gave him her ticket."


def merge(doc, nlp):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])


@pytest.mark.parametrize(
    "change",
    [
        merge,
        lambda doc, nlp: set_hints(doc, names={"Daniel": {}}),
        lambda doc, nlp: nlp.get_pipe("partition_ranker")(doc),
        lambda doc, nlp: doc.spans.pop("anaphora_clusters"),
    ],
)
def test_a_change_drops_the_workspace_and_nothing_else_does(english, change):
    doc = english(TEXT)
    workspace_of(doc)["kept"] = 1
    doc.spans["mine"] = [doc[:1]]
    resolve_text(doc)
    assert "kept" in workspace_of(doc) and "kept" not in workspace_of(doc.copy())
    change(doc, english)
    assert not workspace_of(doc)


def test_docs_and_options_can_alternate_without_planning_again(english, monkeypatch):
    made, replacements = [], plan._replacements
    monkeypatch.setattr(plan, "_replacements", lambda *a: made.append(a) or replacements(*a))
    docs = [english(TEXT), english(TEXT)]
    for doc in docs * 3:
        for threshold, style in ((0.0, "replace"), (0.9, "replace"), (0.9, "annotate")):
            resolve_text(doc[5:], threshold=threshold, style=style)
    assert len(made) == 4


def test_a_kept_doc_does_not_keep_the_rest_of_its_stream(english):
    docs = list(english.pipe([TEXT, TEXT.upper(), TEXT]))
    for n in range(3):
        resolve_text(docs[n])
    others = [weakref.ref(doc) for doc in docs[1:]]
    del docs[1:]
    gc.collect()
    assert [doc() for doc in others] == [None, None]
