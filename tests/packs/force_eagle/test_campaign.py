import json
import pickle
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import ty_env
from ty_env import Campaign, ContentError, IllegalAction
from ty_env.campaign import refitted
from ty_env.engine.players.seats import DELEGABLE
from ty_env.scripts import ScriptPlayer

ID = "ty_env/TeamYankeeCampaign-v0"
SAMPLE = Path(__file__).parents[2] / "samples" / "campaign_v1.json"


def own_units(game):
    units = game.view("us").to_dict()["units"]
    return {(u["type"], u["id"]) for u in units if u["side"] == "us" and u["category"] != "aircraft"}


def listed(*parts):
    return {(kind, id) for counters in parts for kind, ids in counters.items() for id in ids}


def conceded(campaign, mission, loser):
    game = campaign.begin(mission)
    game.forfeit(loser)
    return campaign.finish(game)


def fought(game):
    player = ScriptPlayer("doctrine")
    while game.to_act:
        game.apply(player.choose(game._battle.board, game.view(game.to_act)._record))
    return game


def stored(**changes):
    return json.loads(SAMPLE.read_text()) | changes


@pytest.mark.parametrize(
    ("team", "tanks", "bradleys"),
    [
        ("tank_heavy_1", 8, 5),
        ("tank_heavy_2", 11, 4),
        ("mech_heavy_1", 4, 9),
        ("mech_heavy_2", 4, 13),
        ("balanced", 7, 8),
    ],
)
def test_few_35_each_team_has_the_sources_platoons(team, tanks, bradleys):
    kinds = [kind for kind, _ in listed(*Campaign(team).force.values())]
    assert [kinds.count(kind) for kind in ("M1A1", "M2", "ITV", "AH-64")] == [tanks, bradleys, 3, 3]


def test_few_35_the_refit_returns_a_tenth_for_each_pip_rounded_up():
    assert [refitted(10, die) for die in range(1, 7)] == [1, 2, 3, 4, 5, 6]
    assert [refitted(7, die) for die in range(1, 7)] == [1, 2, 3, 3, 4, 5]
    assert (refitted(1, 1), refitted(0, 6)) == (1, 0)


def test_few_35_losses_carry_over_less_the_refit():
    campaign = Campaign(seed=3)
    whole, game = listed(*campaign.force.values()), fought(campaign.begin("c2"))
    units = game.view(None).to_dict()["units"]
    dead = {(u["type"], u["id"]) for u in units if (u["side"], u.get("status")) == ("us", "destroyed")}
    report, missing = campaign.finish(game), listed(campaign.losses)
    assert missing
    assert missing < dead & whole
    for kind, lost in report.lost.items():
        assert report.returned[kind] in {refitted(lost, die) for die in range(1, 7)}
        assert len(campaign.losses.get(kind, ())) == lost - report.returned[kind]
    assert own_units(campaign.begin("c3")) == whole - missing


def test_few_35_older_losses_count_in_each_refit():
    campaign = Campaign.from_dict(stored(losses={"M1A1": ["A12", "A11"]}))
    report = conceded(campaign, "c3", "us")
    assert report.lost == {}
    assert report.returned["M1A1"] in (1, 2)
    assert "A11" in campaign.force["1/A"]["M1A1"]


def test_few_35_elements_may_sit_out_but_a_tank_or_m2_must_go():
    campaign = Campaign(seed=1)
    assert "2/C" not in campaign.may_sit_out(["1/A", "2/A", "1/C"])
    with pytest.raises(ValueError, match="no tank or M2"):
        campaign.begin("c3", ["1/A", "2/A", "1/C", "2/C"])
    going = [counters for name, counters in campaign.force.items() if name not in ("Scout", "1/A")]
    assert own_units(campaign.begin("c3", sit_out=["scout", "1/a"])) == listed(*going)


def test_few_35_the_first_use_of_gas_carries_over():
    campaign = Campaign(seed=1)
    game = campaign.begin("c3")
    assert not game._record.flow.chemical
    game._record.flow.chemical = True
    game.forfeit("us")
    campaign.finish(game)
    assert campaign.gas_used
    assert campaign.begin("c2")._record.flow.chemical


@pytest.mark.parametrize(
    ("held", "grade"),
    list(enumerate(["major_loss"] * 2 + ["minor_loss"] * 2 + ["minor_victory"] * 2 + ["major_victory"])),
)
def test_few_35_the_grade_counts_missions_won_or_drawn(held, grade):
    winners = (["us", "draw"] * 3)[:held] + ["soviet"] * (6 - held)
    reports = [{"mission": f"c{n}", "winner": winner} for n, winner in enumerate(winners, 1)]
    assert Campaign.from_dict(stored(reports=reports)).grade == grade
    assert Campaign.from_dict(stored(reports=reports[1:])).grade is None


def test_few_35_each_mission_is_played_once_and_to_its_end():
    campaign = Campaign(seed=1)
    game = campaign.begin("c3")
    with pytest.raises(ValueError, match="c3 has begun"):
        campaign.begin("c2")
    with pytest.raises(ValueError, match="not over"):
        campaign.finish(game)
    with pytest.raises(ValueError, match="not mission c3"):
        campaign.finish(ty_env.Game("force_eagle.t3"))
    game.forfeit("soviet")
    assert campaign.finish(game).winner == "us"
    with pytest.raises(ValueError, match="played once"):
        campaign.begin("c3")
    with pytest.raises(ValueError, match="no mission has begun"):
        campaign.finish(game)


def test_a_saved_campaign_goes_on_with_the_same_game(tmp_path):
    campaign = Campaign.load(SAMPLE)
    assert (campaign.team, campaign.held, campaign.missions_left) == ("balanced", 1, ("c3", "c4", "c5", "c6"))
    assert campaign.to_dict() == stored(version=2, name="")
    named = SAMPLE.with_name("campaign_v2.json")
    assert Campaign.load(named).to_dict() == json.loads(named.read_text()) == stored(version=2, name="Fulda")
    game = campaign.begin("c3", ["Mortar"])
    campaign.save(tmp_path / "campaign.json")
    again = Campaign.load(tmp_path / "campaign.json")
    assert again.resume().digest() == game.digest()
    game.forfeit("us")
    game.save(tmp_path / "game.json")
    assert again.finish(ty_env.Game.load(tmp_path / "game.json")) == campaign.finish(game)
    assert again.to_dict() == campaign.to_dict()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 3}, "upgrade"),
        ({"format": "ty-env game"}, "ty-env campaign"),
        ({"team": "balance"}, "balanced"),
        ({"seed": "x"}, "seed"),
        ({"losses": {"M1A1": ["B11"]}}, "'B11' is not in this campaign"),
        ({"reports": [{"mission": "c1", "winner": "us"}] * 2}, r"reports\[2\]"),
        ({"current": {"mission": "c2"}}, "left to play"),
        ({"current": {"mission": "c3", "sit_out": ["1/A", "2/A", "1/C", "2/C"]}}, "no tank or M2"),
    ],
)
def test_a_faulty_file_is_refused_with_its_place(changes, message):
    with pytest.raises(ContentError, match=message):
        Campaign.from_dict(stored(**changes))


def choose(env, name):
    return env.step(env.action_space.n - len(env.choices) + env.choices.index(name))


def offered(env):
    return [
        name
        for name, legal in zip(env.choices, env.action_masks()[-len(env.choices) :], strict=True)
        if legal
    ]


@pytest.mark.parametrize("form", ["entities", "flat"])
def test_check_env_passes(form):
    check_env(gymnasium.make(ID, observation=form, illegal="forfeit").unwrapped, skip_render_check=True)


def test_the_choices_between_missions_are_masked():
    env = gymnasium.make(ID, render_mode="ansi").unwrapped
    env.reset(seed=0)
    assert offered(env) == [f"team {team}" for team in Campaign.teams()]
    assert env.action_masks().sum() == 5
    with pytest.raises(IllegalAction, match="team balanced"):
        choose(env, "begin")
    choose(env, "team mech_heavy_1")
    choose(env, "mission c3")
    assert "Night Attack" in env.render()
    observation, *_ = choose(env, "sit_out Scout")
    assert not {"sit_out Scout", "sit_out 2/A"} & set(offered(env))
    features = dict(zip(env.campaign_features, observation["campaign"], strict=True))
    assert [features[name] for name in ("Scout_sits_out", "c3_chosen", "2/A_strength")] == [1, 1, 0]
    choose(env, "begin")
    assert not offered(env)
    assert list(np.flatnonzero(env.action_masks())) == list(env.game.legal_actions())
    assert "M3 roller" not in {kind for kind, _ in own_units(env.game)}


def test_an_episode_is_six_missions_and_its_rewards_count_them():
    env = gymnasium.make(ID, illegal="forfeit", delegate=list(DELEGABLE)).unwrapped
    env.reset(seed=0)
    choose(env, "team balanced")
    steps = []
    for mission in ("c6", "c1", "c5", "c2", "c4", "c3"):
        choose(env, f"mission {mission}")
        if not (step := choose(env, "begin"))[4]:
            step = choose(env, "begin")  # Not legal in a battle, so it forfeits the mission.
        steps.append(step)
    observations, rewards, terminated, _, infos = zip(*steps, strict=True)
    assert all(observation in env.observation_space for observation in observations)
    assert terminated == (False,) * 5 + (True,)
    assert sum(rewards) == pytest.approx((2 * env.campaign.held - 6) / 6)
    assert infos[-1]["grade"] == env.campaign.grade


def test_an_episode_resumes_from_a_file_whatever_the_resets_seed():
    env, digests = gymnasium.make(ID).unwrapped, set()
    for seed, saved in enumerate([SAMPLE, stored(), Campaign.load(SAMPLE)]):
        env.reset(seed=seed, options={"campaign": saved})
        assert offered(env) == ["mission c3", "mission c4", "mission c5", "mission c6"]
        choose(env, "mission c3")
        choose(env, "begin")
        digests.add(env.game.digest())
    assert digests == {pickle.loads(pickle.dumps(env)).game.digest()}
