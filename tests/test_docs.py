"""Every Python block of the docs runs, and prints what a `text` block right after it shows."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```python\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:)([^)#]+)")


def pages_with_examples():
    for page in PAGES:
        if EXAMPLE.search(page.read_text(encoding="utf8")):
            marks = [pytest.mark.transformer] if page.stem == "transformer" else []
            yield pytest.param(page, id=page.name, marks=marks)


@pytest.mark.parametrize("page", list(pages_with_examples()))
def test_examples_print_what_the_page_shows(page, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for code, shown in EXAMPLE.findall(page.read_text(encoding="utf8")):
        exec(compile(code, page.name, "exec"), names)
        assert capsys.readouterr().out == shown, code


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = LINK.findall(page.read_text(encoding="utf8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
