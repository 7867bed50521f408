import contextlib
import os
import shutil
import threading

import pytest
from playwright.sync_api import sync_playwright
from starlette.testclient import TestClient

from tests.web.kit import Tab, finished_game
from ty_agents.serve.http import hosting
from ty_agents.serve.play import match
from ty_agents.serve.play.catalogue import Catalogue
from ty_agents.serve.play.routes import play_app
from ty_agents.serve.play.saved_games import SavedGames

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(match, "_TICK", 1e-4)
    monkeypatch.setattr(match, "_LONGEST_ALLOWANCE", 0)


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
def tab(chromium, serve):
    context = chromium.new_context(viewport={"width": 1280, "height": 800}, reduced_motion="reduce")
    tab = Tab(context.new_page())
    yield tab
    context.close()
    assert tab.errors == []
