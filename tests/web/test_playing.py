"""The server behind `team-yankee play`, over HTTP."""

import json
import re
import shutil
from pathlib import Path

import pytest
from starlette.testclient import TestClient

import ty_agents
import ty_env
from tests.web.kit import Seat, leaks, seats, secrets_of
from ty_agents.serve.play import choices, match
from ty_agents.serve.play import saved_games as shelves
from ty_agents.serve.play.prompts import PROMPTS
from ty_agents.serve.play.routes import play_app
from ty_agents.serve.replay.review import Review
from ty_env.engine.records.codes import Mission
from ty_env.notation.positions.facts import DECISIONS, names
from ty_env.render.layers.markers import markers, plots, works_over_stacks
from ty_env.render.layers.stacks import stacks
from ty_env.render.vector import fragment
from ty_env.text.battle_info import battle_info
from ty_env.text.wording import MISSIONS

SAMPLES = Path(__file__).parents[1] / "samples"


def test_every_decision_and_mission_has_its_words():
    assert set(PROMPTS) == set(DECISIONS) - {"special"}, "a question has words of its own"
    assert set(MISSIONS) == set(names(Mission)) - {"none"}


@pytest.mark.parametrize(
    ("scenario", "side", "options"),
    [
        ("first_blood", "soviet", {}),
        ("hill_214", "us", {"fog": "double_blind"}),
        ("to_the_rescue", "soviet", {}),
    ],
)
def test_no_response_holds_a_secret(client, saved_games, scenario, side, options):
    seat = Seat.start(client, scenario, side, options=options, viewer=None)
    game = saved_games.match(seat.name).game
    while seat.decision and game.turn < 3:
        seat.ask("hint")
        assert leaks(seat.heard, game, side) == []
        seat.heard.clear()
        seat.play("delegate", span="phase")
    told = [event for frame in seat.frames for event in frame.get("events", ())]
    told = [
        re.sub(r"(a hit|no effect) \((\w+)\)$", r"\2", it["text"])
        for it in told
        if it["event"] != "no_target"
    ]
    assert told == [event["text"] for event in game.view(side).events()]
    assert {frame.get("status", {}).get("to_act") for frame in seat.frames} == {side, None}
    game.save(saved_games.folder / "copy.json")
    assert leaks(
        [json.dumps(Review(saved_games.folder / "copy.json", None).browser_frames("umpire"))], game, side
    )


def test_a_declined_reaction_leaves_no_trace(client, saved_games, monkeypatch):
    class Shy:
        asked = 0

        def act(self, view):
            Shy.asked += view.decision == "react"
            return 0 if view.decision == "react" else doctrine.act(view)

    doctrine = ty_agents.load("doctrine")
    monkeypatch.setattr(match, "_SECONDS", 0)
    monkeypatch.setattr(saved_games.catalogue, "agent", lambda name: Shy() if name == "greedy" else doctrine)
    seat, walks = Seat.start(client, "first_blood", "soviet", "greedy"), 0
    while seat.decision and walks < 3:
        asked, frames, answers, kind = Shy.asked, len(seat.frames), len(seat.heard), seat.decision["kind"]
        seat.play("delegate", span="decision")
        if kind == "move" and Shy.asked > asked + 1 and seat.decision["kind"] in ("move", "facing"):
            walks += 1
            assert (len(seat.frames), len(seat.heard)) == (frames + 1, answers + 1)
    assert walks == 3


def test_the_frames_add_up_to_the_picture_of_the_players_view(client, saved_games):
    seat = Seat.start(client, "objective_log", "us")
    game, pieces, sprites = saved_games.match(seat.name).game, {}, []
    while seat.decision and game.turn < 3:
        seat.play("delegate", span="phase")
    for frame in seat.frames:
        pieces |= frame.get("pieces", {})
        sprites += frame.get("sprites", [])
    position, setting = game.view("us").to_dict() | {"pending": {}}, battle_info(game._battle)
    drawn = {
        (fragment(put.figure), put.x, put.y)
        for layer in (markers, stacks, works_over_stacks, plots)
        for put in layer(position, setting)
    }
    assert {(sprites[piece[1]], *piece[2:4]) for piece in pieces.values() if piece} == drawn


def test_a_preview_is_the_decision_that_follows():
    game, agent, kinds = ty_env.Game("first_blood", 4), ty_agents.load("doctrine"), set()
    while game.to_act and game.turn < 4:
        view = game.view(game.to_act)
        action = agent.act(view)
        game.apply(action)
        if (
            choices.is_pick(view, action)
            and len((preview := choices.after_pick(view, action)).legal_actions()) > 1
        ):
            assert preview.legal_actions().tolist() == game.legal_actions().tolist()
            assert preview.key() == game.view(view.side).key()
            kinds.add(view.decision)
    assert kinds >= {"activate", "firer", "observer"}


def test_odds_are_those_of_the_combat_table(client):
    seat = Seat.start(client, "first_blood", "us")
    seat.play_until("react")
    firer = seat.decision["choices"][-1]
    shot = seat.ask("preview", pick=firer["action"])["choices"][0]
    [(heading, *rows)] = client.get(seat.path).json()["scenery"]["table"]["tables"]
    column = [row[heading.index(shot["odds"].split(" to ")[0])] for row in rows]
    assert any(f": {column.count('X') / 6:.0%} destroyed" in note for note in shot["notes"])


def test_reaction_fire_is_held_for_the_phase(client, saved_games):
    seat = Seat.start(client, "first_blood", "us")
    assert seat.request("delegate", span="hold_phase").status_code == 409
    seat.play_until("react")
    game = saved_games.match(seat.name).game
    heard = len(game.view("us").events())
    seat.play("delegate", span="hold_phase")
    events = game.view("us").events(heard)
    rest = events[: [event["event"] for event in events].index("phase")]
    assert not [event for event in rest if event["event"] == "fires"]


def test_line_of_sight_is_what_an_observer_may_plot(client):
    seat = Seat.start(client, "first_blood", "us")
    seat.play_until("observer")
    plot = seat.ask("preview", pick=seat.decision["choices"][-1]["action"])
    seen = client.get(f"{seat.path}/sight", params={"hex": plot["hex"], "unit": plot["unit"]}).json()
    assert seen["hexes"] == [choice["hex"] for choice in plot["choices"]]


def test_a_player_is_told_its_own_mission_alone(client):
    status = Seat.start(client, "generated.small.3", "us").frames[0]["status"]
    assert status["us"]["mission"] in MISSIONS.values()
    assert status["soviet"]["mission"] is None


def test_a_game_stays_on_the_server_until_it_is_over(client, saved_games, catalogue):
    seat = Seat.start(client, "first_blood", "soviet")
    seat.play("delegate", span="phase")
    assert client.post(f"{seat.path}/save", json={}).json() == {"unsaved": None}
    digest, replays = saved_games.match(seat.name).game.digest(), f"/api/replays/{seat.name}"
    later = shelves.SavedGames(saved_games.folder, catalogue, "doctrine")
    client = TestClient(play_app(later), base_url="http://localhost")
    for path in (f"{seat.path}/record", replays, f"{replays}/frames/umpire", f"{replays}/opinions?start=0"):
        assert client.get(path).status_code == 409
    assert [game["name"] for game in client.get("/api/games").json()] == [seat.name]
    resumed = Seat(client, seat.name)
    assert (resumed.decision, later.match(seat.name).game.digest()) == (seat.decision, digest)
    assert not [
        secret for secret in secrets_of(later.match(seat.name).game, "soviet") if secret in resumed.heard[0]
    ]
    client.post(f"{seat.path}/resign", json={"side": "soviet"})
    assert client.get(f"{seat.path}/record").json()["result"]["winner"] == "us"
    assert client.get(f"{replays}/frames/umpire").status_code == 200
    assert client.delete(seat.path).status_code == 200
    assert list(saved_games.folder.glob("[!.]*")) == []


def test_each_request_that_changes_a_game_saves_it(client, saved_games):
    seat = Seat.start(client, "first_blood", "soviet")
    for span in ("decision", "phase", "decision"):
        seat.play("delegate", span=span)
        saved = ty_env.Game.load(saved_games.folder / f"{seat.name}.json")
        assert saved.digest() == saved_games.match(seat.name).game.digest()


def test_a_save_of_older_rules_is_resumed_and_reviewed_whole(client, saved_games):
    old = json.loads((SAMPLES / "unfinished_game_v1.json").read_text()) | {"seed": "99", "rules_version": 0}
    saved_games.folder.mkdir()
    (saved_games.folder / "old.json").write_text(json.dumps(old))
    shutil.copy(SAMPLES / "game_v1.seats", saved_games.folder / "old.seats")
    seat = Seat(client, "old")
    assert seat.frames[0]["status"]["turn"] == 2
    client.post(f"{seat.path}/resign", json={"side": "us"})
    frames = client.get("/api/replays/old/frames/us").json()
    assert (frames[0]["status"]["turn"], frames[-1]["status"]["result"]["winner"]) == (0, "soviet")
    assert frames[-1]["step"] == client.get("/api/replays/old").json()["steps"] >= len(old["actions"])


def test_a_generated_battles_number_stays_on_the_server(client):
    seat = Seat.start(client, "generated.small.424242", "us")
    assert "424242" not in "".join([seat.name, *seat.heard, client.get("/api/games").text])


def test_the_number_of_games_is_limited_and_none_is_lost(client, saved_games, monkeypatch):
    monkeypatch.setattr(shelves, "MOST_OPEN", 2)
    monkeypatch.setattr(shelves, "MOST_GAMES", 3)
    first, *_ = (Seat.start(client, "to_the_rescue", "us") for _ in range(3))
    assert len(saved_games._open) == 2
    assert client.post("/api/games", json={"scenario": "1", "us": "random"}).status_code == 429
    assert Seat(client, first.name).decision == first.decision


def test_a_stored_seats_file_still_opens(client, saved_games):
    name = saved_games.start(saved_games.catalogue.battle("1", {}), seats("soviet"))
    saved_games.close()
    shutil.copy(SAMPLES / "game_v1.seats", saved_games.folder / f"{name}.seats")
    assert [game["seats"] for game in saved_games.listing()] == [
        {"us": None, "soviet": "greedy", "viewer": "us"}
    ]
    assert Seat(client, name).decision["kind"] == "entry_edge"


def test_stored_orders_stand_again_but_for_a_platoon_that_is_gone(client, saved_games):
    name = saved_games.start(saved_games.catalogue.battle("1", {}), seats("us"))
    platoon = Seat(client, name).state["orders"]["platoons"][0]["name"]
    stored = (SAMPLES / "game_v2.seats").read_text().replace("first platoon", platoon)
    (saved_games.folder / f"{name}.seats").write_text(stored)
    orders = Seat(client, name).state["orders"]
    assert saved_games.match(name).orders["us"].commander.orders == {platoon: {"order": "hold", "at": "1109"}}
    assert (orders["by_hand"], orders["platoons"][0]["at"]) == (["us 1"], "1109")


def test_a_campaign_and_a_game_of_the_first_release_open_whole(client, saved_games):
    saved_games.folder.mkdir()
    shutil.copy(SAMPLES / "campaign_v1.json", saved_games.folder / "campaign-0.campaign")
    shutil.copy(SAMPLES / "game_v1.json", saved_games.folder / "old.json")
    stored = json.loads((SAMPLES / "game_v1.seats").read_text()) | {"outcome": "over"}
    (saved_games.folder / "old.seats").write_text(json.dumps(stored))
    [campaign] = client.get("/api/campaigns").json()["campaigns"]
    assert (campaign["title"], campaign["fault"]) == ("Campaign of the balanced team", None)
    assert [report["mission"] for report in campaign["reports"]] == ["c2", "c1"]
    assert client.get("/api/replays/old").json()["players"] == {"us": "a person", "soviet": "greedy"}
    assert Seat(client, "old").state["findings"]


def test_a_failing_agent_holds_up_the_game_and_tells_the_browser_nothing(
    client, saved_games, monkeypatch, capsys
):
    class Broken:
        def act(self, view):
            raise RuntimeError("my dummy is in 0101")

    monkeypatch.setattr(saved_games.catalogue, "agent", lambda name: Broken())
    name = client.post("/api/games", json={"scenario": "1", "us": "random"}).json()["name"]
    state = client.get(f"/api/games/{name}").json()
    answer = client.post(f"/api/games/{name}/advance", json={"reel": state["reel"], "frames": 1})
    assert (answer.status_code, "0101" in answer.text) == (502, False)
    assert "my dummy is in 0101" in capsys.readouterr().err
    assert client.get(f"/api/games/{name}").json() == state
