"""Records in their empty state, where zero would name a real hex, unit or side."""

from ty_env.engine.jit import inline, rule, zero
from ty_env.engine.records.codes import MASKED, NONE, Category
from ty_env.engine.records.game import Flow, Side, Unit


@inline
def blank_unit(unit: Unit, side: int, row: int) -> None:
    zero(unit)
    unit.side = side
    unit.handle = row
    unit.hex = unit.partner = unit.home = unit.last_seen = NONE
    unit.spotter = unit.seeming_spotter = MASKED
    unit.category = Category.UNKNOWN
    unit.kind = unit.company = unit.zone = unit.group = unit.poses_as = unit.best_shot = NONE


@rule
def blank_side(side: Side) -> None:
    zero(side)
    side.entry_edge = NONE


@rule
def blank_flow(flow: Flow) -> None:
    zero(flow)
    flow.to_act = flow.first = flow.winner = NONE
    flow.active = flow.anchor = flow.destination = flow.mover_partner = flow.reactor = NONE
    flow.subject = flow.heading = flow.air_attack = flow.air_target = NONE
    flow.landing = flow.landing_observer = flow.landing_tank = flow.salvo = flow.barrage_salvo = NONE
