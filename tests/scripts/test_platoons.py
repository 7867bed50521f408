"""How forces divide into platoons, and how a `Commander` takes orders."""

import copy
import json
import pickle

import pytest

import ty_agents
import ty_env
from ty_env import Commander, ContentError, Game, View
from ty_env.content import EIGHT, battle_from_document
from ty_env.content.shipped import base_ids
from ty_env.platoons import ORDERS
from ty_env.scripts import ScriptPlayer
from ty_env.terms import SIDES

TANKS = "1st tank company/1"
IN_PLAY = ("unplaced", "waiting", "awaited", "on_map", "riding")


def by_id(view):
    units = {unit["row"]: unit for unit in view.to_dict()["units"] if unit["side"] == view.side}
    return {each["name"]: sorted({units[row]["id"] for row in each["units"]}) for each in view.platoons()}


def played(game, players, turns=99):
    actions = []
    while game.to_act and game.turn <= turns:
        actions.append(players[game.to_act].act(game.view(game.to_act)))
        game.apply(actions[-1])
    return actions


def own_platoons(**platoons):
    return battle_from_document({"based_on": "first_blood", "soviet": {"platoons": platoons}})


@pytest.mark.parametrize("scenario", [*base_ids(), "generated.small.1", "generated.large.2"])
def test_every_unit_in_play_is_in_one_platoon_also_in_a_position_read_back(scenario):
    game, doctrine = Game(scenario, 0), ScriptPlayer("doctrine")
    for turns in (-1, 2):
        played(game, dict.fromkeys(SIDES, doctrine), turns)
        for side in SIDES:
            view = game.view(side)
            position, platoons = json.loads(json.dumps(view.to_dict())), view.platoons()
            own = [unit for unit in position["units"] if unit["side"] == side]
            listed = sorted(row for platoon in platoons for row in platoon["units"])
            assert listed == [unit["row"] for unit in own if unit["status"] in IN_PLAY]
            assert len({platoon["name"].casefold() for platoon in platoons}) == len(platoons)
            assert View.from_dict(position).platoons() == view.sample(1).view(side).platoons() == platoons


def test_a_listed_force_divides_by_formation_and_id():
    game = Game("first_blood", 0)
    us, soviet = (by_id(game.view(side)) for side in SIDES)
    assert us["Team Yankee tanks/HQ"] == ["Y55", "Y66"]
    assert us["Team Yankee mech"] == ["Y11", "Y12", "Y13", "Y14"]
    assert len(us["dummies"]) == 4
    assert soviet["1st tank company/HQ"] == ["101"]
    assert soviet[TANKS] == ["111", "112", "113"]


def test_ids_that_number_no_platoon_give_way_to_the_type():
    assert {"support/ZSU-23-4", "support/BTR"} <= set(by_id(Game("first_blood", 0).view("soviet")))
    assert by_id(Game("langen_gap", 0).view("soviet"))["Tank battalion/HQ"] == ["001"]


def test_a_variant_adds_and_removes_the_platoons_of_its_file(tmp_path):
    file = tmp_path / "named.yaml"
    file.write_text(
        "based_on: first_blood\nsoviet: {platoons: {Left: 111, Right: 112}}\n"
        "variants: {other: {soviet: {platoons: {Left: ~, Rear: 111 113}}}}\n"
    )
    platoons = by_id(Game(f"{file}#other", 0).view("soviet"))
    assert [platoons.get(name) for name in ("Left", "Right", "Rear")] == [None, ["112"], ["111", "113"]]


def test_a_bought_force_divides_into_the_platoons_that_were_bought():
    game = Game("generated.medium.3", 0)
    for side in SIDES:
        for name, ids in by_id(game.view(side)).items():
            if name[-1].isdigit() and name.startswith("company"):
                assert {id[:2] for id in ids} == {name[8] + name[10]}
                assert 2 <= len(ids) <= 6
    assert by_id(game.view("soviet"))["company 1/HQ"] == ["101"]


def test_units_that_are_listed_by_count_make_platoons_of_their_sides_size():
    forces = {
        "us": {"forces": {"a": {"units": {"M1": 6}}}},
        "soviet": {"forces": {"b": {"units": {"T-72": 6}}}},
    }
    terms = {"map": "map 1", "attacker": "us", "victory": {"goals": [{"clear": "Eschbach"}]}}
    game = Game(battle_from_document(terms | forces), 0)
    sizes = {each["name"]: len(each["units"]) for side in SIDES for each in game.view(side).platoons()}
    assert sizes == {"a/M1": 4, "a/M1 2": 2, "b/T-72": 3, "b/T-72 2": 3}


def test_a_scenario_names_its_own_platoons_and_the_rest_stay_as_they_were():
    view = Game(own_platoons(Vanguard="111 112 511"), 0).view("soviet")
    platoons = by_id(view)
    assert (platoons["Vanguard"], platoons[TANKS]) == (["111", "112", "511"], ["113"])
    assert [len(each["units"]) for each in view.platoons() if each["name"] == "Vanguard"] == [4]
    assert View.from_dict(view.to_dict()).platoons() == view.platoons()


@pytest.mark.parametrize(
    ("platoons", "fault"),
    [
        ({"A": "111 119"}, "soviet.platoons.A: no unit has the ID 119"),
        ({"A": "111", "B": "111-113"}, "soviet.platoons.B: 111 is already in A"),
        ({"A": 3}, "no unit has the ID 3"),
        ({"A 1": "111", "a-1": "112"}, "needs a name of its own"),
    ],
)
def test_a_scenarios_faulty_platoons_are_refused(platoons, fault):
    with pytest.raises(ContentError, match=fault):
        own_platoons(**platoons)


@pytest.mark.parametrize("scenario", [*EIGHT, "generated.small.1"])
def test_a_commander_without_orders_plays_as_doctrine(scenario):
    commander, doctrine = ty_agents.Commander(seed=5), ScriptPlayer("doctrine", 5)
    ours, theirs = (played(Game(scenario, 1), dict.fromkeys(SIDES, it), 3) for it in (commander, doctrine))
    assert ours == theirs
    assert commander.delegated_decisions == len(ours)


def soviet_actions(commander):
    return played(Game("first_blood", 1), {"us": ScriptPlayer("doctrine"), "soviet": commander}, 2)


def test_auto_and_reset_cancel_an_order():
    cancelled, reset, ordered = Commander(), Commander(), Commander()
    for commander in (cancelled, reset, ordered):
        commander.see(Game("first_blood", 1).view("soviet"))
        commander.order(TANKS, "advance", at="Eschbach")
    cancelled.order(TANKS, "auto")
    reset.reset("soviet", 0)
    assert cancelled.orders == reset.orders == {}
    assert soviet_actions(cancelled) == soviet_actions(reset) == soviet_actions(Commander())
    assert soviet_actions(ordered) != soviet_actions(Commander())


@pytest.mark.parametrize(
    ("order", "fault"),
    [
        (("1st tank compny/1", "hold"), f"no platoon '1st tank compny/1'; did you mean '{TANKS}'"),
        (("Team Yankee mech", "hold"), "no platoon 'Team Yankee mech'"),
        ((TANKS, "asault"), "no order 'asault'; did you mean 'assault'"),
        ((TANKS, "hold", "Eshbach"), "no place 'eshbach' on this map; did you mean 'Eschbach'"),
        ((TANKS, "hold", "9999"), "hex 9999 is off the map"),
        ((TANKS, "hold", 1.5), "a place is a name"),
        ((3, "hold"), "a platoon is named by text"),
    ],
)
@pytest.mark.parametrize("has_seen", [True, False])
def test_a_faulty_order_is_refused_and_the_old_one_stands(order, fault, has_seen):
    commander, view = Commander(), Game("first_blood", 1).view("soviet")
    commander.order(TANKS.upper(), "Advance", at="eschbach")
    if has_seen:
        commander.see(view)
    with pytest.raises(ValueError, match=fault):
        (commander.order(*order), commander.see(view))
    commander.see(view)
    assert commander.orders == {TANKS: {"order": "advance", "at": "eschbach"}}


def test_an_order_that_does_not_fit_the_next_battle_is_dropped_with_an_error():
    commander = Commander()
    commander.see(Game("first_blood", 1).view("soviet"))
    commander.order(TANKS, "advance", at="Eschbach")
    commander.order("1st tank company/2", "hold")
    with pytest.raises(ValueError, match="no place 'eschbach'"):
        commander.see(Game("warthogs", 1).view("soviet"))
    assert list(commander.orders) == ["1st tank company/2"]


def test_a_copy_of_a_commander_keeps_its_orders():
    commander = Commander()
    commander.order(TANKS, "assault", at=1109)
    commander.support("Eschbach")
    commander.see(Game("first_blood", 1).view("soviet"))
    twins = copy.deepcopy(commander), pickle.loads(pickle.dumps(commander))
    assert soviet_actions(twins[0]) == soviet_actions(twins[1]) == soviet_actions(commander)
    assert twins[1].supported == "Eschbach"


@pytest.mark.parametrize("fog", ["table", "double_blind"])
@pytest.mark.parametrize("scenario", ["first_blood.air_support", "race_to_the_bridge", "generated.small.4"])
def test_any_orders_give_a_legal_game_that_replays_from_its_record(scenario, fog, tmp_path):
    game, commanders = Game(scenario, 2, options={"fog": fog}), {side: Commander() for side in SIDES}
    ground, count = game.battle.map, 0
    while game.to_act:
        for side, commander in commanders.items():
            commander.see(view := game.view(side))
            for count, platoon in enumerate(view.platoons(), count + 1):  # noqa: B020
                at = ground.label(count * 97 % ground.size) if count % 5 else None
                commander.order(platoon["name"], ORDERS[count % len(ORDERS)], at)
                commander.support(at)
        played(game, commanders, game.turn)
    game.save(tmp_path / "game.json")
    assert Game.load(tmp_path / "game.json").digest() == game.digest()


def test_the_umpire_has_no_platoons():
    with pytest.raises(ValueError, match="umpire"):
        ty_env.Game(1, 0).view(None).platoons()
