import runpy
import shlex
import sys
from pathlib import Path

import pytest

from ty_agents import evaluate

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
    request = {"side": "us", "text": "", "events": [], "descriptions": [f"hex {n}" for n in range(1, 301)]}
    assert all(f"\n{n}. hex {n}\n" in PLAYER["prompt_for"](request) for n in range(1, 301))


@pytest.mark.parametrize(("model", "words"), [("true", "no single choice"), ("false", "the model failed")])
def test_a_model_that_gives_no_answer_forfeits(model, words):
    results = evaluate("cmd:" + shlex.join([sys.executable, str(EXAMPLE), model]), "random", 1, 1, side="us")
    assert [words in each["message"] for each in results["incidents"]] == [True]
