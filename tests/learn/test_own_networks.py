import json
import runpy
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import torch
import yaml

import ty_agents
from tests.arena.test_javascript import FOLDER as JAVASCRIPT
from tests.arena.test_javascript import played_alike
from ty_agents.bots import Bot
from ty_agents.bots.inputs import hex_neighbours
from ty_agents.learn.checkpoints import read_checkpoint, write_checkpoint
from ty_agents.learn.collect.matches import FrozenNetwork, Pairing, TrainingGames
from ty_agents.learn.collect.rollouts import Collector, RolloutRequest
from ty_agents.learn.collect.scenario_mix import scenario_groups
from ty_agents.learn.learner import Learner
from ty_agents.learn.model.factory import build_network
from ty_agents.learn.model.initial import initial_network
from ty_agents.learn.model.optimiser import Soap
from ty_agents.learn.model.padding import length_groups
from ty_agents.learn.network import Architecture, Network
from ty_agents.learn.onnx_export import as_model, frozen_network
from ty_agents.learn.positions import Positions
from ty_agents.learn.recipe import read_recipe
from ty_agents.learn.run.folder import CHECKPOINT
from ty_agents.learn.training import train
from ty_env import Batch, Game
from ty_env.layout import BASE_FEATURES, FEATURES

OWN = Path(__file__).with_name("own_networks.py")
EXAMPLES = Path(__file__).parents[2] / "examples" / "networks"
TWO_MAPS = ["to_the_rescue", "race_to_the_bridge"]
CPU = torch.device("cpu")


def own(name, **keys):
    return {"class": f"{OWN}:{name}", **keys}


def architecture_of(network):
    return Architecture(**network, features=BASE_FEATURES)


@pytest.fixture(scope="module")
def run(small, tmp_path_factory):
    """A run of every kind of stage, from a recipe whose Python file lay beside it and is now gone."""
    home = tmp_path_factory.mktemp("own")
    shutil.copy(OWN, home / "mine.py")
    recipe = small(
        scenarios=TWO_MAPS,
        steps=1400,
        network={"class": "mine.py:Everything", "settings": {"scale": "2e0"}, "backprop": 4},
        credit={"potential": "mine.py:clock"},
        rollouts={"games": 8, "length": 24},
        stages=[{"kind": kind, "minibatch": 64} for kind in ("clone", "ppo", "league")],
        trials={"games": 1, "opponents": "random"},
    )
    (home / "recipe.yaml").write_text(yaml.safe_dump(recipe.to_dict()))
    recipe = read_recipe(home / "recipe.yaml")
    train(recipe, home / "run", quiet=True)
    (home / "mine.py").unlink()
    return home / "run", recipe


def test_a_users_network_trains_through_every_stage_with_adam_and_exact_ratios(run):
    state = read_checkpoint(run[0] / CHECKPOINT)
    first = build_network(state.architecture, 0).weights()
    assert [row["stage"] for row in state.counters.trials] == ["clone", "ppo", "league"]
    assert {name for name in first if np.array_equal(first[name], state.weights[name])} == {
        "module.unused.weight",
        "module.unused.bias",
    }
    assert {name.partition(".")[2] for name in state.moments} == {"step", "exp_avg", "exp_avg_sq"}
    assert state.league.past

    network = build_network(state.architecture).load(state.weights)
    collector = Collector(run[1], state.architecture, [1])
    for _ in range(2):
        rollout = collector.collect(RolloutRequest(state.weights, {(0, "self"): 1}, {}))
    stage = run[1].stages[1].model_copy(update={"learning_rate": (0.0,)})
    figures = Learner(network, CPU, np.random.default_rng(0)).update([rollout, rollout], stage, 0, None)
    assert figures["approx_kl"] < 1e-5
    positions = rollout.samples.positions
    assert positions.row_counts.max() > 30
    assert not rollout.samples.log_odds.any()
    assert len(positions.planes.table) < positions.planes.places.size / 3


def test_its_bot_gives_what_the_network_gave_in_training_memory_included(run):
    state = read_checkpoint(run[0] / CHECKPOINT)
    network, random = build_network(state.architecture).load(state.weights), np.random.default_rng(0)
    groups, every = scenario_groups(run[1]), np.arange(2)
    games = TrainingGames(
        run[1], groups, 2, random, lambda game: Pairing(game, 0, "self"), [state.architecture]
    )
    bots, ended = [ty_agents.load(run[0] / "latest.onnx") for _ in every], 0
    assert len({battle.map.width for battle in map(run[1].battle, TWO_MAPS)}) == 2
    for _ in range(250):
        logits, values, _ = games.consult(network, None, every, games.positions())
        for game, bot in enumerate(bots):
            view, (start, end) = games.batch.view(game), games.step.offsets[game : game + 2]
            found, value = bot.logits_and_value(view)
            np.testing.assert_allclose([*found, value], [*logits[start:end], values[game]], atol=2e-4)
            bot.act(view)
        games.play(games.batch.scripted_actions("greedy"))
        for game in np.flatnonzero(games.step.done):
            bots[game].reset("us", 0)
            ended += 1
    assert ended


def test_it_plays_and_exports_without_its_source_or_torch(run, start, tmp_path):
    program = f"""if True:
        import sys, ty_agents, ty_agents.export
        ty_agents.export.export({str(run[0])!r}, {str(tmp_path / "bot.onnx")!r})
        report = ty_agents.evaluate({str(tmp_path / "bot.onnx")!r}, "random", 1, 2)
        print(report["forfeits"], "torch" in sys.modules)
    """
    assert start("-c", program).communicate() == ("0 False\n", "")
    bot = ty_agents.load(tmp_path / "bot.onnx")
    assert bot.metadata.network == {"class": "mine.py:Everything", "settings": {"scale": 2.0}}
    assert str(run[0].parent).encode() not in bot.model
    for case in json.loads((tmp_path / "bot.vectors.json").read_text())["cases"]:
        inputs = {
            name: np.array(t["data"], t["type"]).reshape(t["shape"]) for name, t in case["inputs"].items()
        }
        for name, array in bot.outputs(inputs).items():
            np.testing.assert_allclose(array.ravel(), case["outputs"][name]["data"], atol=1e-4)


def test_assess_many_is_assess_in_one_call_for_each_map(run, views, monkeypatch):
    game = Game(1, 0)
    asked = [*views(1, 9), *views(TWO_MAPS[1], 40), game.view("us"), game.view("soviet")]
    for name in ("champion", run[0]):
        bot = ty_agents.load(name)
        bot.act(asked[0])
        wanted, calls, outputs = [bot.assess(view) for view in asked], [], bot.outputs
        monkeypatch.setattr(
            bot, "outputs", lambda inputs, run=outputs, calls=calls: calls.append(1) or run(inputs)
        )
        for (chances, value), (one_chances, one_value) in zip(bot.assess_many(asked), wanted, strict=True):
            np.testing.assert_allclose([*chances, value], [*one_chances, one_value], atol=1e-5)
    assert (len(calls), bot.assess_many([])) == (2, [])


def test_a_resumed_run_keeps_its_optimiser_and_start_from_needs_the_class_again(run, tmp_path):
    folder, recipe = shutil.copytree(run[0], tmp_path / "run"), run[1]
    before = read_checkpoint(folder / CHECKPOINT)
    train(recipe.changed(steps=sum(before.counters.steps) + 1), folder, resume=True, quiet=True)
    after = read_checkpoint(folder / CHECKPOINT)
    assert 0 < after.moments["0.step"] - before.moments["0.step"] < 5 < before.moments["0.step"]

    weights = initial_network(recipe.changed(start_from=str(folder / "latest.onnx"), seed=5))[1]
    assert all(np.array_equal(weights[name], after.weights[name]) for name in weights if "unused" not in name)
    unnamed = recipe.model_copy(update={"start_from": str(folder), "network": type(recipe.network)()})
    with pytest.raises(ValueError, match="give its class and settings"):
        initial_network(unnamed)


def test_code_that_a_bot_or_a_checkpoint_names_is_not_imported(run, tmp_path):
    (tmp_path / "marker.py").write_text(f"open({str(tmp_path / 'imported')!r}, 'w')")
    champion = ty_agents.load("champion")
    named = champion.metadata.network | {"class": f"{tmp_path / 'marker.py'}:Net"}
    champion.metadata = champion.metadata.model_copy(update={"network": named})
    with pytest.raises(ValueError, match="class: unknown key"):
        frozen_network(champion)
    state = read_checkpoint(run[0] / CHECKPOINT)
    state.architecture = state.architecture.model_copy(update={"class_": named["class"]})
    write_checkpoint(tmp_path / CHECKPOINT, state)
    assert read_checkpoint(tmp_path / CHECKPOINT).architecture.class_ == named["class"]
    assert not (tmp_path / "imported").exists()


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"network": own("WideValue")}, "WideValue returns value of shape [1, 1], and [B] is needed"),
        ({"network": own("UnknownArgument")}, "unknown argument 'unit_masks'; did you mean 'unit_mask'?"),
        ({"network": own("WrongWidth")}, "x1) (own_networks.py, line "),
        ({"network": own("NoMemorySize")}, "both a `memory_size` above 0 and a `memory` argument"),
        ({"network": own("MixesPositions")}, "mixes the positions of a batch"),
        ({"network": own("NotIndependent")}, "depend on the other actions' rows"),
        ({"network": own("Branches")}, "Branches cannot be exported to ONNX (Could not guard"),
        ({"network": own("FixesItsBatch")}, "for any number of positions"),
        ({"network": own("Rows", settings={"depth": 2})}, "unexpected keyword argument 'depth'"),
        ({"network": own("Rows", width=16)}, "width is for the built-in network"),
        ({"network": own("Missing")}, "has no attribute 'Missing'"),
        ({"network": own("clock")}, "is not a subclass of torch.nn.Module"),
        ({"network": {"class": "mine.py"}}, "expected file.py:Name"),
        ({"network": {"settings": {"depth": 2}}}, "name its `class`"),
        ({"credit": {"potential": f"{OWN}:one_number"}}, "returns the shape [], and [B] is needed"),
    ],
)
def test_a_fault_is_reported_in_one_line_before_anything_is_written(keys, words, small, tmp_path, command):
    (tmp_path / "recipe.yaml").write_text(yaml.safe_dump(small().to_dict() | keys))
    code, _, errors = command("train", tmp_path / "recipe.yaml", "--out", tmp_path / "run")
    assert words in errors
    assert (code, errors.count("\n"), (tmp_path / "run").exists()) == (2, 1, False)


def random_positions(steps=60):
    batch = Batch([1, "first_blood"], 64, 0)
    batch.reset()
    for _ in range(steps):
        step = batch.step(batch.random_actions())
    return Positions.of(step)


def test_a_network_that_ignores_the_masks_is_never_padded(small):
    with pytest.warns(UserWarning, match="padding changes the outputs of Unmasked"):
        architecture = initial_network(small(network=own("Unmasked")))[0]
    network, positions = build_network(architecture), random_positions()
    alone = [network.score(positions.take(np.array([place]))).logits for place in range(positions.size)]
    assert torch.allclose(network.score(positions).logits, torch.cat(alone), atol=1e-6)


def test_batching_by_length_leaves_little_padding():
    positions = Positions.joined([random_positions(steps) for steps in range(2, 120, 8)])
    groups, rows = length_groups(positions, False, True), positions.row_counts
    assert sorted(np.concatenate(groups)) == list(range(positions.size))
    assert (
        sum(len(group) * rows[group].max() for group in groups)
        < 2 * rows.sum()
        < positions.size * rows.max() / 2
    )
    assert len(groups) < 25


def test_the_built_in_layers_can_be_named_like_any_class_and_ask_for_soap():
    built_in, positions = Network(Architecture(width=16, attention=True), seed=1), random_positions()
    torch.nn.init.normal_(built_in.scorers[0].value.weight)
    entry = {"class": "ty_agents.learn.model.scorer:Scorer", "settings": {"width": 16, "attention": True}}
    named = build_network(architecture_of(entry))
    named.module.load_state_dict(built_in.scorers[0].state_dict())
    for found, wanted in zip(named.score(positions)[:2], built_in.score(positions)[:2], strict=True):
        assert torch.allclose(found, wanted, atol=1e-4)
    assert isinstance(named.make_optimiser(), Soap)
    assert isinstance(
        build_network(architecture_of(entry | {"optimiser": "adam"})).make_optimiser(), torch.optim.Adam
    )


def test_a_potential_goes_into_the_value_and_the_margin(small, views):
    recipe = small(credit={"potential": f"{OWN}:clock", "margin": 1}, rollouts={"games": 2, "length": 200})
    architecture, weights, _ = initial_network(recipe)
    weights["scorers.0.value.bias"][:] = 0
    view = views(1)[40]
    clock = view.features().globals[FEATURES["globals"].index("clock")]
    assert Bot(as_model(architecture, weights), "bot").logits_and_value(view)[1] == pytest.approx(0.5 + clock)
    # With a margin of 1 a game's result is its last potential, which a new network's value already equals.
    rollout = Collector(recipe, architecture, [0]).collect(RolloutRequest(weights, {(0, "random"): 1}, {}))
    assert (
        np.count_nonzero(np.abs(rollout.samples.advantages[rollout.usable]) < 1e-6)
        >= len(rollout.outcomes)
        > 0
    )
    assert rollout.samples.advantages.min() > -0.1


def test_a_frozen_opponent_gets_the_inputs_that_the_learner_does_not_read(small):
    learner, other = Network(Architecture(width=16)), build_network(architecture_of(own("Everything")))
    frozen = {"other": FrozenNetwork(other.architecture, other.weights())}
    collector = Collector(small(), learner.architecture, [0])
    samples = collector.collect(RolloutRequest(learner.weights(), {(0, "other"): 1}, frozen)).samples
    assert samples.positions.planes is None
    assert 0 < samples.positions.size < 16 * 32


def test_hex_neighbours_are_one_hex_apart():
    grid = Game(1, 0).view("us").battle.map
    table = hex_neighbours(grid.height, grid.width)
    for cell in (0, grid.width + 5, 2 * grid.width + 5, len(table) - 1):
        assert set(table[cell]) - {-1} == {
            other for other in range(len(table)) if grid.distance(cell, other) == 1
        }


@pytest.fixture(scope="module")
def counter():
    torch.manual_seed(0)
    module = runpy.run_path(str(OWN))["Counter"](FEATURES)
    return module, ty_agents.from_torch(module)


def test_from_torch_plays_as_the_module_does_with_a_memory_for_each_side(counter, views, tmp_path):
    module, converted = counter
    converted.save(tmp_path / "run")
    bot, made = ty_agents.load(tmp_path / "run"), {"us": 0, "soviet": 0}
    for view in views(1)[:90]:
        globals_, units, ids, rows = (torch.tensor(array)[None] for array in view.features())
        memory = torch.full((1, 1), float(made[view.side]))
        logits = module(globals_, units, units.any(2), rows, memory)[0][0].detach()
        chances, value = bot.assess(view)
        np.testing.assert_allclose([*chances, value], [*logits.softmax(0), made[view.side] / 100], atol=1e-4)
        assert logits[ids[0] == bot.act(view)] > logits.max() - 1e-4
        made[view.side] += 1
    bot.reset("us", 0)
    assert (bot.assess(view)[1], min(made.values()) > 0, module.training) == (0, True, True)


@pytest.mark.skipif(not (JAVASCRIPT / "node_modules").is_dir(), reason="needs `npm ci` in agents/javascript")
def test_the_javascript_bot_carries_memory_and_refuses_planes(counter, run, tmp_path):
    counter[1].save(tmp_path)
    assert len(played_alike(tmp_path / "policy.onnx", [1, 1])) > 40
    command = ["node", JAVASCRIPT / "bot.js", run[0] / "policy.onnx"]
    done = subprocess.run(command, input="", capture_output=True, text=True)
    assert done.returncode == 2
    assert "planes, hex_neighbours, which the protocol does not send" in done.stderr


def test_a_search_advances_its_guides_memory_once_for_each_decision(counter, views, tmp_path):
    counter[1].save(tmp_path)
    search, asked = (
        ty_agents.load(f"search:2:{tmp_path}"),
        [view for view in views(1) if view.side == "us"][:9],
    )
    for view in asked:
        search.act(view)
    assert search.guide.assess(view)[1] == pytest.approx(0.09)


def test_from_torch_refuses_a_battle_whose_sizes_the_module_has_fixed():
    class Flat(torch.nn.Module):
        def __init__(self, inputs):
            super().__init__()
            self.layer = torch.nn.Linear(inputs, 1)

        def forward(self, units, actions):
            value = self.layer(units.flatten(1))
            return actions.sum(2) * value, value[:, 0]

    bot = ty_agents.from_torch(Flat(Game(1, 0).view("us").features().units.size), side="us")
    assert ty_agents.evaluate(bot, "random", 1, 1, side="us")["forfeits"] == 0
    with pytest.raises(ValueError, match="needs units = "):
        ty_agents.evaluate(bot, "random", "first_blood", 1, side="us")


@pytest.mark.parametrize("name", ["transformer", "recurrent", "convolutional"])
@pytest.mark.filterwarnings("error:network")
def test_an_example_trains_and_plays(name, tmp_path):
    recipe = read_recipe(EXAMPLES / f"{name}.yaml")
    recipe = recipe.changed(steps=600, rollouts={"games": 8, "length": 16}, report={"games": 2})
    assert train(recipe, tmp_path, quiet=True)["results"]["greedy"]["forfeits"] == 0
