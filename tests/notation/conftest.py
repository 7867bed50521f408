import pytest

from tests.notation.playing import one_of_each_decision


@pytest.fixture(scope="session")
def decisions():
    return one_of_each_decision()


@pytest.fixture
def field():
    """A position on open ground, with a wood in 0503 and 0504, to fill with units."""

    def position(*units, **keys):
        terrain = "".join(
            " " * (row % 2) + ". . . . " + ("w" if row in (2, 3) else ".") + " . . . . . . .\n"
            for row in range(6)
        )
        us = {"M1": "Y21-Y25", "M113": "Y11", "US infantry": "Y11", "FISTV": "YFS"}
        battle = {
            "map": {"terrain": terrain},
            "attacker": "soviet",
            "turns": 4,
            "special_rules": False,
            "us": {
                "forces": {"a": {"units": us, "dummies": 1}},
                "leaders": {"platoon": "Y21"},
                "artillery": {"batteries": 1, "salvoes": {"HE": 4}},
            },
            "soviet": {"forces": {"b": {"units": {"T-72": "111-113", "BMP-1": "511"}}}},
            "victory": {"goals": [{"clear": "0101"}]},
        }
        return {"battle": battle, "units": list(units), **keys}

    return position
