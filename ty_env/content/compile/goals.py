"""Victory conditions as `Goal` records."""

from ty_env.content.compile.armies import Deployment, friendly_edge
from ty_env.content.maps.model import Map, Place
from ty_env.content.maps.zones import Hexes, Zones
from ty_env.content.scenario.scenario_file import Demolition, Goal, Victory
from ty_env.content.units.unit_table import DUMMY, UnitTable
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_GOALS, MAX_UNITS, NONE, Aim, Category
from ty_env.engine.records.game import Game
from ty_env.files import Where, content_error, suggestion

OPPOSITE = {"north": "south", "south": "north", "east": "west", "west": "east"}


def sites(ground: Map, half: Hexes, kind: str) -> list[Place]:
    """DYO-2: the villages or hills that lie mostly in the defender's half."""
    places = (place for place in ground.places.values() if place.kind == kind)
    return [place for place in places if 2 * len(half.intersection(place.hexes)) > len(place.hexes)]


def _add(board: Board, aim: Aim, zone: int, count: int = 0, ratio: int = 0, kind: int = NONE) -> None:
    goal = board.goals[board.goal_count]
    goal.aim, goal.zone, goal.count, goal.ratio, goal.kind = aim, zone, count, ratio, kind
    board.goal_count += 1


def _set_worth(board: Board, loaded: int, vehicles_only: bool = False) -> None:
    for kind in board.kinds[: board.kind_count]:
        walks = kind.category == Category.TROOP and not vehicles_only and not kind.rides_tanks
        kind.exit_worth = int(kind.category == Category.VEHICLE or walks)
        kind.loaded_exit_worth = loaded if kind.carrier else kind.exit_worth


def fill_missions(board: Board, zones: Zones, attacker: Deployment, defender: Deployment) -> None:
    """RUL-68: only bought forces have them. An exit counts ground units, so a loaded carrier is two."""
    if not board.armies[attacker.side].secret_force:
        return
    board.missions = True
    villages, hills = (sites(zones.map, defender.own, kind) for kind in ("town", "hill"))
    if len(villages) + len(hills) >= MAX_GOALS:
        fault = (
            f"the defender's half has more villages and hills than the limit of {MAX_GOALS - 1}; name fewer"
        )
        raise content_error(zones.origin, ("map",), fault)
    for aim, places in ((Aim.VILLAGE, villages), (Aim.SUMMIT, hills)):
        for place in places:
            _add(board, aim, zones.bit(frozenset(place.hexes), place.name), 1)
    far_edge = f"{OPPOSITE[friendly_edge(attacker.side, attacker.spec)]} edge"
    board.armies[attacker.side].exit_zone = zones.bit(zones.read(far_edge, ()), far_edge)
    _add(board, Aim.EXIT, board.armies[attacker.side].exit_zone, 1)
    _set_worth(board, loaded=2)


def fill_victory(board: Board, victory: Victory, zones: Zones, table: UnitTable) -> None:
    board.early_victory = victory.early
    _set_worth(board, loaded=1)  # RUL-58
    for index, goal in enumerate(victory.goals):
        where = ("victory", "goals", index)
        if goal.destroy:
            _add(board, Aim.KILL_RATIO, NONE, goal.destroy, goal.ratio)
        elif goal.exit:
            _fill_exit(board, goal, zones, table, where)
        else:
            text = getattr(goal, goal.verb)
            zone = zones.bit(zones.read(text, (*where, goal.verb)), text)
            _add(board, Aim[goal.verb.upper()], zone, 0 if goal.clear else goal.units)


def _fill_exit(board: Board, goal: Goal, zones: Zones, table: UnitTable, where: Where) -> None:
    def kind(name: str, key: str) -> int:
        return table.names.index(table.find(name, zones.origin, (*where, key)))

    army, text = board.armies[board.attacker], goal.exit or ""
    if army.exit_zone != NONE:
        raise content_error(zones.origin, where, "only one goal may be an exit; join the zones with `or`")
    army.exit_zone = zones.bit(zones.at_edge(text, (*where, "exit")), text)
    if goal.for_each:
        _add(board, Aim.EXIT_RATIO, army.exit_zone, goal.units, goal.ratio, kind(goal.for_each, "for_each"))
    else:
        _add(board, Aim.EXIT, army.exit_zone, goal.units)
    _set_worth(board, 1, goal.vehicles_only)
    for name in goal.loaded_only:
        board.kinds[kind(name, "loaded_only")].exit_worth = 0


def fill_demolition(board: Board, game: Game, demolition: Demolition, defender: Deployment) -> None:
    where = ("victory", "demolition")
    zones, oob = defender.zones, defender.oob
    if board.armies[defender.side].secret_force:
        raise content_error(zones.origin, where, "needs a defender whose forces are listed, not bought")
    hexes = zones.read(demolition.at, (*where, "at"))
    if len(hexes) > 1:
        raise content_error(zones.origin, (*where, "at"), f"holds {len(hexes)} hexes; name one")
    engineer = oob.find(demolition.by)
    if not engineer or engineer.flies or engineer.category == DUMMY:
        fix = suggestion(demolition.by, (member.label for member in oob.members))
        raise content_error(
            zones.origin, (*where, "by"), f"the defender has no ground unit {demolition.by}; {fix}"
        )
    board.demolition_hex = min(hexes)
    row = oob.members.index(engineer)
    game.units[defender.side * MAX_UNITS + row].engineer = True
    board.armies[defender.side].pool[row].engineer = True
