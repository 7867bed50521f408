import re
import runpy
from pathlib import Path

import pytest

import ty_agents
from tests import doc_commands

ROOT = Path(__file__).parents[1]
PAGES = sorted([ROOT / "README.md", *(ROOT / "docs").rglob("*.md")])
CODE = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)
"""A block that needs the reader's own files or minutes of training is marked `py` instead, and is not run."""


def name_of(page):
    return str(page.relative_to(ROOT))


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def program(text):
    return "\n".join(CODE.findall(text))


def released_programs():
    """By release and page. A program that followed a release's docs must keep working."""
    for file in sorted((ROOT / "tests" / "released_docs").glob("*.md")):
        for name, text in re.findall(
            r"^## (\S+)\n(.*?)(?=^## |\Z)", file.read_text(), re.DOTALL | re.MULTILINE
        ):
            yield f"{file.stem}:{name}", program(text)


PROGRAMS = {code: name for name, code in released_programs()}
PROGRAMS |= {code: name_of(page) for page in PAGES if (code := program(page.read_text()))}
"""Keyed by the code, so that a page which has not changed since a release runs only once."""


@pytest.mark.parametrize("code", PROGRAMS, ids=PROGRAMS.get)
def test_a_pages_code_runs(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(compile(code, PROGRAMS[code], "exec"), {"__name__": "docs"})


def test_the_tutorial_works_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tutorial = (ROOT / "docs" / "tutorial.md").read_text()
    for kind, block in re.findall(r"^```(\w+)\n(.*?)^```", tutorial, re.DOTALL | re.MULTILINE):
        if kind == "yaml":
            brief = "trials: {games: 2}\nreport: {games: 2}\nmetrics: {points: 1}\ncross_table: {games: 2}\n"
            Path("pair.yaml").write_text(re.sub(r"steps: \d+", "steps: 1", block) + brief)
        elif kind == "sh":
            for arguments in filter(None, map(doc_commands.arguments_of, block.splitlines())):
                doc_commands.run(arguments, monkeypatch)
        else:
            exec(block, {})
    assert ty_agents.load("us.onnx").sides == ("us",)


def test_the_first_releases_programs_are_all_there():
    assert sum(name.startswith("0.1:") and bool(code) for name, code in released_programs()) == 16


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_a_pages_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), f"{target}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in (ROOT / "docs").glob("*.md") if f"docs/{page.name}" not in readme] == []


def test_the_page_of_features_is_up_to_date():
    maker = runpy.run_path(str(ROOT / "docs" / "make_observations.py"))
    assert maker["PAGE"].read_text() == maker["page"]()


@pytest.mark.parametrize("name", ["api.md", "commands.md", "recipe-keys.md"])
def test_the_reference_is_up_to_date(name):
    maker = runpy.run_path(str(ROOT / "docs" / "make_api.py"))
    assert (ROOT / "docs" / name).read_text() == maker["page"](name), "run python docs/make_api.py"
