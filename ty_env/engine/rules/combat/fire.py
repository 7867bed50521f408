"""Direct fire: the two attack phases, and reaction fire."""

from ty_env.engine.actions import Verb, ask, chosen_target, chosen_unit, chosen_weapon
from ty_env.engine.dice import pick, sync_dice
from ty_env.engine.events import EVERYONE, Cause, What, tell
from ty_env.engine.hooks.fire import adjust_victim, on_fired, on_resolved, resolve_shot
from ty_env.engine.jit import inline, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Stage, Weapon
from ty_env.engine.records.game import Game, Shot, Unit
from ty_env.engine.rules.combat.odds import shot_column
from ty_env.engine.rules.combat.results import apply_result, drive_off, roll_for, roll_result
from ty_env.engine.rules.combat.targets import find_shots, is_targetable
from ty_env.engine.rules.spotting import expose, respot
from ty_env.engine.units import is_present, rows


@rule
def begin_attacks(board: Board, game: Game) -> None:
    find_shots(board, game, game.flow.phasing)
    ask(game, game.flow.phasing, Stage.FIRER)


@rule
def choose_firer(board: Board, game: Game, action: int) -> None:
    if action == Verb.END_PHASE:
        _resolve_shots(board, game)
        game.flow.stage = Stage.PHASE_END
    else:
        game.flow.active = chosen_unit(game, action)
        game.flow.stage = Stage.TARGET


@rule
def choose_target(board: Board, game: Game, action: int) -> None:
    """ATK-2. The unit is asked again, since a troop may have a second weapon."""
    unit = game.units[game.flow.active]
    if action == Verb.PASS:
        unit.done = True
        unit.best_shot = game.flow.active = NONE
        game.flow.stage = Stage.FIRER
        return
    unit.fired |= 1 << chosen_weapon(action)
    unit.fired_now |= 1 << chosen_weapon(action)
    _declare(board, game, game.flow.active, action)


@rule
def _declare(board: Board, game: Game, index: int, action: int) -> None:
    target = game.units[chosen_target(game, action)]
    shot = game.shots[game.flow.shot_count]
    game.flow.shot_count += 1
    shot.firer = index
    shot.weapon = chosen_weapon(action)
    shot.hex = target.hex
    shot.category = target.category
    if shot.weapon == Weapon.MISSILE:
        game.units[index].missiles_fired = min(game.units[index].missiles_fired + 1, 99)
    expose(board, game, index)
    tell(game, EVERYONE, What.FIRES, index, shot.weapon, shot.hex, shot.category)
    on_fired(board, game, index, shot.weapon, shot.hex)


@inline
def is_candidate(board: Board, game: Game, unit: Unit, hex: int, category: int) -> bool:
    return unit.hex == hex and unit.category == category and is_targetable(board, game, unit)


@rule
def _draw_victim(board: Board, game: Game, shot: Shot) -> int:
    """HIT-1, RUL-22."""
    count = 0
    for index in rows(board, 1 - game.units[shot.firer].side):
        if is_candidate(board, game, game.units[index], shot.hex, shot.category):
            game.queue[count] = index
            count += 1
    return game.queue[pick(game.dice, count)] if count > 0 else NONE


@rule
def _resolve(board: Board, game: Game, shot: Shot) -> None:
    """ATK-3, ZSU-1."""
    victim = adjust_victim(board, game, shot, _draw_victim(board, game, shot))
    column = NONE
    if victim != NONE and is_present(game.units[victim]) and is_present(game.units[shot.firer]):
        column = shot_column(board, game, game.units[shot.firer], shot.weapon, victim)
    if column == NONE:
        tell(game, EVERYONE, What.SHOT_WASTED, shot.firer, 0, 0, 0)
    elif resolve_shot(board, game, shot, victim, column, False):
        return
    elif shot.weapon != Weapon.FLAK:
        apply_result(board, game, victim, roll_result(board, game, victim, shot.weapon, column))
    elif roll_for(board, game, victim, Cause.FLAK, 4, 6):
        drive_off(board, game, victim)


@rule
def _resolve_shots(board: Board, game: Game) -> None:
    """RUL-24: spotting stays as it was at declaration until every shot is rolled."""
    for place in range(game.flow.shot_count):
        sync_dice(game.dice, game.flow, game.shots[place].firer << 2 | game.shots[place].weapon)
        _resolve(board, game, game.shots[place])
        on_resolved(board, game, game.shots[place])
    if game.flow.shot_count > 0:
        game.flow.shot_count = 0
        respot(board, game)


@inline
def fire_at_once(board: Board, game: Game, index: int, action: int) -> None:
    """No other shot may be waiting."""
    _declare(board, game, index, action)
    _resolve_shots(board, game)


@rule
def open_window(board: Board, game: Game) -> None:
    """RUL-20: let the enemy react to the unit that is moving or, with none, as the Move phase starts."""
    flow = game.flow
    exposed = flow.active == NONE or game.units[flow.active].spotted or flow.mover_partner != NONE
    if exposed and find_shots(board, game, 1 - flow.phasing):
        ask(game, 1 - flow.phasing, Stage.REACT)
    else:
        _close_window(game)


@rule
def _close_window(game: Game) -> None:
    flow = game.flow
    flow.mover_partner = NONE
    if flow.active == NONE:
        ask(game, flow.phasing, Stage.ACTIVATE)
    elif game.units[flow.active].category == Category.AIRCRAFT:
        ask(game, flow.phasing, Stage.AIR_STRIKE)
    else:
        ask(game, flow.phasing, Stage.WALK)


@rule
def choose_reactor(board: Board, game: Game, action: int) -> None:
    if action == Verb.PASS:
        _close_window(game)
    else:
        game.flow.reactor = chosen_unit(game, action)
        game.flow.stage = Stage.REACT_TARGET


@rule
def react(board: Board, game: Game, action: int) -> None:
    """REACT-2, REACT-3, RUL-21."""
    reactor, game.flow.reactor = game.flow.reactor, NONE
    game.units[reactor].reacted = True
    fire_at_once(board, game, reactor, action)
    game.flow.news = True
    open_window(board, game)
