"""`generated.SIZE` with no number: a new battle for each game."""

import gc
import pickle
import weakref

import gymnasium
import numpy as np
import pytest

import ty_agents
import ty_env
from ty_env import Batch, ContentError, Game
from ty_env.content import battle as battles
from ty_env.content import fresh_battles, is_test_battle, load_battle
from ty_env.content.custom.generator import TEST_SET
from ty_env.layout import layout_for

FRESH = "generated.small"


def battles_of(batch):
    return [batch._battles[slot.scenario] for slot in batch._slots.items]


def test_a_games_seed_chooses_its_battle_and_its_record_names_that_one(tmp_path):
    games = [Game(" Generated.Small", seed) for seed in (1, 1, 2)]
    assert games[0].scenario == games[1].scenario != games[2].scenario
    games[0].playout("doctrine")
    games[0].save(tmp_path / "game.json")
    again = Game.load(tmp_path / "game.json")
    assert (again.scenario, again.result) == (games[1].scenario, games[0].result)


def test_no_seed_gives_a_test_battle(monkeypatch):
    fresh = fresh_battles.load_for_games(FRESH)
    monkeypatch.setattr(fresh_battles, "load_battle", lambda id, *_: id)
    ids = {fresh.for_game(seed) for seed in (*range(5000), TEST_SET, TEST_SET + 7, 2**63 - 1)}
    assert len(ids) > 4950
    assert not any(map(is_test_battle, ids))


def test_every_battle_keeps_the_rules_that_were_chosen_and_fits_one_layout():
    env = ty_env.env(FRESH, options={"fog": "double_blind"})
    seen = set()
    for seed in range(4):
        env.reset(seed=seed)
        seen.add((env.game.scenario, env.game.battle.board.attacker))
        assert env.game.battle.options["fog"] == "double_blind"
        assert layout_for([env.game.battle]).to_dict() == env.layout
    assert len(seen) == 4
    assert {attacker for _, attacker in seen} == {0, 1}
    parallel = ty_env.parallel_env(FRESH, side="both")
    assert parallel.possible_agents.count("us_31") == parallel.possible_agents.count("soviet_31") == 1


def test_a_vector_env_plays_the_battles_of_the_single_env():
    vector = gymnasium.make_vec("ty_env/TeamYankee-v0", 2, scenario=FRESH)
    single = gymnasium.make("ty_env/TeamYankee-v0", scenario=FRESH)
    observations = vector.reset(seed=0)[0]
    for game in range(2):
        assert np.array_equal(observations["units"][game], single.reset(seed=game)[0]["units"])


def test_a_batch_makes_a_new_battle_at_each_start_and_lets_the_old_ones_go():
    batch = Batch(["to_the_rescue", FRESH], 3, seed=5)
    batch.assign(1)
    batch.assign(0, [0])
    batch.seat("soviet", "greedy")
    step, first = batch.reset(), [weakref.ref(battle) for battle in battles_of(batch)[1:]]
    twin, ended = pickle.loads(pickle.dumps(batch)), np.zeros(3, int)
    played = {battle.id for battle in battles_of(batch)}
    while ended.min() < 1:
        step = batch.step(actions := batch.scripted_actions("greedy"))
        assert np.array_equal(step.action_rows, twin.step(actions).action_rows)
        assert step.scenario.tolist() == [0, 1, 1]
        assert step.to_act.tolist() == [0, 0, 0]
        ended += step.done
        played |= {battle.id for battle in battles_of(batch)}
    assert batch.scenarios == ["to_the_rescue", FRESH]
    assert len(played) == 3 + ended[1:].sum()
    for cache in (battles._by_id, battles._from_text):
        cache.cache_clear()
    gc.collect()
    assert [battle() for battle in first] == [None, None]
    batch.reset(seed=5)
    assert {battle.id for battle in battles_of(batch)} < played


def test_an_evaluation_plays_each_pair_of_games_on_a_battle_of_its_own(tmp_path):
    results = ty_agents.evaluate("doctrine", "greedy", FRESH, 4, list_games=True, save_games=tmp_path)
    saved = sorted(Game.load(file).scenario for file in tmp_path.iterdir())
    assert list(results["scenarios"]) == [FRESH]
    assert saved == sorted(Game(FRESH, game["game_seed"]).scenario for game in results["outcomes"])
    assert saved[0] == saved[1] != saved[2] == saved[3]


def test_what_needs_one_battle_asks_for_a_number():
    for ask in (load_battle, lambda name: ty_env.briefing(name, "us")):
        with pytest.raises(ContentError, match=r"add a number, as in generated\.small\.7"):
            ask(FRESH)
    with pytest.raises(ContentError, match="no size 'smal'"):
        Game("generated.smal")
    with pytest.raises(ValueError, match="at most 2048 games"):
        Batch(FRESH, 4096)
