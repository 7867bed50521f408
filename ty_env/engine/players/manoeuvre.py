"""How `doctrine` sets up and moves: each hex's shot, ground and progress against its danger."""

from ty_env.engine.features.rows import ActionRow, Globals
from ty_env.engine.features.situation import Scratch
from ty_env.engine.jit import inline, rule
from ty_env.engine.players.weights import Weights
from ty_env.engine.records.game import Game

NEVER, ALWAYS = -100.0, 100.0
WORST_THREAT = 1.2
"""A unit can be lost only once, however many could fire on it."""
HUNTING_RANGE = 8 / 20
BESIDE_THE_BRIDGE = 2.1 / 40

Advance = tuple[bool, float, float, float, float]
"""Whether a unit makes for the nearest enemy, its pace, its turns left, and its drive and hurry."""


@inline
def loss_cost(weights: Weights, state: Globals, value: float, leader: float) -> float:
    """What the loss of an own unit would cost."""
    heart = min(state.own_strength / max(weights.desperation, 0.01), 1.0)
    stake = weights.life + value + weights.leader * leader * state.own_brittleness * heart * heart * heart
    stake += weights.counted * state.aim_kill + weights.escape * state.aim_exit
    stake *= max(1 - weights.odds * (2 * float(state.own_share) - 1), 0.1)
    if state.turns_left == 0:
        return stake * max(1 - weights.last_turn, 0.0)
    return stake * max(1 - weights.tempo * state.initiative * (1 - float(state.plays_first)), 0.1)


@inline
def open_danger(weights: Weights, state: Globals, row: ActionRow) -> float:
    pressure = (weights.pressure + weights.evasion * state.aim_kill) * row.pressure
    return (
        weights.threat * min(float(row.threat), WORST_THREAT)
        + pressure
        + weights.exposure * state.concealment
    )


@inline
def hidden_danger(weights: Weights, state: Globals, row: ActionRow) -> float:
    pressure = (weights.hidden_pressure + weights.hidden_evasion * state.aim_kill) * row.pressure
    return weights.hidden_threat * min(float(row.threat), WORST_THREAT) + pressure


@inline
def must_leave(state: Globals) -> bool:
    return state.attacker > 0 and state.aim_exit > 0


@rule
def _plan_advance(weights: Weights, state: Globals, here: ActionRow, placing: bool) -> Advance:
    pace, turns = max(8 * float(state.active_movement), 1.0), 10 * float(state.turns_left) + int(placing)
    heavy, leaves = state.active_gun >= 0.6, must_leave(state)
    share = 1.0 if heavy or leaves else weights.follow
    if state.active_air:
        return True, pace, turns, 0.0, 0.0
    if state.aim_kill:
        return True, pace, turns, weights.hunt * int(heavy), 0.0
    drive = weights.advance + weights.advance_late * state.clock + weights.exit_advance * state.aim_exit
    if not (state.attacker or state.aim_clear or state.aim_occupy):
        share = 0.0
    contested = state.attacker > 0 and state.aim_clear > 0 and state.enemy_in_goal > 0
    hunts = state.aim_morale > 0 or (contested and not placing and here.quarry_distance <= HUNTING_RANGE)
    turns = turns * (1 - weights.fight_time * int(contested or state.aim_morale > 0)) - weights.reserve
    return hunts, pace, max(turns, 0.0), share * drive, share * weights.hurry


@inline
def _progress(weights: Weights, state: Globals, advance: Advance, row: ActionRow) -> float:
    hunts, pace, turns, drive, hurry = advance
    moves = (max(20 * float(row.quarry_distance) - 1, 0.0) if hunts else 40 * float(row.goal_distance)) / pace
    if not state.attacker:
        moves *= 1 - float(row.in_goal)
    score = -drive * moves - hurry * max(moves - turns, 0.0)
    score -= (
        weights.block
        * 5
        * max(float(row.goal_distance) - state.attacker_distance, 0.0)
        * (1 - float(state.aim_kill))
    )
    if state.aim_clear or state.aim_occupy:
        clock = float(state.clock)
        score += row.in_goal * (weights.hold + weights.hold_late * clock * clock)
        score += row.in_goal * weights.keep * state.sudden_death / (1 + 10 * float(state.own_in_goal))
    return score


@inline
def _ground(weights: Weights, state: Globals, row: ActionRow) -> float:
    dummy = state.active_value == 0
    firepower = 1.0 if dummy else min(float(state.active_gun) + state.active_missile, 1.0)
    score = firepower * (
        weights.opportunity * min(float(row.opportunity), 1.0) + weights.overlook * row.overlook
    )
    score += weights.cover * max(float(row.cover), float(row.entrenched))
    score -= row.stack * (weights.crowd + weights.shelled_crowd * min(2 * float(state.enemy_salvoes), 1.0))
    if state.command_control and not state.active_leader:
        score += weights.command * row.in_command
    if row.is_pass:
        near = min(float(row.pressure) + row.opportunity, 1.0)
        score += weights.rest + weights.watch * firepower * near * (1 - float(state.active_moved))
    if state.active_engineer:
        score += row.outlook + 3.0 * int(row.goal_distance <= BESIDE_THE_BRIDGE)
    return score


@inline
def _fight(weights: Weights, state: Globals, stake: float, row: ActionRow) -> float:
    """A concealed unit may keep its shot and stay so."""
    arrives = 1 / (1 + weights.stopped * row.path_overwatch * row.path_overwatch)
    score = weights.shot * row.shot * arrives - stake * open_danger(weights, state, row)
    if row.hidden:
        score = max(score, -stake * hidden_danger(weights, state, row))
    ahead = min(max(5 * (float(state.attacker_distance) - row.goal_distance), 0.0), 2.0)
    risk = weights.overwatch * min(float(row.path_overwatch), WORST_THREAT) + weights.hazard * row.hazard
    return score - stake * (risk + weights.alone * ahead * row.pressure)


@inline
def _fights_on_foot(weights: Weights, state: Globals, here: ActionRow) -> bool:
    if must_leave(state):
        return False
    if not state.attacker:
        return state.aim_kill > 0 or here.cover > 0 or here.in_goal > 0 or here.pressure > weights.dismount
    arrived = here.in_goal > 0 and (state.aim_occupy > 0 or state.enemy_in_goal == 0)
    return arrived or 20 * float(here.quarry_distance) <= 10 * weights.dismount


@rule
def score_moves(view: Game, weights: Weights, scratch: Scratch) -> None:
    """A single step is never needed, since the hex that it leads to is on offer too."""
    state, here = scratch.globals, scratch.rows[0]
    stake = loss_cost(weights, state, state.active_value, state.active_leader)
    advance = _plan_advance(weights, state, here, False)
    afoot = _fights_on_foot(weights, state, here)
    for place in range(view.legal_count):
        row = scratch.rows[place]
        if row.is_hex or row.is_pass:
            score = _fight(weights, state, stake, row) + _ground(weights, state, row)
            scratch.scores[place] = score + _progress(weights, state, advance, row) - 0.01 * row.cost
        elif row.exit:
            scratch.scores[place] = ALWAYS if must_leave(state) and row.goal_distance == 0 else NEVER
        elif row.dismount:
            scratch.scores[place] = ALWAYS if afoot else NEVER
        elif row.is_unit:
            far = must_leave(state) or (state.attacker > 0 and here.quarry_distance > HUNTING_RANGE / 1.5)
            scratch.scores[place] = ALWAYS if far and not afoot else NEVER
        else:
            scratch.scores[place] = NEVER + row.progress


@rule
def score_places(view: Game, weights: Weights, scratch: Scratch) -> None:
    """Set-up and entry. The attacker's troops ride, and the defender's stand."""
    state = scratch.globals
    stake = loss_cost(weights, state, state.active_value, state.active_leader)
    advance = _plan_advance(weights, state, scratch.rows[0], True)
    for place in range(view.legal_count):
        row = scratch.rows[place]
        if row.is_hex:
            score = _fight(weights, state, stake, row) + _ground(weights, state, row)
            score -= weights.skyline * stake * row.outlook * (1 - float(row.hidden))
            score += weights.standoff * stake * min(float(row.quarry_distance), 1.0)
            scratch.scores[place] = max(score + _progress(weights, state, advance, row), NEVER / 2)
        else:
            scratch.scores[place] = ALWAYS if row.is_unit and state.attacker else NEVER
