"""A whole game that fits a view, with the secrets and the dice drawn afresh."""

from ty_env.engine.dice import pick, seed_dice
from ty_env.engine.geometry.hexes import distance, hex_at, in_zone
from ty_env.engine.hooks.decisions import on_pause
from ty_env.engine.hooks.secrets import on_restore, on_sample
from ty_env.engine.hooks.sight import on_restore_sight
from ty_env.engine.jit import copy, inline, rule
from ty_env.engine.loop.play import copy_game, list_legal
from ty_env.engine.loop.questions import ask_question, drop_question
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import (
    MAX_UNITS,
    NONE,
    UMPIRE,
    Category,
    Fog,
    Mark,
    Phase,
    Stage,
    Status,
    Work,
)
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.plots import add_plot, has_battery_free, may_observe
from ty_env.engine.rules.combat.salvoes import undecided_dummy
from ty_env.engine.rules.combat.targets import find_shots
from ty_env.engine.rules.moving.hazards import ANY_MINE
from ty_env.engine.rules.moving.stacking import is_full_for, recount, recount_all
from ty_env.engine.rules.random_draws import deal_handles, form_groups, index_handles, set_drawn_thresholds
from ty_env.engine.rules.setup import FRESH_SHIFT, next_placement
from ty_env.engine.rules.sight import has_line_of_sight
from ty_env.engine.rules.spotting import find_spotter, is_scouted, restore_spotting, take_cover
from ty_env.engine.secrets.roster import fill_roster
from ty_env.engine.units import is_air, kind_of, rows

TRIES = 24
FAR_AHEAD = 1 << 31
"""Guesses use a distant stretch of the dice, so that the rolls to come follow from the seed alone."""


@rule
def restore(board: Board, game: Game) -> None:
    """Work out everything that is derived, in a game whose facts have been written in."""
    for side in range(2):
        index_handles(board, game, side)
        for index in rows(board, side):
            unit = game.units[index]
            unit.category = kind_of(board, unit).category if unit.kind != NONE else Category.UNKNOWN
            unit.best_shot = NONE
    recount_all(board, game)
    on_restore(board, game)
    flow = game.flow
    if game.sides[0].deployed and game.sides[1].deployed:
        restore_spotting(board, game)
    stage = flow.resume if flow.stage == Stage.SPECIAL else flow.stage
    if stage == Stage.FIRER or stage == Stage.TARGET or Stage.REACT <= stage <= Stage.REACT_TARGET:
        find_shots(board, game, flow.to_act)
    game.flooded = False
    list_legal(board, game)


@rule
def sample(board: Board, view: Game, side: int, seed: int, game: Game) -> None:
    copy_game(board, view, game)
    on_restore_sight(board, game)
    seed_dice(game.dice, seed)
    game.dice.count = FAR_AHEAD
    for hex in range(board.size if not (game.sides[0].deployed and game.sides[1].deployed) else 0):
        game.marks[hex] &= ~((game.marks[hex] & Mark.FRESH) >> FRESH_SHIFT)
    if side != UMPIRE and board.options.fog != Fog.NONE:
        enemy = 1 - side
        fill_roster(board, game, enemy)
        if board.options.fog == Fog.DOUBLE_BLIND and game.sides[enemy].deployed:
            _hide_unseen(board, game, enemy)
        _guess_orders(board, game, enemy)
        _lay_mines(board, game, enemy)
        _guess_plots(board, game, enemy)
        on_sample(board, game, enemy)
        _resume(board, game, enemy)
        deal_handles(board, game, side)
    game.dice.count = 0
    restore(board, game)


@rule
def _would_hide(board: Board, game: Game, unit: Unit, hex: int) -> bool:
    """Whether the unit could stand here without being spotted."""
    if is_full_for(game, unit, hex) or is_scouted(board, game, 1 - unit.side, hex, False):
        return False
    if not (board.options.concealment and board.hexes[hex].cover) or is_air(unit):
        return find_spotter(board, game, 1 - unit.side, hex, False) < 0
    for index in rows(board, 1 - unit.side):
        watcher = game.units[index]
        if watcher.status == Status.ON_MAP and distance(board, watcher.hex, hex) <= 1:
            return find_spotter(board, game, 1 - unit.side, hex, False) < 0
    return True


@rule
def _hiding_place(board: Board, game: Game, unit: Unit) -> int:
    """Near where it was last seen, or else in its zone, or else anywhere."""
    for tried in range(TRIES if unit.last_seen != NONE else 0):
        ground, spread = board.hexes[unit.last_seen], tried // 4
        q, row = ground.q + pick(game.dice, 2 * spread + 1), ground.row + pick(game.dice, 2 * spread + 1)
        hex = hex_at(board, q - spread, row - spread)
        if hex != NONE and _would_hide(board, game, unit, hex):
            return hex
    for _ in range(4 * TRIES):
        hex = pick(game.dice, board.size)
        if in_zone(board, hex, unit.zone) and _would_hide(board, game, unit, hex):
            return hex
    first = pick(game.dice, board.size)
    for step in range(2 * board.size):
        hex = (first + step) % board.size
        if (step >= board.size or in_zone(board, hex, unit.zone)) and _would_hide(board, game, unit, hex):
            return hex
    return NONE


@rule
def _hide_unseen(board: Board, game: Game, side: int) -> None:
    """Under double-blind fog. An arrival that has never been seen is taken to be still off the map."""
    for index in rows(board, side):
        unit = game.units[index]
        if unit.status != Status.UNKNOWN and unit.status != Status.UNPLACED:
            continue
        waits = is_air(unit) and unit.last_seen == NONE
        unit.hex = NONE if waits else _hiding_place(board, game, unit)
        unit.status = Status.WAITING if unit.hex == NONE else Status.ON_MAP
        if unit.hex != NONE:
            unit.facing = pick(game.dice, 6) if unit.category == Category.VEHICLE else 0
            take_cover(board, unit)
            recount(board, game, side, unit.hex)
        if unit.partner != NONE:
            game.units[unit.partner].hex = unit.hex


@rule
def _guess_orders(board: Board, game: Game, index: int) -> None:
    army, side = board.armies[index], game.sides[index]
    guess = army.guesses[pick(game.dice, max(army.guess_count, 1))]
    if army.secret_force:
        copy(side.orders, guess)
        side.mines_unfound = guess.works[Work.HIDDEN_MINEFIELD] if side.deployed else 0
    if army.drawn_morale:
        set_drawn_thresholds(board, game, index)
    if army.secret_force or army.drawn_morale:
        side.orders.hesitation = max(side.orders.hesitation, 1 if side.hesitated else side.losses + 1)
        side.orders.breaking = max(side.orders.breaking, side.orders.hesitation, side.losses + 1)
    for work in range(4):
        side.orders.works[work] = 0 if side.deployed or side.waves_used > 0 else guess.works[work]
    while army.edge_choices and side.entry_edge == NONE and game.flow.stage != Stage.ENTRY_EDGE:
        edge = pick(game.dice, 4)
        side.entry_edge = edge if army.edge_choices >> edge & 1 else NONE


@rule
def _lay_mines(board: Board, game: Game, side: int) -> None:
    """In the zone for works, where no enemy stands. Mines that fell at night are put there too."""
    zone = board.armies[side].works_zone
    for _ in range(game.sides[side].mines_unfound):
        first = pick(game.dice, board.size)
        for step in range(board.size):
            hex = (first + 67 * step) % board.size
            free = not game.marks[hex] & (ANY_MINE | Mark.BODY << 1 - side)
            if free and (zone == NONE or in_zone(board, hex, zone)):
                game.marks[hex] |= Mark.SECRET_MINE << side
                break


@inline
def _has_plots_due(board: Board, game: Game, side: int) -> bool:
    flow = game.flow
    if flow.phase == Phase.PLOT:
        return flow.stage == Stage.ORDER or (side == board.attacker and flow.phasing != side)
    if flow.phase == Phase.ARTILLERY:
        return flow.phasing == flow.first != side
    return Phase.PLOT < flow.phase < Phase.ARTILLERY or flow.wave_after > 0


@rule
def _random_counter(board: Board, game: Game, side: int) -> int:
    """The hex of a random row, which is NONE if that is not on the map."""
    unit = game.units[side * MAX_UNITS + pick(game.dice, max(board.armies[side].rows, 1))]
    return unit.hex if board.armies[side].rows > 0 and unit.status == Status.ON_MAP else NONE


@rule
def _guess_plots(board: Board, game: Game, index: int) -> None:
    """Observers plot counters that they can see."""
    side = game.sides[index]
    for observer in rows(board, index):
        if not (_has_plots_due(board, game, index) and may_observe(board, game.units[observer])):
            continue
        for _ in range(TRIES // 4 if has_battery_free(game, index) else 0):
            hex = _random_counter(board, game, 1 - index)
            if hex != NONE and has_line_of_sight(board, game, game.units[observer], hex):
                add_plot(side, hex, observer)
                break
    if game.flow.phase == Phase.ARTILLERY and game.flow.landing == NONE:
        game.flow.landing = max(_random_counter(board, game, 1 - index), 0)


@rule
def _resume(board: Board, game: Game, enemy: int) -> None:
    """Give the enemy something to decide, where the view only shows that it is deciding."""
    flow = game.flow
    if board.armies[enemy].group_size > 0 and not game.sides[enemy].deployed:
        form_groups(board, game, enemy)
    if flow.phase == Phase.MOVE and flow.phasing == enemy:
        for index in rows(board, enemy):
            game.units[index].done = game.units[index].moved and index != flow.active
    if flow.to_act == enemy and flow.stage == Stage.PLACE:
        next_placement(board, game)
    elif flow.to_act == enemy and flow.stage == Stage.DUMMY_CLASS:
        flow.active = undecided_dummy(board, game, enemy)
    elif flow.to_act == enemy and flow.stage == Stage.SPECIAL:
        _ask_again(board, game)


@inline
def _ask_again(board: Board, game: Game) -> None:
    """The guesses may leave the enemy nothing to be asked. It then has only to pass."""
    side = game.flow.to_act
    drop_question(game.flow)
    on_pause(board, game)
    ask_question(game, side, 0, NONE)
