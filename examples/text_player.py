"""A player that reads the game as text and answers with a number, as a language model would.

    python evaluate.py "cmd:python examples/text_player.py MODEL COMMAND..." greedy --scenario 1 --games 2

MODEL COMMAND is any program that reads a prompt on standard input and prints an answer. Without one, a
stand-in picks by the words of the choices, which shows the plumbing and plays badly.
"""

import json
import random
import re
import subprocess
import sys

MOST_CHOICES = 40
PROMPT = """You command the {side} side in Team Yankee, a hex wargame. Hexes are named by column and row.

{text}

Since your last decision:
{events}

Your choices:
{choices}

Think briefly, then end your answer with the number of one choice."""


def shortlist(descriptions, chance):
    """Places in the list of legal actions. The hexes, which come last and may be hundreds, are thinned."""
    places, half = range(len(descriptions)), MOST_CHOICES // 2
    if len(places) <= MOST_CHOICES:
        return list(places)
    return [*places[:half], *sorted(chance.sample(places[half:], half))]


def prompt_for(request, places):
    return PROMPT.format(
        side=request["side"],
        text=request["text"],
        events="\n".join(event["text"] for event in request["events"]) or "Nothing.",
        choices="\n".join(f"{n}. {request['descriptions'][place]}" for n, place in enumerate(places, 1)),
    )


def ask_model(prompt):
    return subprocess.run(
        sys.argv[1:], input=prompt, capture_output=True, encoding="utf-8", check=True
    ).stdout


def stand_in(prompt, chance):
    choices = re.findall(r"^(\d+)\. (.*)", prompt.rpartition("Your choices:")[2], re.MULTILINE)
    shots = [choice for choice in choices if re.search(r"Fire with| fires ", choice[1])]
    return f"I choose {chance.choice(shots or choices)[0]}"


def decide(request, chance):
    places = shortlist(request["descriptions"], chance)
    prompt = prompt_for(request, places)
    answer = ask_model(prompt) if sys.argv[1:] else stand_in(prompt, chance)
    numbers = [int(number) for number in re.findall(r"\d+", answer) if 1 <= int(number) <= len(places)]
    if not numbers:
        print(f"No choice in {answer!r}; taking the first.", file=sys.stderr)
    return request["legal"][places[numbers[-1] - 1 if numbers else 0]]


def main():
    chance = random.Random()
    for line in sys.stdin:
        request = json.loads(line)
        if request["type"] == "hello":
            wants = ["text", "descriptions", "events"]
            reply = {"type": "hello", "protocol": 1, "wants": wants, "delegate": ["setup", "facing"]}
        elif request["type"] == "new_game":
            chance.seed(request["seed"])
            reply = {"type": "ready"}
        elif request["type"] == "decide":
            reply = {"type": "action", "action": decide(request, chance)}
        else:
            return
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
