"""Every mechanic of the packs is documented and tested."""

import re
import runpy
from pathlib import Path

from tests.clauses import checked_clauses
from ty_env.content import pack_options

ROOT = Path(__file__).parents[3]
COUNTS = {"HOUSE": 10, "FF": 38, "FT": 22, "FEW": 37}
IDS = {f"{pack}-{number}" for pack, count in COUNTS.items() for number in range(1, count + 1)}
PAGES = [ROOT / "docs" / "force-eagle.md", *(ROOT / "docs" / "packs").glob("*.md")]
OPTIONS, EXAMPLE = (ROOT / "docs" / "packs" / name for name in ("options.md", "adding-a-rule.md"))


def test_every_mechanic_has_an_entry_in_the_docs():
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    heads = " ".join(re.findall(r"^- \*\*([^*]+)\*\*", text, re.MULTILINE))
    assert set(re.findall(r"\b(?:HOUSE|FF|FT|FEW)-\d+", heads)) == IDS


def test_every_mechanic_has_a_test_that_runs_and_can_fail():
    assert sorted(IDS - checked_clauses()) == []


def test_every_option_is_named_on_a_topics_page():
    text = " ".join(page.read_text("utf-8") for page in PAGES if page != OPTIONS)
    assert [option for option in pack_options() if not re.search(rf"`{option}\b", text)] == []


def test_the_page_of_options_is_up_to_date():
    assert OPTIONS.read_text("utf-8") == runpy.run_path(str(ROOT / "docs" / "make_pack_options.py"))["page"]()


def test_the_worked_example_quotes_the_files_that_it_names():
    quotes = re.findall(r"`([\w/.]+)`:\n\n```\w+\n(.*?)```", EXAMPLE.read_text("utf-8"), re.DOTALL)
    assert len(quotes) >= 4
    for name, code in quotes:
        lines = {line.strip() for line in (ROOT / name).read_text("utf-8").splitlines()}
        assert {line.strip() for line in code.splitlines()} - {"", "..."} <= lines, name
