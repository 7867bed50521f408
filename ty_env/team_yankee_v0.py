"""The environment under PettingZoo's older convention: `from ty_env import team_yankee_v0`."""

from ty_env.envs.aec import env

__all__ = ["env"]
