"""What each kind of text is cleaned to, and that every character finds its way back."""

import textwrap

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_anaphora.document.cleaning import clean_text
from spacy_anaphora.document.cleaning.offsets import Cleaning
from spacy_anaphora.lang import get_rules

PROSE = (
    "Ann Lee kept a small shop near the harbour. Every morning she opened it before the boats came "
    "in, and Bo Sand helped her with the crates. He had never asked for wages, so she paid him in "
    "fish and in stories about the islands."
)


def cleaned(text):
    cleaning = clean_text(text, compound_edges=get_rules("en").compound_edges)
    return cleaning and cleaning.text.strip()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Ann Lee** met [Bo](https://b.example/a_(b) 'x').", "Ann Lee met Bo."),
        ("***Ann*** and _Bo_ ~~left~~ **[*at* once][1]**\n\n[1]: /x", "Ann and Bo left at once"),
        ("![a cat](cat.png) Ann saw <https://a.example>.", "Ann saw https://a.example."),
        (
            "# News #\r\n\r\n1. Ann left\r\n   at noon.\r\n- [x] Bo",
            "News\n\nAnn left at noon.\n\nBo",
        ),
        ("News\n====\n> Ann left\n> at noon.\n\n***\nBo", "News\n\nAnn left at noon.\n\nBo"),
        ("---\ntitle: It\n---\nAnn left.", "Ann left."),
        ("| Who | Did |\n|--|--|\n| Ann | a \\| b |", "Who\n\nDid\n\nAnn\n\na \\| b"),
        ("Run it:\n```sh\nit --he\n```\nIt ends.", "Run it:\n\nIt ends."),
        ("Run it:\n\n    it = she(1)\n\nIt ends.", "Run it:\n\nIt ends."),
        ("`it` calls ``a`b``, and `it` ends.", "XQA calls XQB, and XQA ends."),
        ("XQA is not `xqa`.", "XQA is not XQB."),
        ("She wrote:\n\n    I am _very_ well.", "She wrote:\n\nI am very well."),
        ("- Ann left, said **Bo**.\n- No.", "- Ann left, said Bo.\n- No."),
        ("<p align=x>Tool</p>\n\n# Use\n\nSee <b>`<i>`</b>.", "Tool\n\nUse\n\nSee XQA."),
    ],
)
def test_markdown(text, expected):
    assert cleaned(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('<p>Ann\n  <a title="a > b">Lee</a></p><P>She<br>left', "Ann Lee\n\nShe\nleft"),
        ("<div><script>if (a<b) it()</script><!-- he -->Ann<![if x]></div>", "Ann"),
        ("<p>Use <code>a<b>&lt;</b>c</code>.</p><pre><code>it</code></pre>Go", "Use XQA.\n\nGo"),
        ("<ul><li>Ann *is* <x-y>here</x-y><li>Bo</ul><style>a{", "Ann *is* here\n\nBo"),
        ("Ann <i>said</i> <sigh> so.\n\nBo left.", "Ann said <sigh> so.\n\nBo left."),
        ("Ann&rsquo;s&nbsp;R&D co&shy;op &copyright; &#233;", "Ann’s R&D coop &copyright; é"),
    ],
)
def test_html(text, expected):
    assert cleaned(text) == expected


@pytest.mark.parametrize(
    ("page", "expected"),
    [("<p>Ann {}</p>", "Ann {}"), ('<p title="{}">Ann</p>', "Ann"), ("<code>{}</code>", "XQA")],
)
def test_a_reference_of_thousands_of_digits_is_not_one(page, expected):
    reference = f"&#{'9' * 5000};"
    assert cleaned(page.format(reference)) == expected.format(reference)


def test_invisible_characters_and_ligatures():
    emoji = "\U0001f469\u200d\U0001f4bb"
    text = f"\ufeffJo\u00adan\u200bna\u200d has an o\ufb03ce in Lis\u00ad\nbon {emoji}"
    assert cleaned(text) == f"Joanna has an office in Lisbon {emoji}"


@pytest.mark.parametrize("width", [30, 45, 72])
@pytest.mark.parametrize("end", ["\n", " \r\n"])
def test_wrapped_paragraphs_are_joined(width, end):
    wrapped = end.join(textwrap.wrap(PROSE, width))
    assert (
        cleaned(f"A shop{end}{end}{wrapped}{end}{end}{wrapped}") == f"A shop\n\n{PROSE}\n\n{PROSE}"
    )


@pytest.mark.parametrize("dash", [" — ", "—", " -- ", "--"])
def test_a_dash_at_the_end_of_a_line_keeps_its_spacing(dash):
    text = PROSE.replace("harbour. Every", f"harbour{dash}every")
    first, rest = text.split("every")
    assert cleaned(f"{first.rstrip()}\n{textwrap.fill('every' + rest, 45)}") == text


def test_wrapped_turns_and_items_keep_their_own_lines():
    for lines in ([f"ANN: {PROSE}", f"BO: {PROSE}"], [f"- {PROSE}", f"- {PROSE}"]):
        assert cleaned("\n".join(textwrap.fill(line, 60) for line in lines)) == "\n".join(lines)


@pytest.mark.parametrize(
    ("split", "whole"),
    [
        ("har-\nbour", "harbour"),
        ("Kowal-\nski", "Kowalski"),
        ("be-\nfore", "before"),
        ("well-\nknown", "well-known"),
        ("e-\nmail", "e-mail"),
        ("mother-in-\nlaw", "mother-in-law"),
        ("shop-\nboats", "shop-boats"),
        ("co-\nop, a co-op", "co-op, a co-op"),
        ("self-\nish, so selfish", "selfish, so selfish"),
    ],
)
def test_split_words_are_mended_and_compounds_keep_their_hyphen(split, whole):
    assert cleaned(f"{PROSE} See {split}.") == f"{PROSE} See {whole}."


def test_page_numbers_and_running_headers_go():
    text = "Ann told the har-\n\n1\n\fShips, 2\nbour master.\nPage 2 of 3\fShips, 3\nHe left."
    assert cleaned(text) == "Ann told the harbour master.\n\nHe left."
    assert cleaned("Ann left.\n\fThe Return\n\nShe came.") == "Ann left.\n\nThe Return\n\nShe came."


@pytest.mark.parametrize(
    "text",
    [
        PROSE,
        f"{PROSE}\n{PROSE}",
        "2*3*4 is x**2 + y**2, d*mn it, sh*t. *her, I mean. See my_long_name and ____ or * * *",
        "don`t go, I can`t. `Yes,' said he, `go.' ``No,'' she said. ``'Bye''",
        "She said that ``it was good to meet him, at last.`` He agreed.",
        "<Ann> i <3 it <laughs>\n<Bo> a <b and c> d, x < y > z, AT&T; [sic] (he said)",
        "[Ann]: hello\n\n[Bo]: hi\n\n~~~\n\nShe left.\n\n---\n\n#tag C:\\it\\'s",
        "She wrote:\n\n    Dear Bo (my friend), I am well.\n\nSee https://a.example/b_c_d.",
        "ann: did you see the film with him\nbo: yes and she was very good in it\nann: I know.",
        "did you see the new film with him\nyes and she was very good in it too\nshall we go again",
        "The sea was grey beneath the moon\nAnd all the boats had gone too soon\n"
        "The keeper lit his little lamp\nAnd cursed the cold. He cursed the damp.",
        "Things that Ann must buy today\n- a new lamp for the front room\n- some oil for it.",
    ],
)
def test_prose_chat_lists_and_verse_are_left_alone(text):
    assert clean_text(text) is None


PIECES = [
    *"* ** _ ` `` ``` ~~ [ ] ( ) ![ ](/a) <b> </b> <p> </p> <code> </code>".split(),
    *"<!-- --> <![ < > &amp; &#0; \\ | |-| Ann she e\u0301 \u00ad \u200b \ufb01 . - ".split(),
    *[" ", "    ", "\t", "\n", "\n\n", "\r", "\r\n", "\f", "\0", "\x85", "# ", "> ", "- ", "1. "],
]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_keeps_its_order_and_its_way_back(text):
    if (cleaning := clean_text(text)) is None:
        return
    places = np.arange(len(cleaning.text))
    start, end = cleaning.ranges_to_original(places, places + 1)
    assert (np.diff(start) >= 0).all() and (np.diff(end) >= 0).all()
    assert ((start >= 0) & (start < end) & (end <= len(text))).all()
    at = -1
    while (at := cleaning.text.find("she", at + 1)) >= 0:
        assert text[start[at] : end[at + 2]] == "she"
    restored = Cleaning.from_plain_data(cleaning.to_plain_data())
    assert restored.to_plain_data() == cleaning.to_plain_data()
