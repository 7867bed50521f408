"""Many games in step. Entries work on the games from `first` to `stop`, so that threads can share them."""

from typing import Annotated

from ty_env.engine.actions import is_legal
from ty_env.engine.dice import pick, random_seed, seed_dice
from ty_env.engine.features.action_targets import write_targets
from ty_env.engine.features.actions import write_actions
from ty_env.engine.features.rows import ActionRow, Cell, Globals, UnitRow
from ty_env.engine.features.situation import Scratch, fill_situation_without
from ty_env.engine.features.state import write_cells, write_globals, write_units
from ty_env.engine.features.threat_map import ThreatMap
from ty_env.engine.jit import copy, entry, inline, parallel_entry, prefetch, prefetch_items, rule
from ty_env.engine.loop.play import play, start
from ty_env.engine.loop.prefetching import (
    prefetch_choices,
    prefetch_head,
    prefetch_units,
    preload_hexes,
)
from ty_env.engine.players.scripts import Script
from ty_env.engine.players.seats import Seat, clear_orders, next_action, play_seats, seed_seats
from ty_env.engine.records.addresses import BattleAddresses, board_at, game_at
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE
from ty_env.engine.records.fields import I16, I64, Array, FloatGrid, IntGrid, Ints, Mask, offset_of, record
from ty_env.engine.records.game import Dice, Game
from ty_env.engine.rules.victory import is_over
from ty_env.engine.secrets.redact import redact

LOOKAHEAD = 4
"""How many rows are prefetched, or how many games ahead where little is done with each."""
DELEGATE = 0
"""The place among a batch's scripts of the caller's delegate, which sits where no other script does."""


@record
class Slot:
    """One game after another. Its streams of chance are its own, so no result depends on the other slots."""

    seeds: Dice
    scenario: I64
    next_scenario: I64
    """NONE leaves it to chance."""
    next_scripts: Annotated[Array[I16], 2]
    """For each side in the next game, a place among the batch's scripts."""
    viewer: I64
    """The side that observes a finished game, where one is not restarted."""
    game: Game
    threat_maps: Annotated[Array[ThreatMap], 2]
    seats: Annotated[Array[Seat], 2]


SLOT_HEAD = offset_of(Slot, "game")


@inline
def _prefetch_slot(slot: Slot) -> None:
    prefetch(slot, SLOT_HEAD)
    prefetch_head(slot.game)


@inline
def _board_of(battles: Array[BattleAddresses], slot: Slot) -> Board:
    return board_at(battles[max(slot.scenario, 0)].board)


@rule
def _start(battle: BattleAddresses, slot: Slot, seed: int, scratch: Scratch) -> bool:
    clear_orders(slot.seats[0])
    clear_orders(slot.seats[1])
    start(board_at(battle.board), game_at(battle.opening), slot.game, seed, False)
    play_seats(battle, slot.game, slot.seats, slot.threat_maps, scratch, NONE, 0)
    return not is_over(slot.game)


@entry
def start_slot(battle: BattleAddresses, slot: Slot, seed: int, scratch: Scratch) -> bool:
    """Start a game between the slot's seats. False if it ends before the caller has a decision."""
    return _start(battle, slot, seed, scratch)


@rule
def _begin(battles: Array[BattleAddresses], scripts: Array[Script], slot: Slot, scratch: Scratch) -> None:
    """A game that ends before the caller has a decision is passed over, unless they all seem to."""
    for side in range(2):
        copy(slot.seats[side].script, scripts[slot.next_scripts[side]])
    for _ in range(100):
        slot.scenario = pick(slot.seeds, len(battles))
        if slot.next_scenario != NONE:
            slot.scenario = slot.next_scenario
        if _start(battles[slot.scenario], slot, random_seed(slot.seeds), scratch):
            return


@entry
def seed_slots(slots: Array[Slot], seed: int) -> None:
    seed_dice(slots[0].seats[0].rng, seed)
    for index in range(len(slots)):
        seed_dice(slots[index].seeds, random_seed(slots[0].seats[0].rng))
    for index in range(len(slots)):
        seed_seats(slots[index].seats, random_seed(slots[index].seeds))


@entry
def first_illegal(slots: Array[Slot], actions: Ints, first: int) -> int:
    """The first game from `first` on whose action is illegal, or NONE. A finished game takes any action."""
    for index in range(first, len(slots)):
        prefetch_choices(slots[min(index + LOOKAHEAD, len(slots) - 1)].game)
        if not is_over(slots[index].game) and not is_legal(slots[index].game, actions[index]):
            return index
    return NONE


@parallel_entry
def step_slots(
    battles: Array[BattleAddresses],
    scripts: Array[Script],
    slots: Array[Slot],
    actions: Ints,
    rewards: FloatGrid,
    done: Mask,
    counts: Ints,
    restart: bool,
    scratch: Scratch,
    first: int,
    stop: int,
) -> None:
    """An action of NONE plays nothing. `counts` gets the number of legal actions that follow.

    Without `restart`, a game that ends stays as it is.
    """
    for index in range(first, stop):
        slot, following = slots[index], slots[min(index + 1, stop - 1)]
        _prefetch_slot(slots[min(index + 2, stop - 1)])
        prefetch_units(_board_of(battles, following), following.game)
        for side in range(2):
            prefetch(following.seats[side].script, 1)
        game, fresh = slot.game, slot.scenario == NONE
        if not fresh and not is_over(game):
            if actions[index] != NONE:
                play(board_at(battles[slot.scenario].board), game, actions[index])
            play_seats(battles[slot.scenario], game, slot.seats, slot.threat_maps, scratch, NONE, 0)
        if not fresh and is_over(game):
            done[index] = 1
            if game.flow.winner != NONE:
                rewards[index, game.flow.winner], rewards[index, 1 - game.flow.winner] = 1.0, -1.0
        if fresh or (restart and is_over(game)):
            _begin(battles, scripts, slot, scratch)
        counts[index] = game.legal_count


@parallel_entry
def observe_slots(
    battles: Array[BattleAddresses],
    slots: Array[Slot],
    offsets: Ints,
    facts: IntGrid,
    globals_: Array[Globals],
    units: Array[UnitRow],
    ids: Ints,
    action_rows: Array[ActionRow],
    cells: Array[Cell],
    targets: IntGrid,
    width: int,
    unread: int,
    scratch: Scratch,
    first: int,
    stop: int,
) -> None:
    """`facts` gets three rows: the side that observes, the turn and the scenario.

    `action_rows`, `cells` and `targets` may each be empty, and are then not worked out. Nor are the
    `Part`s in `unread`. The games go in reverse, since those that were stepped last are still in the cache.
    """
    per_side, per_game = len(units) // (2 * len(slots)), len(cells) // len(slots)
    for index in range(stop - 1, first - 1, -1):
        slot, following, view = slots[index], slots[max(index - 1, first)], scratch.redacted
        _prefetch_slot(slots[max(index - 2, first)])
        battle = battles[slot.scenario]
        side = slot.viewer if is_over(slot.game) else slot.game.flow.to_act
        facts[0, index], facts[1, index], facts[2, index] = side, slot.game.flow.turn, slot.scenario
        board = board_at(battle.known_boards[side])
        prefetch_items(globals_, index, index + 1)
        prefetch_items(units, 2 * per_side * index, 2 * per_side * index + LOOKAHEAD)
        redact(board_at(battle.board), slot.game, side, view)
        scratch.preloaded = preload_hexes(board, view, side, slot.threat_maps[side])
        fill_situation_without(board, view, side, slot.threat_maps[side], scratch.situation, unread)
        prefetch_units(_board_of(battles, following), following.game)
        write_globals(board, view, scratch.situation, globals_[index])
        prefetch_items(action_rows, offsets[index], offsets[index] + LOOKAHEAD)
        write_units(
            board, view, scratch.situation, slot.threat_maps[side], units, 2 * per_side * index, per_side
        )
        if per_game > 0:
            grid = cells[per_game * index : per_game * (index + 1)]
            write_cells(board, view, scratch.situation, slot.threat_maps[side], grid, width)
        if len(action_rows) > 0:
            write_actions(board, view, slot.threat_maps[side], scratch, action_rows, offsets[index])
        if targets.size > 0:
            write_targets(board, view, per_side, width, targets, offsets[index])
        for place in range(view.legal_count):
            ids[offsets[index] + place] = view.legal[place]


@parallel_entry
def choose_for_slots(
    battles: Array[BattleAddresses],
    slots: Array[Slot],
    script: Script,
    actions: Ints,
    scratch: Scratch,
    first: int,
    stop: int,
) -> None:
    for index in range(first, stop):
        slot, coming = slots[index], slots[min(index + LOOKAHEAD, stop - 1)]
        prefetch(coming, SLOT_HEAD)
        prefetch_choices(coming.game)
        for side in range(2):
            prefetch(coming.seats[side].rng, 1)
        seat, threat_map = slot.seats[slot.game.flow.to_act], slot.threat_maps[slot.game.flow.to_act]
        actions[index] = next_action(battles[slot.scenario], slot.game, script, seat, threat_map, scratch)
