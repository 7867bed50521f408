"""`team-yankee bot`, `advise` and `schema`."""

import os
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ty_agents.cli import options as shared
from ty_agents.cli.output import output_diverted, print_json

AgentSeed = Annotated[int, Option(metavar="N", min=0, help="The seed of the agent's own random choices.")]


def bot(agent: shared.AgentName, seed: AgentSeed = 0) -> None:
    """Run AGENT as a bot that speaks the JSON protocol on standard input and output."""
    with output_diverted() as output, os.fdopen(os.dup(output), "wb") as replies:
        from ty_agents.agent import close
        from ty_agents.loading import load
        from ty_agents.protocol.serving import serve

        player = load(agent, seed)
        try:
            serve(player, sys.stdin.buffer, replies)
        finally:
            close(player)


def advise(
    position: Annotated[Path, Argument(metavar="POSITION", help="A JSON file, as from View.to_dict().")],
    agent: Annotated[str, Option("--agent", metavar="AGENT", help=shared.AGENTS)] = "doctrine",
    scenario: Annotated[
        str | None, Option(metavar="FILE", help="The scenario, if the position neither names nor holds one.")
    ] = None,
    seed: AgentSeed = 0,
    as_json: shared.AsJson = False,
) -> None:
    """Ask an agent for its next order in a position: the unit, its path, facing and target."""
    from ty_agents.agent import close
    from ty_agents.loading import load
    from ty_agents.protocol import advice
    from ty_env.files import read_json

    view = advice.view_to_act(read_json(position), scenario, str(position))
    with output_diverted():
        player = load(agent, seed)
        try:
            advice.check_fit(player, view)
            given = advice.advise(player, view, seed)
        finally:
            close(player)
    if as_json:
        print_json({"type": "advice", **given})
    else:
        print(given["text"] + (f"\nPath: {' '.join(path)}" if (path := given["order"].get("path")) else ""))


def schema(
    name: Annotated[
        str,
        Argument(
            metavar="NAME", help="request, reply, position, scenario, map, units, combat_table or force."
        ),
    ],
) -> None:
    """Print the JSON Schema of the protocol's messages or of a kind of file."""
    from ty_agents.protocol.messages import schemas
    from ty_env.content import json_schemas
    from ty_env.files import keyword, shown, suggestion
    from ty_env.notation.positions.schema import position_schema

    known = schemas() | {"position": position_schema()} | json_schemas()
    if keyword(name) not in known:
        raise ValueError(f"there is no schema {shown(name)}; {suggestion(name, known)}")
    print_json(known[keyword(name)])
