"""Scenario keys for timetables, holding boxes, set-up and terms of victory."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from ty_env.content.compile.victory_records import fill_outcome
from ty_env.content.field_types import Listed, SideName, Zone
from ty_env.content.scenario.clock import When, first_turn_from
from ty_env.content.scenario.victory_terms import Terms, VictoryTerms
from ty_env.engine.packs.operations.records import (
    LONGEST_PREPARATION,
    MAX_AREAS,
    MAX_FORCES,
    SLOTS,
    Harm,
    first_slot,
)
from ty_env.engine.records.board import Army
from ty_env.engine.records.codes import MAX_UNITS, NONE, Status
from ty_env.files import Keyword, Schema, Whole, content_error

if TYPE_CHECKING:
    from ty_env.content.compile.armies import Deployment
    from ty_env.content.compile.battle_records import Builder

PREPARATION = (3, 4)
"""FEW-23, by side."""
Preparation = Annotated[Whole, Field(ge=0, le=LONGEST_PREPARATION)]
_TIMETABLE_KEYS = {"arrives", "joins_on", "immobile", "harmed_by"}
_SIDE_OPTIONS = {"entry_areas": "timetable", "box_opens": "holding_boxes", "ambush": "holding_boxes"}


class ScenarioKeys(Schema):
    sets_up_first: SideName | None = None
    """The side that sets up first (FEW-36). The default is the defender."""
    outcome: VictoryTerms | None = None
    """Victory conditions for both sides (FEW-35). It replaces `victory`, and does not go with `morale`,
    `waves` or `purchase`."""


class SideKeys(Schema):
    box: Zone | None = None
    """The edge hexes that lead to the side's holding box (FEW-11). A force whose `enter` is the same hexes
    starts in the box."""
    box_opens: When | None = None
    """The turn or time from which units may leave the box."""
    ambush: When | None = None
    """The turn or time of the ambush from the box (S4b)."""
    preparation: Preparation | None = None
    """The turns that an order to leave the box takes (FEW-23). The default is 3 for the US, and 4 for the
    Soviets."""
    entry_areas: list[Zone] = Field(default=[], max_length=MAX_AREAS)
    """Zones, of which the side secretly picks one to enter by (FEW-3). Each must overlap every force's
    `enter`."""
    intent: Terms = Field(default=[])
    """The terms that scripted players and the goal features pursue, most important first (FEW-24)."""


class ForceKeys(Schema):
    arrives: When | None = None
    """The turn or time from which the force may enter (FEW-3)."""
    joins_on: Annotated[list[Annotated[Whole, Field(ge=1, le=6)]], Listed] = Field(default=[], max_length=6)
    """The rolls of a die on which the force comes at all (FEW-37)."""
    preparation: Preparation | None = None
    """The force's own `preparation`. The default is its side's."""
    immobile: bool = False
    """The force cannot move."""
    rangers: bool = False
    """All its units are rangers, whatever their types (FEW-2, FEW-6)."""
    harmed_by: Annotated[Literal["anything", "overrun", "nothing"], Keyword] = "anything"
    """What can harm the force. `overrun` means only a tank that enters its hex."""


def fill(build: "Builder") -> None:
    build.board.terms.attacker_sets_up_first = build.scenario.sets_up_first == build.scenario.attacker
    for deployment in build.sides:
        _check_side(build, deployment)
        _fill_box(build, deployment)
        _fill_areas(build, deployment)
        if not build.board.armies[deployment.side].secret_force and build.board.packed:
            _fill_briefings(build, deployment)
            _ready_air(build, deployment)
    if build.scenario.outcome:
        _check_outcome(build)
        fill_outcome(build)


def _check_side(build: "Builder", deployment: "Deployment") -> None:
    spec, fault = build.scenario.sides[deployment.side], deployment.oob.fault
    for key, option in _SIDE_OPTIONS.items():
        if getattr(spec, key) and not getattr(build.board.packs, option):
            raise fault(f"needs the option {option}; turn it on, or remove the key", key)
        if getattr(spec, key) and option == "holding_boxes" and not spec.box:
            raise fault("needs a `box`; add one", key)
    if spec.intent and not build.scenario.outcome:
        raise fault("goes only with an `outcome`; remove it", "intent")
    for name, force in spec.forces.items():
        if (keys := force.model_fields_set & _TIMETABLE_KEYS) and not build.board.packs.timetable:
            raise fault(
                "needs the option timetable; turn it on, or remove the key", "forces", name, min(keys)
            )
        flies = all(member.flies for member in deployment.oob.of(name))
        if (force.arrives or force.joins_on) and not (force.enter or flies):
            raise fault("only a force that enters can arrive later; add `enter`", "forces", name)


def _check_outcome(build: "Builder") -> None:
    if not build.board.packs.victory_points:
        fault = "needs the option victory_points; turn it on, or use `victory`"
        raise content_error(build.zones.origin, ("outcome",), fault)
    for deployment in build.sides:
        spec = build.scenario.sides[deployment.side]
        if keys := spec.model_fields_set & {"purchase", "morale", "waves"}:
            raise deployment.oob.fault("does not go with an `outcome`; remove it", min(keys))


def _fill_box(build: "Builder", deployment: "Deployment") -> None:
    side, key = deployment.side, deployment.key
    spec, terms = build.scenario.sides[side], build.board.armies[side].terms
    terms.box = build.zones.bit(build.zones.at_edge(spec.box, (key, "box")), spec.box) if spec.box else NONE
    terms.briefings[0].preparation = PREPARATION[side] if spec.preparation is None else spec.preparation
    if spec.box_opens:
        terms.box_opens = first_turn_from(build, spec.box_opens, (key, "box_opens"))
    if spec.ambush:
        terms.ambush_turn = first_turn_from(build, spec.ambush, (key, "ambush"))


def _fill_areas(build: "Builder", deployment: "Deployment") -> None:
    texts = build.scenario.sides[deployment.side].entry_areas
    terms = build.board.armies[deployment.side].terms
    terms.area_count = len(texts)
    for place, text in enumerate(texts):
        hexes = build.zones.at_edge(text, (deployment.key, "entry_areas", place))
        terms.areas[place] = build.zones.bit(hexes, text)
        for name, force in deployment.spec.forces.items():
            if force.enter and hexes.isdisjoint(deployment.areas[name]):
                raise deployment.oob.fault(
                    f"shares no hex with the `enter` of the force {name}; make the two zones overlap",
                    "entry_areas",
                    place,
                )


def _fill_briefings(build: "Builder", deployment: "Deployment") -> None:
    army, forces = build.board.armies[deployment.side], deployment.spec.forces
    if len(forces) > MAX_FORCES:
        keyed = any(force.model_fields_set & ForceKeys.model_fields.keys() for force in forces.values())
        if keyed or deployment.spec.box or build.scenario.outcome:
            raise deployment.oob.fault(f"these rules allow {MAX_FORCES} forces a side; merge some", "forces")
        return
    for briefing, (name, force) in zip(army.terms.briefings[1:], forces.items(), strict=False):
        where = (deployment.key, "forces", name, "arrives")
        briefing.arrives = first_turn_from(build, force.arrives, where) if force.arrives else 1
        briefing.joins_on = sum(1 << face for face in set(force.joins_on))
        usual = army.terms.briefings[0].preparation
        briefing.preparation = usual if force.preparation is None else force.preparation
        briefing.rangers = force.rangers
        briefing.immobile, briefing.harmed_by = force.immobile, Harm[force.harmed_by.upper()]
    numbers = {name: number for number, name in enumerate(forces, 1)}
    for row, member in enumerate(deployment.oob.members):
        army.terms.briefed_as[row] = numbers[member.force]
        _index(army, row)


def _index(army: Army, row: int) -> None:
    slot = first_slot(army.pool[row].label, army.pool[row].kind)
    while army.terms.list_slots[slot]:
        slot = (slot + 1) % SLOTS
    army.terms.list_slots[slot] = row + 1


def _ready_air(build: "Builder", deployment: "Deployment") -> None:
    """FEW-3: an air unit with a time to come, or a helicopter with a place, needs no roll."""
    army = build.board.armies[deployment.side]
    for row, member in enumerate(deployment.oob.members if build.board.packs.timetable else ()):
        force, hovers = deployment.spec.forces[member.force], member.category == "helicopter"
        placed = hovers and (force.enter or force.set_up or army.terms.box != NONE)
        if member.flies and not member.lot and (placed or force.arrives or force.joins_on):
            army.must_enter[row] = hovers and force.must_enter
            for unit in (army.pool[row], build.game.units[deployment.side * MAX_UNITS + row]):
                unit.status = Status.WAITING if unit.status == Status.AWAITED else unit.status
                if hovers and (force.enter or army.terms.box != NONE):
                    unit.zone = deployment.bits[member.force] if force.enter else army.terms.box
