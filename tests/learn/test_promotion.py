from pathlib import Path

import numpy as np
import pytest

import ty_agents
import ty_env
from ty_agents.learn.checkpoints import read_checkpoint
from ty_agents.learn.recipe import Recipe
from ty_agents.learn.run.folder import CHECKPOINT
from ty_agents.learn.run.opponents import checked_players
from ty_agents.learn.run.trials import Scores, trial
from ty_agents.learn.training import train

RAID = str(Path(__file__).with_name("night_raid.yaml"))


def tuning(small, **changes):
    return Recipe(
        **small(**changes).model_dump(exclude={"network"}, exclude_unset=True), start_from="champion"
    )


def wins(count):
    return Scores((np.arange(100) < count).astype(float), np.ones(100))


def test_by_default_a_run_is_measured_against_its_own_opponents_over_its_whole_range(small, tmp_path):
    stages = [{"kind": "league", "opponents": {"random": 3, "doctrine:bold": 1, "self": 4}}]
    games = {"games": 6}
    recipe = small(scenarios="generated.small.0-2", stages=stages, steps=1, trials=games, report=games)
    assert recipe.opponents_in(recipe.trials) == {"random": 3 / 8, "doctrine:bold": 1 / 8}
    report = train(recipe, tmp_path, quiet=True)
    assert report["stages"][0]["games"] == 12
    assert list(report["results"]) == ["random", "doctrine:bold"]
    battles = report["results"]["random"]["scenarios"]
    assert {name: tally["games"] for name, tally in battles.items()} == {
        f"generated.small.{number}": 2 for number in range(3)
    }


def test_a_trial_repeats_game_for_game_and_its_score_follows_the_mix(small):
    recipe = small(stages=[{"kind": "ppo", "opponents": {"greedy": 9, "doctrine": 1}}], trials={"games": 30})
    first, second = (trial("champion", recipe, checked_players(recipe), [5]) for _ in range(2))
    assert first.points.tolist() == second.points.tolist()
    assert 0 < first.mean() < 1
    assert first.mean() == pytest.approx(0.9 * first.points[:30].mean() + 0.1 * first.points[30:].mean())
    assert first.interval()[0] < first.mean() < first.interval()[1]


@pytest.mark.parametrize(
    ("scores", "promoted"),
    [
        ([50, 52, 53], [True, False, False]),
        ([50, 65, 64], [True, True, False]),
        ([50, 65, 66], [True, True, True]),
    ],
)
def test_the_starting_bot_gives_way_only_to_a_clear_gain(scores, promoted, small, tmp_path, monkeypatch):
    results = map(wins, scores)
    monkeypatch.setattr("ty_agents.learn.run.trainer.trial", lambda *_: next(results))
    rows = train(tuning(small, stages=[{"kind": "ppo"}] * 2), tmp_path, quiet=True)["stages"]
    assert [row["promoted"] for row in rows] == promoted
    best = ty_agents.load(tmp_path / [row["file"] for row in rows if row["promoted"]][-1])
    view = ty_env.Game(1, 0).view("us")
    assert ty_agents.load(tmp_path).assess(view)[1] == best.assess(view)[1]


def test_under_a_pack_the_starting_bot_is_tried_and_kept_as_it_is(small, tmp_path):
    recipe = tuning(small, scenarios=RAID, steps=1, trials={"games": 4}, temperature=2)
    start, _ = train(recipe, tmp_path, quiet=True)["stages"]
    assert start["score"] == trial("champion", recipe, checked_players(recipe), [0, 2]).mean()
    assert ty_agents.load(tmp_path).model == ty_agents.load("champion").model


def test_bots_of_one_side_keep_their_seats_and_their_own_curves(small, tmp_path):
    bots = {side: str(tmp_path / side / "policy.onnx") for side in ("us", "soviet")}
    for side in bots:
        train(small(side=side, steps=1), tmp_path / side, quiet=True)
    stages = [{"kind": "ppo", "opponents": list(bots.values())}]
    report = train(small(stages=stages, steps=3000, report={"games": 2}), tmp_path / "both", quiet=True)
    assert [list(results["sides"]) for results in report["results"].values()] == [["soviet"], ["us"]]
    history = read_checkpoint(tmp_path / "both" / CHECKPOINT).counters.history
    assert {key for row in history for key in row if key.startswith("score/")} == {
        f"score/soviet against {bots['us']}",
        f"score/us against {bots['soviet']}",
    }
    for side, words in (("us", "plays only the us side"), ("both", "only the soviet side")):
        with pytest.raises(ValueError, match=words):
            train(small(side=side, stages=[{"kind": "ppo", "opponents": bots["us"]}]), tmp_path / "refused")
