"""Loading an agent by its name."""

import os
import re
from pathlib import Path
from typing import Any, SupportsIndex

from ty_agents import agent as members
from ty_agents.agent import TIME_LIMIT, Agent, close, described, name_of, reset, version_of
from ty_agents.baselines.scripted import Scripted
from ty_agents.importing import CODE_NAME, imported
from ty_agents.panel import MEMBERS, is_panel
from ty_agents.runs import is_pair, seed_folders
from ty_env import View
from ty_env.content import Battle
from ty_env.files import shown, suggestion
from ty_env.networks import shipped_networks
from ty_env.scripts import script_names
from ty_env.terms import SIDES, side_index

Player = Agent | str | os.PathLike[str]
_BY_SIDE = re.compile(r"(us|soviet)\s*=\s*(.+?)\s*,\s*(us|soviet)\s*=\s*(.+)", re.IGNORECASE)
_CLASS = re.compile(CODE_NAME)
_SEARCH = re.compile(r"search(?::(\d+(?:\.\d+)?)(ms|s)?)?(?::(\D.*))?", re.IGNORECASE)
_FORMS = "a run folder, an .onnx file, module:Class, cmd:COMMAND or us=A,soviet=B"


class BySide:
    """One agent for the US and another for the Soviets."""

    def __init__(self, us: Agent, soviet: Agent) -> None:
        self.agents = us, soviet
        for side, agent in zip(SIDES, self.agents, strict=True):
            if side not in (sides := members.sides_of(agent)):
                raise ValueError(
                    f"{side}={name_of(agent)}: that agent was trained only for {sides[0]}; give it that side"
                )
        self.delegate = tuple(dict.fromkeys(members.delegated_kinds(us) + members.delegated_kinds(soviet)))
        self.name = f"us={name_of(us)},soviet={name_of(soviet)}"
        self.version = f"us={version_of(us)},soviet={version_of(soviet)}"

    @property
    def delegated_decisions(self) -> int:
        return sum(map(members.delegated_count, self.agents))

    def check_battle(self, battle: Battle) -> None:
        for agent in self.agents:
            members.check_battle(agent, battle)

    def reset(self, side: str, seed: int) -> None:
        reset(self.agents[side_index(side)], side, seed)

    def act(self, view: View) -> SupportsIndex:
        return self.agents[side_index(view.side or "the umpire")].act(view)

    def close(self) -> None:
        for agent in self.agents:
            close(agent)


def load(name: str | os.PathLike[str], seed: int = 0, *, time_limit: float = TIME_LIMIT) -> Agent:
    """Make a new agent from its name.

    Args:
        name: `random`, `greedy`, `doctrine[:STYLE]`, `planner[:STYLE]`, `search` or `search:BUDGET[:GUIDE]`,
            `champion[:N]`, a run folder, an `.onnx` file, `module:Class` or `file.py:Class`, `cmd:COMMAND`,
            or `us=A,soviet=B` for one agent on each side.
        seed: For the agent's own random choices. A class of yours is built as `Class(seed=seed)`.
        time_limit: The seconds that a `cmd:` program has for each decision.

    Returns:
        The agent. If it has a `close` method, call that when you have finished with it.

    Raises:
        ValueError: There is no such agent, or it cannot be read, imported or started.
        TypeError: `name` is neither text nor a path.
    """
    if isinstance(name, os.PathLike):
        return _bot(Path(name), seed)
    if not isinstance(name, str):
        raise TypeError(f"an agent's name is text or a path, not {shown(name)}")
    name = name.strip()
    if name.lower() in script_names():
        return Scripted(name.lower(), seed)
    if name.lower() in shipped_networks():
        return _bot(shipped_networks()[name.lower()], seed, name.lower())
    if name.lower().startswith("cmd:"):
        from ty_agents.protocol.program import Program

        return Program(name[4:], seed, time_limit)
    if names := names_by_side(name):
        return BySide(*(load(part, seed, time_limit=time_limit) for part in names))
    if name.lower().partition(":")[0] == "search":
        return _search(name, seed)
    if _names_class(name):
        return _built(name, seed)
    if is_path(name):
        return _bot(Path(name).expanduser(), seed)
    if is_panel(name):
        raise ValueError(
            "panel is several agents, so it can only be the opponent in an evaluation or a recipe; "
            f"name one of {', '.join(MEMBERS)}"
        )
    known = [*script_names(), "search", *shipped_networks()]
    raise ValueError(f"there is no agent {shown(name)}; {suggestion(name, known)} (or give {_FORMS})")


def names_by_side(name: str) -> tuple[str, str] | None:
    """The US's and the Soviets', from `us=A,soviet=B`."""
    if not re.match(r"(us|soviet)\s*=", name, re.IGNORECASE):
        return None
    match = _BY_SIDE.fullmatch(name)
    names = {match[1].lower(): match[2], match[3].lower(): match[4]} if match else {}
    if len(names) != len(SIDES):
        raise ValueError(
            f"agent {shown(name)}: name one agent for each side, as in us=doctrine,soviet=greedy"
        )
    return names["us"], names["soviet"]


def parts(agent: Agent) -> list[Agent]:
    """The agents that play for this one: itself, each side's, or a search and its guide."""
    from ty_agents.baselines.search import Search

    if isinstance(agent, BySide):
        return [part for each in agent.agents for part in parts(each)]
    return [agent, *parts(agent.guide)] if isinstance(agent, Search) and agent.guide else [agent]


def runs_user_code(name: object) -> bool:
    """Whether this is a name that imports a user's class, alone, for one side or as a search's guide."""
    if not isinstance(name, str):
        return False
    if names := names_by_side(name.strip()):
        return any(map(runs_user_code, names))
    search = _SEARCH.fullmatch(name.strip())
    return runs_user_code(search[3]) if search else _names_class(name.strip())


def needs_process(name: str) -> bool:
    """Whether the agent may run a user's code, or think for long. Scripts and exported bots do neither."""
    kind = name.lower().partition(":")[0]
    return kind in ("cmd", "search") or runs_user_code(name) or bool(names_by_side(name))


def _names_class(name: str) -> bool:
    reserved = {"cmd", "search", *script_names()}
    if name.lower().partition(":")[0] in reserved or names_by_side(name):
        return False
    return bool(_CLASS.fullmatch(name)) and not os.path.exists(name)  # noqa: PTH110


def is_path(name: str | os.PathLike[str]) -> bool:
    """Whether `load` takes this for a run folder or a bot's file."""
    if not isinstance(name, str):
        return True
    name = name.strip()
    if name.lower() in (*script_names(), *shipped_networks()) or needs_process(name):
        return False
    # Unlike Path.exists, this is False for the empty name and for one that is too long.
    return os.path.exists(name) or name.lower().endswith((".onnx", ".zip")) or "/" in name or "\\" in name  # noqa: PTH110


def _bot(path: Path, seed: int, shipped_name: str | None = None) -> Agent:
    from ty_agents.bots import Bot
    from ty_agents.bots.files import POLICY, read_model

    if shipped_name:
        return Bot(read_model(path), shipped_name, seed)
    if not (path / POLICY).exists() and (seeds := seed_folders(path)):
        raise ValueError(
            f"{path} holds a run for each seed; name one, such as {next(iter(seeds.values()))}, "
            "or score them all with `team-yankee compare`"
        )
    return Bot(read_model(path), _short_name(path.resolve()), seed, origin=str(path))


def _short_name(path: Path) -> str:
    """The path's last part, and for a seed or a side of a run also the run's name, as in a/seed-0/us."""
    is_side = path.name in SIDES and is_pair(path.parent)
    is_part = is_side or path in seed_folders(path.parent).values()
    return f"{_short_name(path.parent)}/{path.name}" if is_part else path.name


def _search(name: str, seed: int) -> Agent:
    match = _SEARCH.fullmatch(name)
    number, unit, guide_name = match.groups() if match else (None, None, None)
    if not match or (number and (float(number) == 0 or ("." in number and not unit))):
        raise ValueError(
            f"agent {shown(name)}: write search, search:200 (simulations), search:50ms or search:50ms:GUIDE"
        )
    from ty_agents.baselines.network_search import NetworkSearch, can_simulate
    from ty_agents.baselines.search import Search

    simulations = int(number) if number and not unit else None
    seconds = float(number) / (1000 if unit.lower() == "ms" else 1) if number and unit else None
    guide: Any = load(guide_name, seed) if guide_name else None
    return (NetworkSearch if can_simulate(guide) else Search)(seed, simulations, seconds, guide)


def _built(name: str, seed: int) -> Agent:
    attributes = name.rpartition(":")[2]
    try:
        maker = imported(name)
    except (Exception, SystemExit) as error:
        raise ValueError(f"agent {name}: cannot import it: {described(error)}") from error
    try:
        agent: Agent = maker(seed=seed)
    except (Exception, SystemExit) as error:
        fault = f"{attributes}(seed={seed}) raised {described(error)}"
        raise ValueError(f"agent {name}: {fault}") from error
    if not callable(getattr(agent, "act", None)):
        raise ValueError(f"agent {name}: it has no method act(view); add one that returns a legal action")
    return agent
