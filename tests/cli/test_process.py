"""What a command leaves on the terminal, and behind it when it is stopped."""

import io
import json
import os
import pty
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
import typer

from spacy_anaphora import AnaphoraError, cli
from spacy_anaphora.escapes import Guarded
from spacy_anaphora.files import STREAM, write_atomically

HOSTILE = "a\x1b]0;title\x07b\x1b[8mc\x9b"
SHOWN = "a\\u001b]0;title\\u0007bc\\u009b"


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["script"])
    monkeypatch.setattr(cli, "exit_on_signals", lambda: None)

    def run(command):
        with pytest.raises(SystemExit) as stop:
            cli.run(command)
        return stop.value.code

    return run


def test_no_message_or_error_holds_an_escape(run, capsys):
    def command():
        typer.echo(HOSTILE)
        print(HOSTILE, file=sys.stderr)
        raise AnaphoraError(HOSTILE)

    assert run(command) == "error: a\\x1b]0;title\\x07b\\x1b[8mc\\x9b"
    assert tuple(capsys.readouterr()) == (f"{SHOWN}\n", f"{SHOWN}\n")


def test_data_is_exact_in_a_pipe_and_guarded_on_a_terminal(run, capsys, monkeypatch):
    def command():
        write_atomically(STREAM, HOSTILE)

    run(command)
    assert capsys.readouterr().out == HOSTILE
    screen, device = pty.openpty()
    with os.fdopen(device, "w") as terminal, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", terminal)
        run(command)
        assert os.read(screen, 100).decode() == SHOWN
        write_atomically(Path(os.ttyname(device)), HOSTILE)
        assert os.read(screen, 100).decode() == SHOWN
    os.close(screen)


def test_guarded_json_means_the_same():
    shown = io.StringIO()
    Guarded(shown).write(json.dumps(HOSTILE, ensure_ascii=False))
    assert json.loads(shown.getvalue()) == HOSTILE and shown.getvalue().isprintable()


def test_sigterm_leaves_no_worker_and_no_draft(tmp_path):
    (tmp_path / "in.txt").write_text("Mary left. She was tired.\n" * 100_000)
    (tmp_path / "out.jsonl").write_text("old")
    command = [sys.executable, "-m", "spacy_anaphora", "resolve", "in.txt", "--from", "lines"]
    command += ["-o", "out.jsonl", "--preset", "rap", "--n-process", "2"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as process:
        try:
            deadline = time.monotonic() + 120
            # Two workers and the process that tracks their locks; then the draft.
            while len(psutil.Process(process.pid).children()) < 3 or not any(tmp_path.glob(".*")):
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.05)
            time.sleep(0.5)
        finally:
            process.terminate()
        # The workers share this pipe, so it closes only when they have all ended.
        assert process.communicate(timeout=60)[1] == b""
    assert process.returncode == 128 + signal.SIGTERM
    assert sorted(file.name for file in tmp_path.iterdir()) == ["in.txt", "out.jsonl"]
    assert (tmp_path / "out.jsonl").read_text() == "old"
