"""The sky and the ground."""

import pytest

from tests.rules.kit import FIRST, MOVE, battle
from ty_env import View
from ty_env.content import ContentError
from ty_env.engine.features.rows import UnitRow
from ty_env.engine.packs.night import conditions
from ty_env.engine.packs.night.records import Sky
from ty_env.engine.packs.night.weather import roll_opening_weather
from ty_env.engine.records.fields import hints_of

GROUND = {
    "woods": "0705 0706",
    "town": "0803",
    "river": "1105",
    "roads": ["0102 0902"],
    "trails": ["0108 0908"],
}


def under(weather, dice, us="M1 TANK 0305", soviet="T-72 FOE 1505", arrivals=(), **options):
    """A battle whose opening rolls for the weather were these."""
    table = battle(us, soviet, options={"weather": weather} | options, start="0840", dice=arrivals)
    table.flow.shared.sky, table.flow.shared.visibility = Sky.CLEAR, 0
    with table.rolling(dice):
        roll_opening_weather(table.board, table.record)
    return table.restored()


def costs(table, *steps):
    """In movement points, of steps such as `TANK 0605 E`."""
    found = []
    for name, hex, way in map(str.split, steps):
        trial = table.copy().put(name, table.map.hex(hex))
        found.append(trial.drive(name, way)[name].spent / 2)
    return found


def on_ground(us, **options):
    return battle(us, "MTU FOE 2605", options=options, **GROUND).until("us", MOVE)


@pytest.mark.parametrize(
    ("weather", "ranges"),
    [("fog", [1, 3, 4, 5, 6, 8]), ("rain", [3, 5, 8, 10, 13, 15]), ("snow", [3, 5, 8, 10, 13, 15])],
)
def test_ff_19_one_opening_die_caps_sight(weather, ranges):
    table = under(weather, [1])
    for die, hexes in enumerate(ranges, 1):
        roll_opening_weather(table.board, table.give(die).record)
        assert table["FOE"].spotted == (hexes >= 12)
        assert table.flow.shared.visibility == hexes
    assert table.next_turn().next_turn().flow.shared.visibility == ranges[-1]


def test_ff_19_height_is_no_help_and_the_cap_itself_is_in_sight():
    table = battle(
        "M1 TANK 0305", "T-72 NEAR 0805, T-72 FAR 0905", heights={"0305": 2}, options={"weather": "fog"}
    )
    roll_opening_weather(table.board, table.give(4).record)
    assert table["NEAR"].spotted
    assert not table["FAR"].spotted


@pytest.mark.parametrize(
    ("dice", "mud", "sky"),
    [([3], False, Sky.CLEAR), ([4, 1], False, Sky.FOG), ([6, 1], False, Sky.SNOW), ([6, 1], True, Sky.RAIN)],
)
def test_ff_19_drawn_weather_keeps_to_the_season_and_may_stop_flight(dice, mud, sky):
    table = under("drawn", dice, mud=mud, weather_stops_flight=True)
    assert table.flow.shared.sky == sky
    assert conditions.jets_can_fly(table.board, table.record) == (sky == Sky.CLEAR)


def test_ff_20_mud_doubles_clear_ground_and_voids_trails():
    table = on_ground("M1 TANK 0305", mud=True)
    assert costs(table, "TANK 0305 E", "TANK 0605 E", "TANK 0302 E", "TANK 0308 E") == [2, 2, 0.5, 2]


def test_ff_21_deep_snow_slows_all_but_troops_keep_their_hex():
    table = on_ground("M1 TANK 0305, US infantry SQUAD 0304", deep_snow=True)
    steps = ("TANK 0305 E", "TANK 0605 E", "TANK 0302 E", "TANK 0308 E", "TANK 0703 E")
    assert costs(table, *steps) == [3, 3, 1, 3, 2]
    assert table.move("SQUAD", "E").at("SQUAD") == "0404"


def test_ff_22_frost_lets_light_vehicles_cross_rivers():
    table = on_ground("M1 TANK 0305, M113 APC 0304, Jagdpanzer Kanone JAG 0303", frost=True)
    assert costs(table, "TANK 1005 E", "APC 1005 E", "JAG 1005 E") == [3, 1, 1]


@pytest.mark.parametrize("kind", ["ZSU-23-4", "SP74", "M551", "ACRV", "MCV-80"])
def test_ff_22_the_ice_does_not_bear_a_heavy_hull_with_thin_armour(kind):
    assert costs(on_ground(f"{kind} HEAVY 0305", frost=True), "HEAVY 1005 E") == [3]


@pytest.mark.parametrize("going", ["mud", "deep_snow"])
def test_few_13_bad_going_does_not_slow_a_hmmwv(going):
    table = on_ground("Hmmwv CAR 0305, TOW Hmmwv TOW 0304", **{going: True})
    assert costs(table, "CAR 0305 E", "TOW 0305 E", "CAR 0302 E") == [1, 1, 0.5]


@pytest.mark.parametrize("soft", [False, True])
def test_ff_22_frost_bears_a_truck_but_not_its_infantry(soft):
    table = on_ground("Truck LORRY 0305, US infantry FOOT 0304", frost=True, soft_targets=soft)
    assert costs(table, "LORRY 1005 E", "FOOT 1005 E") == [1, 3]


@pytest.mark.parametrize("winter", [{"deep_snow": True}, {"frost": True}, {"weather": "snow"}])
def test_ff_23_mud_does_not_come_in_winter(winter):
    with pytest.raises(ContentError, match="mud comes in spring or autumn"):
        battle("M1 TANK 0305", "T-72 FOE 1505", options={"mud": True} | winter)


def test_ff_23_snow_and_frost_combine():
    table = on_ground("M113 APC 0305", deep_snow=True, frost=True)
    assert costs(table, "APC 0305 E", "APC 1005 E") == [3, 1]


def test_few_25_two_dice_give_the_sky_its_range_and_its_bans():
    table, found = under("hourly", [3, 4]), []
    for dice in ((1, 1), (1, 2), (2, 2), (2, 3), (4, 5), (5, 5), (5, 6), (6, 6)):
        roll_opening_weather(table.board, table.give(*dice).record)
        flying = conditions.jets_can_fly, conditions.helicopters_can_fly
        found.append((table.flow.shared.visibility, sum(can(table.board, table.record) for can in flying)))
    assert found == [(3, 0), (2, 0), (7, 2), (43, 2), (43, 2), (14, 1), (3, 2), (1, 0)]


def test_few_25_the_weather_is_rolled_only_on_the_hour():
    table = under("hourly", [3, 4])
    assert table["FOE"].spotted
    assert not table.next_turn(dice=[2, 2])["FOE"].spotted
    assert table.next_turn().next_turn().flow.shared.sky == Sky.MIST
    assert table.next_turn(dice=[3, 4])["FOE"].spotted


@pytest.mark.parametrize(("dice", "flies"), [([3, 4], True), ([5, 5], False)])
def test_few_25_a_grounded_helicopter_neither_fires_nor_moves(dice, flies):
    table = under("hourly", dice, soviet="T-72 FOE 1505, Mi-24 HIND", arrivals=[6])
    table.put("HIND", table.map.hex("0905"))
    assert bool(table.until("soviet", FIRST).shots("HIND")) == flies
    assert ("HIND" in table.until("soviet", MOVE).options) == flies


def test_few_26_heavy_rain_is_mud_for_the_hour_but_not_for_a_hmmwv():
    table = under("hourly", [6, 6], us="M1 TANK 0305, Hmmwv CAR 0303").until("us", MOVE)
    assert costs(table, "TANK 0305 E", "CAR 0303 E") == [2, 1]
    assert costs(table.next_turn(dice=[3, 4]).until("us", MOVE), "TANK 0305 E") == [1]


def test_a_dummy_that_only_the_fog_hides_survives_a_written_position():
    options = {"weather": "fog", "fog": "double_blind"}
    table = battle("M1 TANK 2605, dummy 0305", "T-72 FOE 0605", woods="0305 0605", options=options)
    table.flow.shared.visibility = 3
    table.put("FOE", table.map.hex("1205"))
    table["DUMMY"].concealed = table["DUMMY"].seems_anonymous = False
    position = table.restored().game.view("us").to_dict()
    assert View.from_dict(position).to_dict() == position


def test_threat_ends_where_the_weather_ends_sight():
    def threat(dice):
        features = under("fog", dice, soviet="T-72 FOE 0905").until("us", MOVE).game.view("us").features()
        return features.units[0][list(hints_of(UnitRow)).index("threat")]

    assert threat([4]) == 0 < threat([5])
