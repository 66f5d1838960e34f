"""The project works through spaCy's own commands, as someone outside it would run them."""

import json
import os
import shutil
import subprocess
import sys
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import spacy
from weasel.cli.assets import convert_asset_url
from weasel.util import load_project_config

from spacy_anaphora.training.public_corpora import english_more
from spacy_anaphora.training.public_corpora.preparing import LANGUAGES

WORDS = "A Ana viu o Rui . Ela gosta muito de música .".split()
CORREF = (
    "<ConteudoXML><Tokens>"
    + "".join(f'<word_{i} token="{word}" sentenca="{int(i > 5)}"/>' for i, word in enumerate(WORDS))
    + '</Tokens><Cadeias><Cadeia_1><sn tokens="0...1"/><sn tokens="6...6"/></Cadeia_1></Cadeias>'
    "</ConteudoXML>"
)
PARCOR = {
    "09.mmax": "<mmax_project><words>words.xml</words></mmax_project>",
    "common_paths.xml": '<common_paths><level name="coref">$_coref.xml</level></common_paths>',
    "words.xml": "<words>"
    + "".join(f'<word id="word_{i}">{word}</word>' for i, word in enumerate(WORDS, 1))
    + "</words>",
    "09_coref.xml": '<markables><markable id="a" span="word_1..word_2" coref_class="set_1"/>'
    '<markable id="b" span="word_7" coref_class="set_1"/></markables>',
}
# Paths within each repository, as upstream has them.
UPSTREAM = {
    "corref-xml.zip": {f"corpus/{name}.txt.xml": CORREF for name in ("D1_C1_a", "D1_C2_a")},
    "bosque.zip": {
        "not-to-release/documents/CF0001.conllu": "# sent_id = CF1-1\n# text = O Rui ri. Ele vem.\n"
    },
    "parcor-full.zip": {f"corpus/news/PT/{name}": text for name, text in PARCOR.items()},
}
LABELS = "sentence start end kind use antecedents\nCF1-1 10 13 personal identity CF1-1:0:5\n"


def downloads(root, **variables):
    """The assets with an address. Git's are cloned as they are written."""
    config = load_project_config(root, overrides={f"vars.{k}": v for k, v in variables.items()})
    return [asset for asset in config["assets"] if "git" not in asset]


def test_weasel_leaves_every_address_as_it_is(root):
    for asset in downloads(root):
        assert asset["url"].startswith("https://")
        assert convert_asset_url(asset["url"]) == asset["url"]
        assert asset["dest"].endswith(".zip") or "checksum" in asset


def test_every_archive_that_is_unpacked_is_an_asset(root):
    assets = {Path(asset["dest"]).name for asset in load_project_config(root)["assets"]}
    recipes = [*LANGUAGES.values(), english_more]
    assert {name for recipe in recipes for name in recipe.MEMBERS} <= assets


def test_every_lesson_that_a_recipe_reads_is_made_before_it(root):
    made, taught = set(), 0
    for command in load_project_config(root)["commands"]:
        for words in map(str.split, command["script"]):
            if words[2:4] not in (["spacy_anaphora", "lessons"], ["spacy_anaphora", "teach"]):
                continue
            recipe = spacy.util.load_config(root / words[4])["recipe"]
            if words[3] == "lessons":
                prefix = words[words.index("--prefix") + 1] if "--prefix" in words else ""
                names = [prefix + Path(word).stem for word in words if word.endswith(".spacy")]
                made |= {(recipe["lessons"], name) for name in names}
            else:
                assert {(recipe["lessons"], x) for x in [*recipe["passes"], *recipe["dev"]]} <= made
                taught += 1
    assert taught


@pytest.fixture
def mirror(root, tmp_path):
    """The address of a server on this machine that has a small archive for each asset."""
    for asset in downloads(root):
        file = tmp_path / "served" / urlsplit(asset["url"]).path.lstrip("/")
        file.parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(file, "w") as archive:
            for name, text in UPSTREAM.get(Path(asset["dest"]).name, {}).items():
                archive.writestr(f"repository-{file.name}/{name}", text)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_workflow_runs_from_fetching_to_scoring(mirror, root, tmp_path):
    """In a copy of the package, since this workflow replaces the weights that it ships."""
    project = tmp_path / "project"
    skipped = shutil.ignore_patterns("en", "es-pt")
    for folder in ("configs", "assets/constructions"):
        shutil.copytree(root / folder, project / folder)
    shutil.copytree(
        root / "spacy_anaphora",
        project / "spacy_anaphora",
        ignore=lambda folder, names: skipped(folder, names) if "weights" in folder else (),
    )
    shutil.copy(root / "project.yml", project)
    (project / "assets/bosque").mkdir()
    (project / "assets/bosque/labels.tsv").write_text(LABELS.replace(" ", "\t"))
    (weights,) = project.glob("spacy_anaphora/weights/pt/arm2*")
    shipped = weights.read_bytes()

    def spacy_project(*arguments):
        command = [sys.executable, "-m", "spacy", "project", *arguments]
        settings = os.environ | {"PYTHONPATH": str(project), "no_proxy": "127.0.0.1"}
        done = subprocess.run(command, cwd=project, env=settings, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    # Nothing may come from anywhere else, so an asset on another host has to be `extra`.
    wanted = [each for each in load_project_config(root)["assets"] if not each.get("extra")]
    local = downloads(root, archives=mirror, files=mirror)
    assert {x["dest"] for x in wanted} <= {x["dest"] for x in local if x["url"].startswith(mirror)}
    fetched = spacy_project("assets", ".", "--vars.archives", mirror, "--vars.files", mirror)
    assert "failed" not in fetched and "wn-data" not in fetched
    said = spacy_project("run", "arm2", ".", "--vars.documents", "8", "--vars.verify", "false")
    assert "train/bosque-labels: 1 documents" in said and "train/constructions: 8 documents" in said
    assert weights.read_bytes() != shipped
    (scores,) = json.loads((project / "metrics/arm2.json").read_text()).values()
    assert scores["texts"] == 1 and scores["anaphora_pronoun_r"] == 1
