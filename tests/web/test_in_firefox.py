"""The main paths in Firefox, in one visit."""

import os
import shutil

import pytest

from tests.web import field
from tests.web.field import hex_of, soviet, us
from tests.web.firefox import firefox
from tests.web.kit import seats
from ty_agents.cli import main


def test_a_game_is_started_played_undone_passed_on_and_replayed_from_one_file(address, saved_games, tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox is not on PATH")
    (tmp_path / "profile").mkdir()
    with firefox(program, tmp_path / "profile") as page:
        page.open(address)
        page.wait("form[aria-busy=false]")
        page.click("[name=seat][value=two]")
        page.click("#start")
        page.click("#lift")
        page.click("[data-do=choose_edge]")
        page.click("#tabs button:nth-child(2)")
        page.wait("#log", "The US will enter by")

        units = us("Y21", "0102"), us("Y22", "0104"), soviet("101", "1207", damaged=True)
        name = saved_games.add(field.position(*units), seats("us"))
        match = saved_games.match(name)
        page.open(f"{address}/games/{name}")
        page.click("[data-unit='us 1']")
        page.click(".compass .E")
        page.wait("#log", "Y21 moves east to 0202")
        page.press("u")
        page.wait("#undo:disabled")
        assert hex_of(match.game, "Y21") == "0102"
        for part in ("#switch", "#all", "[data-order=assault]", "#sheet svg"):
            page.click(part)
        page.wait("#layer-orders .assault")
        page.press("g")
        page.wait("#turns [aria-current]", "2")
        page.click("#commands button:nth-child(2)", "Resign")
        page.click("#card .primary", "Review the game")
        page.wait("#players", "doctrine")

        with pytest.raises(SystemExit, match="0"):
            main(["replay", str(saved_games.folder / f"{name}.json"), "--out", str(tmp_path / "game.html")])
        page.open((tmp_path / "game.html").as_uri())
        page.wait("#graph .value")
        page.click("#viewers [value=us]")
        page.click("#toggle")
        page.wait("#prospect", "forfeited")
        assert page.value("document.querySelectorAll('#layer-counters [data-unit]').length") > 0
        assert page.errors == []
