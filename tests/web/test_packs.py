"""Rule packs and the campaign, in the browser."""

import random

import pytest
from playwright.sync_api import expect

import ty_env
from tests.notation.playing import lively_action
from tests.web.kit import Seat, seats
from ty_agents.serve.play import choices
from ty_agents.serve.play.routes import play_app
from ty_env.engine.loop.questions import is_pack_verb

MELEE = "benchmarks/melee.yaml"


def test_a_pack_is_added_and_one_of_its_options_taken_off_again_by_clicks(tab, serve, saved_games):
    tab.page.goto(serve(play_app(saved_games)))
    tab.page.check("[name=pack][value=house]")
    tab.page.click(":text('Rule options')")
    expect(tab.page.locator("[name=dice_pool]")).to_be_checked()
    tab.page.uncheck("[name=to_hit_roll]")
    tab.page.select_option("#soviet", "doctrine")
    tab.page.click("#start")
    tab.page.wait_for_url("**/games/*", timeout=600_000)
    assert tab.settled() == "entry_edge"
    battle = saved_games.match(tab.page.url.rpartition("/")[2]).game._battle
    assert (battle.packs, battle.chosen_options) == (("house",), {"to_hit_roll": False})
    assert battle.board.packs.dice_pool


def test_every_new_choice_is_laid_out_with_words(request):
    met, chance = set(), random.Random(0)
    for seed in range(4):
        options = {"night_battle": seed % 2}
        game = ty_env.Game(request.config.rootpath / MELEE, seed, packs=["firefight"], options=options)
        while game.to_act:
            action, view = lively_action(game, chance), game.view(game.to_act)
            action = next(filter(is_pack_verb, view.legal_actions().tolist()[::-1]), action)
            if (view.decision == "special" or is_pack_verb(action)) and view.order(action)["do"] not in met:
                laid_out = choices.decision(view)
                assert "{" not in laid_out["heading"]
                assert all(choice["text"] for choice in laid_out["choices"])
                met.add(view.order(action)["do"])
            game.apply(action)
    assert len(met) >= 5


def test_the_longest_battle_is_played_for_some_turns(tab, serve, saved_games):
    name = saved_games.start(saved_games.catalogue.battle("force_eagle.h1", {}), seats("us"))
    game = saved_games.match(name).game
    tab.open(f"{serve(play_app(saved_games))}/games/{name}")
    while game.turn < 2:
        tab.press("Shift+B")
    assert "of 102" in tab.text("#turns")


def test_a_campaign_is_begun_fought_and_resumed(tab, serve, saved_games):
    address = serve(play_app(saved_games))
    tab.page.goto(address)
    tab.page.click("#scenarios [value=campaign]")
    tab.page.click("#begin")
    tab.page.uncheck("#campaign [value=Scout]")
    tab.page.click("[data-mission=c3]")
    tab.page.wait_for_url("**/games/campaign-*-c3", timeout=600_000)
    tab.settled()
    tab.page.on("dialog", lambda dialog: dialog.accept())
    tab.page.click("#commands :text('Resign')")
    tab.page.click(":text('The campaign')")
    expect(tab.page.locator("#campaign li b")).to_contain_text(": lost")
    expect(tab.page.locator("[data-mission]")).to_have_count(5)
    (file,) = saved_games.folder.glob("*.campaign")
    assert "c3" not in ty_env.Campaign.load(file).missions_left


def test_a_mission_under_way_is_resumed_and_bars_another(client):
    name = client.post("/api/campaigns", json={"team": "balanced"}).json()["name"]
    first, again, other = (
        client.post(f"/api/campaigns/{name}/missions", json={"mission": mission})
        for mission in ("c6", "c6", "c1")
    )
    assert first.json() == again.json()
    assert other.status_code == 422
    assert Seat(client, first.json()["name"]).decision
    assert "seed" not in client.get("/api/campaigns").text


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("campaigns", {"team": "the navy"}, 422),
        ("campaigns/nobody/missions", {"mission": "c1"}, 404),
        ("games", {"scenario": "1", "us": "random", "packs": ["chess"]}, 422),
    ],
)
def test_a_bad_request_changes_nothing(client, saved_games, path, body, code):
    assert client.post(f"/api/{path}", json=body).status_code == code
    assert list(saved_games.folder.glob("*")) == []
