"""What a bot thinks of a decision."""

import contextlib
import sys
from collections.abc import Iterator

from ty_agents.agent import Agent, name_of
from ty_agents.serve.http.guards import HttpError
from ty_agents.serve.map_layers import Json
from ty_agents.serve.play.choices import after_pick, choice, is_pick
from ty_env import View

_LISTED = 4


@contextlib.contextmanager
def hiding_errors(name: str) -> Iterator[None]:
    """An agent's error may tell its secrets, so only the terminal gets it."""
    try:
        yield
    except Exception as error:
        print(f"{name} failed: {type(error).__name__}: {error}", file=sys.stderr, flush=True)
        raise HttpError(502, f"{name} gave no legal action; the server's terminal says why") from None


def ranked(agent: Agent, view: View) -> tuple[list[tuple[int, float | None]], float | None]:
    """Actions with their shares, best first, and the value. Without `assess`, only the agent's choice."""
    if not hasattr(agent, "assess"):
        return [(view.checked_action(agent.act(view)), None)], None
    shares, value = agent.assess(view)
    pairs = sorted(zip(view.legal_actions().tolist(), shares, strict=True), key=lambda pair: -pair[1])
    return [(action, round(float(share), 3)) for action, share in pairs], round(float(value), 3)


def opinion(agent: Agent, view: View) -> Json:
    actions, value = ranked(agent, view)
    worthy = [actions[0], *(pair for pair in actions[1:_LISTED] if pair[1])]
    choices = [choice(view, action) | {"share": share} for action, share in worthy]
    return {"side": view.side, "value": value, "choices": choices}


def hint(agent: Agent, view: View, pick: int | None) -> Json:
    """Where the bot would pick a unit, or the player has, it goes on to say what that unit should do."""
    picked = None if pick is None else after_pick(view, pick)
    with hiding_errors(name_of(agent)):
        if picked is None:
            first = opinion(agent, view)
            pick = first["choices"][0]["action"]
            if not is_pick(view, pick):
                return first | {"pick": None}
            picked = after_pick(view, pick)
        return opinion(agent, picked) | {"pick": pick}
