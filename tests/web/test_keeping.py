"""No game is lost or overwritten, and what goes wrong is said. In Chromium."""

import contextlib
import errno
import os
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect

import ty_env
from tests.web import field
from tests.web.field import soviet, us
from tests.web.kit import Seat, seats
from ty_agents.serve.play.routes import play_app
from ty_agents.serve.play.saved_games import SavedGames

NEVER_COMPILES = """
import ctypes
from ty_env.engine import linker
def stuck(packed, usual=linker.machine_code):
    if not packed:
        return usual(packed)
    print("compiling", flush=True)
    # Like the compiler's long steps, this gives Python no chance to handle a signal.
    lock, libc = ctypes.create_string_buffer(64), ctypes.CDLL(None)
    libc.pthread_mutex_lock(lock), libc.pthread_mutex_lock(lock)
linker.machine_code = stuck
"""


@contextlib.contextmanager
def server(folder, *arguments, prelude=""):
    arguments = ["play", *arguments, "--saves", str(folder), "--port", "0", "--no-browser"]
    arguments += ["--opponent", "doctrine", "--bot", "doctrine"]
    code = f"{prelude}\nfrom ty_agents.cli import main\nmain({arguments!r})"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    with subprocess.Popen(
        [sys.executable, "-c", code], stdout=subprocess.PIPE, text=True, env=environment
    ) as it:
        try:
            yield it, it.stdout.readline().strip()
        finally:
            it.kill()


def skirmish():
    return field.position(us("Y21", "0104"), us("Y22", "0102"), soviet("101", "1204"))


@pytest.mark.skipif(sys.platform != "linux", reason="it sends signals")
def test_a_game_and_its_orders_outlive_the_terminal(tab, address, saved_games):
    as_in_a_terminal = "import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL)"  # Not so under nohup.
    with server(saved_games.folder, "1", "--seed", "3", prelude=as_in_a_terminal) as (process, page):
        tab.open(page)
        tab.press("p", "n", "3")
        tab.click("#no-place")
        tab.press("g", "g")
        assert tab.text("#turns [aria-current]") == "2"
        process.send_signal(signal.SIGHUP)
        assert process.wait(30) == 0
    tab.lobby(address)
    assert "Turn 2" in tab.text("#games")
    tab.page.click("#games :text('Resume')")
    match = tab.started(saved_games)
    assert [order["order"] for order in match.orders["us"].commander.orders.values()] == ["hold"]


@pytest.mark.skipif(sys.platform != "linux", reason="it sends signals")
def test_compiling_shows_a_notice_until_one_ctrl_c_stops_it(tab, tmp_path):
    with server(tmp_path, prelude=NEVER_COMPILES) as (process, page):
        tab.lobby(page)
        tab.page.check("[name=pack][value=house]")
        tab.lobby()
        tab.page.click("#start")
        expect(tab.page.locator("#notices")).to_contain_text("Compiling")
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0
        expect(tab.page.locator("#notices")).to_be_empty()
        expect(tab.page.locator("#start")).to_be_enabled()
        tab.expect_refusals()
    with server(tmp_path, "1", "--pack", "house", prelude=NEVER_COMPILES) as (process, line):
        assert line == "compiling"
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == -signal.SIGINT


def test_two_servers_on_one_folder_never_put_a_game_back(tab, table, serve, saved_games, catalogue):
    table(tab, skirmish())
    first, name = tab.page.url, tab.page.url.rpartition("/")[2]
    tab.press("b")
    second = SavedGames(saved_games.folder, catalogue, "doctrine")
    other = tab.page.context.new_page()
    other.on("dialog", lambda dialog: dialog.accept())
    other.goto(f"{serve(play_app(second))}/games/{name}")
    other.click("#commands :text('Resign')")
    other.wait_for_selector("#verdict")
    stale = saved_games._open[name]
    tab.page.keyboard.press("b")
    expect(tab.page.locator("#verdict")).to_have_text("You lost")
    assert tab.page.url == first
    tab.expect_refusals()

    saved_games._open[name], saved_games._stamps[name], stale.unsaved = stale, (), True
    saved_games.close()
    assert ty_env.Game.load(saved_games.folder / f"{name}.json").result.ending == "forfeit"


def test_a_failed_save_is_shown_and_tried_again_and_skips_no_other(
    tab, table, client, saved_games, monkeypatch, capsys
):
    def full(path):
        raise OSError(errno.ENOSPC, "No space left on device")

    match = table(tab, skirmish())
    name, other = tab.page.url.rpartition("/")[2], Seat(client, saved_games.add(skirmish(), seats("us")))
    with monkeypatch.context() as disk:
        for each in saved_games._open.values():
            disk.setattr(each.recorder, "save", full)
        other.play("delegate", span="decision")
        tab.press("b")
        assert "not saved: No space left" in tab.text("#notices")
    saved_games.match(other.name)
    with monkeypatch.context() as disk:
        disk.setattr(match.recorder, "save", full)
        saved_games.close()
    assert name in capsys.readouterr().err
    assert ty_env.Game.load(saved_games.folder / f"{other.name}.json").actions
    tab.page.click("#save")
    expect(tab.page.locator("#notices")).to_be_empty()
    assert ty_env.Game.load(saved_games.folder / f"{name}.json").digest() == match.game.digest()


def test_the_list_has_the_last_played_first_and_names_what_is_damaged(tab, address, client, saved_games):
    names = [saved_games.add(skirmish(), seats("us")) for _ in range(5)]
    Seat(client, names[2]).play("delegate", span="decision")
    played = saved_games.match(names[2]).changed
    Seat(client, names[3])
    saved_games.close()
    (saved_games.folder / f"{names[0]}.json").write_text("[")
    assert client.get(f"/api/games/{names[0]}").status_code == 422
    (saved_games.folder / f"{names[1]}.json").unlink()
    (saved_games.folder / "torn.seats").write_text("{")
    (saved_games.folder / "campaign-torn.campaign").write_text("{")
    tab.page.goto(f"{address}/#campaign")
    expect(tab.page.locator("#campaign .fault")).to_contain_text("campaign-torn.campaign")
    tab.page.click(":text('Show all 6')")
    rows = tab.page.locator("#games li")
    expect(rows).to_have_count(6)
    order = [row.get_attribute("data-game") for row in rows.all()]
    assert order == ["torn", *(names[place] for place in (2, 4, 3, 1, 0))]
    assert rows.nth(1).locator("time").get_attribute("datetime") == played.isoformat(timespec="milliseconds")
    faults = tab.page.locator("#games .fault").all_inner_texts()
    for fault, file in zip(faults, ("torn.seats", f"{names[1]}.json", f"{names[0]}.json"), strict=True):
        assert file in fault
    rows.first.get_by_text("Delete").click()
    expect(rows).to_have_count(5)
