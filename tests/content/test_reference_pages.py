"""The tables that docs/make_reference.py writes are up to date."""

import runpy
from pathlib import Path

import pytest

MAKER = runpy.run_path(str(Path(__file__).parents[2] / "docs" / "make_reference.py"))


@pytest.mark.parametrize("name", MAKER["PAGES"])
def test_a_generated_table_is_up_to_date(name):
    assert (MAKER["DOCS"] / name).read_text("utf-8") == MAKER["page"](name), (
        "run python docs/make_reference.py"
    )
