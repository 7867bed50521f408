"""The built-in network inside the engine. tests/learn/test_compiled_network.py compares it with torch."""

import copy
import ctypes
import gc
import os
import pickle
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import onnx
import pytest

import ty_agents
from ty_agents.bots import Bot
from ty_agents.bots.files import METADATA_KEY
from ty_env import Batch, Game
from ty_env.engine.records.network import Network
from ty_env.envs.vector import BatchVectorEnv
from ty_env.networks import PackedNetwork, shipped_networks
from ty_env.scripts import compiled_player, player_named
from ty_env.simulation import finish
from ty_env.terms import SIDES

SAMPLES = Path(__file__).parents[1] / "samples"


class OnRuntime(Bot):
    """A subclass is played by ONNX Runtime."""


def edited(change=lambda model: None, **metadata):
    model = onnx.load(shipped_networks()["champion:1"])
    change(model)
    notes = ty_agents.load("champion:1").metadata.model_copy(update=metadata)
    onnx.helper.set_model_props(model, {METADATA_KEY: notes.model_dump_json()})
    return model.SerializeToString()


def play(game, players):
    while game.to_act:
        game.apply(players[SIDES.index(game.to_act)].act(game.view(game.to_act)))
    return game


def test_shipped_networks_keep_their_names_and_versions():
    assert {"champion", "champion:1", "self_play:1"} <= shipped_networks().keys()
    assert ty_agents.load("Champion:1").version == "5fb6ecfa361d"
    assert ty_agents.load("champion").version == ty_agents.load("champion:2").version == "011cf8b6e48c"
    assert all(ty_agents.load(name).compiled_player for name in shipped_networks())


@pytest.mark.parametrize(
    "metadata", [{}, {"temperature": 2.0}, {"draw": ("setup",)}, {"delegate": ("facing", "unit_order")}]
)
def test_the_engine_makes_the_choices_of_onnx_runtime_by_act_and_by_whole_games(metadata):
    model, games = edited(**metadata), set()
    for seed in range(3):
        runtime, compiled, whole = (
            [kind(model, "bot", seed + side) for side in range(2)] for kind in (OnRuntime, Bot, Bot)
        )
        assert runtime[0].compiled_player is None
        wanted, finished = play(Game(1, 5), runtime), Game(1, 5)
        assert play(Game(1, 5), compiled).actions == wanted.actions
        counts = finish(finished, *(bot.compiled_player for bot in whole))
        assert finished.digest() == wanted.digest()
        assert sum(decisions for decisions, _ in counts) == len(wanted.actions)
        for bots in (runtime, compiled):
            assert [bot.delegated_decisions for bot in bots] == [delegated for _, delegated in counts]
        assert any(delegated for _, delegated in counts) == ("delegate" in metadata)
        games.add(finished.digest())
    assert (len(games) > 1) == bool(metadata) or "delegate" in metadata


@pytest.mark.parametrize("name", ["bot_v1.onnx", "run_v1"])
def test_a_bot_stored_by_the_first_release_plays_in_the_engine(name):
    bot, game = ty_agents.load(SAMPLES / name), Game(1, 0)
    assert bot.compiled_player
    assert play(game.clone(), [bot] * 2).actions == play(game, [OnRuntime(bot.model, "bot")] * 2).actions


def test_a_bot_whose_graph_was_edited_stays_on_onnx_runtime():
    def negate(model):
        next(node for node in model.graph.node if "logits" in node.output).output[0] = "plain"
        model.graph.node.append(onnx.helper.make_node("Neg", ["plain"], ["logits"]))

    bot, game = Bot(edited(negate), "contrary"), Game("first_blood", 0)
    view = game.view(game.to_act)
    assert bot.act(view) == view.legal_actions()[ty_agents.load("champion:1").assess(view)[0].argmin()]
    with pytest.raises(ValueError, match="contrary cannot play inside the engine"):
        game.playout(bot)


def test_a_wrapper_round_a_bot_is_asked_itself():
    class Counting:
        bot, asked = ty_agents.load("champion"), 0

        def __getattr__(self, name):
            return getattr(self.bot, name)

        def act(self, view):
            self.asked += 1
            return self.bot.act(view)

    ty_agents.evaluate(wrapper := Counting(), "greedy", 1, 2, workers=1)
    assert wrapper.asked > 20


def test_a_bot_is_seated_only_on_a_side_that_it_was_trained_for():
    bot = Bot(edited(training={"side": "soviet"}), "red")
    assert Game(1, 0).playout(("greedy", bot), 1) == Game(1, 0).playout(("greedy", "champion:1"), 1)
    for seating in (lambda: Game(1, 0).playout(bot), lambda: Batch(1, 2).seat("us", bot)):
        with pytest.raises(ValueError, match="red was trained only for soviet"):
            seating()


def test_a_batch_asks_a_network_that_draws_nothing_and_seats_it_alike():
    asked, seated, bot = Batch(1, 1, seed=3), Batch(1, 1, seed=3), ty_agents.load("champion:1")
    seated.seat("soviet", "champion:1")
    step, other = asked.reset(), seated.reset()
    for _ in range(400):
        actions = asked.scripted_actions("champion:1")
        assert actions[0] == bot.act(asked.view(0))
        if step.to_act[0] == 0:
            assert np.array_equal(step.action_rows, other.action_rows)
            other = seated.step(actions)
        step = asked.step(actions)


def test_a_batch_keeps_the_networks_in_play_and_no_others_and_pickles_them():
    def run(batch):
        return [batch.step(batch.scripted_actions("greedy")).globals.tobytes() for _ in range(60)]

    batch, data = Batch(1, 4, seed=1), compiled_player("champion").network.to_bytes()
    for _ in range(40):
        player = player_named("champion")
        player.__setstate__({"network": PackedNetwork(data)})
        batch.seat("soviet", player)
        batch.reset()
    assert len(batch._scripts._networks) <= 3
    batch.seat("soviet", None)
    stored, wanted = pickle.dumps(batch), run(copy.deepcopy(batch))
    player.network._bytes[ctypes.sizeof(Network) - Network.blocks.size :] = 0
    del batch, player
    gc.collect()
    assert run(pickle.loads(stored)) == wanted


def test_the_vector_env_plays_a_bot_natively_as_single_envs_do():
    bot = Bot(edited(temperature=1.0), "bot")
    native = gymnasium.make_vec("ty_env/TeamYankee-v0", 2, scenario=1, opponent=bot)
    single = gymnasium.make_vec("ty_env/TeamYankee-v0", 2, "sync", scenario=1, opponent=bot)
    assert isinstance(native, BatchVectorEnv)
    native.reset(seed=4), single.reset(seed=4)
    for _ in range(150):
        actions = native.action_masks().argmax(axis=1)
        assert np.array_equal(native.step(actions)[0]["units"], single.step(actions)[0]["units"])


def test_damaged_weights_are_refused():
    data = compiled_player("champion").network.to_bytes()
    header = np.frombuffer(data, np.int32)
    for damaged in (b"", data[:100], data[:-128], data + bytes(128)):
        with pytest.raises(ValueError, match="do not form a network"):
            PackedNetwork(damaged)
    for place in range(3 + 8 * 4):
        for value in (-1, 2**31 - 1):
            changed = header.copy()
            changed[place] = value
            with pytest.raises(ValueError, match="do not form a network"):
                PackedNetwork(changed.tobytes())


PROGRAM = """if True:
    import sys, gymnasium, ty_env
    from ty_env.scripts import compiled_player
    env = gymnasium.make("ty_env/TeamYankee-v0", scenario=1, opponent="champion").unwrapped
    env.reset(seed=0)
    for _ in range(2):
        features = env.game.view("us").features()
        outputs = compiled_player("champion").network.outputs(*features[:2], features.action_rows)
        print(outputs[0].tolist(), outputs[1])
        env.step(features.action_ids[outputs[0].argmax()])
    print(sys.modules.keys() & {"ty_agents", "onnxruntime", "onnx", "torch"})
"""


def test_the_champion_needs_ty_env_alone_and_both_engines_give_the_same_bits():
    compiled, plain = (
        subprocess.check_output([sys.executable, "-c", PROGRAM], env=os.environ | {"TY_ENV_ENGINE": engine})
        for engine in ("numba", "python")
    )
    assert compiled == plain
    assert compiled.endswith(b"set()\n")
