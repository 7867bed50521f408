"""Smoke that units lay themselves, and thermal sights in any smoke."""

from ty_env.engine.actions import offer_in_order
from ty_env.engine.dice import pick
from ty_env.engine.events import EVERYONE, announce, owner, tell
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.hooks.decisions import on_list_verbs, on_verb
from ty_env.engine.hooks.fire import adjust_attack, adjust_shift
from ty_env.engine.hooks.sight import adjust_smoke
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.night.light import ONE_TURN, add_timed_token
from ty_env.engine.packs.night.records import Events, ThermalSmoke, Tokens, Verbs
from ty_env.engine.packs.night.vision import is_fired_blind
from ty_env.engine.packs.troops.records import Panic
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import Category, Mark, Stage
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.targets import ready_weapons
from ty_env.engine.rules.sight import ANY_SMOKE, line_is_clear
from ty_env.engine.rules.spotting import expose, look_afresh
from ty_env.engine.units import holds_ground, kind_of

RUNS_OUT = 2
"""FT-10: on a d10."""


@extends(adjust_smoke, "thermal_smoke")
def block_thermal_sights(board: Board, hexes: int, smoke: int) -> int:
    """S6."""
    return smoke | Mark.SMOKE if board.packs.thermal_smoke == ThermalSmoke.BLOCKED and hexes > 1 else smoke


@rule
def _is_hampered(board: Board, game: Game, firer: Unit, hex: int) -> bool:
    """FT-17: whether only thermal sights find this line."""
    if board.packs.thermal_smoke != ThermalSmoke.SHIFTED or distance(board, firer.hex, hex) <= 1:
        return False
    if not kind_of(board, firer).thermal:
        return False
    return game.marks[firer.hex] & ANY_SMOKE != 0 or not line_is_clear(board, game, firer.hex, hex, ANY_SMOKE)


@extends(adjust_attack, "thermal_smoke")
def blind_moving_troops(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, attack: int) -> int:
    """FT-17."""
    walked = firer.category == Category.TROOP and firer.moved
    return 0 if walked and _is_hampered(board, game, firer, target.hex) else attack


@extends(adjust_shift, "thermal_smoke")
def shift_through_smoke(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, shift: int) -> int:
    """FT-17."""
    hampered = _is_hampered(board, game, firer, target.hex) and not is_fired_blind(board, firer, weapon)
    return shift - 2 * int(hampered)


@rule
def _lay_smoke(board: Board, game: Game, side: int, hex: int, life: int) -> None:
    add_timed_token(board, game, Tokens.SMOKE_SCREEN, side, hex, 0, life)
    announce(game, EVERYONE, Events.SMOKE_LAID, side, hex, 0, 0)
    look_afresh(board, game)


@inline
def has_smoke_round(board: Board, game: Game, unit: Unit) -> bool:
    """FF-18, FT-10."""
    if not (board.packs.direct_smoke and holds_ground(unit)) or unit.kept.out_of_smoke:
        return False
    if unit.shown.panic != Panic.NONE:
        return False  # FF-31: it keeps its weapons only for an enemy in its own hex.
    return kind_of(board, unit).gear.smoke_range > 0 and ready_weapons(board, game, unit) != 0


@rule
def fire_smoke(board: Board, game: Game, index: int, hex: int) -> None:
    """In place of an attack. FF-18's smoke lasts one turn, and FT-10's to the end of the next."""
    unit = game.units[index]
    weapons = ready_weapons(board, game, unit)
    unit.fired |= weapons & -weapons
    unit.fired_now |= weapons & -weapons
    unit.done = True
    expose(board, game, index)
    if kind_of(board, unit).gear.smoke_generator:
        _lay_smoke(board, game, unit.side, hex, ONE_TURN)
        return
    _lay_smoke(board, game, unit.side, hex, 2 * ONE_TURN - int(unit.side != game.flow.first))
    die = pick(game.dice, 10) + 1
    if die <= RUNS_OUT:
        unit.kept.out_of_smoke = True
        tell(game, owner(board, unit.side), Events.OUT_OF_SMOKE, index, die, 0, 0)


@extends(on_list_verbs, "direct_smoke")
def offer_smoke_screen(board: Board, game: Game) -> None:
    """FF-18: once a turn, at any point of its move."""
    if game.flow.stage == Stage.MOVE:
        unit = game.units[game.flow.active]
        if holds_ground(unit) and kind_of(board, unit).gear.smoke_generator and not unit.kept.used_generator:
            offer_in_order(game, Verbs.SMOKE_SCREEN)


@extends(on_verb, "direct_smoke")
def lay_smoke_screen(board: Board, game: Game, verb: int) -> None:
    if verb == Verbs.SMOKE_SCREEN:
        unit = game.units[game.flow.active]
        unit.kept.used_generator = True
        _lay_smoke(board, game, unit.side, unit.hex, ONE_TURN)
