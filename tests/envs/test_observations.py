import json
from pathlib import Path

import numpy as np
import pytest

import ty_env
from ty_env import observations
from ty_env.envs.runner import BOUNDS
from ty_env.layout import FEATURES, layout_for

SAMPLE_LAYOUT = Path(__file__).parents[1] / "samples" / "layout_v1.json"
DUEL = {
    "map": {"terrain": ". . . . w . .\n . . . . . . .\n. . T . . . .\n"},
    "attacker": "soviet",
    "turns": 3,
    "special_rules": False,
    "us": {"forces": {"all": {"units": {"M1": 1}, "set_up": "0102"}}},
    "soviet": {"forces": {"all": {"units": {"T-72": 1}, "set_up": "0702"}}},
    "victory": {"goals": [{"clear": "0102"}]},
}


def named(group, row):
    return dict(zip(FEATURES[group], row.tolist(), strict=True))


def views(scenario, every=1, **settings):
    game, chooser = ty_env.Game(scenario, 0, **settings), np.random.default_rng(0)
    for count in range(10**6):
        if game.to_act is None:
            return
        if count % every == 0:
            yield game.view(game.to_act)
        game.apply(chooser.choice(game.legal_actions()))


@pytest.fixture
def duel():
    """An M1 and a T-72 face each other six hexes apart, and the T-72 is to pick its target."""
    game = ty_env.Game(ty_env.content.battle_from_document(DUEL), 0)
    for action in (64, 67, 4, 80):
        game.apply(action)
    assert game.view("soviet").decision == "target"
    return game


@pytest.mark.parametrize(("side", "own_x", "own_defense"), [("us", 1 / 13, 1.0), ("soviet", 1.0, 0.6)])
def test_each_side_finds_its_own_units_first(duel, side, own_x, own_defense):
    features = duel.view(side).features()
    own, enemy = (named("units", row) for row in features.units)
    assert (own["own"], own["x"], own["defense"]) == pytest.approx((1, own_x, own_defense))
    assert (enemy["own"], enemy["x"], enemy["defense"]) == pytest.approx(
        (0, 14 / 13 - own_x, 1.6 - own_defense)
    )
    assert named("globals", features.globals)["attacker"] == (side == "soviet")
    planes = dict(zip(FEATURES["planes"], duel.view(side).observation("planes")["planes"], strict=True))
    assert np.argwhere(planes["own_vehicles"]).tolist() == [[1, 0 if side == "us" else 6]]
    assert np.argwhere(planes["enemy_vehicles"]).tolist() == [[1, 6 if side == "us" else 0]]
    assert np.argwhere(planes["woods"]).tolist() == [[0, 4]]


def test_a_shots_row_holds_its_odds(duel):
    hold, shoot = (named("actions", row) for row in duel.view("soviet").features().action_rows)
    odds = ty_env.odds("T-72", "M1", distance=6)
    assert (hold["is_pass"], hold["kill"]) == (1, 0)
    assert (shoot["kill"], shoot["harm"]) == pytest.approx((odds.destroy, odds.destroy + odds.damage))


def test_a_moves_row_describes_its_hex(duel):
    for action in (0, 80):
        duel.apply(action)
    features = duel.view("soviet").features()
    woods = named("actions", features.action_rows[features.action_ids == 848 + 4][0])
    assert (woods["is_hex"], woods["cover"], woods["cost"]) == (1, 1, 4 / 8)
    assert woods["progress"] > 0
    assert woods["threat"] > 0
    assert woods["path_overwatch"] > woods["overwatch"] == 0


@pytest.mark.parametrize("fog", ["table", "double_blind"])
@pytest.mark.parametrize("scenario", ["first_blood.air_support", "race_to_the_bridge", "generated.small.3"])
def test_features_are_in_bounds_and_a_kept_threat_map_equals_a_fresh_one(scenario, fog, same):
    for view in views(scenario, 5, options={"fog": fog}):
        battle, kept = view._battle, view.features()
        fresh = observations.features(
            battle.board, view._record, view._side, layout_for([battle]), observations.ThreatMaps()
        )
        assert same(kept, fresh)
        for part in (kept.globals, kept.units, kept.action_rows, view.observation("planes")["planes"]):
            assert BOUNDS[0] <= part.min() <= part.max() <= BOUNDS[1]


@pytest.mark.parametrize("form", ["entities", "planes", "flat"])
def test_a_views_observation_equals_the_envs(form, same):
    env = ty_env.env(["hill_214", "surprise"], observation=form, action_features=True)
    env.reset(seed=0, options={"scenario": "hill_214"})
    for _ in range(150):
        for agent in env.agents:
            view, shown = env.game.view(agent), env.observe(agent)
            assert same(shown["observation"], view.observation(form, env.layout, action_features=True))
            assert same(shown["action_mask"], view.action_mask(env.layout))
        env.step(env.game.legal_actions()[-1])


def test_action_rows_are_padded_in_the_order_of_the_legal_ids(duel):
    view = duel.view("soviet")
    padded, rows = view.observation(action_features=True)["actions"], view.features().action_rows
    assert np.array_equal(padded[: len(rows)], rows)
    assert not padded[len(rows) :].any()


def test_a_unit_keeps_its_row():
    guns = {}
    for view in views("first_blood", 3):
        for row, gun in enumerate(view.features().units[:, FEATURES["units"].index("gun")]):
            assert gun == 0 or guns.setdefault((view.side, row), gun) == gun


def test_a_layout_picks_features_by_name(duel):
    view, layout = duel.view("soviet"), ty_env.env().layout
    layout["features"] |= {"globals": ["clock", "soviet"], "actions": ["kill"]}
    features = view.features(layout)
    assert features.globals.tolist() == pytest.approx([1 / 3, 1])
    assert features.action_rows.shape == (2, 1)
    assert len(features.units) == 2 * layout["units"]


def test_a_stored_layout_still_gives_its_shapes():
    layout = json.loads(SAMPLE_LAYOUT.read_text())
    env = ty_env.env("first_blood", layout=layout, observation="planes", action_features=True)
    env.reset(seed=0)
    assert env.layout == layout
    assert env.last()[0] in env.observation_space("us_0")
    step = ty_env.Batch("first_blood", 2, layout=layout).reset()
    assert step.units.shape == (2, 2 * layout["units"], len(layout["features"]["units"]))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "reads version 1, not 2"),
        ({"units": 3}, "units = 3 and would need"),
        ({"hexes": 10**9}, "hexes must be a number from 1 to 3072"),
        ({"features": {group: ["morale"] for group in FEATURES}}, "no globals feature 'morale'"),
        ({"format": "other"}, "layout must be"),
    ],
)
def test_a_layout_that_cannot_be_honoured_is_refused(change, message):
    with pytest.raises(ValueError, match=message):
        ty_env.env(layout=ty_env.env().layout | change)
