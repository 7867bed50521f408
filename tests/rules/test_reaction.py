import pytest

from tests.rules.kit import FIRST, MOVE, battle


def overwatch(us="M1 GUN 0305", soviet="T-72 FOE 1205", **terms):
    return battle(us, soviet, **terms).until("soviet", MOVE)


@pytest.mark.parametrize("moves", [False, True])
def test_react_1_only_a_unit_that_stood_still_takes_a_firing_position(moves):
    table = overwatch().until("us", MOVE)
    if moves:
        table.move("GUN", "E")
    table.until("soviet", MOVE, turn=2).drive("FOE", "W")
    assert table.reactors == (set() if moves else {"GUN"})


def test_react_2_once_in_each_enemy_move_phase():
    table = overwatch(soviet="T-72 FOE 1205, T-72 NEXT 1207").drive("FOE", "W")
    assert table.react("GUN", dice=[6]) == ["3-2"]
    assert table.drive("W").reactors == table.stop().drive("NEXT", "W").reactors == set()
    assert table.stop().until("soviet", MOVE, turn=2).drive("FOE", "W").reactors == {"GUN"}


@pytest.mark.parametrize(("die", "goes_on"), [(3, False), (4, True)])
def test_react_3_an_effective_result_halts_the_mover(die, goes_on):
    table = overwatch().drive("FOE", "0805")
    table.react("GUN", dice=[die])
    assert (table.at("FOE"), table.decision) == ("1105", "move" if goes_on else "activate")


@pytest.mark.parametrize(("unit", "die"), [("M1", 4), ("US infantry", 6)])
def test_react_4_hurt_units_cannot_react(unit, die):
    table = battle(f"{unit} GUN 0305", "T-72 FOE 0705, T-72 MOVER 0706").until("soviet", FIRST)
    assert table.copy().until("soviet", MOVE).drive("MOVER", "W").reactors == {"GUN"}
    table.fire("FOE gun GUN", dice=[die])
    assert table.reactors == table.drive("MOVER", "W").reactors == set()


def test_react_5_overwatch_catches_a_firer_before_it_slips_away():
    table = battle("M1 GUN 0305", "T-72 FOE 1005", woods="1005").until("soviet", FIRST)
    table.fire("FOE gun GUN", dice=[6])
    assert table.react("GUN", dice=[1]) == ["1-1"]
    assert table.state("FOE") == "destroyed"


def test_rul_19_the_defender_starts_in_position_and_firing_does_not_forfeit_one():
    table = battle("M1 GUN 0305", "T-72 FOE 1005")
    second = table.copy().do("play_second").until("us", MOVE)
    assert second.drive("GUN", "E").reactors == set()
    table.until("soviet", FIRST).fire("FOE gun GUN", dice=[6])
    assert table.reactors == {"GUN"}
    assert table.until("us", MOVE).drive("GUN", "E").reactors == {"FOE"}


@pytest.mark.parametrize(
    ("option", "targets"),
    [
        ("movers_only", set()),
        ("firers", {"gun FOE", "gun ALSO"}),
        ("any", {"gun FOE", "gun ALSO", "gun IDLE"}),
    ],
)
def test_rul_20_who_can_be_shot_as_the_move_phase_starts(option, targets):
    soviet = "T-72 FOE 1005, T-72 ALSO 1003, T-72 IDLE 1007"
    table = battle("M1 GUN 0305", soviet, options={"reaction": option}).until("soviet", FIRST)
    table.fire("FOE gun GUN", "ALSO gun GUN", dice=[6, 6])
    assert (table.copy().do("GUN").options if table.reactors else set()) == targets
    assert table.drive("IDLE", "W").reactors == {"GUN"}


def test_rul_20_a_window_follows_each_step_mount_and_dismount_but_no_pivot():
    soviet = "BTR APC 1005 + Soviet infantry RIDER, BTR EMPTY 1007, Soviet infantry FOOT 1007, T-72 TANK 1003"
    table = overwatch(soviet=soviet)
    assert table.drive("APC", "dismount").copy().do("GUN").options == {"gun APC", "gun RIDER"}
    assert table.stop().drive("FOOT", "EMPTY").reactors == {"GUN"}
    assert table.stop().drive("TANK", "pass", "NE").reactors == set()


def test_rul_21_reactions_come_one_by_one_with_one_weapon_and_keep_the_units_own_shot():
    table = overwatch("US infantry GI 0305, M1 GUN 0305", "T-72 FOE 0605").drive("FOE", "W")
    assert table.react("GI", "missile FOE", dice=[6]) == ["3-1"]
    assert table.reactors == {"GUN"}
    assert table.stop().until("us", FIRST).shots("GI") == {"gun FOE", "missile FOE"}


def test_rul_21_the_victim_is_drawn_from_the_movers_class_in_its_hex():
    table = overwatch(soviet="T-72 FOE 1205, T-72 PARKED 1105, Soviet infantry SQUAD 1105").drive("FOE", "W")
    table.react("GUN", dice=[2, 1])
    assert (table.state("PARKED"), table.state("FOE"), table.decision) == ("destroyed", "unhurt", "move")
