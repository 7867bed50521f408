"""The scripts over whole battles."""

import runpy
from pathlib import Path

import numpy as np
import pytest

import ty_env
from ty_env.content import EIGHT
from ty_env.content.shipped import base_ids
from ty_env.engine.features.situation import Scratch
from ty_env.engine.features.threat_map import ThreatMap
from ty_env.engine.players.scripts import score_actions
from ty_env.engine.players.weights import Weights
from ty_env.engine.records.fields import Table
from ty_env.files import read_yaml
from ty_env.observations import per_thread
from ty_env.script_weights import DOCTRINE_FILE
from ty_env.scripts import ScriptPlayer, script_named, script_names
from ty_env.terms import SIDES

STYLES = [name for name in script_names() if name.startswith("doctrine:")]
GENERATED = [f"generated.{size}.{number}" for size in ("small", "medium", "large") for number in (101, 102)]


def score(script, opponent, scenarios, seeds):
    """From both seats."""
    points = []
    for scenario in scenarios:
        for seed in seeds:
            game = ty_env.Game(scenario, seed)
            for side, pair in zip(SIDES, ((script, opponent), (opponent, script)), strict=True):
                winner = game.playout(pair, seed).winner
                points.append(0.5 if winner is None else winner == side)
    return np.mean(points)


def decisions(scenario, every, options=None):
    """Doctrine plays both sides, and stops at every so many decisions."""
    game, player, count = ty_env.Game(scenario, 3, options=options), ScriptPlayer("doctrine"), 0
    while game.to_act:
        view, count = game.view(game.to_act), count + 1
        action = player.choose(view._battle.board, view._record)
        if count % every == 0:
            yield game, view
        game.apply(action)


@pytest.mark.parametrize("scenario", base_ids() + GENERATED)
def test_doctrine_plays_to_the_end_in_every_fog(scenario):
    for fog in ("table", "double_blind", "none"):
        game = ty_env.Game(scenario, 1, options={"fog": fog})
        assert 1 <= game.playout("doctrine", 1).turn <= game._battle.board.turns


def test_doctrine_beats_greedy_and_greedy_beats_random():
    assert score("doctrine", "greedy", EIGHT, range(10)) > 0.65
    assert score("greedy", "random", EIGHT, range(3)) > 0.75


@pytest.mark.parametrize("style", STYLES)
def test_a_style_plays_differently_and_still_beats_greedy(style):
    game = ty_env.Game("first_blood", 0)
    assert [game.playout(style, n) for n in range(10)] != [game.playout("doctrine", n) for n in range(10)]
    assert score(style, "greedy", EIGHT, range(5)) > 0.55


@pytest.mark.parametrize("fog", ["table", "double_blind"])
@pytest.mark.parametrize("scenario", ["objective_log.hidden_platoon", "first_blood", "generated.small.101"])
def test_its_choice_does_not_change_with_the_opponents_secrets(scenario, fog):
    redrawn = 0
    for game, view in decisions(scenario, 23, {"fog": fog}):
        twins, choices = [game, view.sample(1), view.sample(2)], set()
        for twin in twins:
            batch = ty_env.Batch.from_games([twin], seed=0)
            batch.reset()
            choices.add(int(batch.scripted_actions("doctrine")[0]))
        assert len(choices) == 1
        redrawn += len({twin.view(None).key() for twin in twins}) > 1
    assert redrawn > 0


@pytest.mark.parametrize(("scenario", "every"), [("to_the_rescue", 3), ("first_blood", 29), ("surprise", 61)])
def test_compiled_and_uncompiled_scores_are_equal(scenario, every):
    script, threat_maps, scratch = (
        script_named("doctrine"),
        Table(ThreatMap, 2).items,
        Table(Scratch, 1).items[0],
    )
    for _, view in decisions(scenario, every):
        record = view._record
        score_actions(view._battle.board, record, script, threat_maps[record.flow.to_act], scratch)
        assert scratch.scores[: record.legal_count] == per_thread.scratch.scores[: record.legal_count]


def test_the_weights_file_gives_every_weight_and_styles_name_only_those():
    doctrine, names = read_yaml(DOCTRINE_FILE), [name for name, _ in Weights._fields_]
    assert list(doctrine["weights"]) == names
    assert {name for style in doctrine["styles"].values() for name in style} <= {*names, "noise"}


def test_an_unknown_style_is_refused_with_the_choices():
    with pytest.raises(ValueError, match=r"no script 'doctrine:brave'.*doctrine:bold"):
        script_named("doctrine:brave")


def test_tuning_is_repeatable_and_keeps_signs():
    tuner = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "tune_doctrine.py"))
    doctrine = read_yaml(DOCTRINE_FILE)
    before = np.array(list(doctrine["weights"].values()), float)
    once, again = (np.array(list(tuner["tune"](doctrine, 6, 0.1, 0).values())) for _ in range(2))
    assert (once == again).all()
    assert (np.sign(once) == np.sign(before)).all()
    assert (once != before).any()
