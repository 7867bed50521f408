"""Team Yankee for OpenSpiel. Importing this registers the game "python_team_yankee"."""

try:
    import pyspiel
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("ty_env.openspiel needs OpenSpiel: pip install 'ty-env[openspiel]'") from error

from ty_env.openspiel.agent import BotAgent
from ty_env.openspiel.evaluator import PlayoutEvaluator
from ty_env.openspiel.game import GAME_TYPE, TeamYankeeGame, TeamYankeeState

__all__ = ["BotAgent", "PlayoutEvaluator", "TeamYankeeGame", "TeamYankeeState"]

pyspiel.register_game(GAME_TYPE, TeamYankeeGame)
