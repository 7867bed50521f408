import json
import random
import threading

import pytest

import ty_agents
import ty_env
from ty_agents import evaluate
from ty_agents.arena.suites import select_games
from ty_env.content import EIGHT, is_test_battle
from ty_env.scripts import script_names
from ty_env.simulation import finish

COUNTS = ("games", "wins", "draws", "losses", "forfeits")


class Shown:
    """A script that is shown views, as any other agent is."""

    def __init__(self, name):
        self.inner, self.seats = ty_agents.load(name), []

    def reset(self, side, seed):
        self.seats.append((side, seed))
        self.inner.reset(side, seed)

    def act(self, view):
        assert view.side == self.seats[-1][0]
        return self.inner.act(view)


def figures(results):
    return {key: results[key] for key in (*COUNTS, "score", "interval", "sides", "scenarios")}


def test_the_results_add_up_and_name_their_versions():
    results = evaluate("greedy", "random", games=6)
    assert json.loads(json.dumps(results)) == results
    assert tuple(results["scenarios"]) == EIGHT
    for parts in (results["scenarios"], results["sides"]):
        assert [sum(part[key] for part in parts.values()) for key in COUNTS] == [results[k] for k in COUNTS]
    assert results["games"] == 48 == results["wins"] + results["draws"] + results["losses"]
    assert results["score"] == (results["wins"] + results["draws"] / 2) / 48
    assert 0.5 < results["interval"][0] < results["score"] <= results["interval"][1]
    versions = results["versions"]
    assert versions["rules"] == ty_env.RULES_VERSION
    assert len(set(versions["data"].values())) == 8
    assert versions["agents"]["agent"] == {"name": "greedy", "version": ty_agents.load("greedy").version}


@pytest.mark.parametrize("name", script_names())
def test_compiled_games_equal_games_through_views(name):
    def final_digest(scenario, compiled):
        game, us, soviet = ty_env.Game(scenario, 3), ty_agents.load(name, 1), ty_agents.load("greedy", 2)
        if compiled:
            finish(game, us, soviet)
        while game.to_act:
            game.apply((us if game.to_act == "us" else soviet).act(game.view(game.to_act)))
        return game.digest()

    for scenario in (1, 4, 5):
        assert final_digest(scenario, compiled=True) == final_digest(scenario, compiled=False)


def test_an_object_plays_as_its_name_does():
    assert figures(evaluate(Shown("greedy"), "greedy", 1, 30)) == figures(evaluate("greedy", "greedy", 1, 30))


def test_both_seats_play_the_same_seeds():
    both, us, soviet = (
        evaluate("greedy", "doctrine", 1, games, side=side)
        for side, games in (("both", 39), ("us", 20), ("soviet", 20))
    )
    assert both["sides"] == us["sides"] | soviet["sides"]
    assert evaluate("greedy", "doctrine", 1, 40, seed=1)["sides"] != both["sides"]
    assert evaluate("doctrine", "greedy", 1, 40)["wins"] == both["losses"]


def test_the_pair_is_one_sample():
    """Against itself an agent wins one game of each pair, so the score is far surer than either seat's."""
    results = evaluate("greedy", "greedy", 1, 200)
    assert results["score"] == 0.5
    assert 0.47 < results["interval"][0] < 0.5 < results["interval"][1] < 0.53


def test_seats_share_no_instance_and_do_not_learn_the_dice_seed(tmp_path):
    agent = Shown("random")
    results = evaluate(agent, agent, 1, 6, seed=77, save_games=tmp_path)
    assert results["incidents"] == []
    assert [side for side, _ in agent.seats] == ["us", "soviet"] * 3
    dice = {json.loads(file.read_text())["seed"] for file in tmp_path.iterdir()}
    assert len(dice) == 3
    assert len({seed for _, seed in agent.seats} - {*map(int, dice), 77}) == 6


def test_saved_games_end_as_reported(tmp_path):
    results = evaluate("greedy", "doctrine", 1, 10, side="us", save_games=tmp_path / "games")
    for file in (tmp_path / "games").iterdir():
        assert ty_env.GameRecord(file).players == {"us": "greedy", "soviet": "doctrine"}
    winners = [ty_env.Game.load(file).result.winner for file in (tmp_path / "games").iterdir()]
    assert [len(winners), winners.count("us"), winners.count(None)] == [results[key] for key in COUNTS[:3]]


def test_results_do_not_depend_on_the_workers(player):
    def run(workers):
        return evaluate(player("Forgetful"), Shown("random"), 1, 16, workers=workers, time_limit=60)

    state = random.getstate()
    assert run(1) == run(2) == evaluate(player("Forgetful"), Shown("random"), 1, 16)
    assert random.getstate() == state


@pytest.mark.parametrize(
    ("name", "kind", "words"), [("Raises", "crash", "players.py, line"), ("Illegal", "illegal", "63")]
)
def test_a_fault_forfeits_that_game(name, kind, words, player):
    results = evaluate("random", player(name), 4, 4)
    assert (results["wins"], results["forfeits"], results["opponent_forfeits"]) == (4, 0, 4)
    assert {(each["agent"], each["kind"]) for each in results["incidents"]} == {(player(name), kind)}
    assert words in results["incidents"][0]["message"]


@pytest.mark.parametrize("answer", [None, "1", 1.0, -1, 2**70, [1, 2]])
def test_an_answer_that_is_no_action_forfeits(answer):
    agent = type("Odd", (), {"act": lambda self, view: answer})()
    assert [each["kind"] for each in evaluate(agent, "random", 4, 2)["incidents"]] == ["illegal"] * 2


def test_options_reach_the_game_and_the_versions():
    plain, blind = (evaluate("random", "random", 4, 2, options=o) for o in (None, {"fog": "double_blind"}))
    assert blind["options"] == {"fog": "double_blind"}
    assert plain["versions"]["data"] != blind["versions"]["data"]


def test_standard_v1_is_the_eight_and_thirty_test_battles():
    listed = select_games(None, "standard-v1", None, None, (), None, 1)
    ids = [battle.id for battle in listed.battles]
    assert (listed.suite, listed.seed) == ({"name": "standard-v1", "as_published": True}, 1987)
    assert tuple(ids[:8]) == EIGHT
    assert [is_test_battle(id) for id in ids[8:]] == [True] * 30
    assert listed.games == (200,) * 8 + (20,) * 30


def test_a_shortened_suite_says_so():
    results = evaluate("random", "random", suite="standard-v1", games=2)
    assert results["suite"] == {"name": "standard-v1", "as_published": False}
    assert {name: track["games"] for name, track in results["tracks"].items()} == {"eight": 16, "unseen": 60}


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"games": 0}, "games must be a whole number"),
        ({"games": 10**12}, "at most"),
        ({"seed": -1}, "seed must be a whole number"),
        ({"side": "nato"}, "us, soviet or both"),
        ({"workers": 0}, "workers must be a whole number"),
        ({"time_limit": float("nan")}, "time limit"),
        ({"scenario": []}, "at least one scenario"),
        ({"suite": "standart-v1"}, "did you mean 'standard-v1'"),
        ({"suite": "standard", "scenario": 1}, "either a suite or scenarios"),
    ],
)
def test_bad_terms_are_refused(terms, words):
    with pytest.raises(ValueError, match=words):
        evaluate("random", "random", **terms)


def test_an_object_that_cannot_be_copied_is_refused_for_workers():
    agent = Shown("random")
    agent.lock = threading.Lock()
    with pytest.raises(ValueError, match="workers=1"):
        evaluate(agent, "random", 1, 2, workers=2)
