"""No click, tap or key gives an order that nobody meant. In Chromium."""

from types import SimpleNamespace

from playwright.sync_api import expect

from tests.web import field
from tests.web.field import hex_of, soviet, us
from ty_agents.serve.play.seats import Seats
from ty_env.layout import PASS


def tap(tab, match, hex):
    tab.page.touchscreen.tap(*tab.spot(match.battle, hex))
    return tab.settled()


def test_a_tap_only_opens_a_menu_looks_or_shows_a_path(new_tab, table):
    tab = new_tab(has_touch=True, is_mobile=True)
    game = field.position(us("Y21", "0604"), us("Y22", "0704"), soviet("101", "0107"))
    match, digest = table(tab, game), game.digest()
    tab.page.tap(".chips button")
    tab.settled()
    for width in (390, 768, 820, 834, 1024):
        tab.page.set_viewport_size({"width": width, "height": 1194})
        tab.page.tap("#tools :text('Fit')")
        tap(tab, match, "0704")
        tab.page.wait_for_timeout(100)
        assert tab.page.locator("#menu:visible button").count() == 2, width
        x, y = tab.spot(match.battle, "0704")
        assert not tab.page.evaluate(f"document.elementFromPoint({x}, {y}).closest('#menu')")
        tab.press("Escape")

    tab.page.tap("#tools :text('Line of sight')")
    for _ in range(2):
        tap(tab, match, "0903")
    expect(tab.page.locator("#layer-sight .unseen")).to_be_attached()
    tab.page.tap("#tools :text('Line of sight')")
    tap(tab, match, "0805")
    assert tab.page.locator("#layer-hover .route").count() > 0
    assert game.digest() == digest
    tap(tab, match, "0805")
    assert hex_of(game, "Y21") == "0805"


def test_a_double_click_gives_one_order(tab, table):
    def double_click(x, y):
        """The second click comes when the page has already shown the next decision."""
        tab.page.mouse.move(x, y)
        for count in (1, 2):
            tab.page.mouse.down(click_count=count)
            tab.page.mouse.up(click_count=count)
            kind = tab.settled()
        return kind

    game = field.position(us("Y21", "0604"), us("Y22", "0602"), soviet("101", "0904"))
    match = table(tab, game)
    tab.press("n")
    assert double_click(*tab.spot(match.battle, "0704")) == "facing"
    tab.press("Space")
    box = tab.page.locator("#end").bounding_box()
    assert double_click(box["x"] + 20, box["y"] + 10) == "target"
    assert game.view("us").phase == "last_attacks"
    assert not [event for event in game.view("us").events() if event["event"] == "fires"]


def watch_the_enemy_move(tab, table, saved_games, monkeypatch):
    """The page is left in the middle of showing a T-72's step, at which the US may then react."""

    def step_west(view):
        orders = {"activate": {"do": "activate", "unit": "101"}, "move": {"do": "step", "direction": "W"}}
        return view.action(orders[view.decision]) if view.decision in orders else view.legal_actions()[0]

    monkeypatch.setattr(saved_games.catalogue, "agent", lambda name: SimpleNamespace(act=step_west))
    game = field.position(us("Y21", "0604"), us("Y22", "0602"), soviet("101", "1004"), phase="last_attacks")
    table(tab, game)
    tab.page.select_option("#pace", "Normal")
    tab.page.context.new_cdp_session(tab.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    tab.page.click("#end")
    tab.page.wait_for_selector(":text('Skip ahead')")
    return game


def test_a_second_space_holds_no_fire_and_a_later_one_declines_a_reaction(
    tab, table, saved_games, monkeypatch
):
    game = watch_the_enemy_move(tab, table, saved_games, monkeypatch)
    actions = len(game.actions)
    # From within the page, since the second press must come as soon as the decision does.
    sent = tab.page.evaluate("""async () => {
      const key = {key: " ", bubbles: true};
      const space = () => document.body.dispatchEvent(new KeyboardEvent("keydown", key));
      space();
      while (document.body.ariaBusy === "true") await new Promise((resolve) => setTimeout(resolve, 5));
      space();
      return document.body.ariaBusy;
    }""")
    assert (sent, tab.settled(), len(game.actions)) == ("false", "react_target", actions)
    tab.page.wait_for_timeout(1600)
    tab.page.keyboard.press("Space")
    tab.page.wait_for_selector(":text('Skip ahead')")
    assert game.actions[actions] == PASS


def test_a_player_resigns_while_the_enemy_moves(tab, table, saved_games, monkeypatch):
    game = watch_the_enemy_move(tab, table, saved_games, monkeypatch)
    tab.page.click("#commands :text('Resign')")
    expect(tab.page.locator("#verdict")).to_have_text("You lost")
    assert game.result.ending == "forfeit"


def test_the_speed_list_keeps_its_letters_and_a_paused_game_keeps_its_place(tab, table, address, saved_games):
    game = field.position(us("Y21", "0104"), us("Y22", "0102"), soviet("101", "1204"))
    table(tab, game)
    tab.page.focus("#pace")
    tab.press("f", "a")
    assert (tab.page.input_value("#pace"), game.actions) == ("Fast", [])

    watched = saved_games.add(game.clone(), Seats(us="greedy", soviet="greedy", viewer=None))
    tab.page.select_option("#pace", "Slow")
    tab.page.goto(f"{address}/games/{watched}")
    tab.page.wait_for_selector("#layer-effects > *", state="attached")
    tab.page.focus("#pace")
    tab.press("Space")
    assert "Play on" in tab.text("#card")
    log = tab.text("#log")
    assert len(saved_games.match(watched).game.view(None).events()) > log.count("\n") + 10
    tab.page.reload()
    tab.settled()
    assert ("Play on" in tab.text("#card"), tab.text("#log")) == (True, log)
