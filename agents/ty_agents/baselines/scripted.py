"""The compiled scripts as agents."""

from ty_env import Commander
from ty_env.scripts import ScriptPlayer, compiled_form

__all__ = ["Commander", "Scripted", "compiled_agent"]


class Scripted(ScriptPlayer):
    def reset(self, side: str, seed: int) -> None:
        self.reseed(seed)

    def __repr__(self) -> str:
        return f"<Scripted agent {self.name}>"


def compiled_agent(agent: object) -> ScriptPlayer | None:
    """What makes an agent's choices inside the engine. A user's subclass of a script may choose otherwise."""
    return compiled_form(agent) if type(agent) is Scripted or not isinstance(agent, ScriptPlayer) else None
