"""The moving average of the weights, exploiters, a stage's own scenarios, and widening a network."""

import json

import numpy as np
import pytest

import ty_agents
from ty_agents.learn.checkpoints import read_checkpoint
from ty_agents.learn.collect.league import League
from ty_agents.learn.collect.matches import EpisodeResult, assess
from ty_agents.learn.collect.rollouts import Collector, RolloutRequest
from ty_agents.learn.model.widening import widened
from ty_agents.learn.network import Architecture, Network
from ty_agents.learn.onnx_export import frozen_network
from ty_agents.learn.positions import Positions
from ty_agents.learn.recipe import Recipe, read_recipe
from ty_agents.learn.run.best_response import response_recipe
from ty_agents.learn.training import train
from ty_env import Batch, Game
from ty_env.layout import FEATURES

LEAGUE = {"kind": "league", "opponents": "self", "minibatch": 256}


def weights_of(file):
    return frozen_network(ty_agents.load(file)).weights


def distance(first, second):
    return np.sqrt(sum(np.square(first[name] - second[name]).sum() for name in first))


def test_a_stage_with_an_average_gives_the_averaged_weights(small, tmp_path):
    # The one update is of 512 decisions, so the average moves 1 - exp(-512 / 1024) of the way.
    for name, average in (("plain", 0), ("averaged", 1024)):
        stages = [LEAGUE | {"average": average, "pull": 0, "past_selves": 0}]
        train(small(steps=512, stages=stages), tmp_path / name, quiet=True)
    first = Network(Architecture(width=16), 0).weights()
    plain, averaged = weights_of(tmp_path / "plain"), weights_of(tmp_path / "averaged")
    assert distance(first, plain) > 0.01
    for name, start in first.items():
        assert averaged[name] == pytest.approx(start + (1 - np.exp(-0.5)) * (plain[name] - start), abs=1e-6)


def test_an_exploiter_joins_the_league_and_leaves_the_learner_as_it_was(small, tmp_path):
    still = LEAGUE | {"learning_rate": 0, "past_selves": 1, "share": 4}
    stages = [LEAGUE, {"kind": "exploit", "minibatch": 256, "share": 3}, still]
    report = train(small(steps=12_000, stages=stages), tmp_path / "run", quiet=True)
    state = read_checkpoint(tmp_path / "run" / "checkpoint.safetensors")
    before = weights_of(tmp_path / "run" / "stages" / "1-league.onnx")
    assert [row["stage"] for row in report["stages"]] == ["league", "league"]
    assert distance(before, weights_of(tmp_path / "run")) == 0
    assert distance(before, state.league.past["exploiter 1"]) > 0.01
    met = {(row["stage"], name.partition(" against ")[2]) for row in state.counters.history for name in row}
    assert {(1, "frozen learner"), (2, "exploiters")} <= met


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"stages": [{"kind": "exploit"}, LEAGUE]}, "needs a trained network before it"),
        ({"stages": [LEAGUE, {"kind": "exploit"}]}, "a league stage after it"),
        (
            {"stages": [LEAGUE, {"kind": "exploit"}, LEAGUE], "side": "us"},
            "one learner that plays both sides",
        ),
        ({"stages": [LEAGUE, {"kind": "exploit", "opponents": "greedy"}, LEAGUE]}, "opponents is for a"),
    ],
)
def test_an_exploit_stage_that_could_not_work_is_refused(keys, message):
    with pytest.raises(ValueError, match=message):
        Recipe.read({**Recipe.FORMAT.heading(), "steps": 100, **keys}, "recipe")


def test_a_wider_network_gives_the_same_outputs_and_all_its_layers_can_learn():
    architecture, weights = frozen_network(ty_agents.load("champion:1"))[:2]
    wider, grown = widened(architecture, weights, 96, seed=0)
    batch = Batch("first_blood", 8, seed=1)
    step = batch.reset()
    for _ in range(150):
        step = batch.step(batch.scripted_actions("doctrine"))
    positions, network = Positions.of(step, None), Network(wider).load(grown)
    expected = assess(Network(architecture).load(weights), positions)
    for found, wanted in zip(assess(network, positions), expected, strict=True):
        assert found == pytest.approx(wanted, abs=1e-4)
    scores = network.score(positions)
    (scores.logits.square().sum() + scores.values.square().sum()).backward()
    scorer = network.scorers[0]
    assert scorer.readout.weight.grad[64:].any()
    assert scorer.value.weight.grad[:, 128:].any()
    assert scorer.planner[2].weight.grad[:128, 128:].any()


def test_a_network_cannot_be_made_narrower(small, tmp_path):
    with pytest.raises(ValueError, match="its width is 64, and a network can only be made wider"):
        train(small(start_from="champion:1"), tmp_path / "run", quiet=True)


def test_a_run_can_train_on_a_new_battle_for_each_game(small, tmp_path):
    keys = {"rollouts": {"games": 2, "length": 256}, "report": {"games": 2}}
    report = train(small(scenarios="generated.small", steps=600, **keys), tmp_path / "run", quiet=True)
    assert report["games"] > 0
    assert list(report["results"]["random"]["scenarios"]) == ["generated.small"]


def test_a_bot_that_draws_its_set_up_varies_it_from_game_to_game(small, tmp_path):
    def first_choices(bot):
        game = Game("first_blood", 0)
        while game.view(game.to_act).decision != "place":
            game.apply(game.view(game.to_act).legal_actions()[0])
        return {int(bot.act(game.view(game.to_act))) for _ in range(20)}

    for name, draw in (("fixed", []), ("drawn", "Setup")):
        train(small(steps=16, draw=draw), tmp_path / name, quiet=True)
    assert len(first_choices(ty_agents.load(tmp_path / "fixed"))) == 1
    assert len(first_choices(ty_agents.load(tmp_path / "drawn"))) > 1
    with pytest.raises(ValueError, match="draw: there is no kind of decision 'set_ups'"):
        train(small(draw="set_ups"), tmp_path / "wrong", quiet=True)


def test_the_standard_best_response_has_a_fixed_budget_and_start():
    for agent, start in (("doctrine", "champion:1"), ("champion", "champion")):
        recipe = response_recipe(agent)
        assert (recipe.steps, recipe.start_from, recipe.scenarios) == (5_000_000, start, {"all": 1})


def test_a_stage_trains_on_its_own_scenarios_and_the_report_keeps_the_recipes(small, tmp_path, monkeypatch):
    played, collect = [], Collector.collect

    def noted(collector, request):
        rollout = collect(collector, request)
        names = np.array(FEATURES["globals"])[rollout.samples.positions.globals.any(axis=0)]
        played.append("option_dice_pool" in names)
        return rollout

    monkeypatch.setattr(Collector, "collect", noted)
    stages = [LEAGUE, LEAGUE | {"scenarios": "to_the_rescue+dice_pool"}, LEAGUE]
    stages = [stage | {"past_selves": 0} for stage in stages]
    report = train(
        small(scenarios="to_the_rescue", steps=3 * 1024, stages=stages, report={"games": 2}),
        tmp_path,
        quiet=True,
    )
    assert played == [False, False, True, True, False, False]
    assert report["scenarios"] == ["to_the_rescue", "to_the_rescue+dice_pool"]
    assert list(report["results"]["greedy"]["scenarios"]) == ["to_the_rescue"]
    assert "option_dice_pool" in ty_agents.load(tmp_path).metadata.features["globals"]


@pytest.mark.parametrize(
    ("scenario", "message"), [("first_blod", "first_blood"), ("generated.small.1000000", "test set")]
)
def test_a_later_stages_scenarios_are_checked_before_training(scenario, message, small, tmp_path):
    with pytest.raises(ValueError, match=message):
        train(
            small(scenarios="to_the_rescue", stages=[LEAGUE, LEAGUE | {"scenarios": scenario}]),
            tmp_path / "run",
            quiet=True,
        )
    assert not (tmp_path / "run").exists()


def test_a_stages_scenarios_need_the_recipes_and_give_way_to_the_command_line(small):
    stages = [LEAGUE | {"scenarios": "first_blood"}]
    with pytest.raises(ValueError, match="give the recipe its own too"):
        small(stages=stages)
    changed = small(scenarios="all", stages=stages).changed(scenarios=["surprise"])
    assert changed.scenario_mixes() == [{"surprise": 1}]


def test_a_stages_scenario_file_is_found_beside_the_recipe(tmp_path):
    (tmp_path / "mine.yaml").write_text("based_on: to_the_rescue\n")
    keys = {"steps": 9, "scenarios": "all", "stages": [{"kind": "ppo", "scenarios": "mine.yaml"}]}
    (file := tmp_path / "recipe.json").write_text(json.dumps(Recipe.FORMAT.heading() | keys))
    assert read_recipe(file).stages[0].scenarios == {str(tmp_path.resolve() / "mine.yaml"): 1}


def test_a_league_plays_more_often_where_it_loses_in_each_scenario(small):
    league, scenarios = League(), ["to_the_rescue", "objective_log"]
    league.note(
        [EpisodeResult(g, side, "random", float(g == side)) for g in (0, 1) for side in (0, 1)] * 999,
        scenarios,
    )
    even = {(0, "random"): 1.0, (1, "random"): 1.0}
    prioritised = [league.prioritised(even, scenario) for scenario in scenarios]
    assert [list(each.values()) for each in prioritised] == [
        pytest.approx(weights, abs=1e-3) for weights in ([0.1, 1.1], [1.1, 0.1])
    ]
    network = Network(Architecture(width=16))
    recipe = small(scenarios=scenarios, rollouts={"games": 64, "length": 512})
    request = RolloutRequest(network.weights(), even, {}, prioritised=prioritised)
    outcomes = Collector(recipe, network.architecture, [0]).collect(request).outcomes
    for group in (0, 1):
        assert np.mean([each.side != group for each in outcomes if each.group == group]) > 0.75


def test_a_response_that_starts_from_the_agent_is_scored_as_it_was_trained(tmp_path):
    recipe = response_recipe("champion:1", games=2).changed(
        scenarios="to_the_rescue", steps=64, rollouts={"games": 4, "length": 16}, metrics={"games": 0}
    )
    train(recipe, tmp_path, quiet=True)
    assert distance(weights_of(tmp_path), weights_of("champion:1")) > 0
