"""Why an action is not legal. The reasons come from the acting side's view, so they tell no secret."""

from ty_env.content import Battle
from ty_env.engine import actions
from ty_env.engine.actions import DIRECTIONS, HEXES, TARGETS, UNITS, Verb
from ty_env.engine.geometry.hexes import distance, in_zone
from ty_env.engine.records.codes import MAX_UNITS, NONE, UMPIRE, Category, Stage, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.odds import shot_column
from ty_env.engine.rules.combat.plots import may_observe
from ty_env.engine.rules.combat.targets import is_targetable, ready_weapons
from ty_env.engine.rules.moving.compulsory_moves import must_enter, must_make_room
from ty_env.engine.rules.moving.routes import may_move, points_left
from ty_env.engine.rules.moving.stacking import is_full_for
from ty_env.notation import packs, words
from ty_env.notation.orders import actor, prompt, unit_named
from ty_env.notation.positions import facts

_BLOCKS = {"hex": HEXES, "target": TARGETS, "unit": UNITS, "direction": DIRECTIONS}
"""The first id of each block, from the highest down."""
_OFF_THE_MAP: dict[int, str] = {
    Status.ABSENT: "is not in this battle",
    Status.UNPLACED: "has not been set up",
    Status.AWAITED: "has not arrived",
    Status.DESTROYED: "has been destroyed",
    Status.EXITED: "has left the map",
    Status.WITHDRAWN: "has withdrawn",
}
_HEX_FAULTS: dict[int, str] = {
    Stage.WORKS: "is outside the zone for works, or is taken",
    Stage.PLOT: "is out of the observer's sight",
    Stage.ENTER: "is not an entry hex that the unit can use",
    Stage.FLIGHT_START: "is not on the friendly edge",
    Stage.AIR_TARGET: "is not under the flight path",
}


def task(battle: Battle, view: Game) -> str:
    """What the side to act has to do."""
    unit = words.called(unit_named(battle, view, actor(view))) if actor(view) != NONE else "a counter"
    return f"{words.SIDE_WORDS[view.flow.to_act]} is to {prompt(view).task.format(unit, unit=unit)}"


def out_of_turn(view: Game, viewer: int) -> str | None:
    if view.flow.stage == Stage.OVER:
        return "the game is over"
    return None if viewer in (UMPIRE, view.flow.to_act) else f"{words.SIDE_WORDS[viewer]} is not to act"


def why_not(battle: Battle, view: Game, viewer: int, action: int) -> str:
    fault = out_of_turn(view, viewer) or f"{_fault(battle, view, action)}; {task(battle, view)}"
    return f"action {action} is not legal: {fault}"


def _fault(battle: Battle, view: Game, action: int) -> str:
    if view.flow.stage == Stage.SPECIAL:
        return "it is not among the answers"
    if action in packs.VERBS:
        return f"'{packs.VERBS[action].replace('_', ' ')}' is not on offer"
    if (
        action >= HEXES + battle.board.size
        or len(Verb) <= action < DIRECTIONS
        or DIRECTIONS + 6 <= action < UNITS
    ):
        return "no action has that id in this battle"
    if action < DIRECTIONS:
        return _verb_fault(battle, view, Verb(action))
    block = next(name for name, first in _BLOCKS.items() if action >= first)
    if not getattr(prompt(view), block):
        return f"it names a {block}"
    if block == "hex":
        return f"{battle.map.label(action - HEXES)} {_hex_fault(battle, view, action - HEXES)}"
    if block == "target":
        return _target_fault(battle, view, action)
    if block == "unit":
        return _unit_fault(battle, view, actions.chosen_unit(view, action))
    if view.flow.stage != Stage.MOVE:
        return "that heading does not lead into the map"
    hex = battle.map.neighbour(view.units[view.flow.active].hex, action - DIRECTIONS)
    return "that step leads off the map" if hex == NONE else _fault(battle, view, HEXES + hex)


def _why_phase_continues(battle: Battle, view: Game) -> str:
    """Why the Move phase may not end yet."""
    offered = [actions.chosen_unit(view, legal) for legal in view.legal[: view.legal_count] if legal >= UNITS]
    for index in offered:
        unit = view.units[index]
        if must_enter(battle.board, unit):
            return f"{words.called(unit_named(battle, view, index))} must enter the map in this phase"
        if must_make_room(battle.board, view, unit):
            return f"{battle.map.label(unit.hex)} holds more than four vehicles, so one must move out first"
    return "'end phase' is not on offer"


def _verb_fault(battle: Battle, view: Game, verb: Verb) -> str:
    name, stage = verb.name.lower(), view.flow.stage
    if stage == Stage.ACTIVATE and verb == Verb.END_PHASE:
        return _why_phase_continues(battle, view)
    if stage == Stage.ENTER and verb == Verb.PASS:
        return "the scenario does not let this unit wait off the map"
    if stage == Stage.MOVE and verb == Verb.PASS:
        return "a vehicle may not stop in a full hex"
    if stage == Stage.MOVE and verb == Verb.DISMOUNT:
        return "dismounting takes a passenger, and a movement point of both units"
    if stage == Stage.MOVE and verb == Verb.EXIT:
        return "leaving takes an exit hex of the scenario and a movement point"
    if stage == Stage.SALVO and verb == Verb.PASS:
        return "a fire mission must fire at least one salvo"
    if stage == Stage.SALVO and verb >= Verb.HE:
        left = view.sides[view.flow.to_act].orders.stock[verb - Verb.HE]
        return (
            "the observer has no tank to designate"
            if left
            else f"no {words.SALVO_WORDS.get(name, name)} is left"
        )
    return f"'{name.replace('_', ' ')}' is not on offer"


def _hindrance(unit: Unit) -> str | None:
    states = {
        "is a dummy": unit.category == Category.DUMMY,
        "is damaged": unit.damaged,
        "is pinned": unit.pinned,
        "is out of command": unit.out_of_command,
        "has lost its company commander": unit.frozen,
        "has been halted": unit.halted,
    }
    return next((state for state, holds in states.items() if holds), None)


def _hex_fault(battle: Battle, view: Game, hex: int) -> str:
    stage, board = view.flow.stage, battle.board
    if stage in _HEX_FAULTS:
        return _HEX_FAULTS[stage]
    unit = view.units[view.flow.active]
    if stage == Stage.MOVE and (hex == unit.hex or unit.status == Status.RIDING):
        return "is where the unit already is" if hex == unit.hex else "is out of reach of a passenger"
    if is_full_for(view, unit, hex):
        return "already holds four vehicles"
    if stage != Stage.MOVE:
        inside = in_zone(board, hex, unit.zone)
        return "is taken, or barred by a quota or group" if inside else "is outside the unit's set-up zone"
    if not may_move(board, unit) or view.flow.arrived:
        state = "has finished its move" if view.flow.arrived else _hindrance(unit) or "has fired"
        return f"is out of reach, since the unit {state}"
    return f"is out of reach with {max(points_left(board, unit), 0) / 2:g} MP left, short of known hazards"


def _unit_fault(battle: Battle, view: Game, index: int) -> str:
    if index % MAX_UNITS >= battle.board.armies[view.flow.to_act].rows or view.units[index].kind == NONE:
        return f"row {index % MAX_UNITS} holds no unit"
    return f"{words.called(unit_named(battle, view, index))} {_unit_state(battle, view, view.units[index])}"


def _unit_state(battle: Battle, view: Game, unit: Unit) -> str:
    stage = view.flow.stage
    if stage == Stage.GROUP:
        return "does not head a group that has yet to set up"
    if unit.status in _OFF_THE_MAP:
        return _OFF_THE_MAP[unit.status]
    if stage in (Stage.PLACE, Stage.MOVE):
        return "cannot mount with this unit here and now"
    if stage == Stage.OBSERVER:
        return (
            "has plotted already"
            if may_observe(battle.board, unit)
            else "is no leader or observer on the map"
        )
    if unit.done or unit.reacted:
        return "has had its turn in this phase"
    if stage == Stage.ACTIVATE:
        return _hindrance(unit) or "cannot move or dismount"
    if unit.status != Status.ON_MAP:
        return "is a passenger" if unit.hex != NONE else "is off the map"
    if ready_weapons(battle.board, view, unit):
        return "has no target in range and line of fire"
    return _hindrance(unit) or "is not in firing position" if stage == Stage.REACT else "has no weapon ready"


def _target_fault(battle: Battle, view: Game, action: int) -> str:
    board, row, weapon = battle.board, (action - TARGETS) % MAX_UNITS, actions.chosen_weapon(action)
    index = actions.chosen_target(view, action) if row < board.armies[1 - view.flow.to_act].rows else NONE
    if index == NONE or not view.units[index].spotted:
        return f"enemy row {row} is not a spotted unit"
    target, name = view.units[index], words.called(unit_named(battle, view, index))
    if view.flow.stage in (Stage.COPPERHEAD, Stage.SUBSTITUTE):
        return f"{name} is not a tank that the observer can designate in that hex"
    firer = view.units[actor(view)]
    if not ready_weapons(board, view, firer) >> weapon & 1:
        return f"the unit has no {facts.WEAPONS[weapon]} ready"
    if not is_targetable(board, view, target):
        return f"{name} is not exposed to reaction fire"
    if shot_column(board, view, firer, weapon, index) == NONE:
        hexes = distance(board, firer.hex, target.hex)
        return f"the {facts.WEAPONS[weapon]} cannot harm {name} at {hexes} hexes"
    for legal in view.legal[: view.legal_count]:
        if legal >= TARGETS and actions.chosen_weapon(legal) == weapon:
            other = view.units[actions.chosen_target(view, legal)]
            if (other.hex, other.category) == (target.hex, target.category):
                return f"a shot names a hex and a class, and the one at {name} is action {legal}"
    return f"there is no line of fire to {name}"
