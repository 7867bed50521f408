"""The host's end of the protocol: a program in any language, as an agent."""

import base64
import contextlib
import os
import shlex
import time
from collections.abc import Callable
from typing import Any, TypeVar

from ty_agents.agent import START_LIMIT, TIME_LIMIT, short_hash
from ty_agents.processes import Child, how_it_ended
from ty_agents.protocol import messages
from ty_agents.protocol.messages import Action, Error, Greeting, Json, Orders, Ready
from ty_agents.protocol.standing_orders import StandingOrders
from ty_env import View, briefing, render
from ty_env.content import Battle
from ty_env.files import shown
from ty_env.layout import columns_of
from ty_env.scripts import Delegate
from ty_env.text.choices import choices

Reply = TypeVar("Reply", Greeting, Ready, Action, Orders)
_ONCE_A_GAME = ("battle", "briefing")


class Program:
    """It runs without a shell. A program that breaks the protocol is ended, and `reset` starts it again."""

    outside = True

    def __init__(self, command: str, seed: int = 0, time_limit: float = TIME_LIMIT) -> None:
        self._command, self._seed, self._time_limit = command, seed, time_limit
        self._child: Child | None = None
        self._side: str | None = None
        self.delegated_decisions = 0
        self._start()

    def check_battle(self, battle: Battle) -> None:
        if self._checks_battles:
            if self._child is None:
                self._start()
            request = {"type": "check_battle", "battle": battle.document}
            self._ask(request, Ready, max(self._time_limit, START_LIMIT))

    def reset(self, side: str, seed: int) -> None:
        if self._child is None:
            self._start()
        self._ask({"type": "new_game", "side": side, "seed": seed}, Ready, self._time_limit)
        self._delegate.reseed(seed)
        self._orders = StandingOrders(side, seed) if self._gives_orders else None
        self._side, self._heard, self._fresh = side, 0, True

    def act(self, view: View) -> int:
        if view.side is None or view.decision is None:
            raise ValueError("this side has no decision to make")
        if view.side != self._side:
            self.reset(view.side, self._seed)
        if (action := self._delegate.action(view)) is not None:
            self.delegated_decisions += 1
            return action
        if self._orders:
            if self._orders.are_due(view):
                request = {"type": "command", **self._orders.report(view), **self._parts(view, {})}
                self._orders.give(self._ask(request, Orders, self._time_limit))
            self.delegated_decisions += 1
            return self._orders.commander.act(view)
        reply = self._ask(self._request(view), Action, self._time_limit)
        self.delegated_decisions += reply.delegated
        return view.action(reply.order or {}) if reply.action is None else reply.action

    def close(self) -> None:
        if self._child:
            with contextlib.suppress(OSError):
                self._exchange({"type": "quit"}, 1)
            self._end()

    def __reduce__(self) -> tuple[Any, ...]:
        return Program, (self._command, self._seed, self._time_limit)

    def _start(self) -> None:
        try:
            words = shlex.split(self._command.replace("\\", "\\\\") if os.name == "nt" else self._command)
            if not words:
                raise ValueError("write the command after cmd:, as in 'cmd:node bot.js'")
            self._child = Child(words)
            hello = {"type": "hello", "protocol": messages.VERSION}
            self._agree(self._ask(hello, Greeting, max(self._time_limit, START_LIMIT)))
        except (OSError, ValueError) as error:
            self._end()
            raise ValueError(f"agent cmd:{self._command}: {error}") from error

    def _agree(self, greeting: Greeting) -> None:
        if greeting.protocol != messages.VERSION:
            raise ValueError(f"it speaks protocol {greeting.protocol}, and this ty-env {messages.VERSION}")
        self.name = greeting.name or f"cmd:{self._command}"
        self.version = short_hash(self._command.encode()) if greeting.version is None else greeting.version
        self._wants = greeting.wants
        self._delegate = Delegate(greeting.delegate, greeting.delegate_pack_orders)
        self.sides, self._gives_orders = tuple(greeting.sides), greeting.platoon_orders
        self.delegate = (*greeting.delegate, *["platoon_orders"] * greeting.platoon_orders)
        self._checks_battles = greeting.checks_battles
        self._columns = {
            group: columns_of(group, names) for group, names in (greeting.features or {}).items()
        }

    def _request(self, view: View) -> Json:
        legal = view.legal_actions().tolist()
        by_action: dict[str, Callable[[], object]] = {
            "orders": lambda: [view.order(action) for action in legal],
            "descriptions": lambda: [view.describe(action) for action in legal],
            "choices": lambda: choices(view),
        }
        return {"type": "decide", "decision": view.decision, "legal": legal, **self._parts(view, by_action)}

    def _parts(self, view: View, extra: dict[str, Callable[[], object]]) -> Json:
        """Those that the program wants, of the parts of any request and the `extra` ones of this kind."""
        parts = extra | {
            "position": view.to_dict,
            "text": lambda: render.text(view.to_dict(), view.battle),
            "situation": view.text,
            "events": lambda: view.events(self._heard),
            "battle": lambda: view.battle.document,
            "briefing": lambda: briefing(view),
        }
        due = [part for part in self._wants if part in parts and (self._fresh or part not in _ONCE_A_GAME)]
        request: Json = {"side": view.side, "turn": view.turn} | {part: parts[part]() for part in due}
        self._heard, self._fresh = self._heard + len(request.get("events", ())), False
        return request | ({"features": self._features(view)} if self._columns else {})

    def _features(self, view: View) -> Json:
        features = view.features()
        arrays = {"globals": features.globals, "units": features.units, "actions": features.action_rows}
        chosen = {group: arrays[group].take(columns, axis=-1) for group, columns in self._columns.items()}
        return {
            group: {"shape": array.shape, "data": base64.b64encode(array.astype("<f4").tobytes()).decode()}
            for group, array in chosen.items()
        }

    def _ask(self, request: Json, expected: type[Reply], seconds: float) -> Reply:
        try:
            reply = messages.decoded(messages.REPLY, self._exchange(request, seconds))
            if isinstance(reply, expected):
                return reply
            said = f"the error {reply.message[:300]!r}" if isinstance(reply, Error) else shown(reply.type)
            raise ValueError(f"it answered {request['type']} with {said}")
        except BaseException:
            self._end()
            raise

    def _exchange(self, request: Json, seconds: float) -> bytes:
        child, deadline = self._child, time.monotonic() + seconds
        assert child is not None

        def exchange() -> bytes:
            # A program that has gone is noticed on reading.
            with contextlib.suppress(OSError):
                child.input.write(messages.encoded(request))
                child.input.flush()
                if request["type"] == "quit":
                    child.input.close()
            while (line := child.output.readline(messages.LONGEST_LINE + 1)).isspace():
                pass
            return line

        try:
            line = child.wait_for(exchange, lambda: time.monotonic() > deadline)
        except TimeoutError:
            fault = f"no answer to {request['type']} within {seconds:g} s; does it flush each line?"
            raise TimeoutError(fault) from None
        except EOFError:
            line = b""
        if not line:
            raise ChildProcessError(
                f"it {how_it_ended(self._end(patience=1))} before answering {request['type']}"
            )
        return line

    def _end(self, patience: float = 0) -> int:
        child, self._child, self._side = self._child, None, None
        return child.close(patience) if child else 0
