"""The page in Chromium. It lets only its own script run, so a page around it does the driving."""

import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from spacy_anaphora import render
from spacy_anaphora.corpora.docs import record_to_doc
from spacy_anaphora.document.record import Record

NAMES = ["chromium-headless-shell", "chromium", "chromium-browser"]
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
PLAIN = "Clara is here. She is tired."
MARKUP = "<b>Tom</b> & <script>document.title='run'</script> <img src=x> \"'"
LONG = ("\n" + "It rained.\n" * 150).join(["Zoë", "she", "her"])


@pytest.fixture(scope="module")
def seen(english, tmp_path_factory):
    if CHROMIUM is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Chromium is not installed (apt install chromium-headless-shell)")
    zoe = tuple(found.span() for found in re.finditer("Zoë|she|her", LONG))
    records = [Record("", MARKUP, (((0, 10), (13, 21)),)), Record("", LONG, (zoe,))]
    page = render([english(PLAIN), *(record_to_doc(each, english) for each in records)])
    folder = tmp_path_factory.mktemp("browser")
    driver = Path(__file__).with_name("driver.js").read_text(encoding="utf8")
    (folder / "driver.html").write_text(
        '<!DOCTYPE html><meta charset="utf-8"><iframe width="900" height="500" '
        f'srcdoc="{html.escape(page)}"></iframe><pre id="out"></pre><script>{driver}</script>',
        encoding="utf8",
    )
    flags = ["--headless", "--disable-gpu", "--disable-background-networking"]
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={folder / 'profile'}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")  # As root, it does not start with one.
    command = [CHROMIUM, *flags, "--dump-dom", (folder / "driver.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode()
    return json.loads(html.unescape(re.search('<pre id="out">(.*?)</pre>', dom)[1]))


def test_a_mention_shows_its_link_and_candidates(seen, english):
    ((candidate, probability),) = english(PLAIN)._.anaphora_links[0].candidates
    pointed = seen["pointed"]
    assert (pointed["arcs"], pointed["targets"], pointed["card"]) == (1, ["Clara"], True)
    shown = float(pointed["rows"][0].removeprefix(candidate.text))
    assert shown == pytest.approx(probability, abs=0.006)
    assert pointed["rows"][1].startswith("no antecedent")
    assert seen["focused"] == pointed
    assert seen["left"] == {"arcs": 0, "targets": [], "rows": [], "card": False}
    assert seen["bracket"] == '"]1"'


def test_markup_stays_text(seen):
    assert seen["words"] == ["<script> · cluster 1", "→ <b>Tom</b> (identity, 1.00)"]
    assert (seen["texts"], seen["title"], seen["images"]) == ([PLAIN, MARKUP], "Anaphora", 0)


def test_the_list_of_entities_can_be_searched(seen):
    assert seen["entries"][0] == ["1", "Clara", "2×", "person", ""]
    found = seen["found"]
    assert (found["ZOE"], found["person cla"]) == (["Zoë"], ["Clara"])
    assert (found["nobody"], len(found[""])) == (["No entity matches."], 3)


def test_a_chosen_entity_shows_alone_and_is_stepped_through(seen):
    everything = {"place": [], "current": [], "marked": 7, "inView": None}
    first, second, third, clara = (
        {"place": [f"{n} of {count}"], "current": [word], "marked": count, "inView": True}
        for n, count, word in ((1, 3, "Zoë"), (2, 3, "she"), (3, 3, "her"), (1, 2, "Clara"))
    )
    assert seen["steps"] == [
        *(everything, first, second, third, first, third),
        *(third, clara, everything, first, everything),
    ]
