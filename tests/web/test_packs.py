"""Rule packs and the campaign, in the browser."""

import random
import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

import ty_env
from tests.notation.playing import lively_action
from tests.web.kit import Seat, seats
from ty_agents.serve.play import choices
from ty_agents.serve.play.routes import play_app
from ty_env.content.battle import outline
from ty_env.engine.loop.questions import is_pack_verb

MELEE = "benchmarks/melee.yaml"


def test_a_pack_is_added_and_one_of_its_options_taken_off_again_by_clicks(tab, serve, saved_games):
    tab.lobby(serve(play_app(saved_games)))
    tab.page.check("[name=pack][value=house]")
    tab.page.click(":text('Rule options')")
    tab.page.click(":text('Gunnery and armour')")
    expect(tab.page.locator("[name=dice_pool]")).to_be_checked()
    tab.page.uncheck("[name=to_hit_roll]")
    tab.lobby()
    assert "Dice pools replace the combat table" in tab.text("#in-force")
    assert "must hit" not in tab.text("#in-force")
    tab.page.select_option("#soviet", "doctrine")
    tab.page.click("#start")
    tab.page.wait_for_url("**/games/*", timeout=600_000)
    assert tab.settled() == "entry_edge"
    battle = saved_games.match(tab.page.url.rpartition("/")[2]).game._battle
    assert (battle.packs, battle.chosen_options) == (("house",), {"to_hit_roll": False})
    assert battle.board.packs.dice_pool
    assert tab.text("#in-force") == "House rules · Table fog · 1 rule changed"
    briefing = tab.text("#briefing")
    assert "A side's missions land after its own Last Attacks" in briefing
    assert re.search(r"2d6\s+31%\s+25%\s+44%", briefing), "a six, else a five, else a four or five"
    assert "1-4" not in briefing
    tab.lobby(tab.page.url.partition("/games")[0])
    assert "House rules · Table fog" in tab.text("#games")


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


def test_a_campaign_is_begun_on_a_phone_and_keeps_its_result_when_the_game_is_deleted(
    new_tab, address, saved_games
):
    tab = new_tab(viewport={"width": 360, "height": 740})
    page = tab.page
    page.goto(f"{address}/#campaign")
    page.fill("#campaign-name", "Fulda <b>")
    page.dblclick("#begin")
    page.click("[data-mission=c3]")
    expect(page.locator(".mission .goal")).to_contain_text(outline("force_eagle.c3").goal[:20])
    assert page.locator("#campaign h2").all_inner_texts() == ["Fulda <b>", "Force Eagle's campaign"]
    assert page.get_attribute("#campaign time", "datetime").startswith(f"{datetime.now(UTC):%Y-}")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert saved_games.listing() == []
    page.uncheck("#campaign [value=Scout]")
    page.click("[data-play=c3]")
    tab.started(saved_games)

    page.goto(f"{address}/#campaign")
    expect(page.locator("#campaign [value=Scout]")).not_to_be_checked()
    expect(page.locator("#campaign [value=Mortar]")).to_be_checked()
    page.click("#games :text('Delete')")
    expect(page.locator("#toast")).to_contain_text("under way")
    tab.expect_refusals()
    page.click("[data-play=c3]")
    tab.started(saved_games)
    page.click("#commands :text('Resign')")
    expect(page.locator("#verdict")).to_have_text("You lost")
    assert page.locator("#findings li").count() > 0
    (file,) = saved_games.folder.glob("*.campaign")
    assert "c3" not in ty_env.Campaign.load(file).missions_left, "before any page lists it"

    tab.lobby(address)
    assert "Fulda <b>" in tab.text("#games")
    page.click("#games :text('Delete')")
    expect(page.locator("#games li")).to_have_count(0)
    page.click("#scenarios [value=campaign]")
    expect(page.locator("#campaign section > ul b")).to_contain_text(": lost")
    expect(page.locator("[data-mission]")).to_have_count(5)


def test_a_damaged_mission_is_named_and_its_campaign_stays(client, saved_games):
    name = client.post("/api/campaigns", json={"team": "balanced"}).json()["name"]
    game = client.post(f"/api/campaigns/{name}/missions", json={"mission": "c6"}).json()["name"]
    (saved_games.folder / f"{game}.seats").write_text("{")
    [row] = client.get("/api/campaigns").json()["campaigns"]
    assert (row["current"], f"{game}.seats" in row["fault"]) == ("c6", True)
    assert client.delete(f"/api/games/{game}").status_code == 200
    assert client.post(f"/api/campaigns/{name}/missions", json={"mission": "c6"}).json()["name"] == game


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
    assert list(saved_games.folder.glob("[!.]*")) == []
