"""How `doctrine` uses direct fire, artillery and aircraft."""

from ty_env.engine.features.rows import ActionRow, Globals
from ty_env.engine.jit import inline, rule
from ty_env.engine.players.manoeuvre import hidden_danger, loss_cost, must_leave, open_danger
from ty_env.engine.players.weights import Weights
from ty_env.engine.records.codes import Salvo
from ty_env.engine.records.game import Orders


@inline
def _effect(weights: Weights, row: ActionRow) -> float:
    return row.kill + weights.harm * (float(row.harm) - row.kill)


@inline
def _target_value(weights: Weights, state: Globals, row: ActionRow) -> float:
    value = (weights.target + row.value) * max(1 - weights.target_weakened * row.weakened, 0.1)
    value += weights.target_leader * row.leader * state.enemy_brittleness
    if state.aim_kill:
        return value + weights.target_counted * (1 - float(row.troop))
    return value + weights.target_in_goal * row.in_goal * (0.5 + state.clock)


@inline
def _reveal_cost(weights: Weights, state: Globals, own: ActionRow, value: float, leader: float) -> float:
    danger = max(open_danger(weights, state, own) - hidden_danger(weights, state, own), 0.0)
    return weights.reveal * own.hidden * danger * loss_cost(weights, state, value, leader)


@rule
def score_target(weights: Weights, state: Globals, own: ActionRow, row: ActionRow) -> float:
    """`own` is the row for holding fire, which describes where the firer stands."""
    if row.is_pass:
        score = 0.01 + _reveal_cost(weights, state, own, state.active_value, state.active_leader)
        mobile = state.active_vehicle > 0 and state.active_points > 0
        return score + weights.wait * state.first_attacks * state.active_gun * int(mobile)
    score = _effect(weights, row) * _target_value(weights, state, row) * (1 - float(row.doomed))
    if row.missile and state.first_attacks and state.active_restricted:
        score -= weights.missile_halt * (0.5 + state.active_haste + int(must_leave(state)))
    return score


@rule
def score_reactor(weights: Weights, state: Globals, mover: ActionRow, row: ActionRow) -> float:
    """`mover` is the row for holding fire, which describes the target if there is only one."""
    if row.is_pass:
        return weights.react
    value = _target_value(weights, state, mover) if mover.value > 0 else 1.0
    return _effect(weights, row) * value - _reveal_cost(weights, state, row, row.value, row.leader)


@inline
def _has(orders: Orders, salvo: int) -> int:
    return int(orders.stock[salvo] > 0)


@rule
def score_plot(weights: Weights, state: Globals, orders: Orders, row: ActionRow) -> float:
    """For a hex, or for the observer of the best one. Only the FISTV is no leader, and can guide shells."""
    if row.is_pass:
        return 0.03 + weights.mission * min(3 * float(state.turns_left), 1.0)
    shelling = max(
        float(row.strike) * max(_has(orders, Salvo.HE), _has(orders, Salvo.SMOKE)),
        float(row.wide_strike) * _has(orders, Salvo.ICMDP),
    )
    mining = weights.mines * _has(orders, Salvo.FASCAM) * row.approach * min(float(row.pressure), 1.0)
    guiding = _has(orders, Salvo.COPPERHEAD) * int(row.is_unit > 0 and row.leader == 0 and row.strike > 0)
    return 3 * shelling + mining * row.is_hex + 0.5 * guiding - row.friendly_fire


@rule
def score_salvo(weights: Weights, state: Globals, row: ActionRow) -> float:
    """Shells left at the end are wasted, so the last turns fire at anything."""
    if row.is_pass:
        return weights.salvo * min(3 * float(state.turns_left), 1.0) + 0.02
    if row.copperhead:
        return 1.0
    if row.smoke:
        return weights.smoke * (float(row.strike) - row.friendly_fire)
    if row.chemical:
        return weights.chemical * (1 - float(state.chemical)) - 0.03 if must_leave(state) else -1.0
    if row.fascam:
        return weights.mines * row.approach * (1 - float(row.hazard)) - row.friendly_fire - 0.01
    return float(row.he) * row.strike + float(row.icmdp) * row.wide_strike - 0.4 * row.friendly_fire


@rule
def score_flight(weights: Weights, state: Globals, row: ActionRow) -> float:
    """An aircraft has three passes, so it waits for a good one while there is time."""
    if row.is_pass:
        return 0.03 + weights.air * int(state.turns_left > 0.25)
    return float(row.strike) - row.friendly_fire
