"""`make demo` gets its pipeline wherever one is to be had. No test here reaches a network."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest

NAME = "xx_made_up"


def put_pipeline(prefix, series):
    for folder in (NAME, f"{NAME}-{series}.0.dist-info"):
        (prefix / "lib/python3.11/site-packages" / folder).mkdir(parents=True)


@pytest.fixture
def script(root, tmp_path, monkeypatch):
    """The script's globals, on a machine with no conda, where every download fails."""
    names = runpy.run_path(root / "scripts/get_pipelines.py")["install"].__globals__
    names["SITE"] = tmp_path / "site"
    names["SITE"].mkdir()

    def run(command, **options):
        if command[1] == "create":
            put_pipeline(Path(command[3]), names["SERIES"])
        return subprocess.CompletedProcess(command, int(command[1] != "create"), "", "No route")

    monkeypatch.setattr(subprocess, "run", run)
    monkeypatch.setenv("PATH", str(tmp_path))
    for variable in ("CONDA_PREFIX", "CONDA_EXE", "MAMBA_EXE"):
        monkeypatch.delenv(variable, raising=False)
    return names


@pytest.mark.parametrize("variable", ["CONDA_PREFIX", "CONDA_EXE"])
def test_conda_is_found_without_the_path(variable, script, tmp_path, monkeypatch):
    put_pipeline(tmp_path / "conda", script["SERIES"])
    places = {"CONDA_PREFIX": str(tmp_path / "conda"), "CONDA_EXE": sys.executable}
    monkeypatch.setenv(variable, places[variable])
    script["install"]([NAME])
    assert (script["SITE"] / NAME).is_dir()


def test_without_any_source_it_says_what_to_install(script):
    with pytest.raises(SystemExit, match=rf"(?s)spacy-model-{NAME}=3.*pip install FILE"):
        script["install"]([NAME])
