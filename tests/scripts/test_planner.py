"""`planner` over whole battles."""

import runpy
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import ty_agents
import ty_env
from tests.scripts.test_scripts import score
from ty_env.content import EIGHT, load_battle
from ty_env.engine.players.platoons.conduct import Conduct
from ty_env.engine.players.platoons.records import Duty, Order
from ty_env.engine.players.platoons.tactics import Circumstance, Factor, Plan
from ty_env.engine.players.weights import Weights
from ty_env.engine.records.fields import hints_of
from ty_env.files import read_yaml
from ty_env.script_weights import ORDERS_FILE, PLANNER_FILE
from ty_env.scripts import ScriptPlayer, script_names
from ty_env.simulation import finish
from ty_env.terms import SIDES

STYLES = [name for name in script_names() if name.startswith("planner:")]


def orders_given(style, scenario, side, seed=0, turns=6):
    """The planner's seat, and every duty and order that a platoon had against `doctrine`."""
    game, given = ty_env.Game(scenario, seed), set()
    players = {each: ScriptPlayer(style if each == side else "doctrine", seed) for each in SIDES}
    command = players[side].seat.commands[SIDES.index(side)]
    while game.to_act and game.turn <= turns:
        game.apply(players[game.to_act].act(game.view(game.to_act)))
        given |= {(platoon.duty, platoon.order) for platoon in command.platoons[: command.count]}
    return command, given


def test_the_planner_beats_doctrine():
    assert score("planner", "doctrine", [name for name in EIGHT if name != "langen_gap"], range(12)) > 0.53


@pytest.mark.parametrize("fog", ["table", "double_blind", "none"])
def test_every_style_plays_to_the_end(fog):
    for number, scenario in enumerate([*EIGHT, "generated.small.101", "generated.large.102"]):
        game = ty_env.Game(scenario, 1, options={"fog": fog})
        pair = STYLES[number % len(STYLES)], STYLES[(number + 1) % len(STYLES)]
        assert 1 <= game.playout(pair, 1).turn <= game.battle.board.turns


def test_the_styles_give_different_orders():
    attacks = {
        style: orders_given(f"planner:{style}", "first_blood", "soviet")[1]
        for style in ("frontal", "flanking")
    }
    assert (Duty.FLANK, Order.ADVANCE) in attacks["flanking"]
    assert {duty for duty, _ in attacks["frontal"]} == {Duty.MAIN_BODY}
    defences = {
        style: orders_given(f"planner:{style}", "warthogs", "us")[1] for style in ("ambush", "mobile")
    }
    assert (Duty.RESERVE, Order.ASSAULT) in defences["mobile"]
    assert Order.ASSAULT not in {order for _, order in defences["ambush"]}


def test_a_first_wave_sends_a_party_to_the_exit_and_makes_way_for_the_second():
    for seed in range(3):
        game = ty_env.Game("langen_gap", seed)
        finish(game, ScriptPlayer("planner", seed), ScriptPlayer("planner", seed))
        soviet = game._record.sides[SIDES.index("soviet")]
        assert (soviet.exits, soviet.waves_used) == (5, 1)


def test_no_party_is_sent_where_the_exit_is_the_only_goal():
    assert Duty.EXIT_PARTY not in {
        duty for duty, _ in orders_given("planner", "first_blood", "soviet", 0, 2)[1]
    }


def test_the_plan_varies_from_game_to_game():
    plans = [orders_given("planner", "objective_log", "us", seed, 0) for seed in range(12)]
    assert len({command.waypoints[0] for command, _ in plans}) > 3
    assert len({any(duty == Duty.FLANK for duty, _ in given) for _, given in plans}) == 2


def test_it_plays_alike_in_compiled_code_and_decision_by_decision_and_after_another_game():
    players = [ScriptPlayer("planner", seed) for seed in (1, 2)]
    for seed in (3, 4):
        compiled, stepped = ty_env.Game("objective_log", seed), ty_env.Game("objective_log", seed)
        finish(compiled, *(ScriptPlayer("planner", seed + side) for side in range(2)))
        for side, player in enumerate(players):
            player.reseed(seed + side)
        while stepped.to_act:
            stepped.apply(players[SIDES.index(stepped.to_act)].act(stepped.view(stepped.to_act)))
        assert compiled.view(None).key() == stepped.view(None).key()


def test_a_batch_forgets_the_plan_when_it_is_reset():
    batch, runs = ty_env.Batch(["to_the_rescue", "warthogs"], games=4), []
    batch.seat("soviet", "planner:flanking")
    for _ in range(2):
        batch.reset(seed=1)
        runs.append([batch.step(batch.scripted_actions("planner")) for _ in range(250)])
    assert any(step.done.any() for step in runs[0])
    assert all(np.array_equal(a.globals, b.globals) for a, b in zip(*runs, strict=True))


def test_it_is_an_opponent_in_gymnasium_and_an_agent_in_evaluate():
    env = gymnasium.make("ty_env/TeamYankee-v0", scenario=1, side="us", opponent="planner:mobile").unwrapped
    env.reset(seed=0)
    while env.game.to_act:
        env.step(env.game.legal_actions()[0])
    assert env.game.result.winner == "soviet"
    results = ty_agents.evaluate("planner", ty_agents.Commander(), 1, 4)
    assert (results["games"], results["incidents"]) == (4, [])


def test_the_files_give_every_number_and_name_no_other():
    planner, orders = read_yaml(PLANNER_FILE), read_yaml(ORDERS_FILE)
    tables = {
        "weights": list(hints_of(Weights)),
        "conduct": list(hints_of(Conduct)),
        "plan": list(hints_of(Plan)),
    }
    assert {name: list(planner[name]) for name in tables} == tables
    assert list(planner["circumstances"]) == [each.name.lower() for each in Circumstance]
    assert set().union(*planner["circumstances"].values()) == {each.name.lower() for each in Factor}
    assert list(orders["conduct"]) == tables["conduct"]
    assert set(tables["weights"]).isdisjoint(tables["conduct"])
    for data in (orders, planner, *planner["styles"].values()):
        assert set(data.get("orders", ())) <= {order.name.lower() for order in Order if order != Order.AUTO}
        for factors in data.get("orders", {}).values():
            assert set(factors) <= {*tables["weights"], *tables["conduct"]}
        assert all(set(data.get(name, ())) <= set(known) for name, known in tables.items())


def test_tuning_is_repeatable_and_rewrites_only_the_numbers(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    tuner = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "tune_planner.py"))
    planner, text = read_yaml(PLANNER_FILE), PLANNER_FILE.read_text(encoding="utf-8")
    before = np.array([pair for _, pair, _ in tuner["tunable"](planner)])
    once, again = (tuner["tune"](planner, [load_battle(1)], np.ones(1), 12, 0.1, 0) for _ in range(2))
    assert (once == again).all()
    assert (once != before).any()
    assert (np.sign(once) == np.sign(before)).all()
    assert tuner["rewritten"](text, before) == text
