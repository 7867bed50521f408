"""RUL-69 for whole games: a side's view object, record, replays and browser do not vary with a secret."""

import gc
import json
import pickle
import random
from itertools import pairwise
from types import SimpleNamespace

import pytest
from starlette.testclient import TestClient

import ty_agents
from tests.notation.playing import SAMPLES, SMALL_WAR, lively_action, played, same_features, through_json
from tests.secrets.twins import twin_of
from tests.web.kit import Seat, seats
from ty_agents.serve.play import match, seated_agents
from ty_agents.serve.play.catalogue import Catalogue
from ty_agents.serve.play.routes import play_app
from ty_agents.serve.play.saved_games import SavedGames
from ty_agents.serve.replay import gif, offline
from ty_agents.serve.replay.review import Review
from ty_env import Game, GameRecord, View
from ty_env.content import Battle, battle_from_document, load_battle
from ty_env.content.force_eagle.formations import data_file
from ty_env.engine.actions import HEXES
from ty_env.terms import SIDES

FOGS = pytest.mark.parametrize("fog", ["table", "double_blind"])


def reachable(view):
    """The battles and the bytes that can be reached from a view's data."""
    found, queue = {}, [view]
    while queue:
        if id(item := queue.pop()) not in found and not callable(item):
            found[id(item)] = item
            queue += gc.get_referents(item)
    battles = {
        (each.sources.text, bytes(each.opening)) for each in found.values() if isinstance(each, Battle)
    }
    return battles, view._events


def received(view):
    return pickle.dumps(view), json.dumps(view.to_dict()), repr(view), view.events(), reachable(view)


def ambushes(fog, packs=()):
    """Two games in which the counter near a US tank is a T-62 or a dummy."""
    hidden = {"side": "soviet", "in_position": True, "concealed": True}
    for tank, dummy in (("0809", "2030"), ("2030", "0809")):
        units = [
            {"side": "us", "id": "Y22", "hex": "1109"},
            {"side": "us", "id": "Y66", "hex": "0102"},
            hidden | {"type": "T-62", "id": "711", "hex": tank, "anonymous": True},
            hidden | {"id": "R01", "hex": dummy},
        ]
        handles = {"0809": 0, "2030": 1}
        units[2:] = [unit | {"handle": handles[unit["hex"]]} for unit in units[2:]]
        clock = {"turn": 2, "phase": "move", "phasing": "us", "first": "us"}
        battle = load_battle("objective_log", packs, {"fog": fog})
        yield Game.from_dict(clock | {"units": units}, 1, scenario=battle)


def scouting(view):
    """Y22 drives a few hexes in the enemy's sight in turn 2. Otherwise both sides do nothing."""
    legal = view.legal_actions().tolist()
    if (view.side, view.turn) == ("us", 2) and view.decision in ("activate", "move"):
        goal = HEXES + view._battle.map.hex("1209")
        picks = [action for action in legal if view.decision == "activate" and "Y22" in view.describe(action)]
        return goal if goal in legal else (picks or legal)[0]
    return legal[0]


@FOGS
@pytest.mark.parametrize("packs", [(), ("house",)], ids=str)
def test_rul_69_held_fire_leaves_no_trace_in_a_sides_frames_or_replays(fog, packs, tmp_path):
    given, actions = [], []
    for game in ambushes(fog, packs):
        while game.turn < 3 or game.to_act != "us":
            game.apply(scouting(game.view(game.to_act)))
        actions.append(len(list(game.replay())))
        game.save(file := tmp_path / "game.json")
        given.append(
            {
                "stored": json.loads(file.read_text())["frames"]["us"],
                "frames": list(GameRecord(file).frames("us")),
                "page": offline.single_page(Review(file, ty_agents.load("random")), ["us"]),
                "gif": gif.gif(GameRecord(file), "us", 0.2),
                "events": game.view("us")._events,
            }
        )
    assert actions[0] > actions[1], "the tank was asked, and the dummy was not"
    assert [name for name in given[0] if given[0][name] != given[1][name]] == []


@FOGS
def test_rul_69_held_fire_changes_neither_the_browsers_answers_nor_its_pace(fog, tmp_path, monkeypatch):
    clock, catalogue, runs = SimpleNamespace(now=0.0), Catalogue(), []

    def wait(seconds):
        clock.now += seconds

    def thinking(view):
        wait(0.2 * (view.side == "soviet"))
        return scouting(view)

    for module in (match, seated_agents, ty_agents.serve.play.routes):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: clock.now, sleep=wait))
    monkeypatch.setattr(catalogue, "agent", lambda name: SimpleNamespace(act=thinking))
    for game in ambushes(fog):
        saved_games, times = SavedGames(tmp_path, catalogue, "doctrine"), []
        opened = saved_games.match(name := saved_games.add(game, seats("us")))
        opened.shown_id, opened.agents.slowest = "", 0.2  # As after the agent's set-up.
        seat = Seat(TestClient(play_app(saved_games), base_url="http://127.0.0.1"), name)
        while game.turn < 3:
            started = clock.now
            seat.play("delegate", span="decision")
            times.append(round(clock.now - started, 6))
        runs.append((seat.heard, times, len(list(game.replay()))))
    assert runs[0][:2] == runs[1][:2]
    assert runs[0][2] > runs[1][2]


def test_rul_69_the_replay_of_a_version_1_record_has_no_frame_at_an_unseen_decision():
    review = Review(SAMPLES / "game_v1.json", None)
    stored, shown = list(review.record.frames("us")), review.frames("us")
    assert [e for frame in shown for e in frame.events] == [e for frame in stored for e in frame.events]
    assert len(shown) < len(stored)
    for frame, following in pairwise(shown[1:]):
        assert frame.position["to_act"] == "us" or following.events[0]["event"] in ("moves", "flies", "fires")


def test_rul_69_a_view_holds_no_event_of_another_audience():
    game, chance = played(SMALL_WAR, 0, 0), random.Random(0)
    waiting = SIDES[1 - SIDES.index(game.to_act)]
    before = received(game.view(waiting))[3:]
    for _ in range(4):
        game.apply(lively_action(game, chance))
    assert len(game.view(None).events()) > len(game.view(waiting).events())
    assert received(game.view(waiting))[3:] == before


@FOGS
@pytest.mark.parametrize("packs", [(), ("house",)], ids=str)
def test_rul_69_a_view_tells_nothing_of_a_generated_battles_number_or_the_enemys_purchase(fog, packs):
    battle = load_battle("generated.small.424242", packs, {"fog": fog})
    first = Game(battle, 1).to_act
    enemy, document = SIDES[1 - SIDES.index(first)], battle.document
    stand_in = battle.known_to(0).document["scenario"][enemy]["purchase"]
    assert stand_in != document["scenario"][enemy]["purchase"]
    document["scenario"][enemy]["purchase"], document["id"] = stand_in, "generated.small.7"
    view, twin = (Game(each, 1).view(first) for each in (battle, battle_from_document(document)))
    assert received(view) == received(twin)
    assert "424242" not in str(received(view))


def test_a_generated_battles_view_reads_back_and_is_sampled():
    game = played("generated.small.2", 0, 70)
    view = game.view(game.to_act)
    again = View.from_dict(through_json(view.to_dict()))
    assert (again.to_dict(), same_features(again, view)) == (view.to_dict(), True)
    assert bytes(view._battle.board) == bytes(game._battle.board)
    assert view.sample(1).view(view.side).key() == view.key()
    assert twin_of(game, view.side, random.Random(0)).view(view.side).key() == view.key()
    assert game.scenario == game.view(None).scenario == "generated.small.2"


SECRET_VARIANTS = ("U5", "U7", "U8", "U10", "U11", "U12a", "U12b", "S1", "S2", "S4b", "S5")


@pytest.mark.parametrize("name", SECRET_VARIANTS)
def test_few_34_a_drawn_variant_is_kept_from_the_enemy(name, monkeypatch):
    owner, enemy = SIDES if name[0] == "U" else SIDES[::-1]
    scenario = "force_eagle.t8" if name != "U8" else "force_eagle.h1"
    monkeypatch.setattr("ty_env.content.force_eagle.variants._drawn", lambda *_: [name])
    game = Game(scenario, 1, options={"variants": f"draw:{10**9 + list(data_file('variants')).index(name)}"})
    plain = Game(scenario, 1)
    assert received(game.view(enemy)) == received(plain.view(enemy))
    assert game.view(owner).to_dict()["options"] == {"variants": name}


def test_few_34_a_saved_game_keeps_its_drawn_variants_secret():
    battle = load_battle("force_eagle.t8", options={"variants": "draw:7:3"})
    again = battle_from_document(through_json(battle.document) | {"id": "mine"})
    for side in range(2):
        assert again.known_to(side).title == battle.known_to(side).title
        assert "draw:7" not in again.known_to(side).sources.text
    assert len({battle.title, again.public.title, again.known_to(0).title, again.known_to(1).title}) == 4
