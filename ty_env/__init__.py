"""Team Yankee (GDW, 1987) as a multi-agent environment. Unofficial."""

from gymnasium import register as _register_gymnasium
from pettingzoo import register as _register_pettingzoo

from ty_env.briefings import briefing
from ty_env.campaign import Campaign
from ty_env.commander import Commander
from ty_env.content import ContentError, scenarios
from ty_env.envs.aec import TeamYankeeEnv, env
from ty_env.envs.batch import Batch
from ty_env.envs.parallel import parallel_env
from ty_env.envs.step import Step
from ty_env.game import Game, View
from ty_env.notation.frames import Frame
from ty_env.notation.positions.schema import position_schema
from ty_env.notation.record import GameRecord
from ty_env.observations import Features
from ty_env.shots import Odds, odds
from ty_env.terms import IllegalAction, Result
from ty_env.versions import RULES_VERSION

__all__ = [
    "RULES_VERSION",
    "Batch",
    "Campaign",
    "Commander",
    "ContentError",
    "Features",
    "Frame",
    "Game",
    "GameRecord",
    "IllegalAction",
    "Odds",
    "Result",
    "Step",
    "TeamYankeeEnv",
    "View",
    "briefing",
    "env",
    "odds",
    "parallel_env",
    "position_schema",
    "scenarios",
]

_register_gymnasium(
    "ty_env/TeamYankee-v0",
    "ty_env.envs.single_side:SingleSideEnv",
    vector_entry_point="ty_env.envs.vector:make_vector_env",
)
_register_gymnasium("ty_env/TeamYankeeCampaign-v0", "ty_env.envs.campaign:CampaignEnv")
_register_pettingzoo("aec", "ty_env/team_yankee-v0", "ty_env.envs.aec:env")
_register_pettingzoo("parallel", "ty_env/team_yankee_platoons-v0", "ty_env.envs.parallel:parallel_env")
