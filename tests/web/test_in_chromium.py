"""The pages, in a real browser. The `tab` fixture fails a test on any console error."""

import itertools
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

import ty_agents
import ty_env
from tests.web.kit import leaks, seats
from ty_agents.cli import main
from ty_agents.serve.play.catalogue import Catalogue
from ty_agents.serve.play.routes import play_app
from ty_agents.serve.play.saved_games import SavedGames
from ty_agents.serve.play.seats import Seats
from ty_agents.serve.replay.review import Review, replay_app
from ty_env.history import moments
from ty_env.notation.positions.facts import DECISIONS

MELEE = Path(__file__).parents[2] / "benchmarks" / "melee.yaml"


def start(tab, address, saved_games, scenario, side, opponent):
    """From the first page, by clicks."""
    tab.lobby(address)
    tab.page.click(f"#scenarios [value={scenario}]")
    tab.page.check(f"[name=seat][value={side}]")
    tab.page.select_option("#soviet" if side == "us" else "#us", opponent)
    tab.page.click("#start")
    tab.page.wait_for_url("**/games/*")
    tab.settled()
    tab.click("#tools :text('Fit')")
    return saved_games.match(tab.page.url.rpartition("/")[2]).game


def played(game, side):
    return [action for view, action in game.replay() if view.side == side]


def test_scenario_1_is_played_to_its_end_by_clicks(tab, address, saved_games):
    game, chooser, meant = (
        start(tab, address, saved_games, "to_the_rescue", "us", "greedy"),
        ty_agents.load("greedy"),
        [],
    )
    while game.to_act:
        meant += tab.by_mouse(
            game.view("us"),
            lambda view: view.legal_actions()[0] if len(view.legal_actions()) == 1 else chooser.act(view),
        )
    wanted = iter(meant)
    # The game leaves forced choices out of its record.
    assert all(action in wanted for action in played(game, "us"))
    assert len(played(game, "us")) > 10
    assert tab.text("#verdict") == {"us": "You won", "soviet": "You lost", None: "A draw"}[game.result.winner]
    assert leaks(tab.heard, game, "us") == []
    assert all(url.startswith(address) for url in tab.addresses)
    tab.page.click(":text('Review the game')")
    expect(tab.page.locator("#seats")).to_have_text("Replay, the umpire's view")


def test_artillery_is_plotted_and_a_reaction_made_in_first_blood(tab, address, saved_games):
    game = start(tab, address, saved_games, "first_blood", "us", "doctrine")
    assert tab.click("#delegate") in ("observer", "plot")
    tab.by_mouse(game.view("us"), lambda view: view.legal_actions()[len(view.legal_actions()) // 2])
    (plot,) = (event for event in game.view("us").events() if event["event"] == "plots")
    assert plot["text"] in tab.text("#log")
    assert tab.page.locator("#layer-plots > g").count() == 1
    while game.to_act and tab.settled() != "react_target":
        tab.click("#delegate")
    assert "% destroyed" in tab.text("#card")
    assert tab.page.locator("#layer-tags .tag").count() > 0
    before = len(game.view("us").events())
    tab.by_mouse(game.view("us"), lambda view: view.legal_actions()[-1])
    shot = game.view("us").events(before)[0]
    assert (shot["event"], shot["side"]) == ("fires", "us")
    assert shot["text"] in tab.text("#log")
    assert leaks(tab.heard, game, "us") == []


def positions(scenario, side, kinds):
    """A game at each of these kinds of decision, found by random play."""
    found, chance = {}, random.Random(1)
    for seed in range(500):
        game = ty_env.Game(scenario, seed)
        while game.to_act:
            view = game.view(game.to_act)
            if view.side == side and view.decision in kinds - set(found):
                found[view.decision] = game.clone()
            if len(found) == len(kinds):
                return found
            game.apply(chance.choice(view.legal_actions()))
    raise AssertionError(f"random play never came to {kinds - set(found)}")


# Random play hardly ever comes to `substitute`, whose choices are those of `copperhead`.
@pytest.mark.parametrize(
    ("scenario", "side", "kinds"),
    [
        (MELEE, "us", set(DECISIONS) - {"group", "anchor", "substitute", "special"}),
        ("race_to_the_bridge", "soviet", {"group", "anchor"}),
    ],
    ids=["melee", "groups"],
)
def test_every_kind_of_decision_is_played_by_mouse_and_keyboard(
    tab, address, saved_games, scenario, side, kinds
):
    name = saved_games.add(ty_env.Game(scenario, 0), seats(side, "random"))
    tab.open(f"{address}/games/{name}")
    for (kind, position), by_mouse in itertools.product(positions(scenario, side, kinds).items(), (1, 0)):
        game, view = position.clone(), position.view(side)
        saved_games.add(game, seats(side, "random"), name)
        tab.page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
        tab.settled()
        last = view.legal_actions()[-1]
        if by_mouse:
            tab.press("0")
            tab.by_mouse(view, lambda view: view.legal_actions()[-1])
        else:
            tab.by_keyboard(view)
        action = moments(game._past)[len(moments(position._past))].action
        assert action == last if by_mouse else view.order(action)["do"] == view.order(last)["do"], kind


def test_a_unit_is_tried_out_advised_and_moved_by_keyboard_then_saved(tab, address, saved_games):
    name = saved_games.start(saved_games.catalogue.battle("to_the_rescue", {}), seats("soviet"))
    game = saved_games.match(name).game
    tab.open(f"{address}/games/{name}")
    while tab.press("b") != "activate":
        pass
    digest = game.digest()
    assert tab.press("n") == "move"
    tab.press("t", "l")
    assert " MP" in tab.page.text_content("#layer-hover")
    expect(tab.page.locator("#layer-sight .unseen")).to_be_attached()
    here = tab.text("#inspector b >> nth=0")
    tab.press("ArrowDown")
    assert int(tab.text("#inspector b >> nth=0")) == int(here) + 1
    assert tab.press("l", "Escape") == "activate"
    tab.press("h")
    assert "doctrine suggests" in tab.text(".opinion").lower()
    assert game.digest() == digest
    tab.press("h")
    assert game.digest() != digest
    tab.press("Control+s")
    expect(tab.page.locator("#toast")).to_contain_text("Saved")
    assert ty_env.Game.load(saved_games.folder / f"{name}.json").digest() == game.digest()
    tab.press("?")
    assert "Line of sight" in tab.text("#help")


def test_the_map_pans_and_zooms_and_the_enemys_moves_are_acted_out(tab, address, saved_games):
    battle = saved_games.catalogue.battle("to_the_rescue", {})
    name = saved_games.start(battle, Seats(us="greedy", soviet="greedy", viewer=None))
    tab.page.emulate_media(reduced_motion="no-preference")
    tab.page.goto(f"{address}/games/{name}")
    tab.page.select_option("#pace", "Fast")
    tab.page.wait_for_selector("#layer-effects .trail", state="attached")
    tab.click(":text('Pause')")
    tab.page.mouse.move(400, 400)
    tab.page.mouse.wheel(0, -400)
    tab.page.wait_for_function("() => document.querySelector('#sheet svg').getScreenCTM().a > 1.5")
    tab.page.mouse.down()
    tab.page.mouse.move(410, 410)
    x, y = tab.spot(battle, "0101")
    tab.page.mouse.move(410, 380)
    tab.page.mouse.up()
    assert tab.spot(battle, "0101") == pytest.approx((x, y - 30), abs=1)
    tab.page.select_option("#pace", "Instant")
    tab.click(":text('Play on')")
    assert saved_games.match(name).game.result.reason in tab.text("#card")


def test_users_text_stays_text(tab, serve, tmp_path):
    trap = "<img src=x onerror=alert(1)>&amp;"
    file = tmp_path / "mine.yaml"
    file.write_text(MELEE.read_text().replace("title: Melee", f"title: '{trap}'\ngoal: '</script>{trap}'"))
    saved_games = SavedGames(tmp_path, Catalogue([str(file)]), "doctrine")
    game = start(tab, serve(play_app(saved_games)), saved_games, "'mine.yaml'", "soviet", "random")
    assert tab.text("#title") == trap
    assert f"</script>{trap}" in tab.text("#briefing")
    game.save(tmp_path / "game.json")
    options = "--out", str(tmp_path / "game.html"), "--bot", "none", "--side", "soviet"
    with pytest.raises(SystemExit, match="0"):
        main(["replay", str(tmp_path / "game.json"), *options])
    tab.open((tmp_path / "game.html").as_uri())
    assert tab.text("#title") == trap
    assert tab.page.locator("img").count() == 0


def step_through(tab, saved_game):
    result = ty_env.GameRecord.load(saved_game).result
    assert tab.text("#moment").startswith("Turn 1 of")
    expect(tab.page.locator("#thoughts")).to_contain_text("Played:")
    assert "%" in tab.text("#thoughts")
    assert "Value for the" in tab.text("#thoughts")
    place = int(tab.page.input_value("#slider"))
    tab.page.keyboard.press("ArrowRight")
    expect(tab.page.locator("#slider")).to_have_value(str(place + 1))
    tab.page.keyboard.press("PageDown")
    expect(tab.page.locator("#moment")).to_contain_text("Turn 2 of")
    tab.click("#viewers [value=soviet]")
    assert tab.text("#seats") == "Replay, Soviet view"
    assert tab.text("#moment").startswith("Turn 2 of")
    tab.page.click("#toggle")
    expect(tab.page.locator("#prospect")).to_contain_text(result.reason)
    expect(tab.page.locator("#graph .value")).to_have_count(1)


def test_a_saved_game_is_stepped_through(tab, serve, saved_game):
    tab.open(serve(replay_app(Review(saved_game, ty_agents.load("champion")))))
    step_through(tab, saved_game)


def test_one_html_file_does_the_same_with_no_server(tab, saved_game, tmp_path):
    with pytest.raises(SystemExit, match="0"):
        main(["replay", str(saved_game), "--out", str(tmp_path / "game.html")])
    tab.open((tmp_path / "game.html").as_uri())
    step_through(tab, saved_game)
    assert all(url.startswith(("file:", "data:")) for url in tab.addresses)
