"""RUL-69 for the briefing, the situation in words, and the observations and masks of the parallel env."""

import random

import pytest

import ty_env
from tests.notation.playing import SMALL_WAR, tour
from tests.secrets.twins import twin_of
from ty_env.content import battle_from_document, load_battle
from ty_env.envs.platoon_team import Team
from ty_env.terms import SIDES

FOGS = pytest.mark.parametrize("fog", ["table", "double_blind"])


def given(view):
    team = Team(view, 0)
    observed = {agent: [part.tobytes() for part in team.observe(agent)] for agent in team.agents}
    return view.text(choices=True), ty_env.briefing(view), observed


def observed_in(env, game, side):
    """What a side's agents are given when the env holds this game."""
    env._runner._game = game
    for each, team in env._teams.items():
        team.look(game.view(SIDES[each]))
    seen, infos = env._observed(())
    own = [agent for agent in seen if agent.startswith(side)]
    return {agent: ([part.tobytes() for part in seen[agent].values()], infos[agent]) for agent in own}


@FOGS
@pytest.mark.parametrize(
    "scenario", [SMALL_WAR, "first_blood", "generated.small.1"], ids=["small", "4", "bought"]
)
def test_rul_69_text_and_platoon_observations_do_not_vary_with_the_enemys_secrets(scenario, fog):
    chance = random.Random(0)
    for game in tour(scenario, fog, share=0.2):
        for side in SIDES:
            view = game.view(side)
            assert given(twin_of(game, side, chance).view(side)) == given(view)
            assert given(view.sample(1).view(side)) == given(view)


@FOGS
def test_rul_69_with_both_sides_in_the_env_neither_observes_the_others_secrets_or_orders(fog):
    env, chance = ty_env.parallel_env("first_blood", "both", options={"fog": fog}), random.Random(0)
    env.reset(seed=0)
    env.step({})
    game = env.game
    before = observed_in(env, game, "soviet"), observed_in(env, game, "us")
    env._teams[0].give(dict.fromkeys(env.agents, env.action_names.index("assault at Hill 205")))
    twin = twin_of(game, "soviet", chance)
    assert observed_in(env, twin, "soviet") == before[0]
    assert observed_in(env, twin, "us") != before[1]


@FOGS
def test_rul_69_a_purchase_shows_in_neither_the_enemys_briefing_nor_the_envs_agents_and_spaces(fog):
    battle = load_battle("generated.small.424242", options={"fog": fog})
    document = battle.document
    document["scenario"]["soviet"]["purchase"] = battle.public.document["scenario"]["soviet"]["purchase"]
    battles = [battle, battle_from_document(document | {"id": "generated.small.7"})]
    assert ty_env.briefing(battles[0], "us") == ty_env.briefing(battles[1], "us")
    assert ty_env.briefing(battles[0], "soviet") != ty_env.briefing(battles[1], "soviet")
    assert "424242" not in ty_env.briefing(battle, "us")
    one, other = (ty_env.parallel_env([each], "both", setup="orders") for each in battles)
    assert (one.possible_agents, one.state_space) == (other.possible_agents, other.state_space)
    assert (one.observation_spaces, one.action_spaces) == (other.observation_spaces, other.action_spaces)
    for env in (one, other):
        env.reset(seed=1)
    assert one.platoons != other.platoons
    assert observed_in(one, one.game, "us") == observed_in(other, other.game, "us")
    assert one.action_names == other.action_names


def test_few_34_a_briefing_keeps_the_enemys_drawn_variant_secret(monkeypatch):
    monkeypatch.setattr("ty_env.content.force_eagle.variants._drawn", lambda *_: ["S1"])
    drawn = load_battle("force_eagle.t8", options={"variants": "draw:2000000001"})
    assert ty_env.briefing(drawn, "us") == ty_env.briefing("force_eagle.t8", "us")
    assert ty_env.briefing(drawn, "soviet") != ty_env.briefing("force_eagle.t8", "soviet")
