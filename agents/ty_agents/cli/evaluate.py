"""`team-yankee evaluate`, and evaluate.py."""

import sys
from collections.abc import Mapping
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from ty_agents.cli import options as shared
from ty_agents.cli import output
from ty_agents.panel import PANEL


def evaluate(
    agent: shared.AgentName,
    opponent: Annotated[
        str | None,
        Argument(
            metavar="OPPONENT",
            help="Another agent, or panel. Leave it out for a suite that has its own panel.",
            show_default=False,
        ),
    ] = None,
    scenario: shared.Scenarios = None,
    suite: shared.Suite = None,
    side: Annotated[
        str, Option(metavar="us|soviet|both", help="AGENT's side. both means every side that it can play.")
    ] = "both",
    games: Annotated[
        int | None, Option(metavar="N", help="Games in each scenario. By default 200, or the suite's number.")
    ] = None,
    seed: shared.Seed = None,
    pack: shared.Packs = None,
    option: shared.Options = None,
    workers: shared.Workers = None,
    time_limit: shared.TimeLimit = 60,
    save_games: shared.SaveGames = None,
    list_games: Annotated[bool, Option("--list-games", help="List each game's outcome too.")] = False,
    as_json: shared.AsJson = False,
) -> None:
    """Score AGENT against OPPONENT, with 95% intervals."""
    from ty_agents.arena import evaluation
    from ty_agents.arena.suites import has_panel

    if opponent is None and not has_panel(suite):
        raise BadParameter("name an opponent, such as doctrine or panel", param_hint="OPPONENT")
    show = output.print_json if as_json else _print
    with output.stop_reported():
        try:
            with output.output_diverted(), output.games_progress() as progress:
                results = evaluation.evaluate(
                    agent,
                    PANEL if opponent is None else opponent,
                    scenario or None,
                    games,
                    suite=suite,
                    side=side,
                    seed=seed,
                    packs=pack or (),
                    options=shared.parsed_options(option),
                    workers=workers,
                    time_limit=time_limit,
                    save_games=save_games,
                    list_games=list_games,
                    progress=progress,
                )
        except evaluation.Interrupted as stop:
            show(stop.results)
            raise
    if results["side"] != side.lower():
        print(
            f"{agent} played only as {results['side']}, because one of the agents can play only one side.",
            file=sys.stderr,
        )
    elif games and games % 2 and results["side"] == "both":
        print(
            f"Playing {games + 1} games a scenario, so that each seed is played from both sides.",
            file=sys.stderr,
        )
    show(results)


def _print(results: Mapping[str, Any]) -> None:
    from ty_env.content import is_test_battle

    versions, suite = results["versions"], results["suite"]
    agent, opponent = ("{name} ({version})".format(**each) for each in versions["agents"].values())
    played = f", suite {suite['name']}{'' if suite['as_published'] else ' (altered)'}" if suite else ""
    print(f"{agent} against {opponent}; rules {versions['rules']}{played}, seed {results['seed']}\n")
    if "outcomes" in results:
        rows = (_game_row(game) for game in results["outcomes"])
        output.print_table(["scenario", "side", "ending", "game seed", "turn", "score"], rows, left=3)
        print()
    tallies = [*results["scenarios"].items(), *((f"track: {k}", v) for k, v in results["tracks"].items())]
    if "opponents" in results:
        # The unseen battles have too few games each for a row to mean much.
        tallies = [(name, tally) for name, tally in tallies if not (suite and is_test_battle(name))]
        tallies += [(f"against {name}", tally) for name, tally in results["opponents"].items()]
    if len(results["scenarios"]) > 1 or "opponents" in results:
        tallies.append(("all", results))
    headings = ["scenario", "games", "won", "drawn", "lost", "score (95%)"]
    headings += [f"as {output.SIDE_NAMES[side]}" for side in results["sides"]]
    output.print_table(headings, (_row(name, tally) for name, tally in tallies))
    if worst := results.get("worst"):
        print(f"The lowest score is {output.with_interval(worst)}, against {worst['name']}.")
    if results["unplayed"]:
        print(
            f"Stopped early: these are {results['games']} of {results['games'] + results['unplayed']} games."
        )
    for role, delegation in results["delegation"].items():
        output.print_delegation(results[role], delegation)
    output.print_incidents(results["incidents"])


def _game_row(game: Mapping[str, Any]) -> list[object]:
    side = output.SIDE_NAMES[game["side"]]
    return [game["scenario"], side, game["ending"], game["game_seed"], game["turn"], f"{game['score']:g}"]


def _row(name: str, tally: Mapping[str, Any]) -> list[object]:
    counts = [tally[key] for key in ("games", "wins", "draws", "losses")]
    sides = [f"{side['score']:.3f}" for side in tally["sides"].values()]
    return [name, *counts, output.with_interval(tally), *sides]
