import subprocess
import sys

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_anaphora import AnaphoraError, resolve_text
from spacy_anaphora.corpora.docs import record_to_doc
from spacy_anaphora.document.annotation import Relation
from spacy_anaphora.document.record import Record, Reference
from spacy_anaphora.rewriting import plan

STORY = "{Nora|a} owns {a boat|b}.  {She|a} painted {it|b}.\r\n\t{Her|a} dog sleeps."
RESOLVED = "Nora owns a boat.  Nora painted the boat.\r\n\tNora's dog sleeps."
MALA = "{O Nuno|a} chegou. Perdi a {sua|a} mala."

WORDS = {
    "en": "Ann Lee the a dog dogs and he He she her his its it they They them their 's 're n't "
    "are saw of , . ( ) “ ” - HE e\u0301 🎉".split(),
    "pt": "Rui Ana o a os A O de do e casa livros ele Ela dele nelas sua Seu lhe viu-o deu-lho "
    "comprá-la dar-lhe-á tinha visto que não , . ( « - ELA e\u0301 🎉".split(),
}
LABELS = {
    "pos": "NOUN PROPN PRON VERB AUX ADJ DET ADP NUM".split(),
    "tags": "NN NNS NNP PRP PRP$ VBP VBN VBD DT".split(),
    "deps": "nsubj dobj obj det poss conj cc amod nmod prep pobj case appos aux attr".split(),
}
BLANK = {code: spacy.blank(code) for code in WORDS}


@st.composite
def annotated_docs(draw):
    """Any words, white space and links; with no parse, or with an absurd one."""
    code = draw(st.sampled_from(sorted(WORDS)))
    pairs = st.tuples(st.sampled_from(WORDS[code]), st.sampled_from([" "] * 5 + ["", "\n", "  "]))
    text, tokens = "", []
    for word, gap in draw(st.lists(pairs, min_size=4, max_size=24)):
        tokens.append((len(text), len(text) + len(word)))
        text += word + gap
    clusters = {}
    for n, (start, _) in enumerate(tokens):
        end = tokens[min(n + draw(st.sampled_from([0, 0, 0, 1, 3])), len(tokens) - 1)][1]
        clusters.setdefault(draw(st.integers(0, 2)), []).append((start, end))
    firsts = [spans[0] for spans in clusters.values()]
    relation = draw(st.sampled_from([Relation.SPLIT, Relation.SENSE]))
    references = (Reference(firsts[-1], tuple(firsts[:2]), relation),) if firsts[2:] else ()
    record = Record("", text, tuple(map(tuple, clusters.values())), references, tokens=(*tokens,))
    doc = record_to_doc(record, BLANK[code])
    if draw(st.booleans()):
        labels = {name: [draw(st.sampled_from(own)) for _ in doc] for name, own in LABELS.items()}
        order = draw(st.permutations(range(len(doc))))
        heads = {i: order[draw(st.integers(0, max(n - 1, 0)))] for n, i in enumerate(order)}
        parsed = Doc(
            doc.vocab,
            words=[token.text for token in doc],
            spaces=[bool(token.whitespace_) for token in doc],
            heads=[heads[i] for i in range(len(doc))],
            **labels,
        )
        parsed.spans.update({key: group.copy(doc=parsed) for key, group in doc.spans.items()})
        return parsed
    return doc


@settings(max_examples=150, deadline=None, derandomize=True)
@given(annotated_docs(), st.data())
def test_only_the_edits_change_the_text_and_the_maps_invert(doc, data):
    first, stop = sorted(data.draw(st.integers(0, len(doc))) for _ in range(2))
    kinds = ["personal", "possessive", "article", "demonstrative"]
    options = {"kinds": kinds, "noun_phrases": data.draw(st.booleans())}
    options["style"] = data.draw(st.sampled_from(["replace", "annotate"]))
    for words in (doc[:], doc[first:stop])[: 1 + (first < stop)]:
        result, text = resolve_text(words, **options), doc.text
        rebuilt, position, untouched = "", words.start_char, []
        for edit in result.edits:
            assert position <= edit.start <= edit.end <= words.end_char
            assert result.text[edit.resolved_start : edit.resolved_end] == edit.text
            rebuilt += text[position : edit.start] + edit.text
            untouched += range(position, edit.start)
            position = edit.end
            for offset in range(edit.resolved_start, edit.resolved_end):
                assert result.to_original(offset) == edit.start
                assert result.to_original(offset + 1, end=True) == edit.end
        assert rebuilt + text[position : words.end_char] == result.text
        for offset in (*untouched, *range(position, words.end_char)):
            moved = result.to_resolved(offset)
            assert result.text[moved] == text[offset]
            assert result.to_original(moved) == offset
            assert result.to_resolved(offset + 1, end=True) == moved + 1
            assert result.to_original(moved + 1, end=True) == offset + 1


def test_edits_name_the_anaphor_and_its_source(english, gold):
    result = resolve_text(gold(english, STORY))
    assert result.text == str(result) == RESOLVED
    assert [(e.anaphor.text, e.antecedents[0].text, e.text) for e in result.edits] == [
        ("She", "Nora", "Nora"),
        ("it", "a boat", "the boat"),
        ("Her", "Nora", "Nora's"),
    ]


def test_a_chunk_takes_antecedents_from_outside_it(english, gold):
    doc = gold(english, STORY)
    result = resolve_text(doc[6:10])
    assert result.text == "Nora painted the boat."
    start = result.text.index("boat")
    assert doc.text[result.to_original(start) : result.to_original(start + 4, end=True)] == "it"
    assert resolve_text(doc[3:3]).text == ""
    with pytest.raises(AnaphoraError, match="outside the original text"):
        result.to_resolved(0)


def test_a_chunk_never_gets_half_of_a_replacement(portuguese, gold):
    doc = gold(portuguese, MALA)
    assert resolve_text(doc[4:7]).text == "Perdi a sua"
    assert resolve_text(doc[4:8]).text == "Perdi a mala do Nuno"


def test_all_chunks_share_one_pass_over_the_doc(english, gold, monkeypatch):
    doc, passes, words = gold(english, STORY), [], plan.Words
    monkeypatch.setattr(plan, "Words", lambda *given: passes.append(1) or words(*given))
    assert [len(resolve_text(each).edits) for each in (doc[:6], doc[6:10], doc[10:])] == [0, 2, 1]
    assert len(passes) == 1


def test_kinds(english, gold):
    doc = gold(english, STORY)
    assert [edit.text for edit in resolve_text(doc, kinds=["possessive"]).edits] == ["Nora's"]
    assert resolve_text(doc, kinds=[]).text == doc.text


def test_annotating_keeps_every_word(english, portuguese, gold):
    for nlp, marked, expected in (
        (english, "{Nora|a} rang. {She|a}'s on {her|a} own.", "She's [Nora] on her [Nora] own."),
        (english, "{Nora|a} rang. Ask {him|a} or {her|a}.", "Ask him or her."),
        (english, "{Acme|a} grew. {The firm|a} hired us.", "The firm [Acme] hired us."),
        (portuguese, "{O bolo|a} chegou. Vou comê-{lo|a}.", "Vou comê-lo [o bolo]."),
        (portuguese, "Vi {a ponte|a}. Prefiro {a|b~a} de Lisboa.", "Prefiro a [ponte] de Lisboa."),
    ):
        result = resolve_text(gold(nlp, marked), style="annotate", noun_phrases=True)
        assert result.text.partition(". ")[2] == expected
        assert all(edit.start == edit.end for edit in result.edits)


def test_a_chain_of_owners_stays_short(english, gold):
    chain = "".join(f" {{{{His|p{n}}} father|p{n + 1}}} sang." for n in range(60))
    result = resolve_text(gold(english, "{Omar|p0} sang." + chain))
    assert "Omar's father's father sang." in result.text
    assert max(len(edit.text.split()) for edit in result.edits) <= 14


@pytest.mark.parametrize("is_bare", [False, True], ids=["same vocabulary", "bare vocabulary"])
def test_reloaded_docs(english, portuguese, gold, is_bare):
    for nlp, marked in ((english, STORY), (portuguese, MALA)):
        doc = gold(nlp, marked)
        vocab = Vocab() if is_bare else nlp.vocab
        stored = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes())
        for copy in (next(stored.get_docs(vocab)), Doc(vocab).from_json(doc.to_json())):
            assert copy._.anaphora_resolved == doc._.anaphora_resolved != doc.text


def test_a_gold_doc_gains_from_being_parsed(english, gold):
    doc = gold(english, "{The council|a} met. {They|a} are angry.", parsed=False)
    assert doc._.anaphora_resolved == doc.text
    english(doc, disable=english.pipe_names[-4:])
    assert doc._.anaphora_resolved.endswith("The council is angry.")


def test_merged_tokens(english, gold):
    doc = gold(english, STORY)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:4])
        retokenizer.merge(doc[11:13])
    assert doc._.anaphora_resolved == RESOLVED


def test_predicted_links(english):
    assert english("Clara is here. She is tired.")._.anaphora_resolved.endswith("Clara is tired.")
    assert [english(text)._.anaphora_resolved for text in ("", " \n")] == ["", " \n"]


def test_another_language_gets_only_names_for_subjects(gold):
    doc = gold(spacy.blank("de"), "{Jonas|a} kam. {Er|a} lachte. Wir sahen {ihn|a}.", parsed=False)
    assert doc._.anaphora_resolved == doc.text
    for i, pos, dep, head, case in (
        (0, "PROPN", "nsubj", 1, "Nom"),
        (3, "PRON", "nsubj", 4, "Nom"),
        (8, "PRON", "obj", 7, "Acc"),
    ):
        doc[i].pos_, doc[i].dep_, doc[i].head = pos, dep, doc[head]
        doc[i].set_morph(f"Case={case}|Number=Sing|Person=3|PronType=Prs")
    assert doc._.anaphora_resolved == "Jonas kam. Jonas lachte. Wir sahen ihn."


def test_bad_input(english, parse, gold):
    doc = gold(english, STORY)
    assert parse("She left.")._.anaphora_resolved is None
    for given_, options, cause in (
        (parse("She left."), {}, "no links"),
        ("She left.", {}, "not str"),
        (doc, {"kinds": "personal"}, "not a list"),
        (doc, {"kinds": ["relative"]}, "personal, possessive"),
        (doc, {"style": "bold"}, "replace, annotate"),
        (doc, {"threshold": 50}, "from 0 to 1"),
        (doc, {"threshold": float("nan")}, "from 0 to 1"),
    ):
        with pytest.raises(AnaphoraError, match=cause):
            resolve_text(given_, **options)


def test_importing_the_package_loads_none_of_this():
    code = (
        "import sys; sys.modules['torch'] = None\n"  # it is slow to import, and not needed
        "import spacy_anaphora as package\n"
        "ours = [name for name in sys.modules if name.startswith('spacy_anaphora')]\n"
        "heavy = 'rewriting', 'view', 'mentions', 'decoding', 'lang'\n"
        "assert not [name for name in ours if any(part in name for part in heavy)]\n"
        "assert all(getattr(package, name) for name in package.__all__)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
