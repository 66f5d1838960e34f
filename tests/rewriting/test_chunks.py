import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_anaphora import AnaphoraError, resolve_chunks
from spacy_anaphora.rewriting.chunks import sentence_ranges

STORY = (
    "{Nora Lund|a} runs {Acme|b}. | {She|a} likes {her|a} work. {The firm|b} pays {her|a} well. "
    "{It|b} grew. | {She|a} said that {Lund|a} is a common name."
)


def cut(doc):
    """The ranges between the bars."""
    bars = [token.idx for token in doc if token.text == "|"]
    return list(
        zip([0, *(at + 2 for at in bars)], [*(at - 1 for at in bars), len(doc.text)], strict=True)
    )


def last(doc, **options):
    return resolve_chunks(doc, cut(doc), **options)[-1].text


@pytest.fixture(scope="module")
def story(english, gold):
    return gold(english, STORY)


def test_each_entity_is_named_once_unless_the_chunk_names_it(story):
    chunks = resolve_chunks(story, cut(story))
    assert [each.text for each in chunks] == [
        "Nora Lund runs Acme.",
        "Nora Lund likes her work. Acme pays her well. It grew.",
        "She said that Lund is a common name.",
    ]
    assert [(each.start_char, each.end_char) for each in chunks] == cut(story)
    assert [[e.name for e in each.entities] for each in chunks[1:]] == [
        ["Nora Lund", "Acme"],
        ["Nora Lund"],
    ]
    assert all(any(each is own for own in story._.anaphora_clusters) for each in chunks[1].entities)


def test_options(story):
    def middle(**options):
        return resolve_chunks(story, cut(story)[1:2], **options)[0].text

    assert (
        middle(noun_phrases=False) == "Nora Lund likes her work. The firm pays her well. Acme grew."
    )
    assert middle(kinds=["possessive"]).startswith("She likes Nora Lund's work.")
    assert middle(style="annotate").startswith(
        "She [Nora Lund] likes her work. The firm [Acme] pays"
    )


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("We met {a vet|a}. | {She|a} lost {her|a} bag.", "The vet lost her bag."),
        ("We met {a vet|a}. | {She|a} left. {The woman|a} ran.", "She left. The woman ran."),
        ("{Nora|a} came. | {Nora|b} sat, and {she|a} slept.", "Nora sat, and she slept."),
        ("{Nora|a} came. | On {her|a} own, {she|a} slept.", "On her own, Nora slept."),
        ("{Omar|a} met {{his|a} aunt|b}. | {She|b} fed {him|a}.", "Omar's aunt fed him."),
        (
            "{Nora|a} met {Omar|b}. | {They|c+a,b} ran. {They|c} hid.",
            "Nora and Omar ran. They hid.",
        ),
        ("{Nora|a} met {Omar|b}. | {They|c+a,b} ran to {Nora|a}.", "Nora and Omar ran to Nora."),
    ],
)
def test_what_a_chunk_lacks(english, gold, marked, expected):
    assert last(gold(english, marked)) == expected


def test_a_doubtful_name_stays_out(english, unsure):
    doc = unsure(english, "{Acme|a} grew. | {The firm|a} hired us. {It|a} pays.", [0.3, 0.9])
    assert last(doc) == "The firm hired us. It pays."
    assert last(doc, threshold=0.0) == "Acme hired us. It pays."


def test_a_group_lists_its_members(english, gold):
    doc = gold(english, "{Nora|a} met {Omar|b}. {She|a} fed {him|b}. | {They|c+a,b} ran.")
    assert [each.name for each in resolve_chunks(doc, cut(doc))[1].entities] == ["Nora", "Omar"]


def test_portuguese(portuguese, gold):
    doc = gold(portuguese, "{O Nuno|a} chegou. | Perdi a {sua|a} mala, e {ele|a} riu.")
    assert last(doc) == "Perdi a mala do Nuno, e ele riu."


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.data())
def test_any_range_changes_only_by_its_edits_and_once_for_an_entity(story, data):
    start, end = sorted(data.draw(st.integers(0, len(story.text))) for _ in range(2))
    (chunk,) = resolve_chunks(story, [(start, end)])
    text = story.text[:end]
    for edit in reversed(chunk.edits):
        assert start <= edit.start <= edit.end <= end
        assert chunk.text[edit.resolved_start : edit.resolved_end] == edit.text
        text = text[: edit.start] + edit.text + text[edit.end :]
    assert chunk.text == text[start:]
    assert len({edit.antecedents for edit in chunk.edits}) == len(chunk.edits)


def test_spans_and_bad_input(story, english):
    assert resolve_chunks(story, [story[6:11]])[0].text == "Nora Lund likes her work."
    assert resolve_chunks(story, []) == ()
    for ranges, options, cause in (
        ((0, 5), {}, "pairs"),
        ([(0.0, 5)], {}, "pairs"),
        (["ab"], {}, "pairs"),
        ([(5, 0)], {}, "does not lie in the text"),
        ([(0, 999)], {}, "does not lie in the text"),
        ([story.copy()[:2]], {}, "another Doc"),
        ([], {"treshold": 0.5}, "no option 'treshold'"),
    ):
        with pytest.raises(AnaphoraError, match=cause):
            resolve_chunks(story, ranges, **options)


@pytest.mark.parametrize("size", [1, 12, 40, 1000])
def test_sentence_ranges_hold_every_word_and_cut_only_long_sentences(story, size):
    texts = [story.text[start:end] for start, end in sentence_ranges(story, size)]
    assert "".join("".join(texts).split()) == "".join(story.text.split())
    assert all(len(text) <= size or " " not in text for text in texts)
    for sentence in story.sents:
        assert len(sentence.text) > size or any(sentence.text in text for text in texts)
