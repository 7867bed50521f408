"""Corners where one optional rule meets another, or a rule of the base game."""

from benchmarks.pack_soak import PACK_MELEE, check_invariants
from tests.packs.support.kit import small
from tests.rules.kit import FIRST, MOVE, side
from ty_env import Game
from ty_env.engine.packs.gunnery.records import Wound
from ty_env.engine.packs.troops.records import Panic

FOUR = ", ".join(f"T-72 T{number} 0503" for number in range(4))


def mined(soviet, options, us="M113 FAR enters", **works):
    return small(side(us, minefields="0503", **works), soviet, options).until("soviet", MOVE)


def holds_together(table):
    check_invariants(table.game)
    return Game.from_dict(table.game.view(None).to_dict(), 5).digest() == table.game.clone(5).digest()


def test_few_12_a_roller_is_handed_back_in_its_new_lane():
    table = mined("M3 roller ROLLER 0603", {"mine_lanes": True}).drive("ROLLER", "0303")
    assert (table.at("ROLLER"), table.decision) == ("0503", "move")


def test_ft_21_a_roller_does_not_stop_in_a_full_hex():
    table = mined(f"T-72-PT ROLLER 0603, {FOUR}", {"mine_clearing": "d10"}).move("ROLLER", "W", "W")
    assert table.at("ROLLER") == "0403"


def test_ft_19_a_broken_hull_stays_even_in_a_full_hex():
    table = mined(f"T-72 FIFTH 0603, {FOUR}", {"mine_damage": True}).drive("FIFTH", "W")
    assert table.at("FIFTH") == "0503"
    assert holds_together(table)


def test_ft_15_a_vehicle_that_a_ditch_finishes_is_not_mined_as_well():
    table = mined("T-72 TANK 0603, T-72 REST 0801", {"mine_damage": True}, ditches="0503")
    table["TANK"].shown.wound = Wound.TURRET
    events = table.drive("TANK", "W").game.view(None).events()
    assert [event["event"] for event in events].count("destroyed") == 1


def test_ff_32_a_team_that_outlives_its_carrier_and_the_other_team_spots_the_enemy():
    options = {"passenger_survival": True, "fire_teams": True, "artillery_dice": True}
    ridge = {"heights": "\n".join(["0000010000"] * 5)}
    us, soviet = side("M1 TANK 0103", minefields="0603"), "BMP-1 APC 0803 + Soviet infantry SQUAD"
    start = small(us, soviet, options, ground=ridge).until("soviet", MOVE).drive("APC", "W")
    for dice in ([6, 1, 9], [6, 9, 1]):
        table = start.copy()
        assert not table["TANK"].spotted
        table.give(*dice).do("W")
        assert table["TANK"].spotted


def test_ff_31_a_unit_in_panic_fires_no_smoke_though_an_enemy_shares_its_hex():
    options = {"panic": True, "direct_smoke": True}
    table = small("Carl Gustav TEAM 0503", "Soviet infantry FOE 0603", options).until("us", FIRST)
    table.put("FOE", table["TEAM"].hex)
    assert "smoke_round" in table.restored().options
    table["TEAM"].shown.panic = Panic.FROZEN
    assert "smoke_round" not in table.restored().options


def test_s4b_a_side_does_not_see_which_question_its_enemy_is_asked():
    game = Game(PACK_MELEE, 0)
    while game.view(game.to_act).to_dict()["pending"].get("question") != "ambush":
        game.apply(game.legal_actions()[0])
    assert game.view("us").to_dict()["pending"] == {}
