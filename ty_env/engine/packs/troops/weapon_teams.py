"""FF-35: a vehicle puts a weapon on the ground. Its team has a row, which is ABSENT while aboard."""

from ty_env.engine.actions import offer_in_order
from ty_env.engine.events import report
from ty_env.engine.hooks.decisions import on_list_verbs, on_verb
from ty_env.engine.hooks.fire import adjust_missile, adjust_weapons
from ty_env.engine.hooks.movement import adjust_mobility
from ty_env.engine.hooks.secrets import on_redact
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.troops.records import Detaches, Events, Panic, Verbs
from ty_env.engine.packs.troops.unit_ids import weapon_team_of
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_UNITS, NONE, Category, Fog, Stage, Status, Weapon
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.fire import open_window
from ty_env.engine.rules.moving.routes import POINT, can_pay
from ty_env.engine.rules.moving.stacking import is_full_for
from ty_env.engine.rules.spotting import look_again, note_movement, respot
from ty_env.engine.units import is_weakened, kind_of, rows


@rule
def team_of(board: Board, game: Game, vehicle: Unit) -> int:
    label, kind = weapon_team_of(vehicle.label), kind_of(board, vehicle).gear.weapon_team - 1
    for index in rows(board, vehicle.side) if kind != NONE else range(0):
        if game.units[index].label == label and game.units[index].kind == kind:
            return index
    return NONE


@rule
def has_spare_men(board: Board, game: Game, unit: Unit) -> bool:
    for index in rows(board, unit.side):
        other = game.units[index]
        if other.hex == unit.hex and other.status == Status.ON_MAP and other.category == Category.TROOP:
            gear = kind_of(board, other).gear
            if not (gear.detached or gear.soft):
                return True
    return False


@inline
def _may_set_down(board: Board, game: Game, vehicle: Unit) -> bool:
    """Not where it has just taken the team aboard."""
    passing = game.flow.stepped and is_full_for(game, vehicle, vehicle.hex)
    return can_pay(board, vehicle, POINT) and (vehicle.spent == 0 or game.flow.stepped) and not passing


@inline
def _may_take_up(vehicle: Unit, team: Unit) -> bool:
    """As the vehicle's first act, even if it cannot drive without them."""
    together = team.status == Status.ON_MAP and team.hex == vehicle.hex and vehicle.spent == 0
    shaken = is_weakened(team) or is_weakened(vehicle) or vehicle.out_of_command or vehicle.frozen
    return together and not shaken and team.shown.panic == Panic.NONE


@extends(on_list_verbs, "dismount_weapons")
def offer_weapon_team(board: Board, game: Game) -> None:
    if game.flow.stage != Stage.MOVE:
        return
    vehicle = game.units[game.flow.active]
    team = team_of(board, game, vehicle)
    if team == NONE or vehicle.status != Status.ON_MAP:
        return
    if vehicle.shown.stripped:
        if _may_take_up(vehicle, game.units[team]):
            offer_in_order(game, Verbs.REMOUNT_WEAPON)
    elif game.units[team].status == Status.ABSENT and _may_set_down(board, game, vehicle):
        offer_in_order(game, Verbs.DISMOUNT_WEAPON)


@rule
def _set_down(board: Board, game: Game, vehicle: Unit, index: int) -> None:
    """RUL-25. The weapon keeps count of what it has fired."""
    team = game.units[index]
    team.status, team.hex = Status.ON_MAP, vehicle.hex
    team.concealed, team.intruder = vehicle.concealed, vehicle.intruder
    team.fired, team.missiles_fired = vehicle.fired, vehicle.missiles_fired
    team.anonymous, team.seems_anonymous = vehicle.anonymous, vehicle.seems_anonymous
    team.last_seen = vehicle.last_seen
    note_movement(board, game, team)
    look_again(team)
    report(board, game, Events.WEAPON_DISMOUNTED, index, 0, 0, 0)
    game.flow.mover_partner = index


@rule
def _take_up(board: Board, game: Game, vehicle: Unit, index: int) -> None:
    team = game.units[index]
    note_movement(board, game, team)
    report(board, game, Events.WEAPON_REMOUNTED, index, 0, 0, 0)
    vehicle.fired |= team.fired
    vehicle.missiles_fired = max(vehicle.missiles_fired, team.missiles_fired)
    team.status, team.hex = Status.ABSENT, NONE
    team.concealed = team.intruder = team.shown.blooded = False


@extends(on_verb, "dismount_weapons")
def move_weapon_team(board: Board, game: Game, verb: int) -> None:
    if verb != Verbs.DISMOUNT_WEAPON and verb != Verbs.REMOUNT_WEAPON:
        return
    vehicle = game.units[game.flow.active]
    vehicle.spent += POINT
    vehicle.shown.stripped = verb == Verbs.DISMOUNT_WEAPON
    note_movement(board, game, vehicle)
    if vehicle.shown.stripped:
        _set_down(board, game, vehicle, team_of(board, game, vehicle))
    else:
        _take_up(board, game, vehicle, team_of(board, game, vehicle))
    game.flow.destination, game.flow.news = NONE, False
    respot(board, game)
    open_window(board, game)


@inline
def _has_given_up(board: Board, unit: Unit, what: int) -> bool:
    return unit.shown.stripped and kind_of(board, unit).gear.detaches == what


@extends(adjust_weapons, "dismount_weapons")
def withhold_guns(board: Board, game: Game, unit: Unit, weapons: int) -> int:
    """A machine gun on the ground needs men from another troop."""
    if weapons == 0:
        return 0
    kind = kind_of(board, unit)
    unmanned = kind.gear.detached and kind.troops_only and not has_spare_men(board, game, unit)
    return weapons & ~(1 << Weapon.GUN) if unmanned or _has_given_up(board, unit, Detaches.GUN) else weapons


@extends(adjust_missile, "dismount_weapons")
def withhold_missile(board: Board, unit: Unit, has_one: bool) -> bool:
    return has_one and not _has_given_up(board, unit, Detaches.MISSILE)


@extends(adjust_mobility, "dismount_weapons")
def wait_for_crew(board: Board, unit: Unit, may_move: bool) -> bool:
    return may_move and not _has_given_up(board, unit, Detaches.CREW)


@extends(on_redact, "dismount_weapons")
def remember_lost_teams(board: Board, game: Game, side: int, view: Game) -> None:
    """A team that went back aboard out of sight is still where it was last seen, for all the enemy knows."""
    for index in rows(board, 1 - side) if board.options.fog == Fog.DOUBLE_BLIND else range(0):
        team = game.units[index]
        if team.status == Status.ABSENT and team.last_seen != NONE and not team.anonymous:
            known = view.units[(1 - side) * MAX_UNITS + team.handle]
            known.label, known.kind, known.category = team.label, team.kind, team.category
            known.anonymous, known.last_seen = False, team.last_seen
