"""Twenty-five worked examples, with illustrative values. Coordinates are axial."""

import pytest

from tests.rules.kit import ARTILLERY, FIRST, LAST, MOVE, Table, axial, battle, side
from ty_env import Game

HOME = axial(0, 0)


def shot(gun, defense, hexes, weapon="gun", facing="W", target="T-62", works=None, hurt=False, **terms):
    """The column for a US tank with a weapon of (factor, range), or None."""
    types = {"M1": {weapon: gun[0], f"{weapon}_range": gun[1]}, target: {"defense": defense}}
    soviet = side(f"{target} FOE {axial(hexes, 0)} {facing}", **works or {})
    table = battle(f"M1 GUN {HOME}", soviet, attacker="us", concealment=False, unit_types=types, **terms)
    table["GUN"].damaged = hurt
    return table.until("us", FIRST).column(f"GUN {weapon} FOE")


def sees(target, us="", soviet="", wreck=None, **ground):
    """Whether (0, 0) has a line of sight to a hex, a line of fire, and whether there is one back."""
    observer = side(f"M1 GUN {HOME}{us}", leaders={"platoon": "GUN"}, artillery={"salvoes": {"HE": 1}})
    table = battle(
        observer, f"T-72 FOE {target}{soviet}" + (f", BTR HULK {wreck}" if wreck else ""), **ground
    )
    sight = target in table.kill(*["HULK"] * bool(wreck)).copy().do("GUN").hexes
    back = "gun GUN" in table.until("soviet", FIRST).shots("FOE")
    return sight, "gun FOE" in table.until("us", FIRST).shots("GUN"), back


CLEAR, BLOCKED = (True, True, True), (False, False, False)


def test_example_1():
    assert [shot((attack, 10), 6, 8) for attack in (17, 18)] == ["2-1", "3-1"]


def test_example_2():
    assert [shot((12, 10), 8, d) for d in (5, 6, 10, 11, 20, 21)] == ["3-1", "3-2", "3-2", "1-2", "1-2", None]


def test_example_3():
    assert shot((12, 10), 8, 8, works={"entrenchments": axial(8, 0)}, woods=axial(8, 0)) == "1-1"


def test_example_4():
    assert shot((12, 10), 8, 8, facing="E") == "5-1"
    assert shot((12, 10), 8, 8, facing="E", town=axial(8, 0)) == "2-1"
    assert shot((3, 10), 2, 8, facing="E") == "3-1"


def test_example_5():
    grounds = ({}, {"woods": axial(3, 0)}, {"town": axial(3, 0)})
    assert [shot((24, 20), 12, 3, "missile", **ground) for ground in grounds] == ["2-1", "1-2", "3-2"]
    assert shot((24, 20), 12, 21, "missile") is None
    table = battle("ITV TOW 0305", "T-72 FOE 0405").until("soviet", MOVE).move("FOE", "W")
    assert table.until("us", FIRST).shots("TOW") == set()


def test_example_6():
    assert [shot((11, 8), defense, 9, hurt=True) for defense in (11, 12)] == ["1-4", None]


@pytest.mark.parametrize(("hexes", "column"), [(4, "1-1"), (8, "1-2"), (10, "1-4"), (11, None)])
def test_example_7(hexes, column):
    types = {"T-72": {"gun": 12}, "M1": {"defense": 12}}
    table = battle(f"M1 FOE {HOME}", f"T-72 GUN {axial(hexes, 0)}", night=True, unit_types=types)
    assert table.until("soviet", FIRST).column("GUN gun FOE") == column


@pytest.mark.parametrize(("attack", "defense", "column"), [(40, 2, "4-1"), (6, 4, "1-1"), (3, 12, None)])
def test_example_8(attack, defense, column):
    soviet = side("T-62 FOE 1105, ACRV OP 2509", artillery={"salvoes": {"chemical": 1}})
    table = battle(f"M1 GUN {HOME}", soviet, unit_types={"M1": {"gun": attack}, "T-62": {"defense": defense}})
    assert table.do("OP", "2509").next_turn().until("us", FIRST).column("GUN gun FOE") == column


def test_example_9():
    types = {"Soviet infantry": {"gun": 3, "gun_range": 1}, "M1": {"defense": 12}}
    table = battle("M1 FOE 0305", "Soviet infantry SQUAD 0405", town="0305", unit_types=types)
    assert (
        table.until("soviet", MOVE).move("SQUAD", "W").until("soviet", LAST).column("SQUAD gun FOE") == "3-1"
    )


@pytest.mark.parametrize(("hexes", "column"), [(6, "3-2"), (1, "4-1")])
def test_example_10(hexes, column):
    types = {"T-72": {"gun": 12}, "ITV": {"defense": 2}}
    table = battle(
        f"ITV TOW {HOME}", f"T-72 GUN {axial(hexes, 0)}", woods=HOME, concealment=False, unit_types=types
    )
    assert table.until("soviet", FIRST).column("GUN gun TOW") == column


def test_example_11():
    soviet = f"BTR SIX {axial(6, 0)}, BTR SEVEN {axial(6, 1)}"
    table = battle("AH-64 HELO", soviet, unit_types={"BTR": {"gun_range": 3}}, dice=[6]).until("us", MOVE)
    table.move("HELO", "0105", HOME).until("soviet", FIRST, turn=2)
    assert table.shots("SEVEN") == set()
    assert (table.fire("SIX gun HELO", dice=[3]), table.state("HELO")) == (["1-1"], "unhurt")


@pytest.mark.parametrize(("hexes", "column"), [(2, "2-1"), (4, "1-1"), (8, "1-2"), (9, None)])
def test_example_12(hexes, column):
    terms = {"unit_types": {"US infantry": {"gun": 3}}, "options": {"long_range_small_arms": True}}
    table = battle(f"US infantry GI {HOME}", f"Soviet infantry FOE {axial(hexes, 0)}", **terms)
    assert table.until("us", FIRST).column("GI gun FOE") == column


def moving(soviet, **terms):
    return battle("FISTV EYE 0101", soviet, unit_types={"Soviet infantry": {"movement": 2}}, **terms).until(
        "soviet", MOVE
    )


def test_example_13():
    table = moving("T-72 TANK 2005", woods="1805", river="1705").drive("TANK", *"WWW")
    assert (table["TANK"].spent / 2, table.decision) == (6, "facing")


def test_example_14():
    table = moving("T-72 TANK 2004", town="2005", river="1605", roads=["2205 1205"])
    assert table.drive("TANK", "SW", *"WWWWW")["TANK"].spent / 2 == 5


def test_example_15():
    table = moving("Soviet infantry FOOT 2005, BTR APC 2005 + Soviet infantry RIDER", river="1905")
    assert table.move("FOOT", "W").at("FOOT") == "1905"
    assert {"W", "1905"}.isdisjoint(table.drive("RIDER", "dismount").options)


def test_example_16():
    table = moving("BTR APC 2005 + Soviet infantry SQUAD").drive("APC", *"WWW", "dismount")
    assert (6 - table["APC"].spent / 2, 2 - table["SQUAD"].spent / 2) == (2, 1)


def test_example_17():
    target, between = axial(4, 0), axial(2, 0)
    assert sees(target, woods=between) == sees(target, wreck=between) == BLOCKED
    assert sees(target, us=f", M1 FRIEND {between}")[:2] == (True, False)
    assert sees(target, soviet=f", T-72 ENEMY {between}")[:2] == (True, True)


def test_example_18():
    assert sees(axial(1, 1), woods=axial(1, 0)) == CLEAR
    assert sees(axial(1, 1), woods=f"{axial(1, 0)} {axial(0, 1)}") == BLOCKED


def test_example_19():
    target, hill = axial(5, 0), {HOME: 2}
    assert sees(target, heights=hill, woods=axial(2, 0)) == CLEAR
    assert sees(target, heights=hill, woods=axial(4, 0)) == BLOCKED
    assert sees(target, heights=hill, wreck=axial(4, 0)) == CLEAR


def test_example_20():
    target, next_door = axial(5, 0), axial(1, 0)
    assert sees(target, heights={HOME: 2, next_door: 2}) == CLEAR
    assert sees(target, heights={HOME: 2, next_door: 2}, woods=next_door) == BLOCKED
    assert sees(target, heights={HOME: 2, next_door: 3}) == BLOCKED


@pytest.mark.parametrize(("q", "r", "front"), [(0, 3, True), (-1, 3, False), (3, -3, True), (2, -3, False)])
def test_example_21(q, r, front):
    table = battle(f"M1 TANK {HOME} E", f"T-72 GUN {axial(q, r)}").until("soviet", FIRST)
    assert table.column("GUN gun TANK") == ("2-1" if front else "5-1")


@pytest.mark.parametrize(("viewer", "last"), [("soviet", 3), ("us", 10)])
def test_example_22(viewer, last):
    eye = side(
        f"{'FISTV' if viewer == 'us' else 'ACRV'} EYE {HOME}", artillery={"salvoes": {"smoke": 1, "HE": 1}}
    )
    table = battle(*((eye, "MTU FAR 2601") if viewer == "us" else ("FISTV FAR 2601", eye)), wind="se")
    seen = table.do("EYE", axial(3, 0)).until(None, ARTILLERY).do("smoke", "pass", "EYE").hexes
    assert (axial(last, 0) in seen, axial(last + 1, 0) in seen) == (True, False)


@pytest.mark.parametrize(
    ("place", "he", "icmdp"),
    [("open", "1-1", ["2-1"]), ("woods", "1-2", []), ("town", "1-3", []), ("dug in", "1-3", [])],
)
def test_example_23(place, he, icmdp):
    us = side("FISTV EYE 0305", artillery={"salvoes": {"HE": 2, "ICMDP": 2}})
    soviet = side("Soviet infantry SQUAD 1005", **{"entrenchments": "1005"} if place == "dug in" else {})
    table = battle(us, soviet, **{place: "1005"} if place in ("woods", "town") else {})
    assert table.do("EYE", "1005").until(None, ARTILLERY).shell("he", dice=[6]) == [he]
    assert table.shell("icmdp", dice=[6] * len(icmdp)) == icmdp


def test_example_24():
    table = battle("M1 WATCH 0305", "T-72 TANK 0905", woods="0905 0906").until("soviet", FIRST)
    table.fire("TANK gun WATCH", dice=[6])
    assert table.reactors == {"WATCH"}
    assert table.drive("TANK", "SE").reactors == set()


def test_example_25():
    table = Table(Game("first_blood", 0)).until("soviet", MOVE, turn=1)
    us, states = table.sides["us"], []
    for leader in ("Y66", "Y21", "Y55"):
        table.kill(leader).next_turn()
        states.append((us.losses, us.hesitated, us.broken))
    assert states == [(6, False, False), (9, True, False), (13, True, True)]
