"""Minefields: dummies, finding them, and what they do to a unit that enters."""

from ty_env.engine.actions import HEXES, offer
from ty_env.engine.dice import pick
from ty_env.engine.events import EVERYONE, announce, report
from ty_env.engine.features.rows import ActionRow
from ty_env.engine.features.situation import Scratch
from ty_env.engine.geometry.hexes import distance, in_zone
from ty_env.engine.hooks.artillery import on_covered
from ty_env.engine.hooks.decisions import on_answer, on_list_answers, on_pause, question_fits
from ty_env.engine.hooks.features import on_write_action
from ty_env.engine.hooks.fire import adjust_shift
from ty_env.engine.hooks.movement import adjust_step, resolve_mines
from ty_env.engine.hooks.secrets import on_sample
from ty_env.engine.hooks.turn import on_player_turn_end
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.loop.questions import ask_question
from ty_env.engine.packs.gunnery.records import Wound
from ty_env.engine.packs.gunnery.wounds import inflict_wound
from ty_env.engine.packs.night.conditions import is_dark
from ty_env.engine.packs.support.records import MOST_MINES, Events, Questions, Tokens
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Mark, Phase, Result, Stage, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.results import apply_result
from ty_env.engine.rules.moving.hazards import ANY_MINE, disclose_mines
from ty_env.engine.rules.moving.routes import BLOCKED
from ty_env.engine.rules.moving.stacking import is_full_for
from ty_env.engine.rules.setup import FRESH_SHIFT, next_work
from ty_env.engine.rules.sight import has_line_of_sight
from ty_env.engine.tokens import add_token, find_token, take_token, token_values
from ty_env.engine.units import holds_ground, kind_of, rows

DAY_SEARCH, NIGHT_SEARCH = 2, 1


@inline
def clears_mines(board: Board, unit: Unit) -> bool:
    return kind_of(board, unit).roller or kind_of(board, unit).gear.sapper


@inline
def _dummies_left(board: Board, game: Game, side: int) -> int:
    return board.armies[side].terms.dummy_mines - game.sides[side].shown.dummies_lifted


@rule
def lift_mines(game: Game, hex: int) -> None:
    """A disclosed field, with all that marks it."""
    game.marks[hex] &= ~Mark.MINE
    take_token(game, Tokens.LIVE_MINES, hex, NONE)
    take_token(game, Tokens.BREACH, hex, NONE)
    for side in range(2):
        if take_token(game, Tokens.DUMMY_MINES, hex, side):
            shown = game.sides[side].shown
            shown.dummies_lifted = min(shown.dummies_lifted + 1, MOST_MINES)
            announce(game, EVERYONE, Events.MINES_WERE_DUMMY, NONE, hex, 0, 0)


@rule
def _has_dummies_to_choose(board: Board, game: Game) -> bool:
    side = game.flow.phasing
    if game.flow.turn > 0 or game.sides[side].kept.dummies_chosen >= board.armies[side].terms.dummy_mines:
        return False
    unplaced = 0
    for index in rows(board, side):
        unplaced += int(game.units[index].status == Status.UNPLACED)
    return game.flow.pending.choosing_dummies or (unplaced == 0 and next_work(game) == NONE)


@extends(on_pause, "mine_warfare")
def ask_for_dummy(board: Board, game: Game) -> None:
    """FEW-36: a side places all its fields alike, and then says which are dummies."""
    if game.flow.stage == Stage.SETUP_NEXT and _has_dummies_to_choose(board, game):
        game.flow.pending.choosing_dummies = True
        ask_question(game, game.flow.phasing, Questions.DUMMY_FIELD, NONE)


@extends(question_fits, "mine_warfare")
def dummy_question_fits(board: Board, game: Game, fits: bool) -> bool:
    flow = game.flow
    if flow.question != Questions.DUMMY_FIELD:
        return fits
    return (
        flow.resume == Stage.SETUP_NEXT
        and flow.to_act == flow.phasing
        and _has_dummies_to_choose(board, game)
    )


@extends(on_list_answers, "mine_warfare")
def list_own_fields(board: Board, game: Game) -> None:
    side = game.flow.to_act
    for hex in range(board.size if game.flow.question == Questions.DUMMY_FIELD else 0):
        laid = game.marks[hex] & (Mark.MINE << FRESH_SHIFT | Mark.SECRET_MINE << side)
        if laid and find_token(game, Tokens.DUMMY_MINES, hex, side) == NONE:
            offer(game, HEXES + hex)


@extends(on_answer, "mine_warfare")
def choose_dummy(board: Board, game: Game, question: int, subject: int, action: int) -> None:
    if question == Questions.DUMMY_FIELD:
        game.sides[game.flow.phasing].kept.dummies_chosen += 1
        if action >= HEXES:
            add_token(game, Tokens.DUMMY_MINES, action - HEXES, game.flow.phasing, 0, True)


@extends(on_write_action, "mine_warfare")
def weigh_dummy(board: Board, view: Game, scratch: Scratch, action: int, row: ActionRow) -> None:
    """The real fields are those most likely to be entered."""
    if view.flow.stage == Stage.SPECIAL and view.flow.question == Questions.DUMMY_FIELD:
        row.merit = 0.01 * (1 - float(row.approach))


@inline
def _may_be_dummy(board: Board, game: Game, side: int, hex: int) -> bool:
    mined = game.marks[hex] & (Mark.MINE | Mark.SECRET_MINE << side) != 0 and not board.terms.mine_line[hex]
    placed = mined and in_zone(board, hex, board.armies[side].works_zone)
    return placed and token_values(game, Tokens.LIVE_MINES, hex) == 0


@extends(on_sample, "mine_warfare")
def guess_dummies(board: Board, game: Game, enemy: int) -> None:
    if not game.sides[enemy].deployed and game.flow.turn == 0:
        return
    game.sides[enemy].kept.dummies_chosen = board.armies[enemy].terms.dummy_mines
    left, fields = _dummies_left(board, game, enemy), 0
    for hex in range(board.size if left > 0 else 0):
        fields += int(_may_be_dummy(board, game, enemy, hex))
    for hex in range(board.size if left > 0 else 0):
        if _may_be_dummy(board, game, enemy, hex):
            if pick(game.dice, fields) < left:
                add_token(game, Tokens.DUMMY_MINES, hex, enemy, 0, True)
                left -= 1
            fields -= 1


@extends(resolve_mines, "mine_warfare")
def check_for_dummy_field(board: Board, game: Game, index: int, done: bool) -> bool:
    """FT-20, FEW-12."""
    unit = game.units[index]
    if token_values(game, Tokens.DUMMY_MINES, unit.hex):
        lift_mines(game, unit.hex)
        return True
    take_token(game, Tokens.LIVE_MINES, unit.hex, NONE)
    doubted = _dummies_left(board, game, 0) > 0 or _dummies_left(board, game, 1) > 0
    if doubted and not kind_of(board, unit).roller:
        add_token(game, Tokens.LIVE_MINES, unit.hex, 1 - unit.side, 0, False)
    return done


@extends(on_covered, "mine_warfare", "mine_lanes")
def reset_field_under_fascam(board: Board, game: Game, hex: int, mark: int) -> None:
    """FASCAM makes a dummy real and, once it is seen, closes a lane."""
    for side in range(2 if mark & ANY_MINE else 0):
        take_token(game, Tokens.DUMMY_MINES, hex, side)
    if mark == Mark.MINE:
        take_token(game, Tokens.MINE_LANE, hex, NONE)


@extends(resolve_mines, "mine_lanes")
def roll_a_lane(board: Board, game: Game, index: int, done: bool) -> bool:
    """FEW-12. In a full hex it opens none, since that could leave it no way out."""
    unit = game.units[index]
    if done or not kind_of(board, unit).roller:
        return done
    if not is_full_for(game, unit, unit.hex):
        lift_mines(game, unit.hex)
        take_token(game, Tokens.MINE_LANE, unit.hex, NONE)
        add_token(game, Tokens.MINE_LANE, unit.hex, NONE, unit.facing % 3, False)
        game.path_length = 0  # The rest of its route may leave the lane.
        announce(game, EVERYONE, Events.LANE_OPENED, NONE, unit.hex, unit.facing, 0)
    return True


@extends(adjust_step, "mine_lanes")
def keep_to_the_lane(board: Board, game: Game, unit: Unit, hex: int, direction: int, cost: int) -> int:
    lanes = token_values(game, Tokens.MINE_LANE, hex)
    lanes |= token_values(game, Tokens.MINE_LANE, board.hexes[hex].neighbour[direction])
    return BLOCKED if lanes & ~(1 << direction % 3) else cost


@extends(adjust_shift, "mine_lanes")
def fire_on_roller(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, shift: int) -> int:
    """FEW-12."""
    reacts = game.flow.phase == Phase.MOVE and firer.side != game.flow.phasing
    rolls = reacts and target.kind != NONE and kind_of(board, target).roller
    return shift + int(rolls and token_values(game, Tokens.MINE_LANE, target.hex) != 0)


@extends(resolve_mines, "mine_damage")
def damage_without_roll(board: Board, game: Game, index: int, done: bool) -> bool:
    """FT-19."""
    unit = game.units[index]
    if done or kind_of(board, unit).roller:
        return done
    report(board, game, Events.STRIKES_MINE, index, 0, 0, 0)
    if unit.category == Category.VEHICLE:
        inflict_wound(board, game, index, Wound.HULL)
    else:
        apply_result(board, game, index, Result.P)
    return True


@rule
def _is_searched(board: Board, game: Game, side: int, hex: int) -> bool:
    reach = NIGHT_SEARCH if is_dark(board, game) else DAY_SEARCH
    for index in rows(board, side):
        unit = game.units[index]
        if holds_ground(unit) and not unit.moved:
            near = distance(board, unit.hex, hex) <= reach << int(clears_mines(board, unit))
            if near and has_line_of_sight(board, game, unit, hex):
                return True
    return False


@extends(on_player_turn_end, "mine_spotting")
def search_for_mines(board: Board, game: Game) -> None:
    """FT-20."""
    side = game.flow.phasing
    for hex in range(board.size):
        if game.marks[hex] & Mark.SECRET_MINE << 1 - side and _is_searched(board, game, side, hex):
            disclose_mines(game, hex)
