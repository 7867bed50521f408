"""Bad requests get a 4xx and change nothing. None of these leaves the process."""

import re
import socket

import pytest
from starlette.testclient import TestClient

import ty_agents
from tests.web.kit import Seat
from ty_agents.serve import pages
from ty_agents.serve.advice_server import advice_app
from ty_agents.serve.http import guards, hosting
from ty_agents.serve.play import routes as playing
from ty_agents.serve.replay.review import Review, replay_app

JSON = {"Content-Type": "application/json"}


@pytest.fixture(params=["play", "replay", "serve"])
def any_client(request, saved_games, saved_game):
    apps = {
        "play": lambda: playing.play_app(saved_games),
        "replay": lambda: replay_app(Review(saved_game, None)),
        "serve": lambda: advice_app(ty_agents.load("random")),
    }
    return TestClient(apps[request.param](), base_url="http://127.0.0.1:8719")


def test_host_origin_and_size_are_checked(any_client):
    def status(**headers):
        answer = any_client.get("/", headers={name.replace("_", "-"): text for name, text in headers.items()})
        assert answer.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
        return answer.status_code

    assert {status(Host=host) for host in ("localhost:9000", "127.0.0.1", "[::1]:8719")} == {200}
    foreign = (
        "other.example",
        "localhost.other.example:8719",
        "192.0.2.1",
        "",
        "127.0.0.1:8719@other.example",
    )
    assert {status(Host=host) for host in foreign} == {400}
    assert status(Origin="http://127.0.0.1:8719") == 200
    assert {status(Origin=site) for site in ("http://other.example", "null", "http://127.0.0.1:1")} == {403}
    assert status(Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="image") == 403
    assert status(Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document") == 200
    assert any_client.post("/", content=b" " * (3 << 20), headers=JSON).status_code == 413
    assert any_client.post("/", content=iter([b" " * (1 << 20)] * 3), headers=JSON).status_code == 413
    assert any_client.post("/", headers={"Content-Type": "text/plain"}).status_code == 415
    assert {any_client.get(path).status_code for path in ("/docs", "/redoc")} == {404}


def test_a_server_told_to_listen_widely_takes_addresses_but_not_other_names():
    app = guards.guarded_app("0.0.0.0", 10)
    app.get("/")(lambda: {})
    answers = [TestClient(app).get("/", headers={"Host": host}) for host in ("192.0.2.1:80", "other.example")]
    assert [answer.status_code for answer in answers] == [200, 400]


def test_a_request_names_no_path_module_or_command(client, saved_games, tmp_path):
    marker, scenario, module = tmp_path / "ran", tmp_path / "mine.yaml", tmp_path / "mine.py"
    scenario.write_text("format: ty-env scenario\nversion: 1\nbased_on: first_blood\n")
    module.write_text(f"open({str(marker)!r}, 'w')")
    for change in (
        {"scenario": str(scenario)},
        {"us": f"cmd:touch {marker}"},
        {"us": f"{module}:Agent"},
        {"us": f"search:5:{module}:Agent"},
        {"options": {"unit_table": str(scenario)}},
        {"options": {"Map 1": str(scenario)}},
        {"options": {"fog": "thick"}},
        {"scenario": "generated.huge.1"},
        {"scenario": 1},
        {"us": None},
        {"seed": 1},
    ):
        answer = client.post("/api/games", json={"scenario": "1", "us": "random"} | change)
        assert answer.status_code in (404, 422), change
        assert answer.json()["error"]
    for path in ("/static/..%2Fpages.py", "/static/table.html", "/api/games/..%2Fmine", "/api/replays/mine"):
        assert client.get(path).status_code == 404
    assert client.get("/api/map.svg", params={"name": str(scenario)}).status_code == 404
    assert not marker.exists()
    assert saved_games.listing() == []


def test_a_bad_move_changes_nothing(client, saved_games):
    seat = Seat.start(client, "to_the_rescue", "soviet")
    seat.play_until("activate")
    pick, before = seat.decision["choices"][-1]["action"], client.get(seat.path).json()
    platoon = seat.state["orders"]["platoons"][0]["name"]
    digest = saved_games.match(seat.name).game.digest()
    for route, body in (
        ("act", {"action": 99999}),
        ("act", {"action": -1}),
        ("act", {"action": "1"}),
        ("act", {"action": True}),
        ("act", {"action": 10**30}),
        ("act", {"action": 1, "pick": pick}),
        ("act", {"action": 0, "pick": 1}),
        ("act", {"action": 1, "frames": 0}),
        ("act", {"action": 1, "reel": "other"}),
        ("hint", {"pick": 5}),
        ("preview", {"pick": 80 + 191}),
        ("delegate", {"span": "ever"}),
        ("nothing", {}),
        ("undo", {"frames": 0}),
        ("orders", {"platoons": ["the navy"], "order": "hold"}),
        ("orders", {"platoons": [platoon], "order": "dance"}),
        ("orders", {"platoons": [platoon], "order": "hold", "at": "9999"}),
        ("orders", {"order": "hold", "at": "0101"}),
        ("preferences", {"reactions": "never"}),
        ("leave", {}),
    ):
        assert 400 <= seat.request(route, **body).status_code < 500, (route, body)
    for text in (b"", b"{", b"[]", b"\xff\xfe", b"[" * 9000, b'{"\\ud800": 1}', b'{"action": NaN}'):
        assert 400 <= client.post(f"{seat.path}/act", content=text, headers=JSON).status_code < 500, text
    for route in ("sit", "resign"):
        assert client.post(f"{seat.path}/{route}", json={"side": "us"}).status_code == 409
    assert client.get(f"{seat.path}/sight?hex=9999").status_code == 422
    assert (saved_games.match(seat.name).game.digest(), client.get(seat.path).json()) == (digest, before)


def test_the_pages_name_no_other_site():
    addresses = {
        url
        for file in pages.STATIC.iterdir()
        for url in re.findall(r"https?://[^\"\s]+", pages.source(file.name))
    }
    assert addresses == {"http://www.w3.org/2000/svg"}


def test_an_allowed_site_can_read_every_refusal():
    site = "http://localhost:5173"
    client = TestClient(guards.guarded_app("127.0.0.1", 10, [site]), base_url="http://127.0.0.1")
    answers = [
        client.post("/", content=b" " * 11, headers=JSON | {"Origin": site}),
        client.post("/", headers={"Origin": site}),
        client.post("/", headers={"Origin": "http://other.example"}),
    ]
    seen = [(answer.status_code, answer.headers.get("Access-Control-Allow-Origin")) for answer in answers]
    assert seen == [(413, site), (415, site), (403, None)]


def test_replies_are_sent_without_delay():
    with (
        hosting.listening("127.0.0.1", 0, 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as connection,
    ):
        assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
