"""What the pages state is what the engine does, and they show it where it can be seen. In Chromium."""

import re

from playwright.sync_api import expect

from tests.web import field
from tests.web.field import give, hidden, soviet, us
from ty_agents.serve.play.catalogue import Catalogue
from ty_agents.serve.play.routes import play_app
from ty_agents.serve.play.saved_games import SavedGames
from ty_env.content import load_battle
from ty_env.content.options.choices import Rules


def point(tab, match, hex):
    tab.page.mouse.move(*tab.spot(match.battle, hex))
    return tab.text("#inspector")


def click(tab, match, hex):
    tab.page.mouse.click(*tab.spot(match.battle, hex))
    return tab.settled()


def test_a_second_hit_destroys_a_harmless_one_says_so_and_the_inspector_keeps_off_the_map(tab, table):
    units = us("Y21", "0604"), us("Y22", "0502"), soviet("111", "0704", damaged=True, facing="E")
    game = field.position(*units, soviet("112", "1002", facing="W"), phase="first_attacks")
    match = table(tab, game)
    assert "(5-1)\nT-72 111: 100% destroyed\n" in point(tab, match, "0704")
    inspector, map = (tab.page.locator(part).bounding_box() for part in ("#inspector", "#map"))
    assert inspector["x"] >= map["x"] + map["width"]
    assert tab.press("f") == "activate"
    assert tab.text("#inspector") == ""

    for seed in range(99):
        game = field.position(us("Y21", "0504"), soviet("112", "1004"), phase="first_attacks", seed=seed)
        give(game, do="choose_firer", unit="Y21")
        give(game, do="fire")
        if any(event.get("result") == "P" for event in game.view("us").events()):
            break
    table(tab, game)
    assert re.search(r"T-72 112 in 1004 is attacked by gunfire .*: no effect \(P\)", tab.text("#log"))


def test_the_move_card_asks_for_no_click_when_there_is_none_and_the_end_card_gives_the_goal(tab, table):
    carrier = us("Y21", "1004", spent=0)
    match = table(tab, field.position(carrier, us("Y22", "0102"), soviet("101", "0107")))
    tab.press("n")
    assert "MP left. Click where" in tab.text("#card")
    assert click(tab, match, "1204") == "move"
    assert "It can go no further" in tab.text("#card")
    assert not re.search("Click|MP left", tab.text("#card"))
    tab.click("[data-do=exit]")
    while not tab.page.is_visible("#verdict"):
        tab.press("f")
    assert tab.text("#findings").split("\n") == [
        "US",
        "Exit at least 1 unit by the east edge",
        "1 exited",
        "Met",
    ]


def test_a_salvo_shows_its_area_its_odds_and_the_danger_to_friends(tab, table):
    game = field.landing(us("Y11", "0604"), us("Y21", "0102"), soviet("111", "0704"), hidden("112", "1104"))
    table(tab, game)
    digest, buttons = game.digest(), tab.page.locator("[data-do=salvo]")
    he, icm, smoke = (buttons.filter(has_text=f"Fire {name} ") for name in ("HE", "ICMDP", "smoke"))
    assert "T-72 111 in 0704 (1-3): " in he.inner_text()
    assert "Danger" not in he.inner_text()
    assert "Your US infantry Y11 in 0604 (2-1): " in icm.inner_text()
    for button, hexes in ((he, 1), (icm, 7), (smoke, 5)):
        button.hover()
        assert tab.page.get_attribute("#layer-hover .strike", "d").count("z") == hexes
    icm.dblclick()
    assert "Danger to your own US infantry Y11" in tab.text(".foot")
    tab.page.set_viewport_size({"width": 390, "height": 760})
    expect(tab.page.locator("#odds")).to_be_in_viewport(ratio=1)
    assert "Y11 in 0604 (2-1): " in tab.text("#odds")
    x, y = tab.spot(game.battle, "0704")
    assert tab.page.evaluate(f"!!document.elementFromPoint({x}, {y})?.closest('#map')"), "it stays in view"
    assert game.digest() == digest
    tab.click("#confirm")
    assert "The US fires ICMDP at 0704" in tab.text("#log")


def test_a_strike_at_unspotted_tanks_is_warned_of_and_logged(tab, table):
    game = field.flying(us("Y21", "0101"), soviet("111", "1103", concealed=True), soviet("112", "0703"))
    match = table(tab, game)
    assert re.search(r"T-72 112 in 0703 \(\S+\): \d+% destroyed", point(tab, match, "0603"))
    assert tab.page.get_attribute("#layer-hover .strike", "d").count("z") == 3
    assert "T-72 111 in 1103: not spotted in its cover" in point(tab, match, "1003")
    assert click(tab, match, "1003") == "air_target"
    assert "the pass will be spent" in tab.text(".foot")
    tab.press("Enter")
    assert "A-10 HOG1 finds no target at 1003" in tab.text("#log")


def test_the_end_of_the_phase_and_a_work_under_a_stack_can_be_seen_on_any_screen(tab, table):
    units = us("Y21", "0204"), us("Y22", "0204"), us("Y11", "0204"), soviet("101", "1204")
    table(tab, field.position(*units, markers=[{"type": "entrenchment", "hex": "0204"}]))
    assert tab.page.locator("#layer-works > g").count() == 1
    tab.press("n", "h")
    for width, height in ((1366, 650), (1024, 768), (834, 1194), (390, 664), (844, 390)):
        tab.page.set_viewport_size({"width": width, "height": height})
        expect(tab.page.locator("#end")).to_be_in_viewport(ratio=1)
        assert tab.page.evaluate("document.documentElement.scrollWidth") == width


def test_the_form_starts_the_game_that_it_shows(tab, address, saved_games):
    page = tab.page
    tab.lobby(address)
    page.select_option("#fog", "double_blind")
    page.click("#scenarios details:last-child summary")
    page.click("#scenarios details:last-child button:last-child")
    expect(page.locator("#title")).to_be_in_viewport()
    page.click("#scenarios [value=generated]")
    for tick in (page.check, page.uncheck):
        tick("[name=pack][value=house]")
        tab.lobby()
    assert "Double-blind fog. You see only" in tab.text("#in-force")

    page.click(":text('Rule options')")
    assert page.locator("#options").bounding_box()["height"] < 400
    names = page.eval_on_selector_all("#options [name]", "fields => fields.map(field => field.name)")
    assert {*names, "fog"} == {*Rules.model_fields, "time_warp"}
    notes = page.locator("#options label small").all_text_contents()
    assert len(notes) == len(names)
    assert [note for note in notes if not note or re.search(r"\b(FF|FT|FEW|HOUSE)-\d|`|_", note)] == []

    page.select_option("#soviet", "random")
    page.fill("#number", "77")
    page.press("#number", "Enter")
    game = tab.started(saved_games).game
    assert (game.scenario, game.battle.options["fog"]) == ("generated.small.77", "double_blind")
    assert tab.text("#in-force") == "Double-blind fog"


def test_the_form_shows_what_the_command_line_chose_and_a_double_click_starts_one_game(tab, serve, tmp_path):
    catalogue = Catalogue(packs=["firefight"], options={"fog": "none", "panic": False})
    saved_games, page = SavedGames(tmp_path, catalogue, "doctrine"), tab.page
    tab.lobby(serve(play_app(saved_games)))
    expect(page.locator("[name=pack][value=firefight]")).to_be_checked()
    ticks = [page.is_checked(f"[name={name}]") for name in ("panic", "defilade")]
    assert (page.input_value("#fog"), ticks) == ("none", [False, True])
    forces = tab.text("#us-forces").replace("\N{NO-BREAK SPACE}", " ")
    page.select_option("#soviet", "random")
    page.dblclick("#start")
    game = tab.started(saved_games).game
    assert game.battle.data_hash == load_battle("1", ["firefight"], {"fog": "none", "panic": False}).data_hash
    types = {unit["type"] for unit in game.view(None).to_dict()["units"] if unit["side"] == "us"}
    assert {kind.partition(" ")[2] for kind in forces.split(", ")} == types
    assert "US infantry" not in types, "the pack splits each squad"
    assert len(saved_games.listing()) == 1
