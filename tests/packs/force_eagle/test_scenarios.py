"""Every scenario of Force Eagle's War, played."""

from collections import defaultdict
from itertools import pairwise

import pytest
from pettingzoo.test import api_test

import ty_env
from ty_env.scripts import ScriptPlayer

IDS = [id for id in ty_env.scenarios() if id.startswith("force_eagle.")]
FOR_THE_US = {"us": 1.0, None: 0.5, "soviet": 0.0}


def events_of(name, turns, **options):
    """Of the first turns of a game, with doctrine on both sides."""
    game, player = ty_env.Game(name, 0, options=options), ScriptPlayer("doctrine")
    while game.to_act and game.turn <= turns:
        game.apply(player.choose(game._battle.board, game.view(game.to_act)._record))
    return game, game.view(None).events()


def units_in(events, *kinds):
    return {event["unit"].get("id") for event in events if event["event"] in kinds}


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test.api_test")
@pytest.mark.parametrize("id", IDS)
def test_api_test_passes(id):
    api_test(ty_env.env(id), num_cycles=5)


def test_doctrine_plays_each_to_its_end_and_outscores_random_over_the_set():
    scores = []
    for id in IDS:
        game = ty_env.Game(id, 0)
        as_us, as_soviet = game.playout(("doctrine", "random"), 0), game.playout(("random", "doctrine"), 0)
        assert {as_us.ending, as_soviet.ending} <= {"terms", "points"}, id
        scores += [FOR_THE_US[as_us.winner], 1 - FOR_THE_US[as_soviet.winner]]
    assert sum(scores) / len(scores) > 0.7


def test_the_long_game_runs_its_102_turns_and_grades_both_sides():
    result = ty_env.Game("force_eagle.h1", 0).playout("doctrine", 0)
    assert result.turn == 102
    assert set(result.points) == set(result.grades) == {"us", "soviet"}


def test_few_34_a_variants_price_is_in_the_points():
    plain, priced = (
        ty_env.Game("force_eagle.h1", 0, options=options).playout("random", 0).points["us"]
        for options in ({}, {"variants": "U11"})
    )
    assert (plain % 5, (priced + 3) % 5) == (0, 0)


def test_doctrine_drops_its_rangers():
    _, events = events_of("force_eagle.t7", 3)
    assert len(units_in(events, "jumps")) >= 20


def test_doctrine_takes_tanks_over_the_wadi_by_its_bridges():
    game, events = events_of("force_eagle.t1", 2)
    ground, paths = game._battle.map, defaultdict(list)
    for event in events:
        if event["event"] in ("sets_up", "moves") and event["unit"]["type"] == "M1A1":
            paths[event["unit"]["id"]].append(ground.hex(event["hex"]))
    sides = {frozenset(pair) for pair in ground.wadis}
    crossings = [step for path in paths.values() for step in pairwise(path) if frozenset(step) in sides]
    assert crossings
    assert all(ground.is_routed(*step) for step in crossings)


def test_doctrine_calls_air_and_flies_it():
    _, events = events_of("force_eagle.t8", 4)
    assert any(event["event"] == "air_call" for event in events)
    assert units_in(events, "flies") & {"HOG1", "HOG2", "VIPER1", "VIPER2", "FROG1", "FROG2"}


@pytest.mark.parametrize("warp", ["W1", "W2", "W3"])
def test_few_37_the_visitors_arrive_on_one_side_on_turn_2(warp):
    _, events = events_of("force_eagle.t4" if warp == "W3" else "warthogs", 2, time_warp=warp)
    moves = [e for e in events if e["event"] == "moves" and e["unit"].get("id", "").startswith("W")]
    assert {event["turn"] for event in moves} == {2}
    assert len({event["side"] for event in moves}) == 1
