"""The commands before and after `spacy train`, and the project that calls them."""

import shlex
import zipfile
from functools import partial

import pytest
import spacy
import srsly
import typer
from spacy.tokens import DocBin

from spacy_anaphora import AnaphoraError, add_pipes
from spacy_anaphora.cli import app
from spacy_anaphora.cli.finishing import assemble, package, ship
from spacy_anaphora.cli.training_data import gum_genre, prepare
from spacy_anaphora.training import finishing
from spacy_anaphora.training.public_corpora.english import MEMBERS

TEXT = "Mary shut the door. She left."


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """What `spacy train` leaves: the first three components, with no base pipeline."""
    nlp, folder = add_pipes(spacy.blank("en")), tmp_path_factory.mktemp("trained")
    nlp.remove_pipe("partition_ranker")
    nlp.to_disk(folder)
    return folder


def test_an_assembled_pipeline_reads_raw_text(trained, tmp_path, clusters):
    assemble("en_core_web_sm", trained, tmp_path / "out")
    assert ["Mary", "She"] in clusters(spacy.load(tmp_path / "out")(TEXT))


def test_assembling_replaces_nothing_but_a_pipeline(trained, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(AnaphoraError, match="not a pipeline"):
        assemble("en_core_web_sm", trained, tmp_path)
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_shipping_writes_the_weights_that_were_saved(trained, tmp_path, monkeypatch):
    monkeypatch.setattr(finishing, "own_path", lambda name, lang: tmp_path / lang / name)
    ship(trained)
    (file,) = (tmp_path / "en").iterdir()
    assert file.read_bytes() == spacy.load(trained).get_pipe("antecedent_ranker").to_bytes()


def test_fitting_partitions_reads_only_the_spared_texts(examples, tmp_path, monkeypatch):
    monkeypatch.setattr(finishing, "own_path", lambda name, lang: tmp_path / lang / name)
    corpus, recipe = tmp_path / "mine.spacy", tmp_path / "recipe.cfg"
    DocBin(docs=[each.reference for each in examples[:5]]).to_disk(corpus)
    recipe.write_text('[recipe]\nspared = {"mine": 2}')
    fit = partial(
        finishing.fit_partitions, "en_core_web_sm", [corpus], spared=recipe, cache=tmp_path
    )
    assert fit(preset="fast") == (tmp_path / "en/fast_entities", 3)
    ranker = spacy.blank("en").add_pipe("partition_ranker")
    assert ranker.from_bytes((tmp_path / "en/fast_entities").read_bytes()).pool_state["links"]
    plain = ranker.pool_state["features"]
    file, _ = fit(preset="fast", trust=2)
    trusting = ranker.from_bytes(file.read_bytes()).pool_state["features"]
    assert trusting["it:odds"] == pytest.approx(2 * plain["it:odds"], abs=0.001)
    assert trusting["name:odds"] == plain["name:odds"]
    with pytest.raises(AnaphoraError, match="'rap'"):
        fit(preset="rap")


def test_packaging_needs_a_pipeline(tmp_path):
    with pytest.raises(AnaphoraError, match="not the folder of a saved pipeline"):
        package(tmp_path, tmp_path / "out", "mine", "1.0.0")


def test_preparing_says_what_is_missing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(AnaphoraError, match="not for 'xx'"):
        prepare("xx", tmp_path / "out")
    with pytest.raises(AnaphoraError, match=r"beside project\.yml"):
        prepare("en", tmp_path / "out")
    (tmp_path / "assets/constructions").mkdir(parents=True)
    with pytest.raises(AnaphoraError, match=r"\.zip is missing or broken"):
        prepare("en", tmp_path / "out")


def test_a_genre_is_copied_out_of_the_archives(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "assets/upstream").mkdir(parents=True)
    names = ["GUM_news_a", "GUM_bio_b", "GUM_news_c"]
    files = {f"coref/ontogum/conllu/{name}.conllu": name for name in names}
    files |= {f"litbank_tenfold_splits/0/{part}.ids": "" for part in ("train", "dev")}
    files["splits.md"] = "\n## train\n{}\n{}\n## dev\n{}".format(*names)
    for archive in MEMBERS:
        with zipfile.ZipFile(f"assets/upstream/{archive}", "w") as packed:
            for name, content in files.items():
                packed.writestr(f"top/{name}", content)
    gum_genre("news", tmp_path / "out")
    copied = {file.parent.name: file.read_text() for file in tmp_path.glob("out/*/*")}
    assert copied == {"train": "GUM_news_a", "dev": "GUM_news_c"}


def test_the_project_calls_commands_and_scripts_that_exist(root):
    commands = typer.main.get_command(app).commands
    steps = srsly.read_yaml(root / "project.yml")["commands"]
    for line in (line for step in steps for line in step["script"]):
        words = shlex.split(line)
        if words[1:3] == ["-m", "spacy_anaphora"]:
            known = {flag for each in commands[words[3]].params for flag in each.opts}
            assert {word for word in words if word.startswith("--")} <= known, line
        elif words[1] != "-m":
            assert (root / words[1]).is_file(), line
