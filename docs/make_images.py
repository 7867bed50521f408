"""Writes docs/images: the README's animation, and a screenshot, which needs Chromium and Playwright."""

import io
import shutil
import tempfile
import threading
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import ty_agents
import ty_env
from ty_agents.serve.http import hosting
from ty_agents.serve.play.catalogue import Catalogue
from ty_agents.serve.play.routes import play_app
from ty_agents.serve.play.saved_games import SavedGames
from ty_agents.serve.play.seats import Order, Seats
from ty_agents.serve.replay import gif

IMAGES = Path(__file__).with_name("images")
SCENARIO, SEED = "first_blood", 10
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def played():
    game, agent = ty_env.Game(SCENARIO, SEED), ty_agents.load("doctrine")
    while game.to_act:
        game.apply(agent.act(game.view(game.to_act)))
    return game


def animation(folder):
    played().save(folder / "game.json")
    (IMAGES / "battle.gif").write_bytes(
        gif.gif(ty_env.GameRecord.load(folder / "game.json"), None, 0.8, "1-18")
    )


def screenshot(folder):
    game, agent = ty_env.Game("langen_gap", SEED), ty_agents.load("doctrine")
    while game.turn < 2 or game.to_act != "soviet":
        game.apply(agent.act(game.view(game.to_act)))
    saved_games = SavedGames(folder, Catalogue(), "champion")
    name = saved_games.add(game, Seats(us="doctrine", soviet=None, viewer="soviet"))
    view, orders = game.view("soviet"), saved_games.match(name).orders["soviet"]
    platoons = [platoon["name"] for platoon in view.platoons() if len(platoon["units"]) > 1]
    for place, (order, at) in enumerate([("assault", "1215"), ("overwatch", "1510"), ("advance", "2214")]):
        orders.order(view, platoons[3 * place : 3 * place + 2], Order(order=order, at=at))
    listener, server = hosting.listening("127.0.0.1", 0, 0), hosting.server_for(play_app(saved_games))
    threading.Thread(target=server.run, args=[[listener]], daemon=True).start()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 1440, "height": 820})
        page.goto(f"http://127.0.0.1:{listener.getsockname()[1]}/games/{name}")
        page.wait_for_selector("body[aria-busy=false]")
        page.click("#switch")
        page.mouse.move(300, 500)
        page.mouse.down()
        page.mouse.move(660, 390)
        page.mouse.up()
        page.mouse.move(1200, 20)
        page.wait_for_timeout(1000)
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(IMAGES / "browser.png", optimize=True)


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        animation(Path(folder))
        screenshot(Path(folder))
