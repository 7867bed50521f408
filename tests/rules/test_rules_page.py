"""docs/rules.md, the engine's citations and the tests' names agree."""

import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
CLAUSES = re.findall(r"^\| \**([A-Z]+-\d+)\** \|", PAGE, re.MULTILINE)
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
    assert not re.search(r"^\| RUL-", PAGE, re.MULTILINE)


def test_every_clause_on_the_page_has_a_test_named_for_it():
    names = " ".join(f"{name}_" for name in re.findall(r"^def (test_\w+)", text_of("tests"), re.MULTILINE))
    assert [clause for clause in CLAUSES if f"_{clause.lower().replace('-', '_')}_" not in names] == []


def test_every_clause_that_the_code_cites_is_on_the_page():
    cited = set(re.findall(rf"\b(?:{'|'.join(LAST)})-\d+\b(?!-\d)", text_of("ty_env")))
    assert len(cited) > 100
    assert cited - set(CLAUSES) == set()
