"""Orders by platoon, undo, and two people at one screen. In Chromium."""

from playwright.sync_api import expect

import ty_env
from tests.web import field
from tests.web.field import hex_of, soviet, us
from tests.web.kit import leaks


def click(tab, match, hex):
    tab.page.mouse.click(*tab.spot(match.battle, hex))
    return tab.settled()


def test_a_platoon_follows_its_arrow_while_one_unit_is_played_by_hand(tab, table):
    units = us("Y21", "0101"), us("Y22", "0102"), us("Y66", "0107"), soviet("101", "1207", damaged=True)
    match = table(tab, field.position(*units))
    assert tab.click("#switch") == "platoons"
    click(tab, match, "0101")
    tab.click("#by-hand [aria-label='Play M1 Y22 by hand']")
    tab.click("[data-order=advance]")
    click(tab, match, "0305")
    assert tab.page.locator("#layer-orders .advance").count() == 1
    tab.click("[data-platoon=artillery]")
    tab.click("[data-order=smoke]")
    click(tab, match, "0804")
    assert match.orders["us"].commander.supported == "0804"

    assert tab.click("#play-turn") == "move"
    assert tab.text("#card h2").endswith("Move M1 Y22")
    assert click(tab, match, "0202") == "facing"
    assert tab.press("u") == "move"
    assert click(tab, match, "0201") == "facing"
    assert tab.click(".compass .SW") == "platoons"
    grid = match.battle.map
    assert grid.distance(grid.hex(hex_of(match.game, "Y21")), grid.hex("0305")) <= 1
    assert (match.game.turn, hex_of(match.game, "Y22")) == (2, "0201")
    assert tab.click("#play-turn") == "move"
    assert tab.click("#waive") == "platoons"
    assert match.game.turn == 3


def test_a_turn_of_langen_gap_takes_one_click_once_the_orders_stand(tab, table):
    match = table(tab, ty_env.Game("langen_gap", 1), "soviet")
    for part in ("#switch", "#all", "[data-order=assault]", "#no-place", "#play-turn", "#play-turn"):
        assert tab.click(part) == "platoons"
    assert match.game.turn == 2
    assert "Soviet T-72" in tab.text("#log")
    assert leaks(tab.heard, match.game, "soviet") == []


def test_orders_are_undone_back_to_the_last_roll(tab, table, saved_games):
    units = us("Y21", "0604"), us("Y22", "0102"), soviet("101", "1004"), soviet("111", "1207")
    match = table(tab, field.position(*units, phase="first_attacks"))
    expect(tab.page.locator("#undo")).to_be_disabled()
    expect(tab.page.locator("#end")).to_be_visible()
    tab.click("[data-do=fire]")
    rolled, log = match.game.digest(), tab.text("#log")
    assert "(roll " in log
    expect(tab.page.locator("#undo")).to_be_disabled()

    tab.press("Shift+N")
    click(tab, match, "0203")
    tab.press("Space")
    assert tab.text("#log") != log
    tab.click("#undo")
    assert tab.press("Control+z") == "activate"
    assert (match.game.digest(), tab.text("#log")) == (rolled, log)
    assert "Y22" in tab.page.text_content("#layer-counters")
    expect(tab.page.locator("#undo")).to_be_disabled()
    file = saved_games.folder / f"{tab.page.url.rpartition('/')[2]}.json"
    assert ty_env.Game.load(file).digest() == rolled
    assert not [
        event
        for frame in ty_env.GameRecord(file).frames()
        for event in frame.events
        if "Y22" in event["text"]
    ]


def test_two_people_play_with_a_curtain_between_their_views(tab, address, saved_games):
    def take_screen(side):
        assert tab.text("body").count("\n") < 9
        assert tab.page.locator("#map").count() == 0
        with tab.page.expect_navigation():
            tab.page.click(f"#lift:has-text('{side}')")
        tab.settled()

    def pass_screen():
        with tab.page.expect_navigation():
            tab.page.click("#pass")
        tab.page.wait_for_selector("#curtain")

    tab.lobby(address)
    tab.page.check("[name=seat][value=two]")
    tab.page.click("#start")
    game = tab.started(saved_games).game
    for side, name in (("us", "US"), ("soviet", "Soviet")):
        tab._answers.clear()
        take_screen(name)
        if side == "us":
            tab.page.select_option("#reactions", "auto")
            tab.settled()
        while tab.settled() != "handover":
            tab.press("Shift+B")
        assert leaks([tab.page.content()], game, side) == []
        tab.page.click("#tabs :text('Log')")
        log = tab.text("#log")
        assert ("The US will enter by" in log) == (side == "us")
        pass_screen()
        tab.page.reload()
        tab.page.wait_for_selector("#curtain")
    take_screen("US")
    assert tab.page.input_value("#reactions") == "auto"
    tab.page.click("#commands :text('Resign')")
    expect(tab.page.locator("#verdict")).to_have_text("Soviet victory")
