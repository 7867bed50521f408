"""RUL-69: nothing that a side is given varies with its opponent's secrets."""

import random

import pytest

from tests.notation.playing import BATTLES, ROUNDS, SMALL_WAR, after_set_up, lively_action, moments, tour
from tests.secrets import twins
from tests.secrets.logs import LogReader
from tests.secrets.twins import Window, differences, leaked_fields, twin_of
from ty_env import Game
from ty_env.engine import entries
from ty_env.engine.actions import Verb
from ty_env.engine.jit import copy_visible
from ty_env.engine.records.codes import MAX_UNITS, NONE, UMPIRE, Mark, Stage
from ty_env.engine.records.fields import I8, I16, record
from ty_env.engine.records.visibility import Own, Public, Viewer
from ty_env.notation import log
from ty_env.terms import SIDES

FOGGY = ("table", "double_blind")
EVERY_BATTLE = pytest.mark.parametrize(
    "scenario", [*BATTLES, SMALL_WAR], ids=lambda name: getattr(name, "stem", name)
)
QUIET = ("observer", "plot", "activate", "facing", "group", "anchor")
"""Decisions by which a side can learn nothing, unless it ends the phase."""
SECRET = (Stage.WORKS, Stage.GROUP, Stage.ANCHOR, Stage.PLACE, Stage.PLACE_FACING)
SECRET += (Stage.OBSERVER, Stage.PLOT, Stage.COPPERHEAD)


def other(side):
    return SIDES[1 - SIDES.index(side)]


@pytest.mark.parametrize("fog", FOGGY)
@EVERY_BATTLE
def test_rul_69_changing_only_the_opponents_secrets_changes_nothing(scenario, fog):
    window, chance = Window(scenario, fog), random.Random(0)
    for game in tour(scenario, fog, share=1 if scenario == SMALL_WAR else 0.1):
        for side in SIDES:
            given, twin = window.given(game, side), twin_of(game, side, chance)
            assert twin.view(None).key() != game.view(None).key()
            assert differences(window.given(twin, side), given) == []
            assert leaked_fields(game, side, chance) == set()
            sample = game.view(side).sample(chance.randrange(99))
            assert differences(window.given(sample, side, with_past=False), given) == []


@pytest.mark.parametrize("fog", FOGGY)
def test_rul_69_a_step_gives_the_same_reward_info_and_events_whatever_the_secrets(fog):
    window, chance, steps = Window(SMALL_WAR, fog), random.Random(0), 0
    for game in moments(SMALL_WAR, fog, 1, each=3)[:-1]:
        side, action = game.to_act, game.legal_actions()[-1]
        after = game.clone()
        after.apply(action)
        undisturbed = (after.to_act, after.view(side).phase) == (side, game.view(side).phase)
        if game.view(side).decision in QUIET and undisturbed:
            assert window.stepped(twin_of(game, side, chance), action) == window.stepped(game, action)
            steps += 1
    assert steps >= 5


def waiting_views(game, chance):
    """The waiting side's views before and after each decision that it may not see."""
    while game.to_act:
        flow, actor = game._record.flow, game.to_act
        stage, moment, before = flow.stage, (flow.turn, flow.phase, flow.phasing), game.view(other(actor))
        shots, action = flow.shot_count, lively_action(game, chance)
        game.apply(action)
        same_business = game.to_act == actor and (flow.turn, flow.phase, flow.phasing) == moment
        if stage == Stage.REACT:
            unseen = flow.stage == Stage.REACT_TARGET and len(game._past[3]) == 0
        elif stage == Stage.FIRER:
            unseen = flow.shot_count == shots and action != Verb.END_PHASE
        else:
            unseen = stage in SECRET and flow.stage in SECRET
        if same_business and unseen:
            yield stage, before, game.view(other(actor))


@pytest.mark.parametrize("fog", FOGGY)
@pytest.mark.parametrize(
    "scenario", [SMALL_WAR, "first_blood", "generated.small.1"], ids=["small", "4", "bought"]
)
def test_rul_69_a_waiting_sides_view_does_not_change_during_secret_decisions(scenario, fog):
    stages = set()
    for seed in range(ROUNDS):
        for stage, before, after in waiting_views(
            Game(scenario, seed, options={"fog": fog}), random.Random(seed)
        ):
            assert after.to_dict() == before.to_dict()
            assert after.events(-3) == before.events(-3)
            stages.add(stage)
    assert stages >= {Stage.PLACE, Stage.PLACE_FACING}
    assert scenario != SMALL_WAR or stages >= {Stage.WORKS, Stage.ANCHOR, Stage.OBSERVER, Stage.PLOT}


def told_secrets(game, chance):
    reader = LogReader()
    while game.to_act:
        game.apply(lively_action(game, chance))
        yield from reader.secrets(game)


@pytest.mark.parametrize("fog", FOGGY)
@pytest.mark.parametrize(
    "scenario", [SMALL_WAR, "first_blood", "race_to_the_bridge"], ids=["small", "4", "8"]
)
def test_rul_69_a_log_holds_no_secret_of_the_enemys(scenario, fog):
    for seed in range(ROUNDS):
        assert list(told_secrets(Game(scenario, seed, options={"fog": fog}), random.Random(seed))) == []


def test_a_log_that_ignores_its_audience_is_caught(monkeypatch):
    heard = log.heard
    monkeypatch.setattr(log, "heard", lambda memory, viewer: heard(memory, UMPIRE))
    caught = {event["event"] for event in told_secrets(Game(SMALL_WAR, 0), random.Random(0))}
    assert caught >= {"entry_edge", "sets_up", "works", "plots", "spotted"}


def leak_types(board, game, side, view):
    for unit in game.units[(1 - side) * MAX_UNITS :][: board.armies[1 - side].rows]:
        shown = view.units[unit.side * MAX_UNITS + unit.handle]
        if unit.anonymous and shown.hex != NONE:
            shown.kind, shown.category = unit.kind, unit.category


def leak_mines(board, game, side, view):
    for hex in range(board.size):
        view.marks[hex] |= Mark.MINE if game.marks[hex] & Mark.SECRET_MINE << 1 - side else 0


def leak_plot_count(board, game, side, view):
    view.sides[1 - side].exits = game.sides[1 - side].plot_count


def leak_dice(board, game, side, view):
    view.dice.key = game.dice.key


@pytest.mark.parametrize(
    ("leak", "change", "noticed"),
    [
        (leak_types, twins.swap_anonymous_counters, {"position", "key", "picture", *twins.FORMS}),
        (leak_mines, twins.move_hidden_mines, {"position", "picture", "planes", "sample"}),
        (leak_plot_count, twins.change_plots, {"position", "key"}),
        (leak_dice, twins.redraw_dice, {"pickle"}),
    ],
)
def test_a_planted_leak_is_caught(leak, change, noticed, monkeypatch):
    game, redact = after_set_up("first_blood", 0), entries.redact_game
    window, twin = Window("first_blood", "table"), twin_of(game, "soviet", random.Random(0), [change])
    assert differences(window.given(twin, "soviet"), window.given(game, "soviet")) == []

    def leaky(board, game, side, view):
        redact(board, game, side, view)
        if side == SIDES.index("soviet"):
            leak(board, game, side, view)

    monkeypatch.setattr(entries, "redact_game", leaky)
    assert noticed <= set(differences(window.given(twin, "soviet"), window.given(game, "soviet")))


@pytest.mark.parametrize(
    ("field", "leak"),
    [
        ("flow.news", lambda game, view: setattr(view.flow, "news", game.flow.news)),
        (
            "sides.groups_placed",
            lambda game, view: setattr(view.sides[0], "groups_placed", game.sides[0].groups_placed),
        ),
        ("legal", lambda game, view: view.legal.__setitem__(3000, game.legal[3000])),
    ],
)
def test_a_copy_of_an_undeclared_field_is_caught(field, leak, monkeypatch):
    game, redact = after_set_up("first_blood", 0), entries.redact_game

    def leaky(board, game, side, view):
        redact(board, game, side, view)
        leak(game, view)

    monkeypatch.setattr(entries, "redact_game", leaky)
    assert leaked_fields(game, "soviet", random.Random(0)) == {field}


def test_a_new_field_is_secret_until_it_is_declared():
    @record
    class Counter:
        hex: Public[I16]
        fuel: I8
        orders: Own[I8]

    counter, seen = Counter(hex=7, fuel=8, orders=9), Counter(hex=1, fuel=1, orders=1)
    for viewer, expected in ((Viewer.ENEMY, (7, 0, 0)), (Viewer.OWNER, (7, 0, 9))):
        copy_visible(seen, counter, viewer)
        assert (seen.hex, seen.fuel, seen.orders) == expected


def test_rul_69_the_enemys_plots_look_like_its_choice_of_order():
    """An enemy with no observer is not asked to plot, which would show that it has lost them."""
    units = [{"side": "us", "id": "Y66", "hex": "0102"}]
    position = {"scenario": "objective_log", "turn": 2, "phase": "plot", "units": units}
    position |= {"initiative": "us", "phasing": "us", "to_act": "us"}
    views = [
        Game.from_dict(position | {"decision": name}, seed=1).view("soviet") for name in ("observer", "order")
    ]
    assert views[0].to_dict() == views[1].to_dict()
    assert bytes(views[0]._record) == bytes(views[1]._record)


def test_without_fog_each_side_sees_what_the_umpire_sees():
    for game in moments(SMALL_WAR, "none", 0):
        whole = game.view(None)
        for side in SIDES:
            assert game.view(side).to_dict() == whole.to_dict() | {"side": side}
