"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

AGENTS = (
    "random, greedy, doctrine[:STYLE], search[:BUDGET], champion, a run folder, an .onnx file, module:Class, "
    "cmd:COMMAND or us=A,soviet=B."
)

AgentName = Annotated[str, Argument(metavar="AGENT", help=AGENTS, show_default=False)]
Scenarios = Annotated[
    list[str] | None,
    Option(
        "--scenario",
        metavar="ID",
        help="An id, 1-8, generated.SIZE[.NUMBER], a file, or all (the eight, and the default). Repeatable.",
    ),
]
Suite = Annotated[
    str | None, Option("--suite", metavar="NAME", help="Fixed battles and seeds, such as standard-v1.")
]
Seed = Annotated[
    int | None,
    Option(
        "--seed",
        metavar="N",
        help="For every game's seeds. By default 0 or the suite's; secret if a cmd: agent plays.",
    ),
]
Packs = Annotated[list[str] | None, Option("--pack", metavar="P", help="A rule pack. Repeatable.")]
Options = Annotated[
    list[str] | None,
    Option("--option", metavar="K=V", help="A rule option, such as fog=double_blind. Repeatable."),
]
Workers = Annotated[
    int | None, Option("--workers", metavar="N", help="Processes that play. By default, one for each core.")
]
TimeLimit = Annotated[
    float,
    Option("--time-limit", metavar="SECONDS", help="For each decision. An agent that overruns it forfeits."),
]
SaveGames = Annotated[Path | None, Option("--save-games", metavar="DIR", help="Save every game there.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON instead of text.")]


def parsed_options(pairs: list[str] | None) -> dict[str, str]:
    """From `--option K=V`. The values stay text, which the game's own checks convert."""
    options = {}
    for pair in pairs or ():
        key, equals, value = pair.partition("=")
        if not equals or not key.strip():
            raise ValueError(f"--option {pair}: write a name and a value, as in --option fog=double_blind")
        options[key.strip()] = value.strip()
    return options
