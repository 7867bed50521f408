"""The bot's end of the protocol: any agent, answering a host."""

from collections.abc import Iterator
from typing import IO

from ty_agents.agent import Agent, check_battle, decide, described, name_of, reset, sides_of, version_of
from ty_agents.protocol import messages
from ty_agents.protocol.advice import advise, check_fit, view_to_act
from ty_agents.protocol.messages import (
    Advise,
    CheckBattle,
    Command,
    Decide,
    Hello,
    Json,
    NewGame,
    Question,
    Quit,
)
from ty_env.content import battle_from_document


def serve(agent: Agent, requests: IO[bytes], replies: IO[bytes]) -> None:
    """Until `quit` or the end of the input. A bad request gets an error, and the next is read."""
    for line in _lines(requests):
        try:
            request = messages.decoded(messages.REQUEST, line)
            if isinstance(request, Quit):
                return
            reply = _answer(agent, request)
        except ValueError as error:
            reply = {"type": "error", "message": str(error)}
        except (Exception, SystemExit) as error:
            reply = {"type": "error", "message": described(error)}
        replies.write(messages.encoded(reply))
        replies.flush()


def _lines(requests: IO[bytes]) -> Iterator[bytes]:
    """Of an overlong line, only enough is kept to show that it is one."""
    most = messages.LONGEST_LINE + 1
    while line := requests.readline(most):
        rest = line
        while len(rest) == most and not rest.endswith(b"\n"):
            rest = requests.readline(most)
        if line.strip():
            yield line


def _answer(agent: Agent, request: Question) -> Json:
    match request:
        case Hello():
            if request.protocol < messages.VERSION:
                raise ValueError(f"this bot speaks protocol {messages.VERSION}, not {request.protocol}")
            identity = {"name": name_of(agent)[:200], "version": version_of(agent)[:200]}
            limits = {"sides": sides_of(agent), "checks_battles": hasattr(agent, "check_battle")}
            return {
                "type": "hello",
                "protocol": messages.VERSION,
                **identity,
                "wants": ["position"],
                **limits,
            }
        case CheckBattle():
            check_battle(agent, battle_from_document(request.battle))
            return {"type": "ready"}
        case NewGame():
            reset(agent, request.side, request.seed)
            return {"type": "ready"}
        case Decide():
            if request.position is None:
                raise ValueError("decide.position: missing; this bot needs the position")
            view = view_to_act(request.position, None, "position")
            action, delegated = decide(agent, view)
            reply = {"type": "action", "action": action, "order": view.order(action)}
            return reply | ({"delegated": True} if delegated > 0 else {})
        case Command():
            raise ValueError("this bot did not ask for platoon_orders; send it `decide` or `advise`")
        case Advise():
            view = view_to_act(request.position, None, "position")
            check_fit(agent, view)
            return {"type": "advice", **advise(agent, view, request.seed)}
