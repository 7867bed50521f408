"""Checking that a position's turn, phase and `pending` keys fit its decision, as compiled code assumes."""

from collections.abc import Callable
from typing import NamedTuple

from ty_env.engine.hooks.turn import adjust_first_to_set_up
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_UNITS, NONE, Category, Ending, Phase, Salvo, Stage, Status
from ty_env.engine.records.game import Unit
from ty_env.engine.rules.combat.plots import in_stock, may_observe
from ty_env.engine.rules.moving.routes import can_leave, may_enter, may_move, points_left, step_cost
from ty_env.engine.rules.moving.stacking import is_full_for, recount
from ty_env.engine.units import is_present
from ty_env.notation import words
from ty_env.notation.positions import facts
from ty_env.notation.positions.draft import DraftPosition
from ty_env.terms import SIDES


class Role(NamedTuple):
    """What the active unit must be."""

    wanted: str
    fits: Callable[[Board, Unit], bool]


def _role(wanted: str, status: Status, *categories: Category) -> Role:
    return Role(wanted, lambda board, unit: unit.status == status and unit.category in categories)


class Decision(NamedTuple):
    phases: tuple[Phase, ...]
    needs: str = ""
    """Keys of `pending`."""
    may_have: str = ""
    role: Role | None = None


_SETUP, _PLOT, _MOVE, _ARTILLERY = (Phase.SETUP,), (Phase.PLOT,), (Phase.MOVE,), (Phase.ARTILLERY,)
_BEFORE_SETUP = (Stage.ENTRY_EDGE, Stage.SETUP_START)
_ATTACKS = (Phase.FIRST_ATTACKS, Phase.LAST_ATTACKS)
_UNPLACED = _role("unplaced", Status.UNPLACED, *Category)
_VEHICLE = _role("a vehicle on the map", Status.ON_MAP, Category.VEHICLE)
_ARRIVAL = _role("waiting", Status.WAITING, Category.VEHICLE, Category.TROOP, Category.HELICOPTER)
_AIRCRAFT = _role("a waiting aircraft", Status.WAITING, Category.AIRCRAFT)
_DUMMY = _role("a dummy on the map", Status.ON_MAP, Category.DUMMY)
_OBSERVER = Role("a leader or observer on the map", may_observe)
_FIRER = Role(
    "a real unit on the map",
    lambda board, unit: (
        unit.category <= Category.HELICOPTER
        and (is_present(unit) if board.packed else unit.status == Status.ON_MAP)
    ),
)
_MOVER = Role(
    "a real unit on the map", lambda board, unit: is_present(unit) and unit.category <= Category.HELICOPTER
)
_EXPOSED = Role(
    "a real unit on the map",
    lambda board, unit: (
        unit.status == Status.UNKNOWN or (unit.hex != NONE and unit.category <= Category.AIRCRAFT)
    ),
)
_WINDOW = (
    "active mover_partner stepped arrived destination path heading air_attack air_target ground_fire_rolled"
)
_MISSION = "landing_seen landing_observer landing_tank salvoes_fired barrage_salvo"

DECISIONS: dict[int, Decision] = {
    Stage.ENTRY_EDGE: Decision(_SETUP),
    Stage.WORKS: Decision(_SETUP),
    Stage.GROUP: Decision(_SETUP),
    Stage.ANCHOR: Decision(_SETUP, "active", "", _UNPLACED),
    Stage.PLACE: Decision(_SETUP, "active", "anchor", _UNPLACED),
    Stage.PLACE_FACING: Decision(_SETUP, "active", "anchor", _VEHICLE),
    Stage.OBSERVER: Decision(_PLOT),
    Stage.PLOT: Decision(_PLOT, "active", "", _OBSERVER),
    Stage.COPPERHEAD: Decision(_PLOT, "active", "", _OBSERVER),
    Stage.ORDER: Decision(_PLOT),
    Stage.FIRER: Decision(_ATTACKS, "", "shots"),
    Stage.TARGET: Decision(_ATTACKS, "active", "shots", _FIRER),
    Stage.ACTIVATE: Decision(_MOVE),
    Stage.ENTER: Decision(_MOVE, "active", "", _ARRIVAL),
    Stage.MOVE: Decision(_MOVE, "active", "stepped arrived", _MOVER),
    Stage.FACING: Decision(_MOVE, "active", "stepped arrived destination path", _VEHICLE),
    Stage.REACT: Decision(_MOVE, "", _WINDOW, _EXPOSED),
    Stage.REACT_TARGET: Decision(_MOVE, "reactor", _WINDOW, _EXPOSED),
    Stage.FLIGHT_START: Decision(_MOVE, "active", "", _AIRCRAFT),
    Stage.FLIGHT_DIRECTION: Decision(_MOVE, "active anchor", "", _AIRCRAFT),
    Stage.AIR_ATTACK: Decision(_MOVE, "active anchor heading", "", _AIRCRAFT),
    Stage.AIR_TARGET: Decision(_MOVE, "active anchor heading air_attack", "", _AIRCRAFT),
    Stage.SALVO: Decision(_ARTILLERY, "landing", _MISSION),
    Stage.FASCAM_DIRECTION: Decision(_ARTILLERY, "landing", _MISSION),
    Stage.SUBSTITUTE: Decision(_ARTILLERY, "landing landing_observer landing_tank", _MISSION),
    Stage.DUMMY_CLASS: Decision(_ARTILLERY, "landing salvo", f"active {_MISSION}", _DUMMY),
    Stage.SPECIAL: Decision(_SETUP),
}
_ENEMY_DECISIONS: dict[int, Decision] = {
    **{stage: DECISIONS[stage] for stage in (Stage.ENTRY_EDGE, Stage.OBSERVER, Stage.ORDER, Stage.FIRER)},
    **{stage: DECISIONS[stage] for stage in (Stage.ACTIVATE, Stage.MOVE, Stage.FACING, Stage.REACT)},
    Stage.PLACE: Decision(_SETUP),
    Stage.SALVO: Decision(_ARTILLERY, "", f"landing {_MISSION}"),
    Stage.DUMMY_CLASS: Decision(_ARTILLERY, "landing salvo", _MISSION),
}
"""The enemy's decisions, as redaction leaves them."""


def check_flow(draft: DraftPosition) -> None:
    flow = draft.game.flow
    if flow.turn > draft.board.turns or (flow.turn == 0 and Phase.SETUP < flow.phase < Phase.OVER):
        raise draft.fault(("turn",), f"this battle has turns 1 to {draft.board.turns}, and 0 is for set-up")
    over = {
        flow.phase == Phase.OVER,
        flow.stage == Stage.OVER,
        flow.ending != Ending.NONE,
        flow.to_act == NONE,
    }
    if len(over) > 1:
        raise draft.fault(("result",), "goes with the phase 'over', and with no decision or side to act")
    if flow.stage not in (Stage.SPECIAL, Stage.OVER):
        check_stage(draft, checked_decision(draft))
    for side in range(2):
        _check_plots(draft, side)


def check_stage(draft: DraftPosition, decision: Decision) -> None:
    _check_pending(draft, decision)
    _check_sides(draft)
    _check_units(draft, decision)
    _check_mover(draft)
    _check_artillery(draft)


def checked_decision(draft: DraftPosition) -> Decision:
    flow, name = draft.game.flow, facts.DECISIONS[draft.game.flow.stage]
    decision = (_ENEMY_DECISIONS if draft.is_foreign(flow.to_act) else DECISIONS).get(flow.stage)
    if decision is None:
        raise draft.fault(("decision",), f"a side does not see its enemy decide {name!r}; leave it out")
    if flow.phase not in decision.phases:
        phases = words.listed([phase.name.lower() for phase in decision.phases])
        raise draft.fault(("phase",), f"the decision {name!r} belongs to {phases}; correct one of the two")
    actor = flow.phasing ^ (flow.stage in (Stage.REACT, Stage.REACT_TARGET))
    if flow.stage != Stage.DUMMY_CLASS and flow.to_act != actor:
        raise draft.fault(
            ("to_act",), f"the decision {name!r} falls to {SIDES[actor]}; correct it or `phasing`"
        )
    if flow.stage == Stage.ORDER and flow.initiative != flow.to_act:
        raise draft.fault(("initiative",), "its holder chooses the order of play; correct it or `phasing`")
    return decision


def _check_pending(draft: DraftPosition, decision: Decision) -> None:
    game, name = draft.game, Stage(draft.game.flow.stage).name.lower()
    given = [fact.key for fact in facts.PENDING if getattr(game.flow, fact.name) != fact.form.blank]
    given += ["path"] * bool(game.path_length) + ["shots"] * bool(game.flow.shot_count)
    for key in decision.needs.split():
        if key not in given:
            raise draft.fault(("pending", key), f"missing; the decision {name!r} needs it")
    for key in given:
        if key not in f"news wave_after {decision.needs} {decision.may_have}".split():
            raise draft.fault(("pending", key), f"has no place in the decision {name!r}; remove it")


def _check_sides(draft: DraftPosition) -> None:
    flow = draft.game.flow
    for index, side in enumerate(draft.game.sides):
        place, choices = ("sides", SIDES[index]), draft.board.armies[index].edge_choices
        setting_up = flow.phase == Phase.SETUP and (
            index == flow.phasing
            or flow.stage in _BEFORE_SETUP
            or (flow.turn == 0 and index != adjust_first_to_set_up(draft.board, 1 - draft.board.attacker))
        )
        if side.deployed == setting_up:
            raise draft.fault((*place, "deployed"), "does not fit the phase and who is phasing; leave it out")
        if side.entry_edge != NONE and not choices >> side.entry_edge & 1:
            raise draft.fault(
                (*place, "entry_edge"), "is not an edge that this side may choose; leave it out"
            )
    if flow.stage == Stage.WORKS and not any(draft.game.sides[flow.phasing].orders.works):
        raise draft.fault(("sides", SIDES[flow.phasing], "works"), "none is left to place; add one")
    new_wave = flow.phase == Phase.SETUP and flow.turn > 0 and flow.phasing == draft.board.attacker
    if flow.wave_after and (not new_wave or flow.first == NONE or flow.stage in _BEFORE_SETUP):
        fault = (
            "belongs to the attacker's set-up within a turn, and needs `first`; correct those, or remove it"
        )
        raise draft.fault(("pending", "wave_after"), fault)
    if flow.phase == Phase.SETUP and flow.turn >= draft.board.turns and not flow.wave_after:
        raise draft.fault(("turn",), "no turn is left after this set-up; lower it")


def _check_units(draft: DraftPosition, decision: Decision) -> None:
    flow, units = draft.game.flow, draft.game.units
    owner = flow.to_act if flow.stage == Stage.DUMMY_CLASS else flow.phasing
    roles = {
        "active": (owner, decision.role),
        "mover_partner": (owner, _EXPOSED),
        "reactor": (flow.to_act, _FIRER),
    }
    for key, (side, role) in roles.items():
        index = getattr(flow, key)
        if (
            index != NONE
            and role
            and (index // MAX_UNITS != side or not role.fits(draft.board, units[index]))
        ):
            raise draft.fault(
                ("pending", key), f"must belong to {SIDES[side]} and be {role.wanted}; name another"
            )
    declared = set()
    for place, shot in enumerate(draft.game.shots[: flow.shot_count]):
        firer = units[shot.firer]
        able = firer.side == flow.phasing and (
            _FIRER.fits(draft.board, firer) or firer.status == Status.UNKNOWN
        )
        fired = firer.fired_now >> shot.weapon & 1 or firer.status == Status.UNKNOWN
        if not (able and fired and firer.kind != NONE) or (shot.firer, shot.weapon) in declared:
            fault = "needs a phasing unit on the map with that weapon in its `fired_now`, and only once"
            raise draft.fault(("pending", "shots", place), fault)
        declared.add((shot.firer, shot.weapon))


def _check_mover(draft: DraftPosition) -> None:
    flow, game = draft.game.flow, draft.game
    if flow.stage not in (Stage.REACT, Stage.REACT_TARGET):
        return
    unit = game.units[flow.active] if flow.active != NONE else None
    flies = unit is not None and unit.category == Category.AIRCRAFT
    if flies != (flow.heading != NONE) or (flow.air_target == NONE) != (flow.air_attack == NONE):
        fault = "an active aircraft, and only that, has a heading; air_attack and air_target go together"
        raise draft.fault(("pending",), fault)
    walks = unit is not None and not flies and unit.status != Status.RIDING
    if (game.path_length and not walks) or (unit is None and flow.mover_partner != NONE):
        raise draft.fault(("pending",), "a path or a mover_partner needs an active unit that is moving")
    if unit is not None and walks and unit.status == Status.ON_MAP and may_move(draft.board, unit):
        _check_path(draft, unit)


def _check_path(draft: DraftPosition, mover: Unit) -> None:
    """It must be able to walk on, and to stop or go further wherever it is handed back (RUL-9)."""
    game, board = draft.game, draft.board
    unit: Unit = Unit.from_buffer_copy(mover)  # type: ignore[attr-defined]
    for step in (NONE, *reversed(game.path[: game.path_length])):
        hex = unit.hex if step == NONE else board.hexes[unit.hex].neighbour[step]
        if hex == NONE:
            raise draft.fault(("pending", "path"), "leads off the map; shorten it")
        for near in (hex, *draft.battle.map.around(hex)):
            recount(board, game, unit.side, near)
        cost = 0 if step == NONE else step_cost(board, game, unit, unit.hex, step)
        if step != NONE and not may_enter(board, game, unit, hex, cost):
            raise draft.fault(("pending", "path"), "is more than the active unit can walk; shorten it")
        unit.hex, unit.spent = hex, unit.spent + cost
        if is_full_for(game, unit, hex) and game.flow.stepped | (step != NONE):
            stuck = not can_leave(board, game, unit, hex, points_left(board, unit))
            if stuck or game.flow.arrived or hex == game.flow.destination:
                raise draft.fault(("pending", "active"), "would have to stop in a full hex; move it")


def _check_artillery(draft: DraftPosition) -> None:
    flow, sides = draft.game.flow, draft.game.sides
    side, place = sides[flow.phasing], ("sides", SIDES[flow.phasing])
    if flow.stage == Stage.PLOT and side.plot_count >= side.orders.batteries:
        raise draft.fault((*place, "batteries"), "none is free for this plot; add one")
    if flow.stage == Stage.COPPERHEAD and side.plot_count == 0:
        raise draft.fault((*place, "plots"), "missing; a Copperhead target belongs to the last plot")
    spends = {Stage.FASCAM_DIRECTION: Salvo.FASCAM, Stage.SUBSTITUTE: Salvo.COPPERHEAD}.get(flow.stage)
    if spends is not None and (not in_stock(side.orders, spends) or flow.salvoes_fired == 3):
        raise draft.fault((*place, "stock"), f"no {spends.name} salvo is left for this mission; add one")
    if flow.landing_tank != NONE and flow.landing_observer == NONE:
        raise draft.fault(("pending", "landing_observer"), "missing; a Copperhead target needs it")
    _check_mission(draft, flow.phasing, flow.landing_observer, flow.landing_tank, ("pending",))
    if flow.phase == Phase.ARTILLERY:
        unseen = draft.is_foreign(1 - flow.phasing) and flow.phasing == flow.first
        due = sides[0].plot_count + sides[1].plot_count + unseen * len(side.plots)
        if flow.barrage_count + 1 + due > len(flow.barrages):
            raise draft.fault(("markers",), "more barrages than the batteries could have laid; remove some")


def _check_mission(
    draft: DraftPosition, side: int, observer: int, tank: int, place: tuple[str | int, ...]
) -> None:
    for index, owner in ((observer, side), (tank, 1 - side)):
        if index != NONE and (index // MAX_UNITS != owner or draft.game.units[index].kind == NONE):
            raise draft.fault(
                place, "a mission's observer is a friend, and its tank a known enemy; correct them"
            )


def _check_plots(draft: DraftPosition, index: int) -> None:
    side, place = draft.game.sides[index], ("sides", SIDES[index], "plots")
    if side.plot_count and draft.is_foreign(index):
        raise draft.fault(place, "the viewer cannot know them; remove them")
    if side.plot_count > side.orders.batteries:
        raise draft.fault(place, f"this side has {side.orders.batteries} batteries; remove some")
    for number, plot in enumerate(side.plots[: side.plot_count]):
        _check_mission(draft, index, plot.observer, plot.tank, (*place, number))
