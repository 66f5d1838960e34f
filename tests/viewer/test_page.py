import html
import json
import re
from html.parser import HTMLParser
from itertools import pairwise

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_anaphora import AnaphoraError, render
from spacy_anaphora.corpora.docs import record_to_doc
from spacy_anaphora.document.record import Record

BLANK = spacy.blank("pt")
MARKUP = "<b>Tom</b> & <script>document.title='run'</script> <img src=x> \"'"


class Reader(HTMLParser):
    """The text of each side, and the attributes and text of each mention."""

    def __init__(self, page):
        super().__init__()
        self.sides, self.mentions, self.attributes, self.tags = {}, {}, {}, set()
        self._side, self._open = None, []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.tags.add(tag)
        if attrs.get("class", "").startswith("text "):
            self._side = attrs["class"].split()[1]
        if tag == "span" and self._side:
            self._open.append(attrs["data-mention"])
            self.attributes.setdefault(attrs["data-mention"], attrs)

    def handle_endtag(self, tag):
        if tag == "span" and self._side:
            self._open.pop()
        if tag == "div":
            assert not self._open
            self._side = None

    def handle_data(self, data):
        if self._side:
            self.sides[self._side] = self.sides.get(self._side, "") + data
        for name in self._open:
            self.mentions[name] = self.mentions.get(name, "") + data


def annotated(text, *clusters):
    return record_to_doc(Record("", text, clusters), BLANK)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.text("ab-<>&\"' \n\r🎉", min_size=2, max_size=40), st.data())
def test_any_text_and_any_overlaps_come_through(text, data):
    text = f"a{text}b"
    edges = st.sampled_from([n for n, char in enumerate(text) if not char.isspace()])
    ranges = st.tuples(edges, edges).map(lambda pair: (min(pair), max(pair) + 1))
    clusters = st.lists(ranges, min_size=2, max_size=6, unique=True).map(tuple)
    docs = [annotated(text, data.draw(clusters)) for _ in range(2)]
    reader = Reader(render(docs[0], gold=docs[1]))
    assert reader.sides == {"predicted": text, "gold": text}
    assert reader.mentions == {
        f"{side}0-{row}": mention.text
        for side, doc in zip("pg", docs, strict=True)
        for row, mention in enumerate(doc._.anaphora_mentions)
    }


def test_markup_in_a_text_or_title_stays_text():
    page = render(annotated(MARKUP, ((0, 10), (13, 21))), titles=[MARKUP])
    assert (
        Reader(page).tags == Reader(render(annotated("a b", ((0, 1), (2, 3))), titles=["t"])).tags
    )
    assert page.count("<script") == 1
    assert not re.search(r"https?:|<link|url\(", page)


def test_clusters_take_the_numbers_of_the_gold_ones():
    text = "Ana e Rui: ela, ele, eles"
    predicted = annotated(text, ((6, 9), (16, 19)), ((11, 14), (21, 25)))
    gold = annotated(text, ((0, 3), (11, 14)), ((6, 9), (16, 19)))
    reader = Reader(render(predicted, gold=gold))
    numbers = {(k[0], reader.mentions[k]): v["data-number"] for k, v in reader.attributes.items()}
    assert numbers["p", "ele"] == numbers["g", "ele"] == "2" != numbers["p", "eles"]


def test_candidates_are_shown_until_they_are_lost(english):
    doc = english("Clara is here. She is tired.")
    for each, has_candidates in ((doc, True), (Doc(doc.vocab).from_json(doc.to_json()), False)):
        card = json.loads(Reader(render(each)).attributes["p0-1"]["data-card"])
        assert (card["to"], "candidates" in card) == ([0], has_candidates)


def test_several_docs_and_empty_ones(english):
    docs = [english(text) for text in ("Clara is here.", "", "Tom left.")]
    page = render(iter(docs), gold=[None, None, docs[2]])
    assert Reader(page).sides == {"predicted": "Clara is here.Tom left.", "gold": "Tom left."}


def test_a_notebook_gets_the_page_in_a_frame():
    page = render(annotated(MARKUP, ((0, 10), (13, 21))))
    frame = re.fullmatch(r'<iframe [^<>]* srcdoc="([^"<>]*)"></iframe>', page._repr_html_())
    assert html.unescape(frame[1]) == page


def test_bad_input():
    doc = annotated("a b", ((0, 1), (2, 3)))
    for given_, options, cause in (
        (BLANK("a b"), {}, "no links"),
        ("a b", {}, "not str"),
        (doc[:1], {}, "not Span"),
        (doc, {"gold": annotated("a c")}, "different text"),
        ([doc, doc], {"gold": doc}, "2 Docs, but gold has 1"),
    ):
        with pytest.raises(AnaphoraError, match=cause):
            render(given_, **options)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(2, 30), st.randoms(use_true_random=False))
def test_neighbours_never_share_a_colour(count, random):
    order = [*range(count)] * 2 + random.choices(range(count), k=300)
    random.shuffle(order)
    places = [[(2 * n, 2 * n + 1) for n, own in enumerate(order) if own == k] for k in range(count)]
    page = render(annotated("x " * len(order), *map(tuple, places)))
    colours = [each["class"].split()[-1] for each in Reader(page).attributes.values()]
    for (one, other), (own, theirs) in zip(pairwise(order), pairwise(colours), strict=True):
        assert (one == other) == (own == theirs)
    tints = {re.search(rf"\.{each} {{ --tint: (.*?);", page)[1] for each in set(colours)}
    assert len(tints) == len(set(colours))


def test_a_mention_differs_from_those_within_it():
    words = [(2 * n, 2 * n + 1) for n in range(24)]
    page = render(annotated("x " * 24, ((0, 23), (24, 47)), *zip(words, words[12:], strict=False)))
    outer, *inner = [each["class"] for each in Reader(page).attributes.values()][:13]
    assert outer not in inner
