"""`help()` is enough to use the public interface."""

import inspect

import pytest

import ty_env
from ty_env.envs.campaign import CampaignEnv
from ty_env.envs.single_side import SingleSideEnv
from ty_env.envs.vector import BatchVectorEnv

CLASSES = [ty_env.Game, ty_env.View, ty_env.Batch, ty_env.Campaign, SingleSideEnv, CampaignEnv]


def methods(kind):
    for name, method in inspect.getmembers(kind, inspect.isroutine):
        if not name.startswith("_") and method.__module__.startswith("ty_env"):
            yield method


CALLABLES = [
    *(ty_env.env, ty_env.odds, ty_env.Step, ty_env.Result, ty_env.Features, ty_env.Odds),
    BatchVectorEnv,
    *(kind for kind in CLASSES if kind is not ty_env.View),
    *(method for kind in (*CLASSES, ty_env.TeamYankeeEnv) for method in methods(kind)),
]


@pytest.mark.parametrize("thing", CALLABLES, ids=lambda thing: thing.__qualname__)
def test_every_argument_is_named_and_described(thing):
    assert thing.__doc__
    for name, parameter in inspect.signature(thing).parameters.items():
        assert parameter.kind != parameter.VAR_KEYWORD
        assert name == "self" or f"    {name}: " in thing.__doc__


@pytest.mark.parametrize("kind", [ty_env.TeamYankeeEnv, SingleSideEnv, CampaignEnv])
def test_the_envs_agree_on_the_keywords_that_they_share(kind):
    usual, own = inspect.signature(ty_env.env).parameters, inspect.signature(kind).parameters
    left_out = {"scenario", "packs", "options", "shaping"} if kind is CampaignEnv else set()
    assert usual.keys() - own.keys() == left_out
    assert all(own[name] == usual[name] for name in usual.keys() - left_out - {"mask_in"})
