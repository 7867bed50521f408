"""How the rules of gunnery show in the features, and what `doctrine` makes of them."""

from ty_env.engine.actions import HEXES, TARGETS, UNITS, chosen_target, chosen_unit, chosen_weapon
from ty_env.engine.features.rows import ActionRow, Globals, UnitRow
from ty_env.engine.features.situation import Scratch, Situation, value_of
from ty_env.engine.features.strikes import value_with_passenger, write_shot
from ty_env.engine.hooks.features import on_scored, on_write_action, on_write_globals, on_write_unit
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.gunnery.ammunition import counted_missiles, counted_rounds, is_out_of_rounds
from ty_env.engine.packs.gunnery.follow_up import is_follow_up
from ty_env.engine.packs.gunnery.pools import fixed_column
from ty_env.engine.packs.gunnery.records import Firing, Questions, Wound
from ty_env.engine.packs.gunnery.rounds import hex_beyond, round_column, round_of
from ty_env.engine.packs.troops.riders import is_in_the_open
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Stage, Weapon
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.chances import column_chances, shot_chances
from ty_env.engine.rules.combat.odds import ONE_TO_ONE
from ty_env.engine.rules.combat.targets import can_hit, ready_weapons
from ty_env.engine.units import is_weakened, kind_of, rows

SPECIAL_ROUND, BLIND_MISSILE, LAST_ROUND = 0.02, 0.25, 0.15
"""What `doctrine` wants for spending one, as a share of a good tank."""


@extends(on_write_globals)
def write_ammunition(board: Board, view: Game, situation: Situation, row: Globals) -> None:
    stock, index = view.sides[situation.side].kept, situation.unit
    row.canister_rounds, row.beehive_rounds = stock.canister_rounds / 6, stock.beehive_rounds / 6
    if index == NONE or view.units[index].kind == NONE:
        return
    unit = view.units[index]
    rounds, missiles = (
        counted_rounds(board, kind_of(board, unit)),
        counted_missiles(board, kind_of(board, unit)),
    )
    row.active_rounds_spent = (
        1.0 if is_out_of_rounds(board, unit) else unit.kept.rounds_fired / max(rounds, 1)
    )
    row.active_missiles_spent = min(unit.missiles_fired / missiles, 1.0) if missiles else 0.0
    row.active_setting_up = unit.kept.setting_up / 3


@extends(on_write_unit)
def write_wounds(board: Board, view: Game, unit: Unit, row: UnitRow) -> None:
    if unit.shown.wound != Wound.NONE:
        row.weakened, row.in_position = 1, 0
    if unit.shown.wound == Wound.TURRET or unit.kept.setting_up > 0:
        row.gun = row.missile = 0
    elif unit.kind != NONE and unit.category != Category.TROOP and is_out_of_rounds(board, unit):
        row.gun = 0


@rule
def _best_shot(board: Board, view: Game, firer: Unit) -> tuple[float, float, float]:
    """The chances of its likeliest shot, and the worth of its most rewarding one."""
    weapons, kill, harm, worth = ready_weapons(board, view, firer), 0.0, 0.0, 0.0
    for index in rows(board, 1 - firer.side):
        for weapon in range(3):
            if weapons >> weapon & 1 and can_hit(board, view, firer, weapon, index):
                chances = shot_chances(board, view, firer, weapon, index)
                effect = (chances[0] + chances[1]) / 2
                kill, harm = chances if 2 * effect > kill + harm else (kill, harm)
                worth = max(worth, effect * value_with_passenger(board, view, view.units[index]))
    return kill, harm, worth


@extends(on_write_action, "to_hit_roll", "armour_tech", "hit_location", "flak_ground_fire", "dice_pool")
def write_firer(board: Board, view: Game, scratch: Scratch, action: int, row: ActionRow) -> None:
    """The best column no longer tells the chances."""
    if UNITS <= action < TARGETS and (view.flow.stage == Stage.FIRER or view.flow.stage == Stage.REACT):
        row.kill, row.harm, _ = _best_shot(board, view, view.units[chosen_unit(view, action)])


@rule
def _swept(board: Board, view: Game, side: int, hex: int, column: int) -> float:
    """The worth to a side of an attack on every troop that it knows of in a hex."""
    kill, harm = column_chances(board, Category.TROOP, fixed_column(board, column))
    worth = 0.0
    for whose in range(2 if hex != NONE else 0):
        for index in rows(board, whose):
            unit = view.units[index]
            if unit.hex == hex and unit.category == Category.TROOP and is_in_the_open(board, view, unit):
                effect = harm if is_weakened(unit) else (kill + harm) / 2
                worth += effect * value_of(board, unit) * (-2 if whose == side else 1)
    return worth


@rule
def _burst_worth(board: Board, view: Game, firer: Unit, loaded: int, target: Unit) -> float:
    near = _swept(board, view, firer.side, target.hex, round_column(board, view, firer, loaded, target))
    return near + _swept(board, view, firer.side, hex_beyond(board, firer, loaded, target.hex), ONE_TO_ONE)


@extends(on_write_action, "antipersonnel_rounds")
def write_round(board: Board, view: Game, scratch: Scratch, action: int, row: ActionRow) -> None:
    """Loading has merit if the best burst beats the best ordinary shot. So then has each place to aim it."""
    if view.flow.stage != Stage.TARGET:
        return
    firer, loaded, best = view.units[view.flow.active], round_of(action), 0.0
    if TARGETS <= action < HEXES and Firing.CANISTER <= firer.shown.firing <= Firing.BEEHIVE:
        row.merit = _burst_worth(
            board, view, firer, firer.shown.firing, view.units[chosen_target(view, action)]
        )
    if loaded == Firing.USUAL:
        return
    for index in rows(board, 1 - firer.side):
        if can_hit(board, view, firer, Weapon.GUN, index):
            best = max(best, _burst_worth(board, view, firer, loaded, view.units[index]))
    row.merit = best - _best_shot(board, view, firer)[2] - SPECIAL_ROUND


@extends(on_write_action, "roof_mg", "blind_fire")
def write_follow_up(board: Board, view: Game, scratch: Scratch, action: int, row: ActionRow) -> None:
    if is_follow_up(view.flow.question) and TARGETS <= action < HEXES:
        write_shot(board, view, view.units[view.flow.subject], action, row)
        cost = BLIND_MISSILE if view.flow.question == Questions.FIRE_AGAIN else 0.0
        row.merit = (float(row.kill) + row.harm) / 2 * (float(row.value) + row.leader) - cost


@inline
def _left(board: Board, unit: Unit, weapon: int, at_troops: bool) -> int:
    """Of a counted load; 0 if the shot draws on none."""
    kind = kind_of(board, unit)
    if weapon == Weapon.MISSILE:
        return max(counted_missiles(board, kind) - unit.missiles_fired, 0)
    free = weapon == Weapon.FLAK or (at_troops and unit.category == Category.TROOP)
    return 0 if free else max(counted_rounds(board, kind) - unit.kept.rounds_fired, 0)


@extends(on_scored, "ammunition", "helicopter_loads", "antipersonnel_rounds")
def score_special_shots(board: Board, view: Game, scratch: Scratch) -> None:
    """A burst goes where it does most, and a load that will not last is kept for good shots."""
    if view.flow.stage != Stage.TARGET:
        return
    unit = view.units[view.flow.active]
    for place in range(view.legal_count):
        action, row = view.legal[place], scratch.rows[place]
        if not TARGETS <= action < HEXES:
            continue
        left = _left(board, unit, chosen_weapon(action), row.troop > 0)
        if unit.shown.firing != Firing.USUAL:
            scratch.scores[place] = scratch.scores[0] + 10.0 * row.merit
        elif 0 < left <= board.turns - view.flow.turn:
            scratch.scores[place] -= LAST_ROUND / left
