"""The packs alone and mixed, in every fog and on every scenario: a small share of benchmarks/pack_soak.py."""

import os
import pickle
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from benchmarks import soak
from benchmarks.pack_soak import PACK_MELEE, THREE, check_moment, mixtures, shipped, soak_game
from tests.notation.mutating import try_mutants
from tests.notation.playing import FOGS, SAMPLES, lively_action
from tests.packs.transcripts import transcript
from ty_env import Game, GameRecord, View, render
from ty_env.content import load_battle
from ty_env.engine.jit.registry import ENGINE
from ty_env.engine.records.codes import UMPIRE
from ty_env.files import read_json
from ty_env.notation import log

ROOT = Path(__file__).parents[2]
FOUR = ["force_eagle", *THREE]


def each(battles):
    names = ["-".join([Path(name).name, *packs, options["fog"]]) for name, packs, options in battles]
    return pytest.mark.parametrize(("scenario", "packs", "options"), battles, ids=names)


def moments(game, chance):
    """Plays on, and keeps one copy for each kind of decision and question, drawn evenly."""
    met, kept = Counter(), {}
    while game.to_act:
        kind = game._record.flow.stage, game._record.flow.question
        met[kind] += 1
        if chance.randrange(met[kind]) == 0:
            kept[kind] = game.clone()
        game.apply(lively_action(game, chance))
    return list(kept.values())


@each(mixtures(0) + mixtures(1) + mixtures(2))
def test_random_games_of_a_mixture_end_and_break_no_invariant(scenario, packs, options):
    assert soak.soak(load_battle(scenario, packs, options), 10, 100, soak.new_tally()).total() == 10


@each(mixtures(0))
def test_a_mixture_keeps_its_secrets_and_its_positions(scenario, packs, options):
    soak_game(load_battle(scenario, packs, options), 0, every=200, most=600)


@each(shipped(0))
def test_a_packs_scenario_ends_and_keeps_its_invariants_secrets_and_positions(scenario, packs, options):
    battle = load_battle(scenario, packs, options)
    assert soak.soak(battle, 1, 300, soak.new_tally()).total() == 1
    game, chance = Game(battle, 0), random.Random(0)
    while game.to_act and (game.turn < 2 or chance.random() > 0.02):
        game.apply(lively_action(game, chance))
    check_moment(game, chance)


def test_doctrine_keeps_secrets_too():
    battle = load_battle(PACK_MELEE, FOUR, {"fog": "double_blind"})
    assert {"stick", "calibre"} <= soak_game(battle, 1, "doctrine", every=300).keys()


def test_random_play_of_the_small_battle_meets_the_rare_events():
    battle, met = load_battle(PACK_MELEE, FOUR), set()
    for seed in range(30):
        moments(game := Game(battle, seed), random.Random(seed))
        for event in game.view(None).events():
            met |= {event["event"], (event["event"], event.get("unit", {}).get("id"))}
    assert met >= {"airfield_raid", "appears", "retires", "transferred", "lane_opened", "smoke_laid"}
    assert met >= {("lost_off_map", "U2"), ("jumps", "H1")}


def test_a_pack_log_that_ignores_its_audience_is_caught(monkeypatch):
    heard = log.heard
    monkeypatch.setattr(log, "heard", lambda memory, viewer: heard(memory, UMPIRE))
    with pytest.raises(AssertionError, match="a log tells a secret"):
        soak_game(load_battle(PACK_MELEE), 0)


@pytest.mark.parametrize("fog", FOGS)
def test_a_mutated_position_is_refused_or_plays_to_its_end(fog):
    chance = random.Random(fog)
    games = moments(Game(PACK_MELEE, 0, packs=FOUR, options={"fog": fog}), chance)
    assert 20 < try_mutants(chance.choices(games, k=100), chance) < 80


def test_a_game_comes_back_from_a_file_or_a_pickle_and_plays_on_alike(tmp_path):
    game, chance = Game(PACK_MELEE, 0, packs=FOUR), random.Random(0)
    while game.turn < 3 or game.view(game.to_act).decision != "special":
        game.apply(lively_action(game, chance))
    game.save(tmp_path / "game.json")
    copies = [Game.load(tmp_path / "game.json"), pickle.loads(pickle.dumps(game))]
    moments(game, random.Random(1))
    for again in copies:
        moments(again, random.Random(1))
        assert again.digest() == game.digest()
        assert again.view("us").events() == game.view("us").events()
        assert [action for _, action in again.replay()] == [action for _, action in game.replay()]


def test_both_engines_give_the_same_dice_records_features_and_samples():
    other = "python" if ENGINE == "numba" else "numba"
    environment = os.environ | {"TY_ENV_ENGINE": other, "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "tests.packs.transcripts"]
    run = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    ours = list(transcript())
    assert len(ours) > 800
    assert run.stdout.splitlines() == [other, *ours]


def test_the_stored_position_still_opens():
    view = View.from_dict(read_json(SAMPLES / "pack_position_v1.json"))
    assert view.describe(view.legal_actions()[-1]) == "M1 Y21 fires its gun at vehicles in 0601 (3-2)"
    position = view.to_dict()
    assert [unit.get("wound") for unit in position["units"] if unit["side"] == "us"] == ["hull", None]
    assert {marker["type"] for marker in position["markers"]} == {"light", "trip_flare"}


@pytest.mark.parametrize("side", ["us", "soviet", None])
def test_the_stored_record_still_shows_its_game(side):
    stored = GameRecord.load(SAMPLES / "pack_game_v1.json")
    frames = list(stored.frames(side))
    assert stored.result.ending == "forfeit"
    assert "special" in {frame.position.get("decision") for frame in frames}
    assert "Y66 M1A1 at 0503" in render.text(frames[-1].position, stored._battle)
    assert View.from_dict(frames[-1].position, scenario=stored._battle).side == side
