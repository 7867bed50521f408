"""Agents that play one side, fit only some battles, or leave decisions to a script."""

import csv
import shlex

import numpy as np
import pytest

import ty_env
from ty_agents import evaluate, load, tournament
from ty_agents.baselines.search import Search
from ty_agents.loading import BySide
from ty_agents.protocol.advice import check_fit


class Limited:
    """It plays as `doctrine` does."""

    version = "1"

    def __init__(self, *sides):
        self.sides, self.name, self.inner = sides, "+".join(sides), load("doctrine")

    def reset(self, side, seed):
        assert side in self.sides
        self.inner.reset(side, seed)

    def act(self, view):
        return self.inner.act(view)

    def assess(self, view):
        return np.ones(len(view.legal_actions())), 0.0

    def check_battle(self, battle):
        if battle.id == "first_blood":
            raise ValueError("too many units")


@pytest.mark.parametrize(
    ("agent", "opponent", "side"),
    [
        (lambda: Limited("us"), lambda: Limited("soviet"), "us"),
        (lambda: Limited("soviet"), lambda: "doctrine", "soviet"),
        (lambda: "doctrine", lambda: Limited("us"), "soviet"),
        (lambda: BySide(Limited("us"), Limited("soviet")), lambda: "doctrine", "both"),
    ],
)
def test_an_agent_of_one_side_plays_that_side(agent, opponent, side):
    results = evaluate(agent(), opponent(), 1, 6)
    assert (results["side"], results["games"], results["incidents"]) == (side, 6, [])
    assert results["sides"] == evaluate("doctrine", "doctrine", 1, 6, side=side)["sides"]


def test_an_untrained_seat_is_refused(tmp_path):
    view = ty_env.Game(1, 0).view("soviet")
    for attempt in (
        lambda: evaluate(Limited("us"), Limited("us"), 1, 2),
        lambda: evaluate(Limited("us"), "random", 1, 2, side="soviet"),
        lambda: evaluate(Search(guide=Limited("us")), "random", 1, 2, side="soviet"),
        lambda: tournament([Limited("us"), Limited("us")], 1, 2, out=tmp_path),
        lambda: BySide(Limited("us"), Limited("us")),
        lambda: check_fit(Limited("us"), view),
    ):
        with pytest.raises(ValueError, match=r"only (the US|for us)"):
            attempt()


@pytest.mark.parametrize(
    "wrap", [lambda a: a, lambda a: BySide(a, load("random")), lambda a: Search(guide=a)]
)
def test_a_battle_that_does_not_fit_is_refused_before_play(wrap):
    with pytest.raises(ValueError, match="cannot play first_blood: too many units"):
        evaluate(wrap(Limited("us")), "random", [1, "first_blood"], 2, progress=pytest.fail)


def test_equal_agents_of_one_side_each_are_rated_alike_in_a_lopsided_battle(tmp_path):
    agents = [Limited("us"), Limited("soviet")]
    for agent in agents:
        agent.check_battle = lambda battle: None
    results = tournament(agents, "first_blood", 60, out=tmp_path, workers=1)
    games = list(csv.DictReader((tmp_path / "games.csv").read_text().splitlines()))
    assert {(game["us"], game["soviet"], game["fault"]) for game in games} == {("us", "soviet", "")}
    assert (len(games), results["bias_games"]) == (60, 200)
    low, high = results["ratings"][0]["elo_interval"]
    assert -150 < low < 0 < high < 150


def test_sides_cross_the_protocol(command, player):
    results = evaluate(f"cmd:{shlex.join([*command, 'bot', player('UsOnly')])}", "random", 1, 2)
    assert (results["side"], results["incidents"]) == ("us", [])


def test_the_share_of_delegated_decisions_is_counted():
    class Halves:
        delegate, delegated_decisions, decisions = ("facing",), 0, 0

        def act(self, view):
            self.decisions += 1
            self.delegated_decisions = self.decisions // 2
            return view.legal_actions()[-1]

    agent = Halves()
    assert evaluate(BySide(agent, load("random")), "random", 1, 2, side="us")["delegation"] == {
        "agent": {"share": agent.delegated_decisions / agent.decisions, "kinds": ["facing"]},
        "opponent": {"share": 0, "kinds": []},
    }
