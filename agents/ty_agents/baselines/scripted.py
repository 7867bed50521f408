"""The compiled scripts as agents."""

from ty_env import Commander
from ty_env.scripts import ScriptPlayer

__all__ = ["Commander", "Scripted"]


class Scripted(ScriptPlayer):
    def reset(self, side: str, seed: int) -> None:
        self.reseed(seed)

    def __repr__(self) -> str:
        return f"<Scripted agent {self.name}>"
