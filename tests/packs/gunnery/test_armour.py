import pytest

import ty_env
from tests.packs.gunnery.kit import column, duel, odds_of, pair, row_of, told
from tests.rules.kit import FIRST, MOVE, battle, side
from ty_env.engine import dice as dice_module
from ty_env.engine.jit import copy
from ty_env.engine.packs.gunnery import hits
from ty_env.engine.packs.gunnery.records import Wound
from ty_env.engine.records.codes import Status, Weapon
from ty_env.engine.records.game import Shot, Unit
from ty_env.engine.rules.combat import fire


def fate(table, name="FOE"):
    state = table.state(name)
    return (
        Wound(table[name].shown.wound).name.lower()
        if state == "unhurt" and table[name].shown.wound
        else state
    )


def shoot(firer, weapon, target, dice, on="armour_tech", hexes=6, **terms):
    table = pair(firer, target, hexes, on, **terms)
    return table.fire(f"GUN {weapon} FOE", dice=dice), fate(table)


def tow(warhead):
    return {"ITV": {"gear": {"warhead": warhead}}}


def test_ft_11_blocks_have_a_frontal_hit_read_again_unless_it_finds_a_gap():
    assert shoot("ITV", "missile", "T-72A", [4, 3]) == (["4-1"], "destroyed")
    assert shoot("ITV", "missile", "T-72A", [4, 4]) == (["4-1", "2-1"], "damaged")
    assert shoot("ITV", "missile", "T-72A", [5, 10]) == (["4-1", "2-1"], "unhurt")
    assert shoot("ITV", "missile", "T-72A", [6]) == (["4-1"], "unhurt")
    assert shoot("ITV", "missile", "T-72A", [4], facing="E") == (["5-1"], "destroyed")
    assert shoot("US infantry", "gun", "T-72A", [1, 4], hexes=1) == (["1-2", "1-4"], "damaged")
    assert shoot("ITV", "missile", "T-72 reactive", [4, 4]) == (["4-1", "2-1"], "damaged")


def test_ft_11_only_kontakt_5_helps_against_guns():
    assert shoot("M1A1", "gun", "T-72A", [3]) == (["2-1"], "destroyed")
    assert shoot("M1A1", "gun", "T-80U", [2, 4]) == (["3-2", "1-1"], "destroyed")
    assert shoot("M1A1", "gun", "T-80U", [3, 4], hexes=5) == (["3-1", "2-1"], "destroyed")
    assert shoot("M1", "gun", "T-80U", [4, 4], hexes=5, unit_types={"T-80U": {"defense": 9}})[1] == "unhurt"


def test_ft_11_a_smaller_pool_keeps_the_first_dice():
    assert shoot("ITV", "missile", "T-72A", [1, 5, 6, 6, 4], "armour_tech dice_pool") == (
        ["4d6", "2d6"],
        "damaged",
    )


def test_ft_13_tandem_ignores_blocks_and_top_attack_meets_the_flank():
    assert shoot("MILAN 2T", "missile", "T-72A", [4]) == (["4-1"], "destroyed")
    assert shoot("ITV", "missile", "T-80U", [3], unit_types=tow("tandem")) == (["3-1"], "destroyed")
    assert shoot("ITV", "missile", "T-80U", [5], unit_types=tow("top_attack")) == (["5-1"], "destroyed")
    assert (
        column("ITV", "M1", 6, "armour_tech", "missile", unit_types=tow("top_attack"), town="0905") == "4-1"
    )


def test_u9_blocks_meet_tow_2a_as_they_do_solid_shot():
    assert shoot("ITV", "missile", "T-72A", [4], unit_types=tow("tow_2a")) == (["4-1"], "destroyed")
    assert shoot("ITV", "missile", "T-80U", [4, 4], unit_types=tow("tow_2a")) == (["3-1", "2-1"], "damaged")


def test_ft_13_an_overflying_missile_passes_friends_and_each_vehicle_may_set_it_off():
    us, soviet = "ITV GUN 0305, M1 PAL 0505, M1 ASIDE 0604, FISTV EYE 0907", "BTR CAR 0705, T-80 FOE 0905"
    assert duel(us, soviet, "armour_tech").shots("GUN") == set()
    table = duel(us, soviet, "armour_tech", unit_types=tow("overflight"))
    assert row_of(table.copy().do("GUN"), "missile FOE")["kill"] == pytest.approx(5 / 6 * 4 / 9)
    for dice, victim in (([5, 1], "PAL"), ([4, 6, 1], "CAR"), ([4, 4, 1], "FOE")):
        trial = table.copy()
        trial.fire("GUN missile FOE", dice=dice)
        assert [name for name in ("PAL", "CAR", "FOE") if trial.state(name) == "destroyed"] == [victim]


def test_ft_14_javelin_is_tandem_at_one_hex_and_top_attack_beyond():
    assert shoot("Javelin", "missile", "T-80U", [3], hexes=1) == (["3-1"], "destroyed")
    assert shoot("Javelin", "missile", "T-80U", [5], hexes=2) == (["5-1"], "destroyed")


def test_ft_14_javelin_reacts_to_a_helicopter_a_column_worse_and_in_its_second_hex_in_view():
    us = "Javelin GUN 0305, AT-4 OTHER 0305"
    table = battle(
        us, "Mi-24 HIND enters, BTR CAR 2601", dice=[6], options={"armour_tech": True}, woods="0705"
    )
    table.put("HIND", table.map.hex("0805")).until("soviet", MOVE)
    assert table.drive("HIND", "W").reactors == {"OTHER"}
    assert table.drive("W").reactors == {"GUN", "OTHER"}
    assert table.react("GUN", dice=[6]) == ["1-2"]


@pytest.mark.parametrize(
    ("die", "result"),
    [(1, "destroyed"), (2, "turret"), (4, "turret"), (5, "destroyed"), (6, "hull"), (10, "hull")],
)
def test_ft_15_an_odd_d10_kills_and_an_even_one_wrecks_turret_or_hull(die, result):
    assert shoot("M1", "gun", "T-72", [1, die], "hit_location")[1] == result


def test_ft_15_guns_gain_one_and_missiles_a_column_against_vehicles():
    assert [column("T-62", "T-72", 6, on) for on in ("", "hit_location")] == ["1-1", "3-2"]
    assert [column("ITV", "M1", 6, on, "missile") for on in ("", "hit_location")] == ["2-1", "3-1"]
    assert column("ITV", "BTR", 6, "hit_location", "missile") == "5-1"
    assert column("T-62", "US infantry", 6, "hit_location") == "2-1"


def test_ft_15_hull_down_the_turret_is_hit_on_1_to_8():
    table = duel("M1 GUN 0305", side("T-72 FOE 0905", entrenchments="0905"), "hit_location")
    for die, result in ((8, "turret"), (10, "hull")):
        trial = table.copy()
        trial.fire("GUN gun FOE", dice=[1, die])
        assert fate(trial) == result


def test_ft_15_a_wrecked_turret_cannot_fire_and_a_wrecked_hull_cannot_move_turn_or_react():
    table = duel("M1 ONE 0305, M1 TWO 0305", "T-72 TURRET 0905, T-72 HULL 0907", "hit_location")
    table.fire("ONE gun TURRET", "TWO gun HULL", dice=[1, 2, 1, 6])
    assert table.drive("ONE", "E").reactors == set()
    assert table.stop().until("soviet", FIRST).options == {"end_phase", "HULL"}
    assert table.until("soviet", MOVE).options & {"TURRET", "HULL"} == {"TURRET"}
    assert table.as_seen("HULL").shown.wound == Wound.HULL


@pytest.mark.parametrize("dice", [[1, 2, 1, 6], [1, 6, 3], [3, 1, 2]])
def test_ft_15_any_second_damage_destroys(dice):
    table = duel("M1 ONE 0305, M1 TWO 0305", "T-72 FOE 0905", "hit_location")
    table.fire("ONE gun FOE", "TWO gun FOE", dice=dice)
    assert table.state("FOE") == "destroyed"


def test_ft_15_a_frontal_turret_hit_must_also_beat_the_turrets_armour():
    fates = [
        shoot("T-62", "gun", "Leopard 1A5", dice, "hit_location")[1] for dice in ([4, 1], [2, 1], [4, 5])
    ]
    assert fates == ["unhurt", "destroyed", "destroyed"]
    assert shoot("T-62", "gun", "Leopard 1A5", [4, 1], "hit_location", facing="E")[1] == "destroyed"


@pytest.mark.parametrize(("die", "state"), [(3, "destroyed"), (4, "pinned"), (10, "pinned")])
def test_ft_16_passengers_die_on_1_to_3_and_are_otherwise_pinned(die, state):
    table = duel("M1 GUN 0305", "BTR FOE 0905 + Soviet infantry MEN", "passenger_survival")
    table.fire("GUN gun FOE", dice=[1, die])
    assert table.state("MEN") == state


def test_ft_22_active_protection_stops_frontal_missiles_and_rockets_on_1_to_5():
    assert [shoot("ITV", "missile", "T-55AD", [1, die])[1] for die in (5, 6)] == ["unhurt", "destroyed"]
    assert shoot("US infantry", "gun", "T-55AD", [1, 1], hexes=1)[1] == "unhurt"
    assert shoot("M1", "gun", "T-55AD", [1])[1] == "destroyed"
    assert shoot("ITV", "missile", "T-55AD", [1], facing="E")[1] == "destroyed"


def test_ft_22_protection_comes_before_blocks_and_location():
    table = pair(
        "ITV",
        "T-72A",
        6,
        "armour_tech hit_location",
        unit_types={"T-72A": {"gear": {"active_protection": 5}}},
    )
    table.fire("GUN missile FOE", dice=[1, 6, 4, 2])
    assert told(table) == ["strikes_blocks", "located", "turret_damaged"]


class _Roll(Exception):
    pass


def _enumerated(table, weapon, monkeypatch):
    """The chances of a kill and of any effect, by resolving the shot with every run of dice."""
    target, before, script = table["FOE"], Unit(), []
    shot = Shot(firer=table.indices["GUN"], hex=target.hex, weapon=weapon, category=target.category)
    copy(before, target)

    def pick(dice, count):
        if count > 1 and not script:
            raise _Roll(count)
        return script.pop(0) if count > 1 else 0

    for module in (dice_module, hits):
        monkeypatch.setattr(module, "pick", pick)
    kill, harm, runs, table.record.logging = 0.0, 0.0, [((), 1.0)], False
    while runs:
        rolls, chance = runs.pop()
        script[:] = rolls
        copy(target, before)
        try:
            fire._resolve(table.board, table.record, shot)
        except _Roll as wanted:
            runs += [((*rolls, face), chance / wanted.args[0]) for face in range(wanted.args[0])]
            continue
        kill += chance * (target.status == Status.DESTROYED)
        harm += chance * (fate(table) != "unhurt")
    return kill, harm


@pytest.mark.parametrize(
    ("firer", "weapon", "target", "on"),
    [
        ("ITV", "missile", "T-80U", "armour_tech hit_location"),
        ("M1A1", "gun", "T-80U", "armour_tech to_hit_roll dice_pool"),
        ("MILAN", "missile", "T-55AD", "armour_tech hit_location"),
        ("T-55", "gun", "Leopard 1A5", "hit_location dice_pool"),
        ("Vulcan", "gun", "M3", "flak_ground_fire to_hit_roll"),
        ("M1", "gun", "Soviet infantry", "dice_pool to_hit_roll"),
    ],
)
def test_features_and_odds_give_the_chances_that_play_does(firer, weapon, target, on, monkeypatch):
    table = pair(firer, target, 7, on)
    row = row_of(table.copy().do("GUN"), f"{weapon} FOE")
    odds = ty_env.odds(firer, target, 7, weapon, options=dict.fromkeys(on.split(), True))
    assert odds.column == odds_of(table, f"GUN {weapon} FOE")
    played = _enumerated(table, Weapon[weapon.upper()], monkeypatch)
    assert (row["kill"], row["harm"]) == pytest.approx(played, abs=1e-6)
    assert (odds.destroy, odds.destroy + odds.damage) == pytest.approx(played)
