import copy
import dataclasses
import pickle

import numpy as np
import pytest

import ty_env
from ty_env.content import EIGHT
from ty_env.scripts import ScriptPlayer


def run(batch, steps):
    return [batch.reset(), *(batch.step(batch.random_actions()) for _ in range(steps))]


@pytest.mark.parametrize("scenario", EIGHT)
def test_a_batch_shows_what_each_games_view_does(scenario, same):
    games = [ty_env.Game(scenario, seed) for seed in range(2)]
    batch = ty_env.Batch.from_games(games)
    step = batch.reset()
    while not step.done.any():
        actions = batch.random_actions()
        for index, game in enumerate(games):
            rows = slice(*step.offsets[index : index + 2])
            shown = step.globals[index], step.units[index], step.action_ids[rows], step.action_rows[rows]
            assert same(shown, game.view(game.to_act).features())
            assert (("us", "soviet")[step.to_act[index]], step.turn[index]) == (game.to_act, game.turn)
            game.apply(actions[index])
        step = batch.step(actions)
    for game, done, rewards in zip(games, step.done, step.rewards, strict=True):
        assert done == (game.result is not None)
        winner = game.result.winner if done else None
        assert rewards.tolist() == {"us": [1, -1], "soviet": [-1, 1], None: [0, 0]}[winner]
    assert np.all(step.turn[step.done] == 0)


def test_threads_change_no_result(same):
    one, three = (run(ty_env.Batch([1, 6], 7, seed=1, threads=threads), 400) for threads in (1, 3))
    assert same(one, three)
    assert any(step.done.any() for step in one)
    assert {int(index) for step in one for index in step.scenario} == {0, 1}


def test_seeds_repeat_and_differ(same):
    batch = ty_env.Batch(games=4, seed=1)
    first = run(batch, 60)
    assert not same(first, run(ty_env.Batch(games=4, seed=2), 60))
    batch.reset(seed=1)
    assert same(first[1], batch.step(batch.random_actions()))


def test_each_step_has_arrays_of_its_own():
    first, second = run(ty_env.Batch(games=3, seed=0, planes=True, action_targets=True), 1)
    names = [field.name for field in dataclasses.fields(first)]
    assert not any(np.shares_memory(getattr(first, name), getattr(second, name)) for name in names)


def test_planes_and_targets_are_those_of_each_view_under_the_batchs_layout(same):
    layout = ty_env.env("all").layout
    layout["features"]["planes"] = ["legal", "woods", "threat"]
    batch = ty_env.Batch([1, 2, 8], 5, 0, layout=layout, threads=2, planes=True, action_targets=True)
    step = batch.reset()
    for _ in range(120):
        for game in range(5):
            view, rows = batch.view(game), slice(*step.offsets[game : game + 2])
            assert same(step.planes[game], view.observation("planes", layout)["planes"])
            assert same((step.action_units[rows], step.action_hexes[rows]), view.action_targets(layout))
        step = batch.step(batch.scripted_actions("doctrine"))
    plain = ty_env.Batch(games=1).reset()
    assert plain.planes is plain.action_units is plain.action_hexes is None


@pytest.mark.parametrize("fog", ["none", "double_blind"])
def test_an_actions_targets_are_the_unit_and_hex_of_its_order(fog):
    game, layout = ty_env.Game("first_blood", 3, options={"fog": fog}), ty_env.env("all").layout
    player, checked = ScriptPlayer("doctrine"), set()
    names = layout["features"]["units"]
    while game.to_act:
        view = game.view(game.to_act)
        units, ground = view.features(layout).units, view.battle.board.hexes
        for action, row, cell in list(zip(view.legal_actions(), *view.action_targets(layout), strict=True))[
            :9
        ]:
            order = view.order(action)
            checked.add(order["do"])
            if order["do"] in ("move", "step", "set_up", "fire"):
                hex = ground[view.battle.map.hex(order["hex"])]
                assert divmod(cell, layout["width"]) == (hex.row, hex.column)
            if order["do"] == "fire":
                shown = [units[row, names.index(name)] for name in ("own", "on_map", "x", "y")]
                assert shown == [0, 1, hex.x, hex.y]
            elif order["do"] in ("activate", "choose_firer"):
                assert (row, cell, units[row, names.index("own")]) == (order["unit"]["row"], -1, 1)
            elif order["do"] in ("face", "pass", "end_phase"):
                assert (row, cell) == (-1, -1)
        game.apply(player.act(view))
    assert checked >= {"move", "step", "set_up", "fire", "activate", "choose_firer", "face", "pass"}


def test_one_illegal_action_changes_no_game(same):
    batch, twin = (ty_env.Batch(games=3, seed=0) for _ in range(2))
    actions = batch.reset().action_ids[[0, 0, 0]]
    twin.reset()
    with pytest.raises(ty_env.IllegalAction, match="action 63 is not legal in game 2"):
        batch.step([*actions[:2], 63])
    for wrong in (actions[:2], actions.astype(float), [-1] * 3, [2**62] * 3):
        with pytest.raises(ty_env.IllegalAction):
            batch.step(wrong)
    assert same(batch.step(actions), twin.step(actions))


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda batch: pickle.loads(pickle.dumps(batch))])
def test_copies_go_on_alike(duplicate, same):
    batch = ty_env.Batch(games=4, seed=0, threads=2)
    run(batch, 30)
    twin = duplicate(batch)
    for _ in range(200):
        assert same(batch.step(batch.random_actions()), twin.step(twin.random_actions()))


def test_a_seated_script_plays_inside_and_beats_random_play():
    batch = ty_env.Batch(games=16, seed=0)
    batch.seat("soviet", "greedy")
    steps = run(batch, 500)
    assert all(np.all(step.to_act == 0) for step in steps)
    soviet = np.concatenate([step.rewards[step.done, 1] for step in steps])
    assert len(soviet) > 50
    assert soviet.mean() > 0.5
    with pytest.raises(ValueError, match="other seat"):
        batch.seat("us", "greedy")


def test_delegated_decisions_never_reach_the_caller():
    batch = ty_env.Batch("first_blood", 8, seed=0, delegate=["setup", "facing"])
    names = batch.layout["features"]["globals"]
    asked = {names[column] for step in run(batch, 400) for column in np.flatnonzero(step.globals.any(axis=0))}
    assert "decision_move" in asked
    assert not asked & {"decision_place", "decision_facing", "decision_place_facing", "decision_works"}


def test_misuse_is_refused():
    with pytest.raises(RuntimeError, match="reset"):
        ty_env.Batch(games=1).random_actions()
    with pytest.raises(ValueError, match="1 to 65536 games"):
        ty_env.Batch(games=0)
    over = ty_env.Game(seed=0)
    over.forfeit("us")
    with pytest.raises(ValueError, match="over"):
        ty_env.Batch.from_games([over])


def test_a_large_steps_memory_is_used_again_only_when_no_view_of_it_is_left(monkeypatch):
    monkeypatch.setattr("ty_env.envs.array_pool.SMALLEST", 1)
    batch = ty_env.Batch(games=4, seed=0)
    kept = batch.reset().units[0, :, 3:]
    copy, address = kept.copy(), kept.ctypes.data

    def later_addresses():
        return {batch.step(batch.random_actions()).units[0, :, 3:].ctypes.data for _ in range(20)}

    assert len(later := later_addresses()) == 1
    assert address not in later
    assert np.array_equal(kept, copy)
    del kept
    assert later_addresses() == {address}
