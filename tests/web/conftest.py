import contextlib
import os
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright
from starlette.testclient import TestClient

from tests.web.kit import Tab, finished_game, seats
from ty_agents.serve.http import hosting
from ty_agents.serve.play import seated_agents
from ty_agents.serve.play.catalogue import Catalogue
from ty_agents.serve.play.routes import play_app
from ty_agents.serve.play.saved_games import SavedGames

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
expect.set_options(timeout=60_000)


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(seated_agents, "_TICK", 1e-4)
    monkeypatch.setattr(seated_agents, "_LONGEST_ALLOWANCE", 0)


@pytest.fixture(scope="session")
def catalogue():
    return Catalogue()


@pytest.fixture
def saved_games(tmp_path, catalogue):
    return SavedGames(tmp_path / "games", catalogue, "doctrine", seed=11)


@pytest.fixture
def client(saved_games):
    return TestClient(play_app(saved_games), base_url="http://127.0.0.1:8719")


@pytest.fixture(scope="session")
def saved_game(tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "game.json"
    finished_game("to_the_rescue", 3).save(path)
    return path


@pytest.fixture
def serve():
    """Starts an application on a free loopback port, and gives its address."""
    with contextlib.ExitStack() as stack:

        def start(app):
            listener, server = (
                stack.enter_context(hosting.listening("127.0.0.1", 0, 0)),
                hosting.server_for(app),
            )
            thread = threading.Thread(target=server.run, args=[[listener]])
            address = f"http://127.0.0.1:{listener.getsockname()[1]}"
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            return address

        yield start


# Playwright keeps an event loop running in this thread, which other modules' tests must not meet.
@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def address(serve, saved_games):
    return serve(play_app(saved_games))


@pytest.fixture
def new_tab(chromium, serve):
    """Takes the settings of a browser context. The test fails on any error in a tab's console."""
    tabs = []

    def opened(**settings):
        usual = {"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"}
        tabs.append(Tab(chromium.new_context(**usual | settings).new_page()))
        return tabs[-1]

    yield opened
    for tab in tabs:
        tab.page.context.close()
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
def tab(new_tab):
    return new_tab()


@pytest.fixture
def table(address, saved_games):
    """Opens a game in a tab, and gives its match."""

    def opened(tab, game, side="us", opponent="doctrine"):
        name = saved_games.add(game, seats(side, opponent))
        tab.open(f"{address}/games/{name}")
        return saved_games.match(name)

    return opened
