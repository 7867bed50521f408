"""Checking agents before the first game, so that one that cannot play is refused and not scored."""

import contextlib
import itertools
import os
from collections.abc import Sequence
from dataclasses import dataclass

from ty_agents import agent as members
from ty_agents.agent import TIME_LIMIT, Agent, described, printable
from ty_agents.baselines.scripted import compiled_agent
from ty_agents.isolation import Host, ProcessHost
from ty_agents.loading import Player, parts, runs_user_code
from ty_env.content import Battle
from ty_env.files import shown
from ty_env.terms import SIDES

_SEATS = {("us",): "only the US", ("soviet",): "only the Soviets"}


@dataclass(frozen=True)
class Entrant:
    name: str
    version: str
    source: Player
    """The name to load it by, or the agent itself."""
    compiled: bool
    sides: tuple[str, ...] = SIDES
    delegate: tuple[str, ...] = ()
    outside: bool = False
    """Another program plays for it."""
    built_in: bool = False
    """It is made only of our scripts, search and exported networks."""

    def identity(self) -> dict[str, str]:
        return {"name": self.name, "version": self.version}


def checked_entrant(player: Player, time_limit: float | None, battles: Sequence[Battle]) -> Entrant:
    """With a time limit, a user's class is loaded in a child process, where it can do this one no harm."""
    if isinstance(player, str | os.PathLike):
        kind = ProcessHost if time_limit is not None and runs_user_code(player) else Host
        with contextlib.closing(kind(player, time_limit or TIME_LIMIT)) as host:
            return host.examine(_entrant, os.fspath(player).strip(), player, battles)
    if callable(getattr(player, "act", None)) and not isinstance(player, type):
        return _entrant(player, members.name_of(player), player, battles)
    raise TypeError(f"an agent is a name or an object with act(view), not {shown(player)}")


def unique_names(names: Sequence[str]) -> list[str]:
    """A name that is already taken gets a number, as in "doctrine (2)"."""
    unique: list[str] = []
    for name in names:
        numbered = (f"{name} ({number})" for number in itertools.count(2))
        free = (each for each in numbered if each not in names and each not in unique)
        unique.append(next(free) if name in unique else name)
    return unique


def seatings(players: Sequence[Entrant], a: int, b: int) -> list[tuple[int, int]]:
    """The ways to seat two entrants, as the US and the Soviets, that keep each to its own sides."""
    both = (a, b), (b, a)
    return [
        (us, soviet) for us, soviet in both if "us" in players[us].sides and "soviet" in players[soviet].sides
    ]


def seat_limits(players: Sequence[Entrant]) -> str:
    """Such as "runs/us plays only the US"."""
    limits = (f"{each.name} plays {_SEATS[each.sides]}" for each in players if each.sides in _SEATS)
    return " and ".join(dict.fromkeys(limits))


def _entrant(agent: Agent, name: str, source: Player, battles: Sequence[Battle]) -> Entrant:
    for battle in battles if hasattr(agent, "check_battle") else ():
        try:
            members.check_battle(agent, battle.public)
        except Exception as error:
            cause = str(error) if isinstance(error, ValueError) else described(error)
            raise ValueError(f"{name} cannot play {battle.id}: {cause}") from error
    return Entrant(
        printable(name),
        printable(members.version_of(agent)),
        source,
        compiled=compiled_agent(agent) is not None,
        sides=members.sides_of(agent),
        delegate=members.delegated_kinds(agent),
        outside=any(getattr(part, "outside", None) is True for part in parts(agent)),
        built_in=all(
            type(part).__module__.startswith(("ty_agents.baselines", "ty_agents.bots"))
            for part in parts(agent)
        ),
    )
