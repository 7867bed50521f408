"""docs/rules.md, the engine's citations and the tests agree."""

import re
from collections import Counter
from pathlib import Path

import pytest

from tests.clauses import checked_clauses, clauses_checked_in

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
CLAUSES = re.findall(r"^- \*+([A-Z]+-\d+)\*+ ", PAGE, re.MULTILINE)
LAST = {
    **{"UNIT": 3, "SEQ": 2, "INIT": 2, "MOVE": 5, "STACK": 1, "MOUNT": 2, "ATK": 5, "ODDS": 2, "RANGE": 1},
    **{"MSL": 3, "LOF": 3, "ELEV": 4, "SAME": 2, "FACE": 2, "REACT": 5, "RES": 4, "HIT": 1, "ESC": 2},
    **{"MOR": 6, "VIC": 1, "SPOT": 3, "DUM": 1, "ENT": 1, "DITCH": 1, "ARTY": 9, "FO": 1, "NIGHT": 2},
    **{"SMOKE": 2, "CHEM": 2, "MINE": 4, "ZSU": 2, "MTU": 1, "ITV": 1, "AIR": 6, "HELI": 3, "CMD": 2},
    **{"COP": 3, "BAN": 2, "ARMS": 1, "AMMO": 1, "DYO": 10, "RUL": 69},
}
"""The highest number of each topic in the base game."""


def text_of(folder):
    return "\n".join(path.read_text(encoding="utf-8") for path in (ROOT / folder).rglob("*.py"))


def test_the_page_has_every_clause_once_and_marks_the_rulings():
    expected = [f"{topic}-{number}" for topic, last in LAST.items() for number in range(1, last + 1)]
    assert Counter(CLAUSES) == Counter(expected)
    in_italics = re.findall(r"^- \*\*\*([A-Z]+-\d+)", PAGE, re.MULTILINE)
    assert in_italics == [clause for clause in CLAUSES if clause.startswith("RUL-")]


def test_every_clause_on_the_page_has_a_test_that_runs_and_can_fail():
    assert sorted(set(CLAUSES) - checked_clauses()) == []


@pytest.mark.parametrize(
    ("source", "clauses"),
    [
        ("def test_atk_1_and_rul_20(game): assert game.over", {"ATK-1", "RUL-20"}),
        ("def test_atk_1(game):\n with pytest.raises(ValueError): game.fire()", {"ATK-1"}),
        ("def test_atk_1(game): game.fire()", set()),
        ("def test_atk_1(): assert 1 == 1", set()),
        ("def check_atk_1(game): assert game.over", set()),
        ("@pytest.mark.skip\ndef test_atk_1(game): assert game.over", set()),
        ("pytestmark = pytest.mark.xfail\ndef test_atk_1(game): assert game.over", set()),
        ("def test_atk_1(game): assert game.over\ndef test_atk_1(): pass", set()),
    ],
)
def test_a_name_alone_does_not_count_as_a_test(source, clauses):
    assert clauses_checked_in(source) == clauses


def test_every_clause_that_the_code_cites_is_on_the_page():
    cited = set(re.findall(rf"\b(?:{'|'.join(LAST)})-\d+\b(?!-\d)", text_of("ty_env")))
    assert len(cited) > 100
    assert cited - set(CLAUSES) == set()
