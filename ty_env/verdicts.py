"""How each side stands against its goals, in words and figures, to explain a game's result."""

from collections.abc import Iterator
from typing import NamedTuple

from ty_env.content import Battle
from ty_env.content.scenario.victory_terms import Term, VictoryTerms
from ty_env.engine.records.board import Goal
from ty_env.engine.records.codes import Aim, Mission
from ty_env.engine.records.game import Game as Record
from ty_env.engine.rules.goals import goal_is_met, mission_is_met, survivors, units_in
from ty_env.game import Game
from ty_env.terms import SIDES
from ty_env.text.briefing import points_in_words
from ty_env.text.wording import MISSIONS, SIDE_NAMES

_NAMES = tuple(SIDE_NAMES.values())


class Finding(NamedTuple):
    """One goal of a side, whether it is `met` (None if it is no matter of yes or no), and the figures."""

    side: str
    goal: str
    met: bool | None
    figures: str


def findings(game: Game) -> list[Finding]:
    """Each goal as it stands. They name both sides' secret missions, so show them only after the game."""
    battle, record = game._battle, game._record
    scenario, attacker = battle.sources.scenario, battle.board.attacker
    found: list[Finding] = []
    if scenario.outcome:
        found += _terms(battle, record, scenario.outcome)
    elif battle.board.missions:
        found += _missions(battle, record)
    elif scenario.victory:
        for given, goal in zip(scenario.victory.goals, battle.board.goals, strict=False):
            met, figures = goal_is_met(battle.board, record, goal), _figures(battle, record, goal)
            found.append(Finding(SIDES[attacker], given.in_words(), met, figures))
    for name, side in zip(SIDES, record.sides, strict=True):
        if side.broken and side.orders.breaking > 0:
            lost = f"{side.losses} morale points lost, and it breaks at {side.orders.breaking}"
            gone = side.losses < side.orders.breaking
            found.append(Finding(name, "stay unbroken", False, "no ground unit is left" if gone else lost))
    return found


def _figures(battle: Battle, record: Record, goal: Goal) -> str:
    board, attacker, defender = battle.board, battle.board.attacker, 1 - battle.board.attacker
    if goal.aim == Aim.KILL_RATIO:
        return (
            f"{record.sides[defender].vehicles_lost} destroyed, {record.sides[attacker].vehicles_lost} lost"
        )
    exited = f"{record.sides[attacker].exits} exited"
    if goal.aim == Aim.EXIT_RATIO:
        return (
            f"{exited}, {survivors(board, record, defender, goal.kind)} {battle.kind_names[goal.kind]} left"
        )
    if goal.aim == Aim.EXIT:
        return exited
    return _units_there(battle, record, attacker, goal.zone)


def _units_there(battle: Battle, record: Record, side: int, zone: int) -> str:
    counts = (f"{units_in(battle.board, record, each, zone)} {_NAMES[each]}" for each in (side, 1 - side))
    return f"units there: {', '.join(counts)}"


def _missions(battle: Battle, record: Record) -> Iterator[Finding]:
    board = battle.board
    met = [mission_is_met(board, record, side) for side in range(2)]
    goals, attacker = board.goals[: board.goal_count], record.sides[board.attacker]
    facts = []
    for aim, noun in ((Aim.VILLAGE, "villages"), (Aim.SUMMIT, "summits")):
        held = [goal_is_met(board, record, goal) for goal in goals if goal.aim == aim]
        facts += [f"{sum(held)} of {len(held)} {noun} seized"] * bool(held)
    facts.append(f"{attacker.exits} units exited")
    facts += [
        f"the {name} side hesitated" for name, it in zip(_NAMES, record.sides, strict=True) if it.hesitated
    ]
    for index, side in enumerate(record.sides):
        figures = facts * (index == board.attacker) + [
            f"{side.orders.unspent:.0%} of its budget unspent"
        ] * all(met)
        mission = MISSIONS[Mission(side.orders.mission).name.lower()].removesuffix(".")
        yield Finding(SIDES[index], mission, met[index], ", ".join(figures))


def _terms(battle: Battle, record: Record, outcome: VictoryTerms) -> Iterator[Finding]:
    # Importing a pack's rules registers them, which a battle with an `outcome` has done already.
    from ty_env.engine.packs.operations import measures, verdict

    for name, given, army in zip(SIDES, outcome.sides, battle.board.armies, strict=True):
        listed: list[tuple[str, Term]] = [
            ("or, " * (place > 0) + lead, term)
            for lead, clauses in (("", given.wins), ("for a draw, ", given.draws))
            for clause in clauses
            for place, term in enumerate(clause.any)
        ]
        listed += [("", term) for term in given.points]
        for (lead, term), compiled in zip(listed, army.terms.victory_terms, strict=False):
            count = measures.read(battle.board, record, compiled)[0]
            if outcome.scored:
                figures = f"{verdict.points_for(compiled, count)} points" + f" for {count}" * bool(term.table)
                yield Finding(name, f"score {points_in_words(term)}", None, figures)
                continue
            met = bool(verdict._outlook_of(battle.board, record, compiled) >> verdict.NOW & 1)
            if term.verb in ("hold", "occupy", "clear"):
                figures = _units_there(battle, record, compiled.side, compiled.zone)
            elif term.destroy == "more":
                shares = [measures._share_lost(battle.board, record, side) for side in range(2)]
                figures = f"units lost: {shares[0]:.0%} {_NAMES[0]}, {shares[1]:.0%} {_NAMES[1]}"
            elif term.verb in ("exit", "contain", "destroy") and term.exit != "survivors":
                done = "destroyed" if term.destroy else "exited"
                figures = (
                    f"{count} {done}, of {compiled.amount} {'allowed' if compiled.at_most else 'needed'}"
                )
            else:
                figures = ""
            yield Finding(name, lead + term.in_words(), met, figures)
        if outcome.scored and given.price:
            yield Finding(name, "its variants", None, f"{given.price} points")
