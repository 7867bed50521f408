"""The scenarios of `firefight` and `fire_team`, and the rule-shift suite, at full size."""

import pytest

import ty_env
from ty_agents import evaluate
from ty_agents.arena.suites import SUITES
from ty_env.content import summary

OWN = [id for id in ty_env.scenarios() if id.startswith(("firefight.", "fire_team.")) and id.count(".") == 1]
TRACKS = SUITES["rule-shift-v1"].tracks


@pytest.mark.parametrize("scenario", OWN)
def test_either_side_can_win_a_packs_scenario_under_doctrine(scenario):
    results = evaluate("doctrine", "doctrine", scenario, games=24, side="us")
    assert not results["incidents"]
    assert min(results["wins"], results["losses"]) >= 2


def test_the_rule_shift_tracks_are_the_same_battles_under_different_rules():
    battles = {tuple(id.partition("+")[0] for id in track.scenarios) for track in TRACKS.values()}
    assert battles == {TRACKS["base"].scenarios}
    assert len({summary(track.scenarios[0])["data_hash"] for track in TRACKS.values()}) == len(TRACKS)


def test_one_batch_plays_every_track_with_one_layout_and_shows_the_rules():
    ids = [track.scenarios[0] for track in TRACKS.values()]
    batch = ty_env.Batch(ids, games=32, seed=0)
    column = batch.layout["features"]["globals"].index("option_mud")
    step = batch.reset()
    for _ in range(50):
        assert list(step.globals[:, column] == 1) == [ids[n].endswith("+mud") for n in step.scenario]
        step = batch.step(batch.scripted_actions("doctrine"))
    assert step.globals[:, column].any()


def test_a_rule_shift_track_is_scored_by_name():
    results = evaluate("doctrine", "random", suite="rule-shift.mud", games=2)
    assert results["suite"]["name"] == "rule-shift-v1.mud"
    assert list(results["scenarios"]) == list(TRACKS["mud"].scenarios)
    assert results["tracks"]["mud"]["games"] == 8
