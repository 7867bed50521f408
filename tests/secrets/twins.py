"""Games that differ only in one side's secrets, and all that the other side is given of them."""

import ctypes
import pickle
from functools import cache

import numpy as np

import ty_env
from ty_env import render
from ty_env.engine import entries
from ty_env.engine.actions import HEXES
from ty_env.engine.records import game as records
from ty_env.engine.records.codes import MAX_UNITS, NONE, Category, Fog, Mark, Mission, Phase, Stage, Status
from ty_env.engine.records.fields import duplicate, hints_of
from ty_env.engine.records.visibility import Viewer, spans
from ty_env.engine.rules.moving.stacking import bring_along
from ty_env.engine.secrets.redact import is_on_show
from ty_env.engine.tokens import remove_token
from ty_env.terms import SIDES

FORMS = ("entities", "planes", "flat")


def rows_of(game, side):
    return game._record.units[side * MAX_UNITS : side * MAX_UNITS + game._battle.board.armies[side].rows]


def _busy(game, unit):
    flow = game._record.flow
    named = [
        game._record.units[index]
        for index in (flow.active, flow.mover_partner, flow.reactor)
        if index != NONE
    ]
    return any((other.side, other.handle) == (unit.side, unit.handle) for other in named)


def swap_anonymous_counters(game, enemy, chance):
    """Which counter is which, and which are dummies."""
    counters = [
        unit
        for unit in rows_of(game, enemy)
        if unit.anonymous
        and unit.status == Status.ON_MAP
        and not (unit.damaged or unit.pinned or _busy(game, unit))
        if unit.category not in (Category.HELICOPTER, Category.AIRCRAFT)
    ]
    places = [(unit.hex, unit.handle, unit.concealed) for unit in counters]
    for unit, place in zip(counters, chance.sample(places, len(places)), strict=True):
        unit.hex, unit.handle, unit.concealed = place
        _bring_passengers(game, unit)


def _bring_passengers(game, carrier):
    if carrier.partner != NONE:
        bring_along(game._battle.board, game._record, game._record.units[carrier.partner].partner)


def change_anonymous_counters(game, enemy, chance):
    for unit in rows_of(game, enemy):
        if unit.anonymous and unit.status != Status.RIDING:
            unit.facing, unit.in_position = chance.randrange(6), not unit.in_position
            unit.poses_as = chance.randrange(2) if unit.category == Category.DUMMY else NONE


def change_command_rolls(game, enemy, chance):
    for unit in rows_of(game, enemy):
        unit.out_of_command, unit.frozen, unit.done = (chance.random() < 0.5 for _ in range(3))


def change_plots(game, enemy, chance):
    side = game._record.sides[enemy]
    side.plot_count = 1 + (side.plot_count == 1)
    for plot in side.plots[: side.plot_count]:
        plot.hex, plot.observer, plot.tank = (
            chance.randrange(game._battle.board.size),
            enemy * MAX_UNITS,
            NONE,
        )


def move_hidden_mines(game, enemy, chance):
    for hex in chance.sample(range(game._battle.board.size), min(game._battle.board.size, 40)):
        game._record.marks[hex] ^= Mark.SECRET_MINE << enemy


def change_entry_edge(game, enemy, chance):
    side = game._record.sides[enemy]
    if not side.entered and game._record.flow.stage != Stage.ENTER:
        side.entry_edge = (side.entry_edge + 1) % 4


def change_purchase(game, enemy, chance):
    army, orders = game._battle.board.armies[enemy], game._record.sides[enemy].orders
    if army.secret_force or army.drawn_morale:
        orders.hesitation, orders.breaking = orders.hesitation + 1, orders.breaking + 2
    if army.secret_force:
        orders.mission, orders.unspent = chance.choice(list(Mission)), chance.random()
        orders.batteries, orders.salvoes, orders.stock[0] = orders.batteries + 1, 9, 9
        game._record.sides[enemy].mines_unfound += 3
        for unit in rows_of(game, enemy):
            if unit.anonymous and unit.category == Category.VEHICLE and unit.partner == NONE:
                unit.kind, unit.label, unit.points = army.typical[0], 0x5A5A, 0


def move_unseen_units(game, enemy, chance):
    """Those that are setting up or, under double-blind fog, are concealed."""
    board, setting_up = game._battle.board, not game._record.sides[enemy].deployed
    movable = [unit for unit in rows_of(game, enemy) if unit.status == Status.ON_MAP and not unit.spotted]
    for unit in movable:
        if setting_up or (board.options.fog == Fog.DOUBLE_BLIND and unit.concealed):
            unit.hex = chance.choice([other.hex for other in movable if setting_up or other.concealed])
            _bring_passengers(game, unit)


def change_intentions(game, enemy, chance):
    flow = game._record.flow
    if flow.phasing == enemy and flow.phase == Phase.MOVE:
        flow.destination, game._record.path_length = chance.randrange(game._battle.board.size), 0


def change_kept_state(game, enemy, chance):
    """Whatever optional rules keep secret."""
    if not game._battle.board.packed:
        return
    for kept in (game._record.sides[enemy].kept, *(unit.kept for unit in rows_of(game, enemy))):
        for name in hints_of(type(kept)):
            setattr(kept, name, chance.randrange(2))
    for place in reversed(range(game._record.flow.token_count)):
        if game._record.tokens[place].hidden and game._record.tokens[place].side == enemy:
            remove_token(game._record, place)


def redraw_dice(game, enemy, chance):
    entries.seed_rng(game._record.dice, chance.randrange(2**62))


CHANGES = (
    swap_anonymous_counters,
    change_anonymous_counters,
    change_command_rolls,
    change_plots,
    move_hidden_mines,
    change_entry_edge,
    change_purchase,
    move_unseen_units,
    change_intentions,
    change_kept_state,
    redraw_dice,
)


def twin_of(game, side, chance, changes=CHANGES):
    """Written straight into the record, so that it owes nothing to `redact` or `sample`."""
    twin = game.clone()
    for change in changes:
        change(twin, 1 - SIDES.index(side), chance)
    entries.restore_game(twin._battle.board, twin._record)
    return twin


ON_THE_COUNTER = {"status", "side", "handle", "hex", "partner", "category", "anonymous", "spotted"}
ON_THE_COUNTER |= {"concealed", "damaged", "pinned"}
"""Of an enemy unit that is not on show: its markers, and what decides that it is not."""
REMEMBERED = {"label", "kind", "points"}
IN_A_VIEW = {"flow", "sides", "units", "by_handle", "marks", "shots", "tokens"}
IN_A_VIEW |= {"legal", "legal_count", "costs", "path", "path_length"}
UNNAMED_MARKS = 1 << 7 | 1 << 11 | 1 << 12 | 1 << 13 | 1 << 15 | 1 << 26


@cache
def _withheld(record, viewers, but=frozenset()):
    """By their declarations. Fields that a rule discloses at times are left to `CHANGES`."""
    return [
        (span.start, span.stop)
        for span in spans(record)
        if not (span.seen_by.viewers & viewers or span.seen_by.disclosed or span.name in but)
    ]


def _scramble(item, stretches, chance):
    for start, stop in stretches:
        ctypes.memmove(ctypes.addressof(item) + start, chance.randbytes(stop - start), stop - start)


def _scramble_from(array, first, chance):
    _scramble(array, [(first * ctypes.sizeof(array._type_), ctypes.sizeof(array))], chance)


def scrambled(game, side, chance):
    """The game's record with noise in all that is not declared visible to the side, new fields included."""
    board, twin, own = game._battle.board, duplicate(game._record), SIDES.index(side)
    flow = game._record.flow
    roles = Viewer.PHASING * (flow.phasing == own) | Viewer.DECIDING * (flow.to_act != 1 - own)
    _scramble(twin.flow, _withheld(records.Flow, Viewer.ENEMY | roles), chance)
    for index in range(2):
        role, first = Viewer.OWNER if index == own else Viewer.ENEMY, index * MAX_UNITS
        _scramble(twin.sides[index], _withheld(records.Side, role), chance)
        for row, unit in enumerate(rows_of(game, index)):
            if index == own or is_on_show(board, game._record, unit):
                secrets = _withheld(records.Unit, role)
            else:
                known = ON_THE_COUNTER if unit.anonymous else ON_THE_COUNTER | REMEMBERED
                secrets = _withheld(records.Unit, 0, frozenset(known))
            _scramble(twin.units[first + row], secrets, chance)
    for name, _ in records.Game._fields_:
        if name not in IN_A_VIEW:
            field = getattr(records.Game, name)
            _scramble(twin, [(field.offset, field.offset + field.size)], chance)
    legal = game.legal_actions() if game.to_act == side else ()
    _scramble(twin.costs, [(0, 2 * sum(int(action < HEXES) for action in legal))], chance)
    for array, in_use in (
        (twin.legal, len(legal)),
        (twin.costs, len(legal) if flow.stage == Stage.MOVE else 0),
        (twin.path, twin.path_length if flow.phasing == own else 0),
        (twin.shots, flow.shot_count),
        (twin.tokens, flow.token_count),
        (twin.flow.barrages, flow.barrage_count),
        (twin.sides[own].plots, twin.sides[own].plot_count),
    ):
        _scramble_from(array, in_use, chance)
    for hex in chance.sample(range(board.size), min(board.size, 40)):
        twin.marks[hex] ^= UNNAMED_MARKS | Mark.SECRET_MINE << 1 - own
    return twin


def leaked_fields(game, side, chance):
    """Where the bytes of a view change with the side's secrets, or with what its memory held before."""
    view = records.Game.from_buffer_copy(chance.randbytes(ctypes.sizeof(records.Game)))
    entries.redact_game(game._battle.board, scrambled(game, side, chance), SIDES.index(side), view)
    ours, theirs = bytes(game.view(side)._record), bytes(view)
    if ours == theirs:
        return set()
    differing = (
        span for span in spans(records.Game) if ours[span.start : span.stop] != theirs[span.start : span.stop]
    )
    return {span.name for span in differing} or {"padding"}


class Window:
    """An environment with shaped rewards, in which any game of one battle can be put."""

    def __init__(self, scenario, fog):
        self.env = ty_env.env(scenario, options={"fog": fog}, shaping=1.0, action_features=True)

    def seat(self, game):
        self.env.reset(seed=0)
        self.env._runner._game = game.clone()
        return self.env

    def given(self, game, side, with_past=True):
        """By name, in forms that compare with ==."""
        view, env = game.view(side), self.seat(game)
        position, observed = view.to_dict(), env.observe(f"{side}_0")
        given = {
            "position": position,
            "key": view.key(),
            "platoons": view.platoons(),
            "picture": (render.svg(position, view._battle), render.text(position, view._battle)),
            "mask": (view.action_mask().tobytes(), observed["action_mask"].tobytes()),
            "env": _bytes(observed["observation"]),
            "reward": env._runner.worth(SIDES.index(side)),
            "words": [(view.describe(action), view.order(action)) for action in view.legal_actions()[:6]],
            "refusals": [
                _refusal(game, action) for action in (2, 65, 81, 273, 465, 900) if game.to_act == side
            ],
            "sample": view.sample(3).digest(),
        }
        given |= {form: _bytes(view.observation(form, action_features=True)) for form in FORMS}
        if with_past:
            # Derived afresh, as a twin's are: a unit's best shot lingers from the last reaction window.
            given |= {
                "events": view.events(-30),
                "pickle": pickle.dumps(twin_of(game, side, None, ()).view(side)),
            }
        return given

    def stepped(self, game, action):
        env = self.seat(game)
        env.agent_selection = agent = f"{game.to_act}_0"
        env.step(action)
        observed = env.observe(agent)
        told = env.game.view(game.to_act).events(-5)
        return (
            _bytes(observed["observation"]),
            _bytes(observed["action_mask"]),
            env.rewards[agent],
            env.infos[agent],
            told,
        )


def _bytes(observation):
    parts = observation.values() if isinstance(observation, dict) else [observation]
    return b"".join(np.ascontiguousarray(part).tobytes() for part in parts)


def _refusal(game, action):
    if action not in game.legal_actions():
        try:
            game.clone().apply(action)
        except ty_env.IllegalAction as error:
            return str(error)
    return None


def differences(a, b):
    return sorted(name for name in a if a[name] != b[name])
