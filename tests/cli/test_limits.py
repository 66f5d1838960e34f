"""The limits hold for every command that reads a corpus, and not only for `resolve`."""

import json
import tracemalloc
import zlib
from importlib import import_module
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_anaphora import AnaphoraError
from spacy_anaphora.cli import app

COMMANDS = [
    "convert {} out.spacy --lang en",
    "split {} out --lang en",
    "inspect {}",
    "evaluate x {}",
]


@pytest.fixture
def run(english, loaded, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        import_module("spacy_anaphora.cli.evaluate"), "load_resolver", lambda *_: english
    )
    return lambda line: CliRunner().invoke(app, line, catch_exceptions=False)


@pytest.fixture(scope="module")
def bomb():
    return zlib.compress(b"\x81\xa5attrs" + bytes(32 << 20))


@pytest.mark.parametrize("command", COMMANDS)
def test_a_long_run_of_punctuation_is_refused(command, run):
    Path("in.jsonl").write_text(json.dumps({"id": "a", "text": "=" * 1001, "clusters": []}))
    with pytest.raises(AnaphoraError, match=r"in 'a', 1,001 punctuation .* --max-punctuation"):
        run(command.format("in.jsonl"))


def test_the_flags_raise_the_limits(run, bomb):
    Path("in.jsonl").write_text(json.dumps({"text": "=" * 1001, "clusters": []}))
    assert run("convert in.jsonl out.jsonl --lang en --max-punctuation 1001").exit_code == 0
    Path("in.spacy").write_bytes(bomb)
    with pytest.raises(AnaphoraError, match="damaged"):
        run("convert in.spacy out.jsonl --lang en --max-gzip-ratio 2000")


@pytest.mark.parametrize("command", [*COMMANDS, "score {0} {0}", "resolve {}/a.spacy"])
def test_a_packed_corpus_is_refused_before_it_fills_the_memory(command, run, bomb):
    Path("in").mkdir()
    Path("in/a.spacy").write_bytes(bomb)
    tracemalloc.start()
    try:
        with pytest.raises(AnaphoraError, match=r"--max-gzip-ratio|nothing was written"):
            run(command.format("in"))
        assert tracemalloc.get_traced_memory()[1] < 20 << 20
    finally:
        tracemalloc.stop()
