"""Replays show each decision's own opinion, say who played, and keep their place."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import ty_agents
import ty_env
from tests.web import field
from tests.web.field import soviet, us
from tests.web.kit import seats
from ty_agents.serve.play import routes
from ty_agents.serve.replay.review import Review

SAMPLE = Path(__file__).parents[1] / "samples" / "game_v1.json"


def duel():
    """A short game in which both sides react."""
    agent = ty_agents.load("random", 1)
    for seed in range(200):
        tanks = (
            us("Y21", "0604", in_position=True),
            us("Y22", "0502"),
            soviet("101", "1002", in_position=True),
        )
        game = field.position(*tanks, soviet("111", "1006"), seed=seed)
        while game.to_act:
            game.apply(agent.act(game.view(game.to_act)))
        reacted = {view.side for view, _ in game.replay() if view.decision == "react"}
        if len(reacted) == 2 and game.turn > 1:
            return game
    raise AssertionError("no game had a reaction by each side")


@pytest.mark.parametrize("stored", [False, True], ids=["today's", "version 1"])
def test_each_step_has_the_opinion_and_the_move_of_the_side_that_decided(stored, saved_game):
    path = SAMPLE if stored else saved_game
    decisions = list(ty_env.Game.load(path).replay())
    opinions = Review(path, ty_agents.load("greedy")).opinions(0)
    assert decisions
    assert opinions[len(decisions)] is None
    for step, (view, action) in enumerate(decisions):
        assert (opinions[step]["side"], opinions[step]["played"]["text"]) == (
            view.side,
            view.describe(action),
        )
        assert opinions[step]["choices"][0]["action"] in view.legal_actions()


def test_a_finished_game_is_downloaded_and_reviewed_step_by_step(tab, serve, saved_games, monkeypatch):
    opened = []
    monkeypatch.setattr(routes, "Review", lambda *arguments: opened.append(arguments) or Review(*arguments))
    saved_games.adviser, game, page = "champion", duel(), tab.page
    names = [saved_games.add(game.clone(), seats("us", "greedy")) for _ in range(2)]
    address = serve(routes.play_app(saved_games))
    tab.lobby(address)
    with page.expect_download() as download:
        page.click("#games :text('Download')")
    assert ty_env.GameRecord(download.value.path()).players == {"us": "a person", "soviet": "greedy"}

    other = page.context.new_page()
    other.goto(f"{address}/replays/{names[0]}")
    page.route("**/opinions?*", lambda route: route.abort(), times=1)
    page.click("#games :text('Review')")
    for each in (page, other):
        expect(each.locator("#graph .value")).to_have_count(2)
    tab.expect_refusals()
    assert len(opened) == 2
    assert tab.text("#players").split() == ["US", "a", "person", "against", "SOV", "greedy"]
    assert page.get_attribute("#commands :text('Download')", "href") == f"/api/games/{names[1]}/record"

    decisions = list(game.replay())
    steps = [frame.step for frame in ty_env.GameRecord(download.value.path()).frames()]
    reactions = [step for step, (view, _) in enumerate(decisions) if view.decision == "react"]
    for side, name in (("soviet", "Soviet"), ("us", "US")):
        step = next(step for step in reactions if decisions[step][0].side == side)
        page.fill("#slider", str(steps.index(step) + 1))
        view, action = decisions[step]
        expect(page.locator("#thoughts")).to_contain_text(f"Played: {view.describe(action)}")
        assert f"Value for the {name} side" in tab.text("#thoughts")

    place = page.input_value("#slider")
    for viewer in ("soviet", "us", "umpire"):
        tab.click(f"#viewers [value={viewer}]")
    page.wait_for_url(f"**#umpire:{step}")
    page.reload()
    tab.settled()
    assert page.input_value("#slider") == place

    box = page.locator("#graph").bounding_box()
    page.mouse.move(box["x"] + box["width"] - 2, box["y"] + 20)
    expect(page.locator("#readout")).to_contain_text(f"Turn {game.turn}US view ")
    assert {"US wins", "even", "SOV wins", "2"} <= set(page.locator("#graph text").all_text_contents())
