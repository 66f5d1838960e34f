"""The manual is true: its examples print what it shows, and its links and commands exist."""

import re
from pathlib import Path

import catalogue
import pytest
import typer

from spacy_anaphora.cli import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *ROOT.glob("assets/*/README.md")]
SPANISH_RULES = ("spacy", "misc", "anaphora_rules.es")
EXAMPLE = re.compile(r"^```python\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")
CODE = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"(?:-m spacy_anaphora|spacy-anaphora) ([a-z-]+)([^`\n]*)")


def pages_with_examples():
    for page in PAGES:
        if EXAMPLE.search(page.read_text(encoding="utf8")):
            marks = [pytest.mark.transformer] if page.stem == "encoders" else []
            yield pytest.param(page, id=page.name, marks=marks)


@pytest.mark.parametrize("page", list(pages_with_examples()))
def test_examples_print_what_the_page_shows(page, capsys, tmp_path, monkeypatch):
    # An example registers rules for Spanish. This entry makes the test remove them.
    monkeypatch.setitem(catalogue.REGISTRY, SPANISH_RULES, None)
    del catalogue.REGISTRY[SPANISH_RULES]
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for code, shown in EXAMPLE.findall(page.read_text(encoding="utf8")):
        exec(compile(code, page.name, "exec"), names)
        assert capsys.readouterr().out == shown, code


def prose(page):
    return CODE.sub("", page.read_text(encoding="utf8"))


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def links(page):
    found = LINK.findall(prose(page))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in found]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_to_one_heading(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchors(file).count(anchor) == 1, f"{file.name}#{anchor}"


def test_the_readme_leads_to_every_page():
    linked = {file for file, _ in links(ROOT / "README.md")}
    assert {page.resolve() for page in ROOT.glob("docs/**/*.md")} <= linked


def test_commands_and_scripts_exist():
    commands = typer.main.get_command(app).commands
    text = "".join(page.read_text(encoding="utf8") for page in PAGES)
    for name, rest in COMMAND.findall(text):
        known = {flag for each in commands[name].params for flag in each.opts + each.secondary_opts}
        assert set(re.findall(r"--[a-z-]+", rest)) <= known, name + rest
    for script in re.findall(r"scripts/[\w/]+\.py", text):
        assert (ROOT / script).is_file()


def test_the_source_names_pages_that_exist():
    files = [*ROOT.glob("spacy_anaphora/**/*.py"), *ROOT.glob("configs/*"), ROOT / "project.yml"]
    for file in files:
        for page in re.findall(r"docs/[\w/-]+\.md", file.read_text(encoding="utf8")):
            assert (ROOT / page).is_file(), file
