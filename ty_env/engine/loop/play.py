"""Runs a game from one decision to the next. `flow.stage` says what comes next, and the rules set it."""

from ty_env.engine.actions import Verb, ask, offer, offer_directions
from ty_env.engine.dice import seed_dice
from ty_env.engine.hooks.decisions import on_answer, on_list_answers, on_list_verbs, on_pause, on_verb
from ty_env.engine.hooks.turn import on_game_start
from ty_env.engine.jit import copy, copy_items, rule, zero
from ty_env.engine.loop.questions import PAUSE_BITS, drop_question, is_pack_verb
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_UNITS, Stage
from ty_env.engine.records.game import Game
from ty_env.engine.rules import setup, turns, zones
from ty_env.engine.rules.combat import air, fire, plots, salvoes, targets
from ty_env.engine.rules.moving import compulsory_moves, movement
from ty_env.engine.rules.random_draws import prepare_force


@rule
def list_legal(board: Board, game: Game) -> None:
    """Every list depends only on what the side to act knows."""
    flow = game.flow
    game.legal_count = 0
    match flow.stage:
        case Stage.ENTRY_EDGE:
            setup.list_edges(board, game)
        case Stage.WORKS:
            setup.list_work_sites(board, game)
        case Stage.GROUP:
            setup.list_groups(board, game)
        case Stage.ANCHOR | Stage.PLACE:
            zones.list_places(board, game, flow.stage == Stage.PLACE)
        case Stage.PLACE_FACING | Stage.FACING | Stage.FASCAM_DIRECTION:
            offer_directions(game)
        case Stage.PLOT:
            plots.list_plots(board, game)
        case Stage.ORDER:
            offer(game, Verb.PLAY_FIRST)
            offer(game, Verb.PLAY_SECOND)
        case Stage.FIRER:
            offer(game, Verb.END_PHASE)
            targets.list_firers(board, game)
        case Stage.ACTIVATE:
            offer(game, Verb.END_PHASE)
            movement.list_movers(board, game)
        case Stage.MOVE:
            movement.list_moves(board, game)
        case Stage.REACT_TARGET:
            targets.list_targets(board, game, flow.reactor)
        case Stage.FLIGHT_DIRECTION:
            air.list_headings(board, game)
        case Stage.AIR_TARGET:
            air.list_air_targets(board, game)
        case Stage.SALVO:
            salvoes.list_salvoes(board, game)
        case Stage.DUMMY_CLASS:
            offer(game, Verb.POSE_AS_VEHICLE)
            offer(game, Verb.POSE_AS_TROOP)
        case Stage.SPECIAL:
            on_list_answers(board, game)
            if game.legal_count == 0:
                offer(game, Verb.PASS)
        case _ if flow.stage < Stage.OVER:
            offer(game, Verb.PASS)
            _list_optional(board, game)
    on_list_verbs(board, game)
    if flow.stage == Stage.ACTIVATE or flow.stage == Stage.ENTER:
        compulsory_moves.enforce_duties(board, game)


@rule
def _list_optional(board: Board, game: Game) -> None:
    """The decisions that may be declined."""
    flow = game.flow
    match flow.stage:
        case Stage.OBSERVER:
            plots.list_observers(board, game)
        case Stage.COPPERHEAD:
            plots.list_copperhead_targets(board, game)
        case Stage.TARGET:
            targets.list_targets(board, game, flow.active)
        case Stage.ENTER:
            movement.list_entries(board, game)
        case Stage.REACT:
            targets.list_firers(board, game)
        case Stage.FLIGHT_START:
            air.list_flight_starts(board, game)
        case Stage.AIR_ATTACK:
            air.list_air_attacks(board, game)
        case Stage.SUBSTITUTE:
            plots.list_tanks(
                board, game, game.units[flow.landing_observer], game.units[flow.landing_tank].hex
            )


@rule
def _decide(board: Board, game: Game, action: int) -> None:
    flow = game.flow
    if flow.stage == Stage.SPECIAL:
        question, subject = flow.question, flow.subject
        drop_question(flow)
        on_answer(board, game, question, subject, action)
    elif is_pack_verb(action):
        on_verb(board, game, action)
    else:
        zero(flow.pending)
        _decide_by_the_book(board, game, action)


@rule
def _decide_by_the_book(board: Board, game: Game, action: int) -> None:
    match game.flow.stage:
        case Stage.ENTRY_EDGE:
            setup.choose_edge(board, game, action)
        case Stage.WORKS:
            setup.place_work(board, game, action)
        case Stage.GROUP:
            setup.choose_group(board, game, action)
        case Stage.ANCHOR:
            setup.choose_anchor(board, game, action)
        case Stage.PLACE:
            setup.place(board, game, action)
        case Stage.PLACE_FACING:
            setup.place_facing(board, game, action)
        case Stage.OBSERVER:
            plots.choose_observer(board, game, action)
        case Stage.PLOT:
            plots.plot(board, game, action)
        case Stage.COPPERHEAD:
            plots.name_tank(board, game, action)
        case Stage.ORDER:
            turns.choose_order(board, game, action)
        case Stage.FIRER:
            fire.choose_firer(board, game, action)
        case Stage.TARGET:
            fire.choose_target(board, game, action)
        case Stage.ACTIVATE:
            movement.activate(board, game, action)
        case Stage.ENTER:
            movement.arrive(board, game, action)
        case Stage.MOVE:
            movement.move(board, game, action)
        case Stage.FACING:
            movement.face(board, game, action)
        case Stage.REACT:
            fire.choose_reactor(board, game, action)
        case Stage.REACT_TARGET:
            fire.react(board, game, action)
        case Stage.FLIGHT_START | Stage.FLIGHT_DIRECTION | Stage.AIR_ATTACK | Stage.AIR_TARGET:
            air.plan_flight(board, game, action)
        case Stage.SALVO:
            salvoes.fire_salvo(board, game, action)
        case Stage.FASCAM_DIRECTION:
            salvoes.scatter_mines(board, game, action)
        case Stage.SUBSTITUTE:
            salvoes.substitute(board, game, action)
        case Stage.DUMMY_CLASS:
            salvoes.pose(board, game, action)


@rule
def _proceed(board: Board, game: Game) -> None:
    """The stages that need no decision."""
    stage = game.flow.stage
    if PAUSE_BITS >> stage & 1:
        on_pause(board, game)
        if game.flow.stage != stage:
            return
    zero(game.flow.pending)
    match stage:
        case Stage.WALK:
            movement.walk(board, game)
        case Stage.SETUP_START:
            setup.begin_setup(board, game)
        case Stage.SETUP_NEXT:
            setup.next_placement(board, game)
        case Stage.TURN_START:
            turns.begin_turn(board, game)
        case Stage.PLOTS_START:
            ask(game, board.attacker, Stage.OBSERVER)
        case Stage.PLAYER_TURN_START:
            turns.begin_player_turn(board, game)
        case Stage.PHASE_END:
            turns.end_phase(board, game)
        case Stage.FLY:
            air.fly(board, game)
        case Stage.AIR_STRIKE:
            air.strike(board, game)
        case Stage.NEXT_MISSION:
            salvoes.next_mission(board, game)
        case Stage.SHELL:
            salvoes.land_shells(board, game)
        case Stage.TURN_END:
            turns.end_turn(board, game)


@rule
def advance(board: Board, game: Game) -> None:
    """Play on to the next real choice, or the end. A forced choice is played without asking."""
    while game.flow.stage != Stage.OVER:
        if game.flow.stage > Stage.OVER:
            _proceed(board, game)
            continue
        list_legal(board, game)
        if game.legal_count > 1:
            return
        assert game.legal_count == 1, "the game has reached a decision with no legal action"
        _decide(board, game, game.legal[0])


@rule
def play(board: Board, game: Game, action: int) -> None:
    """The action must be legal."""
    _decide(board, game, action)
    advance(board, game)


@rule
def copy_moment(source: Game, target: Game) -> None:
    """The part of a game that does not grow with the map or the armies."""
    copy(target.flow, source.flow)
    copy_items(target.sides, source.sides, 0, 2)
    copy_items(target.shots, source.shots, 0, source.flow.shot_count)
    copy_items(target.tokens, source.tokens, 0, source.flow.token_count)
    copy_items(target.path, source.path, 0, source.path_length)
    copy_items(target.legal, source.legal, 0, source.legal_count)
    if source.flow.stage == Stage.MOVE:
        copy_items(target.costs, source.costs, 0, source.legal_count)
    target.path_length, target.legal_count = source.path_length, source.legal_count
    target.logging = target.flooded = False
    target.event_count = 0


@rule
def copy_game(board: Board, source: Game, target: Game) -> None:
    """The copy keeps no log until it is told to."""
    copy_moment(source, target)
    copy(target.dice, source.dice)
    copy_items(target.marks, source.marks, 0, board.size)
    for side in range(2):
        start = side * MAX_UNITS
        copy_items(target.units, source.units, start, start + board.armies[side].rows)
        copy_items(target.by_handle, source.by_handle, start, start + board.armies[side].rows)


@rule
def start(board: Board, opening: Game, game: Game, seed: int, logging: bool) -> None:
    copy_game(board, opening, game)
    game.logging = logging
    seed_dice(game.dice, seed)
    prepare_force(board, game, 0)
    prepare_force(board, game, 1)
    game.flow.initiative, game.flow.stage = board.attacker, Stage.SETUP_START
    on_game_start(board, game)
    advance(board, game)
