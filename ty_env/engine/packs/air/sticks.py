"""FEW-5: ordering a drop. Each transport gets a zone and a stick of units, in secret."""

from ty_env.engine.actions import HEXES, Verb, chosen_unit, offer, offer_in_order, unit_action
from ty_env.engine.dice import pick
from ty_env.engine.hooks.decisions import on_answer, on_list_answers, on_list_verbs, on_verb, question_fits
from ty_env.engine.hooks.secrets import on_sample
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.loop.questions import ask_question
from ty_env.engine.packs.air.records import MOST_TRANSPORTS, Questions, Tokens, Verbs
from ty_env.engine.packs.air.station_time import is_off_map, is_parachutist, transports_left
from ty_env.engine.packs.operations.forces import is_due
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Stage
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.records.packs import CHOICES, MAX_TOKENS
from ty_env.engine.tokens import add_token, remove_token
from ty_env.engine.units import kind_of, rows

LIGHT_LOAD = 15
HEAVY_LOADS = (20, 12, 6, 0)
"""Troops, by the number of vehicles aboard."""


@inline
def is_heavy(stick: int) -> bool:
    return stick > MOST_TRANSPORTS


@inline
def is_bulky(board: Board, unit: Unit) -> bool:
    gear = kind_of(board, unit).gear
    return (unit.category == Category.VEHICLE or gear.soft) and not gear.drops_as_troop


@rule
def zone_place(game: Game, side: int) -> int:
    """The place among the tokens of the side's lowest-numbered stick, or NONE."""
    best = NONE
    for place in range(game.flow.token_count):
        token = game.tokens[place]
        ours = token.type == Tokens.DROP_ZONE and token.side == side
        if ours and (best == NONE or token.value < game.tokens[best].value):
            best = place
    return best


@rule
def cancel_drop(board: Board, game: Game, side: int) -> None:
    while zone_place(game, side) != NONE:
        remove_token(game, zone_place(game, side))
    for index in rows(board, side):
        game.units[index].kept.stick = 0


@rule
def _next_stick(board: Board, game: Game, side: int, heavy: bool) -> int:
    """The number of the next free transport of a size, or 0. Its zone needs a marker too."""
    taken = held = 0
    for place in range(game.flow.token_count):
        token = game.tokens[place]
        held += int(max(token.side, 0) == side)
        taken += int(token.type == Tokens.DROP_ZONE and token.side == side and is_heavy(token.value) == heavy)
    free = taken < transports_left(board, game, side, heavy) and 2 * held < MAX_TOKENS
    return MOST_TRANSPORTS * int(heavy) + taken + 1 if free else 0


@rule
def load_of(board: Board, game: Game, side: int, stick: int) -> tuple[int, int]:
    """Troops, passengers included, and vehicles."""
    troops = vehicles = 0
    for index in rows(board, side):
        unit = game.units[index]
        if unit.kept.stick == stick:
            vehicles += int(is_bulky(board, unit))
            troops += int(not is_bulky(board, unit)) + int(unit.partner != NONE)
    return troops, vehicles


@rule
def _gather_loadable(board: Board, game: Game, side: int, stick: int) -> int:
    """Put the units that could join a stick in `game.queue`, and count them."""
    troops, vehicles = load_of(board, game, side, stick)
    count = 0
    for index in rows(board, side):
        unit = game.units[index]
        free = is_off_map(unit) and unit.kept.stick == 0 and unit.kept.time_out == 0
        if free and is_parachutist(board, unit) and is_due(board, game, unit):
            bulky = is_bulky(board, unit)
            if _holds(stick, troops + int(not bulky) + int(unit.partner != NONE), vehicles + int(bulky)):
                game.queue[count] = index
                count += 1
    return count


@inline
def _holds(stick: int, troops: int, vehicles: int) -> bool:
    if is_heavy(stick):
        return vehicles < len(HEAVY_LOADS) and troops <= HEAVY_LOADS[vehicles]
    return vehicles == 0 and troops <= LIGHT_LOAD


@rule
def _may_load(board: Board, game: Game, side: int, heavy: bool) -> bool:
    stick = _next_stick(board, game, side, heavy)
    return stick > 0 and _gather_loadable(board, game, side, stick) > 0


@extends(on_list_verbs, "airborne")
def offer_drop(board: Board, game: Game) -> None:
    """One order a turn, so that none undoes another."""
    side = game.flow.to_act
    if game.flow.stage != Stage.ACTIVATE or game.sides[side].kept.drop_ordered >= game.flow.turn:
        return
    if zone_place(game, side) != NONE:
        offer_in_order(game, Verbs.CANCEL_DROP)
    elif _may_load(board, game, side, False) or _may_load(board, game, side, True):
        offer_in_order(game, Verbs.ORDER_DROP)


@extends(on_verb, "airborne")
def give_drop_order(board: Board, game: Game, verb: int) -> None:
    side = game.flow.to_act
    if verb == Verbs.ORDER_DROP or verb == Verbs.CANCEL_DROP:
        game.sides[side].kept.drop_ordered = game.flow.turn
        cancel_drop(board, game, side)
    if verb == Verbs.ORDER_DROP:
        ask_question(game, side, Questions.TRANSPORT, NONE)


@extends(on_list_answers, "airborne")
def list_loading(board: Board, game: Game) -> None:
    """A drop has at least one transport, and a transport at least one unit."""
    flow = game.flow
    side, stick = int(flow.to_act), int(flow.pending.loading_stick)
    if flow.question == Questions.TRANSPORT:
        if zone_place(game, side) != NONE:
            offer(game, Verb.PASS)
        for size in range(2):
            if _may_load(board, game, side, size == 1):
                offer(game, CHOICES + size)
    elif flow.question == Questions.DROP_ZONE:
        for hex in range(board.size):
            offer(game, HEXES + hex)
    elif flow.question == Questions.STICK:
        troops, vehicles = load_of(board, game, side, stick)
        if troops + vehicles > 0:
            offer(game, Verb.PASS)
        for place in range(_gather_loadable(board, game, side, stick)):
            offer(game, unit_action(game.queue[place]))


@extends(on_answer, "airborne")
def load_transport(board: Board, game: Game, question: int, subject: int, action: int) -> None:
    side, pending = int(game.flow.to_act), game.flow.pending
    if question == Questions.TRANSPORT and action != Verb.PASS:
        pending.loading_stick = _next_stick(board, game, side, action > CHOICES)
        ask_question(game, side, Questions.DROP_ZONE, NONE)
    elif question == Questions.DROP_ZONE:
        add_token(game, Tokens.DROP_ZONE, action - HEXES, side, pending.loading_stick, True)
        ask_question(game, side, Questions.STICK, NONE)
    elif question == Questions.STICK and action != Verb.PASS:
        game.units[chosen_unit(game, action)].kept.stick = pending.loading_stick
        ask_question(game, side, Questions.STICK, NONE)
    elif question == Questions.STICK:
        pending.loading_stick = 0
        ask_question(game, side, Questions.TRANSPORT, NONE)


@extends(question_fits, "airborne")
def loading_question_fits(board: Board, game: Game, fits: bool) -> bool:
    flow = game.flow
    if Questions.TRANSPORT <= flow.question <= Questions.STICK:
        loading = flow.pending.loading_stick > 0
        return flow.resume == Stage.ACTIVATE and loading == (flow.question != Questions.TRANSPORT)
    return fits


@extends(on_sample, "airborne")
def guess_drop(board: Board, game: Game, enemy: int) -> None:
    """After the opening turn, as likely as not, all who can are to jump near a goal."""
    if game.flow.turn <= 1 or board.armies[enemy].terms.parachutist_count == 0 or pick(game.dice, 2) == 0:
        return
    hex = _near_a_goal(board, game)
    for turn in range(2 * MOST_TRANSPORTS):
        heavy = turn < MOST_TRANSPORTS
        if _may_load(board, game, enemy, heavy):
            stick = _next_stick(board, game, enemy, heavy)
            add_token(game, Tokens.DROP_ZONE, hex, enemy, stick, True)
            game.sides[enemy].kept.drop_ordered = game.flow.turn - 1
            while _gather_loadable(board, game, enemy, stick) > 0:
                game.units[game.queue[0]].kept.stick = stick


@inline
def _near_a_goal(board: Board, game: Game) -> int:
    best = pick(game.dice, board.size)
    for _ in range(12):
        hex = pick(game.dice, board.size)
        best = hex if board.goal_cost[hex] < board.goal_cost[best] else best
    return best
