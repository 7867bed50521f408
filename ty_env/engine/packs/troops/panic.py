"""FF-30, FF-31: a unit that tries to fire may freeze, and one that tries to move may bolt."""

from ty_env.engine.actions import offer, unit_action
from ty_env.engine.dice import pick, roll, roll_two
from ty_env.engine.events import report
from ty_env.engine.hooks.decisions import on_list_verbs
from ty_env.engine.hooks.fire import adjust_column, adjust_result, adjust_weapons, on_fired
from ty_env.engine.hooks.movement import adjust_mobility, adjust_pivot, on_activated, on_entered, replace_move
from ty_env.engine.hooks.turn import on_turn_end
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.night.conditions import is_dark
from ty_env.engine.packs.night.records import Sky
from ty_env.engine.packs.troops.records import Events, Panic
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, US, Category, Mark, Phase, Stage, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.odds import is_entrenched
from ty_env.engine.rules.moving.movement import end_activation
from ty_env.engine.rules.moving.routes import DEAREST, POINT, can_pay, points_left, step_cost
from ty_env.engine.rules.moving.stacking import is_full_for
from ty_env.engine.rules.sight import has_line_of_sight
from ty_env.engine.rules.spotting import note_movement, respot
from ty_env.engine.units import holds_ground, is_weakened, kind_of, platoon_of, rows

TO_MOVE, US_TO_FIRE, SOVIET_TO_FIRE = 1, 3, 4
"""The highest modified roll of two dice that panics."""
US_RECOVERY, SOVIET_RECOVERY = 5, 2
PENALTY = 2


@rule
def _sees_a_comrade(board: Board, game: Game, index: int) -> bool:
    """Of its platoon. Any friend will do for a unit that belongs to none, such as a headquarters."""
    unit = game.units[index]
    platoon, has_platoon, sees_friend = platoon_of(unit.label), False, False
    for other in rows(board, unit.side):
        friend = game.units[other]
        if other == index or friend.status == Status.ABSENT or friend.category > Category.TROOP:
            continue
        mate = platoon_of(friend.label) == platoon and friend.label != unit.label
        has_platoon |= mate
        matters = (mate or not sees_friend) and holds_ground(friend)
        if matters and has_line_of_sight(board, game, unit, friend.hex):
            if mate:
                return True
            sees_friend = True
    return sees_friend and not has_platoon


@rule
def _fails_panic_test(board: Board, game: Game, index: int, highest: int, event: int) -> bool:
    unit = game.units[index]
    if not holds_ground(unit) or (is_entrenched(game, unit.category, unit.hex) and not unit.shown.blooded):
        return False
    murky = is_dark(board, game) or (game.flow.shared.sky != Sky.CLEAR and game.flow.shared.sky != Sky.WIND)
    troubles = int(murky) + int(is_weakened(unit)) + int(not _sees_a_comrade(board, game, index))
    if 2 - PENALTY * troubles > highest:
        return False
    dice = roll_two(game.dice)
    if dice - PENALTY * troubles > highest:
        return False
    if event == Events.PANICS:
        note_movement(board, game, unit)
    report(board, game, event, index, dice, PENALTY * troubles, 0)
    return True


@extends(on_fired, "panic")
def check_firer(board: Board, game: Game, index: int, weapon: int, hex: int) -> None:
    """Once for all the weapons that it fires in a phase. Fire within its own hex needs no test."""
    unit = game.units[index]
    tested = game.flow.phase != Phase.MOVE and unit.fired_now & ~(1 << weapon) != 0
    highest = US_TO_FIRE if unit.side == US else SOVIET_TO_FIRE
    if hex != unit.hex and not tested and _fails_panic_test(board, game, index, highest, Events.FREEZES):
        unit.shown.panic = Panic.FROZEN
    unit.shown.blooded = True


@extends(adjust_weapons, "panic")
def forbid_panicked_fire(board: Board, game: Game, unit: Unit, weapons: int) -> int:
    if unit.shown.panic == Panic.NONE or unit.hex == NONE:
        return weapons
    return weapons if game.marks[unit.hex] & Mark.BODY << 1 - unit.side else 0


@extends(adjust_column, "panic")
def spoil_panicked_shot(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, column: int) -> int:
    return NONE if firer.shown.panic != Panic.NONE and firer.hex != target.hex else column


@extends(adjust_result, "panic")
def note_attack(board: Board, game: Game, index: int, result: int) -> int:
    game.units[index].shown.blooded = True
    return result


@extends(on_entered, "panic")
def note_move(board: Board, game: Game, index: int, left: int) -> None:
    game.units[index].shown.blooded = True


@extends(adjust_mobility, "panic")
def hold_frozen(board: Board, unit: Unit, may_move: bool) -> bool:
    return may_move and unit.shown.panic != Panic.FROZEN


@extends(adjust_pivot, "panic")
def keep_panicked_facing(board: Board, unit: Unit, may_pivot: bool) -> bool:
    return may_pivot and unit.shown.panic == Panic.NONE


@rule
def _bolt(board: Board, game: Game, unit: Unit) -> None:
    """In a straight line, short of the map's edge, a full hex or ground that it cannot enter."""
    direction, on_foot = pick(game.dice, 6), kind_of(board, unit).movement <= 1
    points = DEAREST if on_foot else min(POINT * roll(game.dice), points_left(board, unit))
    hex, game.path_length = int(unit.hex), 0
    while not (on_foot and game.path_length > 0):
        beyond = board.hexes[hex].neighbour[direction]
        if beyond == NONE or is_full_for(game, unit, beyond):
            break
        points -= step_cost(board, game, unit, hex, direction)
        if points < 0:
            break
        game.path[game.path_length] = direction
        game.path_length, hex = game.path_length + 1, beyond
    note_movement(board, game, unit)
    respot(board, game)
    game.flow.stage = Stage.WALK


@extends(replace_move, "panic")
def check_mover(board: Board, game: Game, first_step: bool, replaced: bool) -> bool:
    """The test comes before the first step. Its player does not get back a unit that bolts."""
    unit = game.units[game.flow.active]
    if first_step and _fails_panic_test(board, game, game.flow.active, TO_MOVE, Events.PANICS):
        unit.shown.panic = Panic.BOLTING
        _bolt(board, game, unit)
        return True
    if first_step or unit.shown.panic != Panic.BOLTING:
        return replaced
    game.flow.news = False
    if game.path_length == 0:
        unit.halted = True
        end_activation(board, game)
    return game.flow.active == NONE


@inline
def _must_bolt(board: Board, unit: Unit) -> bool:
    return (
        unit.shown.panic == Panic.BOLTING and holds_ground(unit) and not unit.done and can_pay(board, unit, 1)
    )


@extends(on_list_verbs, "panic")
def move_bolters_first(board: Board, game: Game) -> None:
    for index in rows(board, game.flow.phasing) if game.flow.stage == Stage.ACTIVATE else range(0):
        if _must_bolt(board, game.units[index]):
            game.legal_count = 0
            offer(game, unit_action(index))
            return


@extends(on_activated, "panic")
def bolt_again(board: Board, game: Game, index: int) -> None:
    if _must_bolt(board, game.units[index]):
        _bolt(board, game, game.units[index])


@extends(on_turn_end, "panic")
def recover(board: Board, game: Game) -> None:
    for side in range(2):
        for place in rows(board, side):
            index = game.by_handle[place]
            unit = game.units[index]
            if unit.shown.panic != Panic.NONE and unit.status == Status.ON_MAP:
                die = roll(game.dice)
                if die <= (US_RECOVERY if side == US else SOVIET_RECOVERY):
                    unit.shown.panic = Panic.NONE
                    report(board, game, Events.RECOVERS, index, die, 0, 0)
