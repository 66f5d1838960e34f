import os
import stat
from pathlib import Path

import pytest

from spacy_anaphora.files import open_atomically, plain_cell, write_atomically


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\tx", "\uff1d1"])
def test_a_formula_is_written_as_text(cell):
    assert plain_cell(cell) == f"'{cell}"


@pytest.mark.parametrize("cell", ["", "Ann", "a=b", "-3", "+1,5", "-1e-3", "-", "'=1"])
def test_other_cells_are_left_alone(cell):
    assert plain_cell(cell) == cell


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    write_atomically(tmp_path / "a", "old")
    with pytest.raises(KeyboardInterrupt), open_atomically(tmp_path / "a") as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"a": "old"}


def test_a_link_is_written_through_and_the_mode_kept(tmp_path):
    private, link = tmp_path / "private", tmp_path / "link"
    private.touch(0o600)
    link.symlink_to("private")
    write_atomically(link, "new")
    assert link.is_symlink() and private.read_text() == "new"
    assert stat.S_IMODE(private.stat().st_mode) == 0o600


def test_a_pipe_and_a_dash_are_streams(tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(Path("pipe"), "one")
        assert reader.read() == b"one"
    write_atomically(Path("-"), "two")
    assert capsysbinary.readouterr().out == b"two"
    assert [file.is_fifo() for file in tmp_path.iterdir()] == [True]
