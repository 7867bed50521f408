"""Many games in step. Entries work on the games from `first` to `stop`, so that threads can share them."""

from typing import Annotated

from ty_env.engine.actions import is_legal
from ty_env.engine.compiler import entry, rule
from ty_env.engine.dice import pick, random_seed, seed_dice
from ty_env.engine.features.actions import write_actions
from ty_env.engine.features.chart import Chart
from ty_env.engine.features.rows import ActionRow, Globals, UnitRow
from ty_env.engine.features.situation import Desk, size_up
from ty_env.engine.features.state import write_globals, write_units
from ty_env.engine.play import play, start
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE
from ty_env.engine.records.fields import I16, I64, Array, FloatGrid, IntGrid, Ints, Mask, record
from ty_env.engine.records.game import Dice, Game
from ty_env.engine.rules.victory import is_over
from ty_env.engine.scripts.players import Script, choose, is_delegated
from ty_env.engine.secrets.redact import redact

MAX_SCRIPTS = 32
DELEGATE = 0
"""The place in `Plan.scripts` of the script that answers delegated decisions."""


@record
class Plan:
    """What all the games of a batch share."""

    delegated: I64
    """Bits by `Stage`."""
    scenarios: I64
    scripts: Annotated[Array[Script], MAX_SCRIPTS]


@record
class Slot:
    """One game after another. Its streams of chance are its own, so no result depends on the other slots."""

    seeds: Dice
    whims: Dice
    """For the scripts."""
    scenario: I64
    next_scenario: I64
    """NONE leaves it to chance."""
    seats: Annotated[Array[I16], 2]
    """The script that plays each side, or NONE for the caller."""
    next_seats: Annotated[Array[I16], 2]
    game: Game
    charts: Annotated[Array[Chart], 2]


@rule
def _play_scripts(board: Board, plan: Plan, slot: Slot, desk: Desk) -> None:
    game = slot.game
    while not is_over(game):
        side = game.flow.to_act
        delegated = slot.seats[side] == NONE
        if delegated and not is_delegated(game, plan.delegated):
            return
        script = plan.scripts[DELEGATE if delegated else slot.seats[side]]
        play(board, game, choose(board, game, script, slot.charts[side], desk, slot.whims, delegated))


@rule
def _begin(boards: Array[Board], openings: Array[Game], plan: Plan, slot: Slot, desk: Desk) -> None:
    """A game that ends before the caller has a decision is passed over, unless they all seem to."""
    for _ in range(100):
        slot.scenario = pick(slot.seeds, plan.scenarios)
        if slot.next_scenario != NONE:
            slot.scenario = slot.next_scenario
        slot.seats[0], slot.seats[1] = slot.next_seats[0], slot.next_seats[1]
        start(boards[slot.scenario], openings[slot.scenario], slot.game, random_seed(slot.seeds), False)
        _play_scripts(boards[slot.scenario], plan, slot, desk)
        if not is_over(slot.game):
            return


@entry
def seed_slots(slots: Array[Slot], seed: int) -> None:
    seed_dice(slots[0].whims, seed)
    for index in range(len(slots)):
        seed_dice(slots[index].seeds, random_seed(slots[0].whims))
    for index in range(len(slots)):
        seed_dice(slots[index].whims, random_seed(slots[index].seeds))


@entry
def first_illegal(slots: Array[Slot], actions: Ints) -> int:
    for index in range(len(slots)):
        if not is_legal(slots[index].game, actions[index]):
            return index
    return NONE


@entry
def step_slots(
    boards: Array[Board],
    openings: Array[Game],
    plan: Plan,
    slots: Array[Slot],
    actions: Ints,
    rewards: FloatGrid,
    done: Mask,
    counts: Ints,
    desk: Desk,
    first: int,
    stop: int,
) -> None:
    """An action of NONE plays nothing. `counts` gets the number of legal actions that follow."""
    for index in range(first, stop):
        slot = slots[index]
        game, fresh = slot.game, slot.scenario == NONE
        if not fresh:
            if actions[index] != NONE:
                play(boards[slot.scenario], game, actions[index])
            _play_scripts(boards[slot.scenario], plan, slot, desk)
        if not fresh and is_over(game):
            done[index] = 1
            if game.flow.winner != NONE:
                rewards[index, game.flow.winner], rewards[index, 1 - game.flow.winner] = 1.0, -1.0
        if fresh or is_over(game):
            _begin(boards, openings, plan, slot, desk)
        counts[index] = game.legal_count


@entry
def observe_slots(
    boards: Array[Board],
    slots: Array[Slot],
    offsets: Ints,
    facts: IntGrid,
    globals_: Array[Globals],
    units: Array[UnitRow],
    ids: Ints,
    action_rows: Array[ActionRow],
    desk: Desk,
    first: int,
    stop: int,
) -> None:
    """`facts` gets three rows: the side to act, the turn and the scenario."""
    per_side = len(units) // (2 * len(slots))
    for index in range(first, stop):
        slot, view = slots[index], desk.redacted
        board, side = boards[slot.scenario], slot.game.flow.to_act
        facts[0, index], facts[1, index], facts[2, index] = side, slot.game.flow.turn, slot.scenario
        redact(board, slot.game, side, view)
        size_up(board, view, side, slot.charts[side], desk.situation)
        write_globals(board, view, desk.situation, globals_[index])
        write_units(board, view, desk.situation, slot.charts[side], units, 2 * per_side * index, per_side)
        write_actions(board, view, slot.charts[side], desk, action_rows, offsets[index])
        for place in range(view.legal_count):
            ids[offsets[index] + place] = view.legal[place]


@entry
def choose_for_slots(
    boards: Array[Board], slots: Array[Slot], script: Script, actions: Ints, desk: Desk, first: int, stop: int
) -> None:
    for index in range(first, stop):
        slot = slots[index]
        chart = slot.charts[slot.game.flow.to_act]
        actions[index] = choose(boards[slot.scenario], slot.game, script, chart, desk, slot.whims, False)
