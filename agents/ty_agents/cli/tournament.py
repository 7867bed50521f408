"""`team-yankee tournament`."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ty_agents.cli import options as shared
from ty_agents.cli import output


def tournament(
    agents: Annotated[list[str], Argument(metavar="AGENT...", help=f"Two or more of {shared.AGENTS}")],
    scenario: shared.Scenarios = None,
    suite: shared.Suite = None,
    games: Annotated[
        int | None,
        Option(
            metavar="N", help="Games for each pair in each scenario. By default 40, or the suite's number."
        ),
    ] = None,
    seed: shared.Seed = None,
    pack: shared.Packs = None,
    option: shared.Options = None,
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="The folder for the results. By default runs/tournament-HASH."),
    ] = None,
    anchor: Annotated[
        str | None,
        Option(metavar="AGENT", help="The agent that is rated 0. By default the mean rating is 0."),
    ] = None,
    workers: shared.Workers = None,
    ray_address: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on a Ray cluster: HOST:PORT, auto or local.")
    ] = None,
    time_limit: shared.TimeLimit = 60,
    save_games: shared.SaveGames = None,
    as_json: shared.AsJson = False,
) -> None:
    """Rate agents against each other. To resume after a stop, run the same command again."""
    from ty_agents.arena.tournament import tournament as run

    with output.stop_reported(), output.output_diverted(), output.games_progress() as progress:
        results = run(
            agents,
            scenario or None,
            games,
            out=out,
            suite=suite,
            seed=seed,
            packs=pack or (),
            options=shared.parsed_options(option),
            anchor=anchor,
            workers=workers,
            ray_address=ray_address,
            time_limit=time_limit,
            save_games=save_games,
            progress=progress,
        )
    folder, reused = Path(results.pop("folder")), results.pop("reused", 0)
    (output.print_json if as_json else _print)(results)
    print(f"Played {results['games'] - reused} games and reused {reused} from earlier runs.", file=sys.stderr)
    print(f"Wrote {folder / 'report.html'}, with results.json, ratings.csv and games.csv", file=sys.stderr)


def _print(results: Mapping[str, Any]) -> None:
    rows = [
        [
            rank,
            row["name"],
            "{} ({} to {})".format(*map(round, (row["elo"], *row["elo_interval"]))),
            output.with_interval(row),
            "{wins}-{draws}-{losses}".format(**row),
            row["forfeits"],
        ]
        for rank, row in enumerate(results["ratings"], 1)
    ]
    output.print_table(["", "agent", "Elo (95%)", "score (95%)", "W-D-L", "forfeits"], rows, left=2)
    for row in results["ratings"]:
        if len(row["sides"]) == 1:
            print(f"{row['name']} plays one side only: {next(iter(row['sides']))}.")
        output.print_delegation(row["name"], row["delegation"])
    if results["secret_seed"]:
        print(f"The seed was drawn in secret. To repeat these games, give --seed {results['seed']}.")
    output.print_incidents(results["incidents"])
