"""Finished games are kept, belong to the agent that played them, and survive whatever an agent does."""

import json
import os
import random
import shlex
import signal
import sys

import pytest

import ty_env
from ty_agents import evaluate, tournament
from ty_agents.isolation import Isolated

PROGRAM = """
import json, sys
place = int(open(sys.argv[0] + ".weights").read())
for line in sys.stdin:
    request = json.loads(line)
    reply = {"type": "hello", "protocol": 1, "version": "1", "wants": []}
    if request["type"] == "decide":
        reply = {"type": "action", "action": request["legal"][place]}
    print(json.dumps({"type": "ready"} if request["type"] == "new_game" else reply), flush=True)
"""
CLASS = """
import pathlib, random
class Mine:
    version = "1"
    def __init__(self, seed): pass
    def act(self, view):
        pathlib.Path(__file__ + ".weights").read_text()
        return random.SystemRandom().choice(view.legal_actions())
"""


class Erratic:
    version = "1"

    def __init__(self, weight=0.5):
        self.weights = [weight]

    def act(self, view):
        return random.SystemRandom().choice(view.legal_actions())


def texts(folder):
    return {file.name: file.read_text() for file in folder.iterdir() if file.is_file()}


@pytest.mark.parametrize(
    ("source", "name", "words"),
    [
        (PROGRAM, "cmd:{python} mine.py", "other choices"),
        (CLASS, "mine.py:Mine", r"mine.py.weights has changed"),
    ],
    ids=["program", "class"],
)
def test_a_retrained_agent_does_not_inherit_games(source, name, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(source)
    (weights := tmp_path / "mine.py.weights").write_text("0")
    agents = [name.format(python=shlex.quote(sys.executable)), "random"]
    first, again = (tournament(agents, 1, 2, workers=1) for _ in range(2))
    assert again == first | {"reused": 2}
    weights.write_text("-1")
    with pytest.raises(ValueError, match=words):
        tournament(agents, 1, 2, out=first["folder"])
    retrained = tournament(agents, 1, 2, workers=1)
    assert (retrained["folder"], "reused" in retrained) == (first["folder"] + "-2", False)


def test_finished_games_are_saved_later_as_they_were_played(tmp_path):
    terms = {"scenario": 1, "games": 4, "out": tmp_path / "out", "workers": 1}
    tournament([Erratic(), "random", "greedy"], **terms)
    before = texts(tmp_path / "out")
    for _ in range(2):
        results = tournament([Erratic(), "random", "greedy"], save_games=tmp_path / "saved", **terms)
        assert (results["reused"], texts(tmp_path / "out")) == (12, before)
    saved = [ty_env.Game.load(file).result for file in (tmp_path / "saved").iterdir()]
    played = map(json.loads, before["games.jsonl"].splitlines()[1:])
    assert sorted((str(r.winner), r.turn) for r in saved) == sorted(
        (str(g["winner"]), g["turn"]) for g in played
    )
    with pytest.raises(ValueError, match="other weights"):
        tournament([Erratic(0.25), "random", "greedy"], **terms)


def test_no_file_of_another_run_is_replaced(tmp_path):
    for _ in range(2):
        before = texts(tmp_path)
        evaluate(Erratic(), "random", 1, 2, save_games=tmp_path)
    assert len(texts(tmp_path)) == 4
    assert before.items() <= texts(tmp_path).items()
    (tmp_path / "report.html").write_text("mine")
    with pytest.raises(ValueError, match=r"report\.html already exists"):
        tournament(["random", "greedy"], 1, 2, out=tmp_path)


def test_a_program_gets_a_secret_seed_that_repeats_its_games(tmp_path):
    (tmp_path / "mine.py").write_text(PROGRAM)
    (tmp_path / "mine.py.weights").write_text("-1")
    name = "us=greedy,soviet=cmd:" + shlex.join([sys.executable, str(tmp_path / "mine.py")])
    first, second = (evaluate(name, "random", 1, 4) for _ in range(2))
    assert first["seed"] != second["seed"]
    assert evaluate(name, "random", 1, 4, seed=first["seed"]) | {"secret_seed": True} == first


def test_ctrl_c_keeps_the_finished_games_even_if_the_agent_catches_it():
    class Deaf:
        games = 0

        def reset(self, side, seed):
            self.games += 1
            try:
                if self.games == 4:
                    signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                pass

        def act(self, view):
            return view.legal_actions()[0]

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt, match="after 3 games") as stop:
            evaluate(Deaf(), "random", suite="standard-v1.eight")
    finally:
        signal.signal(signal.SIGINT, usual)
    results = stop.value.results
    assert (results["games"], results["unplayed"], results["suite"]["as_published"]) == (3, 1597, False)


@pytest.mark.parametrize(
    ("name", "words"),
    [("Interrupts", "KeyboardInterrupt"), ("Unprintable", "Odd"), ("Undecodable", r"caf\udce9")],
)
def test_any_exception_is_a_forfeit_that_can_be_printed(name, words, player):
    results = evaluate(player(name), "random", 4, 2)
    assert [words.encode() in each["message"].encode() for each in results["incidents"]] == [True, True]


@pytest.mark.parametrize("name", ["NeverCloses", "ForksAndReturns"])
def test_what_an_agent_does_outside_its_decisions_changes_no_result(name, player):
    results = evaluate(player(name), "random", 1, 2, time_limit=3)
    assert results["sides"] == evaluate(player("First"), "random", 1, 2)["sides"]


def test_a_crash_is_noticed_while_a_child_holds_the_pipes(player, tmp_path, monkeypatch):
    monkeypatch.setenv("CHILD_PID", str(pid := tmp_path / "pid"))
    (incident,) = evaluate(player("DiesLeavingAChild"), "random", 4, 1, side="us", workers=2)["incidents"]
    os.kill(int(pid.read_text()), signal.SIGKILL)
    assert incident["message"] == "its process exited with code 7"


def test_a_module_that_ends_its_process_is_refused(tmp_path):
    (tmp_path / "fatal.py").write_text("import os; os._exit(3)")
    with pytest.raises(ValueError, match=r"fatal\.py:Bot: cannot load it: its process exited with code 3"):
        evaluate(f"{tmp_path / 'fatal.py'}:Bot", "random", 1, 2, time_limit=60)


def test_an_isolated_agent_is_started_again_after_a_hang(player):
    agent, game = Isolated(player("StallsInC"), time_limit=3), ty_env.Game(4, 0)
    view = game.view("us")
    assert [agent.act(view) for _ in range(3)] == [view.legal_actions()[0]] * 3
    with pytest.raises(TimeoutError):
        agent.act(view)
    assert agent.act(view) == view.legal_actions()[0]
    agent.close()
