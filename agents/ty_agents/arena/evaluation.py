"""One agent's score against another."""

import dataclasses
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ty_agents.arena.entrants import Entrant, seat_limits, seatings
from ty_agents.arena.matchups import (
    GameResult,
    Plan,
    against_each_in_turn,
    checked_time_limit,
    entrants,
    schedule,
)
from ty_agents.arena.results.scores import by_battle, delegation, incidents, tally_with_sides
from ty_agents.arena.running import Progress, play_games
from ty_agents.arena.saved_games import save_game
from ty_agents.arena.suites import Selection, select_games
from ty_agents.loading import Player
from ty_agents.panel import PANEL, VERSION, is_panel, with_members
from ty_env.content.battle import Scenario
from ty_env.files import Format, shown
from ty_env.terms import SIDES

FORMAT = Format("ty-env evaluation")
DEFAULT_GAMES = 200
_SEATINGS = {"us": [(0, 1)], "soviet": [(1, 0)], "both": [(0, 1), (1, 0)]}


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped an evaluation. `results` holds the games that were finished."""

    def __init__(self, results: dict[str, Any]) -> None:
        counts = "{wins} won, {draws} drawn and {losses} lost".format(**results)
        super().__init__(f"stopped after {results['games']} games: {counts}")
        self.results = results


def evaluate(
    agent: Player,
    opponent: Player,
    scenario: Scenario | Sequence[Scenario] | None = None,
    games: int | Sequence[int] | None = None,
    *,
    suite: str | None = None,
    side: str = "both",
    seed: int | None = None,
    packs: Sequence[str] = (),
    options: Mapping[str, Any] | None = None,
    workers: int | None = 1,
    time_limit: float | None = None,
    save_games: str | os.PathLike[str] | None = None,
    list_games: bool = False,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Play one agent against another, and give its score with a 95% interval.

    With one worker and no time limit, the games are played in this process. Otherwise they are played in
    other processes, by copies of the agents. An agent that crashes, overruns the time limit or chooses an
    illegal action forfeits that game.

    Args:
        agent: The agent to score: a name that `load` takes, or an object with `act(view)`.
        opponent: Its opponent, given in the same way, or "panel" for each member of the panel in turn.
        scenario: One scenario or a list. The default, "all", is the eight of the base game.
        games: The games for each scenario (200, or the suite's), or a list with a number for each.
        side: The agent's side: "us", "soviet" or "both". With "both", every seed is played from both
            sides, so an odd `games` is rounded up. A bot trained for one side plays only that side.
        suite: A fixed list of battles and seeds, such as `standard-v2`, in place of `scenario`.
        seed: The seed from which every game's dice and agents are seeded. By default it is 0 or the
            suite's, or a secret one if a `cmd:` program plays.
        packs: The rule packs to play with.
        options: Rule options by name, such as `{"fog": "double_blind"}`.
        workers: The number of processes that play. None means one for each core.
        time_limit: The seconds allowed for each decision. By default there is no limit.
        save_games: A folder in which to save the record of every game.
        list_games: Add `outcomes` to the results, with each game's `scenario`, `pair`, `game_seed`, `side`,
            `score`, `opponent`, `winner`, `ending` and `turn`.
        progress: Called after each game with the number finished and the number in all.

    Returns:
        Plain JSON data: `games`, `wins`, `draws`, `losses`, `forfeits`, `score` and `interval`, the same
        for each of `sides` and `scenarios`, the `versions` that were played, and each forfeit in `incidents`.
        Against the panel, `opponents` has the same for each member, and `worst` is the lowest of those.
        `seed`, `secret_seed`, `side`, `packs`, `options` and `suite` record the settings.

    Raises:
        ValueError: An argument is wrong, or an agent cannot be loaded or cannot play a battle or a side.
        TypeError: An agent is neither a name nor an object with `act`.
        KeyboardInterrupt: Ctrl-C. If any game was finished, the exception has their `results`.
    """
    selection = select_games(scenario, suite, games, seed, packs, options, DEFAULT_GAMES, is_panel(opponent))
    listed = [agent, *with_members([opponent])]
    players = _told_apart(entrants(listed, checked_time_limit(time_limit), selection.battles))
    side = agent_side(players[0], players[1], side)
    matchups = against_each_in_turn(schedule(selection.games, [_SEATINGS[side]]), len(players) - 1)
    plan = selection.plan(players, seed, time_limit, keep_actions=save_games is not None)
    if save_games is not None:
        Path(save_games).mkdir(parents=True, exist_ok=True)
    outcomes = []
    try:
        with play_games(plan, matchups, workers) as stream:
            for outcome in stream:
                outcomes.append(outcome._replace(actions=()))
                if save_games is not None:
                    save_game(plan, outcome, Path(save_games))
                if progress:
                    progress(len(outcomes), len(matchups))
    except KeyboardInterrupt:
        if not outcomes:
            raise
        raise Interrupted(_results(plan, selection, side, outcomes, len(matchups), list_games)) from None
    return _results(plan, selection, side, outcomes, len(matchups), list_games)


def agent_side(agent: Entrant, opponent: Entrant, wanted: str) -> str:
    """What the agent plays of the sides wanted: "us", "soviet" or "both". Raises ValueError if neither."""
    side, players = str(wanted).lower(), (agent, opponent)
    if side not in _SEATINGS:
        raise ValueError(f"side must be us, soviet or both, not {shown(side)}")
    seats = [each for each in seatings(players, 0, 1) if each in _SEATINGS[side]]
    if not seats:
        fault = "they cannot meet" if side == "both" else f"{agent.name} cannot take the side {side}"
        raise ValueError(f"{seat_limits(players)}, so {fault}: a bot plays only the side that it trained for")
    return next(name for name, each in _SEATINGS.items() if each == seats)


def opponent_identity(opponents: Sequence[Entrant]) -> dict[str, str]:
    """Several opponents are the panel."""
    return opponents[0].identity() if len(opponents) == 1 else {"name": PANEL, "version": VERSION}


def _told_apart(players: tuple[Entrant, ...]) -> tuple[Entrant, ...]:
    """Two objects of one name get different names. A name that is given twice is one agent, and stays."""
    agent, opponent = players[:2]
    if agent.name != opponent.name or isinstance(opponent.source, str | os.PathLike):
        return players
    return agent, dataclasses.replace(opponent, name=f"{opponent.name} (2)")


def _results(
    plan: Plan, selection: Selection, side: str, outcomes: list[GameResult], planned: int, list_games: bool
) -> dict[str, Any]:
    outcomes = sorted(outcomes, key=lambda outcome: outcome.matchup)
    agent, opponent = plan.entrants[0], opponent_identity(plan.entrants[1:])
    whole = side == "both" and len(outcomes) == planned
    suite = selection.suite and selection.suite | {"as_published": selection.suite["as_published"] and whole}
    return {
        **FORMAT.heading(),
        "agent": agent.name,
        "opponent": opponent["name"],
        **tally_with_sides(outcomes, 0),
        "unplayed": planned - len(outcomes),
        "delegation": {
            "agent": delegation(plan, outcomes, 0),
            "opponent": delegation(plan, outcomes, *range(1, len(plan.entrants))),
        },
        "opponent_forfeits": sum(game.matchup.seats[game.fault.side] != 0 for game in outcomes if game.fault),
        "scenarios": {
            id: tally_with_sides(group, 0) for id, group in by_battle(plan, outcomes).items() if group
        },
        **(_by_opponent(plan, selection, outcomes) if len(plan.entrants) > 2 else {}),
        "suite": suite,
        "tracks": _by_track(plan, selection, outcomes),
        "side": side,
        **plan.settings(),
        "versions": plan.versions() | {"agents": {"agent": agent.identity(), "opponent": opponent}},
        "incidents": incidents(plan, outcomes),
        **({"outcomes": [_listed(plan, outcome) for outcome in outcomes]} if list_games else {}),
    }


def _by_track(plan: Plan, selection: Selection, outcomes: list[GameResult]) -> dict[str, Any]:
    groups = by_battle(plan, outcomes)
    return {
        name: tally_with_sides(games, 0)
        for name, track in selection.tracks.items()
        if (games := [outcome for id in track.scenarios for outcome in groups[id]])
    }


def _by_opponent(plan: Plan, selection: Selection, outcomes: list[GameResult]) -> dict[str, Any]:
    opponents: dict[str, dict[str, Any]] = {
        member.name: member.identity()
        | tally_with_sides(games, 0)
        | {"tracks": _by_track(plan, selection, games)}
        for place, member in enumerate(plan.entrants[1:], 1)
        if (games := [outcome for outcome in outcomes if place in outcome.matchup.seats])
    }
    return {"opponents": opponents, "worst": min(opponents.values(), key=lambda each: each["score"])}


def _listed(plan: Plan, outcome: GameResult) -> dict[str, Any]:
    matchup = outcome.matchup
    return {
        "scenario": plan.battles[matchup.battle].id,
        "pair": matchup.pair,
        "game_seed": plan.dice_seed(matchup),
        "side": SIDES[matchup.seats.index(0)],
        "opponent": plan.entrants[max(matchup.seats)].name,
        "score": outcome.score(0),
        "winner": outcome.winner,
        "ending": outcome.ending,
        "turn": outcome.turn,
    }
