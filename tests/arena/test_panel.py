import json
from pathlib import Path

import pytest

import ty_agents
from ty_agents.agent import version_of
from ty_agents.arena.comparison import compare
from ty_agents.arena.matchups import against_each_in_turn, schedule
from ty_agents.arena.suites import SUITES, select_games
from ty_agents.cli import main
from ty_agents.learn.recipe import Recipe, read_recipe
from ty_agents.panel import HELD_OUT, MEMBERS
from ty_env.content import is_test_battle

ROOT = Path(__file__).parents[2]


def test_the_panel_is_frozen():
    assert {name: version_of(ty_agents.load(name)) for name in MEMBERS} == MEMBERS


def test_the_panels_members_play_in_turn_and_the_worst_is_named():
    results = ty_agents.evaluate("doctrine", "Panel", "to_the_rescue", 4 * len(MEMBERS), list_games=True)
    assert results["opponent"] == "panel"
    assert list(results["opponents"]) == list(MEMBERS)
    for name, found in results["opponents"].items():
        games = [game for game in results["outcomes"] if game["opponent"] == name]
        assert sorted(game["side"] for game in games) == ["soviet", "soviet", "us", "us"]
        assert (found["score"], found["version"]) == (sum(game["score"] for game in games) / 4, MEMBERS[name])
    scores = [found["score"] for found in results["opponents"].values()]
    assert results["score"] == pytest.approx(sum(scores) / len(scores))
    assert results["worst"] == results["opponents"][results["worst"]["name"]]
    assert results["worst"]["score"] == min(scores) < max(scores)


def test_standard_v2_gives_every_member_as_many_games_of_every_battle():
    suite = SUITES["standard-v2"]
    assert len(suite.panel) >= 8
    for track in suite.tracks.values():
        games = against_each_in_turn(schedule([track.games] * 2, [[(0, 1), (1, 0)]]), len(suite.panel))
        seats = [(game.battle, *game.seats) for game in games]
        assert {seats.count(each) for each in seats} == {track.games // (2 * len(suite.panel))}
    unseen = suite.tracks["unseen"].scenarios
    assert all(map(is_test_battle, unseen))
    assert not set(unseen) & set(SUITES["standard-v1"].tracks["unseen"].scenarios)


@pytest.mark.parametrize("against_panel", [True, False])
def test_standard_v2_is_as_published_only_against_the_panel(against_panel):
    selection = select_games(None, "standard.eight", None, None, (), None, 1, against_panel)
    assert selection.suite == {"name": "standard-v2.eight", "as_published": against_panel}


def test_the_command_needs_no_opponent_for_a_suite_with_a_panel(capfd):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["evaluate", "random", "--workers", "1", "--games", "2", *arguments])
        return stop.value.code, *capfd.readouterr()

    code, text, _ = run("--suite", "standard-v2.eight")
    assert not code
    assert all(words in text for words in ("random (1) against panel", "against champion:1", "lowest score"))
    code, _, error = run("--suite", "standard-v1")
    assert code
    assert "name an opponent" in error


def test_compare_and_recipes_take_the_panel():
    results = compare(["greedy"], "panel", "to_the_rescue", 2)
    assert json.dumps(results["versions"]["agents"]["opponent"]) == '{"name": "panel", "version": "1"}'
    stages = [{"kind": "ppo", "opponents": {"panel": len(MEMBERS), "greedy": 1}}]
    keys = {"steps": 9, "stages": stages, "report": {"opponents": "panel"}}
    recipe = Recipe.read(Recipe.FORMAT.heading() | keys, "recipe")
    assert recipe.opponents(recipe.stages[0]) == dict.fromkeys(MEMBERS, 1) | {"greedy": 2}
    assert recipe.report.opponents == tuple(MEMBERS)


@pytest.mark.parametrize("file", sorted((ROOT / "configs").glob("*.yaml")), ids=lambda file: file.name)
def test_no_shipped_recipe_meets_a_held_out_member(file):
    recipe = read_recipe(file)
    met = {name for stage in recipe.stages for name in (*recipe.opponents(stage), stage.teacher)}
    met |= {*recipe.opponents_in(recipe.trials), recipe.start_from}
    # `planner` plays every style.
    assert not met & {*HELD_OUT, "planner"}
