"""FT-13, FT-14: tandem and top-attack missiles."""

from ty_env.engine.dice import roll
from ty_env.engine.events import report
from ty_env.engine.geometry.hexes import distance, in_front, opposite, toward
from ty_env.engine.hooks.fire import adjust_column, adjust_defense, adjust_line, adjust_victim
from ty_env.engine.hooks.movement import on_activated, on_entered
from ty_env.engine.hooks.secrets import on_redact
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.gunnery.armour import is_top_attack, warhead_on
from ty_env.engine.packs.gunnery.pools import shifted
from ty_env.engine.packs.gunnery.records import Events, Warhead
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Phase, Status
from ty_env.engine.records.game import Game, Shot, Unit
from ty_env.engine.rules.combat.odds import flank_defense
from ty_env.engine.rules.sight import has_line_of_sight
from ty_env.engine.units import kind_of, rows

DIVERTS_ON = 5


@inline
def warhead_of(board: Board, firer: Unit, weapon: int) -> int:
    return warhead_on(board, kind_of(board, firer), weapon)


@inline
def dives(board: Board, firer: Unit, weapon: int, target: Unit) -> bool:
    """Whether the shot is a top attack."""
    return is_top_attack(board, kind_of(board, firer), weapon, distance(board, firer.hex, target.hex))


@inline
def faces(board: Board, target: Unit, firer: Unit) -> bool:
    return target.category == Category.VEHICLE and in_front(board, target.hex, target.facing, firer.hex)


@extends(adjust_defense, "armour_tech")
def roof_defense(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, defense: int) -> int:
    if dives(board, firer, weapon, target) and faces(board, target, firer):
        return defense - kind_of(board, target).defense + flank_defense(kind_of(board, target))
    return defense


@rule
def _has_tracked(board: Board, game: Game, firer: Unit, target: Unit) -> bool:
    """Whether the hex that a moving helicopter has just left was in view too."""
    heading = game.flow.shared.helicopter_heading
    if game.flow.phase != Phase.MOVE or game.flow.active == NONE:
        return True
    left = board.hexes[target.hex].neighbour[opposite(heading - 1)] if heading else NONE
    return left != NONE and has_line_of_sight(board, game, firer, left)


@extends(adjust_column, "armour_tech")
def anti_air_column(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, column: int) -> int:
    """FT-14."""
    if target.category != Category.HELICOPTER or warhead_of(board, firer, weapon) != Warhead.DUAL_MODE:
        return column
    return shifted(column, -1) if _has_tracked(board, game, firer, target) else NONE


@extends(on_activated, "armour_tech")
def forget_heading(board: Board, game: Game, index: int) -> None:
    game.flow.shared.helicopter_heading = 0


@extends(on_entered, "armour_tech")
def note_heading(board: Board, game: Game, index: int, left: int) -> None:
    unit = game.units[index]
    flies = unit.category == Category.HELICOPTER and left != NONE and unit.hex != NONE
    game.flow.shared.helicopter_heading = toward(board, left, unit.hex) + 1 if flies else 0


@extends(on_redact, "armour_tech")
def hide_heading(board: Board, game: Game, side: int, view: Game) -> None:
    active = view.flow.active
    if active == NONE or view.units[active].status != Status.ON_MAP or not view.units[active].moved:
        view.flow.shared.helicopter_heading = 0


@extends(adjust_line, "armour_tech")
def overflight_line(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, is_open: bool) -> bool:
    if is_open or warhead_of(board, firer, weapon) != Warhead.OVERFLIGHT:
        return is_open
    return has_line_of_sight(board, game, firer, target.hex)


@rule
def _lies_between(board: Board, start: int, end: int, hex: int) -> bool:
    """Whether the line crosses the hex, as `line_is_clear` has it. Running along a side does not count."""
    length, near = distance(board, start, end), distance(board, start, hex)
    if not 0 < near < length or near + distance(board, hex, end) != length:
        return False
    first, last, between = board.hexes[start], board.hexes[end], board.hexes[hex]
    dq, dr = last.q - first.q, last.row - first.row
    aside = abs(dq * (between.row - first.row) - dr * (between.q - first.q))
    return 3 * aside < 2 * length - min(abs(dq), abs(dr), abs(dq + dr))


@inline
def _is_overflown(board: Board, unit: Unit, start: int, end: int) -> bool:
    on_the_ground = unit.status == Status.ON_MAP and unit.category == Category.VEHICLE
    return on_the_ground and _lies_between(board, start, end, unit.hex)


@rule
def chance_of_arriving(board: Board, game: Game, firer: Unit, weapon: int, target: Unit) -> float:
    chance = 1.0
    for side in range(2 if warhead_of(board, firer, weapon) == Warhead.OVERFLIGHT else 0):
        for index in rows(board, side):
            if _is_overflown(board, game.units[index], firer.hex, target.hex):
                chance *= (DIVERTS_ON - 1) / 6
    return chance


@extends(adjust_victim, "armour_tech")
def divert_overflight_missile(board: Board, game: Game, shot: Shot, victim: int) -> int:
    """Each vehicle on the way is rolled for, the nearest first."""
    firer = game.units[shot.firer]
    if victim == NONE or firer.hex == NONE or warhead_of(board, firer, shot.weapon) != Warhead.OVERFLIGHT:
        return victim
    for hexes in range(1, distance(board, firer.hex, shot.hex)):
        for side in range(2):
            for place in rows(board, side):
                index = game.by_handle[place]
                unit = game.units[index]
                below = _is_overflown(board, unit, firer.hex, shot.hex)
                die = roll(game.dice) if below and distance(board, firer.hex, unit.hex) == hexes else 0
                if die >= DIVERTS_ON:
                    report(board, game, Events.DIVERTED, index, die, 0, 0)
                    return index
    return victim
