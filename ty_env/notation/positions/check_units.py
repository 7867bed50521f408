"""Checking that a position's units are in legal states. What passes is safe for compiled code."""

from collections import Counter

from ty_env.engine.hooks.movement import adjust_room
from ty_env.engine.packs.gunnery.records import Wound
from ty_env.engine.records.codes import NONE, UMPIRE, Category, Fog, Phase, Stage, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.moving.mounting import fits
from ty_env.engine.rules.moving.stacking import VEHICLE_LIMIT
from ty_env.engine.units import is_air, is_in_play, rows
from ty_env.notation.positions import facts
from ty_env.notation.positions.defaults import listings
from ty_env.notation.positions.draft import DraftPosition
from ty_env.terms import SIDES

_OFF_THE_MAP = (Status.ABSENT, Status.UNPLACED, Status.WAITING, Status.AWAITED, Status.UNKNOWN)
_BLANK = (Category.DUMMY, Category.UNKNOWN)
_ONLY_FOR = {
    "damaged": (Category.VEHICLE, *_BLANK),
    "pinned": (Category.TROOP, *_BLANK),
    "passes": (Category.AIRCRAFT,),
    "bridge": (Category.VEHICLE,),
}


def check_units(draft: DraftPosition) -> None:
    for index in sorted(draft.places, key=draft.places.__getitem__):
        unit = draft.game.units[index]
        for check in (_secrecy_fault, _status_fault, _state_fault, _ride_fault):
            if fault := check(draft, unit):
                raise draft.unit_fault(index, fault)
    for side in range(2):
        _check_loads(draft, side)
        _check_stacks(draft, side)
        _check_waves(draft, side)


def _secrecy_fault(draft: DraftPosition, unit: Unit) -> str | None:
    foreign, fog = draft.is_foreign(unit.side), draft.board.options.fog
    if not foreign and (unit.kind == NONE or unit.status == Status.UNKNOWN):
        viewer = ", or say whose view this is with `side`" if draft.viewer == UMPIRE else ""
        return f"is not unknown to this viewer; give its type or ID and its hex{viewer}"
    if foreign and unit.anonymous != (unit.kind == NONE):
        return "is either anonymous or known to the viewer; leave out its type and ID, or `anonymous`"
    if unit.kind == NONE and unit.status != (Status.ON_MAP if fog == Fog.TABLE else Status.UNKNOWN):
        return "can be anonymous only on the map under table fog; name it, or leave it out"
    if unit.status == Status.UNKNOWN and fog != Fog.DOUBLE_BLIND:
        return "can be lost from sight only under double-blind fog; give its hex, or leave it out"
    rides = unit.status == Status.RIDING and unit.partner != NONE
    counter = draft.game.units[unit.partner] if rides else unit
    if foreign and not draft.game.sides[unit.side].deployed and not is_air(counter):
        return "is out of sight until its side has set up; leave it out"
    return None


def _status_fault(draft: DraftPosition, unit: Unit) -> str | None:
    status, flow = facts.STATUS.form.write(draft.battle, unit.status), draft.game.flow
    if unit.status in _OFF_THE_MAP and unit.hex != NONE:
        return f"is {status}, so it has no hex; remove one of the two"
    if unit.status == Status.UNPLACED and (draft.game.sides[unit.side].deployed or is_air(unit)):
        return "is unplaced, which only a ground unit is, before its side has set up; give its hex"
    if unit.status == Status.UNPLACED and unit.zone == NONE:
        return "has nowhere to set up; leave `zone` out"
    if unit.status == Status.AWAITED and not is_air(unit):
        return "is awaited, which only an air unit is; make it waiting"
    if unit.status == Status.WAITING and unit.category == Category.DUMMY:
        return "cannot enter the map; give its hex"
    flying = flow.active != NONE and draft.game.units[flow.active].category == Category.AIRCRAFT
    flying = flying and (unit.side, unit.handle) == (flow.phasing, draft.game.units[flow.active].handle)
    if unit.category == Category.AIRCRAFT and unit.status == Status.ON_MAP and not flying:
        return "is on the map only as the active unit of a pass; make it waiting"
    if is_in_play(unit) and draft.game.sides[unit.side].broken:
        return "is still in play, but its side has broken; make it withdrawn"
    return None


def _state_fault(draft: DraftPosition, unit: Unit) -> str | None:
    for name, categories in _ONLY_FOR.items():
        if getattr(unit, name) and unit.category not in categories:
            return f"is not a {facts.CATEGORIES[categories[0]]}; remove `{name}`"
    if unit.poses_as != NONE and unit.category != Category.DUMMY:
        return "is not a dummy; remove `poses_as`"
    if unit.damaged and unit.pinned:
        return "cannot be both damaged and pinned; remove one"
    if (unit.spotted or unit.seems_spotted) and (unit.status != Status.ON_MAP or unit.kind == NONE):
        return "cannot be spotted unless it is known and on the map; remove `spotted`"
    if unit.group != NONE and not unit.grouped:
        return "does not set up in a group; remove `group`"
    return None


def _ride_fault(draft: DraftPosition, unit: Unit) -> str | None:
    if unit.partner == NONE:
        return "is riding in nothing; name its carrier" if unit.status == Status.RIDING else None
    other = draft.game.units[unit.partner]
    troop, carrier = (unit, other) if unit.status == Status.RIDING else (other, unit)
    if troop.status != Status.RIDING or troop.category != Category.TROOP or carrier.kind == NONE:
        return "must pair a riding troop with a vehicle; correct `carrier` or `passenger`"
    if not fits(draft.board, carrier, troop):
        return "is paired with a vehicle that cannot carry that troop; correct `carrier` or `passenger`"
    if not Status.UNPLACED <= carrier.status <= Status.ON_MAP or troop.hex != carrier.hex:
        return "must be in play and in one hex with its partner; leave out the passenger's hex"
    return None


def _check_loads(draft: DraftPosition, side: int) -> None:
    """Each load must have had room beside the others, where a carrier may take several."""
    units = draft.game.units
    for index in rows(draft.board, side):
        load = units[index]
        if load.status == Status.RIDING and units[load.partner].partner != index:
            load.status = Status.ON_MAP
            has_room = adjust_room(draft.board, draft.game, units[load.partner], load, False)
            load.status = Status.RIDING
            if not has_room:
                raise draft.unit_fault(index, "rides in a carrier that has no room for it; name another")


def _check_stacks(draft: DraftPosition, side: int) -> None:
    """STACK-1. RUL-9 lets a vehicle pass through a full hex, and leaves one that is stopped there."""
    counts: Counter[int] = Counter()
    for index in rows(draft.board, side):
        unit = draft.game.units[index]
        excused = unit.damaged or unit.shown.wound == Wound.HULL or unit.bridge > 1
        excused = excused or index == draft.game.flow.active
        if unit.category == Category.VEHICLE and unit.status == Status.ON_MAP and not excused:
            counts[unit.hex] += 1
            if counts[unit.hex] > VEHICLE_LIMIT:
                raise draft.unit_fault(
                    index, f"is in a hex that holds {VEHICLE_LIMIT} vehicles; move it", "hex"
                )


def _check_waves(draft: DraftPosition, side: int) -> None:
    """RUL-58 raises a wave from the scenario's list, which must therefore account for every counter."""
    listed, units = listings(draft.battle, side), draft.game.units
    if draft.game.sides[side].wave_due and side != draft.board.attacker:
        raise draft.fault(("sides", SIDES[side], "wave_due"), "only the attacker has waves; remove it")
    if draft.board.armies[side].waves > 1 or draft.game.sides[side].wave_due:
        counts: Counter[tuple[int, int]] = Counter()
        for index in filter(draft.places.__contains__, rows(draft.board, side)):
            key = units[index].kind, units[index].label
            counts[key] += 1
            if key[0] != NONE and counts[key] > len(listed.get(key, ())):
                raise draft.unit_fault(
                    index, "is not on the list of a side that comes in waves; name another"
                )


def _is_spotted_by_a_guess(draft: DraftPosition, unit: Unit) -> bool:
    """Under double-blind fog, the enemy that spots the viewer's own counter may stand only in the sample."""
    if draft.board.options.fog != Fog.DOUBLE_BLIND or unit.side != draft.viewer:
        return False
    return unit.spotter < 0 or draft.game.units[unit.spotter].status != Status.ON_MAP


def check_derived(draft: DraftPosition, whole: Game) -> None:
    """What can be told only once spotting and the legal actions have been derived."""
    for index in draft.places:
        unit, given = whole.units[index], draft.game.units[index]
        hidden = given.anonymous or given.category == Category.DUMMY
        hidden = hidden and not _is_spotted_by_a_guess(draft, unit)
        if hidden and unit.spotted and (draft.viewer == UMPIRE or given.kind == NONE or not unit.anonymous):
            raise draft.unit_fault(
                index, "is in plain sight of an enemy; conceal it, or make it a known unit"
            )
    if whole.flow.phase != Phase.OVER and (whole.legal_count == 0 or whole.flow.stage > Stage.OVER):
        raise draft.fault(("decision",), "leaves nothing to choose in this position; name another, or none")
