import io
import json
import shlex
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

import ty_env
from ty_agents import evaluate, load
from ty_agents.protocol import messages
from ty_agents.protocol.serving import serve

ROOT = Path(__file__).parents[2]
REQUEST, REPLY = map(jsonschema.Draft202012Validator, messages.schemas().values())


@pytest.fixture
def program(tmp_path):
    path = Path(__file__).with_name("program.py")
    return lambda habit: "cmd:" + shlex.join([sys.executable, str(path), habit, str(tmp_path / "heard it")])


@pytest.fixture
def all_ended(tmp_path, wait_until, ended):
    def check():
        pids = (tmp_path / "heard it.pids").read_text().split()
        wait_until(lambda: all(map(ended, pids)), 10)
        return len(pids) > 0

    return check


def answers(agent, *requests):
    lines = [each if isinstance(each, bytes) else json.dumps(each).encode() for each in requests]
    serve(load(agent), io.BytesIO(b"\n".join(lines)), replies := io.BytesIO())
    found = [json.loads(line) for line in replies.getvalue().splitlines()]
    for reply in found:
        REPLY.validate(reply)
    return found


def test_an_agent_plays_the_same_games_over_the_wire(command, tmp_path):
    for folder, name in (("wire", f"cmd:{shlex.join(command)} bot doctrine"), ("here", "doctrine")):
        results = evaluate(name, "greedy", 1, 4, seed=0, save_games=tmp_path / folder)
        assert results["versions"]["agents"]["agent"]["version"] == load("doctrine").version
    wire, here = ([ty_env.Game.load(f).digest() for f in sorted(d.iterdir())] for d in tmp_path.iterdir())
    assert wire == here


def test_a_program_gets_what_it_asks_for_and_may_answer_with_orders(program, tmp_path, all_ended):
    results = evaluate(program("curious"), "greedy", 1, 2)
    assert (results["incidents"], results["versions"]["agents"]["agent"]["version"]) == ([], "3")
    assert results["delegation"]["agent"]["kinds"] == ["setup"]
    assert 0 < results["delegation"]["agent"]["share"] < 1
    heard = [json.loads(line) for line in (tmp_path / "heard it").read_text().splitlines()]
    for request in heard:
        REQUEST.validate(request)
    decisions = [request for request in heard if request["type"] == "decide"]
    assert heard[-1] == {"type": "quit"}
    assert sum("battle" in each for each in decisions) == 2
    assert "place" not in {each["decision"] for each in decisions}
    for each in decisions:
        view = ty_env.View.from_dict(each["position"])
        assert (view.side, view.legal_actions().tolist()) == (each["side"], each["legal"])
        assert each["descriptions"] == [view.describe(action) for action in each["legal"]]
        assert all(map(str.startswith, each["choices"], each["descriptions"]))
    turns = [event["turn"] for each in decisions if each["side"] == "us" for event in each["events"]]
    assert turns == sorted(turns) != []
    assert all_ended()


@pytest.mark.parametrize(
    ("habit", "kind", "words"),
    [
        ("stalls", "timeout", "0.5 s"),
        ("dies", "crash", "exited with code 3"),
        ("babbles", "crash", "'thinking...' is not a JSON object"),
        ("vague", "crash", "give `action`"),
        ("complains", "crash", "no idea"),
        ("cheats", "illegal", "63"),
        ("misorders", "illegal", "salvo"),
    ],
)
def test_a_program_that_fails_forfeits_and_is_started_again(habit, kind, words, program, all_ended):
    agent = load(program(habit), time_limit=0.5 if habit == "stalls" else 60)
    results = evaluate(agent, "random", 4, 2)
    agent.close()
    assert [(each["kind"], words in each["message"]) for each in results["incidents"]] == [(kind, True)] * 2
    assert all_ended()


def test_a_program_ends_with_a_host_that_is_killed(command, program, tmp_path, wait_until, all_ended):
    heard = tmp_path / "heard it"
    with subprocess.Popen(
        [*command, "evaluate", program("stalls"), "random", "--scenario", "4", "--workers", "1"]
    ) as host:
        try:
            wait_until(lambda: heard.exists() and "decide" in heard.read_text())
        finally:
            host.kill()
    assert all_ended()


@pytest.mark.parametrize(("habit", "words"), [("future", "protocol 2"), ("greedy_for_features", "'luck'")])
def test_a_greeting_that_cannot_be_met_is_refused(habit, words, program, all_ended):
    with pytest.raises(ValueError, match=words):
        load(program(habit))
    assert all_ended()


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("cmd:", "write the command"),
        ("cmd:no-such-program", "No such file"),
        ("cmd:true", "exited with code 0"),
    ],
)
def test_a_command_that_is_no_bot_is_refused(name, words):
    with pytest.raises(ValueError, match=words):
        load(name)


def test_a_bad_request_gets_an_error_and_the_bot_goes_on():
    game = ty_env.Game(4, 0)
    waiting = game.view({"us": "soviet", "soviet": "us"}[game.to_act]).to_dict()
    bad = {
        b"hello": "not a JSON object",
        b"\xff\xfe": "not a JSON object",
        b"[" * 100_000: "not a JSON object",
        b"x" * (messages.LONGEST_LINE + 5): "longer than the limit",
        b'{"type": "dance"}': "'new_game'",
        b'{"type": "new_game", "side": "nato"}': "new_game.side",
        b'{"type": "hello", "protocol": 0}': "speaks protocol 1",
        b'{"type": "decide"}': "needs the position",
        b'{"type": "advise", "position": {"format": "ty-env position", "version": 1}}': "position",
        json.dumps({"type": "advise", "position": waiting}).encode(): "no decision to make",
    }
    hello = b'\xef\xbb\xbf{"type": "hello", "protocol": 7, "extra": 1}\r'
    *errors, last = answers("greedy", *bad, b"  ", hello, {"type": "quit"}, hello)
    assert [words in each["message"] for each, words in zip(errors, bad.values(), strict=True)] == [True] * 10
    assert (last["protocol"], last["name"]) == (1, "greedy")


def test_the_stored_conversation_is_still_understood():
    lines = (ROOT / "tests/samples/protocol_v1.jsonl").read_bytes().splitlines()
    requests, replies = lines[::2], lines[1::2]
    expected = [messages.decoded(messages.REPLY, line).type for line in replies]
    assert [each["type"] for each in answers("greedy", *requests)] == expected
    assert expected == ["hello", "ready", "action", "advice"]


def test_a_program_commands_by_platoon_once_a_turn(program, tmp_path):
    results = evaluate(program("commands"), "random", 1, 1, side="us", seed=0)
    assert results["incidents"] == []
    assert results["delegation"]["agent"] == {"share": 1, "kinds": ["platoon_orders"]}
    heard = [json.loads(line) for line in (tmp_path / "heard it").read_text().splitlines()]
    for request in heard:
        REQUEST.validate(request)
    first, *later = commands = [each for each in heard if each["type"] in ("command", "decide")]
    turns = [each["turn"] for each in commands]
    assert {each["type"] for each in commands} == {"command"}
    assert turns == sorted(set(turns))
    assert (first["briefing"], first["refused"]) == (ty_env.briefing(1, "us"), [])
    assert not any("briefing" in each or "choices" in each for each in later)
    assert all(each["situation"] == ty_env.View.from_dict(each["position"]).text() for each in commands)
    standing = later[0]["platoons"][0]
    assert (standing["order"], standing["at"], later[0]["support"]) == ("hold", "Eschbach", "Hill 205")
    nearest = ("advance", "Eschbach", standing["name"])
    assert [name in why for name, why in zip(nearest, later[0]["refused"], strict=True)] == [True] * 3
    assert (later[1]["refused"], later[1]["support"]) == ([], "Hill 205")


def test_our_bot_says_that_it_gives_no_platoon_orders():
    (reply,) = answers("greedy", {"type": "command"})
    assert "did not ask for platoon_orders" in reply["message"]
