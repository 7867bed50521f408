"""Battle speed, fire from carriers, soft vehicles, towing and helicopter lift."""

import pytest

from tests.packs.troops.kit import advised, check_positions, field, moving
from tests.rules.kit import FIRST, LAST, MOVE, side
from ty_env import View
from ty_env.content import ContentError
from ty_env.engine.records.codes import NONE

FAR = "T-72 FOE 2609"
BLIND = {"woods": "2508 2608 2509 2609"}


def furthest(table):
    return max(int(hex[:2]) for hex in table.hexes if hex.endswith("05"))


@pytest.mark.parametrize(("kind", "usual", "extra"), [("M113", 5, 2), ("PT-76", 5, 1), ("Truck", 6, 1)])
def test_ff_3_battle_speed_adds_movement(kind, usual, extra):
    table = moving(f"{kind} CAR 0305", FAR, "battle_speed", "soft_targets", **BLIND).do("CAR")
    assert furthest(table) == 3 + usual
    assert furthest(table.do("battle_speed")) == 3 + usual + extra
    assert "battle_speed" not in table.options
    assert furthest(table.stop().next_turn().until("us", MOVE).do("CAR")) == 3 + usual


@pytest.mark.parametrize("kind", ["Chieftain", "BTR", "US infantry"])
def test_ff_3_not_for_wheels_men_or_the_chieftain(kind):
    assert "battle_speed" not in moving(f"{kind} CAR 0305", FAR, "battle_speed", **BLIND).do("CAR").options


def test_ff_3_battle_speed_and_fire_exclude_each_other():
    table = field("M1 TANK 0305, M1 MATE 0306", "T-72 FOE 1205", "battle_speed")
    fired = table.copy()
    fired.fire("TANK gun FOE", dice=[6])
    assert "battle_speed" not in fired.drive("TANK").options
    table.until("us", MOVE).move("TANK", "battle_speed", "E").move("MATE", "E").until("us", LAST)
    assert table.shots("MATE")
    assert not table.shots("TANK")


def test_ff_3_doctrine_speeds_only_when_far_from_the_enemy():
    assert advised(moving("M113 CAR 0209", FAR, "battle_speed", **BLIND).do("CAR")) == "battle_speed"
    assert advised(moving("M113 CAR 0209", "BTR FOE 0609", "battle_speed").drive("CAR")) != "battle_speed"


def test_ff_5_passengers_attack_troops_with_half_their_gun():
    foes = "Soviet infantry FOE 0505, BTR CAR 0406"
    table = field("BMP-1 APC 0305 + US infantry MEN, US infantry FOOT 0305", foes, "mounted_fire")
    assert table.shots("MEN") == {"gun FOE"}
    assert (table.column("FOOT gun FOE"), table.column("MEN gun FOE")) == ("1-2", "1-3")
    check_positions(table.copy().do("MEN"))
    table.fire("MEN gun FOE", dice=[1])
    assert (table.state("FOE"), table.state("MEN")) == ("pinned", "riding")


@pytest.mark.parametrize(("kind", "fires"), [("BMP-1", True), ("M113", False)])
def test_ff_5_hatches_serve_only_a_carrier_that_has_not_moved(kind, fires):
    table = field(f"{kind} APC 0305 + US infantry MEN", "Soviet infantry FOE 0505", "mounted_fire")
    assert table.shots("MEN")
    assert bool(table.until("us", MOVE).move("APC", "E").until("us", LAST).shots("MEN")) == fires


def test_ff_36_soft_vehicles_are_attacked_as_troops_and_never_ride():
    us = "Motorcycle BIKE 0305, M113 APC 0305"
    table = moving(us, "BMP-2 FOE 0605", "soft_targets")
    assert "APC" not in table.copy().drive("BIKE").options
    assert furthest(table.copy().drive("BIKE")) == 9
    table = field("Motorcycle BIKE 0305", "BMP-2 FOE 0405", "soft_targets")
    assert not table.shots("BIKE")
    assert table.until("soviet", FIRST).shots("FOE") == {"gun BIKE"}


@pytest.mark.parametrize("kind", ["Truck", "Towed 20mm"])
def test_ft_7_only_an_x_removes_a_truck_or_a_towed_gun(kind):
    table = field(f"{kind} SOFT 0305", "BTR ONE 0605, BTR TWO 0605", "soft_targets").until("soviet", FIRST)
    killed = table.copy()
    assert table.fire("ONE gun SOFT", "TWO gun SOFT", dice=[3, 3]) == ["1-1", "1-1"]
    killed.fire("ONE gun SOFT", dice=[2])
    assert (table.state("SOFT"), killed.state("SOFT")) == ("pinned", "destroyed")


def test_ft_8_hitch_before_moving_and_unhitch_after_for_nothing():
    table = moving("Truck CAR 0305, Towed 20mm GUN 0305, M1 TANK 0305", FAR, "towing", **BLIND)
    assert "GUN" not in table.copy().do("TANK").options
    assert "GUN" not in table.copy().do("CAR", "E", "W").options
    assert "dismount" not in table.do("CAR", "GUN").options
    table.do("0905", "dismount")
    assert (table.at("GUN"), table.state("GUN"), table["CAR"].spent) == ("0905", "unhurt", 12)


def test_ft_8_the_load_cannot_fire_and_is_lost_with_its_tractor():
    table = field("BTR CAR 0305 + Towed 20mm GUN", "Soviet infantry FOE 0405", "towing", "mounted_fire")
    assert table.shots("CAR")
    assert not table.shots("GUN")
    table.until("soviet", FIRST).fire("FOE gun CAR", dice=[1])
    assert table.state("GUN") == "destroyed"


def test_few_13_a_hmmwv_takes_one_troop_and_one_tow():
    us = "Hmmwv CAR 0305, Ranger ONE 0305, Ranger TWO 0305, Towed 20mm GUN 0305, Towed 20mm SPARE 0305"
    table = moving(us, FAR, "towing", "soft_targets", **BLIND).do("CAR", "GUN", "ONE")
    assert not {"TWO", "SPARE"} & table.options
    check_positions(table.move("0705"))
    assert table.at("GUN") == table.at("ONE") == "0705"
    table = moving("TOW Hmmwv CAR 0305, Ranger ONE 0305, Towed 20mm GUN 0305", FAR, "towing", **BLIND)
    assert table.do("CAR").options & {"ONE", "GUN"} == {"GUN"}


def test_few_13_the_troop_may_escape_and_the_tow_may_not():
    us = "Hmmwv CAR 0305 + Ranger MEN + Towed 20mm GUN"
    table = field(us, "T-72 FOE 0605", "towing", "soft_targets").until("soviet", FIRST)
    table.fire("FOE gun CAR", dice=[1, 3])
    assert [table.state(name) for name in ("CAR", "MEN", "GUN")] == ["destroyed", "unhurt", "destroyed"]


def test_few_29_the_120mm_mortar_moves_only_under_tow():
    table = moving("BTR CAR 0305, 120mm mortar TUBE 0305", FAR, "towing", **BLIND)
    assert "TUBE" not in table.options
    assert table.move("CAR", "TUBE", "0605").at("TUBE") == "0605"


def flown(helicopter, others, soviet=FAR):
    """The helicopter is in 0305, on turn 1."""
    us = f"{helicopter} HELI, {others}"
    table = moving(us, soviet, "airlift", "soft_targets", dice=[6], **BLIND)
    return table.put("HELI", table.map.hex("0305"))


def test_few_28_a_uh_60_lifts_three_troops():
    table = flown("UH-60", ", ".join(f"Ranger R{n} 0305" for n in range(4))).do("HELI", "R0")
    assert not table.hexes
    table.do("R1", "R2")
    assert [table.state(f"R{n}") for n in range(4)] == ["riding"] * 3 + ["unhurt"]
    check_positions(table.next_turn().until("us", MOVE))
    table.do("HELI", "2001", "dismount", "dismount")
    assert not table.hexes
    check_positions(table.do("dismount"))
    assert {(table.at(f"R{n}"), table.state(f"R{n}")) for n in range(3)} == {("2001", "unhurt")}
    assert "2001" in table.marked("body")


@pytest.mark.parametrize(
    ("helicopter", "first", "then"),
    [
        ("UH-60", "CAR", set()),
        ("UH-60", "ONE", {"TWO", "THREE"}),
        ("Mi-24", "TUBE", set()),
        ("Mi-24", "ONE TWO", set()),
    ],
)
def test_few_28_troops_or_one_slung_load(helicopter, first, then):
    loads = {"CAR": "Hmmwv", "TUBE": "120mm mortar", "ONE": "Ranger", "TWO": "Ranger", "THREE": "Ranger"}
    table = flown(helicopter, ", ".join(f"{kind} {name} 0305" for name, kind in loads.items())).do("HELI")
    assert loads.keys() - table.options == {"TUBE" if helicopter == "UH-60" else "CAR"}
    table.do(*first.split())
    assert (table.options & loads.keys() if table.decision == "move" else set()) == then


def test_few_28_cargo_dies_with_the_helicopter():
    table = flown("UH-60", "Ranger ONE 0305, Ranger TWO 0305", "T-72 FOE 0805").move("HELI", "ONE", "TWO")
    table.until("soviet", FIRST).fire("FOE gun HELI", dice=[1])
    assert [(table.state(name), table[name].partner) for name in ("ONE", "TWO")] == [("destroyed", NONE)] * 2


def test_few_28_a_force_may_start_aboard_and_doctrine_lands_it_near_the_goal():
    force = {"units": {"UH-60": "HELI", "Ranger": "R1 R2 R3"}, "enter": "west edge", "loading": "mounted"}
    table = moving(side("M1 TANK 0101", forces={"lift": force}), FAR, "airlift", dice=[6], **BLIND)
    check_positions(table)
    table.do("HELI", "0105")
    while table.decision == "move":
        table.do(advised(table))
    assert {table.state(f"R{n}") for n in (1, 2, 3)} == {"unhurt"}
    assert table.map.distance(table["R1"].hex, table.map.hex("1301")) <= 3


def test_a_position_cannot_overload_a_carrier():
    table = moving("M113 APC 0305 + Ranger ONE, Ranger TWO 0305", FAR, "towing", **BLIND)
    position = table.game.view("us").to_dict()
    units = [dict(unit) for unit in position["units"]]
    extra = next(unit for unit in units if unit.get("id") == "TWO")
    extra |= {"status": "riding", "carrier": 0, "spotted": False, "seems_spotted": False}
    with pytest.raises(ContentError, match="no room"):
        View.from_dict(position | {"units": units}, scenario=table.game._battle)
