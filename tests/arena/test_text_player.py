import json
import runpy
import shlex
import sys
from pathlib import Path

import pytest

import ty_env
from ty_agents import evaluate, load

EXAMPLE = Path(__file__).parents[2] / "examples/text_player.py"
PLAYER = runpy.run_path(str(EXAMPLE))
CHOICES = ["M1 4 holds its fire", "M1 4 fires at T-72 3 in 0101 (4-1)", "M1 4 moves to 0203 (1 MP)", "Pass"]


@pytest.mark.parametrize(
    ("answer", "number"),
    [
        ("2", 2),
        (f"2. {CHOICES[1]}", 2),
        (f"I choose 3. {CHOICES[2]}", 3),
        (CHOICES[1], 2),
        ("1. Holding is safe.\n3. Moving is slow.\n\n**Answer:** 2\nIt has 4 shots.", 2),
        ("Option 2, because 1 is passive and the odds are 3-1.", 2),
        ("I pick 3 as it costs 1 MP", 3),
        ("I would not choose 1. 2", 2),
        ("Not 1 but 2.", 2),
        ('{"choice": 4, "confidence": 1}', 4),
        ("<think>Answer: 1</think>3", 3),
        ("", None),
        ("Answer: 9", None),
        ("Error: retry in 3 seconds", None),
        ("Either option 1 or option 2 would do", None),
    ],
)
def test_the_choice_is_read_from_the_answer(answer, number):
    assert PLAYER["choice_in"](answer, CHOICES) == number


def test_every_choice_is_offered():
    request = {"events": [], "choices": [f"hex {n}" for n in range(1, 301)]}
    assert all(f"\n{n}. hex {n}\n" in PLAYER["choice_prompt"](request, "") for n in range(1, 301))


def test_a_choices_notes_are_not_taken_for_its_number():
    request = {"descriptions": CHOICES, "legal": [0, 272, 900, 1]}
    assert PLAYER["action_in"](f"{CHOICES[2]} [no cover, threat 1.0]", request)["action"] == 900


@pytest.mark.parametrize(
    ("answer", "orders"),
    [
        ("A/1: advance at Eschbach", [("A/1", "advance", "Eschbach")]),
        (
            "We wait.\n1. **a/1**: Hold.\n- support: assault 0412",
            [("a/1", "hold", None), ("support", "assault", "0412")],
        ),
        ("A/1: withdraw to the west edge, since it is weak", [("A/1", "withdraw", "west edge")]),
        ("A/1: overwatch at Lemm (2) (the far one)", [("A/1", "overwatch", "Lemm (2)")]),
        (
            "A/1: hold\nA/2: hold\nsupport: charge",
            [("A/1", "hold", None), ("A/2", "hold", None), ("support", "charge", None)],
        ),
        ("No change.", []),
        ("<think>A/1: hold</think>", None),
        ("A/2: hold\nA/1: charge", None),
        ("Error: retry in 3 seconds", None),
        ("", None),
    ],
)
def test_orders_are_read_from_the_answer(answer, orders):
    reply = PLAYER["orders_in"](answer, ["A/1", "support"])
    assert (reply and [tuple(each.values()) for each in reply["orders"]]) == orders
    assert "support" not in (reply or {})


@pytest.mark.parametrize(
    ("place", "sent"), [("at Hill 205.", "Hill 205"), ("smoke on 0412", "0412"), ("auto", None)]
)
def test_fire_support_is_read_from_the_answer(place, sent):
    reply = PLAYER["orders_in"](f"Fire support: {place}", [])
    assert (reply["support"], reply["smoke"]) == (sent, "smoke" in place)


def player(*words):
    return "cmd:" + shlex.join([sys.executable, str(EXAMPLE), *map(str, words)])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["true"], "gave no order"),
        (["--choices", "true"], "gave no single choice"),
        (["false"], "the model failed"),
        (["--function", "math:sqrt"], "the model failed: TypeError"),
    ],
)
def test_a_model_that_gives_no_answer_forfeits(words, message):
    results = evaluate(player(*words), "random", 1, 1, side="us")
    assert [message in each["message"] for each in results["incidents"]] == [True]


@pytest.mark.parametrize("side", ["us", "soviet"])
def test_first_blood_takes_at_most_15_calls_and_150_000_characters(side, tmp_path):
    """The scripted stand-in takes the model's place, as a Python function that notes what it is sent."""
    model, log = tmp_path / "model.py", tmp_path / "calls"
    model.write_text(
        f"import json, runpy\nstand_in = runpy.run_path({str(EXAMPLE)!r})['stand_in']\n"
        f"def ask(prompt):\n    print('thinking')\n    with open({str(log)!r}, 'a') as log:\n"
        "        print(json.dumps([prompt, stand_in(prompt)]), file=log)\n    return stand_in(prompt)\n"
    )
    agent, game = load(player("--function", f"{model}:ask")), ty_env.Game("first_blood", 0)
    enemy = load("doctrine")
    while game.to_act:
        view = game.view(game.to_act)
        game.apply((agent if view.side == side else enemy).act(view))
    agent.close()
    calls = [json.loads(line) for line in log.read_text().splitlines()]
    assert game.turn <= len(calls) <= game.turn + 1 <= 15
    # The longest call, as if it were made in the set-up and in each of the ten turns.
    assert max(len(prompt + answer) for prompt, answer in calls) * (game.battle.board.turns + 1) <= 150_000
    assert all(ty_env.briefing("first_blood", side) in prompt for prompt, _ in calls)
    assert ("hold" if side == "us" else "advance") in calls[1][0].partition("Standing orders:")[2][:200]


def test_a_commands_answer_picks_a_single_choice(tmp_path):
    model = ["sh", "-c", f"cat > {shlex.quote(str(tmp_path / 'prompt'))}; echo Not 1 but 2."]
    agent, game = load(player("--choices", *model)), ty_env.Game(1, 0)
    while (view := game.view(game.to_act)).decision != "activate":
        game.apply(view.legal_actions()[0])
    assert agent.act(view) == view.legal_actions()[1]
    agent.close()
    assert f"2. {view.describe(view.legal_actions()[1])}" in (tmp_path / "prompt").read_text()


def test_the_stand_in_finishes_a_game_of_single_choices():
    results = evaluate(player("--choices"), "random", 1, 1, side="us")
    assert results["incidents"] == []
    assert results["delegation"]["agent"]["share"] < 1
