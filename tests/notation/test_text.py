"""The briefing, the situation and the single choices in words."""

import re

import pytest

import ty_env
from tests.notation.playing import SMALL_WAR, moments
from ty_env.content import EIGHT, load_battle, pack_options
from ty_env.text.places import whereabouts


def line_of(text, start):
    (line,) = (line for line in text.splitlines() if line.startswith(start))
    return line


@pytest.mark.parametrize("scenario", [*EIGHT, "first_blood.air_support", "generated.small.1"])
def test_a_briefing_has_the_goal_the_platoons_and_every_type_in_the_battle(scenario):
    game = ty_env.Game(scenario, 0)
    types = {unit["type"] for unit in game.view(None).to_dict()["units"]} - {"dummy"}
    for side in ("us", "soviet"):
        text = ty_env.briefing(scenario, side)
        assert game.battle.goal in text
        assert all(f"- {each['name']}: " in text for each in game.view(side).platoons())
        assert all(f"\n- {name}: " in text.partition("## Unit values")[2] for name in types)


@pytest.mark.parametrize("packs", [(), ("house",), ("fire_team",)], ids=str)
def test_a_guns_last_range_is_the_last_at_which_the_engine_allows_a_shot(packs):
    bands = re.search(r"gun ([\d./ ]+)", line_of(ty_env.briefing(4, "us", packs=packs), "- T-72:"))[1]
    farthest = int(bands.rpartition("/")[2])
    assert ty_env.odds("T-72", "M113", farthest, packs=packs)
    assert not ty_env.odds("T-72", "M113", farthest + 1, packs=packs)


def test_a_briefing_follows_the_options_and_the_users_tables(tmp_path):
    (tmp_path / "units.csv").write_text("type,gun,gun_range\nM1,30,4\n")
    options = {"unit_table": tmp_path / "units.csv", "command_control": True, "fog": "double_blind"}
    plain, changed = ty_env.briefing(4, "us"), ty_env.briefing(4, "us", options=options)
    assert "gun 60/2 30/4 15/8," in line_of(changed, "- M1:")
    for words in ("from every leader", "last seen"):
        assert (words in plain, words in changed) == (False, True)
    assert "road 0.5, trail 1, woods 2" in plain.replace("town 2, ", "")
    assert ("night" in plain, "night in turns 1 to 20" in ty_env.briefing(3, "us")) == (False, True)


def test_a_briefing_follows_the_rule_packs():
    text = ty_env.briefing(4, "us", packs=["house"], options={"mud": True})
    assert "die 1-4" in ty_env.briefing(4, "us")
    assert "die 1-4" not in text
    assert "clear 2" in line_of(text, "- Movement points")
    assert "clear 1d6/2d6" in text
    on = [name for name, about in pack_options().items() if about["packs"].get("house")]
    assert all(re.search(rf"^- {name}\b", text, re.MULTILINE) for name in on)
    assert not re.search(r"[A-Z]{2,}-\d+:", text.partition("optional rules")[2])


def test_a_side_is_told_its_own_mission_and_purchase():
    view = ty_env.Game("generated.small.1", 0).view("us")
    assert ty_env.briefing(view) == ty_env.briefing("generated.small.1", "us")
    assert (
        view.to_dict()["sides"]["us"]["mission"].split("_")[0]
        in line_of(ty_env.briefing(view), "Your secret").lower()
    )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (lambda game: (1,), "give the side"),
        (lambda game: (1, "nato"), "nato"),
        (lambda game: (game.view(None),), "own view"),
        (lambda game: (game.view("us"), "soviet"), "own view"),
    ],
)
def test_a_briefing_needs_a_side(arguments, words):
    with pytest.raises(ValueError, match=words):
        ty_env.briefing(*arguments(ty_env.Game(1, 0)))


def skirmish(fog="table"):
    units = [
        {"side": "us", "id": "Y22", "hex": "1109"},
        {"side": "us", "id": "Y66", "status": "destroyed"},
        {"side": "soviet", "type": "T-62", "id": "711", "hex": "1209", "damaged": True},
        {"side": "soviet", "id": "R01", "hex": "2030", "anonymous": True},
    ]
    clock = {"turn": 2, "phase": "first_attacks", "phasing": "us", "first": "us"}
    return ty_env.Game.from_dict(clock | {"units": units}, 1, scenario=load_battle(2, options={"fog": fog}))


def test_the_situation_has_the_clock_platoons_contacts_and_losses():
    view = skirmish().view("us")
    text, (platoon,) = view.text(), view.platoons()
    map = view.battle.map
    assert text.startswith("Turn 2 of 8")
    assert f"- {platoon['name']}, {whereabouts(map, map.hex('1109'))}: 1 M1 in 1109" in text
    assert re.search(r"1 T-62 in 1209 \(.*damaged", text)
    assert "1 unidentified in 2030" in text
    assert "Destroyed: 1 M1" in text
    assert "2030" not in skirmish("double_blind").view("us").text()
    with pytest.raises(ValueError, match="umpire"):
        skirmish().view(None).text()


def test_a_place_is_told_by_distance_and_bearing():
    map = load_battle(4).map
    (hill,) = map.place("Hill 205").hexes
    assert whereabouts(map, hill) == "at Hill 205"
    assert whereabouts(map, hill - 1) == "1 hex W of Hill 205"
    assert whereabouts(map, hill + 2 * map.width) == "2 hexes S of Hill 205"


def test_a_shot_says_the_engines_chances():
    game = skirmish()
    game.apply(game.view("us").action({"do": "choose_firer", "unit": "Y22"}))
    view = game.view("us")
    kill = view.features().action_rows[-1, ty_env.layout.FEATURES["actions"].index("kill")]
    assert kill > 0
    assert f"[{kill:.0%} to destroy" in line_of(view.text(choices=True), f"{view.legal_actions()[-1]}. ")


def test_every_decision_has_its_choices_and_a_move_says_its_cover_and_threat():
    notes = set()
    for game in moments(SMALL_WAR, "table", 0)[:-1]:
        view = game.view(game.to_act)
        lines = view.text(choices=True).splitlines()[-len(view.legal_actions()) :]
        for action, line in zip(view.legal_actions(), lines, strict=True):
            assert line.startswith(f"{action}. {view.describe(action)}")
            if (order := view.order(action))["do"] == "move":
                map = view.battle.map
                assert ("woods" in line) == (map.terrain[map.hex(order["hex"])] == 1)
                notes.add(re.search(r"cover.*threat (\d+\.\d)", line)[1])
    assert len(notes) > 1
