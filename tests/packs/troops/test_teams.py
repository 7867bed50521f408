"""Fire teams, and weapons taken off their vehicles."""

import json
from collections import Counter

import pytest

from tests.packs.troops.kit import advised, check_positions, field, moving
from tests.rules.kit import FIRST, LAST, MOVE, side
from ty_env import Game
from ty_env.content import ContentError
from ty_env.engine.records.codes import MAX_UNITS, Status

FAR = "Soviet engineers FOE 2609"


def kinds(table):
    return {name: table.kind(table[name]) for name in table.indices if table[name].side == 0}


def test_ff_32_a_squad_is_two_teams_and_one_keeps_the_missile():
    us = side("US infantry Y11 0305, US infantry Y12 0305", reserve=False, whole_squads="Y12")
    table = field(us, "BTR CAR 0405, Soviet engineers FOE 0505", "fire_teams")
    assert kinds(table) == {"Y11": "Dragon fire team", "Y11M": "MG fire team", "Y12": "US infantry"}
    assert table.shots("Y11") == {"gun CAR", "missile CAR"}
    assert table.shots("Y11M") == {"gun FOE"}


def test_ff_32_both_teams_fit_one_carrier_and_no_more():
    table = moving("M113 APC 0305 + US infantry Y11, US infantry Y12 0305", FAR, "fire_teams").do("APC")
    assert (table.state("Y11"), table.state("Y11M")) == ("riding", "riding")
    assert not {"Y12", "Y12M"} & table.options
    check_positions(table.do("dismount", "Y12M", "E"))
    assert sorted(table.at(name) for name in ("Y11", "Y11M", "Y12M")) == ["0305", "0405", "0405"]
    aboard = next(name for name in ("Y11", "Y11M") if table.state(name) == "riding")
    table.stop().do(aboard, "dismount")
    assert (table.state(aboard), table["APC"].partner) == ("unhurt", table.indices["Y12M"])


@pytest.mark.parametrize(
    ("dice", "states"), [([3], {"unhurt"}), ([1, 3, 4], {"unhurt", "destroyed"}), ([1, 6, 6], {"destroyed"})]
)
def test_ff_32_each_team_leaves_a_stricken_carrier(dice, states):
    table = field("M113 APC 0305 + US infantry Y11", "BTR FOE 0605", "fire_teams").until("soviet", FIRST)
    table.fire("FOE gun APC", dice=dice)
    assert {table.state("Y11"), table.state("Y11M")} == states
    check_positions(table)


def test_ff_32_a_sample_seats_both_teams_in_an_anonymous_carrier():
    soviet = side("BTR CAR 2005 + Soviet infantry MEN", reserve=False)
    table = field("M1 TANK 0305", soviet, "fire_teams", concealment=True, woods="2005")
    guessed = table.game.view("us").sample(0)._record.units[MAX_UNITS : MAX_UNITS + 3]
    assert sorted(unit.status for unit in guessed) == [Status.ON_MAP, Status.RIDING, Status.RIDING]
    assert {unit.hex for unit in guessed} == {table["CAR"].hex}


@pytest.mark.parametrize(
    "squad", ["US infantry", "US rifle squad", "British infantry", "Soviet infantry", "BMD squad"]
)
def test_ff_32_the_teams_keep_the_squads_rockets_and_sights(squad):
    us = side(f"{squad} Y11 0305, {squad} Y12 0305", whole_squads="Y12")
    table = field(us, FAR, "fire_teams")
    rifles, guns, whole = (table.board.kinds[table[name].kind].gear for name in ("Y11", "Y11M", "Y12"))
    for key in ("gun_load", "missile_load", "law", "infrared", "starlight", "flare_launcher"):
        assert getattr(rifles, key) == getattr(whole, key), key
    assert guns.infrared == whole.infrared


def test_ff_32_a_position_of_release_0_1_calls_soviet_teams_by_the_western_names():
    game = field("M1 TANK 0305", "Soviet infantry MEN 2609", "fire_teams").game
    position = game.view(None).to_dict()
    old = json.dumps(position).replace("RPG fire team", "Fire team").replace("Soviet MG fire", "MG fire")
    assert json.loads(old) != position
    assert Game.from_dict(json.loads(old), 5, scenario=game._battle).digest() == game.clone(5).digest()


def test_ff_32_whole_squads_must_be_troops():
    with pytest.raises(ContentError, match="no troop has the ID Y19"):
        field(side("US infantry Y11 0305", whole_squads="Y19"), FAR, "fire_teams")


@pytest.mark.parametrize(
    ("formation", "counters"),
    [
        ("US mechanised platoon", {"M113": 4, "Dragon fire team": 3, "MG fire team": 3, "MG team": 1}),
        ("US light platoon", {"Fire team": 3, "MG fire team": 3, "MG team": 2, "Dragon team": 3}),
        ("US airborne platoon", {"Fire team": 3, "MG fire team": 3, "MG team": 2, "Dragon team": 2}),
        ("Soviet motor rifle platoon", {"BMP-1": 3, "RPG fire team": 3, "Soviet MG fire team": 3}),
        ("Soviet airborne platoon", {"BMD": 3, "RPG fire team": 3, "Soviet MG fire team": 3}),
    ],
)
def test_ff_33_platoons_split_into_teams_that_their_own_vehicles_carry(formation, counters):
    force = {"formations": [formation], "enter": "west edge"}
    table = field(side("", reserve=False, forces={"platoon": force}), FAR, "fire_teams")
    assert Counter(kinds(table).values()) == counters
    walking = {name for name in kinds(table) if table[name].category == 1 and table.state(name) != "riding"}
    assert bool(walking) == ("Dragon team" in counters)


@pytest.mark.parametrize("kind", ["M150", "ITV"])
def test_ff_35_the_team_takes_the_vehicles_weapon_until_it_remounts(kind):
    table = moving(f"{kind} CAR 0305", "T-72 FOE 1505", "dismount_weapons")
    assert table.state("CARW") == "absent"
    table.drive("CAR", "dismount_weapon")
    check_positions(table)
    assert (table.state("CARW"), table["CAR"].spent) == ("unhurt", 2)
    table.stop().next_turn().until("us", FIRST)
    assert table.shots("CARW") == {"missile FOE"}
    assert not table.shots("CAR")
    assert "CARW" not in table.until("us", MOVE).options
    table.drive("CAR", "remount_weapon")
    check_positions(table)
    assert table.state("CARW") == "absent"
    assert "dismount_weapon" not in table.stop().options
    assert table.next_turn().until("us", FIRST).shots("CAR") == {"missile FOE"}


@pytest.mark.parametrize(("hex", "fires"), [("0305", True), ("0306", False)])
def test_ff_35_a_machine_gun_needs_men(hex, fires):
    table = moving(f"M113 CAR 0305, US infantry MEN {hex}", "Soviet infantry FOE 0505", "dismount_weapons")
    table.move("CAR", "dismount_weapon").until("us", LAST)
    assert bool(table.shots("CARW")) == fires
    assert not table.shots("CAR")


def test_ff_35_a_tank_without_its_crew_fires_and_cannot_move():
    table = moving("T-62 TANK 0305", "BTR FOE 0905", "dismount_weapons").move("TANK", "dismount_weapon")
    assert table.until("us", LAST).shots("TANK") == {"gun FOE"}
    table.next_turn().until("us", MOVE).drive("TANK")
    assert table.options == {"pass", "remount_weapon"}
    assert table.drive("remount_weapon", "E").at("TANK") == "0405"


def test_ff_35_an_unseen_team_is_never_guessed_onto_the_map():
    table = field("M1 TANK 0305", "T-62 FOE 2005", "dismount_weapons", concealment=True, woods="2005")
    for seed in range(4):
        guessed = table.game.view("us").sample(seed)._record.units[MAX_UNITS : MAX_UNITS + 3]
        assert {table.kind(unit): unit.status for unit in guessed}["Dismounted MG"] == Status.ABSENT


def test_ff_35_doctrine_sets_down_against_a_close_enemy_and_takes_up_when_it_is_gone():
    table = field("M1 TANK 0305", "BRDM-2 CAR 0505", "dismount_weapons", woods="0505")
    assert advised(table.until("soviet", MOVE).drive("CAR")) == "dismount_weapon"
    table.move("dismount_weapon").kill("TANK").next_turn().until("soviet", MOVE)
    assert advised(table.drive("CAR")) == "remount_weapon"
