"""Saved games, replays, pickles and digests."""

import base64
import copy
import json
import os
import pickle
import random
import subprocess
import sys
import tracemalloc
import zlib

import pytest

from tests.notation.playing import SAMPLES, SMALL_WAR, lively_action, played, same_features
from ty_env import Campaign, ContentError, Game, GameRecord, View, render
from ty_env.engine import entries
from ty_env.game import Recorder
from ty_env.history import chain
from ty_env.notation import frames, record

STORED = SAMPLES / "game_v1.json"


def play_on(game, decisions):
    chance = random.Random(1)
    while game.to_act and (decisions := decisions - 1) >= 0:
        game.apply(lively_action(game, chance))
    return game


def forfeited(game):
    game.forfeit("soviet")
    return game


GAMES = {
    "new": lambda: Game("first_blood", 2**63 - 1),
    "finished": lambda: played(1, 0, fog="double_blind"),
    "bought": lambda: played("generated.small.1", 0, 150),
    "redrawn": lambda: play_on(play_on(played(SMALL_WAR, 0, 90).clone(4), 40).clone(5).clone(0), 40),
    "sampled": lambda: play_on(played(SMALL_WAR, 0, 120).view("soviet").sample(3), 60),
    "loaded": lambda: play_on(Game.from_dict(played(SMALL_WAR, 1, 130).view(None).to_dict()), 60),
    "forfeited": lambda: forfeited(played(SMALL_WAR, 0, 100)),
}


@pytest.mark.parametrize("kind", GAMES)
def test_a_game_comes_back_from_a_file_or_a_pickle_and_plays_on_alike(kind, tmp_path):
    game = GAMES[kind]()
    game.save(tmp_path / "game.json")
    copies = [Game.load(tmp_path / "game.json"), pickle.loads(pickle.dumps(game)), copy.deepcopy(game)]
    copies[0].save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_text() == (tmp_path / "game.json").read_text()
    assert GameRecord.load(tmp_path / "game.json").result == game.result
    play_on(game, 50)
    for again in copies:
        assert play_on(again, 50).digest() == game.digest()
        assert again.view("us").events() == game.view("us").events()
        assert [action for _, action in again.replay()] == [action for _, action in game.replay()]


def test_a_replay_gives_each_decision_as_its_side_saw_it():
    game, chance, seen = Game(SMALL_WAR, 0), random.Random(0), []
    for step in range(200):
        game = game.clone(7) if step == 100 else game
        seen.append((game.view(game.to_act).key(), lively_action(game, chance)))
        game.apply(seen[-1][1])
    assert [(view.key(), action) for view, action in game.replay()] == seen


@pytest.mark.parametrize("side", ["us", "soviet", None])
def test_frames_show_the_game_without_the_rules(side, tmp_path, monkeypatch):
    game, chance = Game(SMALL_WAR, 3), random.Random(3)
    views, actors = [game.view(side)], [game.to_act]
    while game.to_act and (len(views) < 350 or game.to_act != (side or game.to_act)):
        game.apply(lively_action(game, chance))
        views.append(game.view(side))
        actors.append(game.to_act)
    positions = [{key: value for key, value in view.to_dict().items() if key != "battle"} for view in views]
    game.save(tmp_path / "game.json")
    for name in ("start_game", "apply_action", "redact_game", "sample_game"):
        monkeypatch.delattr(entries, name)
    timed = GameRecord.load(tmp_path / "game.json")._timed_frames(record.VIEWERS.index(side or "umpire"))
    shown = {step: frame for frame, step in timed}
    assert [event for frame in shown.values() for event in frame.events] == views[-1].events()
    assert set(shown) >= {step for step, actor in enumerate(actors) if side in (actor, None)}
    assert any(actors[step] != side for step in shown if step), "the enemy's acts have frames too"
    for step, frame in shown.items():
        assert ordered(frame.position) == ordered(positions[step])
        assert frame.step == (actors[:step].count(side) if side else step)


def test_saving_after_each_action_writes_what_one_save_does(tmp_path):
    game, chance = played(SMALL_WAR, 0, 100), random.Random(0)
    recorder = Recorder(game)
    for _ in range(30):
        game.apply(lively_action(game, chance))
        recorder.save(tmp_path / "often.json")
    game.save(tmp_path / "once.json")
    assert (tmp_path / "often.json").read_text() == (tmp_path / "once.json").read_text()


def ordered(position):
    return position | {
        "markers": sorted({json.dumps(marker, sort_keys=True) for marker in position["markers"]})
    }


@pytest.mark.parametrize("side", ["us", "soviet", None])
def test_the_stored_record_still_shows_its_game(side):
    stored = GameRecord.load(STORED)
    last = list(stored.frames(side))[-1]
    assert (stored.title, stored.rules_version, stored.result.ending) == ("Small war", 1, "forfeit")
    assert last.events[-1]["text"] == "US victory: the Soviet side forfeited"
    text = render.text(last.position, stored._battle)
    assert "Y66 M1 at 0705" in text
    assert ("YFS" in text) == (side != "soviet"), "the Soviets never identified the US observer"
    assert View.from_dict(last.position, scenario=stored._battle).side == side


@pytest.fixture
def changed(tmp_path):
    played(SMALL_WAR, 0, 80).save(tmp_path / "game.json")

    def change(**keys):
        (tmp_path / "game.json").write_text(
            json.dumps(json.loads((tmp_path / "game.json").read_text()) | keys)
        )
        return tmp_path / "game.json"

    return change


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"version": 4}, "upgrade ty-env"),
        ({"format": "ty-env position"}, "'ty-env game' is needed"),
        ({"actions": [5]}, "action 5 is not legal"),
        ({"actions": [10, "x"]}, r"actions\[2\]: expected a valid integer"),
        ({"seed": "12"}, "does not play again"),
        ({"digest": "0"}, "ends differently.*GameRecord"),
        ({"actions": [0] * (record.MAX_ACTIONS + 1)}, "actions: .*at most 500000"),
        ({"battle": " " * (record.MAX_BATTLE + 1)}, "battle: longer than the limit of 4 MiB"),
        ({"asides": [{"after": 1}]}, "needs either"),
        ({"battle": '{"based_on": "elsewhere.yaml"}'}, "battle"),
        ({"start": {"turn": 99}}, "start: turn"),
    ],
)
def test_a_record_that_cannot_be_played_again_says_why(changed, keys, message):
    with pytest.raises(ContentError, match=rf"game.json: .*{message}"):
        Game.load(changed(**keys))


def test_a_record_survives_a_tool_that_sorts_keys_and_rounds_numbers(changed):
    path = changed()
    path.write_text(json.dumps(json.loads(path.read_text(), parse_int=float), sort_keys=True, indent=1))
    assert Game.load(path).digest() == played(SMALL_WAR, 0, 80).digest()


def test_a_record_from_other_rules_loads_if_it_plays_alike(changed):
    assert Game.load(changed(rules_version=0)).digest() == played(SMALL_WAR, 0, 80).digest()


def with_other_dice(sample, tmp_path):
    """A stored record of rules 1, changed so that no rules can play its actions again."""
    data = json.loads((SAMPLES / sample).read_text()) | {"seed": "99", "rules_version": 0}
    (tmp_path / "old.json").write_text(json.dumps(data))
    return tmp_path / "old.json"


def test_an_unfinished_save_of_older_rules_goes_on_from_its_last_position(tmp_path):
    old, new = with_other_dice("unfinished_game_v1.json", tmp_path), tmp_path / "new.json"
    game, last = Game.load(old), list(GameRecord(old).frames())[-1]
    assert game.view(None).key() == View.from_dict(last.position, scenario=game._battle).key()
    assert Game.load(old).digest() == game.digest()
    pickle.loads(pickle.dumps(play_on(game, 40).clone())).save(new)
    assert Game.load(new).digest() == game.digest()
    Game.load(new).save(new)
    for side in ("us", "soviet", None):
        before, after = list(GameRecord(old).frames(side)), list(GameRecord(new).frames(side))
        assert after[: len(before)] == before
        assert len(after) > len(before)
        assert [frame.step for frame in after] == sorted(frame.step for frame in after)
    assert after[-1].step == last.step + 40
    assert json.loads(new.read_text())["earlier"][0]["actions"] == json.loads(old.read_text())["actions"]


def test_a_finished_game_of_older_rules_keeps_its_result(tmp_path):
    old = with_other_dice("game_v1.json", tmp_path)
    old.write_text(old.read_text().replace("the Soviet side forfeited", "as the old rules put it"))
    game, result = Game.load(old), GameRecord(old).result
    assert (game.to_act, game.result, result.reason) == (None, result, "as the old rules put it")
    game.save(old)
    assert Game.load(old).result == GameRecord(old).result == result


@pytest.mark.parametrize("sample", ["unfinished_game_v1.json", "game_v2.json", "game_v3.json"])
def test_a_stored_unfinished_game_goes_on(sample):
    game, last = Game.load(SAMPLES / sample), list(GameRecord(SAMPLES / sample).frames())[-1]
    assert (game.turn, game.to_act) == (last.position["turn"], last.position["to_act"])
    assert play_on(game, 10**4).result


def test_a_record_names_its_players_from_version_3():
    players = [GameRecord(SAMPLES / f"game_v{version}.json").players for version in (1, 2, 3)]
    assert players == [{}, {}, {"us": "a person", "soviet": "doctrine"}]


@pytest.mark.parametrize(
    "changes",
    [b"[" + b"{}," * 2**23 + b"{}]", b'[{"units":[' + b"{}," * 2**23 + b"{}]}]", b'[{"step":0},' * 2**20],
    ids=["many bad frames", "one huge frame", "many good frames"],
)
def test_huge_frames_are_refused_in_little_memory(changed, changes):
    packed = base64.b64encode(zlib.compress(changes.replace(b",[", b","), 1)).decode()
    stored = GameRecord.load(changed(frames={"us": packed, "soviet": packed, "umpire": packed}))
    tracemalloc.start()
    try:
        with pytest.raises(ContentError, match=r"game\.json: frames"):
            list(stored.frames())
        assert tracemalloc.get_traced_memory()[1] < 150 << 20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "changes",
    [b"{}", b"[3]", b"[" * 10**5, b" " * 2**21, b'[{"step":0,"units":[{"side":"us","row":0,"hex":"9999"}]}]'],
    ids=range(5),
)
def test_damaged_frames_are_refused(changed, changes, monkeypatch):
    monkeypatch.setattr(frames, "MAX_UNPACKED", 2**20)
    packed = base64.b64encode(zlib.compress(changes)).decode()
    stored = GameRecord.load(changed(frames={"us": packed, "soviet": packed[:-8], "umpire": "?é"}))
    for side in ("us", "soviet", None):
        with pytest.raises(ContentError, match=r"game\.json: frames"):
            list(stored.frames(side))


def test_a_cut_missing_or_oversized_file_is_refused(changed):
    path = changed()
    path.write_text(path.read_text()[:-500])
    with pytest.raises(ContentError, match="cut short"):
        Game.load(path)
    os.truncate(path, record.MAX_BYTES + 1)
    with pytest.raises(ContentError, match="larger than the limit of 32 MiB"):
        Game.load(path)
    with pytest.raises(ContentError, match="check the path"):
        Game.load(path.with_name("none.json"))


def test_a_pickled_view_holds_only_what_its_side_knows():
    view = played(SMALL_WAR, 0, 150).view("soviet")
    again = pickle.loads(pickle.dumps(view))
    assert (again.key(), again.events()) == (view.key(), view.events())
    assert same_features(again, view)
    again._side = 0
    assert again.events() == []


def test_a_very_long_history_pickles_and_is_freed():
    game = Game(1, 0)
    game._past = chain([(0, 0, b"")] * 300_000)
    assert pickle.loads(pickle.dumps(game)).digest() == game.digest()
    assert pickle.loads(pickle.dumps(game.view("us"))).events() == []


def test_a_digest_follows_the_facts_and_the_dice_and_nothing_else():
    game = played(SMALL_WAR, 0, 150)
    twin = game.clone()
    twin._record.units[0].spotter, twin._record.queue[0], twin._record.units[100].hex = 7, 7, 7
    assert twin.digest() == game.digest() != game.clone(1).digest()
    assert game.clone(1).view("us").key() == game.view("us").key()
    twin._record.units[0].missiles_fired += 1
    assert twin.digest() != game.digest()


def test_a_digest_is_the_same_in_another_process():
    code = "import ty_env; g = ty_env.Game(4, 7); [g.apply(g.legal_actions()[-1]) for _ in range(99)]"
    scope = {}
    exec(code, scope)
    environment = os.environ | {"PYTHONHASHSEED": "5", "PYTHONPATH": os.pathsep.join(sys.path)}
    output = subprocess.check_output(
        [sys.executable, "-c", f"{code}; print(g.digest())"], env=environment, text=True
    )
    assert output.strip() == scope["g"].digest()


def test_a_campaign_takes_a_mission_that_was_saved_with_older_rules_and_data(tmp_path):
    campaign, file = Campaign(seed=1), tmp_path / "mission.json"
    forfeited(campaign.begin("c1")).save(file)
    data = json.loads(file.read_text())
    battle = json.loads(data["battle"])
    battle["scenario"]["turns"] += 1
    file.write_text(json.dumps(data | {"battle": json.dumps(battle), "rules_version": 0, "digest": "0"}))
    assert campaign.finish(Game.load(file)).winner == "us"
