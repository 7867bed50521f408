import pytest

from tests.packs.support.kit import advice, small
from tests.rules.kit import MOVE, side
from ty_env import View
from ty_env.content import ContentError
from ty_env.content.maps.map_file import map_from_document
from ty_env.content.maps.sheets import join
from ty_env.engine.features.rows import Cell
from ty_env.engine.packs.night.records import Sky
from ty_env.engine.records.fields import hints_of

WEST_HALF = ["around 0101-0505"]
FLAT = "....\n....\n....\n...."


def ravine(soviet, kind="wadis", roads=(), **options):
    """The barrier runs from north to south between columns 05 and 06."""
    ground = {kind: WEST_HALF, "roads": roads}
    table = small("M113 FAR enters", side(soviet), {"wadis_cliffs": True} | options, ground=ground)
    return table.until("soviet", MOVE)


def test_hexsides_are_written_as_pairs_or_as_the_rim_of_an_area():
    sheet = map_from_document(
        {"terrain": FLAT, "wadis": ["around 0101"], "cliffs": ["0202/0102, 0202 / 0302"]}
    )
    assert (sheet.wadis, sheet.cliffs) == ({(0, 1), (0, 4)}, {(4, 5), (5, 6)})
    assert sheet.barrier_lines()[0] == "Wadis between: 0101/0201 0101/0102"
    assert map_from_document(sheet.to_document()) == sheet
    assert join([[sheet], [sheet]]).wadis == {(0, 1), (0, 4), (16, 17), (16, 20)}


@pytest.mark.parametrize(
    ("line", "fault"), [("0101/0301", "do not touch"), ("0101", "not a hexside"), ("around", "names no hex")]
)
def test_a_bad_hexside_is_named(line, fault):
    with pytest.raises(ContentError, match=fault):
        map_from_document({"terrain": FLAT, "wadis": [line]})


def test_few_1_a_wadi_bars_vehicles_but_for_a_road():
    assert min(ravine("T-72 TANK 0603").do("TANK").hexes) == "0601"
    table = ravine("T-72 TANK 0603", roads=["0703 0403"]).move("TANK", "W")
    assert (table.at("TANK"), table["TANK"].spent) == ("0503", 1)


def test_few_1_with_the_option_off_a_wadi_is_scenery():
    assert "W" in ravine("T-72 TANK 0603", wadis_cliffs=False).do("TANK").options


def test_few_1_a_troop_spends_its_whole_move():
    table = ravine("Soviet infantry SQUAD 0703", roads=["0803 0603"])
    assert "0503" not in table.copy().do("SQUAD").hexes
    table.drive("SQUAD", "W")
    assert (table.at("SQUAD"), "E" in table.options, "W" in table.options) == ("0603", True, False)
    table.stop().next_turn().until("soviet", MOVE).move("SQUAD", "W")
    assert table.at("SQUAD") == "0503"


@pytest.mark.parametrize("soft", [False, True])
def test_few_1_a_motorcycle_pays_three_more_and_a_truck_cannot_cross(soft):
    table = ravine("Motorcycle BIKE 0603, Truck LORRY 0604", soft_targets=soft)
    assert "W" not in table.copy().do("LORRY").options
    assert table.drive("BIKE", "W")["BIKE"].spent == 2 * (1 + 3)


def test_few_1_heavy_rain_shuts_all_but_the_bridges():
    table = ravine("Soviet infantry SQUAD 0603, Soviet infantry OTHER 0605", roads=["0705 0405"])
    table.flow.shared.sky = Sky.HEAVY_RAIN
    assert "W" not in table.copy().do("SQUAD").options
    assert "W" in table.do("OTHER").options


def test_few_2_only_rangers_on_foot_climb_a_cliff():
    table = ravine("Ranger RANGER 0603, Soviet infantry SQUAD 0603, Motorcycle BIKE 0603", "cliffs")
    climbs = {name: "W" in table.copy().do(name).options for name in ("RANGER", "SQUAD", "BIKE")}
    assert climbs == {"RANGER": True, "SQUAD": False, "BIKE": False}


@pytest.mark.parametrize("kind", ["90mm team", "60mm mortar", "81mm mortar"])
def test_few_2_the_rangers_weapon_teams_climb_too(kind):
    assert ravine(f"{kind} TEAM 0603", "cliffs").move("TEAM", "W").at("TEAM") == "0503"


@pytest.mark.parametrize(("rangers", "climbers"), [(True, {"SAM", "BIKE"}), (False, set())])
def test_few_2_a_force_of_rangers_climbs_with_all_but_its_hmmwvs(rangers, climbers):
    units = {"Stinger": "SAM", "Motorcycle": "BIKE", "Hmmwv": "CAR"}
    force = {"units": units, "set_up": "0603", "loading": "on foot", "rangers": rangers}
    soviet, options = side("", forces={"raid": force}), {"wadis_cliffs": True, "soft_targets": True}
    table = small("M113 FAR enters", soviet, options, ground={"cliffs": WEST_HALF}).until("soviet", MOVE)
    assert {name for name in units.values() if "W" in table.copy().do(name).options} == climbers


def test_few_8_a_bridge_is_laid_for_half_a_move_and_crossed_for_nothing():
    table = ravine("AVLB LAYER 0603, T-72 TANK 0603").drive("LAYER", "bridge")
    assert table.options == {"W", "NW", "SW"}
    assert table.do("W")["LAYER"].spent == table.board.kinds[table["LAYER"].kind].movement
    assert table.tokens("us") == [("wadi_bridge", "0503", 0)]
    table.stop().kill("LAYER").drive("TANK")
    assert table.options & {"W", "NW", "SW"} == {"W"}
    assert table.drive("W")["TANK"].spent == 2


def test_few_8_a_bridge_is_lifted_from_either_bank():
    table = ravine("AVLB LAYER 0603").move("LAYER", "bridge", "W", "W")
    table.next_turn().until("soviet", MOVE).drive("LAYER", "bridge")
    assert (table.at("LAYER"), table["LAYER"].bridge, table.tokens()) == ("0503", 1, [])


def test_few_8_a_cliff_takes_no_bridge():
    assert "bridge" not in ravine("AVLB LAYER 0603", "cliffs").do("LAYER").options


def test_the_choice_of_a_wadi_survives_being_written_down():
    view = ravine("AVLB LAYER 0603").drive("LAYER", "bridge").game.view("soviet")
    assert list(View.from_dict(view.to_dict()).legal_actions()) == list(view.legal_actions())
    assert "to the west" in " ".join(view.describe(action) for action in view.legal_actions())


def test_the_way_to_the_goal_goes_round_by_the_bridge():
    table = ravine("T-72 TANK 0603", roads=["0601 0501"])
    cost = {hex: table.board.goal_cost[table.map.hex(hex)] for hex in ("0503", "0603", "0601")}
    assert cost == {"0503": 8, "0603": 15, "0601": 11}


@pytest.mark.parametrize(
    ("soviet", "roads"), [("T-72 TANK 0705", ["0601 0501"]), ("T-72 TANK 0905, AVLB LAYER 0801", [])]
)
def test_doctrine_crosses_a_wadi_by_road_or_by_bridgelayer(soviet, roads):
    table = ravine(soviet, roads=roads)
    while table.game.to_act and table.at("TANK") >= "06":
        table.do(advice(table)) if table.flow.phasing else table.decline()
    assert table.at("TANK") < "06"


def test_the_barrier_plane_shows_hexsides_that_are_shut():
    table = ravine("T-72 TANK 0603", roads=["0601 0501"])
    planes = table.game.view("soviet").observation("planes")["planes"]
    plane = planes[list(hints_of(Cell)).index("barrier")]
    assert (plane[2, 5], plane[0, 5], plane[2, 7]) == pytest.approx((3 / 6, 1 / 6, 0))
