"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

AGENTS = (
    "random, greedy, doctrine[:STYLE], planner[:STYLE], search[:BUDGET], champion, a run folder, "
    "an .onnx file, module:Class, cmd:COMMAND or us=A,soviet=B."
)

AgentName = Annotated[str, Argument(metavar="AGENT", help=AGENTS, show_default=False)]
Scenarios = Annotated[
    list[str] | None,
    Option(
        "--scenario",
        metavar="ID",
        help="A scenario's id, its number (1-8), generated.SIZE[.NUMBER] or a file. Repeatable. "
        "The default, all, means the eight printed scenarios.",
    ),
]
Suite = Annotated[
    str | None,
    Option("--suite", metavar="NAME", help="A benchmark suite or track, in place of --scenario."),
]
Seed = Annotated[
    int | None,
    Option(
        "--seed",
        metavar="N",
        help="Fixes all the games. By default 0, the suite's seed, or a secret one if a cmd: agent plays.",
    ),
]
Packs = Annotated[list[str] | None, Option("--pack", metavar="P", help="A rule pack. Repeatable.")]
Options = Annotated[
    list[str] | None,
    Option("--option", metavar="K=V", help="A rule option, such as fog=double_blind. Repeatable."),
]
Workers = Annotated[
    int | None,
    Option("--workers", metavar="N", help="How many processes play. By default, one for each core."),
]
TimeLimit = Annotated[
    float,
    Option("--time-limit", metavar="SECONDS", help="The time for each decision. A slower agent forfeits."),
]
SaveGames = Annotated[
    Path | None,
    Option("--save-games", metavar="DIR", help="Save every game in this folder, to replay or load."),
]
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
