"""Copies of English texts in which people known only by a description change their gender.

"The engineer lost his keys" also gives "The engineer lost her keys", so that no occupation is
evidence of a gender (Zhao et al. 2018).
"""

import re
from bisect import bisect_left
from dataclasses import replace
from itertools import accumulate

from spacy.tokens import Doc

from ...document.record import Range, Record

_OTHER = {"he": "she", "him": "her", "his": "her", "himself": "herself"}
_OTHER |= {"she": "he", "her": "him", "hers": "his", "herself": "himself"}
# A phrase with one of these words shows its gender, and so does a name.
_GENDERED = re.compile(
    r"(?i)\b(\w*(m[ae]n|ess|boy|girl|wife|maid|master|father|mother|lord|lady)|grand\w+|step\w+|"
    r"son|daughter|brother|sister|husband|uncle|aunt\w*|nephew|niece|king|queen|prince|emperor|"
    r"duke|widow\w*|bride\w*|groom|m[ou]m\w*|dad\w*|[mp]a([mp]a)?|ama|amma|appa|sir|madam|guy|lad|"
    r"lass|fellow|chap|monk|nun|priest|pope|witch|wizard|hero\w*|gran\w*|hen|cow|bull|cock|mare)\b"
)


def swap_genders(record: Record, parsed: Doc) -> Record | None:
    """None if the text has nobody whose gender could change."""
    changes: dict[Range, str] = {}
    for cluster in record.clusters:
        found = {place: parsed.char_span(*place, alignment_mode="expand") for place in cluster}
        spans = {place: span for place, span in found.items() if span is not None}
        pronouns = {place: span for place, span in spans.items() if span.text.lower() in _OTHER}
        heads = [span.root for place, span in spans.items() if place not in pronouns]
        heads = [head for head in heads if head.pos_ != "PRON"]
        if heads and all(head.pos_ == "NOUN" and not _GENDERED.match(head.text) for head in heads):
            for place, span in pronouns.items():
                word, owns = span.text.lower(), span.root.tag_ == "PRP$"
                other = {("her", True): "his", ("his", False): "hers"}.get(
                    (word, owns), _OTHER[word]
                )
                changes[place] = other.capitalize() if span.text[0].isupper() else other
    if not changes:
        return None
    text, places = record.text, sorted(changes)
    for start, end in reversed(places):
        text = text[:start] + changes[start, end] + text[end:]
    shifts = [0, *accumulate(len(changes[start, end]) - (end - start) for start, end in places)]

    def move(place: Range) -> Range:
        start, end = (offset + shifts[bisect_left(places, (offset, 0))] for offset in place)
        return start, end

    clusters = tuple(tuple(map(move, cluster)) for cluster in record.clusters)
    return replace(Record(f"{record.id}/swapped", text, clusters), coverage=record.coverage)
