"""`team-yankee serve`, `replay` and `play` from the command line."""

import base64
import contextlib
import gzip
import json
import os
import re
import subprocess
import sys

import httpx
import jsonschema
import pytest
from PIL import Image, ImageChops
from starlette.testclient import TestClient

import ty_agents
import ty_env
from tests.web.kit import Seat, leaks
from ty_agents.cli import main
from ty_agents.protocol.advice import advise
from ty_agents.serve.advice_server import advice_app
from ty_agents.serve.http import hosting
from ty_agents.serve.replay import gif


def run(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(list(map(str, arguments)))
    return stop.value.code


@contextlib.contextmanager
def running(*arguments):
    """Gives the address that the command prints, and checks that it stops cleanly."""
    command = [sys.executable, "-m", "ty_agents", *map(str, arguments), "--port", "0"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield httpx.URL(process.stdout.readline().strip())
        finally:
            process.terminate()
    assert process.returncode == 0


@pytest.fixture
def adviser():
    app = advice_app(ty_agents.load("doctrine"), origins=("http://localhost:5173",))
    return TestClient(app, base_url="http://127.0.0.1")


def test_serve_gives_legal_orders_that_fit_its_description(adviser, saved_game):
    description = adviser.get("/openapi.json").json()
    assert set(description["paths"]) == {"/", "/advise"}
    for view, _ in list(ty_env.Game.load(saved_game).replay())[::9]:
        question = {"position": view.to_dict(), "seed": 3}
        advice = adviser.post("/advise", json=question).json()
        assert advice == {"type": "advice", **advise(ty_agents.load("doctrine"), view, 3)}
        assert view.action(advice["steps"][0]) in view.legal_actions()
        for name, data in (("Question", question), ("Advice", advice)):
            jsonschema.Draft202012Validator(description | {"$ref": f"#/components/schemas/{name}"}).validate(
                data
            )


def test_serve_refuses_a_bad_position_with_the_reason(adviser, tmp_path):
    game, file = ty_env.Game("to_the_rescue", 1), tmp_path / "mine.yaml"
    file.write_text("format: ty-env scenario\nversion: 1\nbased_on: to_the_rescue\n")
    good = game.view("us").to_dict()
    for position, reason in (
        ({}, "scenario: missing"),
        (good | {"turn": -3}, "turn"),
        (good | {"scenario": str(file)}, "scenario"),
        (good | {"options": {"unit_table": str(file)}}, "options"),
        (game.view("soviet").to_dict(), "no decision"),
        ([], "position"),
    ):
        answer = adviser.post("/advise", json={"position": position})
        assert (answer.status_code, reason in answer.json()["error"]) == (422, True), answer.text


def test_serve_lets_in_only_the_origins_named(adviser):
    def preflight(origin):
        asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
        return adviser.options("/advise", headers={"Origin": origin, **asked})

    assert (
        preflight("http://localhost:5173").headers["Access-Control-Allow-Origin"] == "http://localhost:5173"
    )
    assert preflight("http://localhost:5174").status_code == 403


def test_serve_listens_on_loopback():
    with running("serve", "greedy") as address, httpx.Client(trust_env=False, timeout=60) as client:
        assert address.host == "127.0.0.1"
        assert client.get(address).json()["name"] == "greedy"
        position = ty_env.Game("to_the_rescue", 1).view("us").to_dict()
        assert client.post(address.join("advise"), json={"position": position}).json()["order"]["edge"]


def test_play_resumes_a_file_and_saves_when_it_is_stopped(tmp_path):
    ty_env.Game("first_blood", 1, options={"fog": "double_blind"}).save(tmp_path / "start.json")
    arguments = "--resume", tmp_path / "start.json", "--saves", tmp_path / "games", "--opponent", "random"
    with running("play", *arguments, "--no-browser") as address:
        assert address.host == "127.0.0.1"
        with httpx.Client(base_url=address.join("/"), trust_env=False, timeout=60) as client:
            seat = Seat(client, address.path.rpartition("/")[2])
            seat.play("delegate", span="phase")
    assert ty_env.Game.load(tmp_path / "games" / f"{seat.name}.json").turn == 1


def test_replay_writes_a_gif(saved_game, tmp_path, monkeypatch):
    assert run("replay", saved_game, "--out", tmp_path / "a.GIF", "--scale", 0.3, "--side", "US") == 0
    with Image.open(tmp_path / "a.GIF") as image:
        first, frames = image.convert("RGB"), image.n_frames
        image.seek(frames - 1)
        assert frames > 5
        assert ImageChops.difference(first, image.convert("RGB")).getbbox()
    monkeypatch.setattr(gif, "MOST_PIXELS", 200_000)
    assert run("replay", saved_game, "--out", tmp_path / "b.gif", "--scale", 0.3, "--rows", "7-11") == 0
    with Image.open(tmp_path / "b.gif") as image:
        assert image.height == pytest.approx(0.3 * (100 + 5 * 42), abs=6)
        assert 1 < image.n_frames * image.width * image.height / 50_000 < 4.2


def test_one_sides_html_file_holds_no_secret(saved_game, tmp_path):
    def record(side):
        assert (
            run("replay", saved_game, "--out", tmp_path / f"{side}.html", "--side", side, "--bot", "greedy")
            == 0
        )
        packed = re.search(r'id="record">([^<]+)<', (tmp_path / f"{side}.html").read_text(encoding="utf-8"))[
            1
        ]
        return gzip.decompress(base64.b64decode(packed)).decode()

    game, text = ty_env.Game.load(saved_game), record("soviet")
    assert leaks([text], game, "soviet") == []
    assert {opinion["side"] for opinion in json.loads(text)["opinions"].values()} == {"soviet"}
    assert leaks([record("umpire")], game, "soviet")


@pytest.mark.parametrize("name", ["a.html", "a.gif"])
def test_replay_neither_replaces_a_file_nor_writes_live_secrets_unasked(name, tmp_path, capsys):
    ty_env.Game("to_the_rescue", 1).save(tmp_path / "game.json")
    out = tmp_path / name
    command = "replay", tmp_path / "game.json", "--out", out, "--bot", "none", "--scale", 0.2
    assert (run(*command), out.exists()) == (2, False)
    assert "--side" in capsys.readouterr().err
    out.write_text("mine")
    assert (run(*command, "--side", "us"), out.read_text()) == (2, "mine")
    assert "--overwrite" in capsys.readouterr().err
    assert run(*command, "--side", "umpire", "--overwrite") == 0
    assert out.read_bytes() != b"mine"


def test_bad_input_gets_one_message(saved_game, tmp_path, capsys):
    (tmp_path / "cut.json").write_text(saved_game.read_text()[:500])
    broken = tmp_path / "broken.py"
    broken.write_text("class Agent:\n def __init__(self, seed): ...\n def act(self, view): return -1\n")
    play = "play", "--saves", tmp_path, "--no-browser"
    with hosting.listening("127.0.0.1", 0, 0) as taken:
        for arguments, words in (
            (("replay", tmp_path / "cut.json", "--no-browser"), "cut.json"),
            (("replay", saved_game, "--out", tmp_path / "a.mp4"), ".gif or .html"),
            (("replay", saved_game, "--out", tmp_path / "a.gif", "--rows", "9-3"), "--rows 9-3"),
            (
                ("replay", saved_game, "--out", tmp_path / "a.html", "--bot", f"{broken}:Agent"),
                "no legal action",
            ),
            ((*play, "frist_blood"), "first_blood"),
            ((*play, "--opponent", "gredy"), "greedy"),
            ((*play, "--option", "fog=thick"), "fog"),
            ((*play, "--watch", "greedy", "--two-players"), "either"),
            ((*play, "1", "--resume", saved_game), "either"),
            (("serve", "random", "--allow-origin", "*"), "name one site"),
            (("serve", "random", "--port", taken.getsockname()[1]), "another --host or --port"),
        ):
            assert run(*arguments) == 2
            assert words in capsys.readouterr().err
