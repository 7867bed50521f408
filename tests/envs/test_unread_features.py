"""A layout or a network that reads only some features gets the same values, for less work."""

import itertools

import numpy as np
import pytest

from ty_env import Batch, Game
from ty_env.layout import FEATURES, columns_of
from ty_env.networks import packed_network
from ty_env.scripts import NetworkPlayer

LEAN = {"globals": ["clock"], "units": ["x", "own"], "actions": ["progress", "stack"], "planes": ["woods"]}


@pytest.fixture(scope="module")
def views():
    """For each action feature, the first view in which it is not zero."""
    by_column = {}
    for scenario in ("first_blood", "warthogs"):
        batch = Batch(scenario, 1, seed=0)
        step = batch.reset()
        for _ in range(1500):
            for column in np.flatnonzero(step.action_rows.any(axis=0)):
                if column not in by_column:
                    by_column[column] = batch.view(0)
            step = batch.step(batch.random_actions())
    return list(by_column.values())


def arrays(view, layout):
    features = view.features(layout)
    planes = view.observation("planes", layout)["planes"]
    return {"units": features.units, "actions": features.action_rows, "planes": np.moveaxis(planes, 0, -1)}


def test_each_feature_is_the_same_when_it_is_the_only_one_read(views):
    layout = Batch(["first_blood", "warthogs"], 1).layout
    whole = [arrays(view, layout) for view in views]
    for name in ("shot", "path_overwatch", "strike", "front", "threat"):
        assert any(each["actions"][:, FEATURES["actions"].index(name)].any() for each in whole)
    for group in ("units", "actions", "planes"):
        for column, name in enumerate(FEATURES[group]):
            alone = layout | {"features": {each: [] for each in FEATURES} | {group: [name]}}
            for view, wanted in zip(views, whole, strict=True):
                assert np.array_equal(arrays(view, alone)[group][..., 0], wanted[group][..., column]), name


def test_a_batch_whose_layout_reads_no_threat_draws_no_threat_map():
    whole = Batch("first_blood", 4, seed=0)
    lean = Batch("first_blood", 4, seed=0, layout=whole.layout | {"features": LEAN})
    steps = [batch.reset() for batch in (whole, lean)]
    for _ in range(300):
        assert np.array_equal(steps[0].units[..., columns_of("units", LEAN["units"])], steps[1].units)
        rows = steps[0].action_rows[:, columns_of("actions", LEAN["actions"])]
        assert np.array_equal(rows, steps[1].action_rows)
        steps = [batch.step(batch.random_actions()) for batch in (whole, lean)]
    drawn = [batch._slots.array["threat_maps"]["stamp"].any() for batch in (whole, lean)]
    assert drawn == [True, False]


def test_a_seated_network_skips_what_it_has_no_weights_for_and_plays_the_same():
    shapes = {"unit": (4, 2), "biases": (8, 16), "readout": (8, 16), "value": (1, 16), "action": (8, 2)}
    for tower, (layer, inputs) in itertools.product(("planner", "critic"), ((0, 11), (2, 16))):
        shapes[f"{tower}.{layer}"] = 16, inputs
    random, weights = np.random.default_rng(0), {}
    for name, shape in shapes.items():
        weights[f"scorers.0.{name}.weight"] = random.standard_normal(shape, np.float32)
        weights[f"scorers.0.{name}.bias"] = random.standard_normal(shape[0], np.float32)
    network = packed_network([weights], LEAN, 0.0)
    player, game = NetworkPlayer("lean", network, {"features": LEAN}), Game("first_blood", 0)
    for _ in range(150):
        view = game.view(game.to_act)
        features = view.features()
        logits, _ = network.outputs(features.globals, features.units, features.action_rows)
        assert player.act(view) == features.action_ids[logits.argmax()]
        game.apply(random.choice(features.action_ids))
    assert not player._threat_maps.table.array["stamp"].any()
